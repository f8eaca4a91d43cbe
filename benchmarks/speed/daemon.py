"""`kozel run` on emulated pins. Prints each change of the seat lights and each reading."""

import asyncio
import logging
import os
import random
import sys
import threading
import time
from collections import deque

import kozel_table.daemon
import kozel_table.game.game
from benchmarks.speed.child import say
from kozel_drivers.gpio.emulator import EmulatedGpio
from kozel_engine import DealFacts, Rules, referee
from kozel_table.cli import run
from kozel_table.daemon import Daemon
from kozel_table.daemon.transports import Transports
from kozel_table.storage.store import Store

STALL_S = 0.5
IDLE_AFTER_S = 0.5
"""Until the first order, so that the benchmark need not wait minutes for the table to rest."""
stalling, thinking = threading.Event(), threading.Event()


class StallingStore(Store):
    def connect(self):
        db = super().connect()
        db.set_trace_callback(stall)
        return db


def stall(statement):
    """Inside SQLite's own call, on whichever thread made it, as a slow SD card would."""
    if statement == "COMMIT" and stalling.is_set():
        say("stall", "-")
        time.sleep(STALL_S)


def obey(usual_idle_s):
    for order in sys.stdin:
        kozel_table.game.game.IDLE_AFTER_S = usual_idle_s
        stalling.set() if order.strip() == "stall" else stalling.clear()
        thinking.set() if order.strip() == "think" else thinking.clear()
    os._exit(0)


def watch_seats(gpio):
    shown = [gpio.look.seats]

    def changed(look):
        if look.seats != shown[0]:
            shown[0] = look.seats
            say("light", "-", look.at_s)

    gpio.watch(changed)


class WatchedDaemon(Daemon):
    def __init__(self, config):
        gpio = EmulatedGpio()
        gpio.history = deque(gpio.history, maxlen=1)  # Else the emulator's log counts as the daemon's memory.
        watch_seats(gpio)
        super().__init__(config, gpio=gpio, transports=Transports(open_store=StallingStore))

    async def run(self):
        await asyncio.gather(super().run(), self._announce(), self._think())

    async def _announce(self):
        await self.ready.wait()
        self.watch_tags(lambda seat, tags: say("read", f"{seat}:{','.join(tags or ())}"))
        say("ready", self.web_port)

    async def _think(self):
        """A bot that is asked for one first lead after another, which is its hardest choice."""
        rules, chance = Rules(), random.Random(3)
        while True:
            if thinking.is_set():
                await self.thinker.choose_play(referee(rules, DealFacts(1)), chance.sample(rules.pack, 8), 0)
                say("chose")
            else:
                await asyncio.sleep(1)


if __name__ == "__main__":
    threading.Thread(target=obey, args=[kozel_table.game.game.IDLE_AFTER_S], daemon=True).start()
    kozel_table.daemon.Daemon = WatchedDaemon
    kozel_table.game.game.IDLE_AFTER_S = IDLE_AFTER_S
    logging.disable(logging.WARNING)
    run.command(["--config", sys.argv[1]])
