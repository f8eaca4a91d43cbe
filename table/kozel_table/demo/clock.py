"""A table clock that moves only when it is told to."""

import asyncio
import heapq
import itertools
from collections.abc import Callable
from dataclasses import dataclass, field


@dataclass(order=True, slots=True)
class SteppedTimer:
    t: float
    order: int
    callback: Callable[[], object] | None = field(compare=False)

    def cancel(self) -> None:
        self.callback = None


class SteppedClock:
    """It stands still while a reader is busy, so a tap lasts as long as was meant, at any speed and under any load."""

    def __init__(self) -> None:
        self._t = 0.0
        self._timers: list[SteppedTimer] = []
        self._order = itertools.count()

    def now(self) -> float:
        return self._t

    def at(self, monotonic_s: float) -> float:
        return self._t

    def call_at(self, t: float, callback: Callable[[], object]) -> SteppedTimer:
        timer = SteppedTimer(t, next(self._order), callback)
        heapq.heappush(self._timers, timer)
        return timer

    async def advance(self, t: float) -> None:
        # The daemon sets its next timer one turn of the loop after an input or a timer.
        await asyncio.sleep(0)
        while self._timers and self._timers[0].t <= t:
            timer = heapq.heappop(self._timers)
            self._t = max(self._t, timer.t)
            if timer.callback:
                timer.callback()
                await asyncio.sleep(0)
        self._t = max(self._t, t)
