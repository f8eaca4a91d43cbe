"""How long this chip takes for one try at finding a tag, and so how many tries fit a wait. No I/O and no clock.

The data sheet does not give that time, and reports of it run from 2 ms to 100 ms. So the first requests after a
wake-up are timed: one that finds nothing has used all its tries. The wire and a busy host only ever add to a timing,
which makes the shortest the truest, and errs towards fewer retries. Each timing sets the retries of the next.
"""

TIMINGS = 5
FEWEST_RETRIES = 1
"""The first try may come before a tag has powered up."""
MOST_RETRIES = 100


class Pace:
    def __init__(self) -> None:
        self._timings_s: list[float] = []
        self.try_s: float | None = None

    @property
    def measured(self) -> bool:
        return len(self._timings_s) >= TIMINGS

    def found_nothing(self, retries: int, took_s: float) -> None:
        if not self.measured:
            self._timings_s.append(took_s / (retries + 1))
            self.try_s = min(self._timings_s)

    def retries_for(self, wait_s: float) -> int:
        if not self.try_s:
            return FEWEST_RETRIES
        return max(FEWEST_RETRIES, min(MOST_RETRIES, round(wait_s / self.try_s) - 1))
