"""The measurements. Times are in seconds, and whatever never happened took for ever."""

import math
import random
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass, field

import psutil

from benchmarks.speed.child import Child
from benchmarks.speed.table import UIDS, legal_deal
from kozel_drivers.pn532.chip import CASCADE_LEVEL_S, POWER_UP_S
from kozel_drivers.pn532.emulator import Pn532Emulator

PACE_S = 0.33
"""Between cards: several times quicker than people play."""
QUICKEST_READ_S = POWER_UP_S + 2 * CASCADE_LEVEL_S
FAULTS = {
    "unplugged": (Pn532Emulator.unplug, Pn532Emulator.replug),
    "silent": (Pn532Emulator.set_silent, lambda pad: pad.set_silent(False)),
    "garbling": (Pn532Emulator.set_garbling, lambda pad: pad.set_garbling(0)),
    "browned out": (lambda pad: pad.brown_out(60), Pn532Emulator.brown_out),
}


@dataclass
class Played:
    light_s: list[float] = field(default_factory=list)
    seen_after_light_s: list[float] = field(default_factory=list)


def peer_reads(name, count):
    chance, taken_s = random.Random(1), []
    with Pn532Emulator() as pad, Child("peers", name, pad.path) as peer:
        for number in range(count):
            time.sleep(chance.uniform(0.05, 0.09))
            uid = f"04{number:012X}"
            placed_s = time.monotonic()
            pad.set_tags([uid])
            taken_s.append(peer.wait("read", placed_s, uid.__eq__, timeout_s=1) - placed_s)
            pad.set_tags([])
    return taken_s


def play_deals(table, chance, leaders):
    """Each card lies until its trick is gathered."""
    placed = []
    for leader in leaders:
        for index, (seat, card) in enumerate(legal_deal(chance, leader)[1]):
            # Before a deal its leader's light blinks, and a blink would pass for an answer.
            if index:
                placed.append((seat, time.monotonic()))
            table.pads[seat].set_tags([UIDS[card]])
            time.sleep(PACE_S * chance.uniform(0.9, 1.1))
            if index % 4 == 3:
                clear(table, 0.2)
        time.sleep(1)
    played = Played()
    for seat, placed_s in placed:
        lit_s = table.daemon.first("light", placed_s + QUICKEST_READ_S)
        seen_s = table.heard("seen", seat, placed_s)
        played.light_s.append(lit_s - placed_s)
        played.seen_after_light_s.append(seen_s - lit_s if lit_s < math.inf else math.inf)
    return played


def clear(table, then_s):
    for pad in table.pads.values():
        pad.set_tags([])
    time.sleep(then_s)


def taps(table, seconds, count, *, beside=False, strangers=False):
    """Taps on all four pads at once. Returns how many reached the game, and of how many.

    They are the pack's own cards, which the game must think about, or strangers, which leave an idle table idle.
    """

    def at(seat):
        chance, tapped = random.Random(f"{seat} {seconds}"), []
        lying, *others = list(UIDS.values())[seat - 1 :: 4]
        if strangers:
            others = [f"05{uid[2:]}" for uid in others]
        table.pads[seat].set_tags([lying] if beside else [])
        for number in range(math.ceil(count / 4)):
            # Now and then long enough for the driver to settle into its slower watch.
            time.sleep(chance.uniform(0.06, 0.14) + (0.6 if beside and number % 4 == 0 else 0))
            uid = others[number % len(others)]
            tapped.append((uid, time.monotonic()))
            table.pads[seat].tap(uid, seconds)
            time.sleep(seconds)
        return tapped

    with ThreadPoolExecutor(4) as hands:
        tapped = [tap for seat_taps in hands.map(at, table.pads) for tap in seat_taps]
    clear(table, 0.3)
    read = sum(table.daemon.first("read", at_s, lambda tags, uid=uid: uid in tags) < at_s + 1 for uid, at_s in tapped)
    return read, len(tapped)


def faults(table):
    """A different fault at each seat: how long until the broker hears of it, and of its end."""
    broke_s, mended_s = {}, {}
    for step, times_s, wait_s in ((0, broke_s, 2.0), (1, mended_s, 2.2)):
        for seat, acts in enumerate(FAULTS.values(), 1):
            times_s[seat] = time.monotonic()
            acts[step](table.pads[seat])
        time.sleep(wait_s)
    return {
        name: [table.heard("reader", seat, times_s[seat]) - times_s[seat] for times_s in (broke_s, mended_s)]
        for seat, name in enumerate(FAULTS, 1)
    }


@contextmanager
def cpu_share(child, into):
    process = psutil.Process(child.process.pid)
    began_s, used_s = time.monotonic(), sum(process.cpu_times()[:2])
    yield
    into.append((sum(process.cpu_times()[:2]) - used_s) / (time.monotonic() - began_s))


def peak_memory_mb(child):
    with open(f"/proc/{child.process.pid}/status") as status:
        return next(int(line.split()[1]) for line in status if line.startswith("VmHWM")) * 1024 / 1e6
