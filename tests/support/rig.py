"""The real daemon on four emulated PN532s and emulated pins, and hands to lay cards on them.

    async with rig(tmp_path, broker=mosquitto) as table:
        await table.play("1: KH 10H 7H AS")
        await table.until(lambda state: state["turn"] == 2)

Table time stands still unless the test lets it pass, and each move returns once the driver has reported it.
So a story comes out the same on a loaded machine. `real_time=True` gives the daemon its own clock instead.
"""

import asyncio
import contextlib
import time

from kozel_engine import seat_after
from kozel_table.config import MqttConfig, WebConfig
from kozel_table.daemon import Daemon
from kozel_table.demo.clock import SteppedClock
from kozel_table.demo.hardware import Hardware
from kozel_table.messages.inputs import SEATS, Reading
from kozel_table.messages.port import Listener, submit
from kozel_table.simulation import DECK, PACKS
from tests.support.table import seated

PATIENCE_S = 30
PIN = "482913"
TAGS = PACKS[0]


async def eventually(condition, describe=lambda: ""):
    """The first true value of `condition()`."""
    deadline = time.monotonic() + PATIENCE_S
    while not (found := condition()):
        assert time.monotonic() < deadline, f"still waiting after {PATIENCE_S} s. {describe()}"
        await asyncio.sleep(0.005)
    return found


class Rig(Listener):
    def __init__(self, hardware, daemon, clock):
        self.daemon, self.hardware, self.gpio, self.readers = daemon, hardware, hardware.gpio, hardware.readers
        self.events = []
        self.pads = {seat: [] for seat in SEATS}
        self._clock = clock

    @property
    def port(self):
        return self.daemon.web_port

    @property
    def state(self):
        return self.daemon.state().to_json()

    def on_event(self, event):
        self.events.append(event.to_json())

    def told(self, kind):
        return [event for event in self.events if event["type"] == kind]

    async def until(self, wanted):
        """Waits for a public state. It lets no table time pass."""
        return await eventually(lambda: wanted(self.state) and self.state, lambda: self.state)

    async def lights(self, wanted, since=None):
        """The first wanted look of the pins from now, or `since` an earlier look. Rhythms run in real time."""
        since_s = (since or self.gpio.look).at_s
        return await eventually(lambda: next(filter(wanted, self.gpio.looks(since_s)), None), lambda: self.gpio.look)

    async def command(self, verb, **args):
        reply = await submit(self.daemon, verb, args)
        assert reply.ok, reply.error

    async def wait(self, seconds):
        """Returns once all that the time brought has passed the disk and is in the state."""
        await (self._clock.advance(self._clock.now() + seconds) if self._clock else asyncio.sleep(seconds))
        await self.daemon.published()

    async def lay(self, seat, card, then_s=1.0):
        """Puts a card, or any UID, on a pad, and lets time pass."""
        self.pads[seat].append(TAGS.get(card, card))
        await self.hardware.show(seat, self.pads[seat])
        await self.wait(then_s)

    async def lift(self, seat, card):
        self.pads[seat].remove(TAGS.get(card, card))
        await self.hardware.show(seat, self.pads[seat])

    async def gather(self, then_s=1.0):
        self.pads = {seat: [] for seat in SEATS}
        await asyncio.gather(*(self.hardware.show(seat, ()) for seat in SEATS))
        await self.wait(then_s)

    async def boast(self, seat, spare_card):
        await self.lay(seat, spare_card, 2.0)
        await self.gather()

    async def trick(self, leader, plays, pace_s=1.0):
        """Lays the plays clockwise, and leaves them lying."""
        for position, play in enumerate(plays):
            for card in play:
                await self.lay(seat_after(leader, position), card, pace_s)

    async def play(self, *lines, pace_s=1.0):
        """Tricks as a record writes them, "1: KH 10H 7H AS". Each whole one is gathered."""
        for line in lines:
            leader, *plays = line.replace(":", " ").split()
            await self.trick(int(leader), [play.split("+") for play in plays], pace_s)
            if len(plays) == len(SEATS):
                await self.gather(pace_s)

    async def play_deal(self, deal, pace_s=1.0, then_s=30.0):
        """An engine's `Deal`, and the pause in which the next is dealt."""
        if deal.boaster:
            await self.boast(deal.boaster, ("6" if deal.rules.shamok == "7C" else "7") + deal.trump)
        for trick in deal.tricks:
            await self.trick(trick.leader, trick.plays, pace_s)
            await self.gather(pace_s)
        await self.wait(then_s)

    async def act_out(self, inputs):
        """A simulated match's readings, at their own times counted from now."""
        now_t = inputs[0].t
        for change in inputs:
            await self.wait(change.t - now_t)
            now_t = change.t
            await self.hardware.show(change.seat, change.tags if isinstance(change, Reading) else None)


@contextlib.asynccontextmanager
async def rig(folder, *, broker=None, deck=DECK, real_time=False, strangers=False, **config):
    """`broker` is a started `Mosquitto`; `config` holds fields of `Config`. The same folder again is a restart."""
    config.setdefault("web", WebConfig(host="127.0.0.1", port=0, pin=PIN))
    if broker:
        config.setdefault("mqtt", MqttConfig(host=broker.host, port=broker.port))
    clock = None if real_time else SteppedClock()
    with Hardware(folder, deck, speed=1.0 if real_time else 20.0) as hardware, seated(strangers):
        daemon = Daemon(hardware.config(**config), gpio=hardware.gpio, clock=clock)
        async with hardware.running(daemon):
            table = Rig(hardware, daemon, clock)
            daemon.subscribe(table)
            yield table
