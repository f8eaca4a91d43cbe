"""Four simulated players at one table, match after match."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from kozel_engine import Match, Rules, seat_after
from kozel_table.base.jsondata import Json
from kozel_table.messages.inputs import ReaderOut, Reading
from kozel_table.simulation import between
from kozel_table.simulation.deal_script import DealScript
from kozel_table.simulation.habits import PlayerHabits
from kozel_table.simulation.scene import Scene

_CLEARING_S = 60.0
"""Longer than a phone or a pack lies on a pad."""


@dataclass(frozen=True, slots=True)
class SimulatedMatch:
    inputs: tuple[Reading | ReaderOut, ...]
    match: Match
    """What a faultless table would make of it. A misdeal or another game leaves no deal here."""
    timing: tuple[Json, ...]
    """For each deal: `dealt`, its `plays` and taken-back (`shown`) cards as [t, seat, card], and the `missed` card."""


def usual_rules(habits: PlayerHabits) -> Rules:
    return Rules.from_preset("multi-suit" if habits.several_cards else "classic")


class Evening:
    """The same seed, habits and rules give the same evening."""

    def __init__(
        self,
        seed: int | str,
        habits: PlayerHabits,
        rules: Rules | None = None,
        tell: Callable[[int, str], None] = lambda seat, action: None,
    ) -> None:
        self.scene = Scene(seed, habits, tell)
        self.rules = rules or usual_rules(habits)
        self.deal: DealScript | None = None
        self._dealer = self.scene.any_seat()

    def play_match(self, max_deals: int | None = None) -> SimulatedMatch:
        """In virtual time. Call it again for the next match: the clock and the deal's rotation run on."""
        scene, match = self.scene, Match(self.rules)
        inputs: list[Reading | ReaderOut] = []
        timing: list[Json] = []
        while match.winner is None and len(timing) != max_deals:
            for _ in self.next_deal(match.first_deal):
                inputs += scene.pads.advance(scene.now)
            if self.deal and not self.deal.given_up:
                match = match.add(self.deal.cards.truth(self.deal.tabletop.unread))
                timing.append(self.deal.timing())
        scene.now += _CLEARING_S
        inputs += scene.pads.advance(scene.now)
        return SimulatedMatch(tuple(inputs), match, tuple(timing))

    def next_deal(self, first_deal: bool = False) -> Iterator[None]:
        """A script, as `deal_script` describes. It takes the `rules` of the moment when it starts."""
        if self.scene.chance(self.scene.habits.other_game):
            between.play_another_game(self.scene)
        self.deal = DealScript(self.scene, self.rules, self._dealer, first_deal)
        yield from self.deal.run()
        if not self.deal.given_up:
            self._dealer = seat_after(self._dealer)
        yield
