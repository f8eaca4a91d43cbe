"""The table is switched off at the wall."""

import asyncio
import sqlite3
from contextlib import closing

import pytest

from kozel_engine import Rules
from kozel_table.base.errors import Failure
from kozel_table.messages.port import submit
from kozel_table.storage import schema
from kozel_table.web.archive import follow_history_names
from tests.support.records import CAUGHT_DEAL
from tests.support.virtual.disk import MOMENTS, Disk
from tests.support.virtual.loop import in_virtual_time
from tests.support.virtual.table import virtual_table

TRICK = CAUGHT_DEAL[0]
ITS_CARDS = ["KD", "AD", "7D", "8D"]


async def into_the_second_deal(table):
    await table.play(*CAUGHT_DEAL)
    await table.gather()
    await asyncio.sleep(30)
    await table.play("2: KS AS 7S 8S", "3: AH")


def change_database(table, statement, *values):
    with closing(sqlite3.connect(table.config.data / "table.db")) as db, db:
        db.execute(statement, values)


@in_virtual_time
async def test_cards_still_lying_after_a_power_cut_are_not_played_twice(tmp_path):
    async with virtual_table(tmp_path) as table:
        await table.play(TRICK, "2: 10S 9S")
        before = table.state

        await table.restart()
        await asyncio.sleep(5)

        assert table.cards == [*ITS_CARDS, "10S", "9S"]
        assert len(table.told("play")) == 6
        assert (table.state["turn"], table.lights.glance.turn, table.faults) == (4, 4, {})
        assert (table.state["id"], table.state["epoch"]) == (before["id"], before["epoch"])
        assert table.state["seq"] > before["seq"]


@in_virtual_time
async def test_a_card_laid_in_the_dark_is_taken_up(tmp_path):
    async with virtual_table(tmp_path) as table:
        await table.play(TRICK, "2: 10S")
        await table.cut_power()
        await table.lay(3, "9S")

        await table.switch_on()
        await asyncio.sleep(2)

        assert table.cards == [*ITS_CARDS, "10S", "9S"]


@pytest.mark.parametrize("moment", MOMENTS)
@in_virtual_time
async def test_the_power_goes_as_a_card_is_being_saved(tmp_path, moment):
    async with virtual_table(tmp_path) as table:
        await table.play(TRICK)
        await table.lay(2, "10S", then_s=0.01)
        await table.cut_power(moment)
        assert len(table.told("play")) == 4

        await table.switch_on()
        await asyncio.sleep(2)

        assert (table.cards, table.faults) == ([*ITS_CARDS, "10S"], {})


@in_virtual_time
async def test_a_card_that_lost_its_wal_says_so_and_starts_a_new_epoch(tmp_path):
    async with virtual_table(tmp_path) as table:
        await into_the_second_deal(table)
        epoch = table.state["epoch"]
        await table.cut_power()
        (table.config.data / "table.db-wal").write_bytes(b"")

        await table.switch_on()

        assert "last things saved are missing" in table.faults["damage"]
        assert table.state["epoch"] != epoch
        assert table.state["pairs"] == {"A": 2, "B": 0}


@pytest.mark.parametrize("checkpoint", [b"\0" * 99, schema.pack({"version": 1})], ids=["rotten", "senseless"])
@in_virtual_time
async def test_a_ruined_checkpoint_costs_the_deal_but_not_the_score(tmp_path, checkpoint):
    async with virtual_table(tmp_path) as table:
        await into_the_second_deal(table)
        match_id = table.state["id"]
        await table.gather()
        await table.switch_off()
        change_database(table, "UPDATE meta SET value = ? WHERE key = 'checkpoint'", checkpoint)

        await table.switch_on()

        assert (table.state["id"], table.state["pairs"]) == (match_id, {"A": 2, "B": 0})
        assert table.faults.keys() & {"damage", "game"}
        await into_the_second_deal(table)
        await table.restart()
        # It was another seat's turn to lead, so the last card may wait for the next to be shown.
        assert (table.state["pairs"], "8S" in table.cards[-2:]) == ({"A": 4, "B": 0}, True)


@pytest.mark.parametrize("deals_played", [0, 1])
@in_virtual_time
async def test_a_ruined_checkpoint_leaves_the_fair_view_on_and_the_names_and_rules_as_chosen(tmp_path, deals_played):
    async with virtual_table(tmp_path) as table:
        for _ in range(deals_played):
            await submit(table.daemon, "result", {"pairs": {"A": 1}})
        await submit(table.daemon, "settings", {"fair_view": True, "stand_in": {"3": 2}})
        await submit(table.daemon, "players", {"names": ["Anna", "Boris", None, None]})
        await submit(table.daemon, "rules", {"preset": "clubs"})
        before = {key: table.state[key] for key in ("settings", "players", "rules", "next_rules", "pairs")}
        await table.switch_off()
        change_database(table, "UPDATE meta SET value = zeroblob(99) WHERE key = 'checkpoint'")

        for start in (table.switch_on, table.restart):
            await start()
            assert {key: table.state[key] for key in before} == before


@in_virtual_time
async def test_damage_that_a_page_finds_during_play_is_repaired_and_the_deal_goes_on(tmp_path):
    async with virtual_table(tmp_path) as table:
        await into_the_second_deal(table)
        cards = table.cards
        change_database(table, "UPDATE matches SET judged = zeroblob(99)")
        change_database(table, "UPDATE inputs SET input = zeroblob(9)")

        with pytest.raises(Failure, match="being repaired"):
            await table.daemon.history.match(table.state["id"])
        await asyncio.sleep(1)

        assert "damaged-1" in table.faults["damage"]
        assert (await table.daemon.history.match(table.state["id"]))["pairs"] == {"A": 2, "B": 0}
        await table.restart()
        assert table.cards == cards


@pytest.mark.parametrize("fault", ["read-only", "failing"])
@in_virtual_time
async def test_a_boot_on_a_bad_disk_finds_the_game_and_plays_on(tmp_path, fault):
    async with virtual_table(tmp_path) as table:
        await table.play(TRICK)
        pin, table.disk.fault = table.daemon.pin, fault

        await table.restart()
        await table.play("2: 10S 9S")

        assert (table.cards, table.state["saved"], table.daemon.pin) == ([*ITS_CARDS, "10S", "9S"], False, pin)


@in_virtual_time
async def test_a_data_folder_that_cannot_be_made_is_a_fault_until_it_can(tmp_path):
    (tmp_path / "data").write_text("a file in the way")
    async with virtual_table(tmp_path) as table:
        await table.play(TRICK)
        assert (table.cards, table.state["saved"]) == (ITS_CARDS, False)
        pin = table.daemon.pin

        (tmp_path / "data").unlink()
        await asyncio.sleep(5)
        await table.restart()

        assert (table.cards, table.state["saved"], table.daemon.pin) == (ITS_CARDS, True, pin)


@in_virtual_time
async def test_a_second_daemon_on_the_same_data_is_refused_and_the_first_plays_on(tmp_path):
    async with virtual_table(tmp_path) as table:
        with pytest.raises(Failure, match="already running"):
            await table.new_daemon(Disk(table.config.data, table.chance)).run()

        await table.play(TRICK)
        assert (table.cards, table.state["saved"]) == (ITS_CARDS, True)


@in_virtual_time
async def test_rules_chosen_on_a_phone_win_until_the_config_changes(tmp_path):
    async with virtual_table(tmp_path) as table:
        await submit(table.daemon, "rules", {"preset": "clubs"})
        await table.restart()
        assert table.state["rules"]["trump"] == "C"

        table.config = table.config.model_copy(update={"rules": Rules.from_preset("classic", trump="H")})
        await table.restart()
        assert table.state["rules"]["trump"] == "H"


@in_virtual_time
async def test_a_name_corrected_in_the_history_is_corrected_at_the_table_too(tmp_path):
    async with virtual_table(tmp_path) as table:
        await submit(table.daemon, "players", {"names": ["Ana", "Boris", "Vera", "Gleb"]})
        await into_the_second_deal(table)

        await table.daemon.history.rename("Ana", "Anna")
        await follow_history_names(table.daemon, table.daemon.history)
        await table.restart()

        assert table.state["players"][0] == "Anna"
        assert (await table.daemon.history.match(table.state["id"]))["players"][0] == "Anna"
