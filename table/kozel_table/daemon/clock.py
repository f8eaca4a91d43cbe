"""The clock that the game runs by."""

import asyncio
from collections.abc import Callable
from typing import Protocol


class Timer(Protocol):
    def cancel(self) -> None: ...


class Clock(Protocol):
    """Seconds from any origin, never running backwards."""

    def now(self) -> float: ...

    def at(self, monotonic_s: float) -> float:
        """A reader's timestamp on this clock."""

    def call_at(self, t: float, callback: Callable[[], None]) -> Timer: ...


class LoopClock:
    """The loop's own time, which is `time.monotonic()`: setting the date does not move it."""

    def now(self) -> float:
        return asyncio.get_running_loop().time()

    def at(self, monotonic_s: float) -> float:
        return monotonic_s

    def call_at(self, t: float, callback: Callable[[], None]) -> Timer:
        return asyncio.get_running_loop().call_at(t, callback)
