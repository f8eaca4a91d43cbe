"""The path from an input to the lights and the listeners. Nothing on it waits."""

import asyncio
import logging
from collections.abc import Callable, Mapping
from dataclasses import replace

from kozel_table.base.logs import contained
from kozel_table.daemon.clock import Clock, Timer
from kozel_table.daemon.publisher import Publisher
from kozel_table.daemon.recovery import RecoveringGame
from kozel_table.game.bot.values import Puzzle
from kozel_table.game.step import Step
from kozel_table.messages.commands import Command
from kozel_table.messages.events import CardSeen, Event
from kozel_table.messages.glance import Glance
from kozel_table.messages.inputs import BotChose, DeckChanged, Input, ReaderOut, Reading, Request
from kozel_table.messages.replies import Reply
from kozel_table.messages.state import MatchRecord

log = logging.getLogger(__name__)

_PAUSE_AFTER_FAILURE_S = 0.5
_HEAD_START_S = 0.002
"""Weighing a card holds the loop for longer than reading it took, so the outputs get this long to send `seen`."""


class Dispatcher:
    def __init__(
        self,
        recovering: RecoveringGame,
        publisher: Publisher,
        clock: Clock,
        start_t: float,
        *,
        show: Callable[[Glance, float], None],
        on_settled: Callable[[], None],
    ) -> None:
        """`on_settled` is called after each burst of inputs, when the urgent work is done."""
        self.glance = Glance()
        self.idle = False
        self.puzzle: Puzzle | None = None
        self._recovering, self._publisher, self._clock = recovering, publisher, clock
        self._show, self._on_settled = show, on_settled
        self._offset_s = start_t - clock.now()
        self._timer: Timer | None = None
        self._answered: Reading | None = None
        """A reading that the lights and `seen` have answered, and that the game has yet to be fed."""
        self._events: list[Event] = []
        self._waiting: list[asyncio.Future[None]] = []
        self._changed = self._settling = self._closed = False

    def now_t(self) -> float:
        return self._table_time(self._clock.now())

    def read(self, seat: int, tags: tuple[str, ...] | None, at_s: float | None = None) -> None:
        self._catch_up()
        t = self.now_t() if at_s is None else self._table_time(self._clock.at(at_s))
        if tags is None:
            self._feed(ReaderOut(t, seat))
        elif not self._answer(reading := Reading(t, seat, tags)):
            self._feed(reading)

    def change_deck(self, tags: Mapping[str, str]) -> None:
        self._catch_up()
        self._recovering.deck = tags
        self._feed(DeckChanged(self.now_t(), tags))

    def command(self, command: Command, request_id: str | None = None) -> Reply:
        self._catch_up()
        return self._feed(Request(self.now_t(), command, request_id)).reply or Reply(ok=True)

    def announce(self, event: Event) -> None:
        """One that the game has no part in."""
        self._publisher.send(replace(event, t=self.now_t()))

    def choose(self, puzzle: Puzzle, cards: tuple[str, ...]) -> None:
        """The bot's play, unless the deal has moved on while it thought."""
        self._advance(self.now_t())
        if not self._closed and self._recovering.ask(lambda game: game.puzzle()) == puzzle:
            self._feed(BotChose(self.now_t(), puzzle.seat, cards))

    def recall(self, record: MatchRecord) -> None:
        self._catch_up()
        self._take(self._recovering.recall(record))

    async def published(self) -> None:
        """Returns when all that has been fed so far is in the public state."""
        self._catch_up()
        future: asyncio.Future[None] = asyncio.get_running_loop().create_future()
        self._waiting.append(future)
        self._settle_soon()
        await future

    def close(self) -> None:
        self._catch_up()
        self._closed = True
        if self._timer:
            self._timer.cancel()

    def _table_time(self, clock_s: float) -> float:
        """Whole milliseconds, as in the journal, and never the same twice: a restart sorts inputs by it alone."""
        return round(max(clock_s + self._offset_s, self._recovering.game.t + 0.001), 3)

    def _answer(self, reading: Reading) -> bool:
        """The card that is due is answered before the game weighs it."""
        with contained(log, "Answering a card"):
            if glance := self._recovering.game.foresee(reading):
                self._show(glance, reading.t)
                self._publisher.send(CardSeen(reading.seat, t=reading.t))
                self._answered = reading
                self._clock.call_at(self._clock.now() + _HEAD_START_S, self._catch_up)
        return self._answered is reading

    def _catch_up(self) -> None:
        """Comes before anything else reaches the game, so that it gets its inputs in order."""
        reading, self._answered = self._answered, None
        if reading:
            step = self._recovering.feed(reading)
            self._take(replace(step, events=tuple(event for event in step.events if not isinstance(event, CardSeen))))

    def _advance(self, t: float) -> None:
        self._catch_up()
        self._take(self._recovering.advance(t))

    def _feed(self, fed: Input) -> Step:
        step = self._recovering.feed(fed)
        self._take(step)
        return step

    def _take(self, step: Step) -> None:
        with contained(log, "Showing the lights"):
            self.glance = self._recovering.ask(lambda game: game.glance())
            self._show(self.glance, self._recovering.game.t)
        for event in step.events:
            if event.at_once:
                self._publisher.send(event)
            else:
                self._events.append(event)
        self._changed |= step.changed
        self._settle_soon()

    def _settle_soon(self) -> None:
        """A later turn of the loop, so that the tasks woken by `seen` send it before the state is built."""
        if not self._settling:
            self._settling = True
            asyncio.get_running_loop().call_soon(self._settle)

    def _settle(self) -> None:
        self._settling = False
        view = None
        with contained(log, "Building the state"):
            self.idle, deadline_t = self._recovering.ask(lambda game: (game.idle, game.deadline()))
            self._wake_at(deadline_t)
            self.puzzle = self._recovering.ask(lambda game: game.puzzle())
            if self._changed or self._recovering.is_new:
                view = self._recovering.ask(lambda game: game.state())
        events, waiting, self._events, self._waiting, self._changed = self._events, self._waiting, [], [], False
        if events or view or waiting:
            self._publisher.hold(events, view, waiting)
        self._on_settled()

    def _wake_at(self, deadline_t: float | None) -> None:
        if self._timer:
            self._timer.cancel()
        if deadline_t is None or self._closed:
            return
        if self._recovering.failures:
            deadline_t = max(deadline_t, self.now_t() + _PAUSE_AFTER_FAILURE_S)
        t = deadline_t
        self._timer = self._clock.call_at(t - self._offset_s, lambda: self._advance(t))
