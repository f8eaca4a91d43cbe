"""Stands in for MicroPython's `machine`. Outputs go to standard error; a held button is a file named `down-<pin>`."""

import os
import sys


def report(*words: object) -> None:
    sys.stderr.write(" ".join(str(word) for word in words) + "\n")


def reset() -> None:
    report("reset")
    sys.exit(1)


class Pin:
    IN = 0
    PULL_UP = 1

    def __init__(self, number: int, mode: int = -1, pull: int = -1) -> None:
        if not 0 <= number <= 28:
            raise ValueError("invalid pin")
        self.number = number
        self._pulled_up = mode == self.IN and pull == self.PULL_UP

    def value(self) -> int:
        return int(self._pulled_up and f"down-{self.number}" not in os.listdir("."))


class PWM:
    def __init__(self, pin: Pin) -> None:
        self._pin = pin
        self._hz = 0

    def freq(self, hz: int) -> None:
        if hz < 8:
            raise ValueError("freq too small")
        self._hz = hz

    def duty_u16(self, duty: int) -> None:
        report("tone", self._pin.number, self._hz if duty else 0)
