"""One file to attach to a bug report: finished deals' readings, with no name, password or real UID in it."""

import io
import json
import platform
import zipfile
from collections.abc import Sequence
from importlib.metadata import version

from kozel_drivers.reader import ReaderStats
from kozel_table.base.jsondata import Json
from kozel_table.config import Config
from kozel_table.deck import is_random_uid
from kozel_table.maintenance.report import stored_report
from kozel_table.storage import journal, matches
from kozel_table.storage.schema import FILE_NAME, explained, snapshot

FILE = "kozel-bug-report.zip"
MATCHES_TRACED = 5

_NAMING_VERBS = ("players", "rename")
_NAMING_KEYS = ("players", "next_players", "names")


def bug_report(config: Config, readers: Sequence[ReaderStats | None] = ()) -> bytes:
    """It blocks, and raises Failure if the history cannot be read. `readers` are the running table's counts."""
    with explained(config.data), snapshot(config.data / FILE_NAME) as db:
        traces = [journal.trace(db, row["id"]) for row in matches.page(db, None, MATCHES_TRACED)["matches"]]
    about = {
        "version": version("kozel-table"),
        "python": platform.python_version(),
        "system": f"{platform.system()} {platform.release()} {platform.machine()}",
        "config": {"hands": config.hands, "readers": config.readers.driver, "lights": config.lights.driver},
        "readers": [_counts(stats) if stats else None for stats in readers],
        "report": stored_report(config.data).to_json(),
    }
    out, anonymous = io.BytesIO(), _Anonymous()
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as bundle:
        bundle.writestr("table.json", json.dumps(about, indent=1))
        for number, trace in enumerate(filter(None, reversed(traces)), 1):
            bundle.writestr(f"match-{number}.trace", anonymous.trace(trace))
    return out.getvalue()


def _counts(stats: ReaderStats) -> Json:
    """Not those by tag, which would tell of the deal under way."""
    return {key: getattr(stats, key) for key in ("ok", "chip", "antenna_ok", "try_s", "scans", "errors", "outages")}


class _Anonymous:
    """Each tag gets a made-up UID: with the real ones, a phone could name the cards in a hand."""

    def __init__(self) -> None:
        self._uids: dict[str, str] = {}

    def trace(self, text: str) -> str:
        lines = (json.loads(line) for line in text.splitlines())
        kept = (self._line(line) for line in lines if line.get("command") not in _NAMING_VERBS)
        return "".join(json.dumps(line, separators=(",", ":")) + "\n" for line in kept)

    def _line(self, line: Json) -> Json:
        line = {key: self._value(key, value) for key, value in line.items() if key not in _NAMING_KEYS}
        # A request's id is any text that its sender chose.
        return line | {"id": None} if "command" in line else line

    def _value(self, key: str, value: object) -> object:
        if key == "tags" and isinstance(value, list):
            return [self._uid(uid) for uid in value]
        if key == "deck" and isinstance(value, dict):
            return {self._uid(uid): face for uid, face in value.items()}
        if isinstance(value, list):
            return [self._value("", each) for each in value]
        return self._line(value) if isinstance(value, dict) else value

    def _uid(self, uid: str) -> str:
        number = len(self._uids) + 1
        return self._uids.setdefault(uid, f"08{number:06X}" if is_random_uid(uid) else f"04AA{number:010X}")
