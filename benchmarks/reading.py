"""The CPU time of one reading, a command and a restart, and memory over a pack that flickers on a pad all night."""

import gc
import random
import statistics
import sys
import time

from benchmarks import accuracy
from benchmarks.machine import noting_stolen_time
from kozel_engine import Rules
from kozel_table.game import Game
from kozel_table.messages.inputs import Reading
from kozel_table.simulation import DECK, PACKS
from tests.support.table import CLEAN, TAGS, Table

MATCHES = 6
NIGHT_HOURS = 8


def turns_ms(game, given):
    """The loop's turns for one reading: each timer that fell due since the reading before, and then its own."""
    turns = []
    while (due_t := game.deadline()) is not None and due_t <= given.t:
        turns.append(work_ms(game, game.advance, due_t))
    return [*turns, work_ms(game, game.feed, given)]


def work_ms(game, step, given):
    """With all that the daemon then asks for."""
    began = time.process_time()
    if step(given).changed:
        game.state().to_json()
    game.glance()
    game.deadline()
    return (time.process_time() - began) * 1000


def report(name, turns):
    times_ms, most = [*map(sum, turns)], max(map(max, turns))
    median, p99 = statistics.median(times_ms), statistics.quantiles(times_ms, n=100)[98]
    verdict = "met" if median < 2 and p99 < 10 and most < 100 else "MISSED"
    told = f"median {median:.2f} ms, p99 {p99:.2f} ms, longest turn {most:.0f} ms"
    print(f"{name}: {len(times_ms)} readings, {told} (targets 2, 10 and 100: {verdict})")


def play(name):
    times_ms = []
    for seed in range(MATCHES):
        played, _, scanned = accuracy.play(name, seed)
        game = Game(DECK, played.match.rules, scanned=scanned)
        times_ms += [turns_ms(game, given) for given in played.inputs]
    report(name, times_ms)


def long_deal():
    """A won trick flickers on a pad through a deal of twenty minutes. Commands and restarts are tried on the way."""
    table, rng, times_ms, commands_ms, restarts_s = Table(), random.Random(1), [], [], []
    pile = [TAGS[card] for card in CLEAN[0].split()[1:]]
    table.play(CLEAN[0])
    for line in CLEAN[1:]:
        for _ in range(600):
            table.t += rng.uniform(0.07, 0.5)
            began = time.process_time()
            table.feed(Reading(table.t, 1, tuple(rng.sample(pile, rng.choice((0, 1, 1, 2))))))
            times_ms.append([(time.process_time() - began) * 1000])
            if rng.random() < 0.005:
                began = time.process_time()
                table.power_cut(off_s=0.1)
                restarts_s.append(time.process_time() - began)
        for verb, args in (("boast", {"suit": "H"}), ("undo", {})):
            began = time.process_time()
            table.ask(verb, **args)
            commands_ms.append((time.process_time() - began) * 1000)
        table.play(line)
    table.wait(10)
    assert (table.lines, table.score) == (CLEAN, (1, 0))
    report(f"a pile through a deal of {table.t / 60:.0f} minutes", times_ms)
    print(f"  its longest command {max(commands_ms):.0f} ms, its longest restart {max(restarts_s):.2f} s (100 ms, 2 s)")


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
    gc.freeze()  # As `kozel run` does.
    with noting_stolen_time():
        for name in ("tidy", "lively", "rough", "multi", "wild", "lively+grandpa", "lively+banks-on-pads"):
            play(name)
        long_deal()
        night()
