"""An exported trace replays to the match in the history, whatever people did to it and when."""

import asyncio
import json
import random
import re

import pytest
from click.testing import CliRunner

from kozel_engine import CARDS
from kozel_table.base.errors import BadInput
from kozel_table.cli import kozel
from kozel_table.messages.inputs import Reading
from kozel_table.messages.port import submit
from kozel_table.simulation import PACKS, Evening, habits_of
from kozel_table.storage import export, matches
from kozel_table.storage.schema import snapshot
from tests.support.records import CAUGHT_DEAL, NAMES
from tests.support.virtual.loop import in_virtual_time
from tests.support.virtual.table import virtual_table

COMPARED = ("deals", "pairs", "winner", "rules", "players")


def exported(table):
    """Each match of the history, with its trace."""
    with snapshot(table.config.data / "table.db") as db:
        return [(matches.get(db, each).match, "".join(export.trace(db, each, "en"))) for each in matches.ids(db)]


def replay(trace, *flags):
    return CliRunner().invoke(kozel, ["replay", "-", *flags], input=trace, catch_exceptions=False).stdout


def assert_replays_to(match, trace):
    (replayed,) = map(json.loads, replay(trace, "--json").splitlines())
    assert {key: replayed[key] for key in COMPARED} == {key: match[key] for key in COMPARED}


def amended_deals(trace):
    """None if the inputs alone give the match."""
    history = json.loads(trace.splitlines()[-1]).get("history")
    return history and [number for number, deal in enumerate(history["deals"], 1) if isinstance(deal, dict)]


async def correct_something(table, rng):
    seat, stored = rng.randint(1, 4), [row["id"] for row in (await table.daemon.history.page())["matches"]]
    verb, args = rng.choice(
        [
            *[(verb, {}) for verb in ("undo", "undo", "undo", "redo", "misdeal", "waive", "new-match", "remove-deal")],
            ("result", {"pairs": {rng.choice("AB"): rng.randint(1, 6)}}),
            ("result", {"points": {"A": rng.choice((0, 30, 60, 90))}}),
            ("claim", {"seat": seat}),
            ("boast", {"suit": rng.choice(("H", "S", None))}),
            ("change-card", {"trick": rng.randint(1, 3), "seat": seat, "card": rng.choice(CARDS)}),
            ("rules", {"switches": {"target_pairs": rng.randint(2, 6)}}),
            ("players", {"names": rng.sample(NAMES, 4)}),
            *[("answer", {"question": each["id"], "choice": "1"}) for each in table.state["questions"]],
        ]
    )
    if verb != "players" and rng.random() < 0.6:
        args |= {"deal": rng.randint(1, 2), "match": rng.choice([None, *stored])}
    return (await submit(table.daemon, verb, args)).ok


async def corrected_evening(table, seed):
    rng, obeyed = random.Random(seed), 0
    inputs = Evening(seed, habits_of("scanned" if table.config.hands == "scanned" else "tidy")).play_match(2).inputs
    for before, change in zip((inputs[0], *inputs), inputs, strict=False):
        await asyncio.sleep(change.t - before.t)
        table.show(change.seat, change.tags if isinstance(change, Reading) else None)
        while rng.random() < 0.04:
            obeyed += await correct_something(table, rng)
        if rng.random() < 0.003:
            await table.restart()
    await asyncio.sleep(60)
    await submit(table.daemon, "result", {"pairs": {"A": 1}})
    for _ in range(rng.randint(1, 6)):
        await asyncio.sleep(2)
        obeyed += await correct_something(table, rng)
    return obeyed


@pytest.mark.parametrize("seed", range(6))
@in_virtual_time
async def test_random_corrections_during_and_after_play(tmp_path, seed):
    async with virtual_table(tmp_path, seed, hands="scanned" if seed % 6 == 5 else "hidden") as table:
        assert await corrected_evening(table, seed)

        for match, trace in exported(table):
            assert_replays_to(match, trace)


async def a_caught_deal(table):
    await table.play(*CAUGHT_DEAL)
    await table.gather()
    await asyncio.sleep(30)


@in_virtual_time
async def test_only_a_deal_that_was_corrected_afterwards_is_taken_from_the_history(tmp_path):
    async with virtual_table(tmp_path) as table:
        await submit(table.daemon, "result", {"pairs": {"B": 1}})
        await submit(table.daemon, "result", {"deal": 1, "pairs": {"B": 2}})
        await a_caught_deal(table)
        assert amended_deals(exported(table)[0][1]) is None

        await table.lay(1, PACKS[1]["QH"], then_s=0.1)
        await table.gather()
        await submit(table.daemon, "result", {"deal": 1, "pairs": {"B": 3}})

        ((match, trace),) = exported(table)
        assert (amended_deals(trace), match["pairs"]) == ([1], {"A": 2, "B": 3})
        assert PACKS[1]["QH"] not in trace.split("\n", 1)[1]
        assert_replays_to(match, trace)
        assert replay(trace).endswith("give something else: 1.\n")
        assert json.loads(replay(trace, "--events").splitlines()[-1])["total"] == match["pairs"]


@in_virtual_time
async def test_a_later_match_replays_from_its_inputs_with_the_names_rules_and_settings_of_the_evening(tmp_path):
    async with virtual_table(tmp_path) as table:
        await submit(table.daemon, "players", {"names": NAMES})
        await submit(table.daemon, "result", {"pairs": {"B": 1}})
        await submit(table.daemon, "rules", {"switches": {"target_pairs": 4}})
        await submit(table.daemon, "settings", {"score_only": True})
        await submit(table.daemon, "new-match", {})
        await a_caught_deal(table)
        await submit(table.daemon, "result", {"pairs": {"B": 2}})

        match, trace = exported(table)[-1]
        assert (amended_deals(trace), len(match["deals"])) == (None, 1)
        assert_replays_to(match, trace)


@in_virtual_time
async def test_a_replay_knows_the_players_as_the_table_did_and_so_shows_each_card_when_it_did(tmp_path):
    evening = Evening(4, habits_of("lively"))
    async with virtual_table(tmp_path, strangers=True) as table:
        await table.act_out(evening.play_match(1).inputs)
        await submit(table.daemon, "new-match", {})
        table.heard.clear()
        await table.act_out(evening.play_match(1).inputs)
        live = [(event["cards"], round(event["t"], 1)) for event in table.told("play")]
        opening, *rest = exported(table)[-1][1].splitlines()

    def plays(**changes):
        trace = "\n".join([json.dumps(json.loads(opening) | changes), *rest])
        events = map(json.loads, replay(trace, "--events").splitlines())
        return [(event["cards"], round(event["t"], 1)) for event in events if event["type"] == "play"]

    assert plays() == live != plays(habits=None) == plays(habits={"seats": [-1]})

    habits = json.loads(opening)["habits"]
    for seat in habits["seats"]:
        del seat["moved"]
    assert plays(habits=habits) == live


@in_virtual_time
async def test_a_match_that_has_only_the_deals_after_a_win_that_came_forward_has_a_trace_too(tmp_path):
    async with virtual_table(tmp_path) as table:
        for _ in range(3):
            await submit(table.daemon, "result", {"pairs": {"B": 1}})
        await submit(table.daemon, "result", {"deal": 1, "pairs": {"A": 6}})

        assert [len(match["deals"]) for match, _ in exported(table)] == [1, 2]
        for match, trace in exported(table):
            assert_replays_to(match, trace)


@in_virtual_time
async def test_a_mangled_history_line_is_replayed_or_explained(tmp_path):
    async with virtual_table(tmp_path) as table:
        await a_caught_deal(table)
        await submit(table.daemon, "boast", {"deal": 1, "suit": "H"})
        ((_, trace),) = exported(table)
    rng, refused, (opening, *_, line) = random.Random(1), 0, trace.splitlines()
    assert amended_deals(trace) == [1]
    for _ in range(200):
        found = rng.choice(list(re.finditer(r'(?<=[:\[,])("\w+"|\w+|\[\])(?=[,\]}])', line)))
        value = rng.choice(("null", "1e999", "-1", "3", "[]", "[[[],1]]", "{}", '"QC"', '"x"', "true"))
        try:
            replay(f"{opening}\n{line[: found.start()]}{value}{line[found.end() :]}")
        except BadInput:
            refused += 1
    assert 20 < refused < 200
