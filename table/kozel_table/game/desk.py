"""Takes people's commands, from phones, buttons and control cards alike."""

from dataclasses import replace

from kozel_engine import KozelError
from kozel_table.game import arguments, corrections, editing
from kozel_table.game.arguments import Refusal
from kozel_table.game.arranging import ARRANGEMENTS
from kozel_table.game.corrections import CORRECTIONS
from kozel_table.game.evening import Evening
from kozel_table.game.gestures import SHOWING_LASTS_S, Showing
from kozel_table.game.results import Reply
from kozel_table.inputs import Command
from kozel_table.reading.story import BIT

VERBS = (*CORRECTIONS, *ARRANGEMENTS, "play", "show-hand")
AT_ONCE_S = 1.0
"""Two people who ask for the same thing within this time want it done once."""
_ONCE = ("undo", "misdeal", "waive", "new-match")
_IDS_KEPT = 64
_ANY_REVISION = "any"


class Desk:
    def __init__(self, evening: Evening) -> None:
        self.evening = evening
        self.showing: Showing | None = None
        self._last: Command | None = None
        """The last correction."""
        self._cards_after = 0

    def take(self, command: Command) -> tuple[Reply, Command | None]:
        """The reply, and the command as it should be journalled if it was carried out."""
        memory = self.evening.memory
        if command.id is not None and command.id in memory.request_ids:
            return Reply(ok=True, code="repeated"), None
        try:
            done = None if self._is_echo(command) else self._carry_out(command)
        except Refusal as refusal:
            return Reply(False, refusal.code, refusal.en, refusal.ru), None
        except KozelError as error:
            return Reply(False, "bad-argument", str(error), f"Так нельзя: {error}"), None
        if command.id is not None:
            memory.request_ids = (*memory.request_ids, command.id)[-_IDS_KEPT:]
        if done and done.verb in CORRECTIONS:
            self._last, self._cards_after = done, self.evening.cards_played()
        return Reply(ok=True, code="" if done else "repeated"), done

    def _is_echo(self, command: Command) -> bool:
        last, undo, revision = self._last, command.verb == "undo", command.args.get("revision")
        if undo and revision in (self.evening.memory.revision, _ANY_REVISION):
            return False
        at_once = last and command.t - last.t < AT_ONCE_S and self.evening.cards_played() <= self._cards_after
        if last and at_once and command.verb == last.verb in _ONCE and (undo or command.args == last.args):
            return True
        if undo and revision is not None:
            en = "The game has moved on since this page was drawn. Look again before you undo."
            raise Refusal("stale", en, "Игра ушла вперёд. Посмотрите ещё раз, прежде чем отменять.")
        return False

    def _carry_out(self, command: Command) -> Command:
        if command.verb == "play":
            return self._play(command)
        if command.verb == "show-hand":
            self._ask_to_show(command)
        elif command.verb in CORRECTIONS:
            CORRECTIONS[command.verb](self.evening, command.args)
            self.showing = None
        elif command.verb in ARRANGEMENTS:
            ARRANGEMENTS[command.verb](self.evening, command.args)
        else:
            verbs = ", ".join(VERBS)
            raise Refusal("unknown-verb", f"There is no such command. Use one of: {verbs}.", f"Команды: {verbs}.")
        # A revision means something only to the run that gave it out, and a replay must obey all the same.
        return replace(command, args={"revision": _ANY_REVISION}) if command.verb == "undo" else command

    def _play(self, command: Command) -> Command:
        evening, given = self.evening, command.args.get("cards")
        seat = arguments.number(command.args, "seat", 1, 4)
        if not isinstance(given, list | tuple) or not 1 <= len(given) <= 3:
            raise arguments.wrong("cards", "a list of one to three cards", "список из одной, двух или трёх карт")
        cards = [arguments.card(card, evening.deal.setting.rules) for card in given]
        story = evening.deal.under_way()
        if len(set(cards)) < len(cards) or (story and any(BIT[card] & story.played for card in cards)):
            en = "That card has been played already. Choose another, or change the earlier card."
            raise Refusal("played-twice", en, "Эта карта уже сыграна. Выберите другую или исправьте прежний ход.")
        if story and story.turn() != seat and story.position(seat) not in story.short() and story.short():
            en = f"Seat {seat} has played to this trick. Change its card instead."
            raise Refusal("has-played", en, f"Игрок {seat} уже ходил в этой взятке. Замените его карту.")
        answering = story and story.reach() and story.position(seat) in story.short() and story.position(seat)
        most = story.width if story and answering else 1 if evening.deal.setting.rules.lead == "single" else 3
        if len(cards) > most:
            raise arguments.wrong("cards", f"no more than {most} for this play", f"для этого хода не больше {most}")
        checked = replace(command, args={"seat": seat, "cards": cards})
        evening.deal.take(checked)
        return checked

    def _ask_to_show(self, command: Command) -> None:
        seat, sheet = arguments.optional_number(command.args, "seat", 1, 4), self.evening.sheet
        if seat is None:
            self.showing = None
            return
        last = sheet.entries[-1].facts if sheet.entries and not self.evening.deal.draft.public else None
        count, possible = editing.remaining(sheet.rules, last, seat) if last and last.tricks else (0, set())
        if not count:
            en = f"Seat {seat} has no cards to show. A hand is shown just after a deal that ended early."
            raise Refusal("nothing-to-show", en, "Показывать нечего: карты показывают сразу после недоигранного кона.")
        self.showing = Showing(seat, count, possible, command.t + SHOWING_LASTS_S)

    def watch_showing(self, t: float) -> bool:
        """Returns whether a hand has now been shown whole."""
        showing = self.showing
        if showing is None:
            return False
        showing.advance(t)
        if showing.complete():
            corrections.show(self.evening, showing.seat, tuple(showing.cards))
            self.evening.take_up(self.evening.deal.draft, t)
        if showing.complete() or t >= showing.until_t or self.evening.deal.draft.public.bit_count() > 1:
            self.showing = None
        return showing.complete()
