"""The panel on a Pico. Nothing is sent to a port until our firmware has announced itself there."""

import contextlib
import os
import select
import threading
import time
from collections.abc import Iterator

from kozel_drivers.panel import OnPress, OnTrouble, PanelCause, Picture, Trouble, Tune
from kozel_drivers.pico import protocol
from kozel_drivers.pico.protocol import Beat, LineDecoder, Press
from kozel_drivers.ports import close_port, open_port
from kozel_drivers.reader import ReaderFault

SILENT_S = 0.8
"""Three beats missed."""
RETRY_S = 0.25
BEATS_A_BOARD = 4
"""The board's line is long for a Pico to read, so it is repeated less often than the seats'."""


def firmware_version(path: str, wait_s: float = 2.0) -> int | None:
    """Only listens. None means that our firmware is not heard there; OSError, that the port cannot be used."""
    with _opened(path) as fd:
        return next((message.version for message in _messages(fd, wait_s) if isinstance(message, Beat)), None)


class PicoPanel:
    def __init__(self, path: str, on_press: OnPress, on_trouble: OnTrouble, *, brightness_percent: int = 25) -> None:
        self._path = path
        self._on_press = on_press
        self._on_trouble = on_trouble
        self._brightness_percent = brightness_percent
        self._picture = Picture()
        self._lock = threading.Lock()
        self._fd: int | None = None
        """Set while the right firmware is heard."""
        self._reported: list[Trouble | None] = []
        self._closing = threading.Event()
        self._thread = threading.Thread(target=self._run, name="pico-panel", daemon=True)
        self._thread.start()

    def show(self, picture: Picture) -> None:
        with self._lock:
            before, self._picture = self._picture, picture
            self._send_picture(seats=picture.seats != before.seats, board=picture.board != before.board)

    def play(self, tune: Tune) -> None:
        with self._lock:
            self._send(protocol.tune_cue(tune))

    def close(self) -> None:
        with self._lock:
            self._closing.set()
            self._send(protocol.BYE)
            self._fd = None
        self._thread.join(timeout=0.5)

    def _run(self) -> None:
        while not self._closing.is_set():
            try:
                with _opened(self._path) as fd:
                    self._converse(fd)
            except OSError as error:
                self._report(Trouble(PanelCause.PORT, f"{self._path}: {error.strerror}"))
                self._closing.wait(RETRY_S)

    def _converse(self, fd: int) -> None:
        """The port stays open through a silence: opening it again would reset some other device on it."""
        try:
            while not self._closing.is_set():
                self._answer_beats(fd)
                self._hush()
                self._report(Trouble(PanelCause.SILENT, self._path))
                # A replug can leave this handle open on a device that is gone.
                if not os.path.samestat(os.fstat(fd), os.stat(self._path)):
                    return
        finally:
            self._hush()

    def _answer_beats(self, fd: int) -> None:
        beats = 0
        for message in _messages(fd, SILENT_S):
            if self._closing.is_set():
                return
            if isinstance(message, Press):
                if self._fd is not None:
                    self._on_press(message.button)
            elif message.version == protocol.VERSION:
                with self._lock:
                    self._fd = None if self._closing.is_set() else fd
                    self._send_picture(seats=True, board=beats % BEATS_A_BOARD == 0)
                beats += 1
                self._report(None)
            else:
                self._hush()
                self._report(Trouble(PanelCause.VERSION, f"{message.version} ≠ {protocol.VERSION}"))

    def _hush(self) -> None:
        with self._lock:
            self._fd = None

    def _send_picture(self, *, seats: bool, board: bool) -> None:
        if seats:
            self._send(protocol.seats_cue(self._picture.seats, self._brightness_percent))
        if board:
            self._send(protocol.board_cue(self._picture.board))

    def _send(self, cue: bytes) -> None:
        # The port does not block. What it refuses is sent again after a beat, and a dead port shows in reading.
        if self._fd is not None:
            with contextlib.suppress(OSError):
                os.write(self._fd, cue)

    def _report(self, trouble: Trouble | None) -> None:
        if self._reported != [trouble] and not self._closing.is_set():
            self._reported = [trouble]
            self._on_trouble(trouble)


_REFUSALS = {
    "BUSY": "another program is using it",
    "DENIED": "this user is not in the group dialout",
    "UNSUPPORTED": "not a serial port",
}


@contextlib.contextmanager
def _opened(path: str) -> Iterator[int]:
    try:
        port = open_port(path)
    except ReaderFault as fault:
        raise OSError(0, _REFUSALS.get(fault.cause.name, "not plugged in"), path) from fault
    try:
        yield port.fileno()
    finally:
        close_port(port)


def _messages(fd: int, silent_s: float) -> Iterator[Beat | Press]:
    """Ends when no beat has come for so long."""
    decoder = LineDecoder()
    poller = select.poll()
    poller.register(fd, select.POLLIN)
    until_s = time.monotonic() + silent_s
    while True:
        # If this thread was the one held up, what has arrived meanwhile still counts.
        left_s = until_s - time.monotonic()
        if poller.poll(max(0.0, left_s) * 1000):
            for message in decoder.feed(_read(fd)):
                if isinstance(message, Beat):
                    left_s, until_s = silent_s, time.monotonic() + silent_s
                yield message
            # Another device's chatter must not keep a core busy.
            time.sleep(0.005)
        if left_s <= 0:
            return


def _read(fd: int) -> bytes:
    with contextlib.suppress(OSError):
        if data := os.read(fd, 4096):
            return data
    raise OSError(0, "not plugged in")
