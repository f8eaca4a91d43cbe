"""Somebody deletes or replaces the data while the table runs."""

import asyncio
import shutil
from contextlib import closing

import pytest

from kozel_table.daemon.pin import table_pin
from kozel_table.messages.port import submit
from kozel_table.storage.lock import FolderLock, in_use
from tests.support.records import stored_history
from tests.support.virtual.loop import in_virtual_time
from tests.support.virtual.table import virtual_table


async def score(table, pairs):
    assert (await submit(table.daemon, "result", {"pairs": {"A": pairs, "B": 0}})).ok
    await asyncio.sleep(2)


async def stored_pairs(table):
    return [match["pairs"]["A"] for match in (await table.daemon.history.page())["matches"]]


def replace_with_another_history(data):
    shutil.rmtree(data)
    stored_history(data, 1)


MISHAPS = {
    "the folder is deleted": shutil.rmtree,
    "the folder is moved": lambda data: data.rename(data.with_name("old")),
    "the database is deleted": lambda data: (data / "table.db").unlink(),
    "its log is deleted": lambda data: (data / "table.db-wal").unlink(),
    "another history takes its place": replace_with_another_history,
}


@pytest.mark.parametrize("mishap", MISHAPS.values(), ids=list(MISHAPS))
@in_virtual_time
async def test_a_result_that_is_said_to_be_saved_outlives_a_power_cut_with_all_before_it(tmp_path, mishap):
    async with virtual_table(tmp_path) as table:
        await score(table, 6)
        await score(table, 1)
        await table.play("1: KH 10H 7H AS")
        mishap(table.config.data)

        assert (await submit(table.daemon, "result", {"deal": 1, "pairs": {"A": 3, "B": 0}})).ok

        assert table.state["saved"] and "whole history back" in table.faults["damage"]
        assert in_use(table.config.data)
        await table.restart()
        assert (await stored_pairs(table), table.cards) == ([3, 6], ["KH", "10H", "7H", "AS"])


@in_virtual_time
async def test_an_idle_table_puts_its_history_and_its_pin_back(tmp_path):
    async with virtual_table(tmp_path) as table:
        await score(table, 6)
        shutil.rmtree(table.config.data)

        await asyncio.sleep(3)

        assert (await stored_pairs(table), table_pin(table.config)) == ([6], table.daemon.pin)
        assert "deleted" in table.faults["damage"]


@in_virtual_time
async def test_a_history_that_was_put_in_its_place_is_kept_and_not_touched_while_it_is_in_use(tmp_path):
    async with virtual_table(tmp_path) as table:
        await score(table, 6)
        replace_with_another_history(table.config.data)
        theirs = (table.config.data / "table.db").read_bytes()
        with closing(FolderLock(table.config.data)):
            await score(table, 1)
            assert not table.state["saved"]

        await asyncio.sleep(3)

        assert (table.state["saved"], await stored_pairs(table)) == (True, [1, 6])
        assert "replaced-1" in table.faults["damage"]
        assert (table.config.data / "replaced-1/table.db").read_bytes() == theirs


@in_virtual_time
async def test_data_deleted_while_the_disk_was_failing_is_owned_up_to_and_the_match_goes_on(tmp_path):
    async with virtual_table(tmp_path) as table:
        await score(table, 6)
        await score(table, 1)
        table.disk.fault = "failing"
        await table.play("1: KH 10H 7H AS")
        shutil.rmtree(table.config.data)
        table.disk.fault = None

        await asyncio.sleep(5)

        assert table.state["saved"] and "kozel restore" in table.faults["damage"]
        await table.restart()
        assert (await stored_pairs(table), table.cards) == ([1], ["KH", "10H", "7H", "AS"])
