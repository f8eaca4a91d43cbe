"""The ways that a finished deal may have gone: each likely story, with its gaps filled in each likely way."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from math import exp
from typing import NamedTuple

from kozel_engine import DealFacts, ThrownIn
from kozel_engine._cards import PACK_POINTS
from kozel_table.reading import model
from kozel_table.reading.account import Ending, Endings, How
from kozel_table.reading.filling import Count, fill
from kozel_table.reading.pads import Pads
from kozel_table.reading.premise import BIT, cards_in, pairs_for
from kozel_table.reading.story import Story

_MOST_STORIES, _LEAST_SHARE = 8, 1e-4
_WORK = 4000
"""About how many cards are tried in gaps, for all stories together."""


class Version(NamedTuple):
    """One way that the deal may have gone."""

    chance: float
    ending: Ending
    read: Story
    filled: Story
    complete: bool
    """Every other way to fill its gaps has been tried too."""

    def facts(self, certain: int = 0) -> DealFacts:
        unread = self.filled.played & ~self.read.played | BIT.get(self.ending.unread or "", 0)
        return replace(
            self.filled.facts(),
            inferred=frozenset(cards_in(unread & certain)),
            guessed=frozenset(cards_in(unread & ~certain)),
            ending=ThrownIn() if self.ending.how is How.THROWN_IN else None,
        )

    def unread(self) -> int:
        """How many cards no pad read, not counting those that the rules left in the hands."""
        story = self.read
        if self.ending.how is How.STOPPED:
            return story.passed_over()
        return story.unplayed().bit_count()

    def gist(self) -> object:
        """Versions with the same gist have the same result, so the referee need see only one of them."""
        story, rules = self.filled, self.filled.premise.rules
        known = (self.ending.how, story.premise.key, story.catch % 2 if story.catch else None, self.read.offences)
        if self.ending.how is How.STOPPED:
            return known
        last = story.next_trick(next(iter(story.takers())))
        if self.read.offences and rules.penalty == "bank":
            return known, last.banks
        # Only a bank of nothing or everything can be a whitewash.
        takers = {trick.leader % 2 for trick in last.tricks()[1:]} if 0 in last.banks else None
        pairs = pairs_for(rules, last.banks[0]), pairs_for(rules, PACK_POINTS - last.banks[1])
        return known, pairs, takers and frozenset(takers)


def versions_of(endings: Endings, pads: Pads, since_t: float, counts: Sequence[Count]) -> list[Version]:
    shares: dict[object, tuple[float, Ending]] = {}
    for chance, ending in endings:
        key = (ending.how, ending.story and ending.story.key)
        share, first = shares.get(key, (0.0, ending))
        shares[key] = (share + chance, first)
    total, versions = sum(chance for chance, _ in endings), []
    for share, ending in sorted(shares.values(), key=lambda pair: -pair[0])[:_MOST_STORIES]:
        if not ((story := ending.story) and (read := ending.as_read())) or share < _LEAST_SHARE * total:
            continue
        ways, complete = [(1.0, story)], True
        if ending.how is not How.STOPPED:
            gaps, free = sum(story.gaps) + len(story.short()), story.unplayed().bit_count()
            most = max(2, round(_WORK * share / total / max(1, gaps * free)))
            ways, complete = fill(story, pads, since_t, counts, most)
        versions += [Version(share * weight, ending, read, way, complete) for weight, way in ways]
    # Whole deals are compared with each other by their exact chances, and with the rest by the estimates that all have.
    whole = [each for each in versions if each.ending.how is How.PLAYED]
    exact = [each.chance * exp(each.filled.exact_log() - each.filled.log) for each in whole]
    scale = chance_of(whole) / (sum(exact) or 1)
    versions = [each for each in versions if each.ending.how is not How.PLAYED]
    versions += [each._replace(chance=chance * scale) for each, chance in zip(whole, exact, strict=True)]
    scale = sum(share for share, ending in shares.values() if ending.story) / (chance_of(versions) or 1)
    return sorted((each._replace(chance=each.chance * scale) for each in versions), key=lambda each: -each.chance)


def chance_of(versions: Iterable[Version]) -> float:
    return sum(each.chance for each in versions)


def covered(versions: Sequence[Version]) -> float:
    """The share of all that could be which they stand for. A sample is worth as many ways as carry its weight."""
    sampled = [each.chance for each in versions if not each.complete]
    return 1 - model.UNSAMPLED * sum(chance**2 for chance in sampled) / (sum(sampled) or 1) / chance_of(versions)


def of_likeliest_story(versions: Sequence[Version]) -> Version:
    stories = Counter[Story]()
    for each in versions:
        stories[each.read] += each.chance  # type: ignore[assignment]
    ((story, _),) = stories.most_common(1)
    return next(each for each in versions if each.read is story)


def placed(best: Version, versions: Sequence[Version]) -> int:
    """The unread cards whose places are beyond doubt. A sample of the ways to fill the gaps cannot show that."""
    if not best.complete or (best.filled.played == best.read.played and not best.ending.unread):
        return 0
    chances, places = Counter[tuple[int, int, str]](), set(best.filled.places())
    for version in versions:
        for place in places.intersection(version.filled.places()):
            chances[place] += version.chance  # type: ignore[assignment]
    enough = model.TO_PLACE * chance_of(versions)
    return sum(BIT[card] for (_, _, card), chance in chances.items() if chance >= enough)
