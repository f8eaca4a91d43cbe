"""What the table has learnt about the people at it."""

import math
from collections.abc import Iterable
from dataclasses import dataclass, replace
from itertools import pairwise
from statistics import median
from typing import Self

from kozel_table.reading.appearances import TAP_S, Appearance

SLAP_S = 0.11
_Counts = tuple[float, float, float]
_STRANGER: _Counts = (0.05, 0.75, 1.4)
_PLAYS_PER_GLIMPSE = 12.0
"""At a careless table, which is what the costs assume."""
_STEADIEST = 2.5
_KEEP = 0.6  # A deal's share in what is remembered after the next: people swap seats without saying so.


def touch(length_s: float) -> int:
    """0 for a slap, 1 for a tap, 2 for a card left lying."""
    return (length_s >= SLAP_S) + (length_s > TAP_S)


def _gaps_s(plays: list[Appearance]) -> list[float]:
    return [later.start_t - earlier.start_t for earlier, later in pairwise(plays)]


@dataclass(frozen=True, slots=True)
class Habits:
    touches: tuple[_Counts, ...] = ((0.0, 0.0, 0.0),) * 4
    """For each seat, how many recent plays were slapped, tapped and left lying."""
    gap_s: float = 1.6
    """The usual time from one play to the next."""
    deals: float = 0.0
    surprise_leaders: float = 0.0
    """Deals that were not led by the dealer's left."""
    shown_boasts: float = 0.0
    unshown_boasts: float = 0.0
    plays: float = 0.0
    glimpses: float = 0.0
    """Unplayed cards that a pad saw for a moment, in as many plays."""

    def touch_costs(self, seat: int, plays: Iterable[Appearance], now_t: float) -> tuple[float, ...]:
        """The cost of each kind of touch, given this seat's plays so far in the deal."""
        counts = [prior + learnt for prior, learnt in zip(_STRANGER, self.touches[seat - 1], strict=True)]
        for play in plays:
            if play.seat == seat and not play.entered:
                counts[touch(play.length_s(now_t))] += 1
        return tuple(-math.log(max(count / sum(counts), 0.005)) for count in counts)

    def steadiness(self, plays: int, glimpses: int) -> float:
        """How much less likely a glimpse is here than at a careless table, given this deal's counts so far."""
        rarer = (self.plays + plays + _PLAYS_PER_GLIMPSE) / (self.glimpses + glimpses + 1) / _PLAYS_PER_GLIMPSE
        return min(_STEADIEST, max(0.0, math.log(rarer)))

    def usual_gap_s(self, plays: list[Appearance]) -> float:
        """The slower of what earlier deals taught and what these plays show."""
        gaps = _gaps_s(plays[-9:])
        return max(self.gap_s, median(gaps)) if len(gaps) >= 2 else self.gap_s

    def surprise_leader_cost(self) -> float:
        return min(7.0, -math.log((self.surprise_leaders + 0.01) / (self.deals + 1) / 3))

    def unshown_boast_chance(self) -> float:
        """How often people boast, times how often they then lay no card to show it."""
        boasts = self.shown_boasts + self.unshown_boasts
        return min(0.6, (boasts + 0.6) / (self.deals + 2) * (self.unshown_boasts + 0.15) / (boasts + 0.5))

    def after(
        self, plays: list[Appearance], glimpses: int, now_t: float, *, surprise: bool, boast: bool, shown: bool
    ) -> Self:
        """What is known once a deal with these plays has ended."""
        counts = [[count * _KEEP for count in seat] for seat in self.touches]
        for play in plays:
            if not play.entered:
                counts[play.seat - 1][touch(play.length_s(now_t))] += 1
        gaps = _gaps_s(plays)
        return replace(
            self,
            touches=tuple((slaps, taps, lies) for slaps, taps, lies in counts),
            gap_s=(self.gap_s + median(gaps)) / 2 if len(gaps) >= 8 else self.gap_s,
            deals=self.deals * 0.9 + 1,
            surprise_leaders=self.surprise_leaders * 0.9 + surprise,
            shown_boasts=self.shown_boasts * 0.9 + (boast and shown),
            unshown_boasts=self.unshown_boasts * 0.9 + (boast and not shown),
            plays=self.plays * 0.9 + len(plays),
            glimpses=self.glimpses * 0.9 + glimpses,
        )
