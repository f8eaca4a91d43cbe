"""A deal as one seat sees it: guesses at the other hands, and what a play would be worth in each."""

from collections.abc import Sequence
from functools import cache
from random import Random

from kozel_engine._cards import PACK_POINTS, SUITS, team_of
from kozel_engine._deal import Deal
from kozel_engine._evidence import Move
from kozel_engine._offences import denied_suits
from kozel_engine._thinking.bits import doubles, each_card
from kozel_engine._thinking.position import Position, Terms
from kozel_engine._thinking.search import Effort
from kozel_engine._thinking.solver import Solver


class Outlook:
    """Made from the seat's own cards and the moves before its turn. Of `deal` it reads the rules and who took each
    earlier trick, and nothing that was hidden.

    A guess gives each card that the seat cannot see to a *place*: a hand, or a play that no reader saw.
    """

    def __init__(self, terms: Terms, deal: Deal, moves: Sequence[Move], seat: int, hand: int) -> None:
        bits = terms.bits
        self.terms, self.hand, self.seat = terms, hand, seat - 1
        self._moves = moves
        self._finished = len(moves) // 4 * 4
        self._banked_by_a = [team_of(deal.tricks[move.trick - 1].winner or 0) == "A" for move in moves]
        self._played = [bits.of(move.cards) for move in moves]
        self._unseen = [at for at, move in enumerate(moves) if None in move.cards]
        self._hidden = list(each_card(bits.of(deal.rules.pack) & ~hand & ~sum(self._played)))
        room = [deal.rules.hand_size] * 4
        for move in moves:
            room[move.seat - 1] -= len(move.cards)
        room[self.seat] -= hand.bit_count()
        self._room = (*room, *(moves[at].cards.count(None) for at in self._unseen))
        self._lacks = _lacks(terms, deal, moves) + [0] * len(self._unseen)
        self._ways = cache(self._count_ways)
        if not self.adds_up:
            # The claims contradict each other, so somebody has slipped, and there is no telling who.
            self._lacks = [0] * len(self._lacks)
            self._ways.cache_clear()

    @property
    def adds_up(self) -> bool:
        """False if no deal fits, as when the hand has more cards than the seat can hold."""
        return min(self._room) >= 0 and sum(self._room) == len(self._hidden) and self._ways(self._room) > 0

    @property
    def doubles(self) -> int:
        """The cards of the hand that are as good as a lower one, wherever the hidden cards lie."""
        in_play = self.hand | sum(self._hidden) | sum(self._played[self._finished :])
        return doubles(self.hand, ~in_play, self.terms.choices.alike[False] & ~self.terms.catch_cards)

    def guess(self, dice: Random, effort: Effort) -> "Guess":
        """Each way to place the hidden cards that fits the play is as likely as any other."""
        room, places = self._room, [0] * len(self._room)
        for card in self._hidden[::-1]:
            pick = dice.randrange(self._ways(room))
            for place, smaller in self._after_placing(room):  # noqa: B007
                pick -= self._ways(smaller)
                if pick < 0:
                    break
            room = smaller
            places[place] |= card
        hands, played = places[:4], list(self._played)
        hands[self.seat] |= self.hand
        for at, cards in zip(self._unseen, places[4:], strict=True):
            played[at] |= cards
        table = played[self._finished :]
        for move, cards in zip(self._moves[self._finished :], table, strict=True):
            hands[move.seat - 1] |= cards
        taken = sum(played[at] for at in range(self._finished) if self._banked_by_a[at])
        position = Position(sum(hands), (self.seat - len(table)) & 3, taken=taken)
        for cards in table:
            position = position.after(cards, self.terms)
        return Guess(self.terms, hands, position, effort)

    def _after_placing(self, room: tuple[int, ...]) -> list[tuple[int, tuple[int, ...]]]:
        card = self._hidden[sum(room) - 1]
        return [
            (place, (*room[:place], free - 1, *room[place + 1 :]))
            for place, free in enumerate(room)
            if free and not card & self._lacks[place]
        ]

    def _count_ways(self, room: tuple[int, ...]) -> int:
        return sum(self._ways(smaller) for _, smaller in self._after_placing(room)) if any(room) else 1


def _lacks(terms: Terms, deal: Deal, moves: Sequence[Move]) -> list[int]:
    """The suits that each seat's plays say it does not hold, less any that it has played since."""
    bits, lacks = terms.bits, [0] * 4
    for at, move in enumerate(moves):
        seat, cards = move.seat - 1, bits.of(move.cards)
        denied: Sequence[str] = ()
        if move.position:
            denied = denied_suits(deal.rules, bits.ranking, moves[at - move.position].cards, move.cards)
        elif cards & bits.trumps and not terms.rights[seat]:
            denied = SUITS
        for card in each_card(cards):
            lacks[seat] &= ~bits.suit[card]
        for suit in denied:
            lacks[seat] |= bits.named_suit.get(suit, 0)
    return lacks


class Guess:
    """One way that the cards may lie."""

    def __init__(self, terms: Terms, hands: Sequence[int], position: Position, effort: Effort) -> None:
        self._terms, self._position, self._effort = terms, position, effort
        self.hands = hands
        self._solver = Solver(terms, hands, effort)

    def plays(self) -> tuple[int, ...]:
        """The seat's plays, the most promising first."""
        return self._solver.plays(self._position)

    def worth(self, play: int, solved_cards: int, pairs_a_point: float = 0) -> float:
        """The seat's team's margin, if all play by rule of thumb until so many cards are left, and then exactly.

        `pairs_a_point` is added for each point by which its bank is ahead by then.
        """
        terms, solver = self._terms, self._solver
        position = self._position.after(play, terms)
        while position.live.bit_count() > solved_cards and position.catchers is None:
            position = position.after(solver.plays(position)[0], terms)
            self._effort.spent += 1
        points = terms.bits.points
        ahead = 2 * points[position.taken] + points[position.live | sum(position.table)] - PACK_POINTS
        worth = solver.margin(position) + (pairs_a_point * ahead if position.catchers is None else 0)
        return -worth if self._position.seat & 1 else worth
