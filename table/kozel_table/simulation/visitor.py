"""A person who sits in with the simulated players."""

from dataclasses import dataclass, field

from kozel_table.simulation.pads import SimulatedPads, Thing


@dataclass(slots=True)
class Visitor:
    seat: int | None = None
    laid: dict[str, tuple[float, Thing]] = field(default_factory=dict)
    """Cards on his pad that are not in the trick yet, and when he put them there."""
    moved_t: float = 0.0
    awaited: bool = False

    def take_back_all(self, pads: SimulatedPads) -> None:
        for _, thing in self.laid.values():
            pads.lift(pads.t, thing)
        self.laid = {}
