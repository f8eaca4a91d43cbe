"""The database's format, and the ways to open it."""

import json
import sqlite3
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from kozel_table.base.errors import Failure

FILE_NAME = "table.db"
# Where SQLite's message quotes a garbled schema, Python fails to decode it and raises that instead.
DATABASE_ERRORS = (sqlite3.Error, UnicodeDecodeError)

# MIGRATIONS[n] turns version n into version n + 1. A released entry is never changed: append another.
# A new version of the game's checkpoint needs an entry too, if only an empty one, so that older programs refuse it.
MIGRATIONS: tuple[tuple[str, ...], ...] = (
    (
        "CREATE TABLE meta (key TEXT PRIMARY KEY, value BLOB NOT NULL)",
        # A match's readings are the inputs from `first` to `last`; `head` has the deck that they began with.
        "CREATE TABLE journals (match_id TEXT NOT NULL UNIQUE, first INTEGER NOT NULL, last INTEGER NOT NULL,"
        " head BLOB NOT NULL)",
        "CREATE TABLE inputs (n INTEGER PRIMARY KEY, t REAL NOT NULL, input BLOB NOT NULL)",
        "CREATE INDEX inputs_by_t ON inputs (t)",
        # `summary` holds the names as people have corrected them. `judged` is never recomputed; it is NULL once
        # the match has been undone, so that `change` can tell a hall of that too.
        "CREATE TABLE matches (n INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE, change INTEGER NOT NULL,"
        " confirmed INTEGER, summary BLOB, judged BLOB)",
        "CREATE INDEX matches_by_change ON matches (change)",
        "CREATE INDEX matches_by_confirmed ON matches (confirmed)",
        # Derived from `matches`, and ordered so that the ledger is one pass with no sorting.
        "CREATE TABLE seats (confirmed INTEGER, name TEXT, partner TEXT, match INTEGER, seat INTEGER,"
        " matches INTEGER, wins INTEGER, goats INTEGER, catches INTEGER, boasts INTEGER, failed_boasts INTEGER,"
        " revokes INTEGER, PRIMARY KEY (confirmed, name, partner, match, seat)) WITHOUT ROWID",
        "CREATE INDEX seats_by_match ON seats (match)",
    ),
    # The tables are the same. Their values hold version 2 of the checkpoint, of records and of a deal's facts, and
    # those of version 1 are read as they are.
    (),
)


class NewerFormat(Failure):
    def __init__(self, path: Path | str, version: int) -> None:
        super().__init__(
            f"{path} was written by a newer Kozel Table (format {version}; this one reads up to {len(MIGRATIONS)})."
            " It was left untouched. Upgrade the program."
        )


class Damaged(sqlite3.DatabaseError):
    """Stored bytes are not what was written."""


def is_damage(error: BaseException) -> bool:
    """Tells a ruined file from a disk that is only full, read-only or failing."""
    code = getattr(error, "sqlite_errorcode", 0) & 0xFF
    # Our statements are fixed, so a plain SQLITE_ERROR means that the tables are not the ones we made.
    ruined = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR)
    return isinstance(error, Damaged | UnicodeDecodeError) or code in ruined


@contextmanager
def explained(folder: Path) -> Iterator[None]:
    """For commands that only read: they leave repairs to the daemon."""
    try:
        yield
    except DATABASE_ERRORS as error:
        if is_damage(error):
            remedy = "Start the table and open its history, which repairs it, or use `kozel restore`"
        else:
            remedy = "Check the permissions and the free space, or use sudo"
        raise Failure(f"Cannot use {folder / FILE_NAME}: {error}. {remedy}.") from error


def pack(value: Any) -> bytes:
    """zlib is here for its checksum as much as for the size: SQLite does not notice a flipped bit in a value."""
    return zlib.compress(json.dumps(value, separators=(",", ":")).encode())


def unpack(blob: bytes) -> Any:
    try:
        return json.loads(zlib.decompress(blob))
    except (zlib.error, ValueError, TypeError) as error:
        raise Damaged("a stored value fails its checksum") from error


def is_sound(blob: bytes) -> bool:
    try:
        zlib.decompress(blob)
    except (zlib.error, TypeError):
        return False
    return True


def read_meta(db: sqlite3.Connection, key: str, default: Any = None) -> Any:
    row = db.execute("SELECT value FROM meta WHERE key = ?", (key,)).fetchone()
    return default if row is None else unpack(row[0])


def write_meta(db: sqlite3.Connection, key: str, value: Any) -> None:
    db.execute("INSERT OR REPLACE INTO meta VALUES (?, ?)", (key, pack(value)))


@contextmanager
def transaction(db: sqlite3.Connection, begin: str = "BEGIN IMMEDIATE") -> Iterator[None]:
    db.execute(begin)
    try:
        yield
        db.execute("COMMIT")
    finally:
        if db.in_transaction:
            db.execute("ROLLBACK")


def version_of(db: sqlite3.Connection, path: Path | str) -> int:
    version: int = db.execute("PRAGMA user_version").fetchone()[0]
    if version > len(MIGRATIONS):
        raise NewerFormat(path, version)
    if version < 0:
        raise Damaged("its version is negative")
    return version


def migrate(db: sqlite3.Connection, path: Path | str) -> None:
    """All steps are one transaction, so a power cut leaves the old version whole."""
    version = version_of(db, path)
    if version < len(MIGRATIONS):
        with transaction(db):
            for step in MIGRATIONS[version:]:
                for statement in step:
                    db.execute(statement)
            db.execute(f"PRAGMA user_version = {len(MIGRATIONS)}")


def open_to_write(path: Path) -> sqlite3.Connection:
    if path.exists():
        # Closing a writable connection folds the WAL into the file, which a newer program's file must be spared.
        open_to_read(path).close()
    else:
        path.touch(mode=0o600)
    db = _connect(path, "mode=rw")
    try:
        for pragma in ("journal_mode = WAL", "synchronous = FULL", "journal_size_limit = 4194304"):
            db.execute(f"PRAGMA {pragma}")
        migrate(db, path)
    except BaseException:
        db.close()
        raise
    return db


def open_to_read(path: Path) -> sqlite3.Connection:
    try:
        return _checked(_connect(path, "mode=ro"), path)
    except sqlite3.OperationalError:
        # A full or read-only disk has no room for the WAL's shared index. No writer can be at work there, so
        # locks are not needed, and "exclusive" makes SQLite keep that index in memory.
        has_log = path.with_name(path.name + "-wal").exists()
        db = _connect(path, "mode=ro&vfs=unix-none" if has_log else "immutable=1&mode=ro")
        db.execute("PRAGMA locking_mode = EXCLUSIVE")
        return _checked(db, path)


@contextmanager
def snapshot(path: Path) -> Iterator[sqlite3.Connection]:
    """The database as of one moment, whatever is being written. Before the first start it is empty."""
    with closing(_readable(path)) as db, transaction(db, "BEGIN"):
        yield db


def _readable(path: Path) -> sqlite3.Connection:
    db = open_to_read(path) if path.exists() else None
    if db is not None and version_of(db, path) == len(MIGRATIONS):
        return db
    copy = sqlite3.connect(":memory:", isolation_level=None)
    if db is not None:
        with closing(db):
            db.backup(copy)
    migrate(copy, path)
    return copy


def _connect(path: Path, query: str) -> sqlite3.Connection:
    db = sqlite3.connect(f"{path.absolute().as_uri()}?{query}", uri=True, isolation_level=None, timeout=0.25)
    db.text_factory = lambda raw: raw.decode(errors="replace")
    return db


def _checked(db: sqlite3.Connection, path: Path) -> sqlite3.Connection:
    try:
        version_of(db, path)
        db.execute("PRAGMA cache_size = -256")
    except BaseException:
        db.close()
        raise
    return db
