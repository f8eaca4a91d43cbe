"""What the table has learnt about the people at it: counts, which fade, added to what it expects of strangers."""

from collections.abc import Callable
from copy import copy
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import repeat

from kozel_table.messages.inputs import SEATS
from kozel_table.reading import model
from kozel_table.reading.story import BoastHabit

_PLAYS_KEPT, _DEALS_KEPT, _PLAY_KEPT_S = 60.0, 10.0, 1500.0
"""How much is remembered. People change seats without saying so."""
_STRANGERS_PLAYS, _STRANGERS_DEALS, _STRANGERS_S = 5.0, 2.0, 60.0
"""How much experience the first expectations are worth."""
_HAND_STAYS = (model.FLASH_STAYS, model.HOVER_STAYS, model.REST_STAYS)


@dataclass(slots=True)
class Tally:
    """How often something happened, in how many occasions or seconds."""

    times: float = 0.0
    among: float = 0.0

    def add(self, times: float, among: float, kept: float) -> None:
        fade = max(0.0, 1 - among / kept)
        self.times, self.among = self.times * fade + times, self.among * fade + among

    def rate(self, expected: float, worth: float) -> float:
        return (self.times + expected * worth) / (self.among + worth)


@dataclass(slots=True)
class SeatHabits:
    stays: list[Tally] = field(default_factory=lambda: [Tally() for _ in model.PLAY_STAYS])
    flashes: Tally = field(default_factory=Tally)
    hovers: Tally = field(default_factory=Tally)
    rests: Tally = field(default_factory=Tally)
    returns: Tally = field(default_factory=Tally)
    unread: Tally = field(default_factory=Tally)
    moved: list[Tally] = field(default_factory=lambda: [Tally() for _ in SEATS])
    """Its plays on each other seat's pad."""

    def play_stays(self) -> list[float]:
        return [each.rate(chance, _STRANGERS_PLAYS) for each, chance in zip(self.stays, model.PLAY_STAYS, strict=True)]

    def hand_seen_per_s(self) -> list[float]:
        """For each span."""
        flash = max(self.flashes.rate(model.FLASH_PER_S, _STRANGERS_S), model.FLASH_PER_S)
        hover = self.hovers.rate(model.HOVER_PER_S, _STRANGERS_S)
        rest = self.rests.rate(model.REST_PER_S, 5 * _STRANGERS_S)
        return [flash * a + hover * b + rest * c for a, b, c in zip(*_HAND_STAYS, strict=True)]

    def again_chance(self) -> float:
        return min(model.RESTLESS.chance, self.returns.rate(model.AGAIN.chance, 4 * _STRANGERS_PLAYS))

    def unread_chance(self, gaps: int, plays: int) -> float:
        """Given this deal's counts so far."""
        times = self.unread.times + gaps + model.UNREAD * _STRANGERS_PLAYS
        return times / (self.unread.among + plays + _STRANGERS_PLAYS)

    def moved_chance(self, pad: int, times: int, plays: int) -> float:
        """Given this deal's counts so far."""
        known = self.moved[pad - 1]
        return Tally(known.times + times, known.among + plays).rate(model.ON_ANOTHER_PAD, _STRANGERS_PLAYS)

    def note_play(self, span: int) -> None:
        for number, tally in enumerate(self.stays):
            tally.add(number == span, 1, _PLAYS_KEPT)
        self.returns.add(0, 1, _PLAYS_KEPT)

    def note_hand(self, span: int, chance: float) -> None:
        is_at_rest = span == len(model.SPAN_EDGES_S)
        (self.rests if is_at_rest else self.hovers if model.HOVER_STAYS[span] else self.flashes).times += chance

    def note_time(self, s: float) -> None:
        for tally in (self.flashes, self.hovers, self.rests):
            tally.add(0, s, _PLAY_KEPT_S)

    def note_deal(self, gaps: int, moved_to: list[int], plays: int) -> None:
        self.unread.add(gaps, plays, _PLAYS_KEPT / 2)
        for pad, tally in enumerate(self.moved, 1):
            tally.add(moved_to.count(pad), plays, _PLAYS_KEPT / 2)


@dataclass(slots=True)
class Habits:
    seats: list[SeatHabits] = field(default_factory=lambda: [SeatHabits() for _ in range(4)])
    answer_s: float = model.ANSWER_S
    passed_on: Tally = field(default_factory=Tally)
    spoken: Tally = field(default_factory=Tally)
    face_up: Tally = field(default_factory=Tally)
    late: Tally = field(default_factory=Tally)
    left_lying: Tally = field(default_factory=Tally)
    slow_dealing: Tally = field(default_factory=Tally)

    def unread_chances(self) -> Callable[[tuple[int, ...], int], list[float]]:
        """For each seat as it is now, by the seats' gaps in this deal and the plays that each has made."""
        seats = [SeatHabits(unread=copy(each.unread)) for each in self.seats]
        return lru_cache(maxsize=256)(lambda gaps, plays: [*map(SeatHabits.unread_chance, seats, gaps, repeat(plays))])

    def late_chance(self) -> float:
        return max(model.LEAST_LATE, self.late.rate(model.LATE, 4 * _STRANGERS_PLAYS))

    def note_late(self, late: int, plays: int) -> None:
        self.late.add(late, plays, 4 * _PLAYS_KEPT)

    def left_lying_chance(self) -> float:
        return self.left_lying.rate(model.LEFT_LYING, _STRANGERS_PLAYS)

    def note_left_lying(self, answers: list[bool]) -> None:
        self.left_lying.add(sum(answers), len(answers), _PLAYS_KEPT)

    def slow_dealing_chance(self) -> float:
        return self.slow_dealing.rate(model.SLOW_DEALING, _STRANGERS_DEALS)

    def passes_on_chance(self) -> float:
        return max(0.25, self.passed_on.rate(model.LEAD_PASSES_ON, _STRANGERS_DEALS))

    def mostly_passes_on(self) -> bool:
        return self.passed_on.times > 0 and self.passes_on_chance() > 0.5

    def is_known_to_pass_on(self) -> bool:
        """From these people's own deals, and not from what is expected of strangers."""
        return self.passed_on.times > model.PASSES_TO_KNOW and self.passes_on_chance() >= model.TO_TRUST_THE_LEAD

    def boasts(self, way: BoastHabit) -> Tally:
        return self.spoken if way == "spoken" else self.face_up

    def spoken_chance(self) -> float:
        return min(0.8, self.spoken.rate(model.SPOKEN_BOAST, _STRANGERS_DEALS))

    def face_up_chance(self) -> float:
        return min(0.95, self.face_up.rate(model.FACE_UP_BOAST, _STRANGERS_DEALS))

    def note_hand_down(self, span: int, chance: float) -> None:
        for seat in self.seats:
            seat.note_hand(span, chance * model.HAND_DOWN_TEACHES)

    @staticmethod
    def note(tally: Tally, happened: bool) -> None:
        tally.add(happened, 1, _DEALS_KEPT)
