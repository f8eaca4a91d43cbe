"""A `Game` that outlives restarts and its own bugs."""

import logging
from collections.abc import Callable, Mapping
from typing import TypeVar

from kozel_table.base.logs import contained, without_message
from kozel_table.config import Config
from kozel_table.daemon import faults
from kozel_table.game import Game
from kozel_table.game.step import Step
from kozel_table.messages.inputs import Input, Request
from kozel_table.messages.replies import Reply
from kozel_table.messages.state import MatchRecord
from kozel_table.storage import arrangements
from kozel_table.storage.saver import Saver

log = logging.getLogger(__name__)
T = TypeVar("T")

MOST_FAILURES = 10
"""With no save between them. After that it is the deal itself that the game cannot bear, and the deal goes."""
_FAILED = Reply(
    ok=False,
    code="failed",
    error="The table met an error, and nothing was changed. Please report it, with the log.",
    error_ru="Произошёл сбой, ничего не изменилось. Пожалуйста, сообщите о нём и приложите журнал.",
)


class RecoveringGame:
    """Falls back from the checkpoint and its inputs, to the match's finished deals, to a new match."""

    def __init__(
        self,
        config: Config,
        saver: Saver,
        deck: Mapping[str, str],
        new_id: Callable[[], str],
        on_fault: Callable[[Mapping[str, str] | None], None],
    ) -> None:
        self.deck = deck
        self.failures = 0
        self.poison: Input | None = None
        """The last input that the game raised on."""
        self.is_new = True
        """Set for each game that is built, until somebody has told it the deck, the date and the pads."""
        self._config, self._saver, self._new_id, self._on_fault = config, saver, new_id, on_fault
        self._scanned = config.hands == "scanned"
        last_t = max(saver.last_t, saver.meta.get("since_t", 0.0))
        self.game = self._restored() or self._resumed(last_t + 1, saver.record)

    def feed(self, fed: Input) -> Step:
        return self._step(lambda game: game.feed(fed), fed)

    def advance(self, t: float) -> Step:
        return self._step(lambda game: game.advance(t))

    def recall(self, record: MatchRecord) -> Step:
        return self._step(lambda game: game.recall(record))

    def ask(self, question: Callable[[Game], T]) -> T:
        """A game that cannot describe itself is rebuilt until one can."""
        for _ in range(MOST_FAILURES + 2):
            try:
                return question(self.game)
            except Exception as error:
                self.failures += 1
                self._recover(error)
        self.game = self._resumed(self.game.t + 0.001, None)
        return question(self.game)

    def _step(self, act: Callable[[Game], Step], fed: Input | None = None) -> Step:
        try:
            step = act(self.game)
        except Exception as error:
            # A command can be sent again and again, and must not cost the deal.
            self.failures += not isinstance(fed, Request)
            self.poison = fed
            self._recover(error)
            return Step(reply=_FAILED, changed=True)
        if step.save:
            self.failures = 0
            self._saver.keep(step.save)
            if step.save.matches:
                self._on_fault(None)
        return step

    def _recover(self, error: Exception) -> None:
        log.error("The game failed: %s", without_message(error))
        self._on_fault(faults.GAME_RECOVERED)
        self.is_new = True
        restored = self._restored() if self.failures <= MOST_FAILURES else None
        if self.failures > MOST_FAILURES:
            self._on_fault(faults.DEAL_LOST)
        self.game = restored or self._resumed(self.game.t + 0.001, self._saver.record)

    def _restored(self) -> Game | None:
        saver = self._saver
        if saver.meta.get("checkpoint") is None:
            return None
        inputs = [entry.input for entry in saver.entries]
        try:
            return Game.restore(
                saver.memory(),
                inputs,
                self.deck,
                self._config.rules,
                scanned=self._scanned,
                seed=self._new_id(),
            )
        except Exception as error:
            log.error("The deal under way cannot be restored: %s", without_message(error))
            self._on_fault(faults.DEAL_LOST)
            return None

    def _resumed(self, t: float, record: MatchRecord | None) -> Game:
        self._saver.start_afresh(t, self.deck)
        game = self._without_a_deal(t, record)
        if arranged := self._saver.meta.get("arrangements"):
            with contained(log, "Restoring the settings"):
                steps = [game.feed(Request(t, each)) for each in arrangements.commands(arranged, self._config.rules)]
                for save in filter(None, (step.save for step in steps)):
                    self._saver.keep(save)
        return game

    def _without_a_deal(self, t: float, record: MatchRecord | None) -> Game:
        rules = self._config.rules
        if record and record.deal_count:
            try:
                game = Game.resume(record, self.deck, rules, scanned=self._scanned, seed=self._new_id())
                game.advance(t)
                return game
            except Exception as error:
                log.error("The match under way cannot be resumed: %s", without_message(error))
        game = Game(self.deck, rules, scanned=self._scanned, seed=self._new_id())
        game.advance(t)
        return game
