"""One account of a deal's cards, and how likely the rules make it.

The hands are a random deal, and each seat plays any legal card, or now and then an illegal one. Nobody sees the hands,
so a card's chance is worked out from what is public: the cards gone, and the suits that each seat has denied.
"""

from collections.abc import Iterator
from functools import cache, lru_cache
from math import comb, factorial, log, prod
from typing import Literal, NamedTuple

from kozel_engine import CARDS, DealFacts, TrickFacts, card_points
from kozel_engine._cards import PACK_POINTS
from kozel_table.messages.state import Offences
from kozel_table.reading import model
from kozel_table.reading.premise import BIT, Cards, Premise, claims_of, mask_of, may_join, pairs_for, premise, takers

_POINTS = {card: card_points(card) for card in CARDS}
BoastHabit = Literal["spoken", "face-up"]
_NO_PLAYS: tuple[Cards, ...] = ((),) * 4


@lru_cache(maxsize=4096)
def void_chance(pool: int, of_suit: int, held: int) -> float:
    """The chance that a hand drawn from the pool has no card of the suit."""
    return comb(pool - of_suit, held) / comb(pool, held) if pool >= held else float(not of_suit)


@cache
def _missing(leader: int, counts: tuple[int, ...], width: int) -> tuple[tuple[int, int], ...]:
    return tuple((place, (leader + place - 1) % 4 + 1) for place in range(4) for _ in range(width - counts[place]))


@lru_cache(maxsize=1024)
def _with_gaps(gaps: tuple[int, ...], missing: tuple[tuple[int, int], ...]) -> tuple[int, ...]:
    return tuple(count + sum(by == seat for _, by in missing) for seat, count in enumerate(gaps, 1))


class Denial(NamedTuple):
    """A play has said that its seat holds none of these cards."""

    seat: int
    cards: int
    trick: int
    false: float
    """The chance that it was an offence."""


class Story:
    """Never changed once it is made. It holds its last trick, and the story before that.

    A trick lists only the cards that were read. Where a play is shorter than the trick is wide, the rest are *gaps*.
    """

    __slots__ = (
        "banks", "before", "blank", "catch", "denials", "gaps", "key", "leader", "left", "log", "missing", "number",
        "offences", "played", "plays", "points", "premise", "reach", "teaches", "width",
    )  # fmt: skip

    def __init__(self, premise: Premise, teaches: BoastHabit | None = None) -> None:
        self.teaches = teaches
        """The habit that its boast, or the lack of one, is an instance of."""
        self.premise, self.leader, self.number, self.left = premise, premise.leader, 1, premise.rules.hand_size
        self.before: Story | None = None
        self.blank: Story | None = None
        """This story as it was before its last trick's first card."""
        self.plays = _NO_PLAYS
        self.reach = self.width = self.points = self.played = 0
        """`reach` counts the trick's places up to the last that has a card, and `points` are the trick's too."""
        self.missing = _missing(self.leader, (0, 0, 0, 0), 1)
        """The place and the seat of each card that the trick lacks."""
        self.denials: tuple[Denial, ...] = ()
        self.offences: Offences = frozenset()
        self.catch = 0
        """The seat of the shamok that caught the queen."""
        self.banks = (0, 0)
        self.gaps: tuple[int, ...] = (0, 0, 0, 0)
        """Of the tricks before the last: the points read, for teams A and B, and each seat's gaps."""
        self.log = 0.0
        """The logarithm of the chance of these cards."""
        self.key = premise.key

    def _copy(self) -> "Story":
        new = Story.__new__(Story)
        new.premise, new.before, new.blank, new.number = self.premise, self.before, self.blank, self.number
        new.leader, new.left, new.plays, new.reach = self.leader, self.left, self.plays, self.reach
        new.width, new.played, new.denials, new.offences = self.width, self.played, self.denials, self.offences
        new.catch, new.banks, new.gaps, new.log, new.key = self.catch, self.banks, self.gaps, self.log, self.key
        new.teaches, new.missing, new.points = self.teaches, self.missing, self.points
        return new

    @classmethod
    def of(cls, premise: Premise, facts: DealFacts) -> "Story":
        """Cards that the table only worked out are gaps again."""
        story, unread = cls(premise), facts.inferred | facts.guessed
        for number, trick in enumerate(facts.tricks):
            story = story.next_trick(trick.leader) if number else story
            read = (tuple(card for card in cards if card and card not in unread) for cards in trick.plays)
            story = story.with_plays((*read, *_NO_PLAYS)[:4], len(trick.plays[0]))
        return story

    def without(self, cards: int) -> "Story":
        """With gaps in their places."""
        return self.played_from(self.before_any_card(), cards) if self.played & cards else self

    def with_boast(self, boast: str | None) -> "Story":
        known = self.premise
        other = premise(known.rules, known.leader, boast, known.hands, known.first_deal)
        return self.played_from(Story(other, self.teaches))

    def played_from(self, blank: "Story", but: int = 0) -> "Story":
        """The same cards in the same places, by the premise of a story that has no card yet. `but` leaves some out."""
        if blank.premise is self.premise and not self.played & but:
            return self
        story = self.before.played_from(blank, but).next_trick(self.leader) if self.before else blank
        kept = tuple(tuple(card for card in play if not BIT[card] & but) for play in self.plays)
        return story.with_plays(kept, self.width)

    def seat(self, place: int) -> int:
        return (self.leader + place - 1) % 4 + 1

    def is_left_lying(self, place: int, onto: frozenset[str]) -> bool:
        """Whether an answer at this place, put onto these cards, covers its seat's play of the trick before."""
        if not (onto and place and (before := self.before)):
            return False
        return not onto.isdisjoint(before.plays[(self.seat(place) - before.leader) % 4])

    def short(self, places: int = 4) -> list[int]:
        """The seat of each card that the first places of the trick lack."""
        return [seat for place, seat in self.missing if place < places]

    def passed_over(self) -> int:
        """How many cards the play has gone past, that no pad has read."""
        return sum(self.gaps) + (len(self.short(self.reach)) if self.missing else 0)

    def unplayed(self) -> int:
        return self.premise.pack & ~self.played

    def has_begun(self) -> bool:
        """Any stray card or two can pass for the start of a deal."""
        return self.played.bit_count() > 2

    def has_an_unseen_trick(self, after: int = 0) -> bool:
        return not all(trick.reach for trick in self.tricks()[after:])

    def holds(self, offence: tuple[int, int], other: "Story") -> bool:
        """Whether it has that offence of the other story, though only one of them begins with an unseen trick."""
        seat, trick = offence
        return (seat, trick + bool(other.tricks()[0].reach) - bool(self.tricks()[0].reach)) in self.offences

    def has_a_six(self) -> bool:
        """Its boast was shown with a spare card, or entered."""
        return self.premise.boast is not None and self.teaches is None

    def is_last_trick(self) -> bool:
        return self.left <= (self.width or 1)

    def turn(self) -> int | None:
        if not self.reach:
            return self.leader
        if len(self.plays[self.reach - 1]) < self.width:
            return self.seat(self.reach - 1)
        if self.reach < 4:
            return self.seat(self.reach)
        return next(iter(self.short() or ([] if self.is_last_trick() else self.takers())), None)

    def follows(self, story: "Story | None") -> bool:
        """Whether its last card came after that story with none passed over."""
        is_next = not self.missing or self.missing[0][0] >= self.reach - 1
        return is_next and (story is None or self.gaps == story.gaps)

    def has_room(self, place: int, card: str) -> bool:
        cards = self.plays[place]
        if not cards:
            return True
        if self.premise.single or len(cards) >= min(3, self.left):
            return False
        return place > 0 or bool(BIT[card] & may_join(self.premise, cards))

    def with_card(self, place: int, card: str) -> "Story":
        cards = self.plays[place]
        if place + 1 >= self.reach and (len(cards) < (self.width or 1) or (self.reach == 1 and not place)):
            return self.then(place, card, max(self.width, len(cards) + 1))
        return self.with_plays((*self.plays[:place], (*cards, card), *self.plays[place + 1 :]), self.width)

    def with_card_before(self, before: "Story", seat: int, card: str) -> "Story":
        """With that seat's card in the trick before, which lacked it."""
        whole = before.with_card((seat - before.leader) % 4, card)
        takers = whole.takers()
        taker = self.leader if self.leader in takers else max(takers, key=takers.__getitem__)
        return whole.next_trick(self.leader, taker).with_plays(self.plays, self.width)

    def with_next(self, card: str) -> "Story | None":
        """With the card as the play that is due, if it can be."""
        if (seat := self.turn()) is None:
            return None
        trick = self if self.short() else self.next_trick(seat)
        place = (seat - trick.leader) % 4
        return trick.with_card(place, card) if trick.has_room(place, card) else None

    def with_plays(self, plays: tuple[Cards, ...], width: int) -> "Story":
        story, width = self.blank or self, max(width, *map(len, plays))
        for place, cards in enumerate(plays):
            for card in cards:
                story = story.then(place, card, width)
        if not story.reach and width:
            story = story._copy()
            story.blank, story.width = self.blank or self, width
            story.missing = _missing(self.leader, (0, 0, 0, 0), width)
        return story

    def unseen(self) -> "Story":
        """Its trick went by, and no pad read a card of it."""
        return self.with_plays(_NO_PLAYS, 1)

    def then(self, place: int, card: str, width: int) -> "Story":
        """With one more card, which none of the trick's comes after."""
        new, plays, premise = self._copy(), self.plays, self.premise
        seat = (self.leader + place - 1) % 4 + 1
        new.plays = (*plays[:place], (*plays[place], card), *plays[place + 1 :])
        new.blank, new.reach, new.width = self.blank or self, place + 1, width
        new.played, new.missing = self.played | BIT[card], _missing(self.leader, tuple(map(len, new.plays)), width)
        new.key, new.points = hash((new.blank.key, new.plays, width)), self.points + _POINTS[card]
        new.log += log(new._weigh(seat, place, card, plays[place], self.played))
        if card in premise.mate and any(premise.mate[card] in plays[at] for at in (place - 1, place - 3)):
            new.catch = seat % 4 + 1 if card == "QC" else seat
        return new

    def _weigh(self, seat: int, place: int, card: str, given: Cards, gone: int) -> float:
        """The chance of the card that has just been added. Notes what it denies, and what it proves."""
        premise, bit, lead = self.premise, BIT[card], self.plays[0]
        if place and lead:
            fitting, claims = claims_of(premise, lead, given, self.width)
            claim = claims[premise.ranking.suit[card]]
        elif place or premise.right[seat] or mask_of(given) & ~premise.plain:
            fitting, claim = premise.pack, 0
        else:
            fitting, claim = premise.plain, 0 if bit & premise.plain else premise.plain
        scope, chance = premise.pack & ~gone, 1.0
        if given and not place:
            scope, chance = scope & may_join(premise, given) | bit, model.ANOTHER_CARD
        if hand := premise.held.get(seat, 0) & ~gone:
            if not bit & hand:
                return model.MISSCANNED
            if (hand & claim).bit_count() <= self.gaps[seat - 1] + self.width - len(given) - 1:
                return chance / (hand & scope & (fitting if bit & fitting else -1)).bit_count()
            self.offences |= {(seat, self.number)}
            return chance * model.OFFENCE / (hand & ~fitting).bit_count()
        if not bit & premise.hidden:
            return model.MISSCANNED
        pool = premise.hidden & ~gone
        for denial in self.denials:
            if denial.seat == seat and denial.trick < self.number:
                if denial.cards & bit:
                    chance *= denial.false
                    self.offences |= {(seat, denial.trick)}
                    self.denials = tuple(each for each in self.denials if each is not denial)
                else:
                    pool &= ~denial.cards | bit
        scope &= pool
        size, held = pool.bit_count(), self.left - len(given)
        to_come = self.width - len(given)
        void: float = void_chance(size, (pool & (claim or fitting)).bit_count(), held) ** (1 / to_come)
        cheat = model.OFFENCE * (1 - void)
        if claim:
            if claim & premise.hidden & ~gone:
                false = cheat / (void + cheat) if cheat else model.OFFENCE_AGAIN
                self.denials = (*self.denials, Denial(seat, claim, self.number, false))
            return chance * (void + cheat) / (scope & ~fitting).bit_count()
        if place and not lead:
            # The lead is unread, but a card of the suit of another answer is probably following it.
            others = [cards[0] for cards in self.plays[1:place] if cards]
            suit = premise.suits[premise.ranking.suit[others[0]]] & pool if others else 0
            return chance * (0.5 / size + (0.5 / suit.bit_count() if bit & suit else 0)) if suit else chance / size
        return chance * (1 - void - cheat) / (scope & fitting).bit_count()

    def takers(self) -> dict[int, float]:
        """Who took the trick, if it is over, with each one's chance."""
        return takers(self.premise, self.leader, self.plays, self.width)

    def is_settled(self) -> bool:
        """Whether the pairs stand, whoever takes the cards that are left, once this trick is over."""
        premise, chances = self.premise, self.takers()
        a, b = self.next_trick(max(chances, key=chances.__getitem__)).banks
        no_catch = not premise.mate or self.played & premise.mates
        return bool(no_catch) and pairs_for(premise.rules, a) == pairs_for(premise.rules, PACK_POINTS - b)

    def next_trick(self, leader: int, taker: int | None = None) -> "Story":
        new, points, (a, b) = self._copy(), self.points, self.banks
        new.before, new.blank, new.number, new.left = self, None, self.number + 1, self.left - (self.width or 1)
        new.leader, new.plays, new.reach, new.width, new.points = leader, _NO_PLAYS, 0, 0, 0
        new.missing = _missing(leader, (0, 0, 0, 0), 1)
        new.banks = (a + points, b) if (taker or leader) % 2 else (a, b + points)
        new.gaps = _with_gaps(self.gaps, self.missing)
        new.key = hash((self.key, leader))
        return new

    def tricks(self) -> list["Story"]:
        """This story as it stood at each trick's end."""
        return [*(self.before.tricks() if self.before else ()), self]

    def leaders(self) -> list[int]:
        return [trick.leader for trick in self.tricks()]

    def chance_of_leads(self) -> float:
        """That its tricks were led by those seats, given their cards."""
        return prod(t.before.takers().get(t.leader, model.WRONG_LEAD) for t in self.tricks() if t.before)

    def wrong_leads(self) -> frozenset[tuple[int, int]]:
        """Each as its seat and its trick."""
        return frozenset((t.leader, t.number) for t in self.tricks() if t.before and t.leader not in t.before.takers())

    def before_any_card(self) -> "Story":
        return Story(self.premise, self.teaches)

    def facts(self, whole: bool = False) -> DealFacts:
        """`whole`: the last trick is over, so its empty places are gaps."""
        tricks = []
        for trick in self.tricks():
            plays = trick.plays if whole or trick is not self else trick.plays[: trick.reach]
            padded = tuple((*cards, *[None] * ((trick.width or 1) - len(cards))) for cards in plays)
            tricks += [TrickFacts(trick.leader, padded)] if padded else []
        known = self.premise
        boaster = known.leader if known.boast else None
        return DealFacts(known.leader, boaster, known.boast, tuple(tricks), known.hands, first_deal=known.first_deal)

    def places(self) -> Iterator[tuple[int, int, str]]:
        """The trick, the seat and the face of each card."""
        for trick in self.tricks():
            for place, cards in enumerate(trick.plays):
                yield from ((trick.number, trick.seat(place), card) for card in cards)

    def catch_cards(self) -> list[tuple[int, str]]:
        """The queen and the shamok, as far as they are played, with their seats."""
        return [(seat, card) for _, seat, card in self.places() if card in self.premise.mate]

    def exact_log(self) -> float:
        """Once every card is placed the hands are known, and `log` need be no estimate."""
        premise, size = self.premise, self.premise.rules.hand_size
        if self.played != premise.pack or premise.hands or not premise.single:
            return self.log
        hands, chance = dict.fromkeys(premise.right, 0), factorial(size) ** 4 / factorial(4 * size)
        trick: Story | None = self
        while trick:
            for place, (card,) in enumerate(trick.plays):
                seat = trick.seat(place)
                hand = hands[seat] = hands[seat] | BIT[card]
                lead_may_be = premise.pack if premise.right[seat] else premise.plain
                legal = hand & (claims_of(premise, trick.plays[0], (), 1)[0] if place else lead_may_be) or hand
                chance *= 1 / legal.bit_count() if BIT[card] & legal else model.OFFENCE / (hand & ~legal).bit_count()
            trick = trick.before
        return log(chance)
