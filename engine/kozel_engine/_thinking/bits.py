"""Sets of cards as ints, in an order that makes a trick a matter of arithmetic."""

from collections.abc import Callable, Iterable, Iterator
from functools import cache
from itertools import pairwise
from typing import Any, ClassVar, TypeVar

from kozel_engine._cards import CARDS, POINTS
from kozel_engine._ranking import TRUMPS, Ranking
from kozel_engine._referee import QUEEN

_Key = TypeVar("_Key")
_Value = TypeVar("_Value")
_MOST_REMEMBERED = 150_000


class Memo(dict[_Key, _Value]):
    """A function's results, as quick to get as a dict's items.

    Each trump and each set of rules has memos of its own, so they share one limit. At that limit all start again.
    """

    _filled: ClassVar[list["Memo[Any, Any]"]] = []
    _remembered: ClassVar[int] = 0

    def __init__(self, function: Callable[[_Key], _Value]) -> None:
        self._function = function

    def __missing__(self, key: _Key) -> _Value:
        value = self._function(key)
        if Memo._remembered >= _MOST_REMEMBERED:
            filled, Memo._filled, Memo._remembered = Memo._filled, [], 0
            for memo in filled:
                memo.clear()
        if not self:
            Memo._filled.append(self)
        Memo._remembered += 1
        self[key] = value
        return value


def each_card(cards: int) -> Iterator[int]:
    """From the lowest bit up."""
    while cards:
        card = cards & -cards
        yield card
        cards ^= card


class Bits:
    """Each suit is a run of bits from its weakest card up, and trumps come last.

    So among the cards of the suit led and the trumps, the greater number takes the trick. Of two hands, the one
    that is greater in those suits holds the best card.
    """

    def __init__(self, ranking: Ranking) -> None:
        self.ranking = ranking
        suit, strength = ranking.suit, ranking.strength
        order = sorted(CARDS, key=lambda card: (suit[card] == TRUMPS, suit[card], strength[card]))
        self.bit = {card: 1 << place for place, card in enumerate(order)}
        self.name = {bit: card for card, bit in self.bit.items()}
        self.named_suit = {name: self.of(card for card in order if suit[card] == name) for name in suit.values()}
        self.suit = {bit: self.named_suit[suit[card]] for card, bit in self.bit.items()}
        self.trumps = self.named_suit[TRUMPS]
        self.catch_cards = self.of((QUEEN, order[-1]))
        self.queen, self.shamok = self.bit[QUEEN], self.bit[order[-1]]
        worth = [(each, self.of(card for card in order if POINTS[card] == each)) for each in set(POINTS.values())]
        self.points: Memo[int, int] = Memo(lambda cards: sum(each * (cards & rank).bit_count() for each, rank in worth))
        self.count: Memo[int, int] = Memo(int.bit_count)
        self.takes_over: Memo[tuple[int, int], bool] = Memo(lambda plays: ranking.takes_over(*map(self.names, plays)))
        self._neighbours = [(low, high) for low, high in pairwise(order) if suit[low] == suit[high]]

    def of(self, cards: Iterable[str | None]) -> int:
        return sum({self.bit[card] for card in cards if card})

    def names(self, cards: int) -> tuple[str, ...]:
        return tuple(self.name[card] for card in each_card(cards))

    def like_the_one_below(self, trait: Callable[[str], object]) -> int:
        """The cards that share a trait with the next weaker card of their suit."""
        return self.of(high for low, high in self._neighbours if trait(low) == trait(high))


bits_of = cache(Bits)


def doubles(hand: int, gone: int, alike: int) -> int:
    """The cards of a hand that need no trying, as it also holds an equal one just below them.

    Two cards are equal if all between them are gone, and all are alike. The addition carries each card of the hand
    up through those that are gone.
    """
    return ((hand << 1 & alike) + (gone & alike)) & hand & alike
