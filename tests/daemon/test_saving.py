"""A play is on disk before it is published, and the table never waits long for that."""

import asyncio
import json

import pytest

from kozel_table.daemon import publisher
from kozel_table.messages.port import submit
from kozel_table.storage import saver
from tests.support.records import CAUGHT_DEAL
from tests.support.virtual.disk import FAULTS
from tests.support.virtual.loop import in_virtual_time, now
from tests.support.virtual.table import virtual_table

TRICK = CAUGHT_DEAL[0]


async def until(condition):
    began = now()
    while not condition():
        assert now() < began + 60
        await asyncio.sleep(0.01)
    return now() - began


@in_virtual_time
async def test_a_stalled_disk_holds_back_the_card_but_not_the_light_or_seen(tmp_path):
    async with virtual_table(tmp_path) as table:
        await table.play(TRICK)
        table.disk.stall(0.9)

        await table.lay(2, "10S", then_s=0.001)
        assert (table.lights.glance.turn, len(table.told("seen"))) == (3, 5)

        assert await until(lambda: "10S" in table.cards) >= 0.89
        assert table.told("play")[-1]["cards"] == ["10S"]
        assert all(state["saved"] for state in table.heard if "saved" in state)


@in_virtual_time
async def test_a_play_waits_one_second_for_the_disk_and_then_goes_out_as_unsaved(tmp_path):
    async with virtual_table(tmp_path) as table:
        await table.play(TRICK)
        await table.lay(2, "10S", then_s=0)
        usual_s = await until(lambda: "10S" in table.cards)
        table.disk.stall(20)

        await table.lay(3, "9S", then_s=0)

        assert await until(lambda: "9S" in table.cards) == pytest.approx(usual_s + 1.0, abs=0.03)
        assert not table.state["saved"]
        assert "slow" in table.faults["disk"]

        await asyncio.sleep(20)
        assert (table.state["saved"], table.faults) == (True, {})


@pytest.mark.parametrize("fault", FAULTS)
@in_virtual_time
async def test_a_bad_disk_gives_a_warning_and_the_table_catches_up_later(tmp_path, fault):
    async with virtual_table(tmp_path) as table:
        table.disk.fault = fault
        await table.play(*CAUGHT_DEAL)
        await table.gather()
        await asyncio.sleep(30)
        await table.play("2: KS AS 7S 8S", "3: AH 7H")
        assert (table.state["pairs"], table.state["saved"]) == ({"A": 2, "B": 0}, False)
        assert {"full": "is full", "read-only": "read-only"}.get(fault, "cannot be written") in table.faults["disk"]
        cards = table.cards

        table.disk.fault = None
        await asyncio.sleep(3)
        assert (table.state["saved"], table.faults) == (True, {})

        await table.restart()
        assert table.cards == cards
        assert (await table.daemon.history.page())["matches"][0]["pairs"] == {"A": 2, "B": 0}


@in_virtual_time
async def test_a_disk_that_stays_bad_costs_old_readings_but_no_result(tmp_path, mocker):
    mocker.patch.object(saver, "MOST_WAITING_INPUTS", 5)
    async with virtual_table(tmp_path) as table:
        table.disk.fault = "read-only"
        await table.play(*CAUGHT_DEAL)
        await table.gather()
        await asyncio.sleep(30)
        await table.play("2: KS AS 7S 8S", "3: AH 7H")
        cards, table.disk.fault = table.cards, None
        await asyncio.sleep(3)

        await table.restart()

        assert table.cards == cards
        assert await table.daemon.history.record(table.state["id"])
        assert await table.daemon.history.trace(table.state["id"]) is None


@in_virtual_time
async def test_a_command_answers_once_its_effect_is_saved_and_shown(tmp_path):
    async with virtual_table(tmp_path) as table:
        table.disk.stall(0.5)

        await submit(table.daemon, "result", {"pairs": {"A": 0, "B": 3}})

        assert (table.state["pairs"], table.state["saved"]) == ({"A": 0, "B": 3}, True)
        await table.restart()
        assert table.state["pairs"] == {"A": 0, "B": 3}


@in_virtual_time
async def test_an_idle_table_writes_nothing_and_rests_its_antennas(tmp_path):
    async with virtual_table(tmp_path) as table:
        table.date_offset_s = 1.8e9
        await table.play(TRICK, "2: 10S")
        await asyncio.sleep(600)
        files = table.disk.image()

        for n in range(200):
            table.show(1, [f"08{n:06X}"])
            await asyncio.sleep(30)

        assert table.disk.image() == files
        assert all(reader.resting for reader in table.readers.values())
        with table.daemon.awake():
            assert not any(reader.resting for reader in table.readers.values())


@in_virtual_time
async def test_seq_outruns_its_reserve_on_a_dead_disk_and_so_changes_epoch(tmp_path, mocker):
    mocker.patch.object(publisher, "SEQ_BLOCK", 20)
    async with virtual_table(tmp_path) as table:
        await table.play(*CAUGHT_DEAL[:2])
        assert len({state["epoch"] for state in table.heard if "epoch" in state}) == 1
        assert table.state["seq"] > 20

        table.disk.fault = "failing"
        await table.play("2: AH 7H 8H 9H", "2: AS KS 10H KH")
        table.disk.fault = None
        await table.restart()

        numbers = [(state["epoch"], state["seq"]) for state in table.heard if "epoch" in state]
        for epoch in {epoch for epoch, _ in numbers}:
            seqs = [seq for of, seq in numbers if of == epoch]
            assert seqs == sorted(set(seqs))


@in_virtual_time
async def test_what_a_card_writes_does_not_grow_with_the_match(tmp_path, mocker):
    async with virtual_table(tmp_path) as table:
        for number in range(30):
            await submit(table.daemon, "result", {"points": {"A": 60}}, f"request {number}")
        written = mocker.spy(table.disk.store, "write")

        await table.play("3: KH 10H 7H AS", "4: AH")

        assert {key for call in written.call_args_list for key in call.args[0].meta} == {
            "checkpoint",
            "since_t",
            "match_id",
        }
        assert max(len(json.dumps(call.args[0].meta)) for call in written.call_args_list) < 6000
        await table.restart()
        assert (len(table.state["deals"]), table.cards[-1]) == (31, "AH")
