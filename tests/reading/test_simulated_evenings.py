"""Whole matches from the simulator, and from traces that somebody else simulated."""

import math
import re
import subprocess
import sys
from collections import Counter
from itertools import accumulate

import pytest

from benchmarks.accuracy import measure
from kozel_table.game import Game
from kozel_table.game.replay import replay
from kozel_table.reading.deal_reader import DealReader
from kozel_table.simulation import DECK, Evening, habits_of
from tests.support.outside import shared


@pytest.mark.parametrize("table", ["tidy", "scanned", "lively", "multi", "spoken", "rough"])
def test_no_level_is_accused_without_cause_or_wrong_in_silence(table):
    count = measure(table, matches=2)

    assert count["deals"] >= 6
    assert (count["accused"], count["silent"]) == (0, 0)
    assert count["right"] >= count["deals"] - 1


@pytest.mark.parametrize("habit", ["look-back", "very-slow", "very-fast", "play-on", "six-late", "fidget", "claim"])
def test_a_rarer_habit_costs_no_deal(habit):
    count = measure(f"lively+{habit}", matches=1)

    assert (count["right"], count["accused"], count["moved"]) == (count["deals"], 0, 0)


def test_another_game_with_the_pack_moves_no_score():
    count = measure("lively+other-game", matches=3)

    assert (count["moved"], count["accused"]) == (0, 0)


def test_cutting_a_trace_short_leaves_the_earlier_events_as_they_were():
    played = Evening(5, habits_of("rough")).play_match(max_deals=2)

    def events(inputs):
        return [event for step in replay(Game(DECK, played.match.rules), inputs) for event in step.events]

    whole = events(played.inputs)
    for cut in range(40, len(played.inputs), len(played.inputs) // 6):
        cut_t = played.inputs[cut].t - 0.001
        earlier = [event for event in whole if event.t < cut_t]
        assert [event for event in events(played.inputs[:cut]) if event.t < cut_t] == earlier
    assert len(earlier) > 100


CLEAN = {"wrong": 0, "unsure": 0, "seen": 99, "median_s": 0.4, "p90_s": 0.5}
LIVELY = {"wrong": 0.005, "unsure": 0.01, "seen": 99, "median_s": 0.5, "p90_s": 2}
ROUGH = {"wrong": 0.02, "unsure": 0.05, "seen": 90, "median_s": 0.5, "p90_s": 2.5}
TARGETS = {"tidy": CLEAN, "scanned": CLEAN, "lively": LIVELY, "multi": LIVELY, "spoken": ROUGH, "rough": ROUGH}


def most_by_chance(rate, deals):
    """One deal in a share of thirty is already 3%. This is what a share holds 19 times in 20 if the rate is met."""
    chances = (math.comb(deals, n) * rate**n * (1 - rate) ** (deals - n) for n in range(deals + 1))
    return next(n for n, chance in enumerate(accumulate(chances)) if chance >= 0.95)


@pytest.mark.parametrize(("level", "target"), TARGETS.items(), ids=TARGETS)
def test_a_share_of_the_outside_traces_is_within_chance_of_every_figure(level, target):
    grader = [sys.executable, shared("grade-traces"), f"{sys.executable} -m kozel_table"]
    done = subprocess.run([*grader, "--only", level, "--every", "8", "-v"], capture_output=True, text=True)
    told = re.search(rf"^{level}: (\d+) deals, .* seen ([\d.]+)%, lag ([\d.]+) s and ([\d.]+) s", done.stdout, re.M)
    assert told, done.stdout + done.stderr
    deals, seen, median_s, p90_s = map(float, told.groups())
    faults = Counter(re.findall(r"^\S+\.trace: (\w+):", done.stdout, re.M))

    for kind in ("wrong", "unsure"):
        assert faults.pop(kind, 0) <= most_by_chance(target[kind], int(deals)), done.stdout
    assert not faults, done.stdout
    assert (seen >= target["seen"], median_s <= target["median_s"], p90_s <= target["p90_s"]) == (True,) * 3, told[0]


def test_a_decoder_rebuilt_from_readings_alone_ranks_as_the_live_one_did():
    played = Evening(2, habits_of("wild")).play_match(max_deals=2)
    game, compared = Game(DECK, played.match.rules), 0
    for number, given in enumerate(played.inputs):
        game.feed(given)
        if number % 40 == 0:
            live = game._scorer.deal
            rebuilt = DealReader(live.setting, live.draft, live.inputs, live._decoder.t)
            assert [cost for cost, _ in rebuilt._ranked[:5]] == pytest.approx([cost for cost, _ in live._ranked[:5]])
            compared += len(live._ranked) > 5
    assert compared > 5
