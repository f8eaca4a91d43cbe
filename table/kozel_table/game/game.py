"""The table's whole mind. Inputs go in; events, state and things to save come out. It reads no clock."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Self

from kozel_engine import Rules, read_records
from kozel_table.game import checkpoint, glancing, view
from kozel_table.game.desk import Desk
from kozel_table.game.evening import Evening, Memory
from kozel_table.game.gestures import ControlCards
from kozel_table.game.journal import Journal
from kozel_table.game.open_deal import Draft
from kozel_table.game.results import Glance, MatchRecord, Reply, Step
from kozel_table.game.sheet import Entry, Sheet, match_id
from kozel_table.game.teller import Teller
from kozel_table.inputs import SEATS, Command, DeckChanged, Input, Json, ReaderOut, Reading
from kozel_table.reading import certainty
from kozel_table.reading.appearances import Appearance
from kozel_table.reading.hypothesis import Phase
from kozel_table.reading.opening import Start
from kozel_table.reading.story import BIT

IDLE_AFTER_S = 300.0
_BEFORE_ALL_T = -1.0


class Game:
    def __init__(self, deck: Mapping[str, str], rules: Rules, *, scanned: bool = False, seed: str = "") -> None:
        first = match_id(seed)
        memory = Memory(Sheet(first, match_id(seed, first), rules), deck, rules, Draft(Start(_BEFORE_ALL_T)))
        self._begin(Evening(memory, scanned, seed, 0.0))
        self._controls.trust_pads()

    @classmethod
    def restore(
        cls, saved: Json, inputs: Iterable[Input], deck: Mapping[str, str], rules: Rules, *, scanned: bool, seed: str
    ) -> Self:
        """At the card where the checkpoint was made. Raises ValueError if that is damaged or newer."""
        memory, t = checkpoint.load(saved)
        game = cls.__new__(cls)
        evening = Evening(memory, scanned, seed, t, inputs)
        if rules != memory.configured_rules:
            memory.configured_rules = rules
            evening.choose_rules(rules)
        evening.change_deck(deck)
        game._begin(evening)
        return game

    @classmethod
    def resume(cls, record: MatchRecord, deck: Mapping[str, str], rules: Rules, *, scanned: bool, seed: str) -> Self:
        """Goes on with a match from its finished deals alone."""
        (match,) = read_records(record.record)
        entries = tuple(Entry(deal.facts) for deal in match.deals if deal.end != "open")
        told = record.match
        sheet = Sheet(record.id, match_id(seed, record.id), match.rules, entries, tuple(told["players"]))
        sheet = replace(sheet, confirmed=told["players_confirmed"], started=told["started"])
        start = Start(_BEFORE_ALL_T, sheet.next_leader())
        game = cls.__new__(cls)
        game._begin(Evening(Memory(sheet, deck, rules, Draft(start)), scanned, seed, 0.0))
        return game

    def _begin(self, evening: Evening) -> None:
        self._evening, self._desk, self._controls = evening, Desk(evening), ControlCards()
        self._teller, self._journal = Teller(evening), Journal(evening)
        self._tags: dict[int, tuple[str, ...] | None] = {}
        """The enrolled tags on each pad; None while its reader is out."""
        self._events: list[Json] = []
        self._alert: Appearance | None = None
        self._active_t = evening.t
        self._table = self._table_view()
        self._changed = False

    @property
    def t(self) -> float:
        return self._evening.t

    @property
    def idle(self) -> bool:
        return self.t >= self._active_t + IDLE_AFTER_S

    def feed(self, given: Input) -> Step:
        # A draft stands for everything up to and including its own instant.
        self._run_until(max(given.t, self._evening.deal.draft.start.t + 1e-6))
        given, reply = given if given.t == self.t else replace(given, t=self.t), None
        if isinstance(given, Reading):
            self._read(given)
        elif isinstance(given, ReaderOut):
            self._lose_reader(given)
        elif isinstance(given, DeckChanged):
            self._change_deck(given)
        else:
            reply = self._obey(given, journalled=True)
        return self._step(reply)

    def advance(self, t: float) -> Step:
        self._run_until(t)
        return self._step(None)

    def deadline(self) -> float | None:
        """When `advance` next has something to do."""
        showing = self._desk.showing
        times = (
            self._evening.deal.decoder.deadline(),
            self._controls.deadline(),
            showing.deadline() if showing else None,
            None if self.idle else self._active_t + IDLE_AFTER_S,
        )
        return min((t for t in times if t is not None), default=None)

    def state(self) -> Json:
        memory = self._evening.memory
        state = self._teller.match | self._table | {"revision": memory.revision}
        return view.fair(state) if memory.settings.fair_view else state

    def glance(self) -> Glance:
        glance = glancing.with_table(self._teller.board, self._evening)
        settings, showing = self._evening.memory.settings, self._desk.showing
        needed = () if settings.score_only else (seat for seat in SEATS if seat not in settings.stand_in)
        return replace(
            glance,
            readers_out=frozenset(seat for seat in needed if self._is_out(seat)),
            alert=self._table["alert"],
            show_again=frozenset([showing.seat]) if showing else glance.show_again,
        )

    def foresee(self, reading: Reading) -> Glance | None:
        """What the lights will almost surely say once this reading is fed, if it is the card that is due.

        It changes nothing and takes microseconds, so a seat can be answered before the decoder runs.
        """
        deal, deck = self._evening.deal, self._evening.memory.deck
        story = deal.best.story if deal.best.phase is Phase.IN_DEAL else None
        known = self._tags.get(reading.seat) or ()
        new = [deck[tag] for tag in reading.tags if tag in deck and tag not in known]
        if story is None or len(new) != 1 or story.turn() != reading.seat or self._table["settings"]["score_only"]:
            return None
        if new[0] not in story.premise.suits or BIT[new[0]] & story.played:
            return None
        trick = story if story.short() else story.next_trick(reading.seat)
        return replace(self.glance(), turn=trick.with_card(reading.seat, new[0]).turn())

    def _step(self, reply: Reply | None) -> Step:
        step = Step(tuple(self._events), self._journal.take_save(), reply, self._changed)
        self._events, self._changed = [], False
        return step

    def _send(self, event: Json) -> None:
        self._events.append({"t": round(self.t, 3), **event})

    def _is_out(self, seat: int) -> bool:
        return self._tags.get(seat, ()) is None

    def _run_until(self, t: float) -> None:
        evening = self._evening
        while (due_t := self.deadline()) is not None and due_t <= t:
            evening.t = max(due_t, evening.t)
            evening.deal.decoder.advance(evening.t)
            for verb in self._controls.due(evening.t):
                # A replay finds the control card in the readings, so the command is not journalled as well.
                self._obey(Command(evening.t, verb), journalled=False)
            self._think("reading")
        evening.t = max(t, evening.t)

    def _read(self, reading: Reading) -> None:
        deck, seat, evening = self._evening.memory.deck, reading.seat, self._evening
        tags, before = tuple(tag for tag in reading.tags if tag in deck), self._tags.get(seat)
        if before is not None and set(tags) == set(before):
            return
        if self._is_out(seat):
            self._send({"type": "reader", "seat": seat, "status": "ok"})
        self._tags[seat], reading = tags, replace(reading, tags=tags)
        self._journal.add(reading)
        faces = {deck[tag] for tag in tags}
        self._controls.read(self.t, seat, faces)
        if (showing := self._desk.showing) and showing.seat == seat:
            showing.read(self.t, faces)
        started = evening.deal.take(reading)
        evening.deal.look()
        if any(certainty.may_be_a_play(evening.deal.ranked, seen) for seen in started):
            self._send({"type": "seen", "seat": seat})
        if not self.idle and not all(seen.repeat for seen in started):
            # A first trick, a boast and scanned hands are not public yet, and a power cut must not take them.
            self._journal.mark()
        self._conclude("reading")

    def _lose_reader(self, out: ReaderOut) -> None:
        if not self._is_out(out.seat):
            self._tags[out.seat] = None
            self._journal.add(out)
            self._controls.lose(self.t, out.seat)
            self._send({"type": "reader", "seat": out.seat, "status": "fault"})
            self._evening.deal.take(out)
            self._think("reading")

    def _change_deck(self, change: DeckChanged) -> None:
        evening = self._evening
        if change.tags != evening.memory.deck:
            evening.change_deck(change.tags)
            self._journal.add(change)
            self._journal.mark()
            self._think("deck")

    def _obey(self, command: Command, journalled: bool) -> Reply:
        reply, done = self._desk.take(command)
        if done:
            if journalled:
                self._journal.add(done)
            if done.verb != "clock":
                self._active_t = self.t
                self._journal.mark()
            self._think(done.verb)
        return reply

    def _think(self, why: str) -> None:
        self._evening.deal.look()
        self._conclude(why)

    def _conclude(self, why: str) -> None:
        evening = self._evening
        if self._desk.watch_showing(self.t):
            why = "show-hand"
        while evening.settle():
            self._tell(why)
        if surplus := evening.deal.surplus():
            self._journal.forget(surplus)
            evening.forget(surplus)
        self._watch_for_offending_card()
        self._tell(why)

    def _tell(self, why: str) -> None:
        deals_before = self._teller.match["deals"]
        events, table = self._teller.update(why), self._table_view()
        if events is not None:
            self._journal.mark()
        if self._teller.match["deals"] != deals_before:
            self._active_t = self.t
        for event in events or ():
            self._send(event)
        self._changed |= events is not None or table != self._table
        self._table = table

    def _watch_for_offending_card(self) -> None:
        deal, before = self._evening.deal, self._alert
        self._alert = card = certainty.offending_card(deal.decoder, deal.best)
        if card and (before is None or (before.seat, before.start_t) != (card.seat, card.start_t)):
            self._send({"type": "alert", "seat": card.seat})

    def _table_view(self) -> Json:
        evening, showing = self._evening, self._desk.showing
        deal = evening.deal
        # A first trick is not public yet, but pages should not ask for a lead that has been made.
        opening = None if deal.draft.public or self.idle else deal.under_way()
        return ({"turn": opening.turn()} if opening and opening.reach() < 4 else {}) | {
            "readers": ["fault" if self._is_out(seat) else "ok" for seat in SEATS],
            "hands": "scanned" if evening.scanned else "hidden",
            "scanned": view.scanned_counts(evening),
            "alert": self._alert.seat if self._alert else None,
            "showing": showing.seat if showing else None,
            "settings": checkpoint.settings_json(evening.memory.settings),
        }
