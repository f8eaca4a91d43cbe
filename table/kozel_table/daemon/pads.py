"""The pads and the buttons: their way to the game, and to whoever is enrolling or checking them."""

import logging
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from functools import partial
from typing import Generic, ParamSpec

from kozel_drivers.reader import Outage, Reader, Report, Scan
from kozel_table.base.logs import contained
from kozel_table.config import ReadersConfig
from kozel_table.daemon import faults
from kozel_table.daemon.dispatcher import Dispatcher
from kozel_table.daemon.transports import from_any_thread
from kozel_table.messages.events import Replied
from kozel_table.messages.inputs import REPLIES, SEATS, YES, Input, Reading
from kozel_table.messages.parser import control

log = logging.getLogger(__name__)
P = ParamSpec("P")


class Watchers(Generic[P]):
    def __init__(self) -> None:
        self._callbacks: dict[object, Callable[P, None]] = {}

    def add(self, callback: Callable[P, None]) -> Callable[[], None]:
        key = object()
        self._callbacks[key] = callback

        def remove() -> None:
            self._callbacks.pop(key, None)

        return remove

    def tell(self, *args: P.args, **kwargs: P.kwargs) -> None:
        for callback in list(self._callbacks.values()):
            with contained(log, "A watcher of the pads"):
                callback(*args, **kwargs)


class PadInputs:
    def __init__(self, set_fault: Callable[[str, Mapping[str, str] | None], None]) -> None:
        self.readers: list[Reader] = []
        self.latest: dict[int, Scan | Outage] = {}
        self.tag_watchers: Watchers[[int, tuple[str, ...] | None]] = Watchers()
        self.button_watchers: Watchers[[str]] = Watchers()
        self._set_fault = set_fault
        self._dispatcher: Dispatcher | None = None
        self._pauses = self._wakers = 0
        self._resting = False

    def start(
        self, dispatcher: Dispatcher, config: ReadersConfig, open_reader: Callable[[str, str, Report], Reader]
    ) -> None:
        self._dispatcher = dispatcher
        for seat, port in zip(SEATS, config.ports, strict=True):
            self.readers.append(open_reader(config.driver, port, from_any_thread(partial(self._reported, seat))))
            self.readers[-1].start()

    def detach(self) -> None:
        self._dispatcher = None

    def pressed(self, verb: str) -> None:
        if self._dispatcher and not self._pauses:
            if verb in REPLIES:
                self._dispatcher.announce(Replied(verb == YES))
            else:
                reply = self._dispatcher.command(control(verb))
                log.info("Button %s: %s", verb, "done" if reply.ok else f"refused ({reply.code})")
        self.button_watchers.tell(verb)

    def feed_as_they_lie(self, except_for: Input | None = None) -> None:
        for seat, report in self.latest.items():
            tags = report.tags if isinstance(report, Scan) else None
            is_excepted = isinstance(except_for, Reading) and (except_for.seat, except_for.tags) == (seat, tags)
            if self._dispatcher and not self._pauses and not is_excepted:
                self._dispatcher.read(seat, tags)

    def rest_if_idle(self) -> None:
        resting = self._dispatcher is not None and self._dispatcher.idle and not self._wakers
        if resting != self._resting:
            self._resting = resting
            for reader in self.readers:
                reader.rest(resting)

    @contextmanager
    def awake(self) -> Iterator[None]:
        self._wakers += 1
        self.rest_if_idle()
        try:
            yield
        finally:
            self._wakers -= 1
            self.rest_if_idle()

    @contextmanager
    def paused(self) -> Iterator[None]:
        self._pauses += 1
        try:
            with self.awake():
                yield
        finally:
            self._pauses -= 1
            self.feed_as_they_lie()

    def _reported(self, seat: int, report: Scan | Outage) -> None:
        if self._dispatcher is None:
            return
        before, self.latest[seat] = self.latest.get(seat), report
        tags = report.tags if isinstance(report, Scan) else None
        if not self._pauses:
            self._dispatcher.read(seat, tags, report.at_s)
        if isinstance(report, Outage):
            self._set_fault(f"reader-{seat}", faults.reader(seat, report))
            if not (isinstance(before, Outage) and before.cause == report.cause):
                log.warning("Seat %d's reader is out: %s", seat, report.detail or report.cause)
        elif isinstance(before, Outage):
            self._set_fault(f"reader-{seat}", None)
            log.info("Seat %d's reader is back", seat)
        self.tag_watchers.tell(seat, tags)
