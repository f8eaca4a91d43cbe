"""Stories near the likeliest, which the search may have dropped before later cards could speak for them.

A card or two are read otherwise, or the deal opened otherwise. `hindsight.py` says how likely each one is.
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from math import exp, log
from operator import itemgetter

from kozel_table.reading import model, tempo
from kozel_table.reading.account import Ending, How
from kozel_table.reading.edits import Edit, Editor
from kozel_table.reading.endings import thrown_in_chance
from kozel_table.reading.hindsight import Hindsight, Plays
from kozel_table.reading.people import People
from kozel_table.reading.story import Story

_MOST_ROUNDS = 2
"""A rival that comes out on top has rivals of its own."""
_SUREST = 50.0
"""As a logarithm. Higher odds would change nothing, and might overflow."""

Endings = Sequence[tuple[float, Ending]]
"""Of one deal, with their chances, the likeliest first."""


def with_rivals(endings: Endings, people: People, due: int | None, now_t: float) -> Endings:
    """The rivals' chances come on top of the others. `due`: the seat whose turn it was to lead first."""
    known = {each.story.key for _, each in endings if each.story}
    for _ in range(_MOST_ROUNDS):
        best = endings[0][1]
        if best.story is None or best.unread or not best.plays:
            break
        chance = sum(chance for chance, each in endings if each.story and each.story.key == best.story.key)
        rivals = ((chance * odds, each) for odds, each in _Rivals(people, best, best.story, due, known, now_t))
        endings = sorted([*endings, *rivals], key=itemgetter(0), reverse=True)
        if endings[0][1] is best:
            break
    return endings


class _Rivals:
    def __init__(
        self, people: People, ending: Ending, story: Story, due: int | None, known: set[int], now_t: float
    ) -> None:
        """`known`: the keys of the stories that have their chances already."""
        self._people, self._ending, self._story, self._due, self._known = people, ending, story, due, known
        self._silence_s = tempo.as_timed(now_t - ending.t)
        self._hindsight = Hindsight(people, ending, story)
        self._editor = Editor(self._hindsight)
        self._openings = ending.openings or {story.premise.leader: [(story.before_any_card(), 1.0)]}

    def __iter__(self) -> Iterator[tuple[float, Ending]]:
        """Each with its odds against the story."""
        story, ending, editor = self._story, self._ending, self._editor
        odds_of = {leader: self._opening_odds(leader, story.premise.boast) for leader in self._openings}
        # Nothing is explained away against a six that lay on the leader's pad.
        leaders = [seat for seat in odds_of if not story.has_a_six() or odds_of[seat] >= odds_of[story.premise.leader]]
        for edit in editor.likeliest():
            yield from self._made_by(edit, [story.premise.leader])
        if story.faults() or story.tricks()[0].short():
            yield from self._made_by({}, leaders)
        one_short = ending.how is How.THROWN_IN and story.left - story.width == 1
        # Those who have just scanned their hands do not forget the pads, unless the lead says otherwise.
        is_ready = story.premise.hands and self._due in (None, story.premise.leader)
        if ending.openings and (one_short or (story.offences and not (story.is_last_trick() or is_ready))):
            # Until a deal comes out a trick short, an earlier trick matters only if it clears somebody.
            for odds, rival in (each for edit in editor.earlier_tricks() for each in self._made_by(edit, leaders)):
                if one_short:
                    yield odds / thrown_in_chance(story), rival._replace(how=How.PLAYED)
                elif rival.story and len(rival.story.offences) < len(story.offences):
                    yield odds, rival

    def _made_by(self, edit: Edit, leaders: Iterable[int]) -> Iterator[tuple[float, Ending]]:
        plays = {**self._hindsight.plays, **{seen.card: seen for seen in edit.values() if seen}}
        for story in (story for leader in leaders for story in self._stories(edit, leader)):
            if story.catch == self._story.catch and story.key not in self._known:
                self._known.add(story.key)
                odds = exp(min(_SUREST, self._log(story, plays) - self._own_log))
                if odds := odds * self._stops(story):
                    yield odds, self._ending._replace(story=story, plays=tuple(plays.values()), is_rival=True)

    def _stops(self, rival: Story) -> float:
        """The chance that play stops there, if the rival lacks the offence which ended the deal.

        It is nothing for one that only lacks the last card, since the search has just weighed that.
        """
        if not self._people.is_stopped(self._story) or self._people.is_stopped(rival):
            return 1.0
        pause = tempo.still_waiting(self._silence_s, self._ending.answer_s, True)
        return (pause + model.THROWN_IN) * (rival.reach >= self._story.reach)

    def _stories(self, edit: Edit, leader: int) -> Iterator[Story]:
        """With the likeliest story's boast first, and then with others for as long as one might clear somebody."""
        boast = self._story.premise.boast
        for blank, _ in sorted(self._openings[leader], key=lambda each: each[0].premise.boast != boast):
            if (story := self._editor.story(blank, edit)) is None:
                return
            yield story
            if not self._wants_another_boast(story, edit):
                return

    def _wants_another_boast(self, story: Story, edit: Edit) -> bool:
        """An edit that leaves each trick its taker gives a boast no more to explain than the likeliest story did."""
        old = self._story
        has_other_takers = story.number == old.number and story.leaders() != old.leaders()
        return not old.has_a_six() and bool(old.faults() and story.faults()) and (has_other_takers or not edit)

    @cached_property
    def _own_log(self) -> float:
        return self._log(self._story, self._hindsight.plays)

    def _log(self, story: Story, plays: Plays) -> float:
        leader, boast = story.premise.leader, story.premise.boast
        odds = self._opening_odds(leader, boast) * self._people.habits.leader_chance(leader, self._due)
        return self._hindsight.log(story, plays) + log(odds)

    def _opening_odds(self, leader: int, boast: str | None) -> float:
        return next(odds for blank, odds in self._openings[leader] if blank.premise.boast == boast)
