"""The worn tags, kept across restarts. It is advice, so a file that cannot be read or written is no fault."""

import contextlib
import json
from pathlib import Path

from kozel_table.base.files import replace_file

_FILE_NAME = "worn.json"
_VERSION = 1


def read_worn(data: Path) -> set[str]:
    with contextlib.suppress(OSError, ValueError, LookupError, TypeError):
        stored = json.loads((data / _FILE_NAME).read_bytes())
        if stored["version"] == _VERSION:
            return {uid for uid in stored["tags"] if isinstance(uid, str)}
    return set()


def write_worn(data: Path, tags: set[str]) -> None:
    with contextlib.suppress(OSError):
        replace_file(data / _FILE_NAME, json.dumps({"version": _VERSION, "tags": sorted(tags)}))
