import os
import shutil
import sqlite3
import subprocess
import sys
import tempfile
from contextlib import closing
from pathlib import Path

import pytest

from kozel_table.storage import matches, schema
from kozel_table.storage.store import Store
from tests.support.records import stored_history

ADD_NOTES = ("ALTER TABLE matches ADD COLUMN note TEXT", "UPDATE matches SET note = 'migrated'")


def ask(folder, query):
    with closing(sqlite3.connect(folder / "table.db")) as db:
        return db.execute(query).fetchall()


def test_an_older_file_is_migrated_and_keeps_its_matches(tmp_path, mocker):
    records = stored_history(tmp_path, 2)
    mocker.patch.object(schema, "MIGRATIONS", (*schema.MIGRATIONS, ADD_NOTES))

    with closing(Store(tmp_path)) as store:
        assert store.load().record == records["m1"]

    assert ask(tmp_path, "SELECT note FROM matches") == [("migrated",)] * 2
    assert ask(tmp_path, "PRAGMA user_version") == [(len(schema.MIGRATIONS),)]


def test_an_older_file_is_exported_without_being_changed(tmp_path, mocker):
    records = stored_history(tmp_path, 1)
    before = (tmp_path / "table.db").read_bytes()
    mocker.patch.object(schema, "MIGRATIONS", (*schema.MIGRATIONS, ADD_NOTES))

    with schema.snapshot(tmp_path / "table.db") as db:
        assert matches.get(db, "m0") == records["m0"]

    assert (tmp_path / "table.db").read_bytes() == before


def test_a_migration_that_fails_halfway_leaves_the_old_version_whole(tmp_path, mocker):
    stored_history(tmp_path, 2)
    version = len(schema.MIGRATIONS)
    mocker.patch.object(schema, "MIGRATIONS", (*schema.MIGRATIONS, ("DELETE FROM matches", "the power goes")))

    with pytest.raises(sqlite3.Error):
        schema.open_to_write(tmp_path / "table.db")

    assert ask(tmp_path, "SELECT count(*) FROM matches") == [(2,)]
    assert ask(tmp_path, "PRAGMA user_version") == [(version,)]


def test_a_newer_file_is_refused_and_left_untouched_even_with_its_version_still_in_the_wal(tmp_path):
    stored_history(tmp_path / "newer", 1)
    with closing(sqlite3.connect(tmp_path / "newer/table.db")) as db:
        db.execute("PRAGMA user_version = 99")
        before = {name: (tmp_path / "newer" / name).read_bytes() for name in ("table.db", "table.db-wal")}
    for name, data in before.items():
        (tmp_path / name).write_bytes(data)

    with closing(Store(tmp_path)) as store, pytest.raises(schema.NewerFormat, match=r"format 99.*Upgrade"):
        store.load()

    assert {name: (tmp_path / name).read_bytes() for name in before} == before


LOAD_WITH_NO_RIGHT_TO_WRITE = """
import os, sys, pathlib, encodings.ascii, urllib.parse
from kozel_table.storage.store import Store
if os.getuid() == 0:
    os.setuid(65534)
print(Store(pathlib.Path(sys.argv[1])).load().record.id)
"""


@pytest.mark.parametrize("files", [("table.db",), ("table.db", "table.db-wal")])
def test_a_folder_that_is_really_read_only_is_still_read(tmp_path, files):
    stored_history(tmp_path, 2)
    # Not in tmp_path, which another user may not enter; and root may write anywhere.
    with tempfile.TemporaryDirectory() as folder, closing(sqlite3.connect(tmp_path / "table.db")) as db:
        db.execute("DELETE FROM matches WHERE id = 'm1'")
        db.commit()
        for name in files:
            Path(shutil.copy(tmp_path / name, folder)).chmod(0o444)
        os.chmod(folder, 0o555)

        loaded = subprocess.run(
            [sys.executable, "-c", LOAD_WITH_NO_RIGHT_TO_WRITE, folder], capture_output=True, text=True
        )

    assert (loaded.stdout.strip(), loaded.stderr) == ("m0" if "table.db-wal" in files else "m1", "")
