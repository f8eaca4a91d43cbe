"""Match after match: joins the score sheet to the deal under way, and remembers what can be undone."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from typing import Any

from kozel_engine import DealFacts, Rules, referee
from kozel_table.game import editing
from kozel_table.game.open_deal import Draft, OpenDeal, Setting
from kozel_table.game.questions import entry_for
from kozel_table.game.sheet import Entry, Sheet, leader_after
from kozel_table.inputs import Input
from kozel_table.reading import certainty
from kozel_table.reading.habits import Habits
from kozel_table.reading.opening import Start
from kozel_table.reading.story import mask_of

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


def _iso(unix_s: float) -> str:
    return datetime.fromtimestamp(max(0.0, unix_s), UTC).isoformat(timespec="seconds")


class Evening:
    def __init__(self, memory: Memory, scanned: bool, seed: str, t: float, inputs: Iterable[Input] = ()) -> None:
        self.memory, self.scanned, self.seed, self.t = memory, scanned, seed, t
        self.unix_offset_s: float | None = None
        self._dated: str | None = None
        """The match whose date came from that offset."""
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
        """People see a won match for as long as no card of the next is public."""
        return self.sheet_in_play() if self.deal.draft.public else self.sheet

    def date(self) -> str | None:
        """When the deal under way began, or failing that the present."""
        if self.unix_offset_s is None:
            return None
        return _iso(self.unix_offset_s + (self.deal.draft.opened_t or self.t))

    def set_clock(self, unix_s: float) -> None:
        """A date that an earlier, wrong clock gave to the match moves with it."""
        sheet, old_s, self.unix_offset_s = self.sheet, self.unix_offset_s, unix_s - self.t
        if sheet.started and old_s is not None and sheet.id == self._dated:
            started_s = datetime.fromisoformat(sheet.started).timestamp() + round(self.unix_offset_s - old_s)
            self.memory.sheet = replace(sheet, started=_iso(started_s))
        elif sheet.entries and not sheet.started and not sheet.match.winner:
            self.memory.sheet, self._dated = replace(sheet, started=self.date()), sheet.id

    def restart_deal(self, draft: Draft, inputs: Iterable[Input]) -> None:
        memory, rules, start = self.memory, self.sheet_in_play().rules, draft.start
        if not all(editing.cards_of(facts) <= {*rules.pack} for facts in (start.deal, start.cut_short) if facts):
            draft = replace(draft, start=replace(start, deal=None, cut_short=None))
        settings = memory.settings
        setting = Setting(memory.deck, rules, memory.habits, self.scanned, settings.stand_in, settings.score_only)
        self.deal = OpenDeal(setting, draft, inputs, self.t)

    def amend_start(self, **changes: Any) -> None:
        """Reads the deal again, from a start that differs in these fields."""
        draft = self.deal.draft
        self.restart_deal(replace(draft, start=replace(draft.start, **changes)), self.deal.inputs)

    def forget(self, inputs: Iterable[Input]) -> None:
        gone = set(map(id, inputs))
        self.restart_deal(self.deal.draft, [each for each in self.deal.inputs if id(each) not in gone])

    def change_deck(self, deck: Mapping[str, str]) -> None:
        """A tag that loses its card takes its readings' meaning with it, so the story so far is kept instead."""
        old, self.memory.deck = self.memory.deck, deck
        if not old.items() <= deck.items():
            self.keep_public_cards()
        elif old != deck:
            self.amend_start()

    def keep_public_cards(self) -> None:
        """After a change in what readings mean, which must not reach back to the cards already published."""
        deal = self.deal
        if deal.draft.public:
            self.take_up(deal.frozen(deal.firm_facts()), deal.firm_until(self.t))
        else:
            self.amend_start()

    def take_up(self, draft: Draft, t: float) -> None:
        """Goes on from a draft and from what lay on the pads at that time, whatever was read before."""
        here = self.deal.decoder.situation(t)
        start = replace(draft.start, t=t, lying=here.lying, out=here.out)
        self.restart_deal(replace(draft, start=start), self.deal.inputs_after(t))

    def await_deal(self, start: Start) -> None:
        self.memory.since_t = start.t
        self.take_up(Draft(start), start.t)

    def score(self, entry: Entry) -> None:
        sheet = self.sheet_in_play()
        self._dated = self._dated if sheet.started else sheet.id
        self.memory.sheet = replace(sheet, entries=(*sheet.entries, entry), started=sheet.started or self.date())
        if self.names_known_t is not None and self.t - self.names_known_t < ANOTHER_EVENING_S:
            self.names_known_t = self.t

    def settle(self) -> bool:
        """Scores the oldest deal if the readings show it to be over, and returns whether they do."""
        deal, memory = self.deal, self.memory
        verdict = None if memory.settings.score_only else certainty.verdict(deal.decoder, deal.ranked)
        if verdict is None:
            return False
        ending = verdict.ending
        entry = entry_for(deal.setting.rules, verdict, deal.draft.waived, f"q{round(ending.t * 1000)}")
        self.score(entry)
        boast, surprise = entry.facts.trump, deal.draft.start.leader not in (None, entry.facts.leader)
        memory.habits = memory.habits.after(
            verdict.plays, verdict.glimpses, self.t, surprise=surprise, boast=bool(boast), shown=deal.was_shown(boast)
        )
        # A correction with no card after it may be what ended the deal, so it stays the next thing to undo.
        cause = [
            each for each in memory.undos[-1:] if each.draft and ending.story.played.bit_count() <= each.cards_after
        ]
        memory.undos, memory.redo = tuple(replace(each, cards_after=0) for each in cause), None
        cut_short = ending.story.facts() if ending.story.stop else None
        self.await_deal(Start(ending.t, leader_after(entry.facts), ended_t=ending.t, cut_short=cut_short))
        return True

    def cards_played(self) -> int:
        story = self.deal.under_way()
        return story.played.bit_count() if story else 0

    def snapshot(self, with_deal: bool) -> Snapshot:
        draft = self.deal.frozen(self.deal.firm_facts()) if with_deal else None
        return Snapshot(self.sheet, draft, self.cards_played())

    def remember(self, before: Snapshot) -> None:
        """Notes a correction that has just been made, so that it can be undone."""
        done = replace(before, cards_after=self.cards_played())
        self.memory.undos, self.memory.redo = (*self.memory.undos, done)[-_MOST_UNDOS:], None

    def go_back(self, snapshot: Snapshot) -> None:
        """Names and rules are not corrections and stay as they are now, but scored deals keep their rules."""
        sheet, old = self.sheet, snapshot.sheet
        if sheet.id == old.id and old.entries and old.rules != sheet.rules:
            sheet = replace(sheet, rules=old.rules, next_rules=sheet.rules)
        self.memory.sheet = replace(sheet, entries=old.entries) if sheet.id == old.id else old
        if snapshot.draft:
            self.take_up(snapshot.draft, self.t)
        else:
            self._follow_sheet(sheet)

    def _follow_sheet(self, before: Sheet) -> None:
        """The deal to come takes its rules and its leader from the sheet."""
        if self.deal.setting.rules != self.sheet_in_play().rules:
            self.amend_start(cut_short=None)
        leader = self.sheet.next_leader() or self.deal.draft.start.leader
        if leader != before.next_leader() == self.deal.draft.start.leader and not self.deal.draft.public:
            self.amend_start(leader=leader)

    def choose_rules(self, rules: Rules) -> None:
        """At once if the match has no finished deal, else from the next match."""
        sheet = self.sheet
        waits = bool(sheet.entries) and rules != sheet.rules
        self.memory.sheet = replace(sheet, rules=sheet.rules if waits else rules, next_rules=rules if waits else None)
        self._follow_sheet(sheet)

    def rewrite(self, number: int, entry: Entry | None) -> None:
        """Changes a finished deal, or strikes it out."""
        sheet = self.sheet
        self.memory.sheet = sheet.with_entry(number, entry)
        self._follow_sheet(sheet)

    def reopen(self, facts: DealFacts) -> None:
        """Puts the last finished deal back on the table."""
        sheet = self.sheet
        self.memory.sheet = sheet.with_entry(len(sheet.entries), None)
        offences = frozenset((each.seat, each.trick) for each in referee(sheet.rules, facts).offences)
        proven = offences - sheet.entries[-1].doubted_offences
        start = Start(leader=facts.leader, deal=facts)
        self.take_up(Draft(start, mask_of(editing.cards_of(facts)), facts.trump, proven, facts.waived), self.t)
