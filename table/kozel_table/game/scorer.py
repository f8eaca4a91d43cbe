"""The one owner of the game's state: the score sheet, the deal under way, and what can be undone."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from datetime import UTC, datetime
from typing import Any

from kozel_engine import DealFacts, Rules, referee
from kozel_table.base.names import Names
from kozel_table.game import editing
from kozel_table.game.memory import Memory, Snapshot
from kozel_table.game.questions import entry_for
from kozel_table.game.sheet import Entry, Sheet, leader_after
from kozel_table.messages.commands import EnterPlay
from kozel_table.messages.inputs import Input, Request
from kozel_table.messages.state import Offences, Settings
from kozel_table.reading import DealReader, Draft, Setting, Start

ANOTHER_EVENING_S = 6 * 3600
_MOST_UNDOS = 8
_IDS_KEPT = 64


def _iso(unix_s: float) -> str:
    return datetime.fromtimestamp(max(0.0, unix_s), UTC).isoformat(timespec="seconds")


class Scorer:
    """Everything else reads its state, and changes it only by these methods."""

    def __init__(self, memory: Memory, scanned: bool, seed: str, inputs: Iterable[Input] = ()) -> None:
        self._memory, self._scanned, self._seed, self._t = memory, scanned, seed, memory.t
        self.unix_offset_s: float | None = None
        self._dated: str | None = None
        """The match whose date came from that offset."""
        self._names_known_t: float | None = None
        """When the same people were last known to be at the table; None after a restart."""
        self._next: tuple[Sheet, bool, Sheet] | None = None
        self._restart_deal(memory.draft, inputs)

    @property
    def sheet(self) -> Sheet:
        return self._memory.sheet

    @property
    def deal(self) -> DealReader:
        return self._deal

    @property
    def t(self) -> float:
        return self._t

    @property
    def deck(self) -> Mapping[str, str]:
        return self._memory.deck

    @property
    def settings(self) -> Settings:
        return self._memory.settings

    @property
    def revision(self) -> int:
        return self._memory.revision

    def memory(self) -> Memory:
        return replace(self._memory, draft=self.deal.draft, t=self.t)

    def _change(self, **changes: Any) -> None:
        self._memory = replace(self._memory, **changes)

    def move_to(self, t: float) -> None:
        self._t = max(t, self._t)

    def count_revision(self) -> None:
        self._change(revision=self.revision + 1)

    def has_answered(self, request_id: str) -> bool:
        return request_id in self._memory.request_ids

    def note_answered(self, request_id: str) -> None:
        self._change(request_ids=(*self._memory.request_ids, request_id)[-_IDS_KEPT:])

    def successor(self) -> Sheet:
        same_evening = self._names_known_t is not None and self.t - self._names_known_t < ANOTHER_EVENING_S
        if self._next is None or self._next[0] is not self.sheet or self._next[1] != same_evening:
            self._next = (self.sheet, same_evening, self.sheet.successor(self._seed, same_evening))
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
            self._change(sheet=replace(sheet, started=_iso(started_s)))
        elif sheet.entries and not sheet.started and not sheet.match.winner:
            self._change(sheet=replace(sheet, started=self.date()))
            self._dated = sheet.id

    def _restart_deal(self, draft: Draft, inputs: Iterable[Input]) -> None:
        memory, rules, start = self._memory, self.sheet_in_play().rules, draft.start
        if not all(editing.cards_of(facts) <= {*rules.pack} for facts in (start.deal, start.cut_short) if facts):
            draft = replace(draft, start=replace(start, deal=None, cut_short=None))
        settings = memory.settings
        setting = Setting(memory.deck, rules, memory.habits, self._scanned, settings.stand_in, settings.score_only)
        self._deal = DealReader(setting, draft, inputs, self.t)

    def amend_start(self, **changes: Any) -> None:
        """Reads the deal again, from a start that differs in these fields."""
        draft = self.deal.draft
        self._restart_deal(replace(draft, start=replace(draft.start, **changes)), self.deal.inputs)

    def forget(self, inputs: Iterable[Input]) -> None:
        gone = set(map(id, inputs))
        self._restart_deal(self.deal.draft, [each for each in self.deal.inputs if id(each) not in gone])

    def change_deck(self, deck: Mapping[str, str]) -> None:
        """A tag that loses its card takes its readings' meaning with it, so the story so far is kept instead."""
        old = self.deck
        self._change(deck=deck)
        if not old.items() <= deck.items():
            self._keep_public_cards()
        elif old != deck:
            self.amend_start()

    def _keep_public_cards(self) -> None:
        """After a change in what readings mean, which must not reach back to the cards already published."""
        deal = self.deal
        if deal.draft.public:
            self.take_up(deal.frozen(deal.firm_facts()), deal.firm_until(self.t))
        else:
            self.amend_start()

    def take_up(self, draft: Draft, t: float) -> None:
        """Goes on from a draft and from what lay on the pads at that time, whatever was read before."""
        self._restart_deal(*self.deal.taken_up(draft, t))

    def await_deal(self, start: Start) -> None:
        self._change(since_t=start.t)
        self.take_up(Draft(start), start.t)

    def score(self, entry: Entry) -> None:
        sheet = self.sheet_in_play()
        self._dated = self._dated if sheet.started else sheet.id
        self._change(sheet=replace(sheet, entries=(*sheet.entries, entry), started=sheet.started or self.date()))
        if self._names_known_t is not None and self.t - self._names_known_t < ANOTHER_EVENING_S:
            self._names_known_t = self.t

    def settle(self) -> bool:
        """Scores the oldest deal if the readings show it to be over, and returns whether they do."""
        outcome = self.deal.outcome(self.t)
        if outcome is None:
            return False
        entry = entry_for(self.deal.setting.rules, outcome)
        self.score(entry)
        # A correction with no card after it may be what ended the deal, so it stays the next thing to undo.
        cause = [each for each in self._memory.undos[-1:] if each.draft and outcome.cards_played <= each.cards_after]
        self._change(habits=outcome.habits, undos=tuple(replace(each, cards_after=0) for each in cause), redo=None)
        self.await_deal(Start(outcome.t, leader_after(entry.facts), ended_t=outcome.t, cut_short=outcome.cut_short))
        return True

    def cards_played(self) -> int:
        return len(self.deal.played())

    def snapshot(self, with_deal: bool) -> Snapshot:
        draft = self.deal.frozen(self.deal.firm_facts()) if with_deal else None
        return Snapshot(self.sheet, draft, self.cards_played())

    def remember(self, before: Snapshot) -> None:
        """Notes a correction that has just been made, so that it can be undone."""
        done = replace(before, cards_after=self.cards_played())
        self._change(undos=(*self._memory.undos, done)[-_MOST_UNDOS:], redo=None)

    def undo(self) -> bool:
        """Takes back the newest correction, card or result. False if there is none."""
        undos, entries = self._memory.undos, self.sheet.entries
        if undos and self.cards_played() <= undos[-1].cards_after:
            before = self.snapshot(with_deal=undos[-1].draft is not None)
            self._change(undos=undos[:-1])
            self._go_back(undos[-1])
        elif shorter := self.deal.without_last_play():
            # However doubtful a first lead is, the lights have answered it, so it goes before any result does.
            before = self.snapshot(with_deal=True)
            self.take_up(shorter, self.t)
        elif entries:
            before = self.snapshot(with_deal=True)
            self._change(sheet=self.sheet.with_entry(len(entries), None))
            self.await_deal(Start(self.t, entries[-1].facts.leader))
        else:
            return False
        self._change(redo=replace(before, cards_after=self.cards_played()))
        return True

    def redo(self) -> bool:
        """Takes back an undo. False if there is none, or cards have been played since."""
        undone = self._memory.redo
        if undone is None or self.cards_played() > undone.cards_after:
            return False
        before = self.snapshot(with_deal=undone.draft is not None)
        self._go_back(undone)
        self.remember(before)
        return True

    def _go_back(self, snapshot: Snapshot) -> None:
        """Names and rules are not corrections and stay as they are now, but scored deals keep their rules."""
        sheet, old = self.sheet, snapshot.sheet
        if sheet.id == old.id and old.entries and old.rules != sheet.rules:
            sheet = replace(sheet, rules=old.rules, next_rules=sheet.rules)
        self._change(sheet=replace(sheet, entries=old.entries) if sheet.id == old.id else old)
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
        self._change(sheet=replace(sheet, rules=sheet.rules if waits else rules, next_rules=rules if waits else None))
        self._follow_sheet(sheet)

    def follow_config(self, rules: Rules) -> None:
        """Rules chosen on a phone win until the config's change."""
        if rules != self._memory.configured_rules:
            self._change(configured_rules=rules)
            self.choose_rules(rules)

    def name_players(self, names: Names, *, from_next_match: bool) -> None:
        sheet = self.sheet
        named = replace(sheet, next_players=names) if from_next_match else replace(sheet, players=names, confirmed=True)
        self._change(sheet=named)
        self._names_known_t = self.t

    def change_settings(self, new: Settings) -> None:
        old = self.settings
        self._change(settings=new)
        if new.score_only != old.score_only:
            self.take_up(self.deal.frozen(self.deal.public_facts()), self.t)
        elif new.stand_in != old.stand_in:
            self._keep_public_cards()

    def start_next_match(self) -> None:
        self._change(sheet=self.successor())
        self.await_deal(Start(self.t))

    def waive(self, offences: Offences) -> None:
        """In the deal under way."""
        self.deal.waive(offences)

    def enter_play(self, play: EnterPlay) -> None:
        self.deal.take(Request(self.t, play))

    def rewrite(self, number: int, entry: Entry | None) -> None:
        """Changes a finished deal, or strikes it out."""
        sheet = self.sheet
        self._change(sheet=sheet.with_entry(number, entry))
        self._follow_sheet(sheet)

    def reopen(self, facts: DealFacts) -> None:
        """Puts the last finished deal back on the table."""
        sheet = self.sheet
        self._change(sheet=sheet.with_entry(len(sheet.entries), None))
        offences = frozenset((each.seat, each.trick) for each in referee(sheet.rules, facts).offences)
        proven = offences - sheet.entries[-1].doubted_offences
        start = Start(leader=facts.leader, deal=facts)
        self.take_up(Draft(start, frozenset(editing.cards_of(facts)), facts.trump, proven, facts.waived), self.t)
