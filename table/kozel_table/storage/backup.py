"""A backup is one zip file: finished deals, the deck and the config. It never holds readings or the checkpoint."""

import errno
import json
import os
import shutil
import sqlite3
import tempfile
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path

from kozel_table.base.errors import BadInput
from kozel_table.base.files import MAX_BYTES
from kozel_table.storage import matches, schema
from kozel_table.storage.lock import give_to_owner

VERSION = 1
DECK, CONFIG = "deck.csv", "table.toml"
MAX_HISTORY_BYTES = 1_000_000_000
"""Some 300,000 matches."""
_MANIFEST, _HISTORY = "backup.json", "history.db"
_UNREADABLE = (zipfile.BadZipFile, zlib.error, EOFError, KeyError, ValueError, TypeError, RuntimeError, OSError)


def write_backup(target: Path, data: Path, *, deck: Path, config: Path | None) -> int:
    """Says how many matches went in. `target` appears whole or not at all."""
    files = {name: path.read_bytes() for name, path in ((DECK, deck), (CONFIG, config)) if path and path.exists()}
    with tempfile.TemporaryDirectory(prefix=".kozel-backup-", dir=target.parent) as scratch:
        history, packed = Path(scratch, _HISTORY), Path(scratch, "backup.zip")
        count = _copy_history(data / schema.FILE_NAME, history)
        packed.touch(mode=0o600)
        # Not deflated: the matches in the database already are.
        with packed.open("wb") as file:
            with zipfile.ZipFile(file, "w", strict_timestamps=False) as archive:
                archive.writestr(zipfile.ZipInfo(_MANIFEST), json.dumps({"kozel_backup": VERSION}))
                archive.write(history, _HISTORY)
                for name, content in files.items():
                    archive.writestr(zipfile.ZipInfo(name), content)
            file.flush()
            os.fsync(file.fileno())
        give_to_owner(packed, target.parent)
        packed.replace(target)
    return count


def _copy_history(database: Path, path: Path) -> int:
    """Only these rows, into a new file: a copy of the old one would keep secrets in its free pages."""
    with closing(sqlite3.connect(path, isolation_level=None)) as db:
        schema.migrate(db, path)
    with schema.snapshot(database) as source:
        source.execute("ATTACH ? AS backup", (str(path.absolute()),))
        source.execute("PRAGMA backup.cache_size = -256")
        for table, rows in (("matches", "1"), ("seats", "1"), ("meta", "key = 'match_id'")):
            source.execute(f"INSERT INTO backup.{table} SELECT * FROM main.{table} WHERE {rows}")
        return len(matches.ids(source))


@dataclass(frozen=True, slots=True)
class Backup:
    """Unpacked and checked."""

    history: Path
    matches: int


def read_files(source: Path) -> dict[str, bytes]:
    """The deck and the config, where the backup has them. Raises BadInput unless this version can read it."""
    with _opened(source) as archive:
        for member in archive.infolist():
            if member.file_size > (MAX_HISTORY_BYTES if member.filename == _HISTORY else MAX_BYTES):
                raise BadInput(f"{source} is beyond a backup's limits: 1 GB of history, and 1 MB for any other file.")
        if json.loads(archive.read(_MANIFEST))["kozel_backup"] > VERSION:
            raise BadInput(f"{source} was made by a newer Kozel Table. Upgrade the program, then restore it.")
        return {name: archive.read(name) for name in (DECK, CONFIG) if name in archive.namelist()}


def unpack_backup(source: Path, scratch: Path) -> Backup:
    with (scratch / _HISTORY).open("wb") as history:
        with _opened(source) as archive, archive.open(_HISTORY) as packed:
            shutil.copyfileobj(packed, history)
        history.flush()
        os.fsync(history.fileno())
    return Backup(scratch / _HISTORY, _checked_history(scratch / _HISTORY, source))


@contextmanager
def _opened(source: Path) -> Iterator[zipfile.ZipFile]:
    with source.open("rb") as file:
        try:
            with zipfile.ZipFile(file) as archive:
                yield archive
        except _UNREADABLE as error:
            if getattr(error, "errno", None) in (errno.ENOSPC, errno.EDQUOT):
                raise
            raise _not_a_backup(source) from error


def _checked_history(path: Path, source: Path) -> int:
    try:
        with closing(sqlite3.connect(path, isolation_level=None)) as db:
            if not schema.version_of(db, source) or db.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
                raise _not_a_backup(source)
            schema.migrate(db, source)
            return len(matches.ids(db))
    except schema.DATABASE_ERRORS as error:
        raise _not_a_backup(source) from error


def _not_a_backup(source: Path) -> BadInput:
    return BadInput(
        f"{source} is damaged, or is not a backup. Give a file that `kozel backup` or the table's page made."
    )
