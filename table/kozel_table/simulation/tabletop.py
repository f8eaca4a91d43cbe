"""How the cards of one deal reach the pads and leave them, and a log of what really happened."""

from collections.abc import Sequence
from dataclasses import dataclass

from kozel_engine import seat_after
from kozel_table.simulation.pads import Thing
from kozel_table.simulation.scene import Scene

Logged = tuple[float, int, str]
"""When a card was put down, by which seat, and the card."""


@dataclass(frozen=True, slots=True)
class _Lying:
    thing: Thing
    since_t: float


class Tabletop:
    def __init__(self, scene: Scene) -> None:
        self.plays: list[Logged] = []
        self.taken_back: list[Logged] = []
        self.unread: str | None = None
        self.won: list[list[str]] = []
        self._scene = scene
        self._trick: list[str] = []
        self._lying: list[_Lying] = []
        self._all_read_t = 0.0
        self._left_over: tuple[list[str], list[_Lying], int] | None = None
        self._parked: list[Thing] = []

    def lay(self, seat: int, cards: Sequence[str], *, may_go_unread: bool = False) -> None:
        scene, habits = self._scene, self._scene.habits
        self._maybe_cut_reader()
        for index, card in enumerate(cards):
            scene.now += scene.span(0.15, 0.7) if index else 0
            self._log(scene.now, seat, card)
            reader_back_s = scene.out_until[seat] - scene.now
            if may_go_unread and not self.unread and scene.chance(0.4 if reader_back_s > 0.5 else habits.unread):
                self.unread = card
            elif reader_back_s > 0:
                self._lie(seat, card, reader_back_s)
            elif scene.chance(habits.late):
                self._lie(seat, card, scene.span(0.8, 4.0))
            else:
                self._touch(seat, card)

    def lay_and_take_back(self, seat: int, cards: Sequence[str]) -> None:
        scene = self._scene
        things = []
        for card in cards:
            self.taken_back.append((round(scene.now, 3), seat, card))
            things.append(scene.put(seat, [card]))
            scene.now += scene.span(0.15, 0.5)
        scene.now += scene.span(1.2, 2.5) if scene.habits.scanned else scene.span(0.3, 2.0)
        for thing in things:
            scene.pads.lift(scene.now, thing)
        scene.now += scene.span(0.3, 1.5)

    def flash(self, seat: int, hand: Sequence[str]) -> None:
        """A hand sinks over its own pad for a moment."""
        scene = self._scene
        together = scene.chance(0.5)
        for card in scene.shuffled(hand)[: scene.rng.choice((1, 1, 2, 3))]:
            for_s = scene.span(0.04, 0.25)
            scene.put(seat, [card], for_s)
            scene.now += scene.span(0.0, 0.05) if together else for_s + scene.span(0.0, 0.3)
        scene.now += scene.span(0.05, 0.6)

    def end_trick(self, taker: int, *, may_leave_lying: bool) -> None:
        scene = self._scene
        self.gather_left_over()
        scene.now = max(scene.now + max(scene.span(0.6, 2.2) * scene.pace, 0.45), self._all_read_t)
        self._left_over = ([card for card in self._trick if card != self.unread], self._lying, taker)
        self._trick, self._lying = [], []
        if not (may_leave_lying and scene.chance(scene.habits.lead_before_gather)):
            self.gather_left_over()

    def gather_left_over(self) -> None:
        """Gathers the last trick, if it still lies there."""
        if self._left_over is None:
            return
        scene, habits = self._scene, self._scene.habits
        (cards, lying, taker), self._left_over = self._left_over, None
        scene.pause(0.1, 0.6)
        for one in lying:
            self._pick_up(one, scene.now + scene.span(0.0, 0.35))
        scene.now += 0.4
        self.won.append(cards)
        if cards and scene.chance(habits.drag):
            self._drag(cards)
        if scene.chance(habits.park):
            pad = taker if scene.chance(0.7) else seat_after(taker, 2)
            self._parked.append(scene.put(pad, cards, scene.span(3, 90), after_s=scene.span(0.3, 1.0)))

    def look_back(self) -> None:
        """Somebody turns the last trick over on his pad, card by card or all at once."""
        scene = self._scene
        self.gather_left_over()
        seat, spread_s = scene.any_seat(), scene.rng.choice((0.03, 0.5))
        for index, card in enumerate(self.won[-1]):
            scene.put(seat, [card], scene.span(0.6, 3.0), after_s=0.8 + index * spread_s)
        scene.now += 4.0 + len(self.won[-1]) * spread_s

    def clear(self) -> None:
        for pile in self._parked:
            self._scene.pads.lift(self._scene.now + self._scene.span(0.5, 2.0), pile)

    def _log(self, t: float, seat: int, card: str) -> None:
        self.plays.append((round(t, 3), seat, card))
        self._trick.append(card)

    def _touch(self, seat: int, card: str) -> None:
        scene, manner = self._scene, self._scene.manners[seat]
        if scene.chance(scene.habits.crosstalk * manner.clumsiness):
            scene.put(scene.neighbour(seat), [card], scene.span(0.04, 0.22), after_s=scene.span(-0.04, 0.1))
        if scene.chance(manner.taps):
            scene.put(seat, [card], min(max(scene.rng.gauss(manner.tap_s, 0.07), 0.12), 0.5))
            self._all_read_t = max(self._all_read_t, scene.now + 0.55)
        else:
            self._lie(seat, card, 0.0)

    def _lie(self, seat: int, card: str, unread_for_s: float) -> None:
        scene = self._scene
        thing = scene.put(seat, [card], after_s=unread_for_s)
        since_t = scene.now + unread_for_s
        self._lying.append(_Lying(thing, since_t))
        self._all_read_t = max(self._all_read_t, since_t + 0.6)
        older = [one.thing for one in (self._left_over[1] if self._left_over else ()) if one.thing.seat == seat]
        if older and scene.chance(scene.habits.masking):
            self._mask(thing, older[0], since_t)
        elif scene.chance(scene.habits.fidget):
            scene.pads.hide(since_t + scene.span(0.4, 1.0), thing, scene.span(0.6, 1.8))
        elif scene.chance(scene.habits.dropout * scene.manners[seat].clumsiness):
            self._drop_out(thing, since_t)

    def _drop_out(self, thing: Thing, t: float) -> None:
        scene = self._scene
        for _ in range(scene.rng.choice((1, 1, 2, 3, 6))):
            t += 0.12 + scene.rng.expovariate(1.0)
            for_s = scene.span(0.04, 0.5)
            scene.pads.hide(t, thing, for_s)
            t += for_s

    def _mask(self, new: Thing, old: Thing, t: float) -> None:
        scan_s = 0.07
        for scan in range(1, self._scene.rng.randrange(4, 14)):
            self._scene.pads.hide(t + scan * scan_s, new if scan % 2 else old, scan_s)

    def _pick_up(self, one: _Lying, t: float) -> None:
        self._scene.pads.lift(max(t, one.since_t + 0.4), one.thing)

    def _drag(self, cards: list[str]) -> None:
        scene = self._scene
        seat, step, after_s = scene.any_seat(), scene.rng.choice((1, 3)), 0.0
        for _ in range(scene.rng.choice((1, 1, 1, 2, 2, 4))):
            for card in scene.shuffled(cards)[: scene.rng.randint(1, len(cards))]:
                scene.put(seat, [card], scene.span(0.04, 0.35), after_s + scene.span(0.0, 0.2))
            seat, after_s = seat_after(seat, step), after_s + scene.span(0.15, 0.4)

    def _maybe_cut_reader(self) -> None:
        scene = self._scene
        if scene.chance(scene.habits.outage) and scene.now > max(self._all_read_t, *scene.out_until.values()):
            seat, for_s = scene.any_seat(), scene.span(2.0, 8.0)
            scene.pads.cut_reader(scene.now, seat, for_s)
            scene.out_until[seat] = scene.now + for_s
            scene.tell(seat, "has a loose reader cable")
