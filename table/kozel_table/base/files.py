"""Small files that must outlive a power cut: the config and the deck.

Each has a last good copy beside it. A valid file is never overwritten. The copy stands in only for an unreadable
one with the marks that a power cut leaves (empty, a run of NULs, stopping partway). Any other was typed by someone,
who needs to see the error.
"""

import contextlib
import logging
import os
import stat
import tempfile
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Generic, TypeVar

from kozel_table.base.errors import BadInput

log = logging.getLogger(__name__)
T = TypeVar("T")

MAX_BYTES = 1_000_000
_SECTOR_BYTES = 512
# UTF-16 text holds NULs too, but never this many in a row.
_HOLE = b"\0" * 4


@dataclass(frozen=True, slots=True)
class Loaded(Generic[T]):
    value: T
    notice: Mapping[str, str] | None = None
    """Set, under "en" and "ru", when the value came from the last good copy."""


def good_copy(path: Path) -> Path:
    return Path(f"{os.path.realpath(path)}.good")


def replace_file(path: Path, data: bytes | str, *, mode: int = 0o600, like: Path | None = None) -> None:
    """Leaves the old content or the new, never a mix.

    The file keeps the owner and mode that it (or `like`) has, so that `sudo` does not lock the service out.
    A new file gets `mode` and its folder's owner.
    """
    path = Path(os.path.realpath(path))
    descriptor, temporary = tempfile.mkstemp(dir=path.parent, prefix=f".{path.name}.")
    try:
        with open(descriptor, "wb") as file:
            _take_permissions(descriptor, like or path, mode)
            file.write(data.encode() if isinstance(data, str) else data)
            file.flush()
            os.fsync(descriptor)
        os.replace(temporary, path)
    except BaseException:
        with contextlib.suppress(OSError):
            os.unlink(temporary)
        raise
    folder = os.open(path.parent, os.O_RDONLY)
    try:
        os.fsync(folder)
    finally:
        os.close(folder)


def save_file(path: Path, data: bytes | str, *, mode: int = 0o600) -> None:
    """Replaces the file and its last good copy. The caller vouches for the content."""
    replace_file(path, data, mode=mode)
    _try_to_write(good_copy(path), data, like=path)


def load_file(path: Path, parse: Callable[[bytes], T]) -> Loaded[T]:
    """Parses the file, mending it from its last good copy if a power cut ruined it.

    `parse` raises BadInput for what it cannot read. A missing or unreadable file raises OSError.
    """
    data = _read(path)
    try:
        good = _read(good_copy(path))
    except (OSError, BadInput):
        good = b""
    try:
        if _HOLE in data:
            raise BadInput(
                f"{path} is damaged, probably by a power cut, and has no good copy.",
                ["Put it back with `kozel restore`, or delete it and run `kozel setup`."],
            )
        value = parse(data)
    except BadInput:
        if good and _HOLE not in good and _is_ruined(data, good):
            with contextlib.suppress(BadInput):
                return Loaded(parse(good), _mend(path, data, good))
        raise
    # A file that lost its end may be an edit or a cut, so the longer copy stays.
    if not good.startswith(data) and path.is_file():
        _try_to_write(good_copy(path), data, like=path)
    return Loaded(value)


def _read(path: Path) -> bytes:
    with path.open("rb") as file:
        data = file.read(MAX_BYTES + 1)
    if len(data) > MAX_BYTES:
        raise BadInput(f"{path} is larger than the limit of {MAX_BYTES // 1_000_000} MB. Is it the right file?")
    return data


def _is_ruined(data: bytes, good: bytes) -> bool:
    if _HOLE in data:
        return True
    kept = data.rstrip(b"\0")
    if not good.startswith(kept) or not good[len(kept) :].strip(b"\0\r\n "):
        return False
    # Someone who deletes the last lines stops at a line's end. A disk stops at a sector's, or anywhere.
    at_line_end = kept.endswith(b"\n") or good[len(kept) :].lstrip(b"\0")[:1] in (b"\r", b"\n")
    return len(data) % _SECTOR_BYTES == 0 or not at_line_end


def _mend(path: Path, ruined: bytes, good: bytes) -> Mapping[str, str]:
    if _try_to_write(path.with_name(f"{path.name}.damaged"), ruined, like=path):
        _try_to_write(path, good, like=path)
    notice = {
        "en": f"{path.name} was damaged, probably by a power cut. Its last good copy is in use.",
        "ru": f"Файл {path.name} повреждён, вероятно из-за отключения питания. Взята его последняя исправная копия.",
    }
    log.warning("%s", notice["en"])
    return notice


def _try_to_write(path: Path, data: bytes | str, *, like: Path) -> bool:
    """A full or read-only disk must not stop a table whose files can be read."""
    try:
        replace_file(path, data, like=like)
    except OSError as error:
        log.info("Could not write %s: %s", path, error.strerror)
        return False
    return True


def _take_permissions(descriptor: int, model: Path, mode: int) -> None:
    try:
        owner = model.stat()
        mode = stat.S_IMODE(owner.st_mode)
    except FileNotFoundError:
        owner = model.parent.stat()
    # Only root may give a file away, and a FAT partition has neither owners nor modes.
    with contextlib.suppress(OSError):
        os.fchown(descriptor, owner.st_uid, owner.st_gid)
    with contextlib.suppress(OSError):
        os.fchmod(descriptor, mode)
