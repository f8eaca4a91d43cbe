"""Puts the cards that no pad read into a finished story's gaps, in every way that is likely."""

from collections.abc import Iterator, Sequence
from math import exp, log
from typing import NamedTuple

from kozel_table.reading import model
from kozel_table.reading.pads import Appearance, Pads
from kozel_table.reading.premise import BIT, cards_in, mask_of, takers
from kozel_table.reading.story import Story

_COUNTING_PAUSE_S = 5.0
_LEAST_COUNTED = 3

Filled = list[tuple[float, Story]]
"""Whole stories, each with how much likelier it is than the search took the story with its gaps to be."""


class Count(NamedTuple):
    """One team's tricks, counted card by card over a pad."""

    parity: int
    """Of that team's seats."""
    cards: int
    read: float
    """The share of its cards that the pad read."""

    def chance(self, trick: Story, taker: int) -> float:
        cards = mask_of(card for play in trick.plays for card in play)
        read = self.read if taker % 2 == self.parity else model.COUNTED_BY_MISTAKE
        return read ** (cards & self.cards).bit_count() * (1 - read) ** (cards & ~self.cards).bit_count()


def counts_in(after: Sequence[Appearance], story: Story) -> list[Count]:
    """The runs of cards on one pad that are most of one team's bank, and next to nothing of the other's."""
    banks, tricks = [0, 0], story.tricks()
    for trick, following in zip(tricks, [*tricks[1:], None], strict=True):
        if taker := following.leader if following else None if trick.short() else next(iter(trick.takers())):
            banks[taker % 2] |= mask_of(card for play in trick.plays for card in play)
    runs: dict[int, list[list[Appearance]]] = {}
    for seen in after:
        own = runs.setdefault(seen.seat, [[]])
        if own[-1] and seen.start_t - own[-1][-1].start_t > _COUNTING_PAUSE_S:
            own.append([])
        own[-1].append(seen)
    counts = []
    for cards in (mask_of(seen.card for seen in run) for own in runs.values() for run in own):
        for parity, bank in enumerate(banks):
            right, wrong = (cards & bank).bit_count(), (cards & banks[1 - parity]).bit_count()
            if right >= max(_LEAST_COUNTED, bank.bit_count() / 2, 5 * wrong):
                counts.append(Count(parity, cards, (right + 1) / (bank.bit_count() + 2)))
    return counts


def fill(story: Story, pads: Pads, since_t: float, counts: Sequence[Count], most: int) -> tuple[Filled, bool]:
    """Trick by trick, with no more than `most` ways kept. Also says whether those are all the ways there are."""
    free, tricks = cards_in(story.unplayed()), story.tricks()
    seen_at = {card: pads.homes(pads.of_card(card), since_t) for card in free}
    ways, complete = [(0.0, story.before_any_card())], True
    for trick, following in zip(tricks, [*tricks[1:], None], strict=True):
        width, gaps = trick.width or 1, len(trick.short())
        for place, cards in enumerate(trick.plays):
            for card in cards:
                ways = [(extra, way.then(place, card, width)) for extra, way in ways]
            for _ in range(width - len(cards)):
                complete &= len(ways) <= most
                gaps -= 1
                is_known = following and following.reach and following.leader in trick.takers()
                taker = following.leader if following and is_known and not gaps else None
                ways = [
                    each
                    for way in _thinned(ways, most)
                    for each in _with_gap_filled(*way, trick, place, seen_at, taker)
                ] or [
                    each for way in _thinned(ways, most) for each in _with_gap_filled(*way, trick, place, seen_at, None)
                ]
        ways = [_closed(extra, way, trick, following, counts) for extra, way in ways]
    return [(exp(extra + way.log - story.log), way) for extra, way in ways], complete


def _with_gap_filled(
    extra: float, way: Story, trick: Story, place: int, seen_at: dict[str, set[int]], taker: int | None
) -> Iterator[tuple[float, Story]]:
    """`taker`: leave out the cards with which another seat would take the trick."""
    for card, pads in seen_at.items():
        if BIT[card] & way.played or not way.has_room(place, card):
            continue
        plays = (*way.plays[:place], (*way.plays[place], card), *trick.plays[place + 1 :])
        if taker is None or taker in takers(way.premise, way.leader, plays, trick.width):
            at_home = 4 * model.SEEN_AT_HOME if way.seat(place) in pads else 1.0
            yield extra + log(at_home), way.then(place, card, trick.width or 1)


def _closed(
    extra: float, way: Story, trick: Story, following: Story | None, counts: Sequence[Count]
) -> tuple[float, Story]:
    """The search could only estimate who took a trick with a gap. Now it is known."""
    taker = next(iter(way.takers()))
    chance = 1.0
    for count in counts:
        chance *= count.chance(way, taker)
    if following is None:
        return extra + log(chance), way
    if not following.reach:
        # No card shows who led the next trick, so the search only guessed.
        return extra + log(chance), way.next_trick(taker)
    chance *= (1.0 if following.leader == taker else model.WRONG_LEAD) / trick.takers().get(
        following.leader, model.WRONG_LEAD
    )
    if way.catch and not (way.before and way.before.catch) and way.premise.rules.catch == "ends-deal":
        chance *= model.PLAYED_ON * model.PLAYED_ON
    return extra + log(chance), way.next_trick(following.leader, taker)


def _thinned(ways: list[tuple[float, Story]], most: int) -> list[tuple[float, Story]]:
    """An evenly spaced sample, in which each way that is kept stands in for its neighbours."""
    if len(ways) <= most:
        return ways
    top = max(extra + way.log for extra, way in ways)
    weights = [exp(extra + way.log - top) for extra, way in ways]
    step = sum(weights) / most
    kept, owed = [], step / 2
    for weight, (extra, way) in zip(weights, ways, strict=True):
        if weight >= step:
            kept.append((extra, way))
        elif (owed := owed + weight) >= step:
            owed -= step
            kept.append((extra + log(step / weight), way))
    return kept
