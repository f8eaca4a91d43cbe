"""Turns a driver's sightings into reports of change, and keeps the counts. No I/O and no clock."""

from collections import deque
from collections.abc import Collection
from dataclasses import dataclass

from kozel_drivers.reader import Cause, Outage, ReaderFault, ReaderStats, Report, Scan, TagStats

DROPOUT_S = 0.6
"""A tag that is back this soon never left."""
TAGS_REMEMBERED = 256
_BAD_LINE = {Cause.SILENT, Cause.GARBLED}
"""A bad wire swings between these all night. That is one outage, not a growing log."""


@dataclass(slots=True)
class _Tally:
    last_scan: int
    last_s: float
    reads: int = 1
    misses: int = 0
    dropouts: int = 0


class Pad:
    """Written by one reader's thread. `stats` may be called from any."""

    def __init__(self, report: Report) -> None:
        self._report = report
        self.tags: tuple[str, ...] | None = None
        self.chip: str | None = None
        self.antenna_ok: bool | None = None
        self.try_s: float | None = None
        self.errors = 0
        self.scanned_s = float("-inf")
        self._outage: Outage | None = None
        self._outages = 0
        self._scans = 0
        self._recent_s: deque[float] = deque(maxlen=32)
        self._tallies: dict[str, _Tally] = {}

    def sighted(self, now_s: float, uid: str) -> None:
        """A new tag is reported before its scan ends, unless the rest of the pad is unknown."""
        if self.tags is not None and uid not in self.tags:
            self._change(now_s, (*self.tags, uid))

    def scanned(self, now_s: float, found: Collection[str]) -> None:
        """Only a whole scan can say that a tag has gone."""
        self._scans += 1
        self.scanned_s = now_s
        self._recent_s.append(now_s)
        self._outage = None
        if not found and self.tags == ():
            return
        for uid in found:
            self._count(now_s, uid)
        tags = tuple(uid for uid in dict.fromkeys([*(self.tags or ()), *found]) if uid in found)
        if tags != self.tags:
            self._change(now_s, tags)

    def lost(self, now_s: float, fault: ReaderFault) -> None:
        if self._outage and ({self._outage.cause, fault.cause} <= _BAD_LINE or self._outage.cause == fault.cause):
            return
        self._outages += self._outage is None
        self.tags = None
        self._recent_s.clear()
        self._outage = Outage(now_s, fault.cause, str(fault))
        self._report(self._outage)

    def stats(self) -> ReaderStats:
        recent_s = self._recent_s.copy()
        span_s = recent_s[-1] - recent_s[0] if recent_s else 0.0
        return ReaderStats(
            ok=self.tags is not None,
            outage=self._outage,
            chip=self.chip,
            antenna_ok=self.antenna_ok,
            scans=self._scans,
            scans_per_s=(len(recent_s) - 1) / span_s if span_s else 0.0,
            errors=self.errors,
            outages=self._outages,
            tags={uid: TagStats(t.reads, t.misses, t.dropouts) for uid, t in self._tallies.copy().items()},
            try_s=self.try_s,
        )

    def _change(self, now_s: float, tags: tuple[str, ...]) -> None:
        self.tags = tags
        self._report(Scan(now_s, tags))

    def _count(self, now_s: float, uid: str) -> None:
        if uid.startswith("08"):  # A phone has a new UID at every read, and would push the pack out.
            return
        tally = self._tallies.get(uid)
        if tally is None:
            if len(self._tallies) >= TAGS_REMEMBERED:
                del self._tallies[min(self._tallies, key=lambda known: self._tallies[known].last_s)]
            self._tallies[uid] = _Tally(self._scans, now_s)
            return
        missed = self._scans - tally.last_scan - 1
        if missed and now_s - tally.last_s <= DROPOUT_S:
            tally.misses += missed
            tally.dropouts += 1
        tally.reads += 1
        tally.last_scan, tally.last_s = self._scans, now_s
