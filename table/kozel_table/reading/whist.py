"""Whether a deal's tricks are of Kozel, or of a game like whist in which every card follows its printed suit.

The two can agree for several tricks, long after the search has dropped every other game. So the same plays are weighed
once more, under the other rules.
"""

from collections.abc import Mapping
from functools import lru_cache
from itertools import pairwise
from math import exp, log

from kozel_engine import CARDS
from kozel_engine._cards import SUITS
from kozel_table.messages.inputs import SEATS
from kozel_table.reading import model
from kozel_table.reading.pads import Appearance
from kozel_table.reading.premise import BIT, mask_of
from kozel_table.reading.story import Story, void_chance

_OF_SUIT = {suit: mask_of(card for card in CARDS if card[-1] == suit) for suit in SUITS}
_RANKS = ("6", "7", "8", "9", "10", "J", "Q", "K", "A")
_Trick = list[tuple[int, str]]
"""The seat and the face of each card that was read."""


@lru_cache(maxsize=16)
def chance_of_kozel(story: Story, plays: tuple[Appearance, ...], luck: float = 1.0) -> float:
    """`luck`: how much likelier the rest of what was seen is in Kozel than in the other game."""
    if story.premise.hands or any(each.width > 1 for each in story.tricks()) or any(seen.entered for seen in plays):
        return 1.0
    came, tricks = {seen.card: seen.start_t for seen in plays}, list[_Trick]()
    for each in story.tricks():
        told = [(each.seat(place), cards[0]) for place, cards in enumerate(each.plays) if cards]
        tricks.append(_from_the_first(told, came))
        if tricks[-1] != told and each.left > 1:
            # Kozel has to take its lead for late.
            luck *= model.LATE * model.LATER**2
    odds = exp(_log_of_cards(story, tricks) - story.log) * _chance_of_leads(tricks) / story.chance_of_leads()
    return luck / (luck + model.OTHER_GAME * odds)


def _from_the_first(trick: _Trick, came: Mapping[str, float]) -> _Trick:
    """If its cards came round the table in turn, from whichever seat."""
    if len(trick) < len(SEATS) or any(card not in came for _, card in trick):
        return trick
    in_time = sorted(trick, key=lambda play: came[play[1]])
    at = trick.index(in_time[0])
    return in_time if in_time == trick[at:] + trick[:at] else trick


def _log_of_cards(story: Story, tricks: list[_Trick]) -> float:
    total, left, denied = 0.0, story.premise.pack, set[tuple[int, str]]()
    for number, trick in enumerate(tricks):
        for place, (seat, card) in enumerate(trick):
            led, size = trick[0][1][-1], left.bit_count()
            of_suit = (left & _OF_SUIT[led]).bit_count()
            void = 1.0 if (seat, led) in denied else void_chance(size, of_suit, story.premise.rules.hand_size - number)
            if (seat, card[-1]) in denied:
                chance = model.OFFENCE / size
            elif not place:
                chance = 1 / size
            elif card[-1] == led:
                chance = max(model.OFFENCE, 1 - void) / of_suit
            else:
                chance = max(model.OFFENCE, void) / (size - of_suit)
                denied.update([(seat, led)] if len(trick) == len(SEATS) else [])
            total, left = total + log(chance), left & ~BIT[card]
    return total


def _chance_of_leads(tricks: list[_Trick]) -> float:
    chance = 1.0
    for trick, after in pairwise(tricks):
        if len(trick) == len(after) == len(SEATS):
            _, taker = max((_RANKS.index(card[:-1]), seat) for seat, card in trick if card[-1] == trick[0][1][-1])
            chance *= model.HIGHEST_TAKES if after[0][0] == taker else (1 - model.HIGHEST_TAKES) / 3
        else:
            chance /= len(SEATS)
    return chance
