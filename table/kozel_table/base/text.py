"""Text files however people saved them, and other people's text on a terminal."""

import codecs
import sys
import unicodedata
from pathlib import Path

from kozel_table.base.errors import BadInput

_BYTE_ORDER_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8-sig"),
)
_OFFICE_FILES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"{\\rtf")
_DIRECTION_OVERRIDES = ("LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI")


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
    """UTF-8, UTF-16 or Windows-1251. No statistical guess: these files hold too few Russian letters for one."""
    if data.startswith(_OFFICE_FILES):
        raise BadInput(f"{name} is a spreadsheet, a document or an archive. Save it as CSV or plain text.")
    encoding = next((encoding for mark, encoding in _BYTE_ORDER_MARKS if data.startswith(mark)), None)
    try:
        text = data.decode(encoding or _unmarked_encoding(data))
    except UnicodeDecodeError as error:
        remedy = "Save it again as UTF-8, or restore it from a copy."
        raise BadInput(f"{name} is cut short or is not text, at byte {error.start}. {remedy}") from None
    if "\0" in text:
        line = text.count("\n", 0, text.index("\0")) + 1
        remedy = "A power cut can do this to a file: restore it from a copy."
        raise BadInput(f"{name}, line {line}: it holds NUL bytes, so it is damaged or is not text. {remedy}")
    return text


def _unmarked_encoding(data: bytes) -> str:
    even_zeros, odd_zeros = data[0:4096:2].count(0), data[1:4096:2].count(0)
    # In UTF-16 every digit, space and Latin letter has a zero byte, always on the same side.
    if abs(even_zeros - odd_zeros) > min(len(data), 4096) // 8:
        return "utf-16-be" if even_zeros > odd_zeros else "utf-16-le"
    try:
        data.decode("utf-8")
    except UnicodeDecodeError:
        return "cp1251"
    return "utf-8"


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
