"""The deck: which tag is which card. It is a CSV file that people edit in spreadsheets."""

import csv
import io
import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import groupby
from pathlib import Path
from typing import Any, NamedTuple

from kozel_engine import CARDS, UnreadableCard, look_alike_hint, parse_card
from kozel_table.base.errors import BadInput
from kozel_table.base.text import read_text, source_name
from kozel_table.base.uids import AS_TEXT, SCIENTIFIC, normal_uid, start_of
from kozel_table.messages.inputs import CARD_CONTROLS

CONTROL_VERBS = CARD_CONTROLS
LARGEST_DECK_BYTES = 1_000_000

_MOST_LINES = 20_000
_MOST_LINE_CHARS = 10_000
_MOST_PROBLEMS = 100
_ROWS_SEARCHED_FOR_COLUMNS = 50
_NXP = "04"
_VARIED_FIRST_BYTES = 6
_DELIMITERS = ",;\t| "
_HEADINGS = {
    "uid": ("uid", "uids", "tag", "tag uid", "tag id", "serial number", "метка"),
    "card": ("card", "cards", "карта"),
    "pack": ("pack", "колода"),
}
# Phones and web pages wrap what is copied in marks of direction and width; old DOS programs end a file with 1A.
_INVISIBLE = re.compile("[\x1a\xad\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff]")
_ROUNDED = re.compile(r"[1-9]\d{7}0{6,}")
"""What 4.12346E+13 becomes when its column is widened. A UID that was typed with colons never matches."""
_PAIR = re.compile(r"([0-9A-Fa-f: -]{8,40})[,;\t] *([^,;\t]+)")
"""A line that was added by hand, with another separator than the rest of the file has."""
_FORMULA_STARTS = ("=", "+", "-", "@", "'")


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


def is_random_uid(uid: str) -> bool:
    """ISO/IEC 14443-3 keeps four-byte UIDs that start with 08 for those made anew at each read, as phones' are."""
    return len(uid) == 8 and uid.startswith("08")


def read_deck(path: Path | str) -> Deck:
    return parse_deck(read_text(path, LARGEST_DECK_BYTES, "deck"), source_name(path))


def parse_deck(text: str, source: str = "the deck") -> Deck:
    """`BadInput` lists every problem by its line. It may be logged, so it never holds a usable UID."""
    columns, rows = _find_table(_INVISIBLE.sub("", text), source)
    entries: dict[str, _Entry] = {}
    problems: list[str] = []
    for row in rows:
        problems += (f"line {row.line}: {problem}" for problem in _take(row, columns, entries))
        if len(problems) >= _MOST_PROBLEMS:
            raise BadInput(f"Cannot use {source}: here are its first {len(problems)} problems", problems)
    entries = _right_way_round(entries)
    problems += _look_alikes(list(entries.values()))
    first_spelling = {entry.pack.casefold(): entry.pack for entry in reversed(entries.values())}
    if problems:
        raise BadInput(f"Cannot use {source}: {len(problems)} problem{'s' * (len(problems) > 1)}", problems)
    return Deck(
        {uid: entry.meaning for uid, entry in entries.items()},
        {uid: first_spelling[entry.pack.casefold()] for uid, entry in entries.items() if entry.pack},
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


def _rows(lines: Sequence[str], delimiter: str) -> list[_Row]:
    def reader(some: Sequence[str], strict: bool) -> Any:
        return csv.reader(some, delimiter=delimiter, skipinitialspace=True, strict=strict)

    try:
        whole = reader(lines, strict=True)
        numbered = [(whole.line_num, cells) for cells in whole]
    except csv.Error:
        # A stray quote must not swallow the lines after it.
        numbered = [(number, next(reader([line], strict=False))) for number, line in enumerate(lines, 1)]
    tidy = ((number, [_tidy(cell) for cell in cells]) for number, cells in numbered if "".join(cells).strip())
    return [_Row(number, _rejoined(cells) if delimiter == " " else cells) for number, cells in tidy]


def _rejoined(cells: list[str]) -> list[str]:
    """Where spaces part the columns, they may also part a UID's bytes."""
    joined: list[str] = []
    for is_byte, run in groupby(cells, key=lambda cell: bool(re.fullmatch("[0-9A-Fa-f]{2}", cell))):
        group = list(run)
        # A card such as 7C or AD looks like a byte too, and then only the UID's usual length tells them apart.
        if is_byte and len(group) - 1 in (4, 7) and bool(_meaning(group[0])) != bool(_meaning(group[-1])):
            cut = 1 if _meaning(group[0]) else -1
            joined += [":".join(group[:cut]), ":".join(group[cut:])]
        else:
            joined += [":".join(group)] if is_byte and len(group) >= 4 else group
    return joined


def _tidy(cell: str) -> str:
    return unicodedata.normalize("NFKC", cell).strip()


def _find_table(text: str, source: str) -> tuple[_Columns, list[_Row]]:
    """The columns, by their headings or else by what is in them, and the rows less any title."""
    lines = re.split(r"\r\n|\r|\n", text)
    if len(text) > LARGEST_DECK_BYTES or len(lines) > _MOST_LINES or max(map(len, lines)) > _MOST_LINE_CHARS:
        limits = f"1 MB, {_MOST_LINES:,} lines and {_MOST_LINE_CHARS:,} characters a line"
        raise BadInput(f"{source} is over the limits for a deck: {limits}. Check that it is the right file.")
    for find in (_headed_columns, _evident_columns):
        for delimiter in _DELIMITERS:
            rows = _rows(lines, delimiter)
            for index, row in enumerate(rows[:_ROWS_SEARCHED_FOR_COLUMNS]):
                if columns := find(row):
                    above = [each for each in rows[:index] if _meaning(each.cell(columns.card))]
                    return columns, above + rows[index:]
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
            if not SCIENTIFIC.fullmatch(cell):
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
    is_comment = row.cells[0].startswith("#") and (0 in (columns.uid, columns.card) or not _meaning(spelling))
    if is_comment or _headed_columns(row):
        return
    if not (written_uid and spelling) and (pair := _PAIR.fullmatch(written_uid or spelling)):
        written_uid, spelling = pair.groups()
    if not _meaning(spelling) and _meaning(written_uid):
        written_uid, spelling = spelling, written_uid
    meaning = _meaning(spelling)
    if not written_uid and (meaning or not spelling):
        return  # A card that has no tag yet, or a note in another column.
    if not meaning:
        cause = f"{start_of(spelling)} is not a card" if spelling else "the card is missing"
        if spelling.endswith("?"):
            cause += ": saving as Windows-1251 turns suit symbols into question marks"
        yield f"{cause}. Write one like 10H or QC, or for a control card one of {', '.join(CONTROL_VERBS)}."
    try:
        uid = normal_uid(written_uid)
    except ValueError as error:
        if spelling:
            yield str(error)
        return
    if _ROUNDED.fullmatch(written_uid):
        yield f"a spreadsheet rounded the UID as a number, and its last digits are lost. {AS_TEXT}"
    elif is_random_uid(uid):
        yield "this is a random UID, which changes at each read, as a phone's does. Use a plain NFC tag."
    elif meaning:
        entry = _Entry(row.line, meaning, spelling, row.cell(columns.pack).removeprefix("'"))
        first = entries.setdefault(uid, entry)
        if first.meaning != meaning:
            yield (
                f"one tag stands for two cards: {meaning} here and {first.meaning} on line {first.line}. "
                "Remove the wrong line. If two tags really share a UID they are clones: replace one."
            )


def _right_way_round(entries: dict[str, _Entry]) -> dict[str, _Entry]:
    """Some phone apps show a UID's bytes backwards.

    A 7-byte UID starts with its maker's code, and an NTAG's is NXP's. So where most of a pack's end in that code, and
    start with all sorts, they are backwards beyond doubt.
    """
    packs = defaultdict(list)
    for uid, entry in entries.items():
        if len(uid) == 14:
            packs[entry.pack.casefold()].append(uid)
    turned: set[str] = set()
    for uids in packs.values():
        backwards = [uid for uid in uids if uid.endswith(_NXP)]
        if 2 * len(backwards) > len(uids) and len({uid[:2] for uid in backwards}) >= _VARIED_FIRST_BYTES:
            turned.update(backwards)
    if turned:  # Control cards are too few to tell by themselves.
        controls = (uid for uid in packs[""] if entries[uid].meaning in CONTROL_VERBS)
        turned.update(uid for uid in controls if uid.endswith(_NXP) and not uid.startswith(_NXP))
    right = {uid: bytes.fromhex(uid)[::-1].hex().upper() for uid in turned}
    return {(uid if right.get(uid, uid) in entries else right[uid]): entry for uid, entry in entries.items()}


def _look_alikes(entries: Sequence[_Entry]) -> Iterator[str]:
    """Several tags for a card are allowed, but not where a T of the wrong alphabet has left its twin with none."""
    by_card = defaultdict(list)
    for entry in entries:
        by_card[entry.pack.casefold(), entry.meaning].append(entry)
    for (pack, card), tagged in by_card.items():
        twin = ("A" if card.startswith("10") else "10") + card[-1]
        hint = look_alike_hint(*(entry.spelling for entry in tagged))
        if hint and len(tagged) > 1 and (pack, twin) not in by_card:
            first, second = tagged[0].line, tagged[1].line
            yield f"line {second}: {card} appears twice, here and on line {first}, and {twin} never.{hint}"
