"""Log lines for journald or a terminal, with no secrets in them."""

import logging
import os
import sys
import time
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from types import TracebackType

_SYSLOG_PRIORITY = {logging.DEBUG: 7, logging.INFO: 6, logging.WARNING: 4, logging.ERROR: 3}
_REPEAT_S = 600.0
_quiet_until_s: dict[str, float] = {}


def without_message(error: BaseException) -> str:
    """An exception's type and places. Its message may quote a hidden card, a UID or a password."""
    places = [
        f"{os.path.basename(at.filename)}:{at.lineno} {at.name}" for at in traceback.extract_tb(error.__traceback__)
    ]
    return f"{type(error).__name__} at {' > '.join(places[-6:])}"


@contextmanager
def contained(log: logging.Logger, what: str) -> Iterator[None]:
    """For the parts whose failure must not end the evening. One that fails at every card is not logged at each."""
    try:
        yield
    except Exception as error:
        line, now_s = f"{what} failed: {without_message(error)}", time.monotonic()
        if now_s >= _quiet_until_s.get(line, now_s):
            _quiet_until_s[line] = now_s + _REPEAT_S
            log.error("%s", line)


class _Formatter(logging.Formatter):
    def __init__(self, *, journald: bool) -> None:
        super().__init__("%(message)s" if journald else "%(asctime)s %(levelname)s %(message)s", "%H:%M:%S")
        self._journald = journald

    def format(self, record: logging.LogRecord) -> str:
        # One line a record, so that nobody's text can pass for a record of its own or steer a terminal.
        line = "".join(letter if letter.isprintable() else " " for letter in super().format(record))
        return f"<{_SYSLOG_PRIORITY.get(record.levelno, 2)}>{line}" if self._journald else line

    def formatException(
        self, ei: tuple[type[BaseException], BaseException, TracebackType | None] | tuple[None, None, None]
    ) -> str:
        return without_message(ei[1]) if ei[1] else ""


def log_to_stderr() -> None:
    """journald adds the time itself, and reads the level from a prefix."""
    handler = logging.StreamHandler()
    stream = os.fstat(sys.stderr.fileno())
    handler.setFormatter(_Formatter(journald=os.environ.get("JOURNAL_STREAM") == f"{stream.st_dev}:{stream.st_ino}"))
    logging.basicConfig(level=logging.WARNING, handlers=[handler])
    for package in ("kozel_table", "kozel_drivers"):
        logging.getLogger(package).setLevel(logging.INFO)
