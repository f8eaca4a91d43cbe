"""Things that people do on a pad on purpose: hold a control card there, or show a hand card by card."""

import math
from collections.abc import Collection
from dataclasses import dataclass, field

from kozel_table.messages.inputs import CONTROLS, SEATS
from kozel_table.reading import DROPOUT_S

CONTROL_HOLD_S = 2.0
SHOWING_LASTS_S = 120.0
_SHOWN_S = 0.1


@dataclass(slots=True)
class _Hold:
    verb: str
    since_t: float
    lost_t: float | None = None
    """When it was last alone on its pad; None while it is."""
    used: bool = False


class ControlCards:
    """A control card counts once, after it has lain alone on a pad for two seconds."""

    def __init__(self) -> None:
        self._holds: dict[int, _Hold] = {}
        self._empty_since: dict[int, float] = {}
        self._heard: set[int] = set()

    def read(self, t: float, seat: int, faces: Collection[str]) -> None:
        # Cards laid on a control card can hide it, so only an empty pad shows that it has been taken away.
        if t - self._empty_since.pop(seat, t) > DROPOUT_S:
            self._holds.pop(seat, None)
        if not faces:
            self._empty_since[seat] = t
        hold, verb = self._holds.get(seat), next((verb for verb in CONTROLS if verb in faces), None)
        if verb and (hold is None or hold.verb != verb):
            self._holds[seat] = hold = _Hold(verb, t, used=seat not in self._heard)
        self._heard.add(seat)
        if hold is None:
            return
        if not faces:
            self.lose(t, seat)
        elif verb is None or len(faces) > 1:
            hold.lost_t = -math.inf
        elif hold.lost_t is not None:
            hold.since_t, hold.lost_t = t if t - hold.lost_t > DROPOUT_S else hold.since_t, None

    def lose(self, t: float, seat: int) -> None:
        """The pad shows nothing, or its reader is out."""
        if (hold := self._holds.get(seat)) and hold.lost_t is None:
            hold.lost_t = t

    def trust_pads(self) -> None:
        """The pads are known to start empty. After a restart they are not, and a card found there has counted."""
        self._heard = set(SEATS)

    def deadline(self) -> float | None:
        waiting = (hold for hold in self._holds.values() if not hold.used and hold.lost_t is None)
        return min((hold.since_t + CONTROL_HOLD_S for hold in waiting), default=None)

    def due(self, t: float) -> list[str]:
        waiting = [hold for hold in self._holds.values() if not hold.used and hold.lost_t is None]
        ripe = [hold for hold in waiting if t >= hold.since_t + CONTROL_HOLD_S]
        for hold in ripe:
            hold.used = True
        return [hold.verb for hold in ripe]


@dataclass(slots=True)
class Showing:
    """A seat shows the cards that it was left with. A pile proves nothing, so it starts the count again."""

    seat: int
    count: int
    possible: Collection[str] = field(repr=False)
    until_t: float
    cards: dict[str, None] = field(default_factory=dict, repr=False)
    _on_pad: tuple[str, float] | None = field(default=None, repr=False)
    _piled: bool = False

    def read(self, t: float, cards: Collection[str]) -> None:
        unplayed = [card for card in cards if card in self.possible]
        self.advance(t)
        if len(unplayed) > 1 or (unplayed and self._on_pad and self._on_pad[0] != unplayed[0]):
            self.cards, self._piled = {}, True
        elif not unplayed:
            self._piled = False
        if not unplayed or self._piled:
            self._on_pad = None
        elif self._on_pad is None:
            self._on_pad = (unplayed[0], t)

    def advance(self, t: float) -> None:
        if self._on_pad and t >= self._on_pad[1] + _SHOWN_S:
            self.cards[self._on_pad[0]] = None

    def deadline(self) -> float:
        waiting = self._on_pad and self._on_pad[0] not in self.cards
        return self._on_pad[1] + _SHOWN_S if self._on_pad and waiting else self.until_t

    def complete(self) -> bool:
        return len(self.cards) >= self.count
