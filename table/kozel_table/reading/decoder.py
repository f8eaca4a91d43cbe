"""A beam search over hypotheses.

Each new appearance branches every hypothesis once, at the moment it is first read. How long it lasts, and
what else lands on it, is learnt later and changes only what its labels cost. So the search is never run again:
the difference is added to each hypothesis according to the label that it gave.
"""

import math
from collections.abc import Callable, Collection, Iterable, Mapping
from operator import attrgetter, itemgetter

from kozel_engine import CARDS, Rules
from kozel_table.messages.inputs import SEATS
from kozel_table.reading import costs, lifting, opening
from kozel_table.reading.appearances import DROPOUT_S, SETTLED_S, SOLID_S, TAP_S, Appearance, Pads, Played
from kozel_table.reading.branching import Brancher, with_endings
from kozel_table.reading.costs import Label, Manner
from kozel_table.reading.habits import Habits
from kozel_table.reading.hypothesis import Hypothesis, Phase
from kozel_table.reading.opening import Start
from kozel_table.reading.outages import Outages
from kozel_table.reading.story import Story

BEAM_WIDTH = 48
BEAM_COST = 21.0
_STILL_IN_THE_RUNNING = 10.0
_AGES_S = (SOLID_S, TAP_S + 0.01, SETTLED_S)
_SILENCES_S = (1.0, 1.5, 3.0, 4.0, 5.0, 6.0, 8.0, 11.0, 15.0, 22.0, 46.0)
"""When to look again although nothing has been read: silence is evidence too."""
_NOTHING = (0.0,) * len(Label)

Ranked = list[tuple[float, Hypothesis]]
"""Hypotheses with their cost over the best one, best first."""


def margin(ranked: Ranked, agrees: Callable[[Story], object]) -> float:
    """How well a statement about the oldest unscored deal stands."""
    for cost, hypothesis in ranked:
        story = hypothesis.first_deal()
        if story is None or not agrees(story):
            return cost
    return math.inf


class Decoder:
    def __init__(
        self, rules: Rules, start: Start, habits: Habits, scanned: bool, stand_in: Mapping[int, int], idle_pack: bool
    ) -> None:
        self.rules, self.start, self.habits, self.scanned = rules, start, habits, scanned
        self.t, self._idle_pack = start.t, idle_pack
        self.pads = Pads(set(CARDS).difference(rules.pack))
        self.outages = Outages(start.out, stand_in)
        self.manners: list[Manner] = []
        """For each appearance, by number."""
        self._label_costs: list[tuple[float, ...]] = []
        self._last_news_t = start.t
        self._gap_s = habits.gap_s
        self._beam = sorted(self._first_hypotheses(), key=attrgetter("cost"))
        for seat in dict.fromkeys(seat for seat, _ in start.lying):
            for _ in self.pads.read(start.t - 60, seat, [card for at, card in start.lying if at == seat]):
                self.manners.append(Manner())
                self._label_costs.append(_NOTHING)
                self._beam = [hypothesis.then(Label.FREE, 0.0) for hypothesis in self._beam]

    def _first_hypotheses(self) -> Iterable[Hypothesis]:
        start = self.start
        between = Hypothesis(0.0, Phase.BETWEEN_DEALS, None, (), start.t)
        if start.deal is None:
            yield between
            if start.cut_short:
                story = Story.of(self.rules, start.cut_short, start.cut_short.trump)
                yield between.moved(Phase.PLAYING_ON, story, costs.PLAYING_ON)
            return
        priors = opening.boasts(self.rules, start.boast, start.deal.leader, self.habits, self.scanned)
        for boast, prior in priors:
            story = Story.of(self.rules, start.deal, boast)
            prior = 0.0 if boast == start.deal.trump else max(prior, costs.OTHER_TRUMP_THAN_CORRECTED)
            yield from with_endings(between.moved(Phase.IN_DEAL, story, prior + story.cost), {}, math.inf)

    def read(self, t: float, seat: int, cards: Collection[str]) -> list[Appearance]:
        """Takes a reading, and returns the appearances that it starts."""
        self._expire(t)
        if seat in self.outages.since_t:
            self._reader_back(seat, cards)
        started = self.pads.read(t, seat, cards, self._played() if cards else {})
        self._reweigh()
        for seen in started:
            self._branch(seen)
        return started

    def _played(self) -> Played:
        """By the best story. One that is well under way stands in for it, while it has a chance."""
        best = self._beam[0]
        if best.story is None:
            within = (each for each in self._beam if each.cost < best.cost + _STILL_IN_THE_RUNNING)
            best = next((each for each in within if each.story and each.story.number > 3), best)
        plays = self.plays(best) if best.story else ()
        return {seen.card: seen for seen in plays if self.t - seen.start_t > SOLID_S}

    def enter(self, t: float, seat: int, card: str) -> None:
        """Takes a person's word that the seat played this card."""
        self.advance(t)
        self._branch(self.pads.enter(t, seat, card))

    def reader_out(self, t: float, seat: int) -> None:
        """What lay on the pad is taken to lie there still."""
        self._expire(t)
        self.pads.read(t, seat, [s.card for s in self.pads.current() if s.seat == seat and s.solid(t) and s.lying(t)])
        self._reweigh()
        self.outages.begin(t, seat)
        if len(self.outages.since_t) == len(SEATS):
            self.pads.forget_pace(t)

    def _reader_back(self, seat: int, cards: Collection[str]) -> None:
        self._last_news_t = self.t
        best = min(self._beam, key=attrgetter("cost"))
        lying_on = (seen for seen in self.pads.current() if seen.seat == seat and seen.card in cards)
        self.outages.end(
            self.t,
            seat,
            evening_begun=bool(cards or self.pads.all or self.start.leader),
            in_deal=best.story is not None,
            trick_lies_on=any(best.labels[seen.number] == Label.PLAY for seen in lying_on),
        )
        if not self.outages.since_t and len(blind := self.blind_seats()) == len(SEATS):
            # The deal may have been played out while the table was off.
            under_way = [each for each in self._beam if each.phase is Phase.IN_DEAL]
            ended = [new for old in under_way for new in with_endings(old, blind, math.inf) if new is not old]
            self._beam = _pruned([*self._beam, *ended])

    def advance(self, t: float) -> None:
        self._expire(t)
        self._reweigh()

    def deadline(self) -> float | None:
        """The next moment at which time alone may change the ranking."""
        times = [self._last_news_t + wait_s for wait_s in _SILENCES_S]
        for seen in self.pads.current():
            times += [seen.start_t + age_s for age_s in _AGES_S] if seen.lost_t is None else [seen.lost_t + DROPOUT_S]
        return min((t for t in times if t > self.t + 1e-7), default=None)

    def ranked(self) -> Ranked:
        fresh = [s.number for s in self.pads.current() if s.lost_t is None and not (s.solid(self.t) or s.together)]
        scored = [(hypothesis.cost + self._waiting(hypothesis), hypothesis) for hypothesis in self._beam]
        for number in fresh:
            scored = [(cost + costs.STILL_LANDING * (h.labels[number] == Label.TAKEN_BACK), h) for cost, h in scored]
        scored.sort(key=itemgetter(0))
        return [(cost - scored[0][0], hypothesis) for cost, hypothesis in scored]

    def plays(self, hypothesis: Hypothesis) -> list[Appearance]:
        """The appearances that it takes for plays, in the order read."""
        return [seen for seen, label in zip(self.pads.all, hypothesis.labels, strict=False) if label == Label.PLAY]

    def glimpses(self, hypothesis: Hypothesis, plays: list[Appearance]) -> int:
        """How many cards it takes to have flashed from a hand, or onto a neighbour's pad, among these plays."""
        among = self.pads.all[plays[0].number : plays[-1].number] if plays else ()
        unplayed = (s for s in among if hypothesis.labels[s.number] in (Label.TAKEN_BACK, Label.STRAY))
        return sum(not (seen.repeat or seen.solid(self.t)) for seen in unplayed)

    def situation(self, t: float) -> Start:
        """The pads as they were at that time, for a decoder that is to go on from there."""
        lying = [(s.seat, s.card) for s in self.pads.all if s.start_t <= t and (not s.gone or (s.lost_t or 0.0) > t)]
        return Start(t, lying=tuple(lying), out=tuple(each for each in self.outages.since_t.items() if each[1] <= t))

    def _waiting(self, hypothesis: Hypothesis) -> float:
        story = hypothesis.story
        if story is None:
            return 0.0
        waited_s = self.t - hypothesis.last_t
        if hypothesis.phase is Phase.PLAYING_ON:
            return costs.silence(waited_s, self._gap_s, 10.0)
        if not (cost := costs.silence(waited_s, self._gap_s, 10.0)):
            return 0.0
        # A trick that still lies there is plainly waiting for somebody, and nobody thinks long over a last card.
        return min(cost, 2.0 if self._lies_on(hypothesis) else 10.0 if story.is_last_trick() else 5.0)

    def _lies_on(self, hypothesis: Hypothesis) -> bool:
        return any(hypothesis.labels[seen.number] == Label.PLAY for seen in self.pads.current())

    def _expire(self, t: float) -> None:
        """Each is weighed as of its own moment, so that it makes no difference when `advance` was called."""
        for seen in self.pads.expire(t):
            self.t = (seen.lost_t or t) + DROPOUT_S
            self._reweigh_one(seen)
            if seen.length_s(t) > TAP_S:
                lifting.weigh(seen, self.pads, self._beam, self.blind_seats())
        self.t = t

    def _reweigh(self) -> None:
        for seen in dict.fromkeys((*self.pads.current(), *self.pads.recent())):
            if seen.number < len(self._label_costs) and (not seen.gone or self.t - seen.start_t < SETTLED_S):
                self._reweigh_one(seen)

    def _reweigh_one(self, seen: Appearance) -> None:
        number = seen.number
        old, new = self._label_costs[number], self._costs_of(seen)
        if new != old:
            self._label_costs[number] = new
            for hypothesis in self._beam:
                label = hypothesis.labels[number]
                hypothesis.cost += new[label] - old[label]

    def _costs_of(self, seen: Appearance) -> tuple[float, ...]:
        found = costs.label_costs(seen, self.manners[seen.number], 1 if self.rules.lead == "single" else 3, self.t)
        if seen.card in self.rules.pack:
            return found
        return (*found[: Label.STRAY], costs.spare_ignored(seen, self.t), *found[Label.STRAY + 1 :])

    def blind_seats(self) -> dict[int, float]:
        return self.outages.blind_seats(self.t)

    def _branch(self, seen: Appearance) -> None:
        self._last_news_t = self.t
        self._beam.sort(key=attrgetter("cost"))
        best = self._beam[0]
        plays = self.plays(best)
        self._gap_s = self.habits.usual_gap_s(plays)
        steadiness = self.habits.steadiness(len(plays), self.glimpses(best, plays))
        self.manners.append(Manner(self.habits.touch_costs(seen.seat, plays, self.t), steadiness, self._idle_pack))
        self._label_costs.append(self._costs_of(seen))
        brancher = Brancher(
            rules=self.rules,
            start=self.start,
            habits=self.habits,
            usual_gap_s=self._gap_s,
            scanned=self.scanned,
            pads=self.pads,
            seen=seen,
            label_costs=self._label_costs,
            seats=[seen.seat] if seen.entered else self.outages.users_of(seen.seat, self.t),
            out=self.blind_seats(),
            limit=best.cost + BEAM_COST + costs.NOT_AS_ENTERED * seen.entered,
        )
        cheapest: dict[tuple[object, ...], Hypothesis] = {}
        for old in self._beam:
            for new in brancher.branches(old):
                key = new.key()
                if key not in cheapest or new.cost < cheapest[key].cost:
                    cheapest[key] = new
        self._beam = _pruned(cheapest.values())


def _pruned(hypotheses: Iterable[Hypothesis]) -> list[Hypothesis]:
    """The cheapest, and past the beam's width the cheapest of each other kind: a crowd of near twins must not
    push out the rival that margins are measured against."""
    ordered = sorted(hypotheses, key=attrgetter("cost"))
    kept: list[Hypothesis] = []
    kinds = set()
    for hypothesis in ordered:
        if hypothesis.cost > ordered[0].cost + BEAM_COST:
            break
        boast = hypothesis.story and hypothesis.story.premise.boast
        kind = (hypothesis.phase, len(hypothesis.endings), boast, hypothesis.labels[-1:])
        if len(kept) < BEAM_WIDTH or kind not in kinds:
            kept.append(hypothesis)
            kinds.add(kind)
    return kept
