"""The seats that the bot holds, as everybody may see them. A place is a position in its row, counted from 1."""

from dataclasses import dataclass
from typing import Literal, TypeAlias

BOT_LEVELS = ("strong", "gentle")

BotStatus: TypeAlias = Literal["tap", "ready", "thinking", "play", "wrong"]


@dataclass(frozen=True, slots=True)
class BotView:
    """It names no card, so the lights may have it before the disk does."""

    seat: int
    level: str
    status: BotStatus
    places: tuple[int, ...] = ()
    """Those that hold a card, or that will once it has been tapped."""
    place: int | None = None
    """Whose card is to be turned. During the tapping, where the next card goes."""
    tapped: int = 0
    """How many of `places` the tapping has filled."""
    again: bool = False
    """The row has been tapped before, and did not come out right."""
    due: bool = False
    """The deal is waiting for this seat."""
