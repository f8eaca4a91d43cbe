"""One demo table: simulated players put their cards on emulated readers, under the real daemon."""

import asyncio
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from random import Random

from kozel_engine import Deal, Rules
from kozel_table.config import MqttConfig, VoiceConfig, WebConfig
from kozel_table.daemon import Daemon
from kozel_table.daemon.transports import Transports
from kozel_table.demo.clock import SteppedClock
from kozel_table.demo.hardware import Hardware
from kozel_table.demo.practice import Pace, PracticeDeal
from kozel_table.demo.virtual import VirtualTable
from kozel_table.demo.visitor import Visitor
from kozel_table.messages.commands import (
    CallMisdeal,
    ClaimRest,
    Command,
    DealCorrection,
    NewMatch,
    SetBoast,
    SetPlayers,
    TypeResult,
)
from kozel_table.messages.inputs import Reading
from kozel_table.messages.replies import Reply
from kozel_table.messages.state import MatchView
from kozel_table.simulation import DECK, LEVELS, Evening
from kozel_table.simulation.cardplay import Cardplay
from kozel_table.simulation.deal_script import DealScript

_TICK_S = 0.05
"""The longest that a visitor's card or a timer of the game waits, in real time."""
_MOST_CATCH_UP_S = 0.5
_HURRIED_SPEED = 1000.0


@dataclass(frozen=True, slots=True)
class Plan:
    name: str
    players: Sequence[str]
    level: str
    seed: str
    speed: float
    web: WebConfig
    mqtt: MqttConfig | None


class _Overheard(Daemon):
    """The players hear what is said at their table, such as "misdeal"."""

    on_command: Callable[[Command], None]

    async def command(self, command: Command, request_id: str | None = None) -> Reply:
        before = self.state().match
        reply = await super().command(command, request_id)
        if reply.ok and reply.code != "repeated" and not command.preview and not _is_about_the_past(command, before):
            self.on_command(command)
        return reply


def _is_about_the_past(command: Command, match: MatchView) -> bool:
    under_way = sum(not deal.is_open for deal in match.deals) + 1
    return isinstance(command, DealCorrection) and not (
        command.match in (None, match.id) and command.deal in (None, under_way)
    )


class DemoTable:
    def __init__(self, folder: Path, plan: Plan) -> None:
        # For an audience: a steady pace, no long absences, and more slips than a family makes.
        habits = replace(LEVELS[plan.level], think_s=(1.2, 1.7), away_s=15.0, offence=0.02)
        self.plan = plan
        self.evening = Evening(plan.seed, habits)
        self.hardware = Hardware(folder, DECK, min(4 * plan.speed, 50))
        self.virtual = VirtualTable(self.evening.scene, self.hardware.gpio)
        self.ready, self.go = asyncio.Event(), asyncio.Event()
        self._clock = SteppedClock()
        self._due_s = 0.0
        self._has_begun = False
        self._practice_dice = Random(f"practice {plan.seed}")
        self._seated: Visitor | None = None
        self._deal: DealScript | PracticeDeal | None = None
        hands = "scanned" if habits.scanned else "hidden"
        config = self.hardware.config(
            name=plan.name, hands=hands, rules=self.evening.rules, web=plan.web, mqtt=plan.mqtt, voice=VoiceConfig()
        )
        self.on_speech: Callable[[str], None] = lambda words: None
        transports = Transports(open_speaker=lambda config, language: self)
        self.daemon = _Overheard(
            config, gpio=self.hardware.gpio, demo=self.virtual, clock=self._clock, transports=transports
        )
        self.daemon.on_command = self._follow

    async def run(self) -> None:
        """Sets `ready`, waits for `go`, and then plays until it is cancelled."""
        with self.hardware:
            async with self.hardware.running(self.daemon):
                await self.daemon.command(SetPlayers(names=tuple(self.plan.players)))
                self.ready.set()
                await self.go.wait()
                await self._play()

    async def _play(self) -> None:
        while True:
            await self._make_way()
            self.evening.rules = self._rules_for_next_deal()
            await (self._practise(self._seated) if self._seated else self._simulate_deal())

    async def _practise(self, visitor: Visitor) -> None:
        scene, leader = self.evening.scene, self.daemon.state().next_leader or visitor.seat
        scanned, first_deal = scene.habits.scanned, self._next_deal_is_first()
        cards = Cardplay(self.evening.rules, self._practice_dice, leader, scanned=scanned, first_deal=first_deal)
        self._deal = self.virtual.deal = PracticeDeal(self, scene, visitor, cards)
        await self._deal.run()

    async def _simulate_deal(self) -> None:
        """Nobody wants to watch the first shuffle, nor the clearing of a deal for a visitor who has sat down."""
        for _ in self.evening.next_deal(self._next_deal_is_first()):
            deal = self._deal = self.evening.deal
            assert deal
            self._has_begun |= deal.in_hand
            if self.virtual.visitor and not deal.given_up:
                deal.given_up = True
                await self.tell_table(CallMisdeal())
            await self.catch_up("planned" if self._has_begun else "hurried")

    async def _make_way(self) -> None:
        """A visitor starts a match of his own, and so do the simulated players when he has left."""
        while self._seated is not self.virtual.visitor:
            await self.catch_up("hurried")
            visitor = self._seated = self.virtual.visitor
            names = list(self.plan.players)
            if visitor:
                names[visitor.seat - 1] = visitor.name
            self._deal, self._has_begun = None, False
            await self.tell_table(NewMatch())
            await self.tell_table(SetPlayers(names=tuple(names)))

    async def say(self, words: str) -> None:
        """In place of a speaker."""
        self.on_speech(words)

    async def tell_table(self, command: Command) -> None:
        await self.daemon.command(command)

    async def choose_play(self, deal: Deal, hand: list[str], seed: int, level: str) -> tuple[str, ...]:
        return await self.daemon.thinker.choose_play(deal, hand, seed, level)

    async def catch_up(self, pace: Pace) -> None:
        scene = self.evening.scene
        speeds = {"real": 1.0, "planned": self.plan.speed, "hurried": _HURRIED_SPEED}
        while scene.pads.t < scene.now:
            speed = speeds[pace if self._seated is self.virtual.visitor else "hurried"]
            await self._step(min(scene.now, scene.pads.next_t), speed)

    async def _step(self, latest_t: float, speed: float) -> None:
        pads = self.evening.scene.pads
        t = min(latest_t, pads.t + _TICK_S * speed)
        self._due_s = max(self._due_s, time.monotonic() - _MOST_CATCH_UP_S) + (t - pads.t) / speed
        self.virtual.refresh()
        await asyncio.sleep(max(0.0, self._due_s - time.monotonic()))
        for change in pads.advance(t):
            await self._clock.advance(change.t)
            await self.hardware.show(change.seat, change.tags if isinstance(change, Reading) else None)
        await self._clock.advance(t)

    def _rules_for_next_deal(self) -> Rules:
        state = self.daemon.state()
        return state.next_rules if state.match.winner and state.next_rules else state.match.rules

    def _next_deal_is_first(self) -> bool:
        match = self.daemon.state().match
        return bool(match.winner) or all(deal.judged.end in ("open", "misdeal") for deal in match.deals)

    def _follow(self, command: Command) -> None:
        deal = self._deal
        if deal is None or deal.cards.over:
            return
        ends_it = isinstance(command, CallMisdeal | NewMatch | ClaimRest | TypeResult)
        if (ends_it and deal.in_hand) or self._rules_for_next_deal() != deal.cards.rules:
            deal.given_up = True
        elif isinstance(command, SetBoast) and deal.cards.may_boast:
            boast = self.daemon.state().boast
            deal.cards.boast(boast.suit if boast else None)
