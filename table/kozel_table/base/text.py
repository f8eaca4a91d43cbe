"""Text files however people saved them, and other people's text on a terminal."""

import sys
import unicodedata
from pathlib import Path

from charset_normalizer import from_bytes

from kozel_engine import Text
from kozel_table.base.errors import BadInput

_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1251"]
_OFFICE_FILES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"{\\rtf")
_DIRECTION_OVERRIDES = ("LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI")


def in_language(text: Text, language: str) -> str:
    return text.ru if language == "ru" else text.en


def source_name(path: Path | str) -> str:
    """What messages call a file."""
    return "standard input" if str(path) == "-" else printable(str(path))


def read_text(path: Path | str, limit_bytes: int, what: str) -> str:
    """A file's text; "-" is standard input. `what` is its kind, for messages: "record", say."""
    name = source_name(path)
    try:
        if str(path) == "-":
            data = sys.stdin.buffer.read(limit_bytes + 1)
        else:
            with open(path, "rb") as file:
                data = file.read(limit_bytes + 1)
    except OSError as error:
        raise BadInput(
            f"Cannot read the {what} {name}: {error.strerror}. Check the path and its permissions."
        ) from None
    if len(data) > limit_bytes:
        limit = f"{limit_bytes / 1e6:.3g} MB"
        raise BadInput(
            f"{name} is over the limit of {limit} for a {what}. Check that it is the right file, or split it."
        )
    return decode_text(data, name)


def decode_text(data: bytes, name: str) -> str:
    """UTF-8, UTF-16 or Windows-1251. These files have too few words to judge as prose, but their syntax is ASCII."""
    if data.startswith(_OFFICE_FILES):
        raise BadInput(f"{name} is a spreadsheet, a document or an archive. Save it as CSV or plain text.")
    found = from_bytes(data, cp_isolation=_ENCODINGS, threshold=1.0, language_threshold=1.0)
    text = max(map(str, found), key=_share_of_ascii, default=None)
    if text is None:
        raise BadInput(f"{name} is cut short or is not text. Save it again as UTF-8, or restore it from a copy.")
    if "\0" in text:
        line = text.count("\n", 0, text.index("\0")) + 1
        remedy = "A power cut can do this to a file: restore it from a copy."
        raise BadInput(f"{name}, line {line}: it holds NUL bytes, so it is damaged or is not text. {remedy}")
    return text


def _share_of_ascii(text: str) -> float:
    return (len(text.encode("ascii", "ignore")) - text.count("\0")) / max(1, len(text))


def printable(text: str) -> str:
    """With every character that could act on a terminal, or reorder a line, written as its escape."""
    if text.isprintable():
        return text
    return "".join(char.encode("unicode_escape").decode() if _acts(char) else char for char in text)


def _acts(char: str) -> bool:
    return (
        unicodedata.category(char) in ("Cc", "Cs", "Zl", "Zp")
        or unicodedata.bidirectional(char) in _DIRECTION_OVERRIDES
    )
