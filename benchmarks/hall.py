"""Many simulated tables on one Mosquitto: how long from a card at a table to its tile on the hall's page.

The tables are the engine and the real MQTT publisher, without pads or disks. The hall is the real command, and the page
is open in Chromium at 1920 by 1080. The clock stops after the frame that holds the card, or a later one of that table.
The page takes in every table at once but puts off drawing those out of sight, so those in sight are also timed apart.
"""

import argparse
import asyncio
import contextlib
import gc
import random
import statistics
import sys
import tempfile
import time
from collections import defaultdict
from pathlib import Path

import psutil

from benchmarks.machine import noting_stolen_time
from tests.stories.launch import launch
from tests.support.browser import BIG_SCREEN, browser, expect
from tests.support.engine_table import EngineTable, published
from tests.support.mosquitto import Mosquitto

TARGET_MS = 250

# The observer runs inside the frame's script, and a message posted from there is handled once the frame is drawn.
WATCH = """() => {
  window.shown = [];
  new MutationObserver((changes) => {
    const tiles = changes.map(({ target }) => [target.dataset.table, Number(target.dataset.seq)]);
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => {
      tiles.forEach((tile) => window.shown.push([...tile, Date.now()]));
      port1.close();
    };
    port2.postMessage(null);
  }).observe(document.getElementById("tiles"), { subtree: true, attributeFilter: ["data-seq"] });
}"""
CAUGHT_UP = """(last) =>
  [...document.querySelectorAll(".tile")].every(({ dataset }) => Number(dataset.seq) === last[dataset.table])"""
IN_SIGHT = """() => [...document.querySelectorAll(".tile")]
  .filter((tile) => tile.getBoundingClientRect().top < innerHeight).length"""


def club(size):
    """Each table is somewhere in its evening, so that states have their real sizes and matches end during the run."""
    chance = random.Random(1)
    tables = [EngineTable(f"table-{n}", [f"Player {n}{seat}" for seat in "abcd"]) for n in range(1, size + 1)]
    for table in tables:
        for earlier in range(10):
            table.store(f"{table.name}-{earlier}", *chance.choice([("A", (6, 3)), ("B", (1, 6))]))
        for _ in range(chance.randrange(1, 200)):
            table.play_card()
    gc.freeze()
    return tables


async def play(table, seconds, pace_s):
    """Returns each card's seq and time."""
    chance, played = random.Random(table.name), []
    with contextlib.suppress(TimeoutError):
        async with asyncio.timeout(seconds):
            while True:
                await asyncio.sleep(chance.uniform(0, 2 * pace_s))
                played.append((table.seq + 1, time.time() * 1000))
                table.play_card()
    return played


def delays_ms(tables, played, shown):
    frames = defaultdict(list)
    for name, seq, at_ms in shown:
        frames[name].append((seq, at_ms))
    return [
        min((at_ms for shown_seq, at_ms in frames[table.name] if shown_seq >= seq), default=float("inf")) - played_ms
        for table, cards in zip(tables, played, strict=True)
        for seq, played_ms in cards
    ]


def report(what, delays):
    p99 = sorted(delays)[int(len(delays) * 0.99)]
    print(f"{what}: median {statistics.median(delays):.0f} ms, p99 {p99:.0f} ms (target {TARGET_MS} ms)")
    return p99


async def measure(broker, hall, options):
    tables = club(options.tables)
    async with contextlib.AsyncExitStack() as stack:
        for table in tables:
            await stack.enter_async_context(published(table, broker.port))
        page = await (await stack.enter_async_context(browser())).open(
            hall.port, size=BIG_SCREEN, reduced_motion="no-preference"
        )
        await expect(page.locator('.tile[data-online="true"]')).to_have_count(len(tables))
        await expect(page.locator("#standings tbody tr").first).to_be_visible()
        await asyncio.sleep(3)
        await page.evaluate(WATCH)
        process = psutil.Process(hall.process.pid)
        chromium = [child for child in psutil.Process().children(recursive=True) if "chrom" in child.name()]
        for each in (process, *chromium):
            each.cpu_percent()
        played = await asyncio.gather(*(play(table, options.seconds, options.pace) for table in tables))
        cpu, megabytes = process.cpu_percent(), process.memory_info().rss / 1e6
        page_cpu = sum(each.cpu_percent() for each in chromium if each.is_running())
        for _ in range(30):
            caught_up = await page.evaluate(CAUGHT_UP, {table.name: table.seq for table in tables})
            await asyncio.sleep(1)
            if caught_up:
                break
        shown, in_sight = await page.evaluate("window.shown"), await page.evaluate(IN_SIGHT)
        won = sum(bool(match["winner"]) for table in tables for match in table.history.values())
        counted = await page.evaluate("fetch('/api/standings').then((r) => r.json()).then((r) => r.matches.length)")

    print(f"{len(tables)} tables, a card every {options.pace:g} s at each, {sum(map(len, played))} cards")
    p99 = max(
        report("card to page, all tables", delays_ms(tables, played, shown)),
        report(f"card to screen, {in_sight} tiles in sight", delays_ms(tables[:in_sight], played[:in_sight], shown)),
    )
    print(f"matches in the standings: {counted} (target {won})")
    print(f"the hall: {cpu:.0f}% of a core, {megabytes:.0f} MB; Chromium: {page_cpu:.0f}% of a core")
    return p99 <= TARGET_MS and counted == won


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tables", type=int, default=200)
    parser.add_argument("--seconds", type=float, default=65, help="over 60 includes the hall's periodic resubscription")
    parser.add_argument("--pace", type=float, default=2.0, help="mean seconds between one table's cards")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder, Mosquitto(Path(folder)) as broker:
        flags = ("--mqtt-port", broker.port, "--host", "127.0.0.1", "--port", 0)
        with launch("hall", *flags, cwd=Path(folder)) as hall:
            hall.port = int(hall.prints(r"http://127\.0\.0\.1:(\d+)/")[1])
            sys.exit(0 if asyncio.run(measure(broker, hall, options)) else 1)


if __name__ == "__main__":
    with noting_stolen_time():
        main()
