"""A person who has taken a seat in the demo, and what he has asked for."""

from dataclasses import dataclass, field

from kozel_table.simulation.pads import Thing


@dataclass(eq=False, slots=True)
class Visitor:
    """The page writes here, and the practice deal reads it when it next looks."""

    seat: int
    name: str
    level: str
    """Of the three bots."""
    phone: str
    """Tells his page from those that only watch."""
    laid: dict[str, Thing] = field(default_factory=dict)
    """Cards on his pad that are not in the trick yet."""
    moved_t: float = 0.0
    boast: str | None = None
    wants_hint: bool = False
    wants_deal: bool = False
