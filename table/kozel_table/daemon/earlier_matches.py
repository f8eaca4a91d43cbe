"""Fetches earlier matches from the history for the game, which reads no disk."""

from contextlib import suppress

from kozel_table.base.errors import Failure
from kozel_table.daemon.dispatcher import Dispatcher
from kozel_table.daemon.publisher import DISK_WAIT_S
from kozel_table.daemon.recovery import RecoveringGame
from kozel_table.messages.commands import Answer, Command, DealCorrection
from kozel_table.messages.replies import Reply
from kozel_table.storage.history import History
from kozel_table.storage.saver import Saver

_UNREADABLE = Reply(
    False,
    "failed",
    "That match cannot be read from the history just now. Check the table's disk, and try again.",
    "Эта партия сейчас не читается из истории. Проверьте диск стола и повторите.",
)


class EarlierMatches:
    def __init__(self, history: History, saver: Saver, recovering: RecoveringGame, dispatcher: Dispatcher) -> None:
        self._history, self._saver, self._recovering, self._dispatcher = history, saver, recovering, dispatcher
        self._fetched_for: object = None

    async def fetch_recent(self) -> None:
        """Once for each game that is built: the matches whose questions are on show, or that an undo needs."""
        game = self._recovering.game
        if game is not self._fetched_for:
            with suppress(Failure):
                for match_id in game.wanted_matches():
                    await self._fetch(match_id)
                self._fetched_for = game

    async def fetch_for(self, command: Command) -> Reply | None:
        """Returns a refusal if the command's match cannot be had."""
        match_id = command.match if isinstance(command, DealCorrection | Answer) else None
        if match_id is None or self._recovering.game.is_on_the_table(match_id):
            return None
        try:
            # The history must hold the match's last correction before it is read.
            if not await self._saver.wait_saved(self._saver.ticket, DISK_WAIT_S):
                raise Failure("The disk is behind.")
            await self._fetch(match_id)
        except Failure:
            return None if self._recovering.game.holds(match_id) else _UNREADABLE
        return None

    async def _fetch(self, match_id: str) -> None:
        if record := await self._history.stored(match_id):
            self._dispatcher.recall(record)
