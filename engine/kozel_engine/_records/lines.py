"""Splits a record into statements and reads their words. Nothing here knows the rules."""

import json
import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from kozel_engine._cards import CARDS, TEAMS, Play, parse_card, team_of
from kozel_engine._errors import KozelError, RecordError, quoted
from kozel_engine._records import NO_NAME, UNSEEN

LONGEST_LINE = 10_000
MOST_PROBLEMS = 100
TRICK = "TRICK"

_SINGLE_CARDS = {card: (card,) for card in CARDS}
_LINE = re.compile(r"([^\r\n]*)(?:\r\n|\r|\n|$)")
# Atomic groups keep these linear. Possessive repeats of a group would too, but early Python 3.11 matches them wrongly.
_QUOTED = r'"(?>(?:[^"\\]|\\.)*)"'
_BEFORE_COMMENT = re.compile(rf'(?>(?:{_QUOTED}|[^#"])*)(?:"[^#]*)?')
_NAME = re.compile(rf"\s*+({_QUOTED}(?=\s*(?:[,;]|$))|[^,;]*)\s*[,;]?")
_TRICK = re.compile(r"(\d++\s*+!?)\s*+:(.*)", re.DOTALL)
_KEYWORD = re.compile(r"([^\s:=,;]*)[\s:=,;]*(.*)", re.DOTALL)
# A suit's symbol ends a card, so the spaces around it say nothing: "10 ♥" is one card, and "K♥A♠" is two.
_SYMBOL = re.compile(r"(?<=[^\s+])\s*+([♠-♧❤][\ufe0e\ufe0f]?\)?)")
_SEPARATORS = str.maketrans(",;:=", "    ")
# A byte order mark lands in mid-file when records are joined, and web pages add zero-width spaces.
_INVISIBLE = str.maketrans("", "", "\ufeff\u200b\x1a")


class Statement(NamedTuple):
    line: int
    keyword: str
    """In lower case, so that no typed word passes for `TRICK`. A trick's leader is the first of its words."""
    text: str

    @property
    def words(self) -> list[str]:
        text = self.text.translate(_SEPARATORS)
        if self.keyword in (TRICK, "hand", "shown"):
            text = text.rstrip(". \t")
            if not text.isascii():
                seat, _, cards = text.partition(" ")
                text = seat + " " + _SYMBOL.sub(r"\1 ", cards)
        return ("+".join(part.strip() for part in text.split("+")) if "+" in text else text).split()


class Problems:
    """Collects a record's faults, so that all are told at once."""

    def __init__(self) -> None:
        self.found: list[tuple[int, str]] = []

    def add(self, line: int, message: str) -> None:
        self.found.append((line, message))
        if len(self.found) >= MOST_PROBLEMS:
            last = max(line for line, _ in self.found)
            self.give_up(last, f"Reading stopped after {MOST_PROBLEMS} problems. Mend these, and check it again.")

    def give_up(self, line: int, message: str) -> None:
        raise RecordError([*self._in_order(), (line, message)])

    def raise_any(self) -> None:
        if self.found:
            raise RecordError(self._in_order())

    def _in_order(self) -> list[tuple[int, str]]:
        return sorted(dict.fromkeys(self.found), key=lambda problem: problem[0])

    @contextmanager
    def at(self, line: int) -> Iterator[None]:
        """Notes an engine error raised inside as a problem of this line."""
        try:
            yield
        except RecordError:
            raise
        except KozelError as error:
            self.add(line, str(error))


def statements(text: str, problems: Problems) -> Iterator[Statement]:
    for number, found in enumerate(_LINE.finditer(text), 1):
        line = found[1]
        if len(line) > LONGEST_LINE:
            problems.give_up(number, f"The line is over {LONGEST_LINE:,} characters long. Is this file a record?")
        if "#" in line and (code := _BEFORE_COMMENT.match(line)):
            line = code[0]
        line = (line if line.isprintable() else line.translate(_INVISIBLE)).strip()
        if not line.strip(",; \t"):
            continue
        if trick := _TRICK.match(line):
            yield Statement(number, TRICK, f"{''.join(trick[1].split())} {trick[2]}")
        elif words := _KEYWORD.match(line):
            yield Statement(number, words[1].lower() or line, words[2])


def expect(statement: Statement, count: int, example: str) -> list[str]:
    words = statement.words
    if len(words) != count:
        raise KozelError(f"This is not how `{statement.keyword}` is written. Write it like `{example}`.")
    return words


def read_seat(word: str) -> int:
    if word not in ("1", "2", "3", "4"):
        raise KozelError(f"{quoted(word)} is not a seat. Seats are 1 to 4.")
    return int(word)


def read_team(word: str) -> str:
    """A team's letter, or either of its seats."""
    letter = word.upper().replace("А", "A").replace("Б", "B").replace("В", "B")
    if letter not in (*TEAMS, "1", "2", "3", "4"):
        raise KozelError(f"{quoted(word)} is not a team. Write A (seats 1 and 3) or B (seats 2 and 4).")
    return letter if letter in TEAMS else team_of(int(letter))


def read_number(word: str) -> int:
    if not word.isdecimal() or len(word) > 9:
        raise KozelError(f"{quoted(word)} is not a number that fits here. Write it in digits.")
    return int(word)


def read_card(word: str) -> str | None:
    """None for a card that was not seen. Brackets, which mark an inferred or a guessed card, are dropped."""
    if word in (UNSEEN, "?"):
        return None
    if word.endswith("?"):
        raise KozelError(
            f"{quoted(word)} has no suit. Saving as Windows-1251 turns suit symbols into question marks: "
            f"write C, S, H or D. A card that nobody saw is {UNSEEN}."
        )
    return parse_card(word.strip("()") if is_inferred(word) else word)


def is_inferred(word: str) -> bool:
    return word.startswith("(") and word.endswith(")")


def read_play(word: str) -> Play:
    return _SINGLE_CARDS.get(word) or tuple(map(read_card, word.split("+")))


def read_text_value(text: str) -> str | None:
    """A name or an id: as it stands, or in double quotes with JSON's escapes."""
    text = text.strip()
    if not re.fullmatch(_QUOTED, text):
        return None if text in (NO_NAME, "") else text
    try:
        return str(json.loads(text, strict=False)) or None
    except ValueError:
        raise KozelError(f"{quoted(text)} has a stray backslash. Inside quotes, write it twice.") from None


def read_players(text: str) -> list[str | None]:
    if re.search("[,;]", text):
        names = _NAME.findall(text.rstrip(",; \t"))[:-1]
    else:
        names = re.split(r"\t+", text) if text.count("\t") >= 3 else re.findall(rf"{_QUOTED}|\S+", text)
    if len(names) != 4:
        raise KozelError(
            f"There are four players, and this names {len(names)}. "
            f"Put commas between the names, and {NO_NAME} for one that is not known."
        )
    return [read_text_value(name) for name in names]
