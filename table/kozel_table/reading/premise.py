"""What a deal is played by, and what the rules say of its cards. Every rule is the engine's."""

from collections.abc import Iterable
from functools import lru_cache

from kozel_engine import CARDS, DealFacts, Match, Ranking, Rules, Score, TypedResult, is_lead, may_lead_trumps, referee
from kozel_engine._offences import denied_suits
from kozel_table.reading import model

BIT = {card: 1 << number for number, card in enumerate(CARDS)}
Cards = tuple[str, ...]
Hands = tuple[tuple[int, Cards], ...]


def mask_of(cards: Iterable[str | None]) -> int:
    return sum({BIT[card] for card in cards if card})


def cards_in(mask: int) -> list[str]:
    return [card for card in CARDS if BIT[card] & mask]


class Premise:
    """What a deal is played by. Its tables are filled from the engine."""

    def __init__(self, rules: Rules, leader: int, boast: str | None, hands: Hands, first_deal: bool) -> None:
        self.rules, self.leader, self.boast, self.hands, self.first_deal = rules, leader, boast, hands, first_deal
        self.key = hash((leader, boast, hands))
        self.ranking = ranking = Ranking.of(rules, boast)
        self.pack = mask_of(rules.pack)
        self.suits = {s: mask_of(c for c in rules.pack if ranking.suit[c] == s) for s in set(ranking.suit.values())}
        self.plain = self.pack & ~self.suits["trumps"]
        self.held = {seat: mask_of(cards) for seat, cards in hands}
        self.hidden = self.pack & ~sum(self.held.values())
        self.single = rules.lead == "single"
        self.mate = {} if rules.catch == "off" else {"QC": rules.shamok, rules.shamok: "QC"}
        self.mates = mask_of(self.mate)
        boaster = leader if boast else None
        self.right = {seat: may_lead_trumps(rules, seat, leader, boaster, first_deal) for seat in (1, 2, 3, 4)}


premise = lru_cache(maxsize=64)(Premise)


@lru_cache(maxsize=4096)
def claims_of(premise: Premise, lead: Cards, given: Cards, width: int) -> tuple[int, dict[str, int]]:
    """For the next card of an answer: the cards that deny nothing new, and what a card of each suit denies."""
    rules, ranking, suits = premise.rules, premise.ranking, premise.suits

    def denied(*answer: str) -> int:
        led, answered = ((*cards, *[None] * (width - len(cards))) for cards in (lead, answer))
        return sum(suits[suit] for suit in denied_suits(rules, ranking, led, answered))

    claims = {suit: denied(*given, cards_in(mask)[0]) & ~denied(*given) for suit, mask in suits.items() if mask}
    return sum(suits[suit] for suit, claim in claims.items() if not claim), claims


@lru_cache(maxsize=1024)
def may_join(premise: Premise, lead: Cards) -> int:
    return mask_of(card for card in premise.rules.pack if is_lead(premise.rules, premise.ranking, (*lead, card)))


@lru_cache(maxsize=512)
def pairs_for(rules: Rules, points_a: int) -> Score:
    return Match(rules).add(referee(rules, DealFacts(1, ending=TypedResult(points_a)))).pairs


@lru_cache(maxsize=4096)
def takers(premise: Premise, leader: int, plays: tuple[Cards, ...], width: int) -> dict[int, float]:
    seats = [(leader + place - 1) % 4 + 1 for place in range(4)]
    whole = [place for place in range(4) if len(plays[place]) == width > 0]
    if len(whole) == 4:
        return {seats[premise.ranking.best(plays)]: 1.0}
    chances = {seats[place]: model.UNREAD_TAKES_TRICK for place in range(4) if place not in whole}
    # With the lead unread, any of the other plays may be of its suit.
    for first in whole[: 1 if 0 in whole else 3]:
        order = [first, *(place for place in whole if place != first)]
        best = seats[order[premise.ranking.best([plays[place] for place in order])]]
        chances[best] = chances.get(best, 0.0) + (1 - model.UNREAD_TAKES_TRICK) / (1 if 0 in whole else len(whole))
    total = sum(chances.values())
    return {seat: chance / total for seat, chance in chances.items()}
