"""The loop's side of the writer thread: it takes saves at once, and gets them onto the disk when the disk allows."""

import asyncio
import logging
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import asdict, replace
from functools import partial
from typing import Any, Protocol

from kozel_table.base.jsondata import Json
from kozel_table.game.memory import Memory
from kozel_table.game.step import Save
from kozel_table.messages.inputs import DeckChanged
from kozel_table.messages.state import MatchRecord
from kozel_table.storage import arrangements, checkpoint
from kozel_table.storage.journal import JournalEntry
from kozel_table.storage.schema import is_damage
from kozel_table.storage.store import DISK_ERRORS, Batch, Kept, Loss, Store
from kozel_table.storage.worker import Worker

log = logging.getLogger(__name__)

RETRY_S = 2.0
MOST_WAITING_INPUTS = 20_000
"""While the disk refuses, older readings than these are let go. Results and the deal under way never are."""
MOST_REPAIRS = 5
"""A dying card can ruin one file after another, and the copies set aside would fill it."""
_CLOSINGS_KEPT = 32


class DiskWatcher(Protocol):
    def on_disk(self) -> None:
        """`saved` or `trouble` has changed."""

    def on_history(self) -> None: ...

    def on_loss(self, loss: Loss) -> None: ...


class Saver:
    """Each change gets the next `ticket`, and is on the disk once `saved` has reached it."""

    def __init__(self, store: Store, worker: Worker, watcher: DiskWatcher, *, scanned: bool) -> None:
        self.ticket = self.saved = 0
        self.trouble: Exception | None = None
        self.meta: Json = {}
        self.entries: list[JournalEntry] = []
        """What the checkpoint in `meta` needs."""
        self.record: MatchRecord | None = None
        """The finished deals of the match under way."""
        self.last_t = 0.0
        self._store, self._worker, self._watcher, self._scanned = store, worker, watcher, scanned
        self._pending = Batch()
        self._memory: Memory | None = None
        self._last_n = self._losses_told = self._repairs = 0
        self._damaged = False
        self._wake, self._progress = asyncio.Event(), asyncio.Event()

    async def load(self) -> bool:
        """False if something that had been saved may be gone. Raises Failure if the folder is not ours to use."""
        try:
            kept = await self._worker.call(self._store.load)
        except DISK_ERRORS as error:
            # The table starts afresh, so readings that it could not see must not be mixed with the new ones.
            kept = Kept()
            self._pending.clears_journal = True
            self.note(checkpoint=None)
            self._failed(error)
        self.meta, self.entries, self.record = kept.meta, list(kept.entries), kept.record
        self._last_n, self.last_t = kept.last_n, kept.last_t
        self._tell_losses()
        return not self._store.losses

    @property
    def deck(self) -> dict[str, str]:
        """The deck as last journalled."""
        return dict(self.meta.get("deck", {}))

    def memory(self) -> Memory:
        """Raises ValueError if the checkpoint is damaged or newer."""
        return checkpoint.load(
            {"requests": self.meta.get("requests", ()), **self.meta.get("sheets", {}), **self.meta["checkpoint"]}
        )

    def note(self, **meta: Any) -> int:
        self.meta |= meta
        self._pending.meta |= meta
        self.ticket += 1
        self._wake.set()
        return self.ticket

    def keep(self, save: Save) -> None:
        if save.match_id != self.meta.get("match_id") or not self.entries:
            self._begin_journal(save.match_id, save.memory)
        for fed in save.inputs:
            self._last_n += 1
            entry = JournalEntry(self._last_n, save.match_id, fed)
            self._pending.entries.append(entry)
            self.entries.append(entry)
            if isinstance(fed, DeckChanged):
                self.note(deck=dict(fed.tags))
        since_t = max(save.memory.since_t, self.meta.get("born_t", 0.0))
        for record in save.matches:
            self._note_closing(record, since_t)
            self._pending.matches[record.id] = record
            if record.id == save.match_id:
                self.record = record
            else:
                self._begin_journal(record.id, save.memory)
        if self.record and self.record.id != save.match_id:
            self.record = None
        if since_t < self.meta.get("closed_t", 0.0):
            self.note(closed_t=since_t)
        if save.memory.secret_t != self.meta.get("secret_t"):
            self.note(secret_t=save.memory.secret_t)
        self._pending.matches |= {record.id: record for record in save.earlier}
        self._note_memory(save.memory)
        self.note(since_t=since_t, match_id=save.match_id)
        self._forget_before(since_t)

    def _begin_journal(self, match_id: str, memory: Memory) -> None:
        head = {"first": self._last_n + 1, "deck": self.deck, "scanned": self._scanned}
        # In a first journal the bot gets its seat by an input, and a control card would take it back again.
        head["arrangements"] = self.meta.get("arrangements") or arrangements.dump(replace(memory, bots={}))
        head["habits"] = asdict(memory.habits)
        self._pending.heads.setdefault(match_id, head)

    def _note_memory(self, memory: Memory) -> None:
        """What is large or seldom changes has a row of its own, and is not written again with every card."""
        last, self._memory, rest = self._memory, memory, checkpoint.dump_rest(memory)
        if not last or (last.sheet, last.undos, last.redos) != (memory.sheet, memory.undos, memory.redos):
            self.note(sheets=checkpoint.dump_sheets(memory, (last, self.meta["sheets"]) if last else None))
        seldom = {"requests": rest.pop("requests"), "arrangements": arrangements.dump(memory)}
        self.note(checkpoint=rest, **{key: value for key, value in seldom.items() if value != self.meta.get(key)})

    def start_afresh(self, t: float, deck: Mapping[str, str]) -> None:
        """A game that was not restored from the checkpoint must never be fed the inputs from before `t`."""
        self.entries = []
        self.note(checkpoint=None, born_t=t, since_t=t, deck=dict(deck))

    def repair(self) -> None:
        self._damaged = True
        self.note()

    async def wait_saved(self, ticket: int, limit_s: float) -> bool:
        with suppress(TimeoutError):
            async with asyncio.timeout(limit_s):
                while self.saved < ticket and not self.trouble:
                    self._progress.clear()
                    await self._progress.wait()
        return self.saved >= ticket

    async def run(self) -> None:
        while True:
            await self._wake.wait()
            self._wake.clear()
            try:
                await self._write()
            except Exception as error:
                self._failed(error)
                await asyncio.sleep(RETRY_S)
                self._wake.set()

    async def _write(self) -> None:
        if self._damaged and self._repairs < MOST_REPAIRS:
            await self._repair()
        batch, ticket, self._pending = self._pending, self.ticket, Batch()
        try:
            await self._worker.call(partial(self._store.write, batch))
        except BaseException:
            self._pending = batch.then(self._pending)
            raise
        if self._make_up_for_losses():
            self.note()
            return
        if self.trouble:
            log.info("The disk works again, and the table has caught up")
        self.saved, self.trouble = ticket, None
        self._tell_progress()
        if batch.matches:
            self._watcher.on_history()
        if batch.matches or batch.heads:
            await self._worker.call(self._store.tidy)

    async def _repair(self) -> None:
        await self._worker.call(self._store.repair)
        self._damaged = False
        self._repairs += 1
        self._make_up_for_losses()

    def _make_up_for_losses(self) -> bool:
        """Whether there were new ones."""
        if self._losses_told == len(self._store.losses):
            return False
        known = Batch(dict(self.meta), list(self.entries), {}, {self.record.id: self.record} if self.record else {})
        self._pending = known.then(self._pending)
        self._tell_losses()
        self._watcher.on_history()
        return True

    def _note_closing(self, record: MatchRecord, t: float) -> None:
        """Readings may be exported up to `closed_t`, when the last finished deal ended.

        An undo can put that deal back on the table. Its early readings may show a hand, so they are secret again.
        """
        count = len(record.match["deals"])
        closings = [each for each in self.meta.get("closings", []) if each["id"] != record.id or each["deal"] <= count]
        before = self.record.match["deals"] if self.record and self.record.id == record.id else []
        if count > max([len(before), *(each["deal"] for each in closings if each["id"] == record.id)]):
            closings.append({"id": record.id, "deal": count, "t": t})
        self.note(closings=closings[-_CLOSINGS_KEPT:], closed_t=closings[-1]["t"] if closings else 0.0)

    def _forget_before(self, t: float) -> None:
        self.entries = [entry for entry in self.entries if entry.input.t >= t]
        del self._pending.entries[: -max(MOST_WAITING_INPUTS, len(self.entries))]

    def _failed(self, error: Exception) -> None:
        self._damaged |= is_damage(error)
        if repr(error) != repr(self.trouble):
            log.warning("Cannot save in %s: %s. Play goes on, and saving is tried again.", self._store.folder, error)
        self.trouble = error
        self._tell_progress()

    def _tell_progress(self) -> None:
        self._progress.set()
        self._watcher.on_disk()

    def _tell_losses(self) -> None:
        for loss in self._store.losses[self._losses_told :]:
            self._watcher.on_loss(loss)
        self._losses_told = len(self._store.losses)
