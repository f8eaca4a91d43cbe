"""How fast `kozel check` referees records, and whether its time and memory grow in step with their size.

It plays its own seeded deals, as many as there are human games in the tests, unless `--record` names a file.
"""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from random import Random
from typing import NamedTuple

from benchmarks.machine import noting_stolen_time
from kozel_engine import DealFacts, Match, Rules, iter_records, legal_plays, play, referee, write_record

DEALS = 2546
DISTINCT_DEALS = 200
TARGET_DEALS_PER_S = 1000
# Ten times the input may cost this much more than ten times, for noise, before it is called worse than linear.
SLACK = 1.25


class Cost(NamedTuple):
    seconds: float
    cpu_seconds: float
    peak_mb: float


def random_deals() -> list[str]:
    """Deals played out, as lines of a record."""
    rules, dice, texts = Rules(catch="off"), Random(1), []
    for _ in range(DISTINCT_DEALS):
        pack = dice.sample(rules.pack, 32)
        deal = referee(rules, DealFacts(dice.randint(1, 4)))
        while seat := deal.turn:
            deal = play(deal, dice.choice(legal_plays(deal, pack[seat - 1 :: 4])))
        texts.append("deal\n" + write_record(Match(rules).add(deal)).split("deal 1\n")[1])
    return [texts[number % DISTINCT_DEALS] for number in range(DEALS)]


def run_check(text: str, flags: list[str]) -> Cost:
    """The whole command, start-up included."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "deals.kozel")
        path.write_text(text, "utf-8")
        began = time.perf_counter()
        child = subprocess.Popen(
            [sys.executable, "-m", "kozel_table", "check", path, *flags], stdout=subprocess.DEVNULL
        )
        _, status, usage = os.wait4(child.pid, 0)
        child.returncode = os.waitstatus_to_exitcode(status)
    if child.returncode:
        sys.exit(f"kozel check failed with status {child.returncode}")
    return Cost(time.perf_counter() - began, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024)


def report(name: str, header: str, body: str, deals: int, flags: list[str], times: int) -> bool:
    once, many = run_check(header + body, flags), run_check(header + body * times, flags)
    rates = deals / once.seconds, deals * times / many.seconds
    growth = many.cpu_seconds / once.cpu_seconds, many.peak_mb / once.peak_mb
    holds = min(rates) >= TARGET_DEALS_PER_S and max(growth) <= times * SLACK
    print(f"{name}: {'ok' if holds else 'MISSED'}")
    for count, cost, rate in zip((deals, deals * times), (once, many), rates, strict=True):
        figures = (
            f"{cost.seconds:6.2f} s ({cost.cpu_seconds:5.2f} s of CPU) {cost.peak_mb:5.0f} MB {rate:7,.0f} deals/s"
        )
        print(f"  {count:7,} deals {figures} (target {TARGET_DEALS_PER_S:,} or more)")
    print(
        f"  {times} times the size: CPU time x{growth[0]:.1f}, memory x{growth[1]:.1f} (target: linear, about x{times})"
    )
    return holds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--record", type=Path, help="a record of your own, in UTF-8, that starts with `match`")
    parser.add_argument("--times", type=int, default=10, help="how many times larger the second run is")
    args = parser.parse_args()
    if args.record:
        matches = args.record.read_text("utf-8") + "\n"
        count = sum(len(match.deals) for match in iter_records(matches))
        cases = []
    else:
        deals = random_deals()
        matches, count = "".join(f"match\nset catch off\n{deal}" for deal in deals), DEALS
        cases = [("--json, one long match", "set catch off\nset target_pairs 1000000\n", "".join(deals), ["--json"])]
    cases = [("--json", "", matches, ["--json"]), ("score sheets", "", matches, []), *cases]
    results = [report(name, header, body, count, flags, args.times) for name, header, body, flags in cases]
    sys.exit(0 if all(results) else 1)


if __name__ == "__main__":
    with noting_stolen_time():
        main()
