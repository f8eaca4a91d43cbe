"""Loads RPi.GPIO, which exists only on a Pi."""

import atexit
import contextlib
import importlib
import os
import shutil
import tempfile
from typing import Any, TypeAlias

Gpio: TypeAlias = Any
"""The RPi.GPIO module, or anything with its API."""


def load_gpio() -> Gpio:
    """Raises ImportError where it is not installed, and RuntimeError on a board that it does not know."""
    if "LG_WD" not in os.environ:
        # lgpio, which serves this API on a Pi 5, makes a pipe in this folder as it is imported.
        os.environ["LG_WD"] = tempfile.mkdtemp(prefix="kozel-lgpio-")
        atexit.register(shutil.rmtree, os.environ["LG_WD"], ignore_errors=True)
    # It may also move the process into that folder.
    with contextlib.chdir(os.curdir):
        return importlib.import_module("RPi.GPIO")
