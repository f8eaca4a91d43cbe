"""The buzzer and the buttons. Neither ever waits."""

import time

import machine

SETTLE_MS = 30


def parse_tune(words):
    """Each word is `hz:ms`, and 0 Hz is a rest."""
    notes = [tuple(int(number) for number in word.split(":")) for word in words]
    for hz, ms in notes:
        if not (hz == 0 or 100 <= hz <= 10000) or not 0 < ms <= 2000:
            raise ValueError("note")
    return notes


class Buzzer:
    def __init__(self, pin):
        self._pwm = machine.PWM(machine.Pin(pin))
        self._notes = []
        self._due_ms = None
        self._pwm.duty_u16(0)

    def play(self, notes, now_ms):
        self._notes = notes
        self._due_ms = now_ms
        self.advance(now_ms)

    def advance(self, now_ms):
        if self._due_ms is None or time.ticks_diff(now_ms, self._due_ms) < 0:
            return
        self._pwm.duty_u16(0)
        self._due_ms = None
        if self._notes:
            hz, ms = self._notes.pop(0)
            self._due_ms = time.ticks_add(now_ms, ms)
            if hz:
                self._pwm.freq(hz)
                self._pwm.duty_u16(32768)


class Button:
    def __init__(self, pin):
        self._pin = machine.Pin(pin, machine.Pin.IN, machine.Pin.PULL_UP)
        # A button that is down at the start is stuck or miswired, and is not a press.
        time.sleep(0.001)
        self._down = not self._pin.value()
        self._differs_since_ms = None

    def pressed(self, now_ms):
        """True once for each press."""
        if (not self._pin.value()) == self._down:
            self._differs_since_ms = None
        elif self._differs_since_ms is None:
            self._differs_since_ms = now_ms
        elif time.ticks_diff(now_ms, self._differs_since_ms) >= SETTLE_MS:
            self._differs_since_ms = None
            self._down = not self._down
            return self._down
        return False
