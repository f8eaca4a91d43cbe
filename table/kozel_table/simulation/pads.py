"""The physics: what four readers report of the things that lie on their pads. It knows tags, not cards."""

import heapq
import itertools
import math
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from random import Random

from kozel_table.messages.inputs import SEATS, ReaderOut, Reading

_FIRST_READ_S = (0.012, 0.035)
_STACK = 3
"""From this many tags in one pile, they detune each other and at most two answer."""


@dataclass(eq=False, slots=True)
class Thing:
    """A card, a pile or a phone on one pad."""

    seat: int
    tags: list[str]
    answering: list[str] = field(default_factory=list)
    gone: bool = False
    restless: bool = False


class SimulatedPads:
    """Callers plan ahead of `t`; `advance` then plays the plan out."""

    def __init__(self, rng: Random) -> None:
        self.t = 0.0
        self._rng = rng
        self._plan: list[tuple[float, int, int, Callable[[], object]]] = []
        self._order = itertools.count()
        self._things: dict[int, list[Thing]] = {seat: [] for seat in SEATS}
        self._out_until = dict.fromkeys(SEATS, 0.0)
        self._reported: dict[int, tuple[str, ...] | None] = dict.fromkeys(SEATS, ())

    @property
    def next_t(self) -> float:
        return self._plan[0][0] if self._plan else math.inf

    def advance(self, t: float) -> Iterator[Reading | ReaderOut]:
        """Each change that a reader reports up to `t`."""
        while self.next_t <= t:
            self.t, _, seat, change = heapq.heappop(self._plan)
            change()
            things = self._things[seat] = [thing for thing in self._things[seat] if not thing.gone]
            tags = tuple(sorted({tag for thing in things for tag in thing.answering}))
            report = None if self.t < self._out_until[seat] else tags
            if report != self._reported[seat]:
                self._reported[seat] = report
                at = round(self.t, 3)
                yield ReaderOut(at, seat) if report is None else Reading(at, seat, report)
        self.t = max(self.t, t)

    def put(self, t: float, seat: int, tags: Iterable[str], for_s: float | None = None) -> Thing:
        """Puts down one tag or a pile of them, until `lift` or for a time."""
        thing = Thing(seat, [])
        read_t = t + self._rng.uniform(*_FIRST_READ_S)
        self._at(read_t, seat, lambda: self._things[seat].append(thing))
        self.stack(read_t, thing, tags)
        if for_s is not None:
            self.lift(read_t + for_s, thing)
        return thing

    def stack(self, t: float, pile: Thing, tags: Iterable[str]) -> None:
        added = list(tags)

        def grow() -> None:
            pile.tags += added
            if len(pile.tags) < _STACK:
                pile.answering = list(pile.tags)
            elif not pile.restless:
                self._flicker(pile, lambda: self._some_of(pile.tags), (0.07, 0.7))

        self._at(t, pile.seat, grow)

    def lift(self, t: float, thing: Thing) -> None:
        self._at(t, thing.seat, lambda: setattr(thing, "gone", True))

    def hide(self, t: float, thing: Thing, for_s: float) -> None:
        """The thing lies still, but does not answer."""
        self._at(t, thing.seat, lambda: setattr(thing, "answering", []))
        self._at(t + for_s, thing.seat, lambda: setattr(thing, "answering", list(thing.tags)))

    def put_phone(self, t: float, seat: int, for_s: float) -> None:
        """A phone answers each scan with a new random UID."""
        phone = self.put(t, seat, [], for_s)
        self._at(t + 0.05, seat, lambda: self._flicker(phone, self._random_uid, (0.08, 0.4)))

    def cut_reader(self, t: float, seat: int, for_s: float) -> None:
        self._at(t, seat, lambda: self._out_until.update({seat: t + for_s}))
        self._at(t + for_s, seat, lambda: None)

    def _at(self, t: float, seat: int, change: Callable[[], object]) -> None:
        heapq.heappush(self._plan, (max(t, self.t), next(self._order), seat, change))

    def _flicker(self, thing: Thing, answer: Callable[[], list[str]], every_s: tuple[float, float]) -> None:
        if not thing.gone:
            thing.restless = True
            thing.answering = answer()
            self._at(self.t + self._rng.uniform(*every_s), thing.seat, lambda: self._flicker(thing, answer, every_s))

    def _some_of(self, pile: list[str]) -> list[str]:
        # The cards nearest the antenna answer most often.
        within_reach = pile[:4] if self._rng.random() < 0.6 else pile
        return self._rng.sample(within_reach, self._rng.choices((0, 1, 2), (25, 50, 25))[0])

    def _random_uid(self) -> list[str]:
        return ["08" + self._rng.randbytes(3).hex().upper()]
