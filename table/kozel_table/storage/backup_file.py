"""A backup is one zip file: finished deals, the deck and the config. It never holds readings or the checkpoint."""

import errno
import json
import os
import shutil
import sqlite3
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from kozel_table.base.errors import BadInput
from kozel_table.base.files import MAX_BYTES
from kozel_table.base.text import decode_text
from kozel_table.deck import parse_deck
from kozel_table.storage import matches, schema

VERSION = 1
DECK, CONFIG = "deck.csv", "table.toml"
MAX_HISTORY_BYTES = 1_000_000_000
"""Some 300,000 matches."""
MANIFEST, HISTORY = "backup.json", "history.db"
_UNREADABLE = (zipfile.BadZipFile, zlib.error, EOFError, KeyError, ValueError, TypeError, RuntimeError, OSError)


@dataclass(frozen=True, slots=True)
class Backup:
    """Unpacked and checked."""

    history: Path
    matches: int


def read_files(source: Path) -> dict[str, bytes]:
    """The deck and the config, where the backup has them. Raises BadInput unless this version can read it."""
    with _opened(source) as archive:
        for member in archive.infolist():
            if member.file_size > (MAX_HISTORY_BYTES if member.filename == HISTORY else MAX_BYTES):
                raise BadInput(f"{source} is beyond a backup's limits: 1 GB of history, and 1 MB for any other file.")
        if json.loads(archive.read(MANIFEST))["kozel_backup"] > VERSION:
            raise BadInput(f"{source} was made by a newer Kozel Table. Upgrade the program, then restore it.")
        return {name: archive.read(name) for name in (DECK, CONFIG) if name in archive.namelist()}


def unpack_backup(source: Path, scratch: Path) -> Backup:
    with (scratch / HISTORY).open("wb") as history:
        with _opened(source) as archive, archive.open(HISTORY) as packed:
            shutil.copyfileobj(packed, history)
        history.flush()
        os.fsync(history.fileno())
    return Backup(scratch / HISTORY, _checked_history(scratch / HISTORY, source))


@contextmanager
def _opened(source: Path) -> Iterator[zipfile.ZipFile]:
    with source.open("rb") as file:
        try:
            with zipfile.ZipFile(file) as archive:
                yield archive
        except _UNREADABLE as error:
            if getattr(error, "errno", None) in (errno.ENOSPC, errno.EDQUOT):
                raise
            raise NotABackup(source) from error


def _checked_history(path: Path, source: Path) -> int:
    try:
        with closing(sqlite3.connect(path, isolation_level=None)) as db:
            if not schema.version_of(db, source) or db.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
                raise NotABackup(source)
            schema.migrate(db, source)
            return len(matches.ids(db))
    except schema.DATABASE_ERRORS as error:
        raise NotABackup(source) from error


class NotABackup(BadInput):
    def __init__(self, source: Path) -> None:
        super().__init__(
            f"{source} is damaged, or is not a backup. Give a file that `kozel backup` or the table's page made."
        )


def is_backup(path: Path) -> bool:
    """Perhaps a damaged one."""
    with suppress(NotABackup), _opened(path) as archive:
        return MANIFEST in archive.namelist()
    return False


def check_deck(content: bytes) -> bytes:
    """Raises BadInput unless a table could play with it."""
    if not parse_deck(decode_text(content, DECK), DECK).tags:
        raise BadInput(f"{DECK} has no tags.")
    return content
