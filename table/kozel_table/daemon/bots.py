"""Has the bot's plays thought out, off the loop, and gives each to the game as an input."""

import asyncio
import logging

from kozel_table.base.logs import contained
from kozel_table.daemon.dispatcher import Dispatcher
from kozel_table.game.bot.values import Puzzle
from kozel_table.thinking import Thinker

log = logging.getLogger(__name__)

_PAUSE_AFTER_FAILURE_S = 5.0


class BotPlayer:
    def __init__(self, thinker: Thinker, dispatcher: Dispatcher) -> None:
        self._thinker, self._dispatcher = thinker, dispatcher
        self._wake = asyncio.Event()

    def look(self) -> None:
        if self._dispatcher.puzzle:
            self._wake.set()

    async def run(self) -> None:
        """Thinking that the deal has overtaken runs to its end, since stopping it would cost a new process."""
        while True:
            await self._wake.wait()
            self._wake.clear()
            if (puzzle := self._dispatcher.puzzle) and not await self._solve(puzzle):
                await asyncio.sleep(_PAUSE_AFTER_FAILURE_S)
                self._wake.set()

    async def _solve(self, puzzle: Puzzle) -> bool:
        with contained(log, "The bot's thinking"):
            cards = await self._thinker.choose_play(puzzle.deal, puzzle.hand, puzzle.seed, puzzle.level)
            self._dispatcher.choose(puzzle, cards)
            return True
        return False
