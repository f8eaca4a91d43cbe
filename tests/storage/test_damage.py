"""After a power cut a file is empty, cut short or full of NULs."""

import random
import sqlite3
from contextlib import closing

import pytest

from kozel_table.storage import matches, salvage, schema
from kozel_table.storage.store import Batch, Loss, Store
from tests.support.records import record_of, simulated, stored_history

PAGE = 4096
COUNT = 60


def hole(data, page):
    return data[: page * PAGE] + bytes(PAGE) + data[(page + 1) * PAGE :]


def reopened(folder):
    """The losses that the store tells of, and the matches that it has."""
    with closing(Store(folder)) as store:
        store.load()
        store.write(Batch({"still": "writable"}))
    with schema.snapshot(store.path) as db:
        return store.losses, {match_id: matches.get(db, match_id) for match_id in matches.ids(db)}


@pytest.mark.parametrize(
    ("ruin", "fewest_kept"),
    [
        pytest.param(lambda data: data[: len(data) * 3 // 4 + 100], COUNT // 2, id="cut short"),
        pytest.param(lambda data: hole(data, 0), COUNT, id="no header"),
        pytest.param(lambda data: hole(data, len(data) // PAGE // 2), COUNT - 6, id="a hole in the middle"),
        pytest.param(lambda data: bytes(len(data)), 0, id="all NULs"),
        pytest.param(lambda data: b"not a database at all" * 99, 0, id="some other file"),
    ],
)
def test_a_damaged_database_is_set_aside_and_what_can_be_read_is_kept(tmp_path, ruin, fewest_kept):
    records = stored_history(tmp_path, COUNT)
    ruined = ruin((tmp_path / "table.db").read_bytes())
    (tmp_path / "table.db").write_bytes(ruined)

    losses, kept = reopened(tmp_path)

    assert losses == [Loss("damaged", tmp_path / "damaged-1")]
    assert (tmp_path / "damaged-1/table.db").read_bytes() == ruined
    assert len(kept) >= fewest_kept
    assert kept == {match_id: records[match_id] for match_id in kept}
    assert reopened(tmp_path) == ([], kept)


@pytest.mark.parametrize("ruin", [lambda path: path.write_bytes(b""), lambda path: path.unlink()])
def test_a_database_that_is_empty_or_gone_does_not_pass_for_a_new_table(tmp_path, ruin):
    stored_history(tmp_path, 1)
    ruin(tmp_path / "table.db")

    assert reopened(tmp_path) == ([Loss("cut-short")], {})


def test_results_do_not_stay_in_the_wal_where_one_bad_sector_would_lose_them(tmp_path):
    record = record_of(simulated(0).match, "m")
    with closing(Store(tmp_path / "before")) as store:
        store.write(Batch(matches={"m": record}))
        store.tidy()
        (tmp_path / "table.db").write_bytes(store.path.read_bytes())

    assert reopened(tmp_path)[1] == {"m": record}


def test_a_second_damage_does_not_overwrite_the_first(tmp_path):
    for wreck in (b"first" * 999, b"second" * 999):
        (tmp_path / "table.db").write_bytes(wreck)
        reopened(tmp_path)

    assert [(tmp_path / f"damaged-{n}/table.db").read_bytes()[:5] for n in (1, 2)] == [b"first", b"secon"]


def test_a_power_cut_during_the_repair_loses_nothing_more(tmp_path, mocker):
    records = stored_history(tmp_path, 3)
    (tmp_path / "table.db").write_bytes(hole((tmp_path / "table.db").read_bytes(), 0))
    mocker.patch.object(salvage, "_finish_swap", side_effect=KeyboardInterrupt)
    with pytest.raises(KeyboardInterrupt):
        reopened(tmp_path)
    mocker.stopall()

    assert reopened(tmp_path)[1] == records


@pytest.mark.parametrize("seed", range(25))
def test_rotten_bytes_never_come_back_as_a_different_match(tmp_path, seed):
    records, chance = stored_history(tmp_path, 10), random.Random(seed)
    data = bytearray((tmp_path / "table.db").read_bytes())
    for _ in range(chance.choice([1, 10, 300])):
        data[chance.randrange(100, len(data))] = chance.randrange(256)
    (tmp_path / "table.db").write_bytes(data)

    with closing(Store(tmp_path)) as store:
        store.load()
        store.repair()

    kept = reopened(tmp_path)[1]
    assert kept == {match_id: records[match_id] for match_id in kept}
    with closing(sqlite3.connect(tmp_path / "table.db")) as db:
        assert db.execute("PRAGMA integrity_check").fetchone() == ("ok",)
