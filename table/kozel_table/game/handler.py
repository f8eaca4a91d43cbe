"""Takes people's requests, from phones, buttons and control cards alike, and hands each to its function."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from typing import Any

from kozel_engine import KozelError, Text
from kozel_table.game import arranging, corrections, editing, places, undoing, wording
from kozel_table.game.bot import seating
from kozel_table.game.gestures import SHOWING_LASTS_S, Showing
from kozel_table.game.revisions import Revisions
from kozel_table.game.scorer import Scorer
from kozel_table.messages import commands
from kozel_table.messages.commands import (
    NEXT_MATCH,
    Answer,
    Command,
    Correction,
    DealCorrection,
    EnterPlay,
    Redo,
    ShowHand,
    Undo,
)
from kozel_table.messages.inputs import CONTROLS, Request
from kozel_table.messages.replies import Refusal, Reply

AT_ONCE_S = 1.0
"""Two people who ask for the same thing within this time want it done once."""

HANDLERS: Mapping[type[Command], Callable[[Scorer, Any], Text | None]] = {
    commands.Undo: corrections.undo,
    commands.Redo: corrections.redo,
    commands.CallMisdeal: corrections.misdeal,
    commands.ClaimRest: corrections.claim,
    commands.TypeResult: corrections.result,
    commands.Waive: corrections.waive,
    commands.SetBoast: corrections.boast,
    commands.ChangeCard: corrections.change_card,
    commands.Answer: corrections.answer,
    commands.RemoveDeal: corrections.remove_deal,
    commands.NewMatch: corrections.new_match,
    commands.EnterPlay: corrections.play,
    commands.SetPlayers: arranging.players,
    commands.Rename: arranging.rename,
    commands.SetRules: arranging.rules,
    commands.ChangeSettings: arranging.settings,
    commands.SeatBot: seating.seat_bot,
    commands.SetClock: arranging.clock,
}


_REPEATED = Reply(True, "repeated", text=Text("That has been done already.", "Это уже сделано."))


@dataclass(frozen=True, slots=True)
class Handled:
    reply: Reply
    for_journal: Request | None = None
    """As a replay of its match needs it. None if it did nothing."""
    earlier_match: str | None = None
    """The id of the match that it was about, if the table has left that behind."""


class RequestHandler:
    def __init__(self, scorer: Scorer, revisions: Revisions) -> None:
        self._scorer, self._revisions = scorer, revisions
        self.showing: Showing | None = None
        self._last_correction: Request | None = None
        self._cards_after = 0

    def take(self, request: Request) -> Handled:
        scorer, command = self._scorer, request.command
        try:
            if self._is_repeat(request):
                return Handled(_REPEATED)
            handled = Handled(_REPEATED) if self._is_echo(request) else self._carry_out(request)
        except Refusal as refusal:
            return Handled(refusal.reply)
        except KozelError as error:
            ru = "Так в этом коне сыграть не могли. Проверьте взятку, игрока и карту или введите результат."
            return Handled(Reply(False, "bad-argument", str(error), ru))
        if request.id is not None and not command.preview:
            scorer.note_request(request.id, command.verb)
        return handled

    def _is_repeat(self, request: Request) -> bool:
        verb = None if request.id is None else self._scorer.verb_of_request(request.id)
        if verb not in (None, "", request.command.verb):
            en = f"This id has been used for `{verb}`. Give each new command an id of its own."
            raise Refusal("id-reused", en, f"Этот id уже был у команды `{verb}`. Дайте новой команде свой id.")
        return verb is not None

    def _is_echo(self, request: Request) -> bool:
        command, last, scorer = request.command, self._last_correction, self._scorer
        if not isinstance(command, Correction) or command.verb not in CONTROLS or command.preview:
            return False
        if not last or command.revision in (scorer.revision, "any"):
            return False
        same = command == last.command or (isinstance(command, Undo) and isinstance(last.command, Undo))
        return same and request.t - last.t < AT_ONCE_S and scorer.cards_played() <= self._cards_after

    def _check_revision(self, command: Command) -> None:
        if not isinstance(command, Correction) or not isinstance(revision := command.revision, int):
            return
        if isinstance(command, Undo | Redo):
            stale = revision != self._scorer.revision
        elif isinstance(command, Answer):
            stale = self._revisions.is_stale(places.asked_about(self._scorer, command), revision)
        else:
            stale = any(self._revisions.is_stale(place, revision) for place in self._places_meant(command))
        if stale:
            en = "The game has moved on since this page was drawn. Look again before you change it."
            raise Refusal("stale", en, "Игра ушла вперёд. Посмотрите ещё раз, прежде чем исправлять.")

    def _places_meant(self, command: Correction) -> list[places.Place | None]:
        if not isinstance(command, DealCorrection):
            return [None]
        place = places.named_by(self._scorer, command)
        if command.deal is None and isinstance(command, commands.Waive | commands.ChangeCard):
            return [place, places.last_finished(self._scorer, command) or place]
        # A deal that has been removed leaves its number to the one under way.
        return [place, replace(place, number=command.deal)] if command.deal else [place]

    def _carry_out(self, request: Request) -> Handled:
        command, scorer = request.command, self._scorer
        self._check_revision(command)
        if isinstance(command, ShowHand):
            showing = self._showing_for(command.seat, request.t)
            self.showing = self.showing if command.preview else showing
            return Handled(Reply(True, preview=True)) if command.preview else Handled(Reply(True), request)
        if command.preview:
            return Handled(replace(_obey(scorer.copy(), command)[0], preview=True))
        for_journal, draft = replace(request, command=self._timeless(command)), scorer.deal.draft
        reply, earlier = _obey(scorer, command)
        if isinstance(command, Correction) and not isinstance(command, EnterPlay):
            self._last_correction, self._cards_after = request, scorer.cards_played()
            self.showing = self.showing if earlier else None
            self._revisions.note(changed=True, deal_corrected=scorer.deal.draft != draft)
        return Handled(reply, for_journal, earlier)

    def _timeless(self, command: Command) -> Command:
        """Revisions and ids mean something only to the run that gave them out, and a replay must obey all the same."""
        if isinstance(command, Correction):
            command = replace(command, revision="any" if command.verb in CONTROLS else None)
        if isinstance(command, DealCorrection | Answer):
            is_next = command.match not in (None, self._scorer.sheet_on_show().id)
            return replace(command, match=NEXT_MATCH if is_next else None)
        return command

    def _showing_for(self, seat: int | None, t: float) -> Showing | None:
        if seat is None:
            return None
        sheet = self._scorer.sheet
        last = sheet.entries[-1].facts if sheet.entries and not self._scorer.deal.draft.public else None
        count, possible = editing.remaining(sheet.rules, last, seat) if last and last.tricks else (0, set())
        if not count:
            en = f"Seat {seat} has no cards to show. A hand is shown just after a deal that ended early."
            raise Refusal("nothing-to-show", en, "Показывать нечего: карты показывают сразу после недоигранного кона.")
        return Showing(seat, count, possible, t + SHOWING_LASTS_S)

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


def _obey(scorer: Scorer, command: Command) -> tuple[Reply, str | None]:
    """The reply, and the id of the match if it was an earlier one."""
    before, rules, under_way = scorer.sheets(), scorer.deal.setting.rules, scorer.deal.under_way()
    present_id = scorer.sheet.id
    said = HANDLERS[type(command)](scorer, command)
    if not isinstance(command, Correction) or isinstance(command, EnterPlay | commands.NewMatch):
        rescored = isinstance(command, commands.SetRules) and under_way and scorer.deal.setting.rules != rules
        return Reply(True, text=said, warnings=("rescores-deal",) * rescored), None
    earlier = undoing.earlier_match_of_last(scorer, undone=isinstance(command, Undo))
    # A correction can end the deal, and what it does includes that.
    while not earlier and scorer.settle():
        pass
    new = scorer.earlier[earlier] if earlier else scorer.sheet
    old = before.get(new.id) or new.with_entries(())
    if earlier == present_id:
        # It has only now given way, and has left the deals after its win to the next.
        old = old.with_entries(old.counted)
    warnings = ("changes-winner",) * (new.match.winner != old.match.winner)
    warnings += ("later-deals",) * (len(new.later) > len(old.later))
    text = wording.join(said, wording.effects(old, new, earlier=bool(earlier)))
    return Reply(True, text=text, warnings=warnings), earlier
