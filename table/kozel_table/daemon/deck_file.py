"""The deck file, which may appear, change or be ruined while the table runs. Its calls block."""

import logging
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from kozel_table.base.errors import BadInput
from kozel_table.base.files import load_file, replace_file, save_file
from kozel_table.base.text import decode_text
from kozel_table.daemon import faults
from kozel_table.deck import Deck, format_deck, parse_deck, read_deck

log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class Found:
    """With no deck, the last one stays in use."""

    deck: Deck | None
    fault: Mapping[str, str] | None = None


class DeckFile:
    def __init__(self, path: Path) -> None:
        self._path = path
        self._read_as = self._seen_as = self._stamp()

    def first(self) -> Found:
        """A deck that somebody typed wrong raises BadInput. What a power cut did to it must not stop the table."""
        try:
            return self._load()
        except BadInput as error:
            with self._path.open("rb") as file:
                start = file.read(2**20)
            if start.strip() and b"\0" * 4 not in start:
                raise
            return self._unreadable(error)

    def changed(self) -> Found | None:
        """Waits until the file is the same at two looks: an editor may be halfway through saving it."""
        stamp, before = self._stamp(), self._seen_as
        self._seen_as = stamp
        if stamp == self._read_as or stamp != before:
            return None
        try:
            return self._load()
        except BadInput as error:
            return self._unreadable(error)

    def replace(self, deck: Deck) -> None:
        """Somebody's typing is never overwritten just because it could not be read."""
        try:
            read_deck(self._path)
        except BadInput:
            if self._path.is_file():
                aside = self._path.with_name(f"{self._path.name}.unreadable")
                replace_file(aside, self._path.read_bytes(), like=self._path)
        save_file(self._path, format_deck(deck))
        self._read_as = self._seen_as = self._stamp()

    def _load(self) -> Found:
        self._read_as = self._stamp()
        try:
            loaded = load_file(self._path, lambda data: parse_deck(decode_text(data, str(self._path)), str(self._path)))
        except FileNotFoundError:
            log.warning("There is no deck at %s. Run `kozel enrol`.", self._path)
            return Found(None, faults.no_deck(self._path))
        except OSError as error:
            return self._unreadable(error)
        if loaded.notice:
            self._read_as = self._stamp()
        return Found(loaded.value, loaded.notice)

    def _unreadable(self, error: Exception) -> Found:
        log.warning("The last deck stays in use. %s", error)
        return Found(None, faults.bad_deck(self._path))

    def _stamp(self) -> tuple[int, ...] | None:
        try:
            stat = self._path.stat()
        except OSError:
            return None
        return stat.st_ino, stat.st_size, stat.st_mtime_ns, stat.st_ctime_ns
