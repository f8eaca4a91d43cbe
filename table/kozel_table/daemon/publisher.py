"""Tells the listeners what happened, in order, and only once it is on the disk or has waited long enough."""

import asyncio
import logging
from collections import deque
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace

from kozel_engine import Text
from kozel_table.base.logs import contained
from kozel_table.daemon import faults
from kozel_table.messages.events import Event
from kozel_table.messages.port import Listener
from kozel_table.messages.state import Fault, State
from kozel_table.storage.saver import Saver

log = logging.getLogger(__name__)

DISK_WAIT_S = 1.0
SEQ_BLOCK = 100_000


class Numbering:
    """`seq` is reserved on disk a block ahead, so that a message needs no write and a restart skips the rest."""

    def __init__(self, saver: Saver, new_id: Callable[[], str]) -> None:
        self._saver, self._new_id = saver, new_id
        self.epoch = ""
        self._seq = self._limit = self._ticket = 0

    async def start(self, *, intact: bool) -> None:
        meta = self._saver.meta
        self.epoch = meta["epoch"] if intact and "epoch" in meta and "seq" in meta else self._new_id()
        self._seq = self._limit = meta.get("seq", 0)
        self._reserve()
        await self._saver.wait_saved(self._ticket, DISK_WAIT_S)

    def next(self) -> int:
        if self._seq == self._limit:
            if self._saver.saved < self._ticket:
                # A restart would give these numbers out again, so they must not pass for the old epoch's.
                self.epoch = self._new_id()
                self._saver.note(epoch=self.epoch)
            self._limit += SEQ_BLOCK
        self._seq += 1
        if self._seq == self._limit - SEQ_BLOCK // 2:
            self._reserve()
        return self._seq

    def _reserve(self) -> None:
        self._ticket = self._saver.note(epoch=self.epoch, seq=self._limit + SEQ_BLOCK)


@dataclass(frozen=True, slots=True)
class _Held:
    ticket: int
    due_s: float
    events: tuple[Event, ...]
    view: State | None
    done: "list[asyncio.Future[None]]"


class Publisher:
    def __init__(self, name: str, saver: Saver, numbering: Numbering) -> None:
        self._state: State | None = None
        self._name, self._saver, self._numbering = name, saver, numbering
        self._listeners: list[Listener] = []
        self._faults: dict[str, Mapping[str, str]] = {}
        self._view: State | None = None
        self._held: deque[_Held] = deque()
        self._outbox: deque[Callable[[Listener], None]] = deque()
        self._released = 0
        self._timer: asyncio.TimerHandle | None = None

    @property
    def state(self) -> State:
        assert self._state is not None
        return self._state

    def subscribe(self, listener: Listener) -> Callable[[], None]:
        self._listeners = [*self._listeners, listener]

        def unsubscribe() -> None:
            self._listeners = [other for other in self._listeners if other is not listener]

        return unsubscribe

    def set_fault(self, key: str, text: Mapping[str, str] | None) -> None:
        if self._put_fault(key, text):
            self._send_state()

    def send(self, event: Event) -> None:
        """For what names no card, and so waits for nothing. An event always follows a state of its own epoch."""
        if self._view is None:
            return
        seq = self._numbering.next()
        if self._numbering.epoch != self.state.epoch:
            self._send_state()
            seq = self._numbering.next()
        numbered = replace(event, seq=seq)
        self._tell(lambda listener: listener.on_event(numbered))

    def hold(self, events: Iterable[Event], view: State | None, done: "list[asyncio.Future[None]]") -> None:
        """`view` is the game's state, if it has changed. All that the saver has been given is waited for."""
        due_s = asyncio.get_running_loop().time() + DISK_WAIT_S
        self._held.append(_Held(self._saver.ticket, due_s, tuple(events), view, done))
        self.release()

    def show_now(self, view: State) -> None:
        """The first state: what it shows was read from the disk."""
        self._view, self._released = view, self._saver.saved
        self._send_state()

    def release(self, overdue_s: float = float("-inf")) -> None:
        changed, waiting = False, []
        while self._held and self._may_go(self._held[0], overdue_s):
            held = self._held.popleft()
            self._released = held.ticket
            changed |= held.view is not None
            self._view = held.view or self._view
            waiting += held.done
            if not self._is_saved() and self._state and self._state.saved:
                # Says `saved: false` ahead of the events that it is about.
                self._send_state()
            for event in held.events:
                self.send(event)
        trouble = self._saver.trouble
        changed |= self._put_fault(
            "disk", faults.disk(trouble) if trouble else None if self._is_saved() else faults.SLOW_DISK
        )
        if changed:
            self._send_state()
        for future in waiting:
            if not future.done():
                future.set_result(None)
        self._set_timer()

    def history_changed(self) -> None:
        self._tell(lambda listener: listener.on_history())

    def _may_go(self, held: _Held, overdue_s: float) -> bool:
        """Once the state says that the disk is behind, more waiting would protect nobody."""
        return held.ticket <= self._saver.saved or held.due_s <= overdue_s or not self._is_saved()

    def _is_saved(self) -> bool:
        return self._saver.saved >= self._released and not self._saver.trouble

    def _set_timer(self) -> None:
        if self._timer:
            self._timer.cancel()
        if self._held:
            due_s = self._held[0].due_s
            self._timer = asyncio.get_running_loop().call_at(due_s, self.release, due_s)

    def _put_fault(self, key: str, text: Mapping[str, str] | None) -> bool:
        if self._faults.get(key) == text:
            return False
        if text is None:
            del self._faults[key]
        else:
            self._faults[key] = dict(text)
        return True

    def _send_state(self) -> None:
        if self._view is None:
            return
        state = self._state = replace(
            self._view,
            name=self._name,
            seq=self._numbering.next(),
            epoch=self._numbering.epoch,
            saved=self._is_saved(),
            faults=tuple(Fault(key, Text(**text)) for key, text in sorted(self._faults.items())),
        )
        self._tell(lambda listener: listener.on_state(state))

    def _tell(self, call: Callable[[Listener], None]) -> None:
        """A listener may set a fault as it listens. That state goes out after this message, or `seq` would fall."""
        self._outbox.append(call)
        if len(self._outbox) > 1:
            return
        while self._outbox:
            for listener in self._listeners:
                with contained(log, type(listener).__name__):
                    self._outbox[0](listener)
            self._outbox.popleft()
