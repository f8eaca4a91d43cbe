"""Any deal of any match can be put right, and the match under way goes on."""

import asyncio

from kozel_engine import Rules, read_records
from kozel_table.messages.port import submit
from tests.support.records import CAUGHT_DEAL, NAMES, stored_history
from tests.support.table import CLEAN, REVOKED, passed_on
from tests.support.virtual.loop import in_virtual_time
from tests.support.virtual.table import virtual_table

ABOUT_THE_MATCH = ("id", "deals", "pairs", "turn", "winner")


async def do(table, verb, **args):
    reply = await submit(table.daemon, verb, args)
    assert reply.ok, reply.error
    await asyncio.sleep(1.5)
    return reply


def under_way(table):
    return {key: table.state[key] for key in ABOUT_THE_MATCH}


async def goats(table):
    ledger = await table.daemon.history.ledger()
    return sorted(row.names[0] for row in ledger.people if row.goats), ledger.guessed


async def won_on_a_guess(table):
    """Play stops after five tricks, and the table takes that for a claim, which wins the match."""
    await do(table, "players", names=list(NAMES))
    await do(table, "result", pairs={"A": 5, "B": 5})
    await table.play(*passed_on(CLEAN[:5]))
    await asyncio.sleep(60)
    first = table.state["id"]
    await table.play(*passed_on(CLEAN[:4], 2))
    await asyncio.sleep(5)
    assert table.state["id"] != first
    return first


@in_virtual_time
async def test_a_win_on_a_guess_says_so_and_its_question_outlives_the_match_and_a_power_cut(tmp_path):
    async with virtual_table(tmp_path, rules=Rules(boasting=False)) as table:
        first = await won_on_a_guess(table)
        await table.restart()
        (question,) = table.state["questions"]
        stored, before = await table.daemon.history.match(first), under_way(table)

        assert (question["match"], question["deal"], question["players"]) == (first, 2, list(NAMES))
        assert len(question["shown"]["tricks"]) == 5
        assert (stored["winner_sure"], stored["questions"], await goats(table)) == (False, [question], ([], 1))

        choice = next(each for each in question["choices"] if each["pairs"]["B"])
        await do(table, "answer", question=question["id"], choice=choice["id"])

        assert (await table.daemon.history.match(first))["winner_sure"]
        assert (await goats(table), table.state["questions"], under_way(table)) == ((["Anna", "Vera"], 0), [], before)


@in_virtual_time
async def test_taking_a_win_away_leaves_the_next_match_alone_and_can_be_undone(tmp_path):
    async with virtual_table(tmp_path, rules=Rules(boasting=False)) as table:
        first = await won_on_a_guess(table)
        before = under_way(table)
        reply = await do(table, "misdeal", match=first, deal=2)

        assert reply.text.en.endswith("That match is left with no winner.")
        assert ((await table.daemon.history.match(first))["winner"], under_way(table)) == (None, before)

        await table.restart()
        await do(table, "undo")
        assert (await table.daemon.history.match(first))["winner"] and under_way(table) == before

        await table.play(*passed_on(CLEAN[4:], 2))
        await asyncio.sleep(30)
        assert (table.state["id"], table.state["pairs"]) == (before["id"], {"A": 1, "B": 0})


@in_virtual_time
async def test_the_offence_that_won_a_match_is_waived_once_the_next_has_begun(tmp_path):
    async with virtual_table(tmp_path, rules=Rules(target_pairs=2)) as table:
        await table.play(*REVOKED)
        await asyncio.sleep(40)
        first = table.state["id"]
        await table.play(*passed_on(CLEAN[:2]))
        before = under_way(table)
        await do(table, "waive")

        assert (await table.daemon.history.match(first))["deals"][0]["offences"][0]["waived"]
        assert under_way(table) == before and before["id"] != first


@in_virtual_time
async def test_a_match_from_long_ago_is_corrected_and_the_history_ledger_and_results_follow(tmp_path):
    records = stored_history(tmp_path / "data", 60)
    async with virtual_table(tmp_path) as table:
        await do(table, "new-match")
        await table.play(*CAUGHT_DEAL[:2])
        history, before, old = table.daemon.history, under_way(table), records["m0"].match
        wins = {row.names: row.wins for row in (await history.ledger()).people}
        loser = "A" if old["winner"] == "B" else "B"

        reply = await do(table, "result", match="m0", deal=1, pairs={loser: 6})

        assert "no longer count" in reply.text.en and under_way(table) == before
        assert read_records(await history.record("m0"))[0].winner == loser
        assert {row.names: abs(row.wins - wins[row.names]) for row in (await history.ledger()).people} == dict.fromkeys(
            wins, 1
        )
        assert next(row for row in await history.latest(50) if row["id"] == "m0")["winner"] == loser

        await table.play(CAUGHT_DEAL[2])
        await table.gather()
        await asyncio.sleep(30)
        await table.restart()
        await do(table, "result", match="m0", deal=1, pairs=old["deals"][0]["pairs"])
        assert (await table.daemon.history.match("m0"))["deals"][1:] == old["deals"][1:]


@in_virtual_time
async def test_an_earlier_match_loses_an_extra_deal_and_gains_a_missed_one(tmp_path):
    async with virtual_table(tmp_path) as table:
        first = table.state["id"]
        for pairs in (2, 2):
            await do(table, "result", pairs={"A": pairs})
        await do(table, "new-match")
        await table.restart()
        seen = table.state["revision"]
        await do(table, "remove-deal", match=first, deal=1, revision=seen)
        again = await submit(table.daemon, "remove-deal", {"match": first, "deal": 1, "revision": seen})
        await do(table, "result", match=first, deal=2, pairs={"B": 6})

        assert (again.code, table.state["deals"]) == ("stale", [])
        assert (await table.daemon.history.match(first))["pairs"] == {"A": 2, "B": 6}
        assert (await submit(table.daemon, "misdeal", {"match": "none", "deal": 1})).code == "no-such-match"
        assert (await submit(table.daemon, "result", {"match": first, "catch": "A"})).code == "no-deal"
