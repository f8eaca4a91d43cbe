"""The deck: which tag is which card. It is a CSV file that people edit in spreadsheets."""

import csv
import io
import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from kozel_engine import CARDS, UnreadableCard, look_alike_hint, parse_card
from kozel_table.errors import BadInput
from kozel_table.inputs import CONTROLS
from kozel_table.textfile import read_text, source_name

CONTROL_VERBS = CONTROLS
LARGEST_DECK_BYTES = 1_000_000

_MOST_PROBLEMS = 100
_ROWS_SEARCHED_FOR_COLUMNS = 50
_DELIMITERS = ",;\t| "
_UID_BYTES = (4, 7, 8, 10)
_HEADINGS = {
    "uid": ("uid", "uids", "tag", "tag uid", "tag id", "serial number", "метка"),
    "card": ("card", "cards", "карта"),
    "pack": ("pack", "колода"),
}
_CYRILLIC_HEX = str.maketrans("АВСЕ", "ABCE")
_FORMULA_STARTS = ("=", "+", "-", "@", "'")
_AS_TEXT = "Format the column as text, then paste the UID again or enrol the card again."


@dataclass(frozen=True)
class Deck:
    """Secret: with a deck, a reader can name the cards in a hand."""

    tags: Mapping[str, str] = field(repr=False)
    """UID to card, or to the verb of a control card. A card may have several tags, or none yet."""
    packs: Mapping[str, str] = field(default_factory=dict, repr=False)
    """UID to the name of its pack, where one is given."""


class _Columns(NamedTuple):
    uid: int
    card: int
    pack: int | None = None


class _Row(NamedTuple):
    line: int
    cells: list[str]

    def cell(self, column: int | None) -> str:
        return self.cells[column] if column is not None and column < len(self.cells) else ""


class _Entry(NamedTuple):
    line: int
    meaning: str
    spelling: str
    pack: str


def normal_uid(text: str) -> str:
    """Upper-case hex, from any way that phone apps write a UID. A ValueError gives the cause and the remedy."""
    bare = text.strip().upper().translate(_CYRILLIC_HEX).lstrip("='").strip('"')
    if re.fullmatch(r"\d+([.,]\d+E[+-]?|E\+)\d+", bare):
        raise ValueError(f"a spreadsheet turned the UID into the number {bare[:24]}, and digits are lost. {_AS_TEXT}")
    groups = [group.removeprefix("0X") for group in re.split(r"[\s:-]+", bare) if group]
    uid = "".join(group.zfill(2) if len(groups) > 1 else group for group in groups)
    if not re.fullmatch("[0-9A-F]+", uid):
        raise ValueError(f"{text[:24]!r} is not a UID. A UID is hex digits, such as 04A1B2C3D4E580 or 04:a1:b2:….")
    if len(uid) not in [2 * size for size in _UID_BYTES]:
        cause = f"the UID has {len(uid)} digits, and a tag's has 8, 14, 16 or 20"
        if uid.isdecimal():
            raise ValueError(f"{cause}. A spreadsheet took it for a number, and dropped its leading zero. {_AS_TEXT}")
        raise ValueError(f"{cause}. Copy it again, or enrol the card again.")
    return uid


def is_random_uid(uid: str) -> bool:
    """ISO/IEC 14443-3 keeps four-byte UIDs that start with 08 for those made anew at each read, as phones' are."""
    return len(uid) == 8 and uid.startswith("08")


def read_deck(path: Path | str) -> Deck:
    return parse_deck(read_text(path, LARGEST_DECK_BYTES, "deck"), source_name(path))


def parse_deck(text: str, source: str = "the deck") -> Deck:
    """`BadInput` lists every problem by its line. It may be logged, so it never holds a usable UID."""
    if len(text) > LARGEST_DECK_BYTES:
        raise BadInput(f"{source} is over the limit of 1 MB for a deck. Check that it is the right file.")
    columns, rows = _find_table(text.lstrip("\ufeff"), source)
    entries: dict[str, _Entry] = {}
    problems: list[str] = []
    for row in rows:
        problems += (f"line {row.line}: {problem}" for problem in _take(row, columns, entries))
        if len(problems) >= _MOST_PROBLEMS:
            raise BadInput(f"Cannot use {source}: here are its first {len(problems)} problems", problems)
    problems += _look_alikes(list(entries.values()))
    if problems:
        raise BadInput(f"Cannot use {source}: {len(problems)} problem{'s' * (len(problems) > 1)}", problems)
    return Deck(
        {uid: entry.meaning for uid, entry in entries.items()},
        {uid: entry.pack for uid, entry in entries.items() if entry.pack},
    )


def format_deck(deck: Deck) -> str:
    """CSV that a spreadsheet can open and save without harm."""
    order = {meaning: place for place, meaning in enumerate((*CARDS, *CONTROL_VERBS))}
    width = 3 if any(deck.packs.get(uid) for uid in deck.tags) else 2
    out = io.StringIO()
    writer = csv.writer(out, lineterminator="\n")
    writer.writerow(list(_HEADINGS)[:width])
    for uid in sorted(deck.tags, key=lambda uid: (deck.packs.get(uid, ""), order[deck.tags[uid]], uid)):
        pack = " ".join(deck.packs.get(uid, "").split())
        looks_like_a_number = re.fullmatch(r"\d+(E\d+)?", uid)
        written = ":".join(re.findall("..", uid)) if looks_like_a_number else uid
        writer.writerow([written, deck.tags[uid], "'" * pack.startswith(_FORMULA_STARTS) + pack][:width])
    return out.getvalue()


def _rows(text: str, delimiter: str, source: str) -> Iterator[_Row]:
    # No cell of a deck needs two lines, so each line is read alone and a stray quote cannot swallow the rest.
    for number, line in enumerate(re.split(r"\r\n|\r|\n", text), 1):
        if not line.strip() or line.lstrip(' \t"').startswith("# "):
            continue
        try:
            cells = next(
                csv.reader([line.strip() if delimiter == " " else line], delimiter=delimiter, skipinitialspace=True)
            )
        except csv.Error as error:
            raise BadInput(f"Cannot use {source}: line {number}: {error}. Save it again as CSV.") from None
        if any(cell.strip() for cell in cells):
            yield _Row(number, [cell.strip() for cell in cells])


def _find_table(text: str, source: str) -> tuple[_Columns, Iterator[_Row]]:
    """The columns, by their headings or else by what is in them, and the rows below any title."""
    for find, first_data_row in ((_headed_columns, 1), (_evident_columns, 0)):
        for delimiter in _DELIMITERS:
            for index, row in enumerate(islice(_rows(text, delimiter, source), _ROWS_SEARCHED_FOR_COLUMNS)):
                if columns := find(row):
                    rows = _rows(text, delimiter, source)
                    above = [each for each in islice(rows, index + first_data_row) if _meaning(each.cell(columns.card))]
                    return columns, (each for part in (above, rows) for each in part)
    cause = "it has no columns of UIDs and cards" if text.strip() else "it is empty"
    raise BadInput(f"Cannot use {source}: {cause}. Its first line should be `uid,card`; `kozel enrol` writes one.")


def _headed_columns(row: _Row) -> _Columns | None:
    words = [cell.lower().replace("_", " ") for cell in row.cells]
    found = {
        column: words.index(heading)
        for column, headings in _HEADINGS.items()
        for heading in reversed(headings)
        if heading in words
    }
    return _Columns(**found) if "uid" in found and "card" in found else None


def _evident_columns(row: _Row) -> _Columns | None:
    card = next((at for at, cell in enumerate(row.cells) if _meaning(cell)), None)
    for at, cell in enumerate(row.cells if card is not None else ()):
        with suppress(ValueError):
            normal_uid(cell)
            return _Columns(at, card or 0)
    return None


def _meaning(cell: str) -> str | None:
    verb = "-".join(cell.lower().replace("_", " ").split())
    if verb in CONTROL_VERBS:
        return verb
    try:
        return parse_card("".join(cell.split()))
    except UnreadableCard:
        return None


def _take(row: _Row, columns: _Columns, entries: dict[str, _Entry]) -> Iterator[str]:
    """Adds a row to the entries, or says what is wrong with it."""
    written_uid, spelling = row.cell(columns.uid), row.cell(columns.card)
    if _headed_columns(row) or (row.cells[0].startswith("#") and not _meaning(spelling)):
        return
    if not _meaning(spelling) and _meaning(written_uid):
        written_uid, spelling = spelling, written_uid
    meaning = _meaning(spelling)
    if not written_uid and (meaning or not spelling):
        return  # A card that has no tag yet, or a note in another column.
    if not meaning:
        cause = f"{spelling[:6] + '…' * (len(spelling) > 6)!r} is not a card" if spelling else "the card is missing"
        yield f"{cause}. Write one like 10H or QC, or for a control card one of {', '.join(CONTROL_VERBS)}."
    try:
        uid = normal_uid(written_uid)
    except ValueError as error:
        yield from [str(error)] * bool(meaning or spelling)
        return
    if is_random_uid(uid):
        yield "this is a random UID, which changes at each read, as a phone's does. Use a plain NFC tag."
    elif meaning:
        entry = _Entry(row.line, meaning, spelling, row.cell(columns.pack).removeprefix("'"))
        first = entries.setdefault(uid, entry)
        if first.meaning != meaning:
            yield (
                f"one tag stands for two cards: {meaning} here and {first.meaning} on line {first.line}. "
                "Remove the wrong line. If two tags really share a UID they are clones: replace one."
            )


def _look_alikes(entries: Sequence[_Entry]) -> Iterator[str]:
    """Several tags for a card are allowed, but not where a T of the wrong alphabet has left its twin with none."""
    by_card = defaultdict(list)
    for entry in entries:
        by_card[entry.pack, entry.meaning].append(entry)
    for (pack, card), tagged in by_card.items():
        twin = ("A" if card.startswith("10") else "10") + card[-1]
        hint = look_alike_hint(*(entry.spelling for entry in tagged))
        if hint and len(tagged) > 1 and (pack, twin) not in by_card:
            first, second = tagged[0].line, tagged[1].line
            yield f"line {second}: {card} appears twice, here and on line {first}, and {twin} never.{hint}"
