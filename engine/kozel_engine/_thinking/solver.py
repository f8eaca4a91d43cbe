"""Exact play with all hands open: what a position is worth, and how it should go on."""

from collections.abc import Iterator, Sequence

from kozel_engine._thinking.position import Position, Terms
from kozel_engine._thinking.search import Effort, Search
from kozel_engine._thinking.stakes import Goal


class Solver:
    """For one set of hands, which include any cards on the table. Margins are team A's."""

    def __init__(self, terms: Terms, hands: Sequence[int], effort: Effort) -> None:
        self._terms, self._hands, self._effort = terms, hands, effort
        self._searches: dict[tuple[bool, int | None], Search] = {}
        bits, goals = terms.bits, terms.stakes.goals
        self._catchers = next(
            (
                team
                for team in (0, 1)
                if (hands[team] | hands[team + 2]) & terms.catch_cards == bits.shamok
                and (hands[1 - team] | hands[3 - team]) & bits.queen
            ),
            None,
        )
        self._last_found = len(goals) // 2

    def margin(self, position: Position) -> int:
        """Walks up or down the goals from the last answer, as the next one is seldom far from it."""
        if position.catchers is not None:
            return self._terms.stakes.catches[position.catchers]
        goals, at = self._terms.stakes.goals, self._last_found
        while at and not self._reaches(position, goals[at]):
            at -= 1
        if at == self._last_found:
            while at + 1 < len(goals) and self._reaches(position, goals[at + 1]):
                at += 1
        self._last_found = at
        return goals[at].margin

    def plays(self, position: Position) -> tuple[int, ...]:
        """Every legal play, the likeliest to be best first."""
        terms, hands, (live, leader, table, best, _, _) = self._terms, self._hands, position
        count = len(table)
        seat = (leader + count) & 3
        hand, left, partner = hands[seat] & live, hands[(seat + 1) & 3] & live, hands[seat ^ 2] & live
        if not count:
            return terms.choices.leads(hand, 0, terms.rights[seat], left, partner, hands[seat - 1] & live)
        return terms.choices.answers(
            hand, 0, table[0], table[best], best == count - 2, left if count < 3 else 0, partner if count < 2 else 0
        )

    def line(self, position: Position, margin: int) -> Iterator[tuple[int, int]]:
        """Each seat and its play in a best line from a position worth `margin`, up to a catch or the end."""
        goals = self._terms.stakes.goals
        at = next(at for at, goal in enumerate(goals) if goal.margin == margin)
        while position.live and position.catchers is None:
            seat = position.seat
            for play in self.plays(position):
                after = position.after(play, self._terms)
                if seat & 1:
                    holds = at + 1 == len(goals) or not self._reaches(after, goals[at + 1])
                else:
                    holds = self._reaches(after, goals[at])
                if holds:
                    break
            yield seat, play
            position = after

    def _reaches(self, position: Position, goal: Goal) -> bool:
        catches = self._terms.stakes.catches
        if position.catchers is not None:
            return catches[position.catchers] >= goal.margin
        keen = None if self._catchers is None else int(catches[self._catchers] < goal.margin)
        search = self._searches.get((goal.in_cards, keen))
        if search is None:
            search = Search(self._terms, self._hands, goal.in_cards, keen, self._effort)
            self._searches[goal.in_cards, keen] = search
        return search.reaches(position, goal.need)
