"""The emulated chip's end of a serial cable: a pty, and the time that passes on it."""

import contextlib
import math
import os
import select
import time
import tty
from collections import deque
from pathlib import Path

from kozel_drivers.pn532.frames import START, Frame, FrameDecoder, Marker

WAKING_BYTES = 8
"""A sleeping chip loses the first bytes, so it hears only a frame with a long preamble."""
FRAME_GAP_S = 0.05


class Interrupted(Exception):
    """The command under way is abandoned."""


class Wire:
    """Used by the chip's thread; only `nudge` is for others.

    `at_s` moves by the modelled times and real time follows it, so a late wake-up delays bytes but changes nothing
    that happens on the air.
    """

    def __init__(self, link: Path) -> None:
        self.at_s = time.monotonic()
        self.received = 0
        self.interrupted = False
        self.heard: deque[tuple[Frame | Marker, int, bool]] = deque()
        """Each frame or ACK, with its size on the wire and whether it would wake a sleeping chip."""
        self._link = link
        self._ends: tuple[int, ...] = ()
        self._nudged, self._nudge = os.pipe()
        os.set_blocking(self._nudge, False)
        self._forget()

    @property
    def plugged(self) -> bool:
        return bool(self._ends)

    def plug(self) -> None:
        if not self._ends:
            # We hold the host's end open too, or the pty would hang up whenever no driver has it.
            self._ends = os.openpty()
            tty.setraw(self._ends[1])
            os.set_blocking(self._ends[0], False)
            self._link.symlink_to(os.ttyname(self._ends[1]))

    def unplug(self) -> None:
        if self._ends:
            self._link.unlink(missing_ok=True)
        for end in self._ends:
            os.close(end)
        self._ends = ()
        self.heard.clear()

    def close(self) -> None:
        self.unplug()
        os.close(self._nudged)
        os.close(self._nudge)

    def nudge(self) -> None:
        with contextlib.suppress(BlockingIOError):
            os.write(self._nudge, b".")

    def send(self, data: bytes) -> None:
        if self._ends:
            with contextlib.suppress(BlockingIOError):  # A UART drops what nobody reads.
                os.write(self._ends[0], data)

    def listen(self, until_s: float = math.inf) -> bool:
        """Waits for bytes, a nudge or the time. Says whether it was one of the first two."""
        timeout_s = None if until_s == math.inf else max(0.0, until_s - time.monotonic())
        ready, _, _ = select.select([self._nudged, *self._ends[:1]], [], [], timeout_s)
        for fd in ready:
            data = os.read(fd, 4096)
            if fd != self._nudged:
                self._hear(data)
        return bool(ready)

    def spend(self, seconds: float) -> None:
        until_s = self.at_s + seconds
        while self._wait(until_s):
            pass
        self.at_s = until_s

    def watch(self, until_s: float) -> None:
        if not self._wait(until_s):
            self.at_s = until_s

    def _wait(self, until_s: float) -> bool:
        if self.heard or self.interrupted:
            raise Interrupted
        return self.listen(until_s)

    def _forget(self) -> None:
        self._decoder = FrameDecoder()
        self._pending = b""
        self._heard_s = 0.0

    def _hear(self, data: bytes) -> None:
        now_s = time.monotonic()
        if self._decoder.mid_frame and now_s - self._heard_s > FRAME_GAP_S:
            self._forget()
        self._heard_s = now_s
        self.received += len(data)
        self._pending = (self._pending + data)[-1024:]
        events = [event for event in self._decoder.feed(data) if event is not Marker.NOISE]
        if events:
            waking = any(
                len(gap) >= WAKING_BYTES and not gap[-WAKING_BYTES:].strip(b"\x00\x55") for gap in self._gaps()
            )
            self.heard.extend((event, len(self._pending) // len(events), waking) for event in events)
            self._pending = b""

    def _gaps(self) -> list[bytes]:
        return self._pending.split(START)[:-1]
