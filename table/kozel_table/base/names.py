"""People's names, and the one rule for which of them are the same person."""

import unicodedata
from collections.abc import Iterable
from typing import TypeAlias

from kozel_engine import Text

LONGEST_NAME = 40

Names: TypeAlias = tuple[str | None, ...]
"""By seat, with None where a name is not known."""

NOBODY: Names = (None,) * 4

BOT_NAMES = {"Bot": "Бот", "Bot 2": "Бот 2"}
"""The names under which the bot is kept, each with its Russian."""

_JOINER = "\u200d"
"""Invisible, but part of some emoji."""


def tidy_name(given: object) -> str | None:
    """The name with single spaces, or None if it cannot be one."""
    name = _spaced(given) if isinstance(given, str) else ""
    fit = 0 < len(name) <= LONGEST_NAME and not any(unicodedata.category(letter) in ("Cc", "Cs") for letter in name)
    return name if fit else None


def is_bot(name: str | None) -> bool:
    return name in BOT_NAMES


def seat_name(players: Names, seat: int) -> Text:
    """For the middle of a sentence."""
    name = players[seat - 1]
    return Text(name or f"seat {seat}", BOT_NAMES.get(name, name) if name else f"игрок {seat}")


def team_name(players: Names, team: str) -> Text:
    seats = (1, 3) if team == "A" else (2, 4)
    if not any(players[seat - 1] for seat in seats):
        return Text("seats {} and {}".format(*seats), "игроки {} и {}".format(*seats))
    one, other = (seat_name(players, seat) for seat in seats)
    return Text(f"{one.en} and {other.en}", f"{one.ru} и {other.ru}")


def visible_name(name: str) -> str:
    """Without control characters, or the marks that would turn round the text beside it."""
    return "".join(letter for letter in _spaced(name) if letter.isprintable() or letter == _JOINER).strip()


def person_key(name: str) -> str:
    """Equal for two names of one person: letter case, spacing, invisible marks and Е for Ё never make another."""
    return (visible_name(name) or name).casefold().replace("ё", "е")


def seated_twice(names: Iterable[str | None]) -> str | None:
    """The first name of a person who has more than one of these seats."""
    seated: dict[str, str] = {}
    for name in filter(None, names):
        if (key := person_key(name)) in seated:
            return seated[key]
        seated[key] = name
    return None


def renamed(names: Iterable[str | None], old: str, new: str) -> Names:
    """With `new` for each of that person's spellings."""
    return tuple(new if name and person_key(name) == person_key(old) else name for name in names)


def _spaced(name: str) -> str:
    return " ".join(unicodedata.normalize("NFC", name).split())
