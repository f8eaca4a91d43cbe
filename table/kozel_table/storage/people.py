"""The history by person: who has played, and the ledger. Callers hold the transaction."""

import sqlite3
from collections import defaultdict
from collections.abc import Collection

from kozel_table.base.errors import BadInput
from kozel_table.base.names import is_bot, person_key
from kozel_table.storage.schema import unpack
from kozel_table.storage.tally import Ledger, Standing, Tally


def names(db: sqlite3.Connection) -> list[str]:
    """One for each person. Those who played last come first."""
    spellings = _spellings(db)
    rows = db.execute("SELECT name, max(match) AS last FROM seats GROUP BY confirmed, name ORDER BY last DESC, name")
    return list(dict.fromkeys(spellings[person_key(name)][0] for name, _ in rows if name))


def ledger(db: sqlite3.Connection) -> Ledger:
    spellings = _spellings(db)
    person = {name: spelt[0] for spelt in spellings.values() for name in spelt}
    doubled = {match for spelt in spellings.values() if len(spelt) > 1 for match in _seated_twice(db, spelt)}
    counted = f"confirmed = 1 AND match NOT IN ({', '.join(map(str, doubled))})"
    sums = ", ".join(f"sum({column})" for column in Tally._fields)
    people: defaultdict[tuple[str, ...], list[Tally]] = defaultdict(list)
    partners: defaultdict[tuple[str, ...], list[Tally]] = defaultdict(list)
    for row in db.execute(f"SELECT name, partner, {sums} FROM seats WHERE {counted} GROUP BY name, partner"):
        name, partner, tally = person.get(row[0]), person.get(row[1]), Tally(*row[2:])
        if name:
            people[name,].append(tally)
        if name and partner:
            # Partners win and lose together, so the second of them adds only what is personal.
            share = tally if name < partner else tally._replace(matches=0, wins=0, goats=0)
            partners[tuple(sorted((name, partner)))].append(share)
    unconfirmed = {n for (n,) in db.execute("SELECT n FROM matches WHERE confirmed = 0")} | doubled
    unwon = (
        f"SELECT summary FROM matches WHERE n IN (SELECT match FROM seats WHERE {counted} AND seat = 1 AND matches = 0)"
    )
    guessed = sum(not unpack(summary).get("winner_sure", True) for (summary,) in db.execute(unwon))
    return Ledger(_standings(people), _standings(partners), len(unconfirmed), guessed)


def refuse_self_merge(db: sqlite3.Connection, old: str, new: str) -> None:
    if person_key(old) == person_key(new):
        return
    spellings = _spellings(db)
    one, other = (set(_played_by(db, spellings.get(person_key(name), []))) for name in (old, new))
    if shared := one & other:
        raise BadInput(
            f"{old} and {new} sat at the table together (match {min(shared)}), so they cannot be one person."
            " Correct that match's names first."
        )


def to_rename(db: sqlite3.Connection, old: str, new: str) -> list[str]:
    """The ids of the matches that hold either name in a spelling other than `new`."""
    spellings = _spellings(db)
    return _played_by(db, {name for each in (old, new) for name in spellings.get(person_key(each), [])} - {new})


def _spellings(db: sqlite3.Connection) -> dict[str, list[str]]:
    """Each person's, oldest first. The ledger uses the oldest, as the hall does."""
    rows = db.execute("SELECT name, min(match) AS first FROM seats GROUP BY confirmed, name ORDER BY first, name")
    found: dict[str, list[str]] = {}
    for name in dict.fromkeys(name for name, _ in rows if name):
        found.setdefault(person_key(name), []).append(name)
    return found


def _seats_of(spellings: Collection[str]) -> str:
    return f"SELECT match FROM seats WHERE confirmed IN (0, 1) AND name IN ({', '.join('?' * len(spellings))})"


def _played_by(db: sqlite3.Connection, spellings: Collection[str]) -> list[str]:
    rows = db.execute(f"SELECT id FROM matches WHERE n IN ({_seats_of(spellings)}) ORDER BY n", [*spellings])
    return [match_id for (match_id,) in rows]


def _seated_twice(db: sqlite3.Connection, spellings: Collection[str]) -> list[int]:
    """Older releases took Vera and vera for two people, and seated both."""
    return [n for (n,) in db.execute(f"{_seats_of(spellings)} GROUP BY match HAVING count(*) > 1", [*spellings])]


def _standings(tallies: dict[tuple[str, ...], list[Tally]]) -> tuple[Standing, ...]:
    sums = {who: Tally(*map(sum, zip(*parts, strict=True))) for who, parts in tallies.items()}
    rows = [Standing(who, *tally, bot=any(map(is_bot, who))) for who, tally in sums.items()]
    return tuple(sorted(rows, key=lambda row: (-row.wins, row.goats, row.names)))
