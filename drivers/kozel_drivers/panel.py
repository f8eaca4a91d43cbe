"""What every panel of lights can do. The table decides on a picture; the panel keeps it blinking."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, IntEnum
from typing import NamedTuple, Protocol, TypeAlias

SEAT_LAMPS = 4
BOARD_LAMPS = 16
BUTTONS = 6
TICKS = 12
TICK_S = 1 / 6


class Rhythm(IntEnum):
    """Bit n says whether the lamp is lit in tick n of a two-second cycle."""

    OFF = 0
    STEADY = 0b111111111111
    SLOW = 0b000111000111
    FAST = 0b010101010101
    DIP = 0b011111111111
    FLASH = 0b100000000000

    @property
    def blinks(self) -> bool:
        return self not in (Rhythm.OFF, Rhythm.STEADY)

    def lit_at(self, tick: int) -> bool:
        return bool(self >> tick % TICKS & 1)


class Colour(Enum):
    """The values are the letters of the Pico's palette. Plain LEDs ignore colour."""

    WHITE = "w"
    GREEN = "g"
    RED = "r"
    AMBER = "a"
    BLUE = "b"
    VIOLET = "v"


class Lamp(NamedTuple):
    rhythm: Rhythm = Rhythm.OFF
    colour: Colour = Colour.WHITE


DARK = Lamp()


@dataclass(frozen=True, slots=True)
class Picture:
    seats: tuple[Lamp, ...] = (DARK,) * SEAT_LAMPS
    board: tuple[Lamp, ...] = (DARK,) * BOARD_LAMPS
    """In the order of the shift registers' outputs."""

    def starts_blinking(self, before: "Picture") -> bool:
        """Then the cycle starts again, so that the new sign is lit at once and all lamps keep in step."""
        pairs = zip(self.seats + self.board, before.seats + before.board, strict=True)
        return any(new.rhythm != old.rhythm and new.rhythm.blinks for new, old in pairs)


class Note(NamedTuple):
    hz: int
    """0 is a rest."""
    ms: int


Tune: TypeAlias = tuple[Note, ...]


class PanelCause(Enum):
    NO_LIBRARY = "no-library"
    PINS = "pins"
    PORT = "port"
    SILENT = "silent"
    VERSION = "version"


@dataclass(frozen=True, slots=True)
class Trouble:
    cause: PanelCause
    detail: str = ""


OnPress: TypeAlias = Callable[[int], None]
"""Gets the button's index."""
OnTrouble: TypeAlias = Callable[[Trouble | None], None]
"""Gets each change of health, the first included. None means that the panel works."""


class Panel(Protocol):
    """No call raises because of the device, and only `close` may wait. Callbacks come on any thread."""

    def show(self, picture: Picture) -> None: ...

    def play(self, tune: Tune) -> None:
        """Replaces the tune that is playing."""

    def close(self) -> None:
        """Leaves the lamps dark and the buzzer silent."""
