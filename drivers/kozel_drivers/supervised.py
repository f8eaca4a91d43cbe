"""The part that both drivers share: a thread that keeps a reader going, whatever happens to it."""

import logging
import os
import select
import threading
import time
from abc import ABC, abstractmethod

from kozel_drivers.pad import Pad
from kozel_drivers.reader import Cause, Outage, ReaderFault, ReaderStats, Report, Scan

log = logging.getLogger(__name__)

SILENCE_S = 0.6
"""A reader that has finished no scan for this long is out."""
RETRY_S = 0.25


class ReaderStopped(BaseException):
    """Unwinds a reader's thread from wherever it waits."""


class Inlet:
    """Reads a file descriptor with a time limit, and gives way at once when the reader is stopped."""

    def __init__(self, fd: int, stop_fd: int) -> None:
        self._fd = fd
        self._poll = select.poll()
        self._poll.register(fd, select.POLLIN)
        self._poll.register(stop_fd, select.POLLIN)

    def read(self, timeout_s: float) -> bytes:
        """Empty after a time-out. Raises `OSError` when the other end has gone."""
        ready = self._poll.poll(max(timeout_s, 0.0) * 1000)
        if not ready:
            return b""
        if len(ready) > 1 or ready[0][0] != self._fd:
            raise ReaderStopped
        data = os.read(self._fd, 400)
        if not data:
            raise ConnectionResetError
        return data


class SupervisedReader(ABC):
    def __init__(self, port: str, report: Report) -> None:
        self._port = port
        self._report = report
        self._pad = Pad(self._deliver)
        self._resting = False
        self._stopping = threading.Event()
        self._thread: threading.Thread | None = None
        self._stop_fd = -1

    def start(self) -> None:
        self._stop_fd, self._stop_signal = os.pipe()
        self._thread = threading.Thread(target=self._supervise, name=f"reader {self._port}", daemon=True)
        self._thread.start()

    def stop(self) -> None:
        if self._thread is None or self._stopping.is_set():
            return
        self._stopping.set()
        os.close(self._stop_signal)
        # A wedged USB adapter can hold the thread in the kernel. It must not hold up the exit too.
        self._thread.join(0.4)

    def rest(self, resting: bool) -> None:
        self._resting = resting

    def stats(self) -> ReaderStats:
        return self._pad.stats()

    @abstractmethod
    def _serve(self) -> None:
        """Opens the device and scans until `ReaderFault` or `ReaderStopped`."""

    def _supervise(self) -> None:
        try:
            while not self._stopping.is_set():
                self._attempt()
                self._stopping.wait(RETRY_S)
        except ReaderStopped:
            pass
        finally:
            os.close(self._stop_fd)

    def _attempt(self) -> None:
        try:
            self._serve()
        except ReaderFault as fault:
            self._pad.lost(time.monotonic(), fault)
        except Exception:
            outage = self._pad.stats().outage
            if outage is None or outage.cause != Cause.CRASHED:
                log.exception("The driver of %s failed", self._port)
            self._pad.lost(time.monotonic(), ReaderFault(Cause.CRASHED))

    def _deliver(self, report: Scan | Outage) -> None:
        if self._stopping.is_set():
            return
        try:
            self._report(report)
        except Exception:
            log.exception("A report from %s was not taken", self._port)
