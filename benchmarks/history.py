"""Start-up and the history pages of `kozel run` with 10,000 stored matches, and its memory over a simulated week."""

import argparse
import asyncio
import gc
import json
import logging
import multiprocessing
import random
import signal
import statistics
import tempfile
import time
from dataclasses import replace
from pathlib import Path

import psutil

from benchmarks.machine import noting_stolen_time
from kozel_table.simulation import Evening, habits_of
from kozel_table.storage.store import Batch, Store
from tests.daemon.home import home
from tests.support.records import record_of, simulated
from tests.support.virtual.loop import now, run
from tests.support.virtual.table import virtual_table

PEOPLE = [f"Player {n}" for n in range(30)]
DAY_S = 24 * 3600


def fill(data, count):
    chance, store = random.Random(0), Store(data)
    models = [record_of(simulated(seed).match, "model") for seed in range(20)]
    for start in range(0, count, 500):
        batch = Batch()
        for n in range(start, min(count, start + 500)):
            model, key = chance.choice(models), f"{n:012x}"
            match = model.match | {"id": key, "players": chance.sample(PEOPLE, 4)}
            batch.matches[key] = replace(model, id=key, match=match)
        store.write(batch)
    store.close()
    print(f"{count:,} matches take {store.path.stat().st_size / 1e6:.0f} MB")


def start_and_pages(folder, count):
    middle = f"{count // 2:012x}"
    paths = ["", f"?before={count // 2}", f"/{middle}", f"/{middle}/record"]
    with home(folder) as house:
        starts = []
        for _ in range(5):
            began = time.perf_counter()
            with house.running() as daemon:
                starts.append(time.perf_counter() - began)
                daemon.end(signal.SIGKILL)
        print(f"Start-up after SIGKILL, until all four pads are read: {max(starts):.2f} s at worst (target under 2)")
        with house.running() as daemon:
            assert json.loads(daemon.get("/api/matches"))["total"] == count
            for path in [*(f"/api/matches{path}" for path in paths), "/api/ledger", "/api/ledger.csv", "/api/names"]:
                times_ms = [_time_ms(daemon.get, path) for _ in range(20)]
                median, worst = statistics.median(times_ms), max(times_ms)
                print(f"  {path:36} median {median:5.1f} ms, worst {worst:5.1f} ms (target under 100)")
            print(f"SIGTERM to exit: {_time_ms(daemon.end) / 1000:.2f} s (target under 2)")


def _time_ms(call, *args):
    began = time.perf_counter()
    call(*args)
    return (time.perf_counter() - began) * 1000


async def week(folder, matches_a_day):
    evening, sizes_mb = Evening(0, habits_of("lively")), []
    async with virtual_table(folder) as table:
        for _ in range(7):
            midnight = now() + DAY_S
            for _ in range(matches_a_day):
                await table.act_out(evening.play_match().inputs)
                await table.daemon.history.ledger()
                table.heard.clear()
            commits = table.disk.commits
            await asyncio.sleep(midnight - now())
            assert table.disk.commits == commits, "the idle table wrote to its disk"
            gc.collect()
            sizes_mb.append(psutil.Process().memory_info().rss / 1e6)
    print(f"Memory at each midnight, with the simulator's: {', '.join(f'{size:.1f}' for size in sizes_mb)} MB")
    print(f"Growth from the second day to the seventh: {sizes_mb[-1] - sizes_mb[1]:+.1f} MB (target: flat)")


def run_week(folder, matches_a_day):
    logging.disable(logging.CRITICAL)
    run(week(folder, matches_a_day))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--matches", type=int, default=10_000)
    parser.add_argument("--matches-a-day", type=int, default=2)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        fill(Path(folder, "data"), options.matches)
        start_and_pages(Path(folder), options.matches)
        # In a process of its own, or the memory that filling freed would hide any growth.
        child = multiprocessing.get_context("spawn").Process(
            target=run_week, args=(Path(folder), options.matches_a_day)
        )
        child.start()
        child.join()
    raise SystemExit(child.exitcode)


if __name__ == "__main__":
    with noting_stolen_time():
        main()
