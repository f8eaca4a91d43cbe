"""The club's one list of people. Results keep the names that were typed, so a merge can always be taken back."""

import json
import sqlite3
from collections import defaultdict

from kozel_table.base.jsondata import Json


class NotOnePerson(Exception):
    """Two names that sat at a table together."""


def key_of(name: str) -> str:
    """Letter case, and Ё typed as Е, never make another person."""
    return name.casefold().replace("ё", "е")


def enrol(db: sqlite3.Connection, name: str) -> None:
    db.execute("INSERT OR IGNORE INTO names VALUES (?1, ?2, ?1)", (key_of(name), name))


def people(db: sqlite3.Connection) -> dict[str, str]:
    """From each name's key to the person, as the standings spell them."""
    return dict(db.execute("SELECT a.key, b.spelling FROM names a JOIN names b ON b.key = a.person"))


def listing(db: sqlite3.Connection) -> list[Json]:
    persons = people(db)
    others: dict[str, list[str]] = defaultdict(list)
    for key, spelling in db.execute("SELECT key, spelling FROM names ORDER BY key"):
        others[persons[key]] += [] if persons[key] == spelling else [spelling]
    return [{"name": name, "also": others[name]} for name in sorted(others, key=key_of)]


def merge(db: sqlite3.Connection, name: str, into: str) -> None:
    """`into` may be a new name, or another spelling of this one. Raises KeyError if `name` is not on the roster."""
    person_of = dict(db.execute("SELECT key, person FROM names"))
    old, new = person_of[key_of(name)], person_of.get(key_of(into), key_of(into))
    if old == new:
        new = key_of(into)
        db.execute("UPDATE names SET spelling = ? WHERE key = ?", (into, new))
    else:
        counted = db.execute("SELECT players FROM results WHERE winner NOT NULL AND confirmed AND NOT struck")
        for (players,) in counted.fetchall():
            if {old, new} <= {person_of.get(key_of(player)) for player in json.loads(players) if player}:
                raise NotOnePerson
    enrol(db, into)
    db.execute("UPDATE names SET person = ? WHERE person = ?", (new, old))


def split(db: sqlite3.Connection, name: str) -> None:
    """Makes a merged name a person of its own again. Raises KeyError if it is not on the roster."""
    if not db.execute("UPDATE names SET person = key WHERE key = ?", (key_of(name),)).rowcount:
        raise KeyError(name)
