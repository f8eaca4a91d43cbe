import json
import random
import subprocess
import sys

import pytest

from kozel_table.base.errors import BadInput
from kozel_table.messages.trace import read_trace, write_trace
from tests.support.table import DECK, REVOKED, Table


def replay(*args, text):
    command = [sys.executable, "-m", "kozel_table", "replay", "-", *args]
    return subprocess.run(command, input=text, capture_output=True, text=True)


@pytest.fixture(scope="module")
def played():
    table = Table("learner", strangers=True)
    table.play(*REVOKED[:4], "2: KH KD")
    table.seat(4).taps("undo", ms=2500)
    table.seat(3).lifts("KD")
    table.play("2: _ 9H JD JH")
    table.play_deal(REVOKED[5:])
    table.do("waive")
    inputs = [each for save in table.saves for each in save.inputs]
    return table, "\n".join(write_trace(table.rules.to_json(), DECK, False, inputs))


def test_a_trace_with_a_control_card_and_a_command_replays_to_the_same_match_and_events(played):
    table, trace = played
    (match,) = map(json.loads, replay("--json", text=trace).stdout.splitlines())
    events = [json.loads(line) for line in replay("--events", text=trace).stdout.splitlines()]

    assert (table.lines, match["deals"]) == (REVOKED, table.state["deals"])
    assert events == [{"seq": seq, **event} for seq, event in enumerate(table.events, 1)]


def test_two_quick_undos_that_both_counted_both_count_in_a_replay():
    table, again = Table(), Table()
    table.play(*REVOKED[:2])
    for _ in range(2):
        table.ask("undo", revision=table.state["revision"])
    for each in (each for save in table.saves for each in save.inputs):
        again.feed(each)

    assert again.trick == table.trick == ["AS", "10S"]


def test_a_flag_overrides_the_traces_own_rules_and_the_sheet_gives_the_proof(played):
    done = replay("--rules", "classic", text=played[1])

    assert "Seat 4 played 8♠ on hearts in trick 1, then 8♥ in trick 2" in done.stdout
    assert json.loads(replay("--rules", "classic", "--json", text=played[1]).stdout)["rules"]["penalty"] == "board"


@pytest.mark.parametrize(
    ("text", "args", "said"),
    [
        ('{"t":1,"seat":5,"tags":[]}\nnonsense', (), ['line 1: "seat"', "line 2: not a JSON object"]),
        ('{"t":1,"seat":5,"tags":[]}', ("--lang", "ru"), ['строка 1: в "seat" нужно место']),
        ('{"version":3}', (), ["Upgrade"]),
        ('{"t":1,"seat":1,"tags":[]}', (), ["--deck"]),
        ('{"version":1,"deck":{}}', ("--rules", "clasic"), ["Did you mean classic?"]),
    ],
)
def test_bad_input_is_explained(text, args, said):
    done = replay(*args, text=text)

    assert (done.returncode, done.stdout) == (2, "")
    assert all(words in done.stderr for words in said), done.stderr


def test_mangled_traces_raise_only_bad_input(played):
    rng, lines, refused = random.Random(3), played[1].splitlines(), 0
    for _ in range(1500):
        line = rng.choice((lines[0], lines[5], lines[-1]))
        at = rng.randrange(len(line))
        try:
            read_trace(line[:at] + rng.choice(("", "[", "null", "1e999", '"', "{}", "-")) + line[at + 3 :], "trace")
        except BadInput:
            refused += 1
    assert 500 < refused < 1500
