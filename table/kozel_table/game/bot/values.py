"""What is kept of a seat that the bot holds, and what it asks of whoever does its thinking. All of it is secret."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from kozel_engine import Deal


@dataclass(frozen=True, slots=True)
class Row:
    """Its cards as they lie face down. A card that has been played keeps its place, since an undo may return it."""

    t: float
    """When it was tapped."""
    cards: tuple[str | None, ...] = field(repr=False)
    """By place, with None where it is not known what lay there."""
    asked: Mapping[int, tuple[str, ...]] = field(default_factory=dict, repr=False)
    """By trick: the cards that it takes to have left the row, should the pad not have read them."""
    doubted: bool = False
    """The cards do not lie in this order."""
    confirmed: bool = False
    """It was tapped again and came out the same, so if its length does not fit the deal, the deal was misread."""


@dataclass(frozen=True, slots=True)
class Bot:
    level: str
    secret_t: float = 0.0
    """Readings from this time on may show cards that it has yet to play."""
    displaced: str | None = None
    """The name that the seat had before."""
    row: Row | None = None
    turned: tuple[tuple[float, str], ...] = field(default=(), repr=False)
    """Its plays, each with its time. The reading of the deal learns of them from here, and not from its pad."""


@dataclass(frozen=True, slots=True)
class Puzzle:
    """The arguments of `choose_play`."""

    seat: int
    deal: Deal = field(repr=False)
    hand: tuple[str, ...] = field(repr=False)
    seed: int
    level: str
