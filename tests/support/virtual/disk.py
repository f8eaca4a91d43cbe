"""An SD card that can be slow, full, read-only or failing, and whose power can go in the middle of a commit."""

import asyncio
import shutil
import sqlite3

from kozel_table.storage.store import Store
from tests.support.virtual.loop import now

FAULTS = ("full", "read-only", "failing", "failing after the commit")
MOMENTS = ("before a commit", "inside a commit", "after a commit")
_WAL = "table.db-wal"


class Disk:
    def __init__(self, folder, chance):
        self.folder, self._chance = folder, chance
        self.fault = None
        self.latency_s = 0.005
        self.stalled_until = 0.0
        self.commits = 0
        self.store = None
        self._cut = None

    def open_store(self, folder):
        self.store = _Store(folder, self)
        return self.store

    def new_worker(self, name):
        return _Worker(self)

    def stall(self, seconds):
        self.stalled_until = now() + seconds

    def image(self):
        """The files as a power cut would leave them. SQLite's shared index lives only in memory."""
        return {
            path.name: path.read_bytes()
            for path in self.folder.iterdir()
            if path.is_file() and not path.name.endswith("-shm")
        }

    def put_back(self, image):
        self.store.close()
        for path in self.folder.iterdir():
            if path.is_file():
                path.unlink()
            elif path.name.startswith("salvage-"):
                shutil.rmtree(path)
        for name, data in image.items():
            (self.folder / name).write_bytes(data)

    def cut_at(self, moment, on_cut):
        """At the next commit, `on_cut` gets the image of that moment. None calls it off."""
        self._cut = moment and (moment, on_cut)

    def commit(self, write):
        if not self._cut:
            write()
        else:
            before = self.image()
            write()
            (moment, on_cut), self._cut, after = self._cut, None, self.image()
            torn = before | {_WAL: self._torn(before.get(_WAL, b""), after[_WAL])}
            on_cut(dict(zip(MOMENTS, (before, torn, after), strict=True))[moment])
        self.commits += 1

    def _torn(self, before, after):
        """The commit's frames end early, and are followed by what was there, or by sectors of NULs."""
        same = next((at for at in range(0, len(after), 8) if before[at : at + 8] != after[at : at + 8]), len(after))
        end = self._chance.randint(same, max(same, len(after) - 1))
        return after[:end] + self._chance.choice([before[end:], bytes(len(after) - end)])


class _Store(Store):
    def __init__(self, folder, disk):
        super().__init__(folder)
        self._disk, self._opened_as = disk, None

    def connect(self):
        self._opened_as = self._disk.fault
        if self._opened_as == "failing":
            raise _error(sqlite3.SQLITE_IOERR_WRITE)
        db = super().connect()
        db.execute("PRAGMA synchronous = OFF")  # the power cuts here are made by hand
        if self._opened_as == "read-only":
            db.execute("PRAGMA query_only = ON")
        return db

    def write(self, batch):
        if self._opened_as != self._disk.fault:
            self._disconnect()
        if self._disk.fault == "full":
            raise _error(sqlite3.SQLITE_FULL)
        self._disk.commit(lambda: Store.write(self, batch))
        if self._disk.fault == "failing after the commit":
            raise _error(sqlite3.SQLITE_IOERR_FSYNC)


def _error(code):
    error = sqlite3.OperationalError(f"simulated error {code}")
    error.sqlite_errorcode = code
    return error


class _Worker:
    def __init__(self, disk):
        self._disk = disk
        self._turn = asyncio.Lock()
        self._finished = False

    async def call(self, job):
        async with self._turn:
            while now() < self._disk.stalled_until:
                await asyncio.sleep(min(0.05, self._disk.stalled_until - now()) + 1e-6)
            if self._finished:
                return None
            result = job()
            await asyncio.sleep(self._disk.latency_s)
            return result

    def finish(self):
        self._finished = True
