"""Things that people do on a pad on purpose: hold a control card there, or show a hand card by card."""

import math
from collections.abc import Collection
from dataclasses import dataclass, field

from kozel_table.messages.inputs import CARD_CONTROLS, NO, SEATS
from kozel_table.reading import DROPOUT_S

CONTROL_HOLD_S = 2.0
CONTROL_AWAY_S = 5.0
"""A weak reader loses a lying card for seconds at a time."""
NO_AWAY_S = 2.0
"""People say no to one offer after another, and it accuses nobody."""
SHOWING_LASTS_S = 120.0
_SHOWN_S = 0.1


def _away_s(verb: str) -> float:
    return NO_AWAY_S if verb == NO else CONTROL_AWAY_S


@dataclass(slots=True)
class _Hold:
    """One control card's stay on the table, whichever pads see it."""

    used: bool
    pads: set[int] = field(default_factory=set)
    """Those that it may be on. Cards laid on it can hide it, so only an empty pad shows that it has gone."""
    alone_on: dict[int, float] = field(default_factory=dict)
    """The pads that see it and nothing else, and since when."""
    since_t: float = 0.0
    left_t: float = -math.inf
    """When it was last alone on a pad."""
    gone_t: float = math.inf


class ControlCards:
    """A control card counts after two seconds alone on a pad, and again only once it has been off all pads a while."""

    def __init__(self) -> None:
        self._holds: dict[str, _Hold] = {}
        self._heard: set[int] = set()

    def read(self, t: float, seat: int, faces: Collection[str]) -> None:
        self._holds = {verb: hold for verb, hold in self._holds.items() if t - hold.gone_t < _away_s(verb)}
        for verb in (verb for verb in CARD_CONTROLS if verb in faces):
            hold = self._holds.setdefault(verb, _Hold(used=False))
            hold.used |= seat not in self._heard
            hold.pads.add(seat)
            hold.gone_t = math.inf
            if len(faces) == 1:
                hold.since_t = hold.since_t if hold.alone_on or t - hold.left_t <= DROPOUT_S else t
                hold.alone_on.setdefault(seat, t)
        self._heard.add(seat)
        for verb, hold in self._holds.items():
            if (verb not in faces or len(faces) > 1) and hold.alone_on.pop(seat, None) is not None:
                hold.left_t = -math.inf if faces else t
            if not faces and seat in hold.pads:
                hold.pads.remove(seat)
                hold.gone_t = math.inf if hold.pads else t

    def lose(self, t: float, seat: int) -> None:
        """The pad's reader is out."""
        for hold in self._holds.values():
            if hold.alone_on.pop(seat, None) is not None:
                hold.left_t = t

    def trust_pads(self) -> None:
        """The pads are known to start empty. After a restart they are not, and a card found there has counted."""
        self._heard = set(SEATS)

    def deadline(self) -> float | None:
        waiting = (hold for hold in self._holds.values() if hold.alone_on and not hold.used)
        return min((hold.since_t + CONTROL_HOLD_S for hold in waiting), default=None)

    def due(self, t: float) -> list[tuple[str, int]]:
        """Each card that counts now, with the pad that has seen it longest."""
        ripe = []
        for verb, hold in self._holds.items():
            if hold.alone_on and not hold.used and t >= hold.since_t + CONTROL_HOLD_S:
                hold.used = True
                ripe.append((verb, next(iter(hold.alone_on))))
        return ripe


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
