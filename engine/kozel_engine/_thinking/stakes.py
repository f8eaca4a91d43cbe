"""What each way of ending a deal is worth, asked of the scoring itself."""

from dataclasses import dataclass
from typing import NamedTuple

from kozel_engine._cards import PACK_POINTS, TEAMS
from kozel_engine._facts import DealFacts, TypedResult
from kozel_engine._referee import referee
from kozel_engine._rules import Rules
from kozel_engine._scoring import Board


class Goal(NamedTuple):
    """What team A must take in all, if there is no catch, to reach a margin."""

    margin: int
    need: int
    in_cards: bool = False
    """Cards are counted, not points: a whitewash by tricks is taking every card."""


@dataclass(frozen=True, slots=True)
class Stakes:
    """Margins are team A's pairs less team B's, with no eggs pending and no offence."""

    goals: tuple[Goal, ...]
    """One for each margin that a deal can have, from the lowest."""
    catches: tuple[int, int]
    """The margin after a catch by each team."""

    @classmethod
    def of(cls, rules: Rules, boaster: int | None, first_deal: bool) -> "Stakes":
        def margin(result: TypedResult) -> int:
            facts = DealFacts(boaster or 1, boaster, "C" if boaster else None, ending=result)
            _, pairs = Board(is_first_deal=first_deal).after(referee(rules, facts))
            return pairs.A - pairs.B

        by_tricks = rules.whitewash == "tricks"
        ladder = [
            Goal(margin(TypedResult(0, whitewash=True)), 0),
            Goal(margin(TypedResult(0)), 1, by_tricks),
            *(Goal(margin(TypedResult(points)), points) for points in range(1, PACK_POINTS + 1)),
            Goal(margin(TypedResult(PACK_POINTS, whitewash=True)), 4 * rules.hand_size, by_tricks),
        ]
        by_a, by_b = (margin(TypedResult(catch=team)) for team in TEAMS)
        only_by_catch = Goal(0, PACK_POINTS + 1)
        goals = (
            next((goal for goal in ladder if goal.margin >= each), only_by_catch)._replace(margin=each)
            for each in sorted({by_a, by_b, *(goal.margin for goal in ladder)})
        )
        return cls(tuple(goals), (by_a, by_b))
