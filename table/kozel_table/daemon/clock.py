"""The clock that the game runs by, and the date, which it does not need."""

import asyncio
import time
from collections.abc import Callable
from pathlib import Path
from typing import Protocol

EARLIEST_UNIX_S = 1_735_689_600
LATEST_UNIX_S = 4_102_444_800
"""2025 to 2100. A clock outside these has not been set."""
SAME_DATE_S = 60.0
_MOST_PHONES = 64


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


def is_date(unix_s: object) -> bool:
    return isinstance(unix_s, int | float) and EARLIEST_UNIX_S < unix_s < LATEST_UNIX_S


class PhoneDates:
    """Any phone's clock may be wrong, so the one that most agree with is believed. In a tie, that is the first."""

    def __init__(self) -> None:
        self._offsets_s: dict[str, float] = {}

    def believed_after(self, phone: str, offset_s: float) -> float:
        """An offset is a date less the table's own clock."""
        if phone in self._offsets_s or len(self._offsets_s) < _MOST_PHONES:
            self._offsets_s[phone] = offset_s
        offsets_s = self._offsets_s.values()
        return max(offsets_s, key=lambda one: sum(abs(one - other) <= SAME_DATE_S for other in offsets_s))


def known_date(root: Path = Path("/")) -> float | None:
    """A Pi has no battery, and boots with the time at which it was switched off. Only the network sets that right."""
    is_board = (root / "proc/device-tree/model").exists()
    synchronized = (root / "run/systemd/timesync/synchronized").exists()
    now = time.time()
    return now if is_date(now) and (synchronized or not is_board) else None
