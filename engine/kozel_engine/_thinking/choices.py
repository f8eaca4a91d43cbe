"""The legal plays of a hand, the likeliest to be best first. The order decides how long a search takes."""

from collections.abc import Iterator
from functools import cache
from itertools import combinations, pairwise

from kozel_engine._cards import POINTS
from kozel_engine._ranking import LONGEST_LEAD, is_lead
from kozel_engine._rules import Rules
from kozel_engine._thinking.bits import Bits, Memo, each_card

Plays = tuple[int, ...]


class Choices:
    """`doubles` are cards that have an equal below them in the hand. A play of one without its equal is left out."""

    def __init__(self, bits: Bits, lead: str, answer: str) -> None:
        self._bits = bits
        self._rules = Rules(lead=lead, answer=answer)
        self._trumps = bits.trumps
        self._suits = tuple(bits.named_suit.values())
        self._several = lead != "single"
        by_rank = bits.like_the_one_below(lambda card: card[:-1] if lead == "suit-or-rank" else None)
        self.alike = (by_rank & bits.like_the_one_below(POINTS.get), by_rank)
        """The cards that can stand in for the one below them: where points are counted, and where cards are."""
        self._singles: Memo[tuple[int, int], Plays] = Memo(self._order_singles)
        """For the cards that may be played, and those of them that leave the trick with their team."""
        self._long_leads: Memo[tuple[int, int, bool], Plays] = Memo(self._find_long_leads)
        self._long_answers: Memo[tuple[int, int, int], Plays] = Memo(self._find_long_answers)
        self._can_take: Memo[tuple[int, int, int], bool] = Memo(self._find_can_take)

    def leads(self, hand: int, doubles: int, has_right: bool, left: int, partner: int, right: int) -> Plays:
        trumps = self._trumps
        cards = (hand if has_right else hand & ~trumps or hand) & ~doubles
        winners = 0
        for suit in self._suits:
            if cards & suit:
                theirs = (left & suit or left & trumps) | (right & suit or right & trumps)
                winners |= suit if (partner & suit or partner & trumps) > theirs else suit & -1 << theirs.bit_length()
        singles = self._singles[cards, winners & cards]
        if not self._several:
            return singles
        long, can_take = self._long_leads[hand, doubles, has_right], self._can_take
        sure = [play for play in long if not (can_take[left, play, play] or can_take[right, play, play])]
        return (*sure, *singles, *(play for play in long if play not in sure))

    def answers(self, hand: int, doubles: int, lead: int, best: int, ours: bool, rival: int, partner: int) -> Plays:
        """`ours`: the best play is the partner's. `rival` and `partner` are the hands that play after this one."""
        if lead & lead - 1:
            return self._order_long_answers(hand, doubles, lead, best, ours, rival, partner)
        suit, trumps = self._bits.suit[lead], self._trumps
        cards = (hand & suit or hand) & ~doubles
        theirs = (rival & suit or rival & trumps) | (0 if ours else best)
        if (best if ours else partner & suit or partner & trumps) > theirs:
            return self._singles[cards, cards]
        return self._singles[cards, cards & (suit | trumps) & -1 << theirs.bit_length()]

    def _strength(self, cards: int) -> float:
        """Roughly what it is worth, in card points, to keep these cards."""
        bits = self._bits
        strength = bits.ranking.strength
        return sum(strength[bits.name[card]] * (0.5 if card & bits.trumps else 0.1) for card in each_card(cards))

    def _order_singles(self, key: tuple[int, int]) -> Plays:
        cards, winners = key
        bits = self._bits

        def promise(card: int) -> float:
            if card & winners:
                return 100 + bits.points[card] - self._strength(card)
            # Q♣ loses to nothing but the shamok.
            return -bits.points[card] - self._strength(card) - 100 * (card == bits.queen)

        return tuple(sorted(each_card(cards), key=promise, reverse=True))

    def _groups(self, hand: int, doubles: int, size: int) -> Iterator[int]:
        cards = list(each_card(hand))
        equals = [(card, below) for below, card in pairwise(cards) if card & doubles]
        for group in map(sum, combinations(cards, size)):
            if not group & doubles or all(group & below for card, below in equals if group & card):
                yield group

    def _find_long_leads(self, key: tuple[int, int, bool]) -> Plays:
        hand, doubles, has_right = key
        bits, plain = self._bits, hand & ~self._trumps
        plays = (
            play
            for size in range(2, LONGEST_LEAD + 1)
            for play in self._groups(hand, doubles, size)
            if (has_right or play & plain in (play, plain)) and is_lead(self._rules, bits.ranking, bits.names(play))
        )
        return tuple(sorted(plays, key=lambda play: self._strength(play) - bits.points[play]))

    def _find_long_answers(self, key: tuple[int, int, int]) -> Plays:
        """From the play that gives least away to the one that gives most."""
        hand, doubles, lead = key
        plays = list(self._groups(hand, doubles, lead.bit_count()))
        for suit in () if self._rules.answer == "free" else self._suits:
            if owed := min((lead & suit).bit_count(), (hand & suit).bit_count()):
                plays = [play for play in plays if (play & suit).bit_count() >= owed]
        return tuple(sorted(plays, key=lambda play: self._bits.points[play] + self._strength(play)))

    def _find_can_take(self, key: tuple[int, int, int]) -> bool:
        hand, lead, best = key
        return any(self._bits.takes_over[play, best] for play in self._long_answers[hand, 0, lead])

    def _order_long_answers(
        self, hand: int, doubles: int, lead: int, best: int, ours: bool, rival: int, partner: int
    ) -> Plays:
        plays, can_take = self._long_answers[hand, doubles, lead], self._can_take
        points, takes_over, trumps = self._bits.points, self._bits.takes_over, self._trumps
        if (ours or can_take[partner, lead, best]) and not can_take[rival, lead, best]:
            return tuple(sorted(plays, key=lambda play: 6 * (play & trumps).bit_count() - points[play]))
        return tuple(sorted(plays, key=lambda play: not takes_over[play, best] or can_take[rival, lead, play]))


choices_of = cache(Choices)
