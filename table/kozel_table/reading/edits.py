"""Small changes to a story: which ones the appearances suggest, and what story each one makes."""

from collections import defaultdict
from collections.abc import Mapping
from functools import cache, partial
from math import inf, prod
from operator import itemgetter

from kozel_engine import is_lead
from kozel_table.messages.inputs import SEATS
from kozel_table.reading import model, tempo
from kozel_table.reading.hindsight import Hindsight
from kozel_table.reading.pads import Appearance
from kozel_table.reading.premise import Cards
from kozel_table.reading.story import Story

_MOST, _LEAST_ODDS = 10, 1e-4
_NEAR_S = 2.0
"""A card that is early or late still comes this near to its trick."""

Place = tuple[int, int, int]
"""The trick, the seat, and which card of its play."""
Edit = dict[Place, Appearance | None]
"""What those places hold instead. None is a gap, and trick 0 comes before the story's first."""


class Editor:
    def __init__(self, hindsight: Hindsight) -> None:
        self._hindsight, self._story, self._worth = hindsight, hindsight.story, cache(hindsight.worth)
        self._cards: dict[Place, str | None] = {
            (trick.number, trick.seat(at), index): card
            for trick, at in hindsight.turns(self._story)
            for index, card in enumerate([*trick.plays[at], *[None] * ((trick.width or 1) - len(trick.plays[at]))])
        }
        self._places = {card: place for place, card in self._cards.items() if card}
        self._near = self._by_trick_and_pad()

    def likeliest(self) -> list[Edit]:
        """A play becomes a gap, or gives way to another appearance, whose card may leave a place of its own."""
        options, found = {place: self._options(place) for place in self._cards}, []
        for place, others in options.items():
            for odds, seen in others:
                if not (seen and (old := self._places.get(seen.card))):
                    found.append((odds, {place: seen}))
                    continue
                for more, other in options[old] if old[:2] != place[:2] else ():
                    if other is None or self._places.get(other.card, place) == place:
                        found.append((odds * more, {place: seen, old: other}))
        faults = self._story.faults()
        ranked = ((odds / model.OFFENCE if _may_mend(edit, faults) else odds, edit) for odds, edit in found)
        distinct: dict[object, Edit] = {}
        for _, edit in sorted((each for each in ranked if each[0] > _LEAST_ODDS), key=itemgetter(0), reverse=True):
            distinct.setdefault(frozenset((place, seen and seen.card) for place, seen in edit.items()), edit)
        return list(distinct.values())[:_MOST]

    def earlier_tricks(self) -> list[Edit]:
        """One that went unseen, and one of the cards that the pads showed before the first lead."""
        edit: Edit = {}
        for seat in SEATS:
            taken = {*self._places, *(seen.card for seen in edit.values() if seen)}
            free = [seen for card, found in self._near[0, seat].items() if card not in taken for seen in found]
            edit[0, seat, 0] = max([None, *free], key=partial(self._worth, 0, seat))
        return [dict.fromkeys(edit), edit] if any(edit.values()) else [edit]

    def story(self, blank: Story, edit: Edit) -> Story | None:
        """A trick keeps its leader unless the one before now has another taker. None if a lead is no lead."""
        story, cards = blank, self._cards | {place: seen.card if seen else None for place, seen in edit.items()}
        if (0, 1, 0) in edit:
            story = story.with_plays(_plays(cards, 0, story, 1), 1)
        for trick in self._story.tricks():
            if story is not blank:
                takers = story.takers()
                same = trick.before and takers == trick.before.takers()
                led = trick.leader if same else self._came_first(trick)
                taker = led if led in takers else max(takers, key=takers.__getitem__)
                story = story.next_trick(led if same else taker, taker)
            plays = _plays(cards, trick.number, story, width := trick.width or 1)
            if len(plays[0]) > 1 and not is_lead(story.premise.rules, story.premise.ranking, plays[0]):
                return None
            story = story.with_plays(plays, width)
        return story

    def _came_first(self, trick: Story) -> int:
        plays = self._hindsight.plays
        times = [(plays[card].start_t, at) for at, cards in enumerate(trick.plays) for card in cards if card in plays]
        return trick.seat(min(times)[1] if times and trick.plays[0] else 0)

    def _options(self, place: Place) -> list[tuple[float, Appearance | None]]:
        """What else it could hold, each with its rough odds. Nothing, if people gave its card as a fact.

        Of one card's appearances, only that which best fits the time is offered.
        """
        card, plays = self._cards[place], self._hindsight.plays
        if card and card not in plays:
            return []
        worth = partial(self._worth, *place[:2])
        near = (found for other, found in self._near[place[:2]].items() if other != card)
        others = [self._best_timed(place, found) if found[1:] else found[0] for found in near] + [None] * bool(card)
        return [(worth(seen) / worth(plays[card] if card else None), seen) for seen in others]

    def _best_timed(self, place: Place, found: list[Appearance]) -> Appearance:
        """Between the play before that place and the one after it."""
        plays, order, at = self._hindsight.plays, list(self._cards.values()), list(self._cards).index(place)
        before, after = ([plays[c].start_t for c in cards if c in plays] for cards in (order[:at], order[at + 1 :]))

        def fit(seen: Appearance) -> float:
            waits_s = [seen.start_t - t for t in before[-1:]] + [t - seen.start_t for t in after[:1]]
            in_time = prod(tempo.after(s, self._hindsight.ending.answer_s, 1, 0) for s in waits_s)
            return self._worth(*place[:2], seen) * in_time

        return max(found, key=fit)

    def _by_trick_and_pad(self) -> dict[tuple[int, int], dict[str, list[Appearance]]]:
        """And then by card. A trick lasts from the last play before it to the first after it."""
        hindsight, near = self._hindsight, defaultdict[tuple[int, int], dict[str, list[Appearance]]](dict)
        times = [(self._places[card][0], seen.start_t) for card, seen in hindsight.plays.items()]
        appearances = [seen for of_card in hindsight.appearances.values() for seen in of_card]
        for number in range(self._story.number + 1):
            since_t = max([t for trick, t in times if trick < number], default=-inf) - _NEAR_S
            until_t = min([t for trick, t in times if trick > number], default=inf) + _NEAR_S
            for seen in appearances:
                if since_t < seen.start_t < until_t:
                    near[number, seen.seat].setdefault(seen.card, []).append(seen)
        return near


def _plays(cards: Mapping[Place, str | None], trick: int, story: Story, width: int) -> tuple[Cards, ...]:
    """That trick's, in the order in which the story's last trick goes round."""
    seats = map(story.seat, range(4))
    return tuple(tuple([card for at in range(width) if (card := cards.get((trick, seat, at)))]) for seat in seats)


def _may_mend(edit: Edit, faults: frozenset[tuple[int, int]]) -> bool:
    """It changes a card of a seat that broke a rule, of that trick, or of the trick before."""
    return any(by == seat or 0 <= trick - number <= 1 for seat, trick in faults for number, by, _ in edit)
