"""Finds a deal by the order of its cards alone, whatever pads they came on and however long they stayed.

It needs none of the habits that the search has to know, and so can tell when that has missed a whole deal.
"""

from collections.abc import Iterator
from heapq import nlargest
from itertools import chain, pairwise
from math import inf, log
from operator import attrgetter
from typing import NamedTuple

from kozel_engine import Rules
from kozel_table.reading import model
from kozel_table.reading.account import Ending, How
from kozel_table.reading.pads import Appearance
from kozel_table.reading.premise import BIT, premise
from kozel_table.reading.story import Story

_MOST_RUNS = 8


class _Run(NamedTuple):
    log: float
    """Of the odds that the rules put its cards in this order, and not a shuffle."""
    story: Story
    start_t: float
    last_t: float


class BareOrder:
    def __init__(self, rules: Rules, last_deal: Story | None) -> None:
        self._rules, self._last_t = rules, -inf
        self._was_in = {card: trick for trick, _, card in last_deal.places()} if last_deal else {}
        self._runs: list[_Run] = []

    def take(self, seen: Appearance, boast: str | None) -> Ending | None:
        """Call it for each new card. Returns the deal as far as it has gone, if there seems to be one."""
        t, lull_s, self._last_t = seen.start_t, seen.start_t - self._last_t, seen.start_t
        runs = [run for run in self._runs if t - run.last_t < model.RUN_OVER_S]
        if lull_s > model.SLOWEST_DEALING_S:
            runs.append(_Run(0.0, Story(premise(self._rules, 1, boast, (), False)), t, t))
        longer = (each for run in runs for each in self._taking(run, seen))
        self._runs = nlargest(_MOST_RUNS, longer, key=attrgetter("log"))
        if not self._runs or (best := self._runs[0]).last_t < t or best.log < -log(model.IN_ORDER_BY_LUCK):
            return None
        if best.story.catch or not best.story.turn():
            self.forget()
        return None if _is_sorted(best.story) else Ending(How.UNREADABLE, best.story, t, start_t=best.start_t)

    def forget(self) -> None:
        self._runs = []

    def _taking(self, run: _Run, seen: Appearance) -> Iterator[_Run]:
        story = run.story
        if BIT[seen.card] & story.played:
            yield run
        elif after := story.with_next(seen.card):
            odds = after.log - story.log + log(story.unplayed().bit_count())
            # Won tricks follow suit when they are counted, too.
            is_counted = self._was_in.get(seen.card, 0) in [self._was_in.get(card) for card in chain(*story.plays)]
            yield _Run(run.log + (min(0.0, odds) if is_counted else odds), after, run.start_t, seen.start_t)
            yield run._replace(log=run.log + log(model.OUT_OF_ORDER))


def _is_sorted(story: Story) -> bool:
    """A pack that is gone through suit by suit follows suit too, and far more often than play does."""
    suits = [card[-1] for _, _, card in story.places()]
    return sum(a == b for a, b in pairwise(suits)) > model.SORTED_SHARE * len(suits)
