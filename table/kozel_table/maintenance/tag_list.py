"""A set of tags that is kept across restarts. It is advice, so a file that cannot be read or written is no fault."""

import contextlib
import json
import threading
from collections.abc import Iterable
from pathlib import Path

from kozel_table.base.files import replace_file

_VERSION = 1


class TagList:
    def __init__(self, path: Path) -> None:
        self.tags: frozenset[str] = frozenset()
        self._path = path
        self._writing = threading.Lock()

    def load(self) -> None:
        with contextlib.suppress(OSError, ValueError, LookupError, TypeError):
            stored = json.loads(self._path.read_bytes())
            if stored["version"] == _VERSION:
                self.tags = frozenset(uid for uid in stored["tags"] if isinstance(uid, str))

    def set(self, tags: Iterable[str]) -> None:
        """Returns at once."""
        before, self.tags = self.tags, frozenset(tags)
        if self.tags != before:
            threading.Thread(target=self._write, daemon=True).start()

    def _write(self) -> None:
        with self._writing, contextlib.suppress(OSError):
            replace_file(self._path, json.dumps({"version": _VERSION, "tags": sorted(self.tags)}))
