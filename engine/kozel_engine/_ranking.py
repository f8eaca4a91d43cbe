"""Which suit a card belongs to in a deal, which card beats which, and what may be led."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import permutations
from types import MappingProxyType

from kozel_engine._cards import CARDS, SUITS, team_of
from kozel_engine._rules import Rules

TRUMPS = "trumps"
LONGEST_LEAD = 3
_PLAIN_RANKS_FROM_LOWEST = ("6", "7", "8", "9", "K", "10", "A")


@dataclass(frozen=True, slots=True, eq=False)
class Ranking:
    """The order of the cards in one deal. Get it from `Ranking.of`."""

    trump: str | None
    """The trump suit's letter."""
    suit: Mapping[str, str]
    """For each card, "trumps" or its suit's letter."""
    strength: Mapping[str, int]
    """Higher is stronger, and every trump is above every plain card."""

    @staticmethod
    def of(rules: Rules, boast: str | None = None) -> "Ranking":
        """`boast` is the suit that a boaster named. It overrides the rules' fixed one."""
        return _ranking(rules.shamok, boast or (None if rules.trump == "none" else rules.trump))

    def beats(self, card: str, other: str) -> bool:
        suit = self.suit[card]
        return self.strength[card] > self.strength[other] and (suit == TRUMPS or suit == self.suit[other])

    def takes_over(self, play: Sequence[str], best: Sequence[str]) -> bool:
        """Whether every card of `best` can be given its own card of `play` that beats it."""
        if len(play) != len(best) or len(play) > LONGEST_LEAD:
            return False
        if len(play) == 1:
            return self.beats(play[0], best[0])
        return any(all(map(self.beats, order, best)) for order in permutations(play))

    def best(self, plays: Sequence[Sequence[str]]) -> int:
        """The index of the play that holds the trick. The lead is 0."""
        best = 0
        for index in range(1, len(plays)):
            if self.takes_over(plays[index], plays[best]):
                best = index
        return best


@cache
def _ranking(shamok: str, trump: str | None) -> Ranking:
    of_the_suit = [rank + trump for rank in _PLAIN_RANKS_FROM_LOWEST if rank + trump != shamok] if trump else []
    trumps = [*of_the_suit, *(rank + suit for rank in "JQ" for suit in reversed(SUITS)), shamok]
    strength = {rank + suit: place for place, rank in enumerate(_PLAIN_RANKS_FROM_LOWEST) for suit in SUITS}
    strength |= {card: place for place, card in enumerate(trumps, len(_PLAIN_RANKS_FROM_LOWEST))}
    suit = {card: TRUMPS if card in trumps else card[-1] for card in CARDS}
    return Ranking(trump, MappingProxyType(suit), MappingProxyType(strength))


def is_lead(rules: Rules, ranking: Ranking, cards: Sequence[str | None]) -> bool:
    """Whether these cards have the shape of a lead. An unseen card is taken to fit."""
    if len(cards) == 1:
        return True
    if rules.lead == "single" or not 1 < len(cards) <= LONGEST_LEAD:
        return False
    seen = [card for card in cards if card]
    if len({ranking.suit[card] for card in seen}) <= 1:
        return True
    return rules.lead == "suit-or-rank" and len({card[:-1] for card in seen}) == 1


def may_lead_trumps(rules: Rules, seat: int, first_leader: int, boaster: int | None, first_deal: bool = False) -> bool:
    """Whether the seat may lead trumps while it still holds plain cards. `first_deal`: it is a match's first."""
    if first_deal and rules.first_deal_trump_lead == "nobody":
        return False
    match rules.trump_lead:
        case "boaster":
            return seat == boaster
        case "boaster-team":
            return boaster is not None and team_of(seat) == team_of(boaster)
        case "leader-team":
            return team_of(seat) == team_of(first_leader)
    return True
