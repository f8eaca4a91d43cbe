"""Starts the table's parts, offers them to the pages and MQTT, and stops them."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Coroutine, Mapping
from contextlib import AbstractAsyncContextManager, AbstractContextManager, AsyncExitStack, suppress
from functools import partial
from pathlib import Path
from typing import Any

from kozel_drivers.reader import Outage, ReaderStats
from kozel_table.care.service import Care
from kozel_table.config import Config
from kozel_table.daemon import backups, faults
from kozel_table.daemon.clock import Clock, LoopClock
from kozel_table.daemon.core import Core
from kozel_table.daemon.logs import contained, without_message
from kozel_table.daemon.notify import notify, watchdog_period_s
from kozel_table.daemon.pin import new_pin, table_pin
from kozel_table.daemon.transports import Transports, from_any_thread
from kozel_table.deck import Deck
from kozel_table.game.results import Glance, Reply
from kozel_table.inputs import SEATS, Json
from kozel_table.lights import Lights
from kozel_table.port import Listener
from kozel_table.web.service import service

log = logging.getLogger(__name__)

TICK_S = 1.0
RESTART_OUTPUT_S = 5.0
# Stopping takes these, one after another, and MQTT's own 0.6 s: under 2 s in all.
_LAST_SAVE_S, _DEVICES_S, _CLOSE_S = 0.5, 0.3, 0.2


class Daemon:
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
        clock = clock or LoopClock()
        self._core = Core(config, self._transports, clock, seed)
        self.history = self._core.history
        self.care = Care(self, now=clock.now)
        self._backups = self._transports.new_worker("backups")
        self._stopping = asyncio.Event()
        self._pin_is_kept = False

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

    def state(self) -> Json:
        return self._core.publisher.state

    def subscribe(self, listener: Listener) -> Callable[[], None]:
        return self._core.publisher.subscribe(listener)

    async def command(self, verb: str, args: Mapping[str, Any], request_id: str | None = None) -> Reply:
        reply = self._core.table.order(verb, args, request_id)
        if reply.ok:
            log.info("Command: %s", verb)
        await self._core.table.published()
        return reply

    def set_fault(self, key: str, text: Mapping[str, str] | None) -> None:
        self._core.publisher.set_fault(key, text)

    def glance(self) -> Glance:
        return self._core.table.glance

    def offer_time(self, unix_s: float, phone: str = "") -> None:
        """A phone's date, which counts only while the table has none of its own."""
        self._core.offer_time(unix_s, phone)

    def backup(self) -> AbstractAsyncContextManager[Path]:
        return backups.download(self.config, self._backups)

    @property
    def deck(self) -> Deck | None:
        return self._core.deck

    @property
    def lights(self) -> Lights:
        assert self._core.lights is not None
        return self._core.lights

    async def replace_deck(self, deck: Deck) -> None:
        await self._core.replace_deck(deck)

    def watch_tags(self, callback: Callable[[int, tuple[str, ...] | None], None]) -> Callable[[], None]:
        """Every raw reading, after the game and the lights have had it; None is an outage. They are secret."""
        return self._core.pads.tag_watchers.add(callback)

    def watch_buttons(self, callback: Callable[[str], None]) -> Callable[[], None]:
        return self._core.pads.button_watchers.add(callback)

    def paused(self) -> AbstractContextManager[None]:
        """Keeps the readings and the buttons from the game."""
        return self._core.pads.paused()

    def awake(self) -> AbstractContextManager[None]:
        """Keeps the antennas from resting."""
        return self._core.pads.awake()

    def reader_stats(self) -> list[ReaderStats]:
        return [reader.stats() for reader in self._core.pads.readers]

    def reader_causes(self) -> list[Outage | None]:
        reports = (self._core.pads.latest.get(seat) for seat in SEATS)
        return [report if isinstance(report, Outage) else None for report in reports]

    async def _start(self, stack: AsyncExitStack) -> None:
        """The data and the port come before any device, so that a second daemon leaves the first one's alone."""
        core = self._core

        def background(work: Coroutine[Any, Any, None]) -> None:
            stack.push_async_callback(_cancel, asyncio.create_task(work))

        stack.push_async_callback(self._close_disk)
        await core.load()
        background(core.keeper.run())
        self.pin = new_pin()
        await self._keep_pin()
        await core.start()
        stack.callback(core.table.close)
        site = await stack.enter_async_context(self._serve())
        self.web_port, self.url = site.port, site.url
        if self.config.mqtt:
            background(self._keep_running("MQTT", self._mqtt))
        stack.push_async_callback(self._stop_play)
        on_button, on_fault = from_any_thread(core.pads.pressed), from_any_thread(self.set_fault)
        core.lights = self._transports.open_lights(self.config, on_button, on_fault, self._gpio)
        with contained(log, "Showing the lights"):
            core.lights.show(core.table.glance, core.table.now_t())
        await stack.enter_async_context(self.care.running())
        core.pads.start(core.table, self.config.readers, self._transports.open_reader)
        background(_every(TICK_S, self._tick))
        if period_s := watchdog_period_s():
            background(_feed_watchdog(period_s))
        log.info("Table %s is ready at %s", self.config.name, self.url)
        notify("READY=1")
        self.ready.set()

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
            plugins=[service(self.care)],
        )

    async def _mqtt(self) -> None:
        from kozel_table import mqtt  # Slow to import, and many tables have no broker.

        assert self.config.mqtt is not None
        await mqtt.run(self, self.config.mqtt, self.config.name, self.history)

    async def _keep_running(self, name: str, output: Callable[[], Awaitable[None]]) -> None:
        while True:
            with contained(log, name):
                await output()
            self.set_fault("output", faults.output(name))
            await asyncio.sleep(RESTART_OUTPUT_S)
            self.set_fault("output", None)

    async def _tick(self) -> None:
        self._core.keep_game_informed()
        await self._core.look_at_deck()
        if not self._pin_is_kept and not self._core.keeper.trouble:
            await self._keep_pin()

    async def _keep_pin(self) -> None:
        """On a disk that cannot be written, the new PIN holds for now and is stored later."""
        with suppress(OSError):
            pin = await self._core.reader.call(partial(table_pin, self.config, self.pin))
            self.pin, self._pin_is_kept = self.pin if self.ready.is_set() else pin, True

    async def _stop_play(self) -> None:
        core = self._core
        core.pads.detach()
        core.table.close()
        stops = [reader.stop for reader in core.pads.readers] + ([core.lights.close] if core.lights else [])
        # Side by side, since a wedged adapter takes its time.
        workers = [self._transports.new_worker("stop") for _ in stops]
        devices = asyncio.gather(
            *(w.call(stop) for w, stop in zip(workers, stops, strict=True)), return_exceptions=True
        )
        await asyncio.sleep(0)
        if not await core.keeper.wait_saved(core.keeper.ticket, _LAST_SAVE_S):
            log.warning("Stopping before the disk has caught up: the last plays may be lost")
        core.publisher.release(float("inf"))
        await asyncio.wait([devices], timeout=_DEVICES_S)
        for worker in workers:
            worker.finish()

    async def _close_disk(self) -> None:
        core = self._core
        closed = asyncio.ensure_future(core.writer.call(core.store.close))
        await asyncio.wait([closed], timeout=_CLOSE_S)
        for worker in (core.writer, core.reader, self._backups):
            worker.finish()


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
