"""Data and programs that the tests need but the project does not hold."""

import os
import shutil
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]


def missing(reason):
    """Skips on a user's machine. CI has everything, so there it fails."""
    if os.environ.get("CI"):
        pytest.fail(reason)
    pytest.skip(reason)


def shared(name):
    path = ROOT.parent / "shared" / name
    if not path.exists():
        missing(f"the outside test data {name} is not beside this checkout")
    return path


def program(name):
    folders = [str(ROOT / ".tools" / "bin"), str(ROOT / ".venv" / "bin"), os.environ.get("PATH", ""), "/usr/sbin"]
    return shutil.which(name, path=os.pathsep.join(folders)) or missing(f"{name} is not installed; run ./scripts/test")
