"""The work for one reading, and memory over a pack that flickers on a pad all night."""

import gc
import random
import statistics
import sys
import time

from benchmarks.machine import noting_stolen_time
from kozel_engine import Rules
from kozel_table.game import Game
from kozel_table.messages.inputs import Reading
from kozel_table.simulation import DECK, PACKS, Evening, habits_of

MATCHES = 6
NIGHT_HOURS = 8


def work_ms(game, given):
    """With the timers that fell due since the reading before, and all that the daemon then asks for."""
    began = time.perf_counter()
    if game.feed(given).changed:
        game.state().to_json()
    game.glance()
    game.deadline()
    return (time.perf_counter() - began) * 1000


def report(name, times_ms):
    median, p99 = statistics.median(times_ms), statistics.quantiles(times_ms, n=100)[98]
    verdict = "met" if median < 2 and p99 < 10 else "MISSED"
    print(f"{name}: {len(times_ms)} readings, median {median:.2f} ms, p99 {p99:.2f} ms (targets 2 and 10: {verdict})")


def play(level):
    habits = habits_of(level)
    evening = Evening(level, habits)
    game = Game(DECK, evening.rules, scanned=habits.scanned)
    report(level, [work_ms(game, given) for _ in range(MATCHES) for given in evening.play_match().inputs])


def night():
    game, rng, t, pack = Game(DECK, Rules()), random.Random(1), 0.0, list(PACKS[0].values())
    blocks, saves = [], 0
    for hour in range(1, NIGHT_HOURS + 1):
        held = []
        while t < hour * 3600:
            t += rng.expovariate(1.0)
            step = game.feed(Reading(t, 1, tuple(rng.sample(pack[:6], rng.choice((0, 1, 1, 2))))))
            saves += step.save is not None and hour > 1
            if rng.random() < 0.01:
                gc.collect()
                held.append(sys.getallocatedblocks())
        blocks.append(max(held))
    verdict = "flat" if blocks[-1] < 1.05 * blocks[0] else "GROWS"
    print(f"a night's flicker: most blocks of memory in each hour {blocks} ({verdict}); saves after hour 1: {saves}")


if __name__ == "__main__":
    with noting_stolen_time():
        for name in ("tidy", "lively", "rough", "multi", "wild"):
            play(name)
        night()
