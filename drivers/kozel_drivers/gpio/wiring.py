"""Which pin does what, in BCM numbers."""

from dataclasses import dataclass

from kozel_drivers.panel import BUTTONS


@dataclass(frozen=True, slots=True)
class Wiring:
    seats: tuple[int, ...] = (17, 27, 22, 23)
    data: int = 24
    clock: int = 25
    latch: int = 16
    buzzer: int | None = None
    buttons: tuple[int | None, ...] = (None,) * BUTTONS
    """Each closes to ground."""

    @property
    def outputs(self) -> list[int]:
        return [*self.seats, self.data, self.clock, self.latch, *([] if self.buzzer is None else [self.buzzer])]

    @property
    def inputs(self) -> list[int]:
        return [pin for pin in self.buttons if pin is not None]


GUIDE = Wiring(buzzer=18, buttons=(19, 20, 21, 26, 6, 7))
"""The build guide's wiring, with every optional part."""
