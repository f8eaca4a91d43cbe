"""The date, which the game needs only for the history: the machine's if that can be trusted, else the phones'."""

import asyncio
import time
from collections.abc import Callable
from pathlib import Path

EARLIEST_UNIX_S = 1_735_689_600
LATEST_UNIX_S = 4_102_444_800
"""2025 to 2100. A clock outside these has not been set."""
SAME_DATE_S = 60.0
_MOST_PHONES = 64


class DateFollower:
    """An offset is a date less the loop's time."""

    def __init__(self, known_date: Callable[[], float | None], on_date: Callable[[float], object]) -> None:
        self._known_date, self._on_date = known_date, on_date
        self._offset_s: float | None = None
        self._phone_offsets_s: dict[str, float] = {}

    def look(self) -> None:
        if (unix_s := self._known_date()) is not None:
            self._follow(unix_s - _now_s())

    def offer(self, unix_s: float, phone: str) -> None:
        """Any phone's clock may be wrong, so the one that most agree with is believed. In a tie, that is the first."""
        if not is_date(unix_s) or self._known_date() is not None:
            return
        if phone in self._phone_offsets_s or len(self._phone_offsets_s) < _MOST_PHONES:
            self._phone_offsets_s[phone] = unix_s - _now_s()
        offsets_s = self._phone_offsets_s.values()
        self._follow(max(offsets_s, key=lambda one: sum(abs(one - other) <= SAME_DATE_S for other in offsets_s)))

    def repeat(self) -> None:
        if self._offset_s is not None:
            self._on_date(self._offset_s + _now_s())

    def _follow(self, offset_s: float) -> None:
        if self._offset_s is None or abs(offset_s - self._offset_s) > SAME_DATE_S:
            self._offset_s = offset_s
            self.repeat()


def _now_s() -> float:
    return asyncio.get_running_loop().time()


def is_date(unix_s: object) -> bool:
    return isinstance(unix_s, int | float) and EARLIEST_UNIX_S < unix_s < LATEST_UNIX_S


def known_date(root: Path = Path("/")) -> float | None:
    """A Pi has no battery, and boots with the time at which it was switched off. Only the network sets that right."""
    is_board = (root / "proc/device-tree/model").exists()
    synchronized = (root / "run/systemd/timesync/synchronized").exists()
    now = time.time()
    return now if is_date(now) and (synchronized or not is_board) else None
