"""The data folder with its two threads, and what the table is told of it."""

import asyncio
import logging
from collections.abc import Callable
from contextlib import suppress

from kozel_table.config import Config
from kozel_table.daemon import faults
from kozel_table.daemon.publisher import Numbering, Publisher
from kozel_table.daemon.transports import Transports
from kozel_table.storage.history import History
from kozel_table.storage.saver import Saver
from kozel_table.storage.store import Loss

log = logging.getLogger(__name__)


class Disk:
    """It makes the publisher too, since nothing is published before it is saved."""

    def __init__(self, config: Config, transports: Transports, new_id: Callable[[], str]) -> None:
        self.has_pin = False
        """Whether the PIN in use is known to be stored."""
        self._store = transports.open_store(config.data)
        self._writer, self.reader = transports.new_worker("writer"), transports.new_worker("history")
        self.saver = Saver(self._store, self._writer, self, scanned=config.hands == "scanned")
        self.history = History(self._store, self.reader, self._writer, self)
        self.numbering = Numbering(self.saver, new_id)
        self.publisher = Publisher(config.name, self.saver, self.numbering)

    async def look(self) -> None:
        """A data folder that is deleted while nobody plays is put back too, since any write does that."""
        with suppress(OSError):
            if not await self.reader.call(self._store.is_in_place):
                self.saver.note()

    async def close(self, limit_s: float) -> None:
        await asyncio.wait([asyncio.ensure_future(self._writer.call(self._store.close))], timeout=limit_s)
        self._writer.finish()
        self.reader.finish()

    def on_disk(self) -> None:
        self.publisher.release()

    def on_history(self) -> None:
        self.publisher.history_changed()

    def on_damage(self) -> None:
        self.saver.repair()

    def on_loss(self, loss: Loss) -> None:
        self.has_pin = False
        log.warning("%s", faults.loss(loss)["en"])
        self.publisher.set_fault("damage", faults.loss(loss))
