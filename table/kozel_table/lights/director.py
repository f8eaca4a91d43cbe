"""Times the passing signs. It has no clock, and keeps no sign that the newest glance does not bear out."""

import math
from collections.abc import Hashable

from kozel_drivers.panel import Picture, Rhythm
from kozel_table.lights.scene import TimedGlance
from kozel_table.lights.signals import CATCH_S, CHEER_S, OFFENCE_S, OUT_OF_TURN_S, paint
from kozel_table.messages.glance import Glance

PAIR_S = 0.6
ANSWER_S = 0.15
SAME_READING_S = 0.05
"""A glance and a `seen` that come this close together are about one card."""


class Director:
    def __init__(self) -> None:
        self._glance: Glance | None = None
        self._pairs = (0, 0)
        self._pair_due_s = math.inf
        self._ends_s: dict[Hashable, float] = {}
        """When each passing sign of the glance ends. An ended one stays here, so that it does not start again."""
        self._answers: dict[int, tuple[bool, float]] = {}
        self._picture = Picture()
        self._changed_s: dict[int, float] = {}
        self._advanced_s = -math.inf

    def show(self, glance: Glance, now_s: float, now_t: float) -> Picture:
        """`now_s` is the director's time, and `now_t` the same moment in the glance's table time."""
        before, self._glance = self._glance, glance
        self._ends_s = self._time_signs(glance, now_s, now_t, first=before is None)
        if before is None or before.match_id != glance.match_id:
            self._pairs = glance.pairs
        # Pairs that were taken away go at once.
        self._pairs = (min(self._pairs[0], glance.pairs[0]), min(self._pairs[1], glance.pairs[1]))
        # The offence and the catch have the board first, and the count waits for them.
        held_s = max([now_s, *(self._ends_s.get(sign, now_s) for sign in (glance.offence, ("catch", glance.catch)))])
        if self._pairs == glance.pairs:
            self._pair_due_s = math.inf
        elif held_s > now_s or not now_s - PAIR_S <= self._pair_due_s <= now_s + PAIR_S:
            self._pair_due_s = held_s + PAIR_S
        old_seats = self._picture.seats
        for seat, (new, old) in enumerate(zip(self.advance(now_s).seats, old_seats, strict=True), start=1):
            if new != old:
                self._changed_s[seat] = now_s
        return self._picture

    def seen(self, seat: int, now_s: float) -> Picture:
        """A light that this very card has just changed has answered already."""
        if seat not in self._answers and now_s - self._changed_s.pop(seat, -math.inf) > SAME_READING_S:
            self._answers[seat] = (self._picture.seats[seat - 1].rhythm == Rhythm.OFF, now_s + ANSWER_S)
        return self.advance(now_s)

    def advance(self, now_s: float) -> Picture:
        glance = self._glance or Glance()
        while now_s >= self._pair_due_s:
            self._count_a_pair(glance)
        self._answers = {seat: answer for seat, answer in self._answers.items() if now_s < answer[1]}
        running = {sign for sign, end_s in self._ends_s.items() if now_s < end_s}
        scene = TimedGlance(
            glance,
            self._pairs,
            offence=glance.offence if glance.offence in running else None,
            catch=glance.catch if ("catch", glance.catch) in running else None,
            cheered=glance.winner if ("won", glance.winner) in running else None,
            out_of_turn=frozenset(seat for seat in glance.out_of_turn if ("out-of-turn", seat) in running),
            answers={seat: lit for seat, (lit, _) in self._answers.items()},
        )
        self._picture = paint(scene)
        self._advanced_s = now_s
        return self._picture

    def deadline_s(self) -> float:
        """When the picture next changes by itself; infinity if it never will."""
        ends_s = [*self._ends_s.values(), *(end_s for _, end_s in self._answers.values())]
        return min([self._pair_due_s, *(end_s for end_s in ends_s if end_s > self._advanced_s)])

    def _time_signs(self, glance: Glance, now_s: float, now_t: float, *, first: bool) -> dict[Hashable, float]:
        lengths_s: dict[Hashable, float] = {("out-of-turn", seat): OUT_OF_TURN_S for seat in glance.out_of_turn}
        if glance.offence:
            # An old offence comes to the top again after a restart, or when a newer one is waived.
            lengths_s[glance.offence] = OFFENCE_S if now_t - glance.offence.at_t < OFFENCE_S else 0
        if glance.catch:
            lengths_s["catch", glance.catch] = 0 if first else CATCH_S
        if glance.winner:
            lengths_s["won", glance.winner] = 0 if first else CHEER_S
        ends_s = {sign: self._ends_s.get(sign, now_s + length_s) for sign, length_s in lengths_s.items()}
        catch = ("catch", glance.catch)
        if glance.offence and catch in ends_s and ends_s[catch] > now_s:
            # The offence hides the whole board, so a catch that comes with it is shown afterwards.
            ends_s[catch] = max(ends_s[catch], ends_s[glance.offence] + CATCH_S)
        return ends_s

    def _count_a_pair(self, glance: Glance) -> None:
        a, b = self._pairs
        self._pairs = (a + 1, b) if a < glance.pairs[0] else (a, b + 1)
        self._pair_due_s = math.inf if self._pairs == glance.pairs else self._pair_due_s + PAIR_S
