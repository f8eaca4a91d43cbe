"""The hall's records as the loop uses them. The disk is never waited for, and what it refuses is tried again."""

import asyncio
import contextlib
import logging
import sqlite3
from collections.abc import AsyncIterator, Callable, Mapping
from dataclasses import replace
from pathlib import Path
from typing import NoReturn, TypeVar

from kozel_table.base.errors import Failure
from kozel_table.base.jsondata import Json
from kozel_table.hall import store
from kozel_table.hall.evening import evening_at
from kozel_table.storage.worker import ThreadWorker

log = logging.getLogger(__name__)
T = TypeVar("T")

FILE_NAME = "hall.sqlite3"
RETRY_S = 2.0
_PAUSE_S = 0.2
_LAST_WRITE_S = 1.0


class Book:
    def __init__(self, db: sqlite3.Connection, worker: ThreadWorker, clock: Callable[[], float]) -> None:
        self._db, self._worker, self._clock = db, worker, clock
        self._reports: list[store.TableResults] = []
        self._tables: dict[str, bool] = {}
        self._work = asyncio.Event()
        self._cached: Json | None = None
        self.revision = 0
        self.faults: dict[str, Mapping[str, str]] = {}
        self.on_change: Callable[[], None] = lambda: None

    @property
    def tonight(self) -> str:
        return evening_at(self._clock())

    def take(self, report: store.TableResults) -> None:
        """A table's report holds all that its earlier ones did, so only the newest waits."""
        waiting = [old for old in self._reports if old.table == report.table]
        self._reports = [old for old in self._reports if old.table != report.table]
        self._reports.append(replace(report, live=report.live or any(old.live for old in waiting)))
        self._work.set()

    def note_table(self, name: str, *, hidden: bool) -> None:
        self._tables[name] = hidden
        self._work.set()

    async def evening(self, evening: str) -> Json:
        """Every open page asks for the same evening after each result, so the last answer is kept."""
        if self._cached and self._cached["evening"] == evening:
            return self._cached
        revision = self.revision
        report = await self.ask(lambda db: store.evening_report(db, evening))
        if revision == self.revision:
            self._cached = report
        return report

    async def ask(self, job: Callable[[sqlite3.Connection], T]) -> T:
        def transaction() -> T:
            with self._db:
                return job(self._db)

        try:
            return await self._worker.call(transaction)
        except sqlite3.Error as error:
            raise Failure(f"The hall's disk refuses ({error}). Check its free space and permissions.") from error

    async def edit(self, job: Callable[[sqlite3.Connection], None]) -> None:
        await self.ask(job)
        self._changed()

    async def keep_writing(self) -> NoReturn:
        while True:
            await self._work.wait()
            try:
                await self.write()
            except Failure as failure:
                self._show_disk_fault({"en": str(failure), "ru": "Диск не принимает итоги. Проверьте свободное место."})
                await asyncio.sleep(RETRY_S)
            else:
                self._show_disk_fault(None)
                await asyncio.sleep(_PAUSE_S)

    async def write(self) -> None:
        reports, tables, now_s = list(self._reports), dict(self._tables), self._clock()

        def job(db: sqlite3.Connection) -> bool:
            store.put_tables(db, tables)
            return sum(store.take(db, report, now_s) for report in reports) > 0

        changed = await self.ask(job)
        written = set(map(id, reports))
        self._reports = [report for report in self._reports if id(report) not in written]
        self._tables = dict(self._tables.items() - tables.items())
        if not self._reports and not self._tables:
            self._work.clear()
        if changed:
            self._changed()

    def _changed(self) -> None:
        self.revision += 1
        self._cached = None
        self.on_change()

    def _show_disk_fault(self, text: Mapping[str, str] | None) -> None:
        if text == self.faults.get("disk"):
            return
        if text:
            log.warning("%s", text["en"])
            self.faults["disk"] = text
        else:
            del self.faults["disk"]
        self.on_change()


@contextlib.asynccontextmanager
async def open_book(folder: Path, clock: Callable[[], float]) -> AsyncIterator[Book]:
    worker = ThreadWorker("hall-disk")
    try:
        db, set_aside = await worker.call(lambda: store.open_database(folder / FILE_NAME))
        book = Book(db, worker, clock)
        if set_aside:
            book.faults["damage"] = _damage_text(set_aside.name)
        try:
            yield book
        finally:
            with contextlib.suppress(TimeoutError):
                async with asyncio.timeout(_LAST_WRITE_S):
                    with contextlib.suppress(Failure):
                        await book.write()
                    await worker.call(db.close)
    finally:
        worker.finish()


def _damage_text(name: str) -> dict[str, str]:
    return {
        "en": f"The hall's damaged file is set aside as {name}. Tables resend recent results; merge names again.",
        "ru": f"Повреждённый файл отложен как {name}. Последние итоги пришлют столы; имена объедините заново.",
    }
