"""The score sheet: one match's finished deals, as facts."""

import hashlib
import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import Self
from weakref import WeakValueDictionary

from kozel_engine import (
    Claim,
    Deal,
    DealFacts,
    Match,
    Misdeal,
    Rules,
    Text,
    TypedResult,
    read_records,
    referee,
    seat_after,
    write_record,
)
from kozel_table.base.names import NOBODY, Names, renamed, seat_name, team_name
from kozel_table.messages.state import (
    ChoiceView,
    DealView,
    Entry,
    MatchRecord,
    MatchView,
    Question,
    QuestionView,
)

_VIEWS: WeakValueDictionary[object, DealView] = WeakValueDictionary()
"""Sheets share the view of a deal that they have in common, and with it the work of publishing it."""


def match_id(seed: str, previous: str = "") -> str:
    return hashlib.sha256(f"{seed}/{previous}".encode()).hexdigest()[:16]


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

    @property
    def match(self) -> Match:
        """A correction can bring the win forward. Deals after it wait for the next match."""
        return self._scored[0]

    @cached_property
    def _scored(self) -> tuple[Match, dict[int, Match]]:
        """The match, and the match as it stood before each deal that has a question."""
        match, before = Match(self.rules, self.players, id=self.id, started=self.started), {}
        for number, entry in enumerate(self.entries, 1):
            if entry.question:
                before[number] = match
            match = _played_on(match, [entry])
        return match, before

    @cached_property
    def counted(self) -> tuple[Entry, ...]:
        return self.entries[: len(self.match.deals)]

    @property
    def later(self) -> tuple[Entry, ...]:
        """The deals after the win."""
        return self.entries[len(self.match.deals) :]

    @cached_property
    def _published(self) -> tuple[Deal, ...]:
        """A deal that stopped short may go on after all, so its scanned hands stay secret until another follows."""
        deals = self.match.deals
        if not deals or self.later or not deals[-1].hands or deals[-1].end in ("played", "catch", "offence"):
            return deals
        last = deals[-1]
        offences = tuple(replace(each, held=None) for each in last.offences)
        return (*deals[:-1], replace(last, facts=replace(last.facts, hands=()), hands=(), offences=offences))

    @cached_property
    def view(self) -> MatchView:
        match = self.match
        deals = tuple(map(_view, self._published, self.entries))
        numbered = list(enumerate(self.counted, 1))
        return MatchView(
            id=self.id,
            started=self.started,
            pairs=match.pairs,
            eggs=match.eggs,
            winner=match.winner,
            winner_sure=not any(self._guess_decides(number, entry) for number, entry in numbered),
            players=self.players,
            players_confirmed=self.confirmed,
            rules=self.rules,
            deals=deals,
            later_deals=self.with_entries(self.later).view.deals if self.later else (),
            questions=tuple(self._asked(n, entry.question, deals[n - 1]) for n, entry in numbered if entry.question),
        )

    def _guess_decides(self, number: int, entry: Entry) -> bool:
        """Whether another answer would change the winner. With no other to offer, the deal may be anything."""
        if entry.facts.sure or not entry.question or not self.match.winner:
            return False
        choices = entry.question.choices
        stories = [choice.facts for choice in choices] if len(choices) > 1 else [None]
        return not all(self._winner_stands(number, facts) for facts in stories)

    def _winner_stands(self, number: int, facts: DealFacts | None) -> bool:
        """The later deals are scored again only if they could matter, or a long match would be slow to end."""
        match, other = self.match, self._up_to(number, facts)
        same = _played_on(self._scored[1][number], [self.entries[number - 1]])
        if not other.winner and (other.eggs, other.first_deal) == (same.eggs, same.first_deal):
            later = [deal.pairs for deal in match.deals[number:]]
            totals = map(sum, zip(other.pairs, *later, strict=True))
            if [team for team, n in zip("AB", totals, strict=True) if n >= self.rules.target_pairs] == [match.winner]:
                return True
        return _played_on(other, self.entries[number:]).winner == match.winner

    def _up_to(self, number: int, facts: DealFacts | None) -> Match:
        """The match up to a deal that has a question, with these facts for that deal. None strikes it out."""
        entries = self._with_facts(number, facts).entries[number - 1 : number] if facts else ()
        return _played_on(self._scored[1][number], entries)

    def _with_facts(self, number: int, facts: DealFacts | None) -> "Sheet":
        return self.with_entry(number, answered(self.entries[number - 1], facts) if facts else None)

    def _asked(self, number: int, question: Question, shown: DealView) -> QuestionView:
        choices = []
        for choice in question.choices:
            deal = self._up_to(number, choice.facts).deals[-1] if choice.facts else None
            text = _with_names(choice.text, self.players)
            choices.append(ChoiceView(choice.id, text, choice.card, *((deal.points, deal.pairs) if deal else ())))
        text = _with_names(question.text, self.players)
        return QuestionView(
            question.id,
            self.id,
            number,
            question.trick,
            question.seat,
            text,
            tuple(choices),
            self.players,
            self.rules,
            shown,
        )

    def record(self) -> MatchRecord:
        match, secret = self.match, self._published is not self.match.deals
        if secret:
            match = Match(self.rules, self.players, id=self.id, started=self.started).add(*match.deals[:-1])
            facts, pairs = self._published[-1].facts, self._published[-1].pairs
            if match.add(match.referee(facts)).pairs != self.match.pairs:
                # An offence that only a hand proves cannot be written down without the hand.
                facts = replace(facts, ending=TypedResult(pairs=(pairs.A, pairs.B)))
            match = match.add(match.referee(facts))
        beyond_the_record = self.later or self.view.questions or secret
        return MatchRecord.of(self.view, write_record(match), self.entries if beyond_the_record else ())

    @classmethod
    def of(cls, record: MatchRecord, next_id: str = "") -> Self:
        (match,) = read_records(record.record)
        finished = (deal for deal in match.deals if deal.end != "open")
        written = (Entry(deal.facts, None, *record.doubts(number)) for number, deal in enumerate(finished, 1))
        entries = record.entries or tuple(written)
        return cls(record.id, next_id, match.rules, entries, record.players, record.players_confirmed, record.started)

    def with_entries(self, entries: tuple[Entry, ...]) -> "Sheet":
        return replace(self, entries=entries)

    def with_entry(self, number: int, entry: Entry | None) -> "Sheet":
        """With that deal replaced, added or taken out. Deals count from 1."""
        return replace(self, entries=(*self.entries[: number - 1], *filter(None, [entry]), *self.entries[number:]))

    def renamed(self, old: str, new: str) -> "Sheet":
        next_players = self.next_players and renamed(self.next_players, old, new)
        return replace(self, players=renamed(self.players, old, new), next_players=next_players)

    def next_leader(self) -> int | None:
        return leader_after(self.entries[-1].facts) if self.entries else None

    def gone_back_to(self, old: "Sheet") -> "Sheet":
        """With the old sheet's deals. Names and rules are not corrections, so the newest stay.

        Deals that were scored keep their rules and their confirmed names, and the newest then wait for the next match.
        """
        rules, names = self.next_rules or self.rules, self.next_players or self.players
        if old.id == self.id:
            sheet = self.with_entries(old.entries)
            if not old.entries or old.rules == self.rules:
                return sheet
            return replace(sheet, rules=old.rules, next_rules=None if rules == old.rules else rules)
        if old.entries:
            old = replace(old, next_rules=None if rules == old.rules else rules)
        else:
            old = replace(old, rules=rules, next_rules=None)
        if not self.confirmed and not self.next_players:
            return old
        if old.entries and (old.confirmed or old.match.winner):
            return replace(old, next_players=None if names == old.players and old.confirmed else names)
        return replace(old, players=names, confirmed=True, next_players=None)

    def successor(self, seed: str, same_evening: bool) -> "Sheet":
        """Deals played after the win begin it, under the rules that they were played by."""
        waiting = self.later
        rules, next_rules = (self.rules, self.next_rules) if waiting else (self.next_rules or self.rules, None)
        confirmed = same_evening and (self.confirmed or self.next_players is not None)
        players, next_id = self.next_players or self.players, match_id(seed, self.next_id)
        return Sheet(self.next_id, next_id, rules, waiting, players, confirmed, next_rules=next_rules)


def answered(entry: Entry, chosen: DealFacts) -> Entry:
    """An offence that the table doubted stays waived, unless this answer confirms it."""
    waived = chosen.waived | (entry.facts.waived - entry.doubted_offences)
    return Entry(replace(chosen, waived=waived, shown=entry.facts.shown), None, entry.doubted_offences & waived)


def leader_after(facts: DealFacts) -> int:
    """The deal passes on, but a misdeal is dealt again."""
    return facts.leader if isinstance(facts.ending, Misdeal) else seat_after(facts.leader)


def _played_on(match: Match, entries: Iterable[Entry]) -> Match:
    for entry in entries:
        if not match.winner:
            match = match.add(_judged(match.rules, entry.facts))
    return match


@lru_cache(maxsize=512)
def _judged(rules: Rules, facts: DealFacts) -> Deal:
    """Every change makes a new sheet, and must not cost more as the match grows."""
    return referee(rules, facts)


def _view(deal: Deal, entry: Entry) -> DealView:
    ending = entry.facts.ending
    doubted = entry.doubted_offences & {(each.seat, each.trick) for each in deal.offences}
    claimed_by = ending.team if isinstance(ending, Claim) else None
    view = DealView(deal, claimed_by, doubted, entry.doubted_catch and deal.catch is not None)
    return _VIEWS.setdefault((deal, deal.facts, doubted, view.doubted_catch), view)


def _with_names(text: Text, players: Names) -> Text:
    """A question's words hold {1} to {4} for the seats, and {A} and {B} for the teams."""

    def filled(words: str, language: int) -> str:
        def name(found: re.Match[str]) -> str:
            who = team_name(players, found[1]) if found[1] in "AB" else seat_name(players, int(found[1]))
            return who[language][0].upper() + who[language][1:] if found.start() == 0 else who[language]

        return re.sub(r"\{([1-4AB])\}", name, words)

    return Text(filled(text.en, 0), filled(text.ru, 1))
