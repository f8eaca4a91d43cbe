"""A table that can be played at, unplugged and switched on again, all in virtual time."""

import asyncio
import contextlib
import random
from unittest import mock

from kozel_drivers.reader import Cause, Outage, Scan
from kozel_engine import seat_after
from kozel_table.config import Config, MqttConfig, ReadersConfig
from kozel_table.daemon import Daemon
from kozel_table.daemon.transports import Transports
from kozel_table.deck import Deck, format_deck
from kozel_table.messages.inputs import SEATS, Reading
from kozel_table.simulation import DECK, PACKS
from kozel_table.web import Site
from tests.support.table import seated
from tests.support.thinking import SameProcess
from tests.support.virtual.broker import Broker
from tests.support.virtual.disk import Disk
from tests.support.virtual.loop import now


def plays_of(match):
    """(deal, trick, seat, cards) for each play in a match object. Cards read together have no order."""
    return [
        (d, t, seat_after(trick["leader"], place), tuple(sorted(cards, key=str)))
        for d, deal in enumerate(match["deals"], 1)
        for t, trick in enumerate(deal["tricks"], 1)
        for place, cards in enumerate(trick["plays"])
    ]


class _Reader:
    def __init__(self, table, seat, report):
        self._table, self._seat, self._report = table, seat, report
        self.resting = False

    def start(self):
        self._table.readers[self._seat] = self
        asyncio.get_running_loop().call_later(0.05, self.report)

    def report(self):
        tags = None if self._seat in self._table.unplugged else self._table.pads[self._seat]
        if not self._table.is_dark:
            self._report(Outage(now(), Cause.MISSING) if tags is None else Scan(now(), tuple(tags)))

    def rest(self, resting):
        self.resting = resting

    def stop(self):
        pass


class _Lights:
    def __init__(self):
        self.glance, self.is_broken = None, False

    def open(self, config, on_button, on_fault, gpio):
        self.press = on_button
        return self

    def show(self, glance, now_t):
        self.event(None)
        self.glance = glance

    def event(self, event):
        if self.is_broken:
            raise OSError("the pins are gone")

    def close(self):
        self.glance = None


class _Speaker:
    def __init__(self):
        self.said, self.takes_s, self.error = [], 0.1, None

    async def say(self, words):
        await asyncio.sleep(self.takes_s)
        if self.error:
            raise self.error
        self.said.append(words)


@contextlib.asynccontextmanager
async def _no_pages(table, **_):
    yield Site("127.0.0.1", 0)


class VirtualTable:
    """`heard` is all that was published while the power was on; `unheard` is what the last cut kept from the world."""

    def __init__(self, folder, seed=0, **config):
        folder.mkdir(exist_ok=True)
        self.chance = random.Random(seed)
        own = {"deck": folder / "deck.csv", "data": folder / "data", "readers": ReadersConfig(ports=tuple("1234"))}
        self.config = Config(**own | {"mqtt": MqttConfig()} | config)
        self.config.deck.write_text(format_deck(Deck(DECK)))
        self.disk, self.broker, self.lights = Disk(self.config.data, self.chance), Broker(), _Lights()
        self.pads, self.readers, self.unplugged = {seat: [] for seat in SEATS}, {}, set()
        self.heard, self.unheard, self.speaker = [], [], _Speaker()
        self.date_offset_s = None
        self.is_dark = True

    def new_daemon(self, disk):
        transports = Transports(
            open_reader=lambda driver, port, report: _Reader(self, int(port), report),
            open_lights=self.lights.open,
            open_speaker=lambda config, language: self.speaker,
            serve=_no_pages,
            open_store=disk.open_store,
            new_worker=disk.new_worker,
            new_process=SameProcess,
            known_date=lambda: None if self.date_offset_s is None else self.date_offset_s + now(),
        )
        return Daemon(self.config, seed=self.chance.getrandbits(64), transports=transports)

    async def switch_on(self):
        self.daemon, self.is_dark = self.new_daemon(self.disk), False
        self.daemon.subscribe(self)
        self._running, ready = asyncio.create_task(self.daemon.run()), asyncio.create_task(self.daemon.ready.wait())
        await asyncio.wait([self._running, ready], return_when=asyncio.FIRST_COMPLETED)
        ready.cancel()
        if self._running.done():
            self._running.result()
        await asyncio.sleep(0.1)

    async def switch_off(self):
        self.daemon.stop()
        await self._running
        self.disk.store.close()

    async def cut_power(self, moment=None, within_s=30):
        """Now, or at that moment of the next commit."""
        image = asyncio.get_running_loop().create_future()

        def on_cut(files):
            self.is_dark, self.unheard = True, []
            self.broker.drop()
            image.set_result(files)

        if moment:
            self.disk.cut_at(moment, on_cut)
            await asyncio.wait([image], timeout=within_s)
            self.disk.cut_at(None, None)
        if not image.done():
            on_cut(self.disk.image())
        await self.switch_off()
        self.disk.put_back(image.result())

    async def restart(self):
        await self.cut_power()
        await self.switch_on()

    def on_state(self, state):
        (self.unheard if self.is_dark else self.heard).append(state.to_json())

    on_event = on_state

    def on_history(self):
        pass

    @property
    def state(self):
        return self.daemon.state().to_json()

    @property
    def cards(self):
        return [card for *_, cards in plays_of(self.state) for card in cards]

    @property
    def faults(self):
        return {fault["key"]: fault["text"]["en"] for fault in self.state["faults"]}

    def told(self, kind):
        return [message for message in self.heard if message.get("type") == kind]

    def show(self, seat, tags):
        self.pads[seat] = tags
        if seat not in self.unplugged:
            self.readers[seat].report()

    def plug(self, seat, *, is_in):
        (self.unplugged.discard if is_in else self.unplugged.add)(seat)
        self.readers[seat].report()

    async def lay(self, seat, card, then_s=1.0):
        self.show(seat, [*self.pads[seat], PACKS[0].get(card, card)])
        await asyncio.sleep(then_s)

    async def gather(self):
        for seat in SEATS:
            self.show(seat, [])
        await asyncio.sleep(1.0)

    async def play(self, *lines):
        """Tricks as a record writes them. Each whole one is gathered."""
        for line in lines:
            leader, *cards = line.replace(":", " ").split()
            for place, card in enumerate(cards):
                await self.lay(seat_after(int(leader), place), card, 3.0)
            if len(cards) == len(SEATS):
                await self.gather()

    async def act_out(self, inputs, players_may_go_on=None):
        """A simulated match at its own pace. The players stand still while the event is not set."""
        t = inputs[0].t
        for change in inputs:
            await asyncio.sleep(change.t - t)
            t = change.t
            if players_may_go_on:
                await players_may_go_on.wait()
            self.show(change.seat, change.tags if isinstance(change, Reading) else None)
        await asyncio.sleep(60)


@contextlib.asynccontextmanager
async def virtual_table(folder, seed=0, *, on=True, strangers=False, **config):
    table = VirtualTable(folder, seed, **config)
    with mock.patch("kozel_table.mqtt.link.connected", table.broker.connected), seated(strangers):
        if on:
            await table.switch_on()
        try:
            yield table
        finally:
            if not table.is_dark and not table._running.done():
                await table.switch_off()
