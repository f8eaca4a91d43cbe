"""Traces that somebody else simulated, judged by their graders or by their stated results."""

import json
import math
import re
import subprocess
import sys
from collections import Counter
from itertools import accumulate

import pytest
from click.testing import CliRunner

from kozel_table.cli.replay import command
from tests.support.outside import shared

CLEAN = {"wrong": 0, "unsure": 0, "seen": 99, "median_s": 0.5, "p90_s": 3}
LIVELY = CLEAN | {"wrong": 0.005, "unsure": 0.01}
ROUGH = LIVELY | {"wrong": 0.02, "unsure": 0.05, "seen": 90}
TARGETS = {
    "tidy": CLEAN,
    "scanned": CLEAN,
    "lively": LIVELY,
    "spoken": ROUGH,
    # Secrecy comes before lag, and at these tables that costs more than the grader's half second.
    "multi": LIVELY | {"median_s": 1.2, "p90_s": 5.5},
    "rough": ROUGH | {"median_s": 1.5, "p90_s": 6},
}
POOLED = {"wrong": 0.005, "silent": 0.002, "asked": 0.02, "leaked": 0.01}
GAPPY = {
    "forgetful": {"wrong": 0.05, "silent": 0.01, "asked": 0.15, "leaked": 0.03},
    "absent": {"wrong": 0.3, "silent": 0.03, "asked": 0.55, "leaked": 0.03},
}


def most_by_chance(rate, deals):
    """One deal in a share of thirty is already 3%. This is what a share holds 19 times in 20 if the rate is met."""
    chances = (math.comb(deals, n) * rate**n * (1 - rate) ** (deals - n) for n in range(deals + 1))
    return next(n for n, chance in enumerate(accumulate(chances)) if chance >= 0.95)


def graded(grader, *options):
    words = [sys.executable, shared(grader), f"{sys.executable} -m kozel_table", *options, "-v"]
    done = subprocess.run(words, capture_output=True, text=True)
    return done.stdout + done.stderr


@pytest.mark.parametrize(("level", "target"), TARGETS.items(), ids=TARGETS)
def test_a_share_of_the_traces_is_within_chance_of_every_figure(level, target):
    output = graded("grade-traces", "--only", level, "--every", "16")
    told = re.search(rf"^{level}: (\d+) deals, .* seen ([\d.]+)%, lag ([\d.]+) s and ([\d.]+) s", output, re.M)
    assert told, output
    deals, seen, median_s, p90_s = map(float, told.groups())
    faults = Counter(re.findall(r"^\S+\.trace: (\w+):", output, re.M))

    for kind in ("wrong", "unsure"):
        assert faults.pop(kind, 0) <= most_by_chance(target[kind], int(deals)), output
    assert not faults, output
    assert (seen >= target["seen"], median_s <= target["median_s"], p90_s <= target["p90_s"]) == (True,) * 3, told[0]


def test_a_share_of_the_strangers_tables_is_within_chance_of_every_figure():
    output = graded("grade-scores", "--every", "12")
    deals = dict(re.findall(r"^(\S+): (\d+) deals", output, re.M))
    found = re.findall(r"^(\S+)-\d+\.trace: (\w+):", output, re.M)
    faults = Counter((level if level in GAPPY else "pooled", kind) for level, kind in found)

    for group, rates in (GAPPY | {"pooled": POOLED}).items():
        for kind, rate in rates.items():
            assert faults.pop((group, kind), 0) <= most_by_chance(rate, int(deals[group])), output
    assert not faults, output


def replayed(name, output):
    result = CliRunner().invoke(command, [str(shared(f"cases/{name}.trace")), output])
    return [json.loads(line) for line in result.stdout.splitlines()]


@pytest.mark.parametrize(
    ("name", "pairs", "offences", "questions"),
    [
        ("hand-rests-on-a-pad", [(0, 1)], 0, 0),
        ("scanned-hand-rests-on-a-pad", [(2, 0)], 0, 0),
        ("two-tricks-gathered-together", [(0, 1)], 0, 0),
        ("four-cards-unread", [(0, 2)], 0, 0),
        ("fan-held-low", [(0, 1)], 0, 0),
        ("thrown-in-when-settled", [(1, 0)], 0, 0),
        ("thrown-in-at-70", [(0, 1)], 0, 1),
        ("quick-tidy-trump-lead", [(2, 0)], 1, 0),
        ("six-left-from-the-last-deal", [(0, 1), (0, 1)], 0, 0),
        ("last-tricks-laid-out-again", [(0, 4), (0, 1), (0, 1)], 0, 0),
        ("typed-then-played-out", [(0, 1), (0, 1)], 0, 0),
        ("undo-card-on-two-pads", [(0, 1)], 0, 0),
    ],
)
def test_a_small_case_gives_its_right_result(name, pairs, offences, questions):
    deals = [deal for match in replayed(name, "--json") for deal in match["deals"] if deal["end"] != "open"]
    events = Counter(event["type"] for event in replayed(name, "--events"))

    assert [(deal["pairs"]["A"], deal["pairs"]["B"]) for deal in deals] == pairs
    assert (events["offence"], events["question"], events["corrected"] <= 1) == (offences, questions, True)
