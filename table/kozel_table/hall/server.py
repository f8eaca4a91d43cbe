"""Puts the hall together."""

import asyncio
import contextlib
import time
from collections.abc import AsyncIterator, Callable, Mapping
from pathlib import Path
from typing import NoReturn

from kozel_table.base.errors import Failure
from kozel_table.base.jsondata import Json
from kozel_table.config import MqttConfig
from kozel_table.hall import store
from kozel_table.hall.book import Book, open_book
from kozel_table.hall.follow import follow
from kozel_table.hall.routes import Routes
from kozel_table.hall.tables import MAX_TABLES, Tables
from kozel_table.mqtt.link import first_to_end
from kozel_table.storage.lock import FolderLock
from kozel_table.web.listener import Site, listen, new_app
from kozel_table.web.stream import Stream

_TOO_MANY = {
    "en": f"The hall shows at most {MAX_TABLES} tables. Remove the tiles of those that are gone.",
    "ru": f"Зал показывает не больше {MAX_TABLES} столов. Уберите те, которых больше нет.",
}


class _News:
    """The message that tells pages of the hall's faults, and that the standings should be fetched again."""

    def __init__(self, stream: Stream, book: Book, tables: Tables) -> None:
        self._stream, self._book, self._tables = stream, book, tables
        self._broker_fault: Mapping[str, str] | None = None
        self._told: Json | None = None

    def set_broker_fault(self, text: Mapping[str, str] | None) -> None:
        self._broker_fault = text
        self.tell()

    def tell(self) -> None:
        faults = [self._broker_fault, *self._book.faults.values(), self._tables.too_many and _TOO_MANY]
        news = {"faults": list(filter(None, faults)), "revision": self._book.revision, "tonight": self._book.tonight}
        if news != self._told:
            self._told = news
            self._stream.keep("hall", news)

    async def keep_telling(self) -> NoReturn:
        """A new evening begins with no message to announce it."""
        while True:
            self.tell()
            await asyncio.sleep(5)


@contextlib.asynccontextmanager
async def serve_hall(
    broker: MqttConfig, data: Path, *, host: str, port: int, pin: str, clock: Callable[[], float] = time.time
) -> AsyncIterator[Site]:
    """Serves the page for every table on the broker, which need not be up yet. Port 0 takes a free one."""
    with contextlib.closing(_lock(data)):
        async with open_book(data, clock) as book:
            stream = Stream()
            known = await book.ask(store.known_tables)
            tables = Tables(known, book, lambda tile: stream.keep("tile", tile, key=tile["name"]), clock)
            news = _News(stream, book, tables)
            book.on_change = news.tell
            app = new_app(pin)
            stream.attach(app, "/api/events")
            Routes(book, tables).add_to(app)
            async with listen(app, host, port) as site:
                jobs = [tables.keep_reading(), book.keep_writing(), news.keep_telling()]
                running = asyncio.create_task(first_to_end(follow(broker, tables, news.set_broker_fault), *jobs))
                # A job ends only through a bug. A hall that went on would show stale boards as live ones.
                owner = asyncio.current_task()
                running.add_done_callback(lambda task: task.cancelled() or (owner and owner.cancel()))
                try:
                    yield site
                finally:
                    running.cancel()
                    with contextlib.suppress(asyncio.CancelledError):
                        await running
                    tables.read_waiting()


def _lock(data: Path) -> FolderLock:
    data.mkdir(parents=True, exist_ok=True)
    try:
        return FolderLock(data)
    except Failure:
        raise Failure(f"{data} is in use by another hall or a table. Stop it, or give another --data.") from None
