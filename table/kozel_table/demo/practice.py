"""One deal between a visitor and three bots. Every card goes through the emulated readers."""

from collections.abc import Callable
from typing import Literal, Protocol

from kozel_engine import Deal
from kozel_table.demo.visitor import Visitor
from kozel_table.messages.commands import Command, SetBoast, ShowHand
from kozel_table.messages.inputs import SEATS
from kozel_table.simulation import between
from kozel_table.simulation.cardplay import Cardplay, Play
from kozel_table.simulation.pads import Thing
from kozel_table.simulation.scene import Scene

_LOOK_S = 0.1
_BOT_S = 1.0
_BOAST_S = 1.5
_TRICK_LIES_S = 1.5
_SECOND_THOUGHTS_S = 2.0
"""How long the bots let a visitor's card lie before they play on it."""
_LONG_LEAD_S = 3.5
"""The same, where he may want to add to his lead."""
_BETWEEN_DEALS_S = 20.0
_SHOWN_S = 0.3

Pace = Literal["real", "planned", "hurried"]


class Room(Protocol):
    """What a practice deal needs of the demo."""

    async def catch_up(self, pace: Pace) -> None:
        """Lets the pads and the table reach `scene.now`."""

    async def tell_table(self, command: Command) -> None: ...

    async def choose_play(self, deal: Deal, hand: list[str], seed: int, level: str) -> Play: ...


class PracticeDeal:
    def __init__(self, room: Room, scene: Scene, visitor: Visitor, cards: Cardplay) -> None:
        self.cards = cards
        self.stage: Literal["dealing", "playing", "scoring", "over"] = "dealing"
        self.given_up = False
        self.awaits_visitor = False
        self.hint: Play = ()
        self.visitors_cards = self.cards.sorted_hand(visitor.seat)
        """As they were dealt, so that each can keep its place on the page."""
        self._room, self._scene, self._visitor = room, scene, visitor
        self._lying: list[Thing] = []
        visitor.boast = None

    @property
    def in_hand(self) -> bool:
        return self.stage == "playing"

    async def run(self) -> None:
        """Returns when the visitor asks for the next deal, or this one is given up."""
        scene, cards, visitor = self._scene, self.cards, self._visitor
        scene.now += _BETWEEN_DEALS_S
        if scene.habits.scanned:
            between.scan_hands(scene, cards.hands)
        await self._wait(1.0, "hurried")
        self.stage = "playing"
        while not (cards.over or self.given_up):
            await (self._visitor_plays() if cards.turn == visitor.seat else self._bot_plays())
            if cards.over or not cards.on_table:
                await self._wait(_TRICK_LIES_S)
                self._gather()
        self.stage = "scoring"
        self._lying += visitor.laid.values()
        visitor.laid = {}
        self._gather()
        if not self.given_up:
            await self._wait(_BETWEEN_DEALS_S, "hurried")
            await self._show_hands()
            self.stage, visitor.wants_deal = "over", False
            await self._wait_until(lambda: visitor.wants_deal)

    async def _wait(self, seconds: float, pace: Pace = "planned") -> None:
        self._scene.now += seconds
        await self._room.catch_up(pace)

    async def _wait_until(self, done: Callable[[], bool]) -> None:
        while not (done() or self.given_up):
            await self._wait(_LOOK_S, "real")

    def _gather(self) -> None:
        for thing in self._lying:
            self._scene.pads.lift(self._scene.now, thing)
        self._lying = []

    async def _think(self, level: str) -> Play:
        cards = self.cards
        # The seed is the deal's own, so that asking for a hint changes nothing that comes after.
        return await self._room.choose_play(cards.truth(None), cards.hands[cards.turn], len(cards.facts.tricks), level)

    async def _bot_plays(self) -> None:
        await self._wait(_BOT_S)
        play = await self._think(self._visitor.level)
        if self.given_up:
            return
        for card in play:
            self._lying.append(self._scene.put(self.cards.turn, [card]))
            await self._wait(0.3)
        self.cards.play(play)

    async def _visitor_plays(self) -> None:
        scene, cards, visitor = self._scene, self.cards, self._visitor
        lies_s = _SECOND_THOUGHTS_S if cards.on_table or cards.rules.lead == "single" else _LONG_LEAD_S
        self.awaits_visitor, visitor.wants_hint = True, False
        while not (self.given_up or (cards.fits(tuple(visitor.laid)) and scene.now >= visitor.moved_t + lies_s)):
            if visitor.boast and cards.may_boast:
                await self._boast(visitor.boast)
            if cards.may_boast:
                self.visitors_cards = cards.sorted_hand(visitor.seat)
            if visitor.wants_hint:
                self.hint, visitor.wants_hint = await self._think("strong"), False
            await self._wait(_LOOK_S, "real")
        self.awaits_visitor, self.hint = False, ()
        if not self.given_up:
            self._lying += visitor.laid.values()
            cards.play(tuple(visitor.laid))
            visitor.laid = {}

    async def _boast(self, suit: str) -> None:
        self._visitor.boast, self.hint = None, ()
        self.cards.boast(suit)
        if spare := self.cards.spares.get(suit):
            self._scene.put(self._visitor.seat, [spare], _BOAST_S)
        else:
            await self._room.tell_table(SetBoast(suit=suit))

    async def _show_hands(self) -> None:
        """After an early end, so that the coach knows every card."""
        for seat in SEATS:
            if self.cards.hands[seat] and not (self._scene.habits.scanned or self.given_up):
                await self._room.tell_table(ShowHand(seat=seat))
                for card in self.cards.hands[seat]:
                    self._scene.put(seat, [card], _SHOWN_S)
                    await self._wait(2 * _SHOWN_S, "hurried")
