"""Runs a MicroPython program under CPython, for machines that have no `micropython`."""

import io
import runpy
import sys
import time
from types import SimpleNamespace

_PERIOD = 1 << 30

vars(time).update(
    ticks_ms=lambda: int(time.monotonic() * 1000) % _PERIOD,
    ticks_add=lambda ticks, delta: (ticks + delta) % _PERIOD,
    ticks_diff=lambda new, old: (new - old + _PERIOD // 2) % _PERIOD - _PERIOD // 2,
)
# CPython's buffer would swallow bytes that poll() is then asked about.
vars(sys).update(stdin=SimpleNamespace(buffer=io.FileIO(0), fileno=lambda: 0))
runpy.run_path(sys.argv[1], run_name="__main__")
