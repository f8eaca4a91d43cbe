"""The data folder, as the writer thread sees it. Every call may block, and may raise one of DISK_ERRORS."""

import errno
import os
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal, TypeVar

from kozel_table.base.jsondata import Json
from kozel_table.messages.state import MatchRecord
from kozel_table.storage import journal, matches, schema
from kozel_table.storage.journal import JournalEntry
from kozel_table.storage.lock import FolderLock, make_folder
from kozel_table.storage.salvage import finish_interrupted_swap, rescue, salvage
from kozel_table.storage.schema import Damaged, read_meta, transaction, write_meta

T = TypeVar("T")

DISK_ERRORS = (*schema.DATABASE_ERRORS, OSError)
MARK_NAME = "table.mark"
"""Counts the commits. A database that is emptied or loses its WAL looks sound, and only this tells."""


@dataclass(slots=True)
class Batch:
    """One transaction. Writing it twice does no harm."""

    meta: Json = field(default_factory=dict)
    entries: list[JournalEntry] = field(default_factory=list)
    heads: dict[str, Json] = field(default_factory=dict)
    matches: dict[str, MatchRecord] = field(default_factory=dict)
    clears_journal: bool = False

    def then(self, later: "Batch") -> "Batch":
        return Batch(
            self.meta | later.meta,
            self.entries + later.entries,
            later.heads | self.heads,
            self.matches | later.matches,
            self.clears_journal or later.clears_journal,
        )


@dataclass(frozen=True, slots=True)
class Kept:
    """What the last run left."""

    meta: Json = field(default_factory=dict)
    entries: tuple[JournalEntry, ...] = ()
    """Those that the checkpoint needs."""
    last_n: int = 0
    last_t: float = 0.0
    record: MatchRecord | None = None
    """The finished deals of the match under way."""


@dataclass(frozen=True, slots=True)
class Loss:
    """The database lacked its last commits, or was damaged, or was deleted under us and was or was not rescued."""

    kind: Literal["cut-short", "damaged", "rescued", "deleted"]
    aside: Path | None = None
    """Where the files that were found in its place are now."""


class Store:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.path = folder / schema.FILE_NAME
        self.losses: list[Loss] = []
        """After each, the caller must write all that it knows."""
        self._lock: FolderLock | None = None
        self._db: sqlite3.Connection | None = None
        self._inodes: dict[Path, int] = {}
        """The files that hold what has been written."""

    def load(self) -> Kept:
        try:
            kept = self._repairing(_check_and_read)
        except DISK_ERRORS:
            with schema.snapshot(self.path) as db:
                kept = _read(db)
        if not self.losses and self._marked() > kept.meta.get("commits", 0):
            self.losses.append(Loss("cut-short"))
        return kept

    def write(self, batch: Batch) -> None:
        """Damage raises, and is left to `repair`."""
        with self._writing() as db:
            if batch.clears_journal:
                journal.clear(db)
            journal.append(db, batch.entries, batch.heads)
            for record in batch.matches.values():
                matches.put(db, record)
            commits = read_meta(db, "commits", 0) + 1
            for key, value in (batch.meta | {"commits": commits}).items():
                write_meta(db, key, value)
        self._mark(commits)

    def edit(self, change: Callable[[sqlite3.Connection], T]) -> T:
        with self._writing() as db:
            return change(db)

    def is_in_place(self) -> bool:
        """SQLite goes on writing to files that have been deleted, and says nothing. Any thread may ask."""
        try:
            return all(path.stat().st_ino == inode for path, inode in self._inodes.items())
        except FileNotFoundError:
            return False

    def tidy(self) -> None:
        """Drops old readings, and moves results out of the WAL, where one bad sector loses all that follows."""
        self.edit(journal.prune)
        with self._open() as db:
            db.execute("PRAGMA wal_checkpoint(TRUNCATE)")

    def repair(self) -> None:
        self._disconnect()
        self._lock_folder()
        self.losses.append(Loss("damaged", salvage(self.folder)))
        self._inodes = {}

    def close(self) -> None:
        self._disconnect()
        self._inodes = {}
        if self._lock:
            self._lock.close()
            self._lock = None

    def connect(self) -> sqlite3.Connection:
        """The one way to the disk for writing, which a simulation can make fail."""
        return schema.open_to_write(self.path)

    def _repairing(self, job: Callable[[sqlite3.Connection], T]) -> T:
        try:
            with self._open() as db:
                return job(db)
        except schema.DATABASE_ERRORS as error:
            if not schema.is_damage(error):
                raise
        self.repair()
        with self._open() as db:
            return job(db)

    @contextmanager
    def _writing(self) -> Iterator[sqlite3.Connection]:
        with self._open() as db, transaction(db):
            yield db
        if not self.is_in_place():
            raise FileNotFoundError(errno.ENOENT, "the database was deleted as it was being written")

    @contextmanager
    def _open(self) -> Iterator[sqlite3.Connection]:
        """Connects afresh after any error: a disk that was remounted needs new file descriptors."""
        self._lock_folder()
        if self._db is None:
            finish_interrupted_swap(self.folder)
        if not self.is_in_place():
            self._put_back()
        if self._db is None:
            self._db = self.connect()
            files = (self.path, self.path.with_name(self.path.name + "-wal"))
            self._inodes = {path: path.stat().st_ino for path in files if path.exists()}
        try:
            yield self._db
        except DISK_ERRORS:
            self._disconnect()
            raise

    def _lock_folder(self) -> None:
        if self._lock and not self._lock.holds(self.folder):
            self._lock.close()
            self._lock = None
        if self._lock is None:
            make_folder(self.folder)
            self._lock = FolderLock(self.folder)

    def _put_back(self) -> None:
        """The open connection is now the only way to the history, so it is kept for as long as this fails."""
        if self._db is None:
            self.losses.append(Loss("deleted"))
        else:
            aside = rescue(self._db, self.folder, self._disconnect)
            self.losses.append(Loss("rescued", aside if aside.exists() else None))
        self._inodes = {}

    def _disconnect(self) -> None:
        """Closing folds the WAL into the file."""
        self._inodes = {path: inode for path, inode in self._inodes.items() if path == self.path}
        if self._db is not None:
            with suppress(sqlite3.Error):
                self._db.close()
            self._db = None

    def _marked(self) -> int:
        try:
            return int((self.folder / MARK_NAME).read_bytes())
        except (OSError, ValueError):
            return 0

    def _mark(self, commits: int) -> None:
        """Never synced: a mark that lags or is lost only misses a warning."""
        with suppress(OSError), open(os.open(self.folder / MARK_NAME, os.O_WRONLY | os.O_CREAT, 0o600), "wb") as file:
            file.write(b"%20d\n" % commits)


def _check_and_read(db: sqlite3.Connection) -> Kept:
    if db.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
        raise Damaged("it fails SQLite's check")
    return _read(db)


def _read(db: sqlite3.Connection) -> Kept:
    meta = {key: schema.unpack(value) for key, value in db.execute("SELECT key, value FROM meta")}
    match_id = meta.get("match_id") or next(reversed(matches.ids(db)), "")
    entries = journal.since(db, meta["since_t"], match_id) if "since_t" in meta else []
    last_n, last_t = db.execute("SELECT (SELECT max(n) FROM inputs), (SELECT max(t) FROM inputs)").fetchone()
    (last_journal_n,) = db.execute("SELECT max(last) FROM journals").fetchone()
    return Kept(meta, tuple(entries), max(last_n or 0, last_journal_n or 0), last_t or 0.0, matches.get(db, match_id))
