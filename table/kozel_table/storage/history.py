"""The history as the pages and MQTT use it: every call is awaited on the loop and runs off it."""

import sqlite3
from collections.abc import Callable, Sequence
from functools import partial
from typing import Protocol, TypeVar

from kozel_table.base.errors import BadInput, Failure
from kozel_table.base.jsondata import Json
from kozel_table.base.names import LONGEST_NAME, seated_twice, tidy_name
from kozel_table.messages.state import MatchRecord
from kozel_table.storage import journal, matches, people
from kozel_table.storage.schema import is_damage, snapshot
from kozel_table.storage.store import DISK_ERRORS, Store
from kozel_table.storage.tally import Ledger
from kozel_table.storage.worker import Worker

T = TypeVar("T")

LONGEST_PAGE = 200
_RENAMES_AT_ONCE = 25
"""Few enough that a play never waits long behind them for the writer."""


class HistoryWatcher(Protocol):
    def on_damage(self) -> None: ...

    def on_history(self) -> None: ...


class History:
    """Calls raise Failure when the disk refuses, and BadInput for a name that cannot be used."""

    def __init__(self, store: Store, reader: Worker, writer: Worker, watcher: HistoryWatcher) -> None:
        self._store, self._reader, self._writer, self._watcher = store, reader, writer, watcher

    async def page(self, before: int | None = None, limit: int = 20) -> Json:
        """Newest first. Pass the answer's `next` as `before` for older matches."""
        return await self._read(lambda db: matches.page(db, before, max(1, min(limit, LONGEST_PAGE))))

    async def stored(self, match_id: str) -> MatchRecord | None:
        return await self._read(lambda db: matches.get(db, match_id))

    async def match(self, match_id: str) -> Json | None:
        record = await self.stored(match_id)
        return record.match if record else None

    async def record(self, match_id: str) -> str | None:
        record = await self.stored(match_id)
        return record.record if record else None

    async def trace(self, match_id: str) -> str | None:
        return await self._read(lambda db: journal.trace(db, match_id))

    async def latest(self, limit: int) -> list[Json]:
        """Summaries, newest first, with a `change` that rises at each edit. An undone match has only that and `id`."""
        return await self._read(lambda db: matches.latest(db, limit))

    async def names(self) -> list[str]:
        """Those who played last come first."""
        return await self._read(people.names)

    async def ledger(self) -> Ledger:
        return await self._read(people.ledger)

    async def set_players(self, match_id: str, names: Sequence[object]) -> bool:
        """Corrects and confirms who played a match. False if there is no such match."""
        if isinstance(names, str) or len(names) != 4:
            raise BadInput("A match has four players. Give a name, or null, for each seat.")
        players = [None if name is None or name == "" else _name(name) for name in names]
        if seated_twice(players):
            raise BadInput("Two seats have the same name. Tell them apart, with an initial for example.")
        found = await self._edit(lambda db: matches.set_players(db, match_id, players))
        if found:
            self._watcher.on_history()
        return found

    async def rename(self, old: object, new: object) -> int:
        """Renames a person in every match, and says in how many. A name that is in use merges the two."""
        before, after = _name(old), _name(new)
        await self._read(lambda db: people.refuse_self_merge(db, before, after))
        ids = await self._read(lambda db: people.to_rename(db, before, after))
        for start in range(0, len(ids), _RENAMES_AT_ONCE):
            share = ids[start : start + _RENAMES_AT_ONCE]
            await self._edit(partial(matches.rename, match_ids=share, old=before, new=after))
        self._watcher.on_history()
        return len(ids)

    async def _read(self, query: Callable[[sqlite3.Connection], T]) -> T:
        def job() -> T:
            with snapshot(self._store.path) as db:
                return query(db)

        return await self._call(self._reader, job)

    async def _edit(self, change: Callable[[sqlite3.Connection], T]) -> T:
        return await self._call(self._writer, lambda: self._store.edit(change))

    async def _call(self, worker: Worker, job: Callable[[], T]) -> T:
        try:
            return await worker.call(job)
        except DISK_ERRORS as error:
            if is_damage(error):
                self._watcher.on_damage()
                raise Failure("The history is damaged, and is being repaired. Try again in a moment.") from error
            raise Failure(f"The table's disk refused ({error}). Check its free space, and try again.") from error


def _name(given: object) -> str:
    name = tidy_name(given)
    if name is None:
        raise BadInput(f"A name is text of 1 to {LONGEST_NAME} characters, with no control characters.")
    return name
