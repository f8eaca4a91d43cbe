"""What the hall knows of each table, from the messages under its name."""

import asyncio
import re
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NoReturn

from kozel_table.base.jsondata import Json
from kozel_table.config.model import NAME_PATTERN
from kozel_table.hall.book import Book
from kozel_table.hall.messages import Nonsense, read_board, read_results
from kozel_table.hall.store import TableResults

MAX_TABLES = 500
KINDS = ("bridge", "availability", "state", "results")

_TOPIC = re.compile(f"kozel/({NAME_PATTERN})/({'|'.join(KINDS)})")
_WORDS = {"availability": (b"online", b"offline", b""), "bridge": (b"1", b"0", b"")}
_MATCHES_REMEMBERED = 50
_PAUSE_S = 0.02


@dataclass(slots=True)
class _Table:
    hidden: bool = False
    online: bool = False
    cut_off: bool = False
    """The bridge to its own broker is down, so its `online` here is stale."""
    board: Json | None = None
    watched: bool = False
    """Nothing can have happened at the table unheard since `board`."""
    garbled: set[str] = field(default_factory=set)
    played_s: dict[str, float] = field(default_factory=dict)
    results_hash: int | None = None
    shown: Json | None = None


class Tables:
    """Only a table's newest state and results wait to be read, so one that floods takes no more than its turn."""

    def __init__(
        self, known: dict[str, bool], book: Book, show: Callable[[Json], None], clock: Callable[[], float]
    ) -> None:
        self._book, self._show, self._clock = book, show, clock
        self._tables = {name: _Table(hidden=hidden) for name, hidden in known.items()}
        self._unread: dict[tuple[str, str], tuple[bytes, bool]] = {}
        self._arrived = asyncio.Event()
        self.too_many = False
        self.forget_who_is_online()

    def tiles(self) -> list[Json]:
        return [table.shown for _, table in sorted(self._tables.items()) if table.shown and not table.hidden]

    def hear(self, topic: str, payload: bytes, retained: bool) -> None:
        place = _TOPIC.fullmatch(topic)
        if not place or not (table := self._find(place[1], admit=bool(payload))):
            return
        name, kind = place.groups()
        if kind in _WORDS and (last_state := self._unread.pop((name, "state"), None)):
            # Read after the word that the table is gone, it would pass for a sign of life.
            self._read_state(table, *last_state)
        if kind not in _WORDS and not retained and (name, "state") not in self._unread:
            self._note_playing(table)
        if kind == "bridge":
            table.cut_off = payload == b"0"
        elif not retained:
            table.cut_off = False
        if kind == "availability":
            table.online = payload == b"online"
        if kind in _WORDS:
            table.watched &= table.online and not table.cut_off
            _mark(table, kind, makes_sense=payload in _WORDS[kind])
            self._update(name, table)
        else:
            self._unread[name, kind] = (payload, retained)
            self._arrived.set()

    def forget_who_is_online(self) -> None:
        """For when the broker is lost: it may come back knowing nothing."""
        for name, table in self._tables.items():
            table.online = table.cut_off = table.watched = False
            self._update(name, table)

    def hide(self, name: str) -> None:
        """Takes away the tile until its table is online again. Raises KeyError for an unknown name."""
        table = self._tables[name]
        table.hidden = True
        self._book.note_table(name, hidden=True)
        self._update(name, table)

    async def keep_reading(self) -> NoReturn:
        while True:
            await self._arrived.wait()
            self._arrived.clear()
            self.read_waiting()
            await asyncio.sleep(_PAUSE_S)

    def read_waiting(self) -> None:
        unread, self._unread = self._unread, {}
        for (name, kind), (payload, retained) in unread.items():
            table = self._tables[name]
            if kind == "state":
                self._read_state(table, payload, retained)
            else:
                self._read_results(name, table, payload, retained)
            self._update(name, table)

    def _read_state(self, table: _Table, payload: bytes, retained: bool) -> None:
        try:
            table.board = board = read_board(payload) if payload else None
        except Nonsense:
            table.board = None
            _mark(table, "state", makes_sense=False)
            return
        _mark(table, "state", makes_sense=True)
        table.watched = not retained or (table.online and not table.cut_off)
        if board and board["under_way"] and not retained:
            self._note_playing(table)

    def _note_playing(self, table: _Table) -> None:
        """A match that was unfinished up to this message was still on now, whether by cards or by typed results."""
        if table.watched and (board := table.board) and board["id"] and not board["winner"]:
            table.played_s[board["id"]] = self._clock()
            if len(table.played_s) > _MATCHES_REMEMBERED:
                del table.played_s[next(iter(table.played_s))]

    def _read_results(self, name: str, table: _Table, payload: bytes, retained: bool) -> None:
        if retained and hash(payload) == table.results_hash:
            return
        table.results_hash = hash(payload)
        results, all_read = read_results(payload) if payload else ([], True)
        _mark(table, "results", makes_sense=all_read)
        if results:
            self._book.take(TableResults(name, results, live=not retained, played_s=dict(table.played_s)))

    def _find(self, name: str, *, admit: bool) -> _Table | None:
        if name not in self._tables and admit:
            self.too_many = sum(not table.hidden for table in self._tables.values()) >= MAX_TABLES
            if not self.too_many:
                self._tables[name] = _Table()
                self._book.note_table(name, hidden=False)
        return self._tables.get(name)

    def _update(self, name: str, table: _Table) -> None:
        online = table.online and not table.cut_off
        if online and table.hidden:
            table.hidden = False
            self._book.note_table(name, hidden=False)
        tile = {"name": name, "online": online, "garbled": sorted(table.garbled), "board": table.board}
        if table.hidden:
            tile = {"name": name, "hidden": True}
        if tile != table.shown:
            table.shown = tile
            self._show(tile)


def _mark(table: _Table, kind: str, *, makes_sense: bool) -> None:
    if makes_sense:
        table.garbled.discard(kind)
    else:
        table.garbled.add(kind)
