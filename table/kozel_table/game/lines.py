"""A finished deal as it counts on the sheet. It is judged, shown and written once, however long its match grows."""

from collections.abc import Iterable
from dataclasses import replace
from functools import cached_property
from weakref import WeakValueDictionary

from kozel_engine import Claim, Deal, DealFacts, Rules, Score, referee
from kozel_engine._records.writer import deal_text
from kozel_engine._scoring import Board
from kozel_table.messages.state import DealView, Entry, QuestionView

Standing = tuple[bool, bool]
"""All that a deal's own pairs depend on: whether eggs are pending, and whether it is the match's first."""


class Line:
    def __init__(self, rules: Rules, entry: Entry, before: Standing) -> None:
        self.rules, self.entry, self.before = rules, entry, before
        board = self.board(Score())
        deal = referee(rules, board.place(rules, entry.facts))
        after, pairs = board.after(deal)
        self.deal, self.after = replace(deal, pairs=pairs), (after.eggs, after.is_first_deal)
        self.view, self.text = view_of(self.deal, entry), deal_text(self.deal)
        self.asked: QuestionView | None = None
        """Its question, as a sheet last put it."""

    def board(self, pairs: Score) -> Board:
        return Board(pairs, self.before[0], None, self.before[1])

    @cached_property
    def choices(self) -> list["Line | None"]:
        """What each answer to its question would make of it. None strikes it out."""
        choices = self.entry.question.choices if self.entry.question else ()
        entries = (answered(self.entry, each.facts) if each.facts else None for each in choices)
        return [Line(self.rules, entry, self.before) if entry else None for entry in entries]


_LINES: WeakValueDictionary[tuple[int, int, Standing], Line] = WeakValueDictionary()
"""Those that some sheet holds. A line keeps its rules and its entry alive, so their ids stay its own."""


def scored(rules: Rules, entries: Iterable[Entry]) -> tuple[list[Line], Board]:
    """The deals up to the win, and the board after them."""
    lines, standing, a, b = list[Line](), (False, True), 0, 0
    for entry in entries:
        if (line := _LINES.get(key := (id(rules), id(entry), standing))) is None:
            line = _LINES[key] = Line(rules, entry, standing)
        lines.append(line)
        standing, (won_a, won_b) = line.after, line.deal.pairs
        if max(a + won_a, b + won_b) >= rules.target_pairs:
            return lines, line.board(Score(a, b)).after(line.deal)[0]
        a, b = a + won_a, b + won_b
    return lines, Board(Score(a, b), standing[0], None, standing[1])


def answered(entry: Entry, chosen: DealFacts) -> Entry:
    """An offence that the table doubted stays waived, unless this answer confirms it."""
    waived = chosen.waived | (entry.facts.waived - entry.doubted_offences)
    return Entry(replace(chosen, waived=waived, shown=entry.facts.shown), None, entry.doubted_offences & waived)


def view_of(deal: Deal, entry: Entry) -> DealView:
    ending = entry.facts.ending
    doubted = entry.doubted_offences & {(each.seat, each.trick) for each in deal.offences}
    claimed_by = ending.team if isinstance(ending, Claim) else None
    return DealView(deal, claimed_by, doubted, entry.doubted_catch and deal.catch is not None)
