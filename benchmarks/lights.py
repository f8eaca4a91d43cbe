"""The lights alone, on their emulators: turn to lamp, idle load, and how soon a fault shows and clears."""

import logging
import os
import queue
import shutil
import statistics
import time
from pathlib import Path

from benchmarks.machine import noting_stolen_time
from kozel_drivers.gpio.emulator import EmulatedGpio
from kozel_drivers.pico.emulator import PicoEmulator
from kozel_table.base.bundled import bundled
from kozel_table.config import parse_config
from kozel_table.lights import open_lights
from kozel_table.messages.glance import Glance

TURNS = 300
IDLE_S = 5
FAULTS = 5


def report(name, value, unit, target=None):
    verdict = (
        "no target of its own"
        if target is None
        else f"target {target} {unit}: {'met' if value <= target else 'MISSED'}"
    )
    print(f"{name:<46}{value:>8.3f} {unit:<3} {verdict}")


def opened(section, gpio=None):
    config = parse_config(f'[readers]\nports = ["/a", "/b", "/c", "/d"]\n[lights]\n{section}')
    faults = queue.Queue()
    lights = open_lights(config, print, lambda _, text: faults.put(text), gpio)
    if not lights.wait_ready():
        raise SystemExit(f"The lights did not start: {lights.fault}")
    return lights, faults


def turns(name, lights, lit_at_s):
    delays_ms = []
    for step in range(TURNS):
        seat = step % 4 + 1
        time.sleep(0.013)
        start_s = time.monotonic()
        lights.show(Glance(turn=seat, pairs=(3, 2), trump="H"), 0)
        delays_ms.append(1000 * (lit_at_s(lambda look, seat=seat: look.lit_seats == {seat}) - start_s))
    report(f"{name}: turn to seat light, median", statistics.median(delays_ms), "ms")
    report(f"{name}: turn to seat light, p99", statistics.quantiles(delays_ms, n=100)[98], "ms")


def idle(name, lights):
    lights.show(Glance(next_leader=2, pairs=(3, 2)), 0)
    start_s = time.process_time()
    time.sleep(IDLE_S)
    report(f"{name}: idle load, of one core", 100 * (time.process_time() - start_s) / IDLE_S, "%", 2)


def outages(name, faults, fail, mend):
    shown_s, cleared_s = [], []
    for step in range(FAULTS):
        for act, wanted, times_s in ((fail, True, shown_s), (mend, False, cleared_s)):
            time.sleep(0.05 + 0.07 * step)
            start_s = time.monotonic()
            act()
            while bool(faults.get(timeout=10)) != wanted:
                pass
            times_s.append(time.monotonic() - start_s)
    report(f"{name}: reported, worst of {FAULTS}", max(shown_s), "s", 1)
    report(f"{name}: back, worst of {FAULTS}", max(cleared_s), "s", 2)


def on_gpio():
    gpio = EmulatedGpio()
    lights, faults = opened('driver = "gpio"', gpio)
    turns("GPIO", lights, lambda wanted: gpio.wait_for(wanted).at_s)
    idle("GPIO", lights)
    outages("GPIO failing", faults, lambda: gpio.fail(OSError("GPIO busy")), lambda: gpio.fail(None))
    lights.close()


def on_pico():
    folders = [str(Path(__file__).parents[1] / ".tools/bin"), os.environ.get("PATH", "")]
    micropython = shutil.which("micropython", path=os.pathsep.join(folders))
    print(f"The firmware runs under {'MicroPython' if micropython else 'CPython'} here; a real Pico is much slower.")
    with PicoEmulator(bundled("firmware"), micropython) as pico:
        pico.wait_for(lambda look: look.seats)
        lights, faults = opened(f'driver = "pico"\nport = "{pico.path}"')
        turns("Pico", lights, lambda wanted: pico.wait_for(wanted) and time.monotonic())
        idle("Pico", lights)
        outages("Pico unplugged", faults, pico.unplug, pico.replug)
        outages("Pico hung", faults, pico.freeze, lambda: pico.freeze(False))
        lights.close()


if __name__ == "__main__":
    with noting_stolen_time():
        logging.disable()
        on_gpio()
        on_pico()
