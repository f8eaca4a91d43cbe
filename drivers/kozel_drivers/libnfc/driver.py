"""Runs the libnfc worker, reports what it says, and replaces it when it hangs or dies."""

import json
import os
import subprocess
import sys
import time
from typing import Any

from kozel_drivers.reader import Cause, ReaderFault
from kozel_drivers.supervised import SILENCE_S, Inlet, SupervisedReader

OPENING_S = 10.0
"""Starting Python and opening a USB reader are slow on a small Pi."""
HUNG_S = 1.0
LOOK_S = 0.1


class LibnfcReader(SupervisedReader):
    _patience_s = OPENING_S

    def _serve(self) -> None:
        worker = subprocess.Popen(
            [sys.executable, "-P", "-m", "kozel_drivers.libnfc.worker", self._port],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,  # libnfc's debug log would hold UIDs.
            start_new_session=True,
        )
        assert worker.stdin and worker.stdout
        try:
            self._follow(Inlet(worker.stdout.fileno(), self._stop_fd), worker.stdin.fileno())
        except OSError as error:
            raise ReaderFault(Cause.CRASHED) from error
        finally:
            _end(worker)

    def _follow(self, inlet: Inlet, orders_fd: int) -> None:
        self._patience_s = OPENING_S
        heard_s, held, resting = time.monotonic(), b"", False
        while True:
            if resting != self._resting:
                resting = not resting
                os.write(orders_fd, b"1" if resting else b"0")
            data = inlet.read(LOOK_S)
            now_s = time.monotonic()
            *lines, held = (held + data).split(b"\n")
            for line in lines:
                heard_s = now_s
                self._take(now_s, json.loads(line))
            if now_s - heard_s > self._patience_s:
                raise ReaderFault(Cause.SILENT)
            if not data and self._pad.tags is not None and now_s - self._pad.scanned_s > SILENCE_S:
                self._pad.lost(now_s, ReaderFault(Cause.SILENT))

    def _take(self, now_s: float, message: list[Any]) -> None:
        self._patience_s = OPENING_S if message == ["opening"] else HUNG_S
        match message:
            case ["chip", name]:
                self._pad.chip = name
            case ["tag", uid]:
                self._pad.sighted(now_s, uid)
            case ["scan", uids]:
                self._pad.scanned(now_s, uids)
            case ["fault", cause, detail]:
                self._pad.errors += 1
                if cause != Cause.GARBLED or now_s - self._pad.scanned_s > SILENCE_S:
                    self._pad.lost(now_s, ReaderFault(Cause(cause), detail))


def _end(worker: "subprocess.Popen[bytes]") -> None:
    """Closing its input lets the worker turn the antenna off."""
    try:
        worker.communicate(timeout=0.3)
    except subprocess.TimeoutExpired:
        worker.kill()
        worker.communicate()
