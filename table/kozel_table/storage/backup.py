"""Makes a backup. It holds nothing spoilt unsaid, and never replaces one that holds more."""

import json
import os
import sqlite3
import tempfile
import zipfile
from collections.abc import Callable, Mapping
from contextlib import closing, suppress
from dataclasses import dataclass
from pathlib import Path

from kozel_table.base.errors import BadInput, Failure
from kozel_table.base.files import good_copy, load_file
from kozel_table.base.text import decode_text
from kozel_table.config import parse_config
from kozel_table.storage import matches, schema
from kozel_table.storage.backup_file import (
    CONFIG,
    DECK,
    HISTORY,
    MANIFEST,
    VERSION,
    NotABackup,
    check_deck,
    read_files,
    unpack_backup,
)
from kozel_table.storage.lock import give_to_owner


@dataclass(frozen=True, slots=True)
class Written:
    matches: int
    warnings: tuple[str, ...]


def write_backup(target: Path, data: Path, *, deck: Path, config: Path | None) -> Written:
    """`target` appears whole or not at all. Raises Failure rather than replace a backup that holds more."""
    warnings: list[str] = []
    wanted = ((DECK, deck, check_deck), (CONFIG, config, _check_config))
    files = {name: content for name, path, check in wanted if path and (content := _usable(path, check, warnings))}
    with tempfile.TemporaryDirectory(prefix=".kozel-backup-", dir=target.parent) as scratch:
        history, packed = Path(scratch, HISTORY), Path(scratch, "backup.zip")
        count = _copy_history(data / schema.FILE_NAME, history)
        if spoilt := _spoilt_matches(history):
            warnings.append(
                f"Matches that are damaged in the history, and so in this backup: {_some(spoilt)}."
                " Keep your older backups. Opening such a match on the table's page repairs the rest."
            )
        if target.exists() and target.stat().st_size:
            _refuse_to_lose(target, history, spoilt, files)
        packed.touch(mode=0o600)
        # Not deflated: the matches in the database already are.
        with packed.open("wb") as file:
            with zipfile.ZipFile(file, "w", strict_timestamps=False) as archive:
                archive.writestr(zipfile.ZipInfo(MANIFEST), json.dumps({"kozel_backup": VERSION}))
                archive.write(history, HISTORY)
                for name, content in files.items():
                    archive.writestr(zipfile.ZipInfo(name), content)
            file.flush()
            os.fsync(file.fileno())
        give_to_owner(packed, target.parent)
        packed.replace(target)
    return Written(count, tuple(warnings))


def _check_config(content: bytes) -> bytes:
    parse_config(decode_text(content, CONFIG))
    return content


def _usable(path: Path, check: Callable[[bytes], bytes], warnings: list[str]) -> bytes | None:
    """The file, or else its last good copy."""
    try:
        loaded = load_file(path, check)
    except FileNotFoundError:
        trouble = "is missing"
    except BadInput as error:
        trouble = f"cannot be used ({next(iter(error.problems), error.headline).rstrip('.')})"
    else:
        warnings += [loaded.notice["en"]] if loaded.notice else []
        return loaded.value
    with suppress(FileNotFoundError, BadInput):
        content = check(good_copy(path).read_bytes())
        warnings.append(f"{path} {trouble}, so the backup holds its last good copy. Run `kozel doctor`.")
        return content
    warnings.append(f"{path} {trouble}, so the backup is without it. Run `kozel doctor`.")
    return None


def _spoilt_matches(history: Path) -> list[str]:
    spoilt = []
    with closing(sqlite3.connect(history)) as db:
        for match_id, *blobs in db.execute("SELECT id, summary, judged FROM matches WHERE confirmed NOT NULL"):
            if not all(map(schema.is_sound, blobs)):
                spoilt.append(match_id)
    return spoilt


def _refuse_to_lose(target: Path, history: Path, spoilt: list[str], files: Mapping[str, bytes]) -> None:
    """A match that was undone has kept its row, so it is no loss. Nor is a backup that is itself damaged."""
    folder = history.with_name("older")
    folder.mkdir()
    try:
        had_files, older = read_files(target), unpack_backup(target, folder)
    except NotABackup:
        return
    with closing(sqlite3.connect(older.history)) as db, closing(sqlite3.connect(history)) as new:
        kept = {match_id for (match_id,) in new.execute("SELECT id FROM matches")} - {*spoilt}
        lost = sorted({*matches.ids(db)} - {*_spoilt_matches(older.history)} - kept)
    lacking = [f"{len(lost)} match{'es' * (len(lost) > 1)} ({_some(lost)})"] if lost else []
    with suppress(KeyError, BadInput):
        lacking += ["a deck"] if check_deck(had_files[DECK]) and DECK not in files else []
    if lacking:
        raise Failure(
            f"{target} was not replaced: it holds {' and '.join(lacking)} that this table no longer has."
            " Put it back with `kozel restore`, or give the new backup another name."
        )


def _some(match_ids: list[str]) -> str:
    return ", ".join(match_ids[:3]) + ", ..." * (len(match_ids) > 3)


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
