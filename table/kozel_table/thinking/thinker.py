"""The two things that a table thinks about."""

import logging
from collections.abc import Callable, Iterable
from functools import partial

from kozel_engine import Analysis, Deal, Match, choose_play
from kozel_table.thinking.jobs import analyse_within
from kozel_table.thinking.process import ChildProcess, Process, ThinkingFailed

log = logging.getLogger(__name__)

PLAY_DEADLINE_S = 8.0
_GRACE_S = 15.0
"""For starting Python on a busy Pi, and for sending the answer."""


class Thinker:
    """Plays and analyses have a process each, so that the bot never waits behind the coach."""

    def __init__(self, new_process: Callable[[], Process] = ChildProcess) -> None:
        self._plays, self._analyses = new_process(), new_process()

    async def choose_play(self, deal: Deal, hand: Iterable[str], seed: int, level: str = "strong") -> tuple[str, ...]:
        """As the engine's. If the process fails, this is the gentle level's play, which is quick enough for here."""
        choose = partial(choose_play, deal, tuple(hand), seed)
        try:
            return await self._plays.run(partial(choose, level=level), PLAY_DEADLINE_S)
        except ThinkingFailed as failure:
            log.warning("The bot's thinking failed (%s), so it plays a quick choice", failure)
            return choose(level="gentle")

    async def analyse(self, match: Match, number: int, seconds: float) -> Analysis | None:
        """As much of the engine's analysis as can be had in that time. Raises `ThinkingFailed`."""
        return await self._analyses.run(partial(analyse_within, match, number, seconds), seconds + _GRACE_S)

    async def close(self) -> None:
        await self._plays.close()
        await self._analyses.close()
