"""The game from outside. Inputs go in; events, state and things to save come out. It reads no clock."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Self

from kozel_engine import Rules
from kozel_table.game import view
from kozel_table.game.announcer import Announcer
from kozel_table.game.bot import seating
from kozel_table.game.bot.seats import BotSeats
from kozel_table.game.bot.values import Puzzle
from kozel_table.game.gestures import ControlCards
from kozel_table.game.handler import RequestHandler
from kozel_table.game.journal import Journal
from kozel_table.game.memory import Memory
from kozel_table.game.revisions import Revisions
from kozel_table.game.scorer import Scorer
from kozel_table.game.sheet import Sheet, match_id
from kozel_table.game.step import Step
from kozel_table.messages.commands import SeatBot, SetClock
from kozel_table.messages.events import Alerted, CardSeen, Corrected, Event, OffPad, ReaderChanged, Replied
from kozel_table.messages.glance import Glance
from kozel_table.messages.inputs import REPLIES, SEATS, YES, BotChose, DeckChanged, Input, ReaderOut, Reading, Request
from kozel_table.messages.parser import control
from kozel_table.messages.replies import Reply
from kozel_table.messages.state import MatchRecord, Opening, State
from kozel_table.reading import Draft, Habits, OffendingCard, Prompts, Start

IDLE_AFTER_S = 300.0
_BEFORE_ALL_T = -1.0
_NEXT_TURN_S = 0.002


class Game:
    def __init__(
        self,
        deck: Mapping[str, str],
        rules: Rules,
        *,
        scanned: bool = False,
        seed: str = "",
        habits: Habits | None = None,
    ) -> None:
        first = match_id(seed)
        memory = Memory(Sheet(first, match_id(seed, first), rules), deck, rules, Draft(Start(_BEFORE_ALL_T)))
        self._begin(Scorer(replace(memory, habits=habits or Habits()), scanned, seed))
        self._controls.trust_pads()

    @classmethod
    def restore(
        cls, memory: Memory, inputs: Iterable[Input], deck: Mapping[str, str], rules: Rules, *, scanned: bool, seed: str
    ) -> Self:
        """At the card where the memory was saved."""
        game = cls.__new__(cls)
        scorer = Scorer(memory, scanned, seed, inputs)
        scorer.follow_config(rules)
        scorer.change_deck(deck)
        game._begin(scorer)
        if not memory.draft.public <= scorer.deal.draft.public:
            # Weighed all at once, the readings can tell a doubtful card otherwise.
            game._send(Corrected(len(scorer.sheet_on_show().entries) + 1, "reading"))
        return game

    @classmethod
    def resume(cls, record: MatchRecord, deck: Mapping[str, str], rules: Rules, *, scanned: bool, seed: str) -> Self:
        """Goes on with a match from its finished deals alone."""
        sheet = Sheet.of(record, match_id(seed, record.id))
        start = Start(_BEFORE_ALL_T, sheet.next_leader())
        game = cls.__new__(cls)
        game._begin(Scorer(Memory(sheet, deck, rules, Draft(start)), scanned, seed))
        return game

    def _begin(self, scorer: Scorer) -> None:
        self._scorer, self._revisions, self._controls = scorer, Revisions(scorer), ControlCards()
        self._handler = RequestHandler(scorer, self._revisions)
        self._bots, self._bots_saved = BotSeats(scorer), scorer.bots
        self._announcer, self._journal = Announcer(scorer), Journal(scorer)
        self._tags: dict[int, tuple[str, ...] | None] = {}
        """The enrolled tags on each pad; None while its reader is out."""
        self._events: list[Event] = []
        self._alert: OffendingCard | None = None
        self._told_off_pad: set[int] = set()
        """A seat is told once, and again only after the table has been idle."""
        self._active_t = scorer.t
        self._unconcluded_t: float | None = None
        self._state = self._build_state()
        self._changed = False

    @property
    def t(self) -> float:
        return self._scorer.t

    @property
    def idle(self) -> bool:
        return self.t >= self._active_t + IDLE_AFTER_S

    def feed(self, given: Input) -> Step:
        # A draft stands for everything up to and including its own instant.
        self._run_until(max(given.t, self._scorer.deal.draft.start.t + 1e-6))
        given, reply = given if given.t == self.t else replace(given, t=self.t), None
        if isinstance(given, Reading):
            self._read(given)
        elif isinstance(given, ReaderOut):
            self._lose_reader(given)
        elif isinstance(given, DeckChanged):
            self._change_deck(given)
        elif isinstance(given, BotChose):
            self._bots.choose(given)
            self._journal.add(given)
            self._journal.mark()
            self._conclude("reading")
        else:
            reply = self._obey(given, journalled=True)
        return self._step(reply)

    def advance(self, t: float) -> Step:
        self._run_until(t)
        return self._step(None)

    def is_on_the_table(self, match_id: str) -> bool:
        return match_id in (self._scorer.sheet.id, self._scorer.sheet.next_id)

    def holds(self, match_id: str) -> bool:
        return match_id in self._scorer.sheets()

    def wanted_matches(self) -> list[str]:
        """The ids of the earlier matches that it would like to `recall`."""
        return self._scorer.wanted_matches()

    def recall(self, record: MatchRecord) -> Step:
        """Takes an earlier match from the history. Of one that it holds, only the names can be newer there."""
        if not self.is_on_the_table(record.id):
            held = self._scorer.earlier.get(record.id)
            sheet = replace(held or Sheet.of(record), players=record.players, confirmed=record.players_confirmed)
            self._scorer.hold(sheet)
            self._journal.know(sheet)
            self._revisions.know(sheet)
            self._announce("reading")
        return self._step(None)

    def deadline(self) -> float | None:
        """When `advance` next has something to do."""
        showing = self._handler.showing
        times = (
            self._scorer.deal.deadline(),
            self._unconcluded_t,
            self._controls.deadline(),
            self._bots.deadline(),
            showing.deadline() if showing else None,
            None if self.idle else self._active_t + IDLE_AFTER_S,
        )
        return min((t for t in times if t is not None), default=None)

    def state(self) -> State:
        state = self._state
        return replace(state, match=view.fair(state.match)) if state.settings.fair_view else state

    def puzzle(self) -> Puzzle | None:
        """What the bot has to think about. The answer comes back as a `BotChose`."""
        return self._bots.puzzle()

    def glance(self) -> Glance:
        return self._glance(self._scorer.deal.prompts())

    def foresee(self, reading: Reading) -> Glance | None:
        """What the lights will almost surely say once this reading is fed, if it is the card that is due.

        It changes nothing and takes microseconds, so a seat can be answered before the reading is weighed.
        """
        deck, known = self._scorer.deck, self._tags.get(reading.seat) or ()
        new = [deck[tag] for tag in reading.tags if tag in deck and tag not in known]
        prompts = (
            self._scorer.deal.foresee(reading.seat, new[0])
            if len(new) == 1 and not self._bots.may_claim(reading.seat)
            else None
        )
        return self._glance(prompts) if prompts else None

    def _glance(self, prompts: Prompts) -> Glance:
        settings, showing = self._scorer.settings, self._handler.showing
        needed = () if settings.score_only else (seat for seat in SEATS if seat not in settings.stand_in)
        glance = replace(
            self._announcer.board,
            turn=prompts.turn,
            next_leader=prompts.next_leader,
            show_again=frozenset([showing.seat]) if showing else prompts.show_again,
            out_of_turn=prompts.out_of_turn,
            readers_out=frozenset(seat for seat in needed if self._is_out(seat)),
            alert=self._state.alert,
        )
        return self._bots.on_lights(glance)

    def _step(self, reply: Reply | None) -> Step:
        step = Step(tuple(self._events), self._journal.take_save(), reply, self._changed)
        self._events, self._changed = [], False
        return step

    def _send(self, event: Event) -> None:
        self._events.append(replace(event, t=round(self.t, 3)))

    def _is_out(self, seat: int) -> bool:
        return self._tags.get(seat, ()) is None

    def _run_until(self, t: float) -> None:
        scorer = self._scorer
        while (due_t := self.deadline()) is not None and due_t <= t:
            scorer.move_to(due_t)
            scorer.deal.advance(scorer.t)
            for verb, seat in self._controls.due(scorer.t):
                if verb in REPLIES:
                    self._send(Replied(verb == YES))
                else:
                    # A replay finds the control card in the readings, so the command is not journalled as well.
                    command = seating.by_control_card(scorer, seat) if verb == SeatBot.verb else control(verb)
                    self._obey(Request(scorer.t, command), journalled=False)
            self._look_again("reading")
        scorer.move_to(t)

    def _read(self, reading: Reading) -> None:
        deck, seat, scorer = self._scorer.deck, reading.seat, self._scorer
        tags, before = tuple(tag for tag in reading.tags if tag in deck), self._tags.get(seat)
        if before is not None and set(tags) == set(before):
            return
        if self._is_out(seat):
            self._send(ReaderChanged(seat, "ok"))
        self._tags[seat], reading = tags, replace(reading, tags=tags)
        self._journal.add(reading)
        faces = {deck[tag] for tag in tags}
        self._controls.read(self.t, seat, faces)
        if (showing := self._handler.showing) and showing.seat == seat:
            showing.read(self.t, faces)
        for_the_bot = not (showing and showing.seat == seat) and self._bots.read(seat, faces)
        noticed = scorer.deal.read(reading)
        if noticed.may_be_a_play or for_the_bot:
            self._send(CardSeen(seat))
        if noticed.new_card and not self.idle:
            # A first trick, a boast and scanned hands are not public yet, and a power cut must not take them.
            self._journal.mark()
        self._conclude("reading")

    def _lose_reader(self, out: ReaderOut) -> None:
        if not self._is_out(out.seat):
            self._tags[out.seat] = None
            self._journal.add(out)
            self._controls.lose(self.t, out.seat)
            self._bots.lose_reader(out.seat)
            self._send(ReaderChanged(out.seat, "fault"))
            self._scorer.deal.take(out)
            self._look_again("reading")

    def _change_deck(self, change: DeckChanged) -> None:
        scorer = self._scorer
        if change.tags != scorer.deck:
            scorer.change_deck(change.tags)
            self._journal.add(change)
            self._journal.mark()
            self._look_again("deck")

    def _obey(self, request: Request, journalled: bool) -> Reply:
        handled = self._handler.take(request)
        if handled.for_journal:
            if journalled and not handled.earlier_match:
                self._journal.add(handled.for_journal)
            if not isinstance(request.command, SetClock):
                self._active_t = self.t
                self._journal.mark()
            self._look_again(request.command.verb)
        return replace(handled.reply, revision=self._scorer.revision)

    def _look_again(self, why: str) -> None:
        self._scorer.deal.look()
        self._conclude(why)

    def _conclude(self, why: str) -> None:
        scorer = self._scorer
        if self._handler.watch_showing(self.t):
            why = "show-hand"
        self._bots.look()
        # Each of these reads inputs again, so the loop has a turn before the next.
        self._unconcluded_t = None
        if scorer.revise() or scorer.settle():
            self._unconcluded_t = self.t + _NEXT_TURN_S
            self._announce(why)
        self._journal.forget(scorer.shorten())
        self._watch_for_offending_card()
        self._bots.look()
        self._announce(why)
        self._tell_of_bots()

    def _tell_of_bots(self) -> None:
        if self._scorer.bots is not self._bots_saved:
            self._bots_saved = self._scorer.bots
            self._journal.mark()
        if self._bots.is_being_tapped():
            # Resting antennas would miss the next taps.
            self._active_t = self.t
        for event in self._bots.news():
            self._send(event)

    def _announce(self, why: str) -> None:
        old = self._announcer.state
        events = self._announcer.update(why)
        new = self._announcer.state
        if events is not None:
            self._journal.mark()
        if new.match.deals != old.match.deals:
            self._told_off_pad = set() if self.idle else self._told_off_pad
            self._active_t = self.t
        self._revisions.note(changed=(new.match.deals, new.boast) != (old.match.deals, old.boast))
        for event in events or ():
            self._send(event)
        state = self._build_state()
        if state != self._state:
            for seat in sorted(set(state.off_pad) - self._told_off_pad):
                self._told_off_pad.add(seat)
                self._send(OffPad(seat))
            self._state, self._changed = state, True

    def _watch_for_offending_card(self) -> None:
        before, self._alert = self._alert, self._scorer.deal.offending_card()
        if self._alert and self._alert != before:
            self._send(Alerted(self._alert.seat))

    def _build_state(self) -> State:
        scorer, showing, announced = self._scorer, self._handler.showing, self._announcer.state
        # A first trick is not public yet, but pages should not ask for a lead that has been made.
        deal = scorer.deal
        begun = None if self.idle or deal.draft.public or not deal.under_way() else deal.likely_facts()
        return replace(
            announced,
            turn=deal.prompts().turn if begun else announced.turn,
            next_leader=None if begun else announced.next_leader,
            opening=Opening(begun.leader, len(deal.played())) if begun else None,
            can_redo=len(scorer.redos),
            readers=tuple("fault" if self._is_out(seat) else "ok" for seat in SEATS),
            hands="scanned" if scorer.deal.setting.scanned else "hidden",
            scanned=scorer.deal.scanned_counts(),
            off_pad=deal.off_pad(),
            alert=self._alert.seat if self._alert else None,
            showing=showing.seat if showing else None,
            settings=scorer.settings,
            bots=self._bots.views,
            revision=scorer.revision,
        )
