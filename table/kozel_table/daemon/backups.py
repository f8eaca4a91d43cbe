"""A backup for a phone to download."""

import asyncio
import logging
import shutil
import tempfile
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import partial
from pathlib import Path

from kozel_table.base.errors import Failure
from kozel_table.config import Config
from kozel_table.storage.backup import write_backup
from kozel_table.storage.store import DISK_ERRORS
from kozel_table.storage.worker import Worker

log = logging.getLogger(__name__)


@asynccontextmanager
async def download(config: Config, worker: Worker) -> AsyncIterator[Path]:
    """Has no config: the PIN opens this download, and must not open the broker's password too."""
    folder = None
    try:
        try:
            folder = await worker.call(partial(tempfile.mkdtemp, prefix="kozel-"))
            target = Path(folder, "kozel-backup.zip")
            written = await worker.call(partial(write_backup, target, config.data, deck=config.deck, config=None))
        except DISK_ERRORS as error:
            raise Failure(f"The backup could not be made ({error}). Check the table's free space.") from error
        for warning in written.warnings:
            log.warning("%s", warning)
        yield target
    finally:
        if folder:
            await asyncio.shield(worker.call(partial(shutil.rmtree, folder, ignore_errors=True)))
