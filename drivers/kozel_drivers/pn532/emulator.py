"""A PN532 on a pty, byte for byte and in real time, with the faults that real ones have."""

import contextlib
import random
import tempfile
import threading
import time
from collections.abc import Callable, Iterable
from concurrent.futures import Future
from pathlib import Path
from queue import SimpleQueue
from typing import Self

from kozel_drivers.pn532.air import PHONE, Air, tag_name
from kozel_drivers.pn532.chip import POWER_UP_S, TRY_S, Chip
from kozel_drivers.pn532.frames import ACK, FROM_CHIP, Code, Frame, Marker, encode
from kozel_drivers.pn532.wire import Interrupted, Wire

__all__ = ["PHONE", "Pn532Emulator"]

BITS_A_BYTE = 10
HURRY_S = 0.25
NO_TARGET = bytes([FROM_CHIP, Code.IN_LIST_PASSIVE_TARGET + 1, 0])


class Pn532Emulator:
    """Use it as a context manager, and give `path` to a driver. Its methods may be called from any thread.

    `speed` shortens the wire and the reading of a tag, for fast demos. It shortens the wait for a tag only just
    after a change, since at other times that would only make the driver spin. `try_s` is the time of one try
    at finding a tag, which differs from chip to chip.
    """

    def __init__(
        self, path: str | Path | None = None, *, speed: float = 1.0, seed: int = 0, try_s: float = TRY_S
    ) -> None:
        self._folder = None if path else tempfile.TemporaryDirectory(prefix="pn532-")
        self.path = str(Path(self._folder.name, "tty") if self._folder else path)
        self._speed, self._seed, self._try_s = speed, seed, try_s
        self._chance = random.Random(seed)
        self._air = Air(POWER_UP_S / speed)
        self._progress = threading.Condition()
        self._jobs: SimpleQueue[tuple[Callable[[], None], Future[None]]] = SimpleQueue()
        self._running = self._silent = False
        self._garbling = self._dark_until_s = self._removed_s = self._scan_began_s = 0.0
        self._known_s = 0.0
        self._all_read = False
        self._last_reply = b""

    def __enter__(self) -> Self:
        self._wire = Wire(Path(self.path))
        self._chip = Chip(self._air, self._wire, self._speed, self._seed, self._try_s)
        self._wire.plug()
        self._running = True
        self._thread = threading.Thread(target=self._run, name="emulated PN532", daemon=True)
        self._thread.start()
        return self

    def __exit__(self, *_: object) -> None:
        with self._progress:
            self._running = False
            self._wire.interrupted = True
            self._wire.nudge()
        self._thread.join()
        self._wire.close()
        if self._folder:
            self._folder.cleanup()

    @property
    def tags(self) -> tuple[str, ...]:
        now_s = time.monotonic()
        return tuple(tag.name for tag in self._air.tags if tag.until_s > now_s)

    @property
    def field_on(self) -> bool:
        return self._air.on_since_s is not None

    @property
    def field_time_s(self) -> float:
        """How long the antenna has been on, in all."""
        return self._air.on_time_s(time.monotonic())

    @property
    def bytes_received(self) -> int:
        return self._wire.received

    def set_tags(self, uids: Iterable[str]) -> None:
        """Everything on the pad from now on: hex UIDs, or `PHONE`."""
        with self._progress:
            now_s = time.monotonic()
            if self._air.lay(now_s, uids):
                self._removed_s = now_s
            self._tags_changed()

    def tap(self, uid: str, seconds: float) -> None:
        """Adds a tag that leaves by itself, exactly on time however busy the machine is. Returns at once."""
        with self._progress:
            now_s = time.monotonic()
            self._air.tap(now_s, uid, seconds)
            self._removed_s = max(self._removed_s, now_s + seconds)
            self._tags_changed()

    def wait_until_read(self, timeout_s: float = 10.0) -> bool:
        """Blocks until the host has read every tag on the pad, and has had a whole scan since the last one left."""
        with self._progress:
            return self._progress.wait_for(lambda: self._all_read, timeout_s)

    def unplug(self) -> None:
        self._interrupt(self._wire.unplug, self._chip.reset)

    def replug(self) -> None:
        """A new pty under the same `path`, with a chip that has just powered up."""
        if not self._wire.plugged:
            self._interrupt(self._wire.plug)

    def brown_out(self, seconds: float = 0.0) -> None:
        """The chip is dead for a while, and then asleep with its settings lost. The port stays."""
        self._dark_until_s = time.monotonic() + seconds
        self._interrupt(self._chip.reset)

    def set_silent(self, silent: bool = True) -> None:
        """The chip takes bytes and sends none."""
        self._silent = silent

    def set_garbling(self, share: float = 1.0) -> None:
        """Spoils this share of the frames that the chip sends. 0 or False ends it."""
        self._garbling = share

    def set_deaf(self, deaf: bool = True) -> None:
        """A broken antenna: the chip answers, reads no tag, and fails its antenna test."""
        with self._progress:
            self._air.deaf = deaf
            self._tags_changed()

    def set_flaky(self, uid: str, share: float) -> None:
        """A worn tag, which misses this share of scans."""
        self._air.flaky[tag_name(uid)] = share

    def inject(self, data: bytes) -> None:
        """Sends the host bytes that it did not ask for."""
        self._wire.send(data)

    def _tags_changed(self) -> None:
        self._all_read = False
        self._air.awaited_until_s = time.monotonic() + HURRY_S
        if self._running:
            self._wire.nudge()

    def _interrupt(self, *jobs: Callable[[], None]) -> None:
        """Has the chip's thread drop its command and do the jobs, since it alone may close what it waits on."""
        for job in jobs:
            done: Future[None] = Future()
            with self._progress:
                if not self._running:
                    return
                self._jobs.put((job, done))
                self._wire.interrupted = True
                self._wire.nudge()
            done.result(timeout=30)

    def _run(self) -> None:
        wire = self._wire
        while self._do_jobs():
            if wire.heard:
                wire.at_s = time.monotonic()
                with contextlib.suppress(Interrupted):
                    self._answer(*wire.heard.popleft())
            else:
                wire.listen()

    def _do_jobs(self) -> bool:
        with self._progress:
            self._wire.interrupted = False
            while not self._jobs.empty():
                job, done = self._jobs.get()
                try:
                    done.set_result(job())
                except OSError as error:
                    done.set_exception(error)
            return self._running

    def _answer(self, heard: Frame | Marker, size: int, waking: bool) -> None:
        chip = self._chip
        if self._silent or self._wire.at_s < self._dark_until_s or (chip.asleep and not waking):
            return
        if heard is Marker.NACK:
            self._transmit(self._last_reply)
        elif isinstance(heard, Frame):
            self._note_progress()
            self._transmit(ACK, after_bytes=size)
            reply = chip.execute(heard.payload)
            self._last_reply = encode(reply)
            self._transmit(self._last_reply)
            if reply == NO_TARGET:
                self._known_s, self._scan_began_s = self._scan_began_s, self._wire.at_s
        elif chip.next_baud:  # The host's ACK confirms a change of speed.
            chip.baud, chip.next_baud = chip.next_baud, None

    def _note_progress(self) -> None:
        """A new command shows that the host has dealt with the last reply."""
        with self._progress:
            now_s = self._wire.at_s
            unread = any(not tag.read for tag in self._air.tags if tag.until_s > now_s)
            if not self._all_read and not unread and self._known_s >= self._removed_s:
                self._all_read, self._air.awaited_until_s = True, 0.0
                self._progress.notify_all()

    def _transmit(self, data: bytes, after_bytes: int = 0) -> None:
        self._wire.spend((after_bytes + len(data)) * BITS_A_BYTE / self._chip.baud / self._speed)
        if data and self._garbling and self._chance.random() < self._garbling:
            spoilt = bytearray(data)
            spoilt[self._chance.randrange(1, len(data) - 1)] ^= self._chance.randrange(1, 256)
            data = bytes(spoilt)
        if not self._silent:
            self._wire.send(data)
