"""Starts the table's parts, offers them to the pages and MQTT, and stops them."""

import asyncio
import logging
import random
from collections.abc import Awaitable, Callable, Coroutine, Mapping
from contextlib import AbstractAsyncContextManager, AbstractContextManager, AsyncExitStack, suppress
from functools import partial
from pathlib import Path
from typing import Any

from kozel_drivers.reader import Outage, ReaderStats
from kozel_table.base.logs import contained, without_message
from kozel_table.config import Config
from kozel_table.daemon import backups, faults
from kozel_table.daemon.bots import BotPlayer
from kozel_table.daemon.clock import Clock, LoopClock
from kozel_table.daemon.dates import DateFollower
from kozel_table.daemon.deck_watcher import DeckWatcher
from kozel_table.daemon.disk import Disk
from kozel_table.daemon.dispatcher import Dispatcher
from kozel_table.daemon.earlier_matches import EarlierMatches
from kozel_table.daemon.game_log import GameLog
from kozel_table.daemon.notify import notify, watchdog_period_s
from kozel_table.daemon.pads import PadInputs
from kozel_table.daemon.pin import new_pin, table_pin
from kozel_table.daemon.recovery import RecoveringGame
from kozel_table.daemon.transports import Transports, from_any_thread
from kozel_table.deck import Deck
from kozel_table.lights import Lights
from kozel_table.maintenance.service import Maintenance
from kozel_table.messages.commands import Command, SetClock
from kozel_table.messages.events import Event, MatchWon
from kozel_table.messages.glance import Glance
from kozel_table.messages.inputs import SEATS
from kozel_table.messages.port import BrokerCheck, Listener
from kozel_table.messages.replies import Reply
from kozel_table.messages.state import State
from kozel_table.thinking import Coach, Thinker
from kozel_table.voice import Voice
from kozel_table.web.coach import coaching
from kozel_table.web.service import service

log = logging.getLogger(__name__)

TICK_S = 1.0
RESTART_OUTPUT_S = 5.0
# Stopping takes these, one after another, and MQTT's own 0.6 s: under 2 s in all.
_LAST_SAVE_S, _DEVICES_S, _CLOSE_S = 0.5, 0.3, 0.2


class Daemon(Listener):
    """A TablePort. Apart from `run`, `stop` and `subscribe`, nothing may be used before `ready` is set."""

    def __init__(
        self,
        config: Config,
        *,
        gpio: Any = None,
        demo: Any = None,
        clock: Clock | None = None,
        seed: str | int | None = None,
        transports: Transports | None = None,
    ) -> None:
        self.config, self.demo = config, demo
        self.ready = asyncio.Event()
        self.pin, self.web_port, self.url = "", 0, ""
        self._gpio, self._transports = gpio, transports or Transports()
        self._clock = clock or LoopClock()
        chance = random.Random(seed)
        self._new_id: Callable[[], str] = lambda: f"{chance.getrandbits(64):016x}"
        self._disk = Disk(config, self._transports, self._new_id)
        self._saver, self._publisher, self.history = self._disk.saver, self._disk.publisher, self._disk.history
        self._pads = PadInputs(self.set_fault)
        self._decks = DeckWatcher(config, self._disk.reader, self._change_deck, partial(self.set_fault, "deck"))
        self._dates = DateFollower(
            self._transports.known_date, lambda unix_s: self._dispatcher.command(SetClock(unix_s=unix_s))
        )
        self._lights: Lights | None = None
        self.maintenance = Maintenance(self, now=self._clock.now)
        self.thinker = Thinker(self._transports.new_process)
        self._coach = Coach(self.thinker)
        self.subscribe(self)
        self.subscribe(GameLog())
        self.subscribe(self._decks)
        self._backups = self._transports.new_worker("backups")
        self._stopping = asyncio.Event()

    async def run(self) -> None:
        """Until `stop`. Raises Failure if the data or the port is taken, or the data is a newer version's."""
        async with AsyncExitStack() as stack:
            starting = asyncio.create_task(self._start(stack))
            stopping = asyncio.create_task(self._stopping.wait())
            try:
                await asyncio.wait([starting, stopping], return_when=asyncio.FIRST_COMPLETED)
                if starting.done():
                    starting.result()
                    await stopping
            finally:
                notify("STOPPING=1")
                await _cancel(starting)
                await _cancel(stopping)

    def stop(self) -> None:
        self._stopping.set()

    def state(self) -> State:
        return self._publisher.state

    def subscribe(self, listener: Listener) -> Callable[[], None]:
        return self._publisher.subscribe(listener)

    async def command(self, command: Command, request_id: str | None = None) -> Reply:
        reply = await self._earlier.fetch_for(command) or self._dispatcher.command(command, request_id)
        if reply.ok and not command.preview:
            log.info("Command: %s", command.verb)
        await self._dispatcher.published()
        return reply

    async def published(self) -> None:
        """Returns when all that has happened so far is in `state()`."""
        await self._dispatcher.published()

    def on_event(self, event: Event) -> None:
        if self._lights:
            with contained(log, "Showing an event"):
                self._lights.event(event)
        if isinstance(event, MatchWon):
            # What these told of has been seen by now, and nobody is there to dismiss them.
            for key in ("damage", "config"):
                self.set_fault(key, None)

    def set_fault(self, key: str, text: Mapping[str, str] | None) -> None:
        self._publisher.set_fault(key, text)

    def glance(self) -> Glance:
        return self._dispatcher.glance

    def offer_time(self, unix_s: float, phone: str = "") -> None:
        """A phone's date, which counts only while the table has none of its own."""
        self._dates.offer(unix_s, phone)

    def backup(self) -> AbstractAsyncContextManager[Path]:
        return backups.download(self.config, self._backups)

    @property
    def deck(self) -> Deck | None:
        return self._decks.deck

    @property
    def lights(self) -> Lights:
        assert self._lights is not None
        return self._lights

    async def replace_deck(self, deck: Deck) -> None:
        await self._decks.replace(deck)

    def watch_tags(self, callback: Callable[[int, tuple[str, ...] | None], None]) -> Callable[[], None]:
        """Every raw reading, after the game and the lights have had it; None is an outage. They are secret."""
        return self._pads.tag_watchers.add(callback)

    def watch_buttons(self, callback: Callable[[str], None]) -> Callable[[], None]:
        return self._pads.button_watchers.add(callback)

    def paused(self) -> AbstractContextManager[None]:
        """Keeps the readings and the buttons from the game."""
        return self._pads.paused()

    def awake(self) -> AbstractContextManager[None]:
        """Keeps the antennas from resting."""
        return self._pads.awake()

    def reader_stats(self) -> list[ReaderStats]:
        return [reader.stats() for reader in self._pads.readers]

    def reader_causes(self) -> list[Outage | None]:
        reports = (self._pads.latest.get(seat) for seat in SEATS)
        return [report if isinstance(report, Outage) else None for report in reports]

    async def check_broker(self) -> BrokerCheck | None:
        if self.config.mqtt is None:
            return None
        from kozel_table import mqtt

        return await mqtt.check_broker(self.config.mqtt, self.config.name)

    async def _start(self, stack: AsyncExitStack) -> None:
        """The data and the port come before any device, so that a second daemon leaves the first one's alone."""

        def background(work: Coroutine[Any, Any, None]) -> None:
            stack.push_async_callback(_cancel, asyncio.create_task(work))

        stack.push_async_callback(self._close_disk)
        await self._decks.load()
        intact = await self._saver.load()
        self.set_fault("config", self.config.notice)
        background(self._saver.run())
        self.pin = new_pin()
        await self._keep_pin()
        await self._disk.numbering.start(intact=intact)
        stack.push_async_callback(self.thinker.close)
        stack.push_async_callback(self._coach.close)
        self._start_game()
        stack.callback(self._dispatcher.close)
        background(self._bot.run())
        await self._earlier.fetch_recent()
        site = await stack.enter_async_context(self._serve())
        self.web_port, self.url = site.port, site.url
        if self.config.mqtt:
            background(self._keep_running("MQTT", self._mqtt))
        if self.config.voice:
            background(self._keep_running("voice", self._voice))
        stack.push_async_callback(self._stop_play)
        on_button, on_fault = from_any_thread(self._pads.pressed), from_any_thread(self.set_fault)
        self._lights = self._transports.open_lights(self.config, on_button, on_fault, self._gpio)
        with contained(log, "Showing the lights"):
            self._lights.show(self._dispatcher.glance, self._dispatcher.now_t())
        await stack.enter_async_context(self.maintenance.running())
        self._pads.start(self._dispatcher, self.config.readers, self._transports.open_reader)
        background(_every(TICK_S, self._tick))
        if period_s := watchdog_period_s():
            background(_feed_watchdog(period_s))
        log.info("Table %s is ready at %s", self.config.name, self.url)
        notify("READY=1")
        self.ready.set()

    def _start_game(self) -> None:
        tags = self.deck.tags if self.deck else self._saver.deck
        self._recovering = RecoveringGame(self.config, self._saver, tags, self._new_id, partial(self.set_fault, "game"))
        start_t = max(self._recovering.game.t, self._saver.last_t) + 1
        self._dispatcher = Dispatcher(
            self._recovering, self._publisher, self._clock, start_t, show=self._show, on_settled=self._on_settled
        )
        self._bot = BotPlayer(self.thinker, self._dispatcher)
        self._earlier = EarlierMatches(self.history, self._saver, self._recovering, self._dispatcher)
        for seat in SEATS:
            self._dispatcher.read(seat, None)
        self._keep_game_informed()
        self._publisher.show_now(self._recovering.ask(lambda game: game.state()))

    def _on_settled(self) -> None:
        self._pads.rest_if_idle()
        self._bot.look()

    def _keep_game_informed(self) -> None:
        """A game that was just built knows only what had been saved."""
        if self._recovering.is_new:
            self._recovering.is_new = False
            if self._recovering.deck != self._saver.deck:
                self._dispatcher.change_deck(self._recovering.deck)
            self._pads.feed_as_they_lie(except_for=self._recovering.poison)
            self._dates.repeat()
        self._dates.look()

    def _change_deck(self, tags: Mapping[str, str]) -> None:
        self._dispatcher.change_deck(tags)
        self.maintenance.on_deck()

    def _show(self, glance: Glance, now_t: float) -> None:
        if self._lights:
            self._lights.show(glance, now_t)

    def _serve(self) -> AbstractAsyncContextManager[Any]:
        return self._transports.serve(
            self,
            host=self.config.web.host,
            port=self.config.web.port,
            pin=self.pin,
            history=self.history,
            backup=self.backup,
            offer_time=self.offer_time,
            demo=self.demo,
            plugins=[service(self.maintenance), coaching(self, self.history, self._coach)],
        )

    async def _mqtt(self) -> None:
        from kozel_table import mqtt  # Slow to import, and many tables have no broker.

        assert self.config.mqtt is not None
        await mqtt.run(self, self.config.mqtt, self.config.name, self.history)

    async def _voice(self) -> None:
        assert self.config.voice is not None
        language = self.config.language
        await Voice(self, self._transports.open_speaker(self.config.voice, language), language).run()

    async def _keep_running(self, name: str, output: Callable[[], Awaitable[None]]) -> None:
        while True:
            with contained(log, name):
                await output()
            self.set_fault("output", faults.output(name))
            await asyncio.sleep(RESTART_OUTPUT_S)
            self.set_fault("output", None)

    async def _tick(self) -> None:
        self._keep_game_informed()
        await self._decks.look()
        await self._earlier.fetch_recent()
        await self._disk.look()
        if not self._disk.has_pin and not self._saver.trouble:
            await self._keep_pin()

    async def _keep_pin(self) -> None:
        """On a disk that cannot be written, the new PIN holds for now and is stored later."""
        with suppress(OSError):
            pin = await self._disk.reader.call(partial(table_pin, self.config, self.pin))
            self.pin, self._disk.has_pin = self.pin if self.ready.is_set() else pin, True

    async def _stop_play(self) -> None:
        self._pads.detach()
        self._dispatcher.close()
        stops = [reader.stop for reader in self._pads.readers] + ([self._lights.close] if self._lights else [])
        # Side by side, since a wedged adapter takes its time.
        workers = [self._transports.new_worker("stop") for _ in stops]
        devices = asyncio.gather(
            *(w.call(stop) for w, stop in zip(workers, stops, strict=True)), return_exceptions=True
        )
        await asyncio.sleep(0)
        if not await self._saver.wait_saved(self._saver.ticket, _LAST_SAVE_S):
            log.warning("Stopping before the disk has caught up: the last plays may be lost")
        self._publisher.release(float("inf"))
        await asyncio.wait([devices], timeout=_DEVICES_S)
        for worker in workers:
            worker.finish()

    async def _close_disk(self) -> None:
        await self._disk.close(_CLOSE_S)
        self._backups.finish()


async def _every(period_s: float, job: Callable[[], Awaitable[None]]) -> None:
    while True:
        await asyncio.sleep(period_s)
        with contained(log, "Housekeeping"):
            await job()


async def _feed_watchdog(period_s: float) -> None:
    """From the loop, so that a stuck loop gets the service restarted. A stuck disk does not: play can go on."""
    while True:
        notify("WATCHDOG=1")
        await asyncio.sleep(period_s)


async def _cancel(task: "asyncio.Task[Any]") -> None:
    if task.cancel():
        await asyncio.wait([task])
        if not task.cancelled() and (error := task.exception()):
            log.error("Stopping failed: %s", without_message(error))
