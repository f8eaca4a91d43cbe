"""Puts a backup in place. Nothing is changed until all of it has been checked, and what it replaces is kept."""

import itertools
import tempfile
from collections.abc import Iterator
from contextlib import closing, suppress
from pathlib import Path

from kozel_table.base.errors import BadInput
from kozel_table.base.files import replace_file, save_file
from kozel_table.base.text import decode_text
from kozel_table.config import Config, load_config, parse_config
from kozel_table.storage import schema
from kozel_table.storage.backup_file import CONFIG, DECK, Backup, check_deck, read_files, unpack_backup
from kozel_table.storage.lock import FolderLock, give_to_owner, make_folder
from kozel_table.storage.salvage import finish_interrupted_swap, swap_in
from kozel_table.storage.store import DISK_ERRORS, MARK_NAME


def restore(source: Path, config_path: Path) -> Iterator[str]:
    """Yields a line for each thing done."""
    files = read_files(source)
    config, needs_config = _config(config_path, files.get(CONFIG), source)
    make_folder(config.data)
    with closing(FolderLock(config.data)), tempfile.TemporaryDirectory(prefix="salvage-", dir=config.data) as scratch:
        backup = unpack_backup(source, Path(scratch))
        aside = _install_history(backup, config.data)
        yield f"Restored {backup.matches} match{'es' * (backup.matches != 1)}."
        if aside.exists():
            yield f"The history that was here is kept in {aside}."
        if DECK in files:
            yield from _install_deck(config.deck, files[DECK])
        if needs_config:
            yield from _install_file(config_path, files[CONFIG])


def _config(path: Path, backed_up: bytes | None, source: Path) -> tuple[Config, bool]:
    """A config that can be read stays: it names this machine's ports."""
    try:
        return load_config(path), False
    except BadInput:
        if backed_up is None:
            raise
    try:
        return parse_config(decode_text(backed_up, CONFIG), path), True
    except BadInput as error:
        raise BadInput(f"Neither {path} nor the config in {source} can be used. Run `kozel setup` first.") from error


def _install_history(backup: Backup, data: Path) -> Path:
    finish_interrupted_swap(data)
    with suppress(*DISK_ERRORS):
        schema.open_to_read(data / schema.FILE_NAME).close()  # refuses a newer version's
    give_to_owner(backup.history, data)
    (data / MARK_NAME).unlink(missing_ok=True)
    return swap_in(backup.history, data, "replaced")


def _install_deck(path: Path, content: bytes) -> Iterator[str]:
    """The first release put a deck into a backup without looking at it."""
    try:
        check_deck(content)
    except BadInput:
        aside = _keep_beside(path, content, "unreadable")
        left = "stays as it is" if path.exists() else "is still missing: mend that file, or run `kozel enrol`"
        yield f"The backup's deck cannot be used, and is kept as {aside.name}. {path} {left}."
    else:
        yield from _install_file(path, content)


def _keep_beside(path: Path, content: bytes, label: str) -> Path:
    make_folder(path.parent)
    names = (path.with_name(f"{path.name}.{label}-{n}") for n in itertools.count(1))
    aside = next(name for name in names if not name.exists())
    replace_file(aside, content, like=path)
    return aside


def _install_file(path: Path, content: bytes) -> Iterator[str]:
    make_folder(path.parent)
    if path.exists() and (old := path.read_bytes()) != content:
        aside = _keep_beside(path, old, "replaced")
        yield f"The {path.name} that was here is kept as {aside.name}."
    save_file(path, content)
    yield f"Restored {path}."
