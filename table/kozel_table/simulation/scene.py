"""What every part of the simulation shares: the time, the pads, the packs and the four players' manners."""

import math
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from random import Random

from kozel_engine import CARDS, seat_after
from kozel_table.messages.inputs import SEATS
from kozel_table.simulation.habits import PlayerHabits
from kozel_table.simulation.pads import SimulatedPads, Thing


def _pack(name: str) -> dict[str, str]:
    rng = Random(name)
    return {str(card): "04" + rng.randbytes(6).hex().upper() for card in CARDS}


PACKS = (_pack("red"), _pack("blue"))
"""Card to tag. The second pack is enrolled too."""
DECK = {tag: card for pack in PACKS for card, tag in pack.items()}
"""Tag to card, the same for every seed."""


@dataclass(frozen=True, slots=True)
class SeatManner:
    """One player's own ways, kept all evening."""

    think_s: float
    taps: float
    tap_s: float
    clumsiness: float
    """Multiplies the chance of his flashes, cross-talk and dropouts."""


class Scene:
    """`now` is how far the players' moves are planned. It runs ahead of the pads' own time."""

    def __init__(self, seed: int | str, habits: PlayerHabits, tell: Callable[[int, str], None]) -> None:
        self.rng = Random(f"players {seed}")
        self.pads = SimulatedPads(Random(f"pads {seed}"))
        self.habits = habits
        self.tell = tell
        """Takes a seat and what its player does, for a narrator. It names no card."""
        self.now = 1.0
        self.tags = dict(PACKS[0])
        self.out_until = dict.fromkeys(SEATS, 0.0)
        think_s = math.exp(self.rng.uniform(*map(math.log, habits.think_s)))
        self.pace = math.sqrt(think_s / 1.5)
        """Hands vary less than heads: this scales gathering, shuffling and dealing."""
        self.manners = {seat: self._manner(think_s) for seat in SEATS}

    def _manner(self, think_s: float) -> SeatManner:
        taps = self.rng.uniform(0.6, 1.0) if self.chance(self.habits.tappers) else self.habits.tappers / 10
        return SeatManner(think_s * self.span(0.65, 1.5), taps, self.span(0.15, 0.42), self.span(0.3, 1.7))

    def chance(self, chance: float) -> bool:
        return self.rng.random() < chance

    def span(self, low: float, high: float) -> float:
        return self.rng.uniform(low, high)

    def any_seat(self) -> int:
        return self.rng.choice(SEATS)

    def neighbour(self, seat: int) -> int:
        return seat_after(seat, self.rng.choice((1, 3)))

    def pause(self, low_s: float, high_s: float) -> None:
        self.now += self.span(low_s, high_s) * self.pace

    def think(self, seat: int) -> None:
        shortest_s = self.habits.shortest_gap_s
        if self.chance(self.habits.hasty):
            self.now += self.span(shortest_s, shortest_s + 0.2)
        else:
            self.now += max(shortest_s, self.manners[seat].think_s * self.rng.lognormvariate(0, 0.55))

    def put(self, seat: int, cards: Iterable[str], for_s: float | None = None, after_s: float = 0.0) -> Thing:
        return self.pads.put(self.now + after_s, seat, [self.tags[card] for card in cards], for_s)

    def shuffled(self, cards: Iterable[str]) -> list[str]:
        pile = list(cards)
        self.rng.shuffle(pile)
        return pile
