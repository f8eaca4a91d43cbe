"""The club's one list of people. Results keep the names that were typed, so a merge can always be taken back.

A name's `person` is the name that it was merged into, or itself. That one may have been merged in its turn, and the
name at the end of the chain is the one that the standings show.
"""

import json
import sqlite3
from collections import defaultdict
from collections.abc import Mapping
from itertools import pairwise

from kozel_table.base.jsondata import Json
from kozel_table.base.names import person_key

_LINK = "UPDATE names SET person = ?2 WHERE key = ?1"


class NotOnePerson(Exception):
    """Two names that sat at a table together."""


def enrol(db: sqlite3.Connection, name: str) -> None:
    db.execute("INSERT OR IGNORE INTO names VALUES (?1, ?2, ?1)", (person_key(name), name))


def people(db: sqlite3.Connection) -> dict[str, str]:
    """From each name's key to the person, as the standings spell them."""
    links, spellings = _links(db), dict(db.execute("SELECT key, spelling FROM names"))
    return {key: spellings[_chain(links, key)[-1]] for key in links}


def listing(db: sqlite3.Connection) -> list[Json]:
    persons = people(db)
    others: dict[str, list[str]] = defaultdict(list)
    for key, spelling in db.execute("SELECT key, spelling FROM names ORDER BY key"):
        others[persons[key]] += [] if persons[key] == spelling else [spelling]
    return [{"name": name, "also": others[name]} for name in sorted(others, key=person_key)]


def merge(db: sqlite3.Connection, name: str, into: str) -> None:
    """`into` may be a new name, or another of this person's. Raises KeyError if `name` is not on the roster."""
    target = person_key(into)
    old = _chain(_links(db), person_key(name))[-1]
    enrol(db, into)
    chain = _chain(_links(db), target)
    if chain[-1] == old:
        db.executemany(_LINK, [(target, target), *pairwise(reversed(chain))])
        db.execute("UPDATE names SET spelling = ? WHERE key = ?", (into, target))
    elif _sat_together(db, old, chain[-1]):
        raise NotOnePerson
    else:
        db.execute(_LINK, (old, target))


def split(db: sqlite3.Connection, name: str) -> None:
    """Takes back that name's merge, and leaves it the names that were merged into it. May raise KeyError."""
    if not db.execute(_LINK, (person_key(name),) * 2).rowcount:
        raise KeyError(name)


def _links(db: sqlite3.Connection) -> dict[str, str]:
    return dict(db.execute("SELECT key, person FROM names"))


def _chain(links: Mapping[str, str], key: str) -> list[str]:
    chain = [key]
    while links[chain[-1]] not in chain:
        chain.append(links[chain[-1]])
    return chain


def _sat_together(db: sqlite3.Connection, one: str, other: str) -> bool:
    links = _links(db)
    counted = db.execute("SELECT players FROM results WHERE winner NOT NULL AND confirmed AND NOT struck").fetchall()
    return any(
        {one, other} <= {_chain(links, person_key(name))[-1] for name in json.loads(players) if name}
        for (players,) in counted
    )
