"""A story: who played which cards in one deal, and how likely that is as a game of Kozel.

Stories are immutable and share their earlier tricks. Sets of cards are bit masks, because a reading can make
a hundred stories. The engine stays the referee: a story only notes offences in order to weigh them.
"""

import math
from collections.abc import Collection, Iterable, Iterator
from functools import cache
from itertools import permutations
from typing import NamedTuple

from kozel_engine import CARDS, DealFacts, Ranking, Rules, TrickFacts, may_lead_trumps, seat_after
from kozel_table.messages.inputs import SEATS
from kozel_table.reading import costs

HAND_SIZE = 8
BIT = {card: 1 << index for index, card in enumerate(CARDS)}
Plays = tuple[tuple[str, ...], ...]
"""Four plays clockwise from the leader. A play that has not been read is empty."""
NO_PLAYS: Plays = ((), (), (), ())
Hands = tuple[tuple[int, tuple[str, ...]], ...]
Offences = frozenset[tuple[int, int]]
"""Each as (seat, trick)."""

_OFFENCE = -math.log(costs.OFFENCE_CHANCE)
_FITS_KNOWN_HAND = -0.7
_AGAINST_KNOWN_HAND = 3.5  # Less than an offence, as people are alerted and take such cards back.


def mask_of(cards: Iterable[str]) -> int:
    return sum(BIT[card] for card in cards)


@cache
def _suit_masks(ranking: Ranking, pack: tuple[str, ...]) -> tuple[dict[str, int], int]:
    """For each card the cards of its suit, and all the plain cards."""
    suits = {card: mask_of(other for other in pack if ranking.suit[other] == ranking.suit[card]) for card in pack}
    return suits, mask_of(card for card in pack if ranking.suit[card] != "trumps")


@cache
def _chance_of_none(unseen: int, wanted: int, held: int) -> float:
    return math.comb(unseen - wanted, held) / math.comb(unseen, held) if 0 <= held <= unseen else 1.0


class Premise:
    """What is fixed before a deal's first card."""

    def __init__(
        self, rules: Rules, leader: int, boast: str | None, hands: Hands = (), waived: Offences = frozenset()
    ) -> None:
        self.rules, self.leader, self.boast, self.hands, self.waived = rules, leader, boast, hands, waived
        self.ranking = Ranking.of(rules, boast)
        self.suits, self.plain = _suit_masks(self.ranking, rules.pack)
        self.pack = self.plain | self.suits[rules.shamok]
        self.hand_masks = {seat: mask_of(cards) for seat, cards in hands}
        self.key = hash((leader, ord(boast or " "), *self.hand_masks.values()))

    def may_lead_trumps(self, seat: int) -> bool:
        return may_lead_trumps(self.rules, seat, self.leader, self.leader if self.boast else None)


class _Void(NamedTuple):
    """A play's claim that its seat holds none of these cards."""

    seat: int
    cards: int
    trick: int
    cost_if_false: float


class Story:
    """A deal up to and including its present trick."""

    __slots__ = (
        "before", "cost", "held", "key", "leader", "number", "offences", "played", "plays", "premise", "stop",
        "voids", "width", "wrong_leads",
    )  # fmt: skip

    def __init__(self, premise: Premise, before: "Story | None", leader: int, plays: Plays) -> None:
        self.premise, self.before, self.leader, self.plays = premise, before, leader, plays
        self.width: int = len(plays[0]) or max(1, *map(len, plays))
        self.number: int = before.number + 1 if before else 1
        self.held: int = before.held - before.width if before else HAND_SIZE
        """The cards in each hand when this trick began."""
        self.played: int = before.played if before else 0
        self.cost: float = before.cost if before else 0.0
        self.voids: tuple[_Void, ...] = before.voids if before else ()
        self.offences: tuple[tuple[int, int], ...] = before.offences if before else ()
        self.wrong_leads: int = before.wrong_leads if before else 0
        self.stop: tuple[int, int] | None = before.stop if before else None
        """The (trick, position) of the play with which the rules end the deal."""
        if before and leader not in before.takers():
            self.cost += costs.WRONG_LEAD
            self.wrong_leads += 1
        masks = [mask_of(cards) for cards in plays]
        self.key: int = hash((before.key if before else premise.key, leader, *masks))
        for position, mask in enumerate(masks):
            if mask:
                self._weigh(position, mask)

    def _weigh(self, position: int, mask: int) -> None:
        premise, seat, offences = self.premise, seat_after(self.leader, position), len(self.offences)
        for void in self.voids:
            if void.seat == seat and void.cards & mask:
                self._offend(seat, void.trick, void.cost_if_false)
                self.voids = tuple(other for other in self.voids if other is not void)
        if position == 0 and not premise.may_lead_trumps(seat):
            self._weigh_demand(seat, mask, premise.plain, mask.bit_count())
        elif position and len(self.plays[position]) == self.width:
            led = [premise.suits[card] for card in self.plays[0]]
            for suit in dict.fromkeys(led):
                self._weigh_demand(seat, mask, suit, led.count(suit))
        if mask & ~premise.hand_masks.get(seat, mask):
            self.cost += costs.NOT_IN_SCANNED_HAND
        self.played |= mask
        ends_it = premise.rules.offence_ends_deal and not premise.waived.issuperset(self.offences[offences:])
        if not self.stop and (ends_it or (premise.rules.catch == "ends-deal" and self._catches(position))):
            self.stop = (self.number, position)

    def _weigh_demand(self, seat: int, mask: int, wanted: int, count: int) -> None:
        """The seat had to play `count` of the `wanted` cards if it could. Weighs what it did against any card."""
        obeyed = (mask & wanted).bit_count() >= count
        hand = self.premise.hand_masks.get(seat)
        if hand is not None:
            if obeyed or not hand & wanted & ~self.played & ~mask:
                self.cost += _FITS_KNOWN_HAND
            else:
                self._offend(seat, self.number, _AGAINST_KNOWN_HAND)
            return
        unseen = self.premise.pack & ~self.played
        for void in self.voids:
            if void.seat == seat and void.trick < self.number:
                unseen &= ~void.cards | mask
        total, left = unseen.bit_count(), (unseen & wanted).bit_count()
        if obeyed:
            able = 1 - _chance_of_none(total, left, self.held)
            self.cost -= math.log(max(able, 0.1) * total / max(left, 1))
            return
        left = (unseen & wanted & ~mask).bit_count()
        unable = _chance_of_none(total - mask.bit_count(), left, self.held - mask.bit_count())
        cost = -math.log(unable + costs.OFFENCE_CHANCE)
        self.cost += cost - math.log(total / max(total - left, 1))
        self.voids += (_Void(seat, wanted, self.number, _OFFENCE - cost),)

    def _offend(self, seat: int, trick: int, cost: float) -> None:
        if (seat, trick) not in self.offences:
            self.offences += ((seat, trick),)
            self.cost += cost

    def _catches(self, position: int) -> bool:
        shamok, cards = self.premise.rules.shamok, self.plays[position]
        other = "QC" if shamok in cards else shamok if "QC" in cards else None
        return other is not None and any(other in self.plays[rival] for rival in range(position - 1, -1, -2))

    def takers(self) -> tuple[int, ...]:
        """The seats that may have taken this trick: one, unless unread cards hide it."""
        if not self.plays[0]:
            return SEATS
        best = self.premise.ranking.best(self.plays)
        hidden = (position for position in (1, 2, 3) if len(self.plays[position]) < self.width)
        return tuple(seat_after(self.leader, position) for position in (best, *hidden))

    def position(self, seat: int) -> int:
        return (seat - self.leader) % 4

    def reach(self) -> int:
        """How many seats from the leader the trick has got to."""
        return next((position + 1 for position in (3, 2, 1, 0) if self.plays[position]), 0)

    def short(self, up_to: int = 4) -> list[int]:
        """The positions that lack a card in this trick."""
        return [position for position in range(up_to) if len(self.plays[position]) < self.width]

    def is_last_trick(self) -> bool:
        return self.width >= self.held

    def is_regular(self) -> bool:
        """Other games played with the pack are full of what Kozel calls offences and wrong leads."""
        return self.wrong_leads + len(self.offences) <= 1

    def turn(self) -> int | None:
        reach = self.reach()
        if reach and len(self.plays[reach - 1]) < self.width:
            return seat_after(self.leader, reach - 1)
        if reach < 4:
            return seat_after(self.leader, reach)
        short = self.short()
        return seat_after(self.leader, short[0]) if short else None if self.is_last_trick() else self.takers()[0]

    def with_card(self, seat: int, card: str) -> "Story":
        at = self.position(seat)
        plays = (*self.plays[:at], (*self.plays[at], card), *self.plays[at + 1 :])
        return Story(self.premise, self.before, self.leader, plays)

    def next_trick(self, leader: int) -> "Story":
        return Story(self.premise, self, leader, NO_PLAYS)

    def tricks(self) -> list["Story"]:
        return [*self.before.tricks(), self] if self.before else [self]

    def trick_of(self, card: str) -> int:
        """0 if it has not been played."""
        if not self.played & BIT[card]:
            return 0
        return (self.before and self.before.trick_of(card)) or self.number

    def without(self, cards: Collection[str]) -> "Story":
        """With these cards unread."""
        if not self.played & mask_of(cards):
            return self
        plays = tuple(tuple(card for card in play if card not in cards) for play in self.plays)
        return Story(self.premise, self.before and self.before.without(cards), self.leader, plays)

    def until_stop(self) -> "Story":
        if not self.stop:
            return self
        last, reach = self.tricks()[self.stop[0] - 1], self.stop[1] + 1
        if last.reach() == reach:
            return last
        return Story(self.premise, last.before, last.leader, last.plays[:reach] + NO_PLAYS[reach:])

    def completions(self) -> Iterator["Story"]:
        """Each way to give the cards never read to the plays that lack one, if they are few."""
        unread = [card for card in self.premise.rules.pack if not BIT[card] & self.played]
        if not 0 < len(unread) <= 3:
            yield self
            return
        for order in permutations(unread):
            spare, story = iter(order), None
            for trick in self.tricks():
                plays = tuple((*p, *(next(spare) for _ in range(trick.width - len(p)))) for p in trick.plays)
                story = Story(self.premise, story, trick.leader, plays)
            assert story
            yield story

    def facts(self, whole: bool = False) -> DealFacts:
        """For the engine. With `whole`, the present trick is over whatever it lacks."""
        tricks = []
        for trick in self.tricks():
            plays = trick.plays if whole or trick is not self else trick.plays[: trick.reach()]
            if plays:
                padded = tuple((*cards, *[None] * (trick.width - len(cards))) for cards in plays)
                tricks.append(TrickFacts(trick.leader, padded))
        premise = self.premise
        boaster = premise.leader if premise.boast else None
        return DealFacts(premise.leader, boaster, premise.boast, tuple(tricks), premise.hands)

    @staticmethod
    def of(rules: Rules, facts: DealFacts, boast: str | None) -> "Story":
        premise, story = Premise(rules, facts.leader, boast, facts.hands, facts.waived), None
        for trick in facts.tricks:
            plays = tuple(tuple(card for card in cards if card) for cards in trick.plays)
            story = Story(premise, story, trick.leader, plays + NO_PLAYS[len(plays) :])
        return story or Story(premise, None, facts.leader, NO_PLAYS)
