"""Makes a sound database out of what can still be read of a damaged one, and sets the old one aside."""

import itertools
import os
import shutil
import sqlite3
import tempfile
from collections.abc import Callable, Iterator
from contextlib import closing, suppress
from pathlib import Path
from typing import Any

from kozel_table.storage import matches
from kozel_table.storage.schema import DATABASE_ERRORS, FILE_NAME, Damaged, migrate, transaction, unpack

_NEXT = FILE_NAME + ".next"
_SQLITE_PAGE_COUNT = slice(28, 32)
_MOST_MISSES = 20_000


def salvage(folder: Path) -> Path:
    """Returns the folder that now holds the damaged files."""
    for stale in folder.glob("salvage-*"):
        shutil.rmtree(stale)
    with tempfile.TemporaryDirectory(prefix="salvage-", dir=folder) as scratch:
        sound = Path(scratch, "sound.db")
        with closing(sqlite3.connect(sound, isolation_level=None)) as db:
            migrate(db, sound)
            with closing(_open_wreck(folder, Path(scratch), sound)) as wreck, transaction(db):
                _copy_rows(wreck, db)
        return swap_in(sound, folder, "damaged")


def rescue(db: sqlite3.Connection, folder: Path, close: Callable[[], None]) -> Path:
    """Copies a database whose files were deleted while it was open. Returns what `swap_in` does."""
    with tempfile.TemporaryDirectory(prefix="salvage-", dir=folder) as scratch:
        rescued = Path(scratch, "rescued.db")
        with closing(sqlite3.connect(rescued, isolation_level=None)) as copy:
            db.backup(copy)
        _make_next(rescued, folder)
    close()
    return _finish_swap(folder, "replaced")


def swap_in(database: Path, folder: Path, label: str) -> Path:
    """Makes `database` the folder's own. The one that it replaces moves to a new subfolder, which is returned."""
    _make_next(database, folder)
    return _finish_swap(folder, label)


def _make_next(database: Path, folder: Path) -> None:
    database.chmod(0o600)
    database.replace(folder / _NEXT)
    _sync(folder)


def finish_interrupted_swap(folder: Path) -> None:
    if (folder / _NEXT).exists():
        _finish_swap(folder, "replaced")


def _finish_swap(folder: Path, label: str) -> Path:
    aside = next(path for n in itertools.count(1) if not (path := folder / f"{label}-{n}").exists())
    for old in (folder / (FILE_NAME + suffix) for suffix in ("-shm", "-wal", "")):
        if old.exists():
            aside.mkdir(exist_ok=True)
            old.rename(aside / old.name)
    (folder / _NEXT).rename(folder / FILE_NAME)
    _sync(folder)
    return aside


def _open_wreck(folder: Path, scratch: Path, sound: Path) -> sqlite3.Connection:
    """Opens a copy, since SQLite may change even a file that it only reads."""
    copy = scratch / FILE_NAME
    for suffix in ("", "-wal"):
        with suppress(FileNotFoundError):
            shutil.copyfile(folder / (FILE_NAME + suffix), f"{copy}{suffix}")
    with closing(sqlite3.connect(sound)) as db:
        (page_size,) = db.execute("PRAGMA page_size").fetchone()
    # The first page holds only the header and the schema, which are the same in every database of ours. A sound
    # one gives access to the rest; with no page count in it, SQLite goes by the size of a file that was cut short.
    first_page = bytearray(sound.read_bytes()[:page_size])
    first_page[_SQLITE_PAGE_COUNT] = bytes(4)
    if _schema_of(copy) != _schema_of(sound):
        with suppress(FileNotFoundError):
            shutil.copyfile(folder / (FILE_NAME + "-wal"), f"{copy}-wal")
        with open(os.open(copy, os.O_RDWR | os.O_CREAT), "r+b") as file:
            file.write(first_page)
    return _connect_leniently(copy)


def _connect_leniently(path: Path) -> sqlite3.Connection:
    db = sqlite3.connect(path, isolation_level=None)
    db.text_factory = lambda raw: raw.decode(errors="replace")
    with suppress(*DATABASE_ERRORS):
        db.execute("PRAGMA writable_schema = ON")  # lets SQLite read a file that is shorter than its header says
    return db


def _schema_of(path: Path) -> list[tuple[Any, ...]] | None:
    with closing(_connect_leniently(path)) as db, suppress(*DATABASE_ERRORS):
        return db.execute("SELECT * FROM sqlite_master").fetchall()
    return None


def _copy_rows(wreck: sqlite3.Connection, db: sqlite3.Connection) -> None:
    for table, columns in (
        ("meta", "key, value"),
        ("journals", "match_id, first, last, head"),
        ("inputs", "n, t, input"),
    ):
        for row in _rows(wreck, table, columns):
            with suppress(Damaged):
                unpack(row[-1])
                db.execute(f"INSERT OR IGNORE INTO {table} VALUES ({', '.join('?' * len(row))})", row)
    for change, summary, blob in _rows(wreck, "matches", "change, summary, judged"):
        with suppress(Damaged):
            judged = unpack(blob)
            naming = judged["match"]
            with suppress(Damaged):
                naming = unpack(summary)
            matches.write(db, judged["match"]["id"], judged, {key: naming[key] for key in matches.NAMING})
            db.execute(
                "UPDATE matches SET change = ? WHERE id = ?",
                (change if isinstance(change, int) else 0, judged["match"]["id"]),
            )


def _rows(wreck: sqlite3.Connection, table: str, columns: str) -> Iterator[tuple[Any, ...]]:
    """Asks for one row at a time, stepping over the pages that cannot be read."""
    after, misses = 0, 0
    while misses < _MOST_MISSES and after < 2**62:
        try:
            query = f"SELECT rowid, {columns} FROM {table} WHERE rowid > ? ORDER BY rowid LIMIT 1"
            row = wreck.execute(query, (after,)).fetchone()
        except DATABASE_ERRORS:
            misses += 1
            after += 1 + misses // 100
            continue
        if row is None:
            return
        if row[0] > after:
            yield row[1:]
            after, misses = row[0], 0
        else:
            after, misses = after + 1, misses + 1


def _sync(folder: Path) -> None:
    fd = os.open(folder, os.O_RDONLY)
    try:
        os.fsync(fd)
    finally:
        os.close(fd)
