"""Every way in which a hypothesis can explain one more appearance."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from kozel_engine import Rules, seat_after
from kozel_table.reading import costs, opening, placing
from kozel_table.reading.appearances import SETTLED_S, Appearance, Pads
from kozel_table.reading.costs import Label
from kozel_table.reading.habits import Habits
from kozel_table.reading.hypothesis import Ending, Hypothesis, Phase
from kozel_table.reading.opening import Start
from kozel_table.reading.placing import Moment
from kozel_table.reading.story import BIT, NO_PLAYS, Premise, Story

_WORTH_RECORDING = 2  # Tricks. Any game can look like Kozel for less.


@dataclass(slots=True)
class Brancher:
    """Made for one appearance."""

    rules: Rules
    start: Start
    habits: Habits
    usual_gap_s: float
    scanned: bool
    pads: Pads
    seen: Appearance
    label_costs: Sequence[tuple[float, ...]]
    """For each appearance, by number."""
    seats: list[int]
    """The seats whose card it may be."""
    out: Mapping[int, float]
    limit: float
    """Hypotheses that cost more are not worth building."""
    _gave_up: set[Phase] = field(default_factory=set)

    def branches(self, old: Hypothesis) -> Iterator[Hypothesis]:
        """Call it on the hypotheses in order, cheapest first."""
        if old.story is None:
            yield from self._outside_a_deal(old)
            return
        yield self._as(old, self._noise_label(old.story, old.last_t))
        if self.seen.card in old.story.premise.suits and not BIT[self.seen.card] & old.story.played:
            yield from self._as_play(old, old.story)
        elif self.seen.back_alone and old.phase is Phase.IN_DEAL:
            yield from self._as_first_real_play(old, old.story)
        if old.phase not in self._gave_up:
            self._gave_up.add(old.phase)
            yield from self._outside_a_deal(_given_up(old, old.story))

    def _as(self, old: Hypothesis, label: Label, cost: float = 0.0) -> Hypothesis:
        return old.then(label, cost + self.label_costs[self.seen.number][label])

    def _noise_label(self, story: Story, last_t: float) -> Label:
        card = self.seen.card
        if card not in story.premise.suits:
            # Put down in a seat's turn, a spare card is being played: the pack is in use for another game.
            if story.number > 1:
                return Label.STRAY if story.turn() == self.seen.seat else Label.AGAIN
            return Label.FREE if card[-1] == story.premise.boast else Label.STRAY
        if BIT[card] & story.played:
            age = story.number - story.trick_of(card)
            # Early tricks turn up, and the last one has stalled: the points are being counted.
            counted = age > 1 and story.is_last_trick() and self.seen.start_t - last_t > SETTLED_S
            return Label.BETWEEN_DEALS if counted else Label.OLD if age else Label.AGAIN
        short = story.short()
        return Label.TAKEN_BACK if not short or story.position(self.seen.seat) in short else Label.STRAY

    def _as_play(self, old: Hypothesis, story: Story) -> Iterator[Hypothesis]:
        gap_s = self.seen.start_t - old.last_t
        waited = costs.silence(gap_s, self.usual_gap_s, 5.0 if old.phase is Phase.IN_DEAL else 10.0)
        for seat in self.seats:
            late = seat != self.seen.seat and story.position(seat) in story.short(story.reach() - 1)
            cost = costs.LATE_ON_ANOTHER_PAD * late
            moment = Moment(gap_s, self.out, old.gathered, self.limit - old.cost - cost - waited)
            for new, placed in placing.placings(story, seat, self.seen.card, moment):
                if old.phase is Phase.IN_DEAL and story.stop and new.until_stop().key == story.until_stop().key:
                    continue
                yield from self._played(old, old.phase, new, cost + waited + placed + new.cost - story.cost)

    def _as_first_real_play(self, old: Hypothesis, story: Story) -> Iterator[Hypothesis]:
        """It was only shown the first time, and the card played in its place was never read.

        That is too unlikely to have stayed in the beam, so it is made again now that there is a reason for it.
        """
        card = self.seen.card
        if story.trick_of(card) == story.number or story.stop:
            return
        for shown in self.pads.all[: self.seen.number]:
            if shown.card == card and old.labels[shown.number] == Label.PLAY:
                label_costs = self.label_costs[shown.number]
                cost = label_costs[Label.TAKEN_BACK] - label_costs[Label.PLAY] + costs.SKIPPED_SEAT + costs.NEVER_READ
                if old.cost + cost < self.limit:
                    mended = story.without({card})
                    new = old.moved(Phase.IN_DEAL, mended, cost + mended.cost - story.cost)
                    new.relabel(shown.number, Label.TAKEN_BACK)
                    yield from self._as_play(new, mended)

    def _played(self, old: Hypothesis, phase: Phase, story: Story, cost: float) -> Iterator[Hypothesis]:
        new = self._as(old, Label.PLAY, cost)
        new.gathered = old.gathered and old.story is not None and old.story.number == story.number
        new.phase, new.story, new.last_t = phase, story, self.seen.start_t
        yield from with_endings(new, self.out, self.limit)

    def _outside_a_deal(self, old: Hypothesis) -> Iterator[Hypothesis]:
        if old.cost > self.limit:
            return
        seen = self.seen
        if old.phase is Phase.OTHER_GAME:
            goes_on = self._as(old, Label.OTHER_GAME, costs.silence(seen.quiet_s, 4.0, costs.OTHER_GAME))
            goes_on.last_t = seen.start_t + 1e-6
            yield goes_on
            old = old.moved(Phase.BETWEEN_DEALS, None, 0.0)
        else:
            yield self._as(old.moved(Phase.OTHER_GAME, None, costs.OTHER_GAME), Label.OTHER_GAME)
        if seen.card not in self.rules.pack:
            yield self._as(old, Label.FREE)
            return
        ending = old.endings[-1] if old.endings else None
        since_s = seen.start_t - ending.t if ending else math.inf
        if ending and since_s < costs.NO_TIME_TO_DEAL_S and BIT[seen.card] & ending.story.played:
            yield self._as(old, Label.AGAIN)
        else:
            yield self._as(old, Label.BETWEEN_DEALS, costs.BUSY_AT_THE_END * (since_s < costs.BUSY_AT_THE_END_S))
        if len(old.endings) < 2:
            yield from self._as_first_card(old, ending)

    def _as_first_card(self, old: Hypothesis, ending: Ending | None) -> Iterator[Hypothesis]:
        seen, pack, before = self.seen, self.rules.pack, self.pads.all[: self.seen.number]
        ended_t = ending.t if ending else self.start.ended_t
        spare = opening.shown_boast(before, pack, old.last_t, seen.start_t)
        stale = bool(spare and not self.scanned and opening.is_stale(spare, before, seen.start_t))
        scanned = opening.scanned_cards(before, pack, old.last_t, seen.start_t) if self.scanned else ()
        hands = opening.known_hands(scanned)
        cost = costs.first_lead(seen) + costs.ALL_HANDS_SCANNED * (len(hands) == 4)
        cost += costs.NO_TIME_TO_DEAL * (ended_t is not None and seen.start_t - ended_t < costs.NO_TIME_TO_DEAL_S)
        gave_up = ending.given_up if ending else old.last_t > self.start.t
        cost += costs.NO_TIME_TO_REDEAL * (gave_up and seen.start_t - old.last_t < costs.NO_TIME_TO_REDEAL_S)
        said = None if ending or gave_up else self.start.boast
        for seat in self.seats:
            for leader in (seat, seat_after(seat, -1)):
                skipped = placing.skipping(leader, range(leader != seat), self.out)
                led = cost + self._leader_cost(leader, ending) + skipped
                for boast, prior in opening.boasts(self.rules, said, leader, self.habits, self.scanned, spare, stale):
                    if old.cost + led + prior < self.limit:
                        empty = Story(Premise(self.rules, leader, boast, hands), None, leader, NO_PLAYS)
                        story = empty.with_card(seat, seen.card)
                        yield from self._played(old, Phase.IN_DEAL, story, led + prior + story.cost)

    def _leader_cost(self, leader: int, ending: Ending | None) -> float:
        expected = seat_after(ending.story.premise.leader) if ending else self.start.leader
        if expected is None:
            return costs.UNKNOWN_LEADER
        surprise = self.habits.surprise_leader_cost()
        if leader == seat_after(expected, -1):
            return 0.0 if ending and ending.given_up else min(surprise, costs.SAME_LEADER_AGAIN)
        return 0.0 if leader == expected else surprise


def with_endings(new: Hypothesis, out: Mapping[int, float], limit: float) -> Iterator[Hypothesis]:
    """A hypothesis that has just gained a play, and those in which that play was the deal's last."""
    story = new.story
    assert story
    moment = Moment(0.0, out, new.gathered, 0.0)
    complete = story.is_last_trick() and not story.short()
    if new.phase is Phase.PLAYING_ON:
        yield new.moved(Phase.BETWEEN_DEALS, None, 0.0) if complete else new
    elif story.stop and not (complete and story.stop == (story.number, 3)):
        cut = story.until_stop()
        cost, ending = placing.unread(cut, moment, cut.reach()), Ending(cut, new.last_t)
        yield new.moved(Phase.BETWEEN_DEALS, None, cost, ending)
        yield new.moved(Phase.PLAYING_ON, story, cost + costs.PLAYING_ON, ending)
        if cost:
            yield new
    else:
        if not complete:
            yield new
        if story.is_last_trick() and new.cost + (cost := placing.unread(story, moment)) < limit:
            for whole in story.completions():
                unnoticed = costs.PLAYING_ON * (whole.stop is not None and whole.stop[0] < whole.number)
                ending = Ending(whole, new.last_t, inferred=whole.played & ~story.played)
                yield new.moved(Phase.BETWEEN_DEALS, None, cost + whole.cost - story.cost + unnoticed, ending)


def _given_up(old: Hypothesis, story: Story) -> Hypothesis:
    if old.phase is Phase.PLAYING_ON:
        return old.moved(Phase.BETWEEN_DEALS, None, 0.0)
    between_tricks = not story.short()
    done = story.number - (not between_tricks)
    recorded = done >= _WORTH_RECORDING * (1 if story.is_regular() else 2)
    ending = Ending(story, old.last_t, given_up=True) if recorded else None
    cost = costs.giving_up(done, between_tricks or story.reach() == 1) - costs.GATHERED_TOO_SOON * old.gathered
    return old.moved(Phase.BETWEEN_DEALS, None, cost, ending)
