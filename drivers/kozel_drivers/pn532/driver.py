"""Scans one pad with a PN532.

The chip does the waiting: with many retries a request stays open and is answered the moment a tag arrives, which
costs the host nothing and still works while the host is held up. But a tag's leaving shows only between scans. So
the wait follows the pad: long when it is empty, and short just after a tag has landed, when the length of its stay
tells a flash of the hand from a play. `Pace` turns a wait into retries for the chip at hand.
"""

import time

from kozel_drivers.pn532.link import ChipLink
from kozel_drivers.pn532.pace import Pace
from kozel_drivers.ports import close_port, open_port
from kozel_drivers.reader import Cause, ReaderFault, Report
from kozel_drivers.scan import RESET_S, field_off_s, scan
from kozel_drivers.supervised import RETRY_S, SILENCE_S, SupervisedReader

WAIT_EMPTY_S = 0.066
WAIT_LYING_S = 0.034
WAIT_FRESH_S = 0.006
WAIT_RESTING_S = 0.018
FRESH_S = 0.6
SELECT_S, HALT_S = 0.027, 0.008
"""About what these take on a resting pad. Waking up is most of an idle table's work, so it sleeps through them."""


class Pn532Reader(SupervisedReader):
    def __init__(self, port: str, report: Report) -> None:
        super().__init__(port, report)
        self._landed_s = float("-inf")
        self._pace = Pace()

    def _serve(self) -> None:
        port = open_port(self._port)
        link = ChipLink(port.fileno(), self._stop_fd)
        try:
            self._keep_scanning(link)
        except BlockingIOError as error:
            raise ReaderFault(Cause.SILENT) from error
        except OSError as error:
            raise ReaderFault(Cause.MISSING) from error
        finally:
            link.leave()
            close_port(port)

    def _keep_scanning(self, link: ChipLink) -> None:
        """A spoilt frame costs one scan and is not reported. Silence, or nothing but spoilt frames, is a fault."""
        opened_s = time.monotonic()
        while True:
            try:
                self._wake(link)
                while True:
                    self._scan(link)
            except ReaderFault as fault:
                self._pad.errors += 1
                now_s = time.monotonic()
                if now_s - max(opened_s, self._pad.scanned_s) < SILENCE_S:
                    continue
                if self._pad.scanned_s < opened_s or now_s - self._pad.scanned_s > 2 * SILENCE_S + RETRY_S:
                    raise  # Waking did not help. Opening the port afresh revives some USB adapters.
                self._pad.lost(now_s, fault)

    def _wake(self, link: ChipLink) -> None:
        if self._pad.tags is None:  # After an outage it may be another board. A spoilt frame changes nothing.
            self._pace = Pace()
        self._pad.chip = str(link.wake())
        self._pad.antenna_ok = link.test_antenna()
        link.drop_field(RESET_S)

    def _scan(self, link: ChipLink) -> None:
        found = scan(lambda: self._select(link), lambda: link.halt(HALT_S if self._resting else 0.0), self._sight)
        self._pad.scanned(time.monotonic(), found)
        if found or self._resting:
            link.drop_field(field_off_s(len(found), self._resting))

    def _select(self, link: ChipLink) -> str | None:
        retries = self._pace.retries_for(self._wait_s())
        link.set_retries(retries)  # Ahead of the timing.
        began_s = time.monotonic()
        uid = link.select(retries, SELECT_S if self._resting and self._pace.measured else 0.0)
        if uid is None and not self._pace.measured:
            self._pace.found_nothing(retries, time.monotonic() - began_s)
            self._pad.try_s = self._pace.try_s if self._pace.measured else None
        return uid

    def _sight(self, uid: str) -> None:
        now_s = time.monotonic()
        if uid not in (self._pad.tags or ()):
            self._landed_s = now_s
        self._pad.sighted(now_s, uid)

    def _wait_s(self) -> float:
        if not self._pace.measured:  # The wire's share of a timing is least in a long request.
            return WAIT_EMPTY_S
        if self._resting:
            # A lying tag makes each scan four commands, so fewer scans keep an idle table's CPU low.
            return WAIT_EMPTY_S if self._pad.tags else WAIT_RESTING_S
        if self._pad.tags == ():
            return WAIT_EMPTY_S
        if time.monotonic() - self._landed_s < FRESH_S:
            return WAIT_FRESH_S
        return WAIT_LYING_S
