"""The score sheet: one match's finished deals, as facts."""

import hashlib
from dataclasses import dataclass, replace
from functools import cached_property

from kozel_engine import Claim, Deal, DealFacts, Match, Misdeal, Rules, referee, seat_after, write_record
from kozel_table.base.names import NOBODY, Names
from kozel_table.messages.state import DealView, MatchRecord, MatchView, Offences, Question


def match_id(seed: str, previous: str = "") -> str:
    return hashlib.sha256(f"{seed}/{previous}".encode()).hexdigest()[:16]


@dataclass(frozen=True, slots=True)
class Entry:
    """A finished deal, and what the table does not know about it."""

    facts: DealFacts
    question: Question | None = None
    doubted_offences: Offences = frozenset()
    doubted_catch: bool = False


@dataclass(frozen=True)
class Sheet:
    id: str
    next_id: str
    rules: Rules
    entries: tuple[Entry, ...] = ()
    players: Names = NOBODY
    confirmed: bool = False
    started: str | None = None
    next_rules: Rules | None = None
    next_players: Names | None = None

    @cached_property
    def match(self) -> Match:
        """A correction can bring the win forward. Deals after it wait for the next match."""
        match = Match(self.rules, self.players, id=self.id, started=self.started)
        for entry in self.entries:
            if not match.winner:
                match = match.add(referee(self.rules, entry.facts))
        return match

    @cached_property
    def view(self) -> MatchView:
        match = self.match
        deals = tuple(map(_view, match.deals, self.entries))
        return MatchView(
            self.id,
            self.started,
            match.pairs,
            match.eggs,
            match.winner,
            self.players,
            self.confirmed,
            self.rules,
            deals,
        )

    def record(self) -> MatchRecord:
        return MatchRecord.of(self.view, write_record(self.match))

    def questions(self) -> tuple[Question, ...]:
        counted = enumerate(self.entries[: len(self.match.deals)], 1)
        return tuple(replace(entry.question, deal=number) for number, entry in counted if entry.question)

    def with_entry(self, number: int, entry: Entry | None) -> "Sheet":
        """With that deal replaced, added or taken out. Deals count from 1."""
        return replace(self, entries=(*self.entries[: number - 1], *filter(None, [entry]), *self.entries[number:]))

    def next_leader(self) -> int | None:
        return leader_after(self.entries[-1].facts) if self.entries else None

    def successor(self, seed: str, same_evening: bool) -> "Sheet":
        """Deals played after the win begin it, under the rules that they were played by."""
        waiting = self.entries[len(self.match.deals) :]
        rules, next_rules = (self.rules, self.next_rules) if waiting else (self.next_rules or self.rules, None)
        confirmed = same_evening and (self.confirmed or self.next_players is not None)
        players, next_id = self.next_players or self.players, match_id(seed, self.next_id)
        return Sheet(self.next_id, next_id, rules, waiting, players, confirmed, next_rules=next_rules)


def leader_after(facts: DealFacts) -> int:
    """The deal passes on, but a misdeal is dealt again."""
    return facts.leader if isinstance(facts.ending, Misdeal) else seat_after(facts.leader)


def _view(deal: Deal, entry: Entry) -> DealView:
    ending = entry.facts.ending
    doubted = entry.doubted_offences & {(each.seat, each.trick) for each in deal.offences}
    claimed_by = ending.team if isinstance(ending, Claim) else None
    return DealView(deal, claimed_by, doubted, entry.doubted_catch and deal.catch is not None)
