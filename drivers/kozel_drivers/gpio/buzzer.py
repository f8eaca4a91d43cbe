"""Plays tunes on a passive piezo buzzer."""

import math
from collections import deque

from kozel_drivers.gpio.library import Gpio
from kozel_drivers.panel import Note, Tune


class Buzzer:
    def __init__(self, gpio: Gpio, pin: int) -> None:
        self._pwm = gpio.PWM(pin, 1000)
        self._notes: deque[Note] = deque()
        self._sounding = False
        self.deadline_s = math.inf

    def start(self, tune: Tune, now_s: float) -> None:
        self._notes = deque(tune)
        self.deadline_s = now_s

    def advance(self, now_s: float) -> None:
        if now_s < self.deadline_s:
            return
        self.silence()
        if not self._notes:
            self.deadline_s = math.inf
            return
        note = self._notes.popleft()
        self.deadline_s = now_s + note.ms / 1000
        if note.hz:
            self._pwm.ChangeFrequency(note.hz)
            self._pwm.start(50)
            self._sounding = True

    def silence(self) -> None:
        if self._sounding:
            self._sounding = False
            self._pwm.stop()
