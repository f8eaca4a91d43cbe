"""Debounced buttons. They are polled: with any edge detection set, lgpio itself wakes 2,000 times a second."""

from collections.abc import Sequence

from kozel_drivers.gpio.library import Gpio

POLL_S = 0.05
"""A press lasts a tenth of a second or more, so it is seen and then seen again."""
SETTLE_S = 0.02
"""A new level counts if it is still there this much later. A bounce or a spike is not."""


class Buttons:
    def __init__(self, gpio: Gpio, pins: Sequence[int | None]) -> None:
        self._read = gpio.input
        self._indexes = [index for index, pin in enumerate(pins) if pin is not None]
        self._pins = [pin for pin in pins if pin is not None]
        for pin in self._pins:
            gpio.setup(pin, gpio.IN, pull_up_down=gpio.PUD_UP)
        # A button that is down at the start is stuck or miswired, and is not a press.
        self._settled = self._last = self._levels()
        self.deadline_s = 0.0 if self._pins else float("inf")

    def poll(self, now_s: float) -> list[int]:
        """The indexes of those that have been pressed, once for each press."""
        if now_s < self.deadline_s:
            return []
        before, levels = self._last, self._levels()
        pressed = []
        if levels != self._settled:
            changes = list(zip(self._settled, before, levels, strict=True))
            pressed = [self._indexes[n] for n, (settled, *seen) in enumerate(changes) if settled and not any(seen)]
            self._settled = [level if level == last else settled for settled, last, level in changes]
        self._last = levels
        self.deadline_s = now_s + (POLL_S if levels == self._settled else SETTLE_S)
        return pressed

    def _levels(self) -> list[int]:
        """High is up."""
        return list(map(self._read, self._pins))
