"""A database and a backup from every version ever released must open for ever."""

import json
import shutil
import zipfile
from pathlib import Path

import pytest
from click.testing import CliRunner

from kozel_engine import read_records
from kozel_table.cli import kozel
from kozel_table.messages.port import submit
from kozel_table.storage import export
from kozel_table.storage.restore import restore
from kozel_table.storage.schema import MIGRATIONS, snapshot, version_of
from tests.support.virtual.loop import in_virtual_time
from tests.support.virtual.table import plays_of, virtual_table

FIXTURES = [Path(__file__).with_name("fixtures") / f"v{n + 1}" for n in range(len(MIGRATIONS))]
every_version = pytest.mark.parametrize("fixture", FIXTURES, ids=lambda path: path.name)


async def assert_history_is_as_it_was(table, won):
    match = await table.daemon.history.match(won["id"])
    (from_record,) = read_records(await table.daemon.history.record(won["id"]))
    for told in (match, from_record.to_json()):
        assert (told["pairs"], json.loads(json.dumps(plays_of(told)))) == (won["pairs"], won["plays"])
    assert [row.matches for row in (await table.daemon.history.ledger()).people] == [1] * 4


@every_version
@in_virtual_time
async def test_an_old_database_opens_at_the_same_card(tmp_path, fixture):
    expected = json.loads((fixture / "expected.json").read_text())
    async with virtual_table(tmp_path, on=False) as table:
        table.config.data.mkdir()
        shutil.copy(fixture / "table.db", table.config.data)
        zipfile.ZipFile(fixture / "backup.zip").extract("deck.csv", tmp_path)

        await table.switch_on()

        assert {key: table.state[key] for key in expected["under_way"]} == expected["under_way"]
        assert (table.cards, table.faults) == (expected["cards"], {})
        assert [offence["waived"] for offence in table.state["deals"][-1]["offences"]] == [True]
        assert await table.daemon.history.trace(expected["won"]["id"])
        await assert_history_is_as_it_was(table, expected["won"])


@every_version
@in_virtual_time
async def test_an_old_backup_is_restored(tmp_path, fixture):
    expected = json.loads((fixture / "expected.json").read_text())
    (tmp_path / "table.toml").write_text('[readers]\nports = ["1", "2", "3", "4"]\n')
    async with virtual_table(tmp_path, on=False) as table:
        assert "Restored 2 matches." in list(restore(fixture / "backup.zip", tmp_path / "table.toml"))

        await table.switch_on()

        assert (table.state["pairs"], table.faults) == (expected["under_way"]["pairs"], {})
        await assert_history_is_as_it_was(table, expected["won"])


CORRECTED = Path(__file__).with_name("fixtures") / "v1-corrected"
"""Left by the first release: a won match; then, under other spellings of two names and with the fair view on, a deal
with an open question, a typed one whose correction was undone, and new rules that wait for the next match."""


@in_virtual_time
async def test_the_first_releases_questions_undos_settings_and_request_ids_outlive_the_upgrade(tmp_path):
    expected = json.loads((CORRECTED / "expected.json").read_text("utf-8"))
    async with virtual_table(tmp_path, on=False) as table:
        table.config.data.mkdir()
        shutil.copy(CORRECTED / "table.db", table.config.data)

        await table.switch_on()
        await table.restart()

        state, before = table.state, expected["state"]
        assert ({key: state[key] for key in before}, table.faults) == (before, {})
        assert (state["settings"]["fair_view"], state["next_rules"]["board"]) == (True, "losers")
        assert (await submit(table.daemon, "result", {"pairs": {"B": 1}}, "request-1")).code == "repeated"
        assert (await submit(table.daemon, "redo", {})).ok
        assert table.state["pairs"]["B"] == before["pairs"]["B"] + 1
        answer = {"question": expected["question"], "choice": expected["choices"][0]}
        assert (await submit(table.daemon, "answer", answer)).ok
        assert (await submit(table.daemon, "result", {"pairs": {"A": 6}})).ok
        people = {row.names[0]: row.matches for row in (await table.daemon.history.ledger()).people}
        assert people == dict.fromkeys(("Пётр", "Boris", "Vera", "Gleb"), 2)
        with snapshot(table.config.data / "table.db") as db:
            assert version_of(db, "") == len(MIGRATIONS)
            exported = "".join(export.trace(db, expected["first"]["id"], "en"))

    for trace in (exported, (CORRECTED / "first.trace").read_text()):
        (match,) = map(json.loads, CliRunner().invoke(kozel, ["replay", "-", "--json"], trace).stdout.splitlines())
        assert (match["pairs"], match["winner"]) == (expected["first"]["pairs"], expected["first"]["winner"])
