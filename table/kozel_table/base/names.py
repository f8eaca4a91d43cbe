"""People's names."""

import unicodedata
from typing import TypeAlias

from kozel_engine import Text

LONGEST_NAME = 40

Names: TypeAlias = tuple[str | None, ...]
"""By seat, with None where a name is not known."""

NOBODY: Names = (None,) * 4


def tidy_name(given: object) -> str | None:
    """The name with single spaces, or None if it cannot be one."""
    name = " ".join(unicodedata.normalize("NFC", given).split()) if isinstance(given, str) else ""
    fit = 0 < len(name) <= LONGEST_NAME and not any(unicodedata.category(letter) in ("Cc", "Cs") for letter in name)
    return name if fit else None


def seat_name(players: Names, seat: int) -> Text:
    """For the middle of a sentence."""
    name = players[seat - 1]
    return Text(name or f"seat {seat}", name or f"игрок {seat}")


def team_name(players: Names, team: str) -> Text:
    seats = (1, 3) if team == "A" else (2, 4)
    if not any(players[seat - 1] for seat in seats):
        return Text("seats {} and {}".format(*seats), "игроки {} и {}".format(*seats))
    one, other = (seat_name(players, seat) for seat in seats)
    return Text(f"{one.en} and {other.en}", f"{one.ru} и {other.ru}")
