"""Which readers are out or lately were. Out means unknown, never empty."""

import math
from collections.abc import Iterable, Mapping

from kozel_table.messages.inputs import SEATS
from kozel_table.reading import costs
from kozel_table.reading.appearances import SOLID_S

DEAD_AFTER_S = 20.0
"""A reader that is out for this long is given up on, and its neighbours' pads stand in for it."""
_LATELY_S = 10.0
_ONE_START_S = 1.0  # After a restart the four readers report within this of each other.


class Outages:
    def __init__(self, since: Iterable[tuple[int, float]], stand_in: Mapping[int, int]) -> None:
        self.since_t = dict(since)
        self._woke_t: list[float] = []
        self._stand_in = stand_in
        self._back_t: dict[int, float] = {}
        self._undisturbed_t = -math.inf
        self._all_out = False

    def begin(self, t: float, seat: int) -> None:
        self.since_t.setdefault(seat, t)
        self._all_out |= len(self.since_t) == len(SEATS)

    def end(self, t: float, seat: int, *, evening_begun: bool, in_deal: bool, trick_lies_on: bool) -> None:
        out_s = t - self.since_t.pop(seat)
        if self._all_out and evening_begun:
            self._woke_t.append(t)
        self._all_out &= bool(self.since_t)
        if trick_lies_on:
            # Then play has not run on at any seat.
            self._undisturbed_t, self._back_t = t, {}
        elif (in_deal or out_s > SOLID_S) and t - self._undisturbed_t > _ONE_START_S:
            self._back_t[seat] = t

    def woke_by(self, t: float) -> float:
        """When the whole table had last come back from being off, in an evening that had begun."""
        return max((woke_t for woke_t in self._woke_t if woke_t < t + _ONE_START_S), default=-math.inf)

    def blind_seats(self, now_t: float) -> dict[int, float]:
        """The seats whose cards may go unread just now, each with what that costs."""
        lately = (seat for seat, t in self._back_t.items() if now_t - t < _LATELY_S)
        blind = dict.fromkeys((*lately, *self._stand_in), costs.WHILE_READER_WAS_OUT)
        return blind | dict.fromkeys(self.since_t.keys() - self._stand_in.keys(), costs.WHILE_READER_OUT)

    def users_of(self, pad: int, now_t: float) -> list[int]:
        """The seats whose cards may be put on this pad."""
        dead = (seat for seat, t in self.since_t.items() if now_t - t >= DEAD_AFTER_S and seat not in self._stand_in)
        guests = [seat for seat, host in self._stand_in.items() if host == pad]
        return [pad, *guests, *(seat for seat in dead if (seat - pad) % 2)]
