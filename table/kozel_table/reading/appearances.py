"""Merges a pad's readings into appearances: one card on one pad, dropouts and all."""

import math
from collections import deque
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field

from kozel_table.messages.inputs import SEATS

SOLID_S = 0.3
"""A card read for this long was put down, and did not flash from a hand held low."""
TAP_S = 0.6
"""A card read for longer than this is lying, not tapped."""
DROPOUT_S = 0.7
"""A lying card may vanish for this long and still be the same appearance."""
SETTLED_S = 2.5
"""People who take a card back do it sooner than this."""
_BLINK_S = 0.08  # One missed scan: too short for a card to have left and come back.
_TOGETHER_S = 0.13
_ECHO_S = 0.6
_MEMORY_S = 15.0
_CLEARED_S = 3.0  # A pile hides now one card and now all, but seldom all for this long.
_AT_REST_S = 45.0  # Longer than dealing takes: a card that keeps coming back for this long has been left there.
_AT_REST_RETURNS = 5
_CROWD_S = 8.0
_MOST_IN_A_GLIMPSE = 3


@dataclass(slots=True, eq=False)
class Appearance:
    number: int
    seat: int
    card: str = field(repr=False)
    start_t: float
    lost_t: float | None = None
    """When the pad stopped seeing it; None while it does."""
    gone: bool = False
    """Lost for longer than a dropout."""
    quiet_s: float = 99.0
    """How long all the pads had shown nothing new before it."""
    pad_quiet_s: float = 99.0
    others_lying: int = 0
    repeat: bool = False
    """The same card lay on this pad a moment ago."""
    resting_since_t: float = math.inf
    """When it was first seen on this pad, if it has kept coming back."""
    returns: int = 0
    """How often it has come back since then."""
    dragged: bool = False
    """The same card lay on another pad a moment ago."""
    visiting: bool = False
    """It was played on another pad, and is on this one for the first time since."""
    back_alone: bool = False
    """It seemed played on this pad, has been nowhere else since, and is back with no visitor beside it."""
    together: bool = False
    """Another card came to this pad at the same instant."""
    company: int = 0
    """How many other cards have shared its pad with it."""
    pile: int = 0
    """How many other unplayed cards have come and gone with it in an unbroken run."""
    heaped: bool = False
    """That run is more than a glimpse of a hand: it is long, or another of its cards was put down."""
    crowd: int = 0
    """How many different unplayed cards its pad has shown in the last few seconds."""
    twins: list["Appearance"] = field(default_factory=list, repr=False)
    """The same card on other pads at about the same time."""
    entered: bool = False
    """A person entered it on a phone, so it is certainly a play."""

    def length_s(self, now_t: float) -> float:
        return (now_t if self.lost_t is None else self.lost_t) - self.start_t

    def solid(self, now_t: float) -> bool:
        return self.entered or self.length_s(now_t) >= SOLID_S - 1e-6

    def lying(self, now_t: float) -> bool:
        return self.lost_t is None or (not self.gone and self.length_s(now_t) > TAP_S)

    def echo(self, now_t: float) -> bool:
        """A neighbour's pad caught a glimpse of a card that was put down elsewhere."""
        length_s = self.length_s(now_t)
        return not self.solid(now_t) and any(twin.length_s(now_t) > length_s for twin in self.twins)


Played = Mapping[str, Appearance]
"""The cards that the likeliest story takes to be out of their hands, in order, each with the appearance that it was."""
_NONE: Played = {}


class Pads:
    """What lies on the four pads, and what lay there lately."""

    def __init__(self, spares: Collection[str]) -> None:
        self._spares = spares
        self.all: list[Appearance] = []
        self._on: dict[int, dict[str, Appearance]] = {seat: {} for seat in SEATS}
        self._last: dict[tuple[int, str], Appearance] = {}
        self._cleared_t = dict.fromkeys(SEATS, -math.inf)
        self._lost_t = dict.fromkeys(SEATS, -math.inf)
        self._recent: deque[Appearance] = deque(maxlen=12)

    def current(self) -> Iterable[Appearance]:
        """The appearances that are not gone."""
        return (appearance for pad in self._on.values() for appearance in pad.values())

    def recent(self) -> Iterable[Appearance]:
        return self._recent

    def read(self, t: float, seat: int, cards: Collection[str], played: Played = _NONE) -> list[Appearance]:
        """Takes a reading, and returns the appearances that it starts."""
        pad = self._on[seat]
        for card, appearance in pad.items():
            if appearance.lost_t is None and card not in cards:
                appearance.lost_t = self._lost_t[seat] = t
        if not pad and t - self._lost_t[seat] >= _CLEARED_S:
            self._cleared_t[seat] = t
        started = []
        for card in cards:
            known = pad.get(card)
            if known and (known.lost_t is None or known.solid(t) or t - known.lost_t < _BLINK_S):
                known.lost_t = None
                continue
            if known:
                known.gone = True
            pad[card] = self._start(t, seat, card, played)
            started.append(pad[card])
        return started

    def forget_pace(self, t: float) -> None:
        """The table was off for nobody knows how long, so what it saw just before is no longer recent."""
        self._recent.clear()
        self._cleared_t = dict.fromkeys(SEATS, t)

    def enter(self, t: float, seat: int, card: str) -> Appearance:
        appearance = Appearance(len(self.all), seat, card, t, lost_t=t, gone=True, entered=True)
        self.all.append(appearance)
        return appearance

    def expire(self, t: float) -> list[Appearance]:
        """Returns the appearances whose dropout has now lasted too long to be one."""
        gone = [a for a in self.current() if a.lost_t is not None and t - a.lost_t >= DROPOUT_S - 1e-6]
        for appearance in gone:
            appearance.gone = True
            del self._on[appearance.seat][appearance.card]
        return gone

    def _start(self, t: float, seat: int, card: str, played: Played) -> Appearance:
        new = Appearance(len(self.all), seat, card, t)
        elsewhere = (self._last.get((other, card)) for other in SEATS if other != seat)
        new.dragged = any(a and t - (a.lost_t or t) < _MEMORY_S and t - a.start_t > _ECHO_S for a in elsewhere)
        new.others_lying = sum(a.lying(t) for a in self.current())
        for other in self._on[seat].values():
            if other.card != card and other.lying(t):
                new.company += not other.dragged
                other.company += not new.dragged
        run = [other for other in self._on[seat].values() if other.card != card and other.card not in played]
        if run and card not in played:
            new.pile = 1 + max(other.pile for other in run)
            new.heaped = new.pile > _MOST_IN_A_GLIMPSE or any(other.heaped or other.solid(t) for other in run)
            for other in run:
                other.pile, other.heaped = new.pile, new.heaped
        lately = (a for (at, _), a in self._last.items() if at == seat and t - (a.lost_t or t) < _CROWD_S)
        new.crowd = sum(a.card not in played for a in lately)
        before, mid_deal = self._last.get((seat, card)), len(played) > len(SEATS)
        if before and before.lost_t is not None and before.lost_t > max(t - _MEMORY_S, self._cleared_t[seat]):
            # In mid-deal, a card that lay by itself and stayed away is no pile: it was taken back, and is played now.
            taken_back = mid_deal and before.length_s(t) < SETTLED_S < t - before.lost_t
            new.repeat = before.repeat or (before.length_s(t) > TAP_S and (before.heaped or not taken_back))
        # A card that has kept off the pad for a whole trick is not at rest there, however often it came before.
        opened_t = next(iter(played.values())).start_t if mid_deal else -math.inf
        if before and (before.lost_t or t) > max(t - 3 * _AT_REST_S, opened_t):
            new.resting_since_t = min(before.start_t, before.resting_since_t)
            new.returns = before.returns + 1
            new.repeat |= before.start_t - new.resting_since_t > _AT_REST_S and new.returns >= _AT_REST_RETURNS
        if card in played:
            self._note_return(new, played[card])
        for other in self._recent:
            since_s = t - other.start_t
            if (
                other.seat == seat
                and since_s < _TOGETHER_S
                and other.card != card
                and (card in played) == (other.card in played)
            ):
                new.together = other.together = True
            if other.card == card:
                if other.seat != seat and since_s < _ECHO_S:
                    new.twins.append(other)
                    other.twins.append(new)
            elif other.card not in self._spares and (other.solid(t) or other.lost_t is None or not other.together):
                new.quiet_s = since_s
                if other.seat == seat and (new.dragged or not other.dragged):
                    new.pad_quiet_s = since_s
        self.all.append(new)
        self._recent.append(new)
        self._last[seat, card] = new
        return new

    def _note_return(self, new: Appearance, play: Appearance) -> None:
        """A won trick comes back as a whole, so a card that comes back alone may never have been played."""
        lasts = (self._last.get((seat, new.card)) for seat in SEATS)
        since = {seen.seat: seen for seen in lasts if seen and seen.start_t > play.start_t + _ECHO_S}
        near = [seen for seen in self._recent if seen.seat == new.seat and new.start_t - seen.start_t < SETTLED_S]
        if new.seat != play.seat:
            new.visiting = new.seat not in since
            for other in near if new.visiting else ():
                other.back_alone = False
        else:
            last = since.get(new.seat, play)
            stayed = last.start_t - play.start_t < SETTLED_S or (last.back_alone and not last.solid(new.start_t))
            new.back_alone = stayed and since.keys() <= {new.seat} and not any(seen.visiting for seen in near)
