"""Commands of every shape, and power cuts, in the middle of real play."""

import json
import random

import pytest

from kozel_engine import CARDS, PRESETS, read_records
from kozel_table.messages.commands import VERBS
from kozel_table.messages.inputs import Reading
from kozel_table.simulation import Evening, habits_of
from tests.support.table import Table

NONSENSE = (None, True, -1, 0, 99, 1e300, "", "x" * 99, "\0", [], [[]], [None] * 4, {}, {"A": []}, {"3": 3})


def arguments(rng, state):
    sensible = {
        "seat": rng.randint(1, 4),
        "trick": rng.randint(1, 8),
        "card": rng.choice(CARDS),
        "cards": rng.sample(CARDS, rng.choice((1, 1, 2))),
        "suit": rng.choice(("C", "H", None)),
        "question": rng.choice(state["questions"] or [{"id": ""}])["id"],
        "choice": str(rng.randint(1, 3)),
        "points": {"A": rng.randint(0, 120)},
        "names": ["Anna", None, "<b>", "Глеб"],
        "unix_s": 1.8e9,
    }
    rare = {
        "deal": rng.randint(1, 3),
        "index": 1,
        "preset": rng.choice(list(PRESETS)),
        "switches": {"offence_ends_deal": True},
        "stand_in": {"3": 2},
        "fair_view": True,
        "catch": "B",
        "pairs": {"B": 1},
        "revision": state["revision"],
        "match": state["id"],
    }
    chosen = sensible | {key: value for key, value in rare.items() if rng.random() < 0.25}
    return {key: rng.choice(NONSENSE) if rng.random() < 0.08 else value for key, value in chosen.items()}


@pytest.mark.parametrize("seed", range(5))
def test_any_command_at_any_moment_is_obeyed_or_refused_and_what_is_stored_reads_back(seed):
    rng, level = random.Random(seed), ("rough", "multi", "scanned", "lively")[seed % 4]
    played = Evening(seed, habits_of(level)).play_match(max_deals=3)
    table = Table("multi-suit" if level == "multi" else "classic", scanned=level == "scanned")
    obeyed = 0
    for given in played.inputs:
        table.wait(max(0.0, given.t - table.t))
        table.seat(given.seat).shows(*given.tags) if isinstance(given, Reading) else table.feed(given)
        if rng.random() < 0.12:
            before = table.state
            reply = table.ask(rng.choice(VERBS), **arguments(rng, before))
            assert reply.ok or (reply.error and reply.error_ru and table.state == before)
            obeyed += reply.ok
        if table.saves and rng.random() < 0.01:
            before = [deal for deal in table.state["deals"] if deal["end"] != "open"]
            table.power_cut(off_s=0.01)
            assert table.saves[-1].matches or table.state["deals"][: len(before)] == before or not table.state["deals"]
        assert table.lights.turn in (None, 1, 2, 3, 4)

    assert obeyed > 5
    for record in (record for save in table.saves for record in save.matches if record.match["deals"]):
        (match,) = read_records(record.record)
        assert json.dumps(match.to_json()["pairs"]) == json.dumps(record.match["pairs"])
