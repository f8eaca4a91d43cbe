"""Whole matches from the simulator, and from traces that somebody else simulated."""

import subprocess
import sys

import pytest

from benchmarks.accuracy import measure
from kozel_table.game import Game
from kozel_table.game.open_deal import OpenDeal
from kozel_table.simulation import DECK, Evening, habits_of
from kozel_table.trace import replay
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
        earlier = [event for event in whole if event["t"] < cut_t]
        assert [event for event in events(played.inputs[:cut]) if event["t"] < cut_t] == earlier
    assert len(earlier) > 100


@pytest.mark.parametrize("level", ["tidy", "scanned", "lively", "multi", "spoken", "rough"])
def test_a_share_of_the_outside_traces_meets_every_figure(level):
    grader = [sys.executable, shared("grade-traces"), f"{sys.executable} -m kozel_table"]
    # One doubtful deal in a share of thirty is already 3%, so where the share falls short the whole level decides.
    for every in ("8", "1"):
        done = subprocess.run([*grader, "--only", level, "--every", every, "-v"], capture_output=True, text=True)
        if done.returncode == 0:
            break

    assert (done.returncode, done.stdout.splitlines()[-1].split(":")[0]) == (0, level), done.stdout + done.stderr


def test_a_decoder_rebuilt_from_readings_alone_ranks_as_the_live_one_did():
    played = Evening(2, habits_of("wild")).play_match(max_deals=2)
    game, compared = Game(DECK, played.match.rules), 0
    for number, given in enumerate(played.inputs):
        game.feed(given)
        if number % 40 == 0:
            live = game._evening.deal
            rebuilt = OpenDeal(live.setting, live.draft, live.inputs, live.decoder.t)
            assert [cost for cost, _ in rebuilt.ranked[:5]] == pytest.approx([cost for cost, _ in live.ranked[:5]])
            compared += len(live.ranked) > 5
    assert compared > 5
