"""A pad as the bot sees it: which cards came to it, and which of them came one after another, as a tapped row does."""

from collections.abc import Collection
from dataclasses import dataclass, field
from itertools import pairwise

from kozel_table.reading import DROPOUT_S

SETTLED_S = 2.5
"""After so long with nothing on the pad, a run of taps may be complete."""
STALLED_S = 15.0
"""After so long it is over, complete or not."""
LYING_S = 2.0
"""No tap takes so long."""
_ECHO_S = 0.6


@dataclass(slots=True, eq=False)
class Touch:
    """One card's stay on the pad, dropouts and all."""

    card: str = field(repr=False)
    start_t: float
    end_t: float | None = None
    played: bool = False
    """It was taken as a play, and so is no part of a run."""

    def length_s(self, now_t: float) -> float:
        return (now_t if self.end_t is None else self.end_t) - self.start_t


class Pad:
    def __init__(self) -> None:
        self.run: list[Touch] = []
        """Different cards, each of which had the pad to itself."""
        self._latest: dict[str, Touch] = {}
        self._piled = False

    def read(self, t: float, cards: Collection[str]) -> list[Touch]:
        """Returns the touches that begin."""
        was_empty, new = not self._loose(), []
        for touch in self.lying():
            touch.end_t = None if touch.card in cards else t
        for card in cards:
            known = self._latest.get(card)
            if known and (known.end_t is None or t - known.end_t < DROPOUT_S):
                known.end_t = None
            else:
                self._latest[card] = Touch(card, t)
                new.append(self._latest[card])
        # A reader may show a pile as one card after another, but never with an empty pad between them.
        self._piled = bool(self._loose()) and (self._piled or len(self._loose()) > 1 or bool(new and not was_empty))
        if self._piled:
            self.run = []
        elif new:
            self.run = _continued(self.run, new[0])
        return new

    def lose(self) -> None:
        """Its reader is out, so cards may go by unseen."""
        self.run, self._latest = [], {}

    def lying(self) -> list[Touch]:
        return [touch for touch in self._latest.values() if touch.end_t is None]

    def latest(self, card: str) -> Touch | None:
        return self._latest.get(card)

    def has_lain(self, card: str, since_t: float, now_t: float) -> bool:
        touch = self._latest.get(card)
        return touch is not None and touch.start_t <= since_t and now_t - (touch.end_t or now_t) < DROPOUT_S

    def is_source_of(self, echo: Touch, now_t: float) -> bool:
        """Whether another pad only caught a card that was put on this one."""
        own = self._latest.get(echo.card)
        return (
            own is not None and abs(own.start_t - echo.start_t) < _ECHO_S and own.length_s(now_t) > echo.length_s(now_t)
        )

    def _loose(self) -> list[Touch]:
        return [touch for touch in self.lying() if not touch.played]

    def quiet_t(self) -> float | None:
        """Since when the run has been waiting for its next card."""
        return self.run[-1].end_t if self.run and not self._loose() else None


def _continued(run: list[Touch], new: Touch) -> list[Touch]:
    """A card that comes again shows that somebody has started afresh: after the longest pause since it last came."""
    cards = [touch.card for touch in run]
    if new.card not in cards:
        return [*run, new]
    if new.card == cards[-1]:
        return [*run[:-1], new]
    since = [*run[cards.index(new.card) :], new]
    pauses_s = [later.start_t - earlier.start_t for earlier, later in pairwise(since)]
    return since[pauses_s.index(max(pauses_s)) + 1 :]
