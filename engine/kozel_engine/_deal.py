"""A deal as the referee has judged it."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from kozel_engine._cards import Score, seat_after
from kozel_engine._facts import Claim, DealFacts, Holdings
from kozel_engine._offences import Offence
from kozel_engine._ranking import Ranking, may_lead_trumps
from kozel_engine._rules import Rules
from kozel_engine._tricks import Trick

NO_NAMES = (None, None, None, None)


@dataclass(frozen=True, slots=True)
class Deal:
    """Made by `referee`. Two deals are equal when they were judged the same."""

    rules: Rules
    facts: DealFacts = field(compare=False, repr=False)
    """As they were given, with any cards played after the end."""
    leader: int
    boaster: int | None
    trump: str | None
    """The boaster's suit, else the rules' fixed one."""
    tricks: tuple[Trick, ...]
    offences: tuple[Offence, ...]
    catch: str | None
    """The catchers."""
    end: str
    """One of "open", "played", "catch", "offence", "claim", "settled", "thrown-in", "typed" and "misdeal"."""
    points: Score
    """The banks, after any penalty paid from them."""
    sure: bool
    partly_checked: bool
    """The deal is scored, but cards that nobody saw may hide an offence."""
    hands: Holdings = field(repr=False)
    """The known hands that the play bears out. Secret while the deal is open."""
    shown: Holdings
    inferred: frozenset[str]
    pairs: Score = field(default_factory=Score)
    """What the deal put on the board. That depends on earlier deals, so `Match.add` fills it in."""

    @property
    def ranking(self) -> Ranking:
        return Ranking.of(self.rules, self.trump)

    @property
    def turn(self) -> int | None:
        """The seat to play. None when the deal is over, or an unseen card hides who took the last trick."""
        if self.end != "open":
            return None
        if not self.tricks:
            return self.leader
        last = self.tricks[-1]
        return last.winner if len(last.plays) == 4 else seat_after(last.leader, len(last.plays))

    def may_lead_trumps(self, seat: int) -> bool:
        """Whether the seat may, in this deal, lead trumps while it still holds plain cards."""
        return may_lead_trumps(self.rules, seat, self.leader, self.boaster, self.facts.first_deal)

    @property
    def penalised(self) -> Offence | None:
        """The one offence that counts: the earliest that is not waived."""
        return first_unwaived(self.offences)

    def to_json(self, players: Sequence[str | None] = NO_NAMES) -> dict[str, Any]:
        """Safe to show: while the deal is open it names no card that has not been played."""
        data = {
            "leader": self.leader,
            "boaster": self.boaster,
            "trump": self.trump,
            "tricks": [trick.to_json() for trick in self.tricks],
            "offences": [offence.to_json(players[offence.seat - 1]) for offence in self.offences],
            "catch": self.catch,
            "end": self.end,
            "sure": self.sure,
            "partly_checked": self.partly_checked,
            "points": self.points.to_json(),
            "pairs": self.pairs.to_json(),
        }
        ending = self.facts.ending
        hands = () if self.end == "open" else self.hands
        where_there_are_any = {
            "inferred": sorted(self.inferred),
            "claim": ending.team if self.end == "claim" and isinstance(ending, Claim) else None,
            "hands": {str(seat): list(cards) for seat, cards in hands},
            "shown": {str(seat): list(cards) for seat, cards in self.shown},
        }
        return data | {key: value for key, value in where_there_are_any.items() if value}


def first_unwaived(offences: Sequence[Offence]) -> Offence | None:
    return next((offence for offence in offences if not offence.waived), None)
