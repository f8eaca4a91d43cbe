"""Finds the folders that ship beside the code."""

from pathlib import Path
from typing import Literal


def bundled(name: Literal["firmware", "systemd"]) -> Path:
    """The wheel carries these inside the package; a checkout has them at its top."""
    package = Path(__file__).resolve().parents[1]
    installed = package / "_bundled" / name
    return installed if installed.is_dir() else package.parents[1] / name
