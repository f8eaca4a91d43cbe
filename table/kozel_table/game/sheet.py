"""The score sheet: one match's finished deals, as facts."""

import hashlib
import re
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

from kozel_engine import (
    Deal,
    DealFacts,
    Match,
    Misdeal,
    Rules,
    Score,
    Text,
    TypedResult,
    read_records,
    seat_after,
)
from kozel_engine._records.writer import with_head
from kozel_engine._scoring import Board
from kozel_table.base.names import NOBODY, Names, renamed, seat_name, team_name
from kozel_table.game.lines import Line, scored, view_of
from kozel_table.messages.state import (
    ChoiceView,
    DealView,
    Entry,
    MatchRecord,
    MatchView,
    Question,
    QuestionView,
)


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

    @cached_property
    def _scored(self) -> tuple[list[Line], Board]:
        return scored(self.rules, self.entries)

    @cached_property
    def match(self) -> Match:
        """A correction can bring the win forward. Deals after it wait for the next match."""
        lines, board = self._scored
        blank = Match(self.rules, self.players, id=self.id, started=self.started)
        return blank._with([line.deal for line in lines], board)

    @cached_property
    def counted(self) -> tuple[Entry, ...]:
        return self.entries[: len(self.match.deals)]

    @property
    def later(self) -> tuple[Entry, ...]:
        """The deals after the win."""
        return self.entries[len(self.match.deals) :]

    @cached_property
    def _without_hands(self) -> Deal | None:
        """A last deal that stopped short may yet go on, so its scanned hands stay secret until another follows."""
        deals = self.match.deals
        if not deals or self.later or not deals[-1].hands or deals[-1].end in ("played", "catch", "offence"):
            return None
        last = deals[-1]
        offences = tuple(replace(each, held=None) for each in last.offences)
        return replace(last, facts=replace(last.facts, hands=()), hands=(), offences=offences)

    @cached_property
    def view(self) -> MatchView:
        match, lines = self.match, self._scored[0]
        deals = [line.view for line in lines]
        if self._without_hands:
            deals[-1] = view_of(self._without_hands, lines[-1].entry)
        asking = [(number, line, asks) for number, line in enumerate(lines, 1) if (asks := line.entry.question)]
        return MatchView(
            id=self.id,
            started=self.started,
            pairs=match.pairs,
            eggs=match.eggs,
            winner=match.winner,
            winner_sure=not (match.winner and any(self._guess_decides(number, line) for number, line, _ in asking)),
            players=self.players,
            players_confirmed=self.confirmed,
            rules=self.rules,
            deals=tuple(deals),
            later_deals=self.with_entries(self.later).view.deals if self.later else (),
            questions=tuple(self._asked(number, line, asks, deals[number - 1]) for number, line, asks in asking),
        )

    @cached_property
    def _uncut_pairs(self) -> tuple[int, ...]:
        return tuple(map(sum, zip(*(deal.pairs for deal in self.match.deals), strict=True)))

    def _guess_decides(self, number: int, line: Line) -> bool:
        """Whether another answer would change the winner. With no other to offer, the deal may be anything."""
        others = line.choices if len(line.choices) > 1 else [None]
        return not line.entry.facts.sure and not all(self._winner_stands(number, line, other) for other in others)

    def _winner_stands(self, number: int, line: Line, other: Line | None) -> bool:
        """The later deals are added up again only if they could matter, or a long match would be slow to end."""
        pairs, after = (other.deal.pairs, other.after) if other else (Score(), line.before)
        totals = zip("AB", self._uncut_pairs, line.deal.pairs, pairs, strict=True)
        at_target = [team for team, total, old, new in totals if total - old + new >= self.rules.target_pairs]
        if after == line.after and at_target == [self.match.winner]:
            return True
        return self.with_entry(number, other.entry if other else None).match.winner == self.match.winner

    def _asked(self, number: int, line: Line, question: Question, shown: DealView) -> QuestionView:
        known = line.asked
        if known and (known.match, known.deal, known.players, known.shown) == (self.id, number, self.players, shown):
            return known
        choices = []
        for choice, other in zip(question.choices, line.choices, strict=True):
            result = (other.deal.points, other.deal.pairs) if other else ()
            choices.append(ChoiceView(choice.id, _with_names(choice.text, self.players), choice.card, *result))
        text = _with_names(question.text, self.players)
        line.asked = QuestionView(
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
        return line.asked

    def record(self) -> MatchRecord:
        lines, secret = self._scored[0], self._without_hands
        texts = [line.text for line in lines]
        if secret:
            last = Line(self.rules, Entry(secret.facts), lines[-1].before)
            if last.deal.pairs != secret.pairs:
                # An offence that only a hand proves cannot be written down without the hand.
                typed = TypedResult(pairs=(secret.pairs.A, secret.pairs.B))
                last = Line(self.rules, Entry(replace(secret.facts, ending=typed)), last.before)
            texts[-1] = last.text
        beyond_the_record = self.later or self.view.questions or secret
        return MatchRecord.of(self.view, with_head(self.match, texts), self.entries if beyond_the_record else ())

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


def leader_after(facts: DealFacts) -> int | None:
    """The deal passes on, but a misdeal is dealt again. Nobody knows who led one that the table could not follow."""
    if facts.unreadable:
        return None
    return facts.leader if isinstance(facts.ending, Misdeal) else seat_after(facts.leader)


def _with_names(text: Text, players: Names) -> Text:
    """A question's words hold {1} to {4} for the seats, and {A} and {B} for the teams."""

    def filled(words: str, language: int) -> str:
        def name(found: re.Match[str]) -> str:
            who = team_name(players, found[1]) if found[1] in "AB" else seat_name(players, int(found[1]))
            return who[language][0].upper() + who[language][1:] if found.start() == 0 else who[language]

        return re.sub(r"\{([1-4AB])\}", name, words)

    return Text(filled(text.en, 0), filled(text.ru, 1))
