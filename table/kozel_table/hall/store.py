"""The hall's database. A result is one row under its match's id, so hearing it again can never count it twice."""

import contextlib
import itertools
import json
import logging
import sqlite3
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from kozel_table.base.errors import Failure
from kozel_table.base.jsondata import Json
from kozel_table.base.names import person_key, seated_twice
from kozel_table.hall import roster
from kozel_table.hall.evening import evening_at, finish_time_s, time_text
from kozel_table.hall.messages import Result
from kozel_table.hall.standings import standings

log = logging.getLogger(__name__)

MAX_RESULTS_A_DAY = 500
"""From one table, so that one gone mad cannot fill the disk."""

# _MIGRATIONS[n] turns version n into version n + 1. A released entry is never changed.
_MIGRATIONS = (
    """
CREATE TABLE tables (name TEXT PRIMARY KEY, hidden INTEGER NOT NULL) WITHOUT ROWID;
CREATE TABLE names (key TEXT PRIMARY KEY, spelling TEXT NOT NULL, person TEXT NOT NULL) WITHOUT ROWID;
CREATE TABLE results (
    n INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE, table_name TEXT NOT NULL, evening TEXT NOT NULL,
    heard TEXT NOT NULL, struck INTEGER NOT NULL DEFAULT 0,
    change INTEGER, winner TEXT, pairs_a INTEGER, pairs_b INTEGER, players TEXT, confirmed INTEGER, sure INTEGER
);
CREATE INDEX by_evening ON results (evening);
CREATE INDEX by_table ON results (table_name, heard);
""",
    # From version 2, `names.person` may be a name that was itself merged.
    """
ALTER TABLE results ADD COLUMN finished_s REAL;
ALTER TABLE results ADD COLUMN winner_sure INTEGER NOT NULL DEFAULT 1;
""",
)
VERSION = len(_MIGRATIONS)
_TOLD = "change, winner, pairs_a, pairs_b, players, confirmed, sure, winner_sure"


@dataclass(frozen=True, slots=True)
class TableResults:
    """What one table says of its latest matches."""

    table: str
    results: Sequence[Result]
    live: bool
    """False for the broker's retained copy, which after the broker's restart can be older than what is stored."""
    played_s: Mapping[str, float]
    """When the hall last saw each match being played."""


def open_database(path: Path) -> tuple[sqlite3.Connection, Path | None]:
    """Also returns where a damaged file was set aside, if there was one."""
    try:
        return _open(path), None
    except sqlite3.OperationalError as error:
        raise Failure(f"Cannot open {path}: {error}. Check the folder's permissions and free space.") from None
    except sqlite3.DatabaseError:
        places = (path.with_name(f"{path.name}.damaged-{n}") for n in itertools.count(1))
        aside = path.rename(next(place for place in places if not place.exists()))
        log.warning("%s was damaged, and is set aside as %s", path, aside)
        return _open(path), aside


def _open(path: Path) -> sqlite3.Connection:
    with contextlib.ExitStack() as on_error:
        db = on_error.enter_context(contextlib.closing(sqlite3.connect(path)))
        (version,) = db.execute("PRAGMA user_version").fetchone()
        if version > VERSION:
            raise Failure(f"{path} was written by a newer Kozel Table, and is left untouched. Upgrade this one.")
        if db.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
            raise sqlite3.DatabaseError("damaged")
        db.execute("PRAGMA synchronous = FULL")
        if version < VERSION:
            db.executescript(f"BEGIN; {''.join(_MIGRATIONS[version:])} PRAGMA user_version = {VERSION}; COMMIT;")
        on_error.pop_all()
    return db


def known_tables(db: sqlite3.Connection) -> dict[str, bool]:
    """Each name, and whether its tile is hidden."""
    return {name: bool(hidden) for name, hidden in db.execute("SELECT name, hidden FROM tables")}


def put_tables(db: sqlite3.Connection, tables: Mapping[str, bool]) -> None:
    db.executemany("INSERT OR REPLACE INTO tables VALUES (?, ?)", tables.items())


def take(db: sqlite3.Connection, report: TableResults, now_s: float) -> bool:
    """Returns whether anything changed."""
    return sum(_take_result(db, report, result, now_s) for result in report.results) > 0


def _take_result(db: sqlite3.Connection, report: TableResults, result: Result, now_s: float) -> bool:
    players = [name or None for name in result.players or [None] * 4]
    score = (result.winner, result.pairs.A, result.pairs.B)
    told = (result.change, *score, json.dumps(players), result.players_confirmed, result.sure, result.winner_sure)
    row = db.execute(f"SELECT table_name, {_TOLD} FROM results WHERE id = ?", (result.id,)).fetchone()
    if row is None:
        if result.winner is None or not _add(db, report, result, now_s):
            return False
    # Only the table that first told of a match may change it.
    elif row[0] != report.table or row[1:] == told or (result.change <= row[1] and not report.live):
        return False
    _date(db, report, result, now_s)
    db.execute(f"UPDATE results SET ({_TOLD}) = (?, ?, ?, ?, ?, ?, ?, ?) WHERE id = ?", (*told, result.id))
    for name in filter(None, players if result.players_confirmed else ()):
        roster.enrol(db, name)
    return True


def _add(db: sqlite3.Connection, report: TableResults, result: Result, now_s: float) -> bool:
    today = evening_at(now_s)
    query = "SELECT count(*) FROM results WHERE table_name = ? AND heard = ?"
    if db.execute(query, (report.table, today)).fetchone()[0] >= MAX_RESULTS_A_DAY:
        return False
    row = (result.id, report.table, today, today)
    db.execute("INSERT INTO results (id, table_name, evening, heard) VALUES (?, ?, ?, ?)", row)
    return True


def _date(db: sqlite3.Connection, report: TableResults, result: Result, now_s: float) -> None:
    """A win that stood when its evening ended stays in that evening, however it is corrected later."""
    if result.winner is None:
        db.execute("UPDATE results SET finished_s = NULL WHERE id = ? AND evening = ?", (result.id, evening_at(now_s)))
        return
    finished_s = finish_time_s(result, last_played_s=report.played_s.get(result.id), now_s=now_s)
    db.execute(
        "UPDATE results SET finished_s = ?, evening = ? WHERE id = ? AND winner IS NULL AND finished_s IS NULL",
        (finished_s, evening_at(finished_s), result.id),
    )


def strike(db: sqlite3.Connection, match_id: str, struck: bool) -> None:
    """Raises KeyError if there is no such match."""
    if not db.execute("UPDATE results SET struck = ? WHERE id = ?", (struck, match_id)).rowcount:
        raise KeyError(match_id)


def evening_report(db: sqlite3.Connection, evening: str) -> Json:
    """The evening's standings and its matches, newest first, under the roster's names."""
    people, rows = roster.people(db), db.cursor()
    rows.row_factory = sqlite3.Row
    query = "SELECT * FROM results WHERE evening = ? AND winner NOT NULL ORDER BY finished_s DESC, n DESC"
    matches = [_listed(row, people) for row in rows.execute(query, (evening,))]
    evenings = [day for (day,) in db.execute("SELECT DISTINCT evening FROM results ORDER BY evening DESC")]
    return {"evening": evening, "evenings": evenings, **standings(matches), "matches": matches}


def _listed(row: sqlite3.Row, people: Mapping[str, str]) -> Json:
    """Where the roster puts one person at two seats, the names are shown as typed, to tell which was meant."""
    typed = json.loads(row["players"])
    players = [name and people.get(person_key(name), name) for name in typed]
    twice = seated_twice(players)
    return {
        "id": row["id"],
        "table": row["table_name"],
        "finished": row["finished_s"] and time_text(row["finished_s"]),
        "players": typed if twice else players,
        "seated_twice": twice,
        "pairs": {"A": row["pairs_a"], "B": row["pairs_b"]},
        "winner": row["winner"],
        **{flag: bool(row[flag]) for flag in ("confirmed", "sure", "winner_sure", "struck")},
    }
