"""Plays tunes on a passive piezo buzzer.

lgpio's PWM thread sleeps for up to 20 ms while it has nothing to do, and that would come out of a note. So the PWM is
started silent ahead of a tune, and runs until its end: a rest is a duty of 0.
"""

import math
from collections import deque

from kozel_drivers.gpio.library import Gpio
from kozel_drivers.panel import Note, Tune

LEAD_IN = Note(0, 22)


class Buzzer:
    def __init__(self, gpio: Gpio, pin: int) -> None:
        self._pwm = gpio.PWM(pin, 1000)
        self._notes: deque[Note] = deque()
        self._running = False
        self.deadline_s = math.inf

    def start(self, tune: Tune, now_s: float) -> None:
        self._notes = deque([LEAD_IN, *tune])
        self.deadline_s = now_s

    def advance(self, now_s: float) -> None:
        if now_s < self.deadline_s:
            return
        if not self._notes:
            self.silence()
            return
        note = self._notes.popleft()
        self.deadline_s = now_s + note.ms / 1000
        if not self._running:
            self._running = True
            self._pwm.start(0)
        if note.hz:
            self._pwm.ChangeFrequency(note.hz)
        self._pwm.ChangeDutyCycle(50 if note.hz else 0)

    def silence(self) -> None:
        self.deadline_s = math.inf
        if self._running:
            self._running = False
            self._pwm.stop()
