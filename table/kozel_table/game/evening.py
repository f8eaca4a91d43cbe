"""Match after match: joins the score sheet to the deal under way, and remembers what can be undone."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime

from kozel_engine import DealFacts, Rules, referee
from kozel_table.game.open_deal import Draft, OpenDeal, Setting
from kozel_table.game.questions import entry_for
from kozel_table.game.sheet import Entry, Sheet, leader_after
from kozel_table.inputs import Input
from kozel_table.reading import certainty
from kozel_table.reading.habits import Habits
from kozel_table.reading.opening import Start

ANOTHER_EVENING_S = 6 * 3600
_MOST_UNDOS = 8


@dataclass(frozen=True, slots=True)
class Settings:
    fair_view: bool = False
    score_only: bool = False
    stand_in: Mapping[int, int] = field(default_factory=dict)
    """For a seat whose reader is dead, the seat on whose pad its cards are shown."""


@dataclass(frozen=True, slots=True)
class Snapshot:
    """How things stood before a correction."""

    sheet: Sheet
    draft: Draft | None
    """None where the correction left the deal under way alone."""
    cards_after: int
    """How many cards had been played once it was made. Any more are undone first."""


@dataclass(slots=True)
class Memory:
    """All of an evening that outlives a power cut, but for its readings."""

    sheet: Sheet
    deck: Mapping[str, str] = field(repr=False)
    configured_rules: Rules
    draft: Draft = field(default_factory=Draft)
    since_t: float = 0.0
    """No earlier input belongs to the deal under way."""
    habits: Habits = field(default_factory=Habits)
    settings: Settings = field(default_factory=Settings)
    undos: tuple[Snapshot, ...] = ()
    redo: Snapshot | None = None
    revision: int = 0
    request_ids: tuple[str, ...] = ()


class Evening:
    def __init__(self, memory: Memory, scanned: bool, seed: str, t: float, inputs: Iterable[Input] = ()) -> None:
        self.memory, self.scanned, self.seed, self.t = memory, scanned, seed, t
        self.unix_offset_s: float | None = None
        self.names_known_t: float | None = None
        """When the same people were last known to be at the table; None after a restart."""
        self._next: tuple[Sheet, bool, Sheet] | None = None
        self.restart_deal(memory.draft, inputs)

    @property
    def sheet(self) -> Sheet:
        return self.memory.sheet

    def successor(self) -> Sheet:
        same_evening = self.names_known_t is not None and self.t - self.names_known_t < ANOTHER_EVENING_S
        if self._next is None or self._next[0] is not self.sheet or self._next[1] != same_evening:
            self._next = (self.sheet, same_evening, self.sheet.successor(self.seed, same_evening))
        return self._next[2]

    def sheet_in_play(self) -> Sheet:
        """The match that the next finished deal belongs to."""
        return self.successor() if self.sheet.match.winner else self.sheet

    def sheet_on_show(self) -> Sheet:
        """A finished match stays until the next one's first play."""
        return self.sheet_in_play() if self.deal.draft.public else self.sheet

    def date(self) -> str | None:
        """When the deal under way began, or failing that the present."""
        if self.unix_offset_s is None:
            return None
        unix_s = self.unix_offset_s + (self.deal.draft.opened_t or self.t)
        return datetime.fromtimestamp(max(0.0, unix_s), UTC).isoformat(timespec="seconds")

    def restart_deal(self, draft: Draft, inputs: Iterable[Input] = ()) -> None:
        memory = self.memory
        setting = Setting(
            memory.deck, self.sheet_in_play().rules, memory.habits, self.scanned, memory.settings.stand_in
        )
        self.deal = OpenDeal(setting, draft, inputs, self.t)

    def forget(self, inputs: Iterable[Input]) -> None:
        gone = set(map(id, inputs))
        self.restart_deal(self.deal.draft, [each for each in self.deal.inputs if id(each) not in gone])

    def change_deck(self, deck: Mapping[str, str]) -> None:
        """A tag that loses its card takes its readings' meaning with it, so the story so far is kept instead."""
        old, self.memory.deck = self.memory.deck, deck
        if not old.items() <= deck.items():
            self.take_up(self.deal.frozen(self.t))
        elif old != deck:
            self.restart_deal(self.deal.draft, self.deal.inputs)

    def take_up(self, draft: Draft) -> None:
        """Goes on from a draft and from what lies on the pads now, whatever was read before."""
        here = self.deal.decoder.situation(self.t)
        self.restart_deal(replace(draft, start=replace(draft.start, t=self.t, lying=here.lying, out=here.out)))

    def await_deal(self, leader: int | None) -> None:
        self.memory.since_t = self.t
        self.take_up(Draft(Start(leader=leader)))

    def score(self, entry: Entry) -> None:
        sheet = self.sheet_in_play()
        self.memory.sheet = replace(sheet, entries=(*sheet.entries, entry), started=sheet.started or self.date())
        if self.names_known_t is not None and self.t - self.names_known_t < ANOTHER_EVENING_S:
            self.names_known_t = self.t

    def settle(self) -> None:
        """Scores each deal that the readings show to be over."""
        while verdict := certainty.verdict(self.deal.decoder, self.deal.ranked):
            deal, memory, ending = self.deal, self.memory, verdict.ending
            entry = entry_for(deal.setting.rules, verdict, deal.draft.waived, f"q{round(ending.t * 1000)}")
            self.score(entry)
            boast = entry.facts.trump
            shown = deal.draft.start.boast or any(
                seen.card not in deal.setting.rules.pack and seen.card[-1] == boast for seen in deal.decoder.pads.all
            )
            surprise = deal.draft.start.leader not in (None, entry.facts.leader)
            memory.habits = memory.habits.after(
                verdict.plays, self.t, surprise=surprise, boast=bool(boast), shown=bool(shown)
            )
            memory.since_t, memory.undos, memory.redo = ending.t + 1e-6, (), None
            cut_short = ending.story.facts() if ending.story.stop else None
            here = deal.decoder.situation(ending.t)
            start = replace(here, leader=leader_after(entry.facts), ended_t=ending.t, cut_short=cut_short)
            self.restart_deal(Draft(start), deal.inputs)

    def cards_played(self) -> int:
        story = self.deal.under_way()
        return story.played.bit_count() if story else 0

    def snapshot(self, with_deal: bool) -> Snapshot:
        return Snapshot(self.sheet, self.deal.frozen(self.t) if with_deal else None, self.cards_played())

    def remember(self, before: Snapshot) -> None:
        """Notes a correction that has just been made, so that it can be undone."""
        done = replace(before, cards_after=self.cards_played())
        self.memory.undos, self.memory.redo = (*self.memory.undos, done)[-_MOST_UNDOS:], None

    def go_back(self, snapshot: Snapshot) -> None:
        """Names and rules are not corrections, so they stay as they are now."""
        sheet = self.sheet
        same = sheet.id == snapshot.sheet.id
        self.memory.sheet = replace(sheet, entries=snapshot.sheet.entries) if same else snapshot.sheet
        if snapshot.draft:
            self.take_up(snapshot.draft)
        else:
            self.follow_rules()

    def follow_rules(self) -> None:
        if self.deal.setting.rules != self.sheet_in_play().rules:
            start = replace(self.deal.draft.start, cut_short=None)
            if self.deal.setting.rules.pack != self.sheet_in_play().rules.pack:
                start = replace(start, deal=None)
            self.restart_deal(replace(self.deal.draft, start=start), self.deal.inputs)

    def choose_rules(self, rules: Rules) -> None:
        """At once if the match has no finished deal, else from the next match."""
        sheet = self.sheet
        waits = bool(sheet.entries) and rules != sheet.rules
        self.memory.sheet = replace(sheet, rules=sheet.rules if waits else rules, next_rules=rules if waits else None)
        self.follow_rules()

    def rewrite(self, number: int, facts: DealFacts | None) -> bool:
        """Changes a finished deal. If that leaves it unfinished it goes back on the table, or where another deal
        is there already nothing changes and the answer is False."""
        sheet = self.sheet
        if facts is None or referee(sheet.rules, facts).end != "open":
            self.memory.sheet = sheet.with_entry(number, Entry(facts) if facts else None)
            self.follow_rules()
            return True
        if number < len(sheet.entries) or self.deal.under_way():
            return False
        self.memory.sheet = sheet.with_entry(number, None)
        offences = frozenset((each.seat, each.trick) for each in referee(sheet.rules, facts).offences)
        start = Start(leader=facts.leader, deal=facts)
        self.take_up(Draft(start, public=-1, boast=facts.trump, proven=offences, waived=facts.waived))
        return True
