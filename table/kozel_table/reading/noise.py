"""What an appearance can be besides a play, and how often each such thing happens.

No habit is known by name. Noise only brings on more noise: the same card again, the same card next door, another card
on the same pad, a card on the next pad. A story decides which of these can apply, since it says whose the card is.
"""

from collections import deque
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from math import exp, inf, log

from kozel_table.messages.inputs import SEATS
from kozel_table.reading import model
from kozel_table.reading.habits import SeatHabits
from kozel_table.reading.model import Wait
from kozel_table.reading.pads import TWIN_S, Appearance, Pads
from kozel_table.reading.premise import BIT
from kozel_table.reading.story import Story

PLAY, TAKEN_BACK, PLAYED_CARD, GLIMPSE, HAND, IDLE, JUST_OVER, PUT_DOWN = range(8)
"""The labels. An unplayed card is a GLIMPSE by itself, or a HAND beside another. Between deals any card is IDLE.
In a break, the first card of a hand on its pad is PUT_DOWN."""
_BUSY, _BUSY_IDLE = PUT_DOWN + 1, PUT_DOWN + 2
"""No labels: what an unplayed card weighs instead in a busy spell, in a deal and between two."""
Source = tuple[float, Sequence[float]]
"""The rate of some kind of appearance, and how it is spread over the spans."""
_BUSY_PER_S = [
    model.BUSY_FLASH_PER_S * flash + model.BUSY_HOVER_PER_S * hover
    for flash, hover in zip(model.FLASH_STAYS, model.HOVER_STAYS, strict=True)
]
_NEVER = 1e-12
_GATHERED = (
    model.PLAY_GATHERED, model.HAND_GATHERED, model.PILE_GATHERED, model.HAND_GATHERED, model.HAND_GATHERED,
    model.PILE_GATHERED, model.PILE_GATHERED, model.HAND_GATHERED,
)  # fmt: skip
_RUN_S = 40.0
"""Cards that are dealt or counted within this time are all different."""


@dataclass(slots=True, eq=False)
class Evidence:
    """What an appearance weighs under each label, as far as its stay has shown."""

    seen: Appearance
    weights: list[list[float]]
    """For each label and each span: the rate of such an appearance, or for a play the chance that it stays so long."""
    crowded: float
    """What a play's weight has lost for coming among other cards."""
    lull_s: float
    """How long it came after the last."""
    logs: list[float] = field(default_factory=lambda: [0.0] * len(_GATHERED))
    if_busy: list[float] = field(default_factory=lambda: [1.0] * len(_GATHERED))
    """How many times as much each label weighs in a busy spell."""
    _weighed: object = None

    def update(self, now_t: float) -> list[tuple[float, float]] | None:
        """If anything has changed, returns by how much for each label: its logarithm, and its `if_busy`."""
        seen = self.seen
        span, lost = seen.span(now_t), seen.lost_t is not None
        if self._weighed == (state := (span, lost, seen.gathered > 0, seen.twinned)):
            return None
        *chances, busy, busy_idle = [(each[span] if lost else sum(each[span:])) + _NEVER**2 for each in self.weights]
        no_lead_yet = 1.0 if seen.flickers() else exp(-self.lull_s / model.BUSY_BEFORE_A_LEAD_S)
        play, idle = 1 / self.crowded, no_lead_yet * busy_idle / chances[IDLE]
        ratios = (play, play, 1, busy / chances[GLIMPSE], busy / chances[HAND], idle, 1, 1)
        lull = exp(-len(SEATS) * sum(_BUSY_PER_S) * self.lull_s)
        was_busy, self.if_busy = self.if_busy, [lull * each for each in ratios]
        if lost and seen.lay(now_t) and not seen.flickers() and span < len(model.SPAN_EDGES_S):
            chances = [each * (p if seen.gathered else 1 - p) for each, p in zip(chances, _GATHERED, strict=True)]
        old, self.logs, self._weighed = self.logs, [log(each) for each in chances], state
        return [(a - b, c / d) for a, b, c, d in zip(self.logs, old, self.if_busy, was_busy, strict=True)]

    def may_change(self, now_t: float) -> bool:
        seen = self.seen
        return now_t - seen.start_t < TWIN_S or (seen.may_go_on(now_t) and seen.span(now_t) < len(model.SPAN_EDGES_S))


def _beside(apart_s: float) -> Source:
    return model.BESIDE.rate(apart_s) / 2 if apart_s < TWIN_S else 0.0, model.BESIDE_STAYS


def _at_its_own_pace(seen: Appearance, last: Appearance) -> float:
    """For a card of a pile, which is taken to be gone once it stays away for far longer than it used to."""
    if not (per_s := seen.pace_per_s()):
        return 0.0
    still_there = (1 - last.away_s(seen.start_t) * per_s / seen.visits) ** seen.visits
    return per_s * still_there / (still_there + 1 / seen.visits)


def _order(story: Story | None) -> list[tuple[int, str]]:
    return [(seat, card) for _, seat, card in story.places()] if story else []


def _laid_out_again(seen: Appearance, last: Appearance | None, order: list[tuple[int, str]]) -> float:
    """Its rate, if it comes on the same pad as when it was played, and after the same card or the one before."""
    at = order.index((seen.seat, seen.card)) if (seen.seat, seen.card) in order else 0
    if last is None or (last.seat, last.card) not in order[max(0, at - 2) : at]:
        return 0.0
    return model.LAID_OUT_AGAIN_CHANCE * model.LAID_OUT_AGAIN.density(seen.start_t - last.start_t + model.CLOCK_S)


def _dealt(steps: Sequence[tuple[Appearance, Appearance]], way: int) -> float:
    """The rate of the last of one or two steps, if the cards are being dealt this way round."""
    turns = [(way * (later.seat - earlier.seat) - 1) % 4 + 1 for earlier, later in steps]
    if turns[-1] > 2:
        return 0.0
    waits_s = [(b.start_t - a.start_t) / count + model.CLOCK_S for (a, b), count in zip(steps, turns, strict=True)]
    if way < 0 and min(waits_s) < model.QUICKEST_BACKWARDS_S:
        return 0.0
    skipped = model.DEALT_UNREAD / 2 if turns[-1] == 2 else 1 - model.DEALT_UNREAD
    if len(turns) == 2 and turns[0] <= 2 and waits_s[0] < model.SLOWEST_DEALING_S:
        return skipped * model.DEALING_GOES_ON * Wait(waits_s[0], model.DEALING_SHARPNESS).density(waits_s[1])
    share = 1.0 if way > 0 else model.DEALT_BACKWARDS
    return share * skipped * model.RUN_ENDS * model.DEALING_CHANCE * model.DEALING.density(waits_s[-1])


def _by_span(any_stay_per_s: float, *sources: Source) -> list[float]:
    return _added([any_stay_per_s * stay for stay in model.ANYTHING_STAYS], *sources)


def _added(rates: list[float], *sources: Source) -> list[float]:
    for rate, stays in sources:
        rates = [known + rate * stay for known, stay in zip(rates, stays, strict=True)] if rate else rates
    return rates


class Noise:
    def __init__(self, pack_size: int, last_deal: Story | None, pads: Pads, scanning: bool) -> None:
        self._pads, self._pack_size, self._scanning = pads, pack_size, scanning
        self._last_deal = _order(last_deal)
        self._recent: deque[Appearance] = deque(maxlen=pack_size)
        """Not counting those that came back."""
        self._last: Appearance | None = None

    def weigh(
        self, seen: Appearance, habits: SeatHabits, story: Story | None, piles: bool, earlier: Iterable[Evidence]
    ) -> Evidence:
        """Call it once for each appearance, in order.

        `story`: the likeliest one. `piles`: the hands may be lying on the pads.
        """
        for twin in (each for each in earlier if each.seen.card == seen.card and each.seen.seat != seen.seat):
            if (apart_s := seen.start_t - twin.seen.start_t) < TWIN_S:
                # A neighbour's reader may be the first to catch a card.
                seen.twinned = twin.seen.twinned = True
                for label in (GLIMPSE, HAND, _BUSY):
                    twin.weights[label] = _added(twin.weights[label], _beside(apart_s))
        lull_s = min(seen.start_t - self._last.start_t if self._last else inf, model.LONGEST_LULL_S)
        evidence, self._last = Evidence(seen, *self._weights(seen, habits, story, piles), lull_s), seen
        evidence.update(seen.start_t)
        return evidence

    def _weights(
        self, seen: Appearance, habits: SeatHabits, story: Story | None, piles: bool
    ) -> tuple[list[list[float]], float]:
        if seen.entered:
            return [[1.0 if label == PLAY else _NEVER] * len(model.PLAY_STAYS) for label in range(_BUSY_IDLE + 1)], 1.0
        t, cards, gone = seen.start_t, self._pack_size, story.played if story else 0
        unplayed = max(2, cards - gone.bit_count())
        again, moved, carried, pile, apart_s = 0.0, 0.0, 0.0, 0.0, _RUN_S
        for other in seen.before:
            if other.seat == seen.seat:
                sequel = model.RESTLESS if other.returns else model.AGAIN._replace(chance=habits.again_chance())
                again = (model.PILE_RETURNS if seen.pile_gone else sequel).rate(other.away_s(t))
                again = max(again, _at_its_own_pace(seen, other))
            else:
                moved += model.MOVED.rate(other.away_s(t)) / 3
                if other.lost_t is not None and not other.lay(t):
                    carried += model.CARRIED.rate(other.away_s(t)) / 3
                apart_s = min(apart_s, t - other.start_t)
        if last := seen.beside:
            pile = model.PILE.rate(min(t - last.start_t, last.away_s(t) + 2 * model.PILE.median_s))
            if piles and seen.visits and last.away_s(t) < model.PILE_GONE_S:
                again = max(again, model.IN_A_PILE_PER_S)
        lately = {each.card for each in self._recent if t - each.start_t < _RUN_S}
        fresh = 1 / (cards if seen.card in lately else max(4, cards - len(lately)))
        news_s = t - max((each.first_t for each in self._pads.latest[seen.seat].values()), default=t)
        idle = again + moved + pile * fresh / (1 + (news_s / model.PILE_KNOWN_S) ** 2)
        idle += self._between_deals(seen, fresh) * model.RUN_ENDS
        idle += _laid_out_again(seen, self._recent[-1] if self._recent else None, self._last_deal)
        dealing, at_once = self._dealing(seen) * fresh, self._all_at_once(seen) * fresh
        if not seen.returns:
            self._recent.append(seen)
        played = again + moved + pile / cards + model.PLAYED_CARD_PER_S / 4 / max(4, cards - unplayed)
        if gone & BIT[seen.card] and not seen.flickers():
            played += _laid_out_again(seen, self._last, _order(story))
        crowded = model.IN_A_CROWD if self._pads.is_crowded(seen.seat, t) else 1.0
        beside, held, least = _beside(apart_s), habits.hand_seen_per_s(), model.AS_IF_IDLE * idle
        in_hand, busy = (1 / unplayed, held), [max(rates) for rates in zip(held, _BUSY_PER_S, strict=True)]
        dealt = (dealing, model.DEALT_STAYS), (model.HELD_BETWEEN_DEALS / cards, held)
        noise = {
            PLAYED_CARD: _by_span(played, beside),
            GLIMPSE: _by_span(again + carried, in_hand),
            HAND: _by_span(max(least, again + crowded * pile / unplayed), in_hand),
            IDLE: _by_span(idle + at_once * (1.0 if self._scanning else model.AT_ONCE_WHEN_IDLE), beside, *dealt),
            JUST_OVER: _by_span(idle + at_once, beside),
            _BUSY: _by_span(max(least, again + pile / unplayed), (1 / unplayed, busy)),
            _BUSY_IDLE: _by_span(max(least, again + pile / cards), (1 / cards, busy)),
        }
        if seen.flickers():
            # All alike, or a pile that flickers for an hour would add up small differences into a certainty.
            noise = dict.fromkeys(noise, noise[HAND])
        elif self._pads.has_heap(seen.seat, t):
            # Nor does a pack that lies on a pad say with each of its cards that no deal is on.
            noise = dict.fromkeys(noise, noise[IDLE])
        if crowded < 1 and seen.just_lay:
            crowded *= model.FROM_THE_CROWD
        weights = noise | {
            PLAY: [crowded * chance for chance in habits.play_stays()],
            TAKEN_BACK: [crowded * chance for chance in model.TAKEN_BACK_STAYS],
            PUT_DOWN: list(model.PUT_DOWN_STAYS),
        }
        return [weights[label] for label in sorted(weights)], crowded

    def _between_deals(self, seen: Appearance, fresh: float) -> float:
        rate = model.IDLE_CARD_PER_S / 4 / self._pack_size
        if not self._recent:
            return rate
        return rate + model.ANYWHERE.rate(seen.start_t - self._recent[-1].start_t + model.CLOCK_S) / 4 * fresh

    def _all_at_once(self, seen: Appearance) -> float:
        last = self._recent[-1] if self._recent else seen
        density = exp((last.start_t - seen.start_t) / model.ALL_AT_ONCE_S) / model.ALL_AT_ONCE_S
        return model.ALL_AT_ONCE_CHANCE * density / 3 if last.seat != seen.seat else 0.0

    def _dealing(self, seen: Appearance) -> float:
        steps = list(pairwise([*list(self._recent)[-2:], seen]))
        return max(_dealt(steps, 1), _dealt(steps, -1)) if steps else 0.0
