"""CSV that spreadsheets open rightly."""

import csv
import io
import unicodedata
from collections.abc import Iterable

_RUSSIAN_HEADINGS = {
    "place": "место",
    "name": "имя",
    "partner": "напарник",
    "matches": "партий",
    "wins": "побед",
    "goats": "раз в козлах",
    "catches": "поймано дам",
    "boasts": "раз хвалились",
    "failed_boasts": "из них зря",
    "revokes": "ходов не в масть",
    "pairs_for": "выиграно пар",
    "pairs_against": "проиграно пар",
}


def headings(columns: Iterable[str], language: str) -> list[object]:
    """In English they are the keys that programs know from the JSON."""
    return [_RUSSIAN_HEADINGS[column] if language == "ru" else column for column in columns]


def csv_text(rows: Iterable[Iterable[object]]) -> str:
    """It opens with a byte order mark, without which Excel garbles Russian names."""
    out = io.StringIO()
    csv.writer(out, quoting=csv.QUOTE_NONNUMERIC).writerows([_cell(value) for value in row] for row in rows)
    return "\ufeff" + out.getvalue()


def _cell(value: object) -> object:
    """Text that does not start with a letter gets an apostrophe, or it could be read as a formula, number or date."""
    if not isinstance(value, str) or not value:
        return value
    text = "".join(" " if unicodedata.category(letter) == "Cc" else letter for letter in value)
    # A Russian spreadsheet splits at semicolons, where the quotes round a later cell no longer protect it.
    first, *rest = text.split(";")
    if not first[:1].isalpha() or first.upper() in ("TRUE", "FALSE", "ИСТИНА", "ЛОЖЬ"):
        first = f"'{first}"
    return ";".join([first, *(part if part.lstrip()[:1].isalpha() else f"'{part}" for part in rest)])
