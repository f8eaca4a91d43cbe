"""What a match adds to the ledger, and the ledger's rows."""

from dataclasses import dataclass
from typing import NamedTuple

from kozel_engine import team_of
from kozel_table.base.csv import csv_text, headings
from kozel_table.base.jsondata import Json
from kozel_table.messages.inputs import SEATS


class Tally(NamedTuple):
    """One seat's share of one match. Only a match that was won counts in `matches`."""

    matches: int
    wins: int
    goats: int
    catches: int
    boasts: int
    failed_boasts: int
    revokes: int


@dataclass(frozen=True, slots=True)
class Standing:
    """One person, or two partners in alphabetical order."""

    names: tuple[str, ...]
    matches: int
    wins: int
    goats: int
    catches: int
    boasts: int
    failed_boasts: int
    revokes: int
    bot: bool = False
    """It is the bot, or a partnership with it."""


@dataclass(frozen=True, slots=True)
class Ledger:
    people: tuple[Standing, ...]
    partnerships: tuple[Standing, ...]
    unconfirmed: int
    """Matches left out until somebody confirms who played them."""
    guessed: int = 0
    """Wins, with their goats, left out until the question that they rest on is answered."""


def seat_tallies(match: Json) -> list[Tally]:
    return [_tally(match, seat) for seat in SEATS]


def _tally(match: Json, seat: int) -> Tally:
    team, winner = team_of(seat), match["winner"] if match.get("winner_sure", True) else None
    deals = [deal for deal in match["deals"] if deal["end"] not in ("open", "misdeal")]
    boasts = [deal for deal in deals if deal["boaster"] == seat]
    offences = [offence for deal in deals for offence in deal["offences"] if not offence.get("waived")]
    return Tally(
        matches=int(winner is not None),
        wins=int(winner == team),
        goats=int(winner not in (None, team)),
        catches=sum(_catcher(deal, match["rules"]["shamok"]) == seat for deal in deals),
        boasts=len(boasts),
        failed_boasts=sum(deal["pairs"][team_of(seat % 4 + 1)] > deal["pairs"][team] for deal in boasts),
        revokes=sum(offence["kind"] == "revoke" and offence["seat"] == seat for offence in offences),
    )


def _catcher(deal: Json, shamok: str) -> int | None:
    """A catch that was only typed in names a team, and so is nobody's."""
    for trick in deal["tricks"] if deal["catch"] else ():
        for place, play in enumerate(trick["plays"]):
            if shamok in (play or ()):
                return int((trick["leader"] + place - 1) % 4 + 1)
    return None


def ledger_csv(ledger: Ledger, language: str = "en") -> str:
    """People first, with no partner; then partnerships."""
    rows = (
        [*(*standing.names, "")[:2], *(getattr(standing, column) for column in Tally._fields)]
        for standing in (*ledger.people, *ledger.partnerships)
    )
    return csv_text([headings(["name", "partner", *Tally._fields], language), *rows])
