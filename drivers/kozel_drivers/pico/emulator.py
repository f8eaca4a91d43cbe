"""A Pico on a pty: the real firmware files, under MicroPython's unix port, with stand-ins for its pins."""

import os
import runpy
import signal
import subprocess
import sys
import tempfile
import threading
import time
import tty
from collections import deque
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Self, TypeAlias

STANDINS = Path(__file__).with_name("standins")
HISTORY = 20_000

Rgb: TypeAlias = tuple[int, ...]


@dataclass(frozen=True, slots=True)
class PicoLook:
    """What a person would see and hear."""

    seats: tuple[Rgb, ...] = ()
    board: tuple[Rgb, ...] = ()
    """24 pips, then the four suits."""
    hz: int = 0

    @property
    def lit_seats(self) -> set[int]:
        return {index + 1 for index, colour in enumerate(self.seats) if any(colour)}

    @property
    def lit_pixels(self) -> set[int]:
        return {index for index, colour in enumerate(self.board) if any(colour)}


class PicoEmulator:
    """`path` stays the same across a replug. Without `micropython`, the firmware runs under this CPython."""

    def __init__(self, firmware: Path, micropython: str | None = None) -> None:
        self.history = deque([PicoLook()], maxlen=HISTORY)
        self.complaints: list[str] = []
        """Tracebacks and resets."""
        self._firmware = firmware.resolve()
        self._interpreter = [micropython] if micropython else [sys.executable, "-BSu", str(STANDINS / "cpython.py")]
        self._pins = runpy.run_path(str(firmware / "kozel_pins.py"))
        self._folder = tempfile.TemporaryDirectory(prefix="kozel-pico-")
        self.path = str(Path(self._folder.name, "port"))
        self._changed = threading.Condition()
        self._changes = 0
        self._running: tuple[subprocess.Popen[str], threading.Thread, int] | None = None

    def __enter__(self) -> Self:
        self.replug()
        return self

    def __exit__(self, *_: object) -> None:
        self.unplug()
        self._folder.cleanup()

    @property
    def look(self) -> PicoLook:
        return self.history[-1]

    def wait_for(self, wanted: Callable[[PicoLook], object], timeout_s: float = 10.0) -> PicoLook:
        """The present look or the first later one that is wanted, however briefly it lasts."""

        def find() -> PicoLook | None:
            return next(filter(wanted, list(self.history)[-1 - (self._changes - start) :]), None)

        with self._changed:
            start = self._changes
            found = self._changed.wait_for(find, timeout_s)
        if found is None:
            raise TimeoutError(f"the Pico shows {self.look}; it said {self.complaints}")
        return found

    def replug(self) -> None:
        self.unplug()
        # We hold the host's end open too, or the pty would hang up whenever no driver has it.
        device, host = os.openpty()
        tty.setraw(host)
        os.set_blocking(device, False)
        process = subprocess.Popen(
            [*self._interpreter, str(self._firmware / "main.py")],
            stdin=device,
            stdout=device,
            stderr=subprocess.PIPE,
            text=True,
            cwd=self._folder.name,
            env=os.environ | dict.fromkeys(["MICROPYPATH", "PYTHONPATH"], f"{self._firmware}:{STANDINS}"),
        )
        os.close(device)
        thread = threading.Thread(target=self._watch, args=(process.stderr,), name="pico-emulator", daemon=True)
        thread.start()
        self._running = (process, thread, host)
        os.symlink(os.ttyname(host), self.path)

    def unplug(self) -> None:
        if self._running:
            (process, thread, host), self._running = self._running, None
            os.unlink(self.path)
            process.kill()
            thread.join()
            process.communicate()
            os.close(host)
            self._record(PicoLook())

    def freeze(self, frozen: bool = True) -> None:
        """The port stays, and the firmware stands still."""
        if self._running:
            self._running[0].send_signal(signal.SIGSTOP if frozen else signal.SIGCONT)

    def set_button(self, index: int, *, down: bool) -> None:
        held = Path(self._folder.name, f"down-{self._pins['BUTTONS'][index]}")
        if down:
            held.touch()
        else:
            held.unlink(missing_ok=True)

    def press(self, index: int) -> None:
        for down in (True, False):
            self.set_button(index, down=down)
            time.sleep(0.3)

    def _watch(self, reports: Iterable[str]) -> None:
        strips = {str(self._pins["SEAT_STRIP"]): "seats", str(self._pins["BOARD_STRIP"]): "board"}
        for report in reports:
            match report.split():
                case ["pixels", pin, data]:
                    pixels = tuple(tuple(bytes.fromhex(data[at : at + 6])) for at in range(0, len(data), 6))
                    look = self.look
                    self._record(replace(look, seats=pixels) if strips[pin] == "seats" else replace(look, board=pixels))
                case ["tone", _, hz]:
                    self._record(replace(self.look, hz=int(hz)))
                case _:
                    self.complaints.append(report.rstrip())

    def _record(self, look: PicoLook) -> None:
        with self._changed:
            if look != self.look:
                self.history.append(look)
                self._changes += 1
                self._changed.notify_all()
