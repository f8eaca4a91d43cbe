"""Debounced buttons. Edges only say when to look; a press is a level that has held still."""

import math
import time
from collections.abc import Callable

from kozel_drivers.gpio.library import Gpio

SETTLE_S = 0.03
POLL_S = 0.02


class Button:
    def __init__(self, gpio: Gpio, pin: int, wake: Callable[[], None]) -> None:
        self._gpio = gpio
        self._pin = pin
        self._wake = wake
        gpio.setup(pin, gpio.IN, pull_up_down=gpio.PUD_UP)
        # A button that is down at the start is stuck or miswired, and is not a press.
        self._down = self._sampled = self._is_down()
        self._edge_at_s = self._handled_at_s = -math.inf
        try:
            gpio.add_event_detect(pin, gpio.BOTH, callback=self._on_edge)
            self._polled = False
        except RuntimeError:
            # The original RPi.GPIO has no edge detection on kernels from 6.6.
            self._polled = True

    def pressed(self, now_s: float) -> bool:
        """True once for each press."""
        if self._polled and (sample := self._is_down()) != self._sampled:
            self._sampled, self._edge_at_s = sample, now_s
        edge_at_s = self._edge_at_s
        if edge_at_s == self._handled_at_s or now_s < edge_at_s + SETTLE_S:
            return False
        self._handled_at_s = edge_at_s
        was_down, self._down = self._down, self._is_down()
        return self._down and not was_down

    def deadline_s(self, now_s: float) -> float:
        if self._polled:
            return now_s + POLL_S
        return math.inf if self._edge_at_s == self._handled_at_s else self._edge_at_s + SETTLE_S

    def _is_down(self) -> bool:
        return not self._gpio.input(self._pin)

    def _on_edge(self, _pin: int) -> None:
        self._edge_at_s = time.monotonic()
        self._wake()
