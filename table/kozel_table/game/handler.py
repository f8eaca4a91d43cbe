"""Takes people's requests, from phones, buttons and control cards alike, and hands each to its function."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any

from kozel_engine import KozelError
from kozel_table.game import arranging, corrections, editing
from kozel_table.game.gestures import SHOWING_LASTS_S, Showing
from kozel_table.game.scorer import Scorer
from kozel_table.messages import commands
from kozel_table.messages.commands import Command, Correction, ShowHand, Undo
from kozel_table.messages.inputs import CONTROLS, Request
from kozel_table.messages.replies import Refusal, Reply

AT_ONCE_S = 1.0
"""Two people who ask for the same thing within this time want it done once."""

HANDLERS: Mapping[type[Command], Callable[[Scorer, Any], None]] = {
    commands.Undo: corrections.undo,
    commands.Redo: corrections.redo,
    commands.CallMisdeal: corrections.misdeal,
    commands.ClaimRest: corrections.claim,
    commands.TypeResult: corrections.result,
    commands.Waive: corrections.waive,
    commands.SetBoast: corrections.boast,
    commands.ChangeCard: corrections.change_card,
    commands.Answer: corrections.answer,
    commands.NewMatch: corrections.new_match,
    commands.EnterPlay: corrections.play,
    commands.SetPlayers: arranging.players,
    commands.SetRules: arranging.rules,
    commands.ChangeSettings: arranging.settings,
    commands.SetClock: arranging.clock,
}


class RequestHandler:
    def __init__(self, scorer: Scorer) -> None:
        self._scorer = scorer
        self.showing: Showing | None = None
        self._last_correction: Request | None = None
        self._cards_after = 0

    def take(self, request: Request) -> tuple[Reply, Request | None]:
        """The reply, and the request as it should be journalled if it was carried out."""
        scorer = self._scorer
        if request.id is not None and scorer.has_answered(request.id):
            return Reply(ok=True, code="repeated"), None
        try:
            done = None if self._is_echo(request) else self._carry_out(request)
        except Refusal as refusal:
            return refusal.reply, None
        except KozelError as error:
            ru = "Так в этом коне сыграть не могли. Проверьте взятку, игрока и карту или введите результат."
            return Reply(False, "bad-argument", str(error), ru), None
        if request.id is not None:
            scorer.note_answered(request.id)
        if done and isinstance(done.command, Correction):
            self._last_correction, self._cards_after = done, scorer.cards_played()
        return Reply(ok=True, code="" if done else "repeated"), done

    def _is_echo(self, request: Request) -> bool:
        command, last = request.command, self._last_correction
        revision = command.revision if isinstance(command, Undo) else None
        if revision in (self._scorer.revision, "any"):
            return False
        if last and request.t - last.t < AT_ONCE_S and self._scorer.cards_played() <= self._cards_after:
            same = command == last.command or (isinstance(command, Undo) and isinstance(last.command, Undo))
            if same and command.verb in CONTROLS:
                return True
        if revision is not None:
            en = "The game has moved on since this page was drawn. Look again before you undo."
            raise Refusal("stale", en, "Игра ушла вперёд. Посмотрите ещё раз, прежде чем отменять.")
        return False

    def _carry_out(self, request: Request) -> Request:
        command = request.command
        if isinstance(command, ShowHand):
            self._ask_to_show(command.seat, request.t)
        else:
            HANDLERS[type(command)](self._scorer, command)
        if isinstance(command, Correction):
            self.showing = None
        # A revision means something only to the run that gave it out, and a replay must obey all the same.
        return replace(request, command=Undo(revision="any")) if isinstance(command, Undo) else request

    def _ask_to_show(self, seat: int | None, t: float) -> None:
        if seat is None:
            self.showing = None
            return
        sheet = self._scorer.sheet
        last = sheet.entries[-1].facts if sheet.entries and not self._scorer.deal.draft.public else None
        count, possible = editing.remaining(sheet.rules, last, seat) if last and last.tricks else (0, set())
        if not count:
            en = f"Seat {seat} has no cards to show. A hand is shown just after a deal that ended early."
            raise Refusal("nothing-to-show", en, "Показывать нечего: карты показывают сразу после недоигранного кона.")
        self.showing = Showing(seat, count, possible, t + SHOWING_LASTS_S)

    def watch_showing(self, t: float) -> bool:
        """Returns whether a hand has now been shown whole."""
        showing, scorer = self.showing, self._scorer
        if showing is None:
            return False
        showing.advance(t)
        if showing.complete():
            corrections.show(scorer, showing.seat, tuple(showing.cards))
            scorer.take_up(scorer.deal.draft, t)
        if showing.complete() or t >= showing.until_t or len(scorer.deal.draft.public) > 1:
            self.showing = None
        return showing.complete()
