"""The readings and commands that the game was fed. Secret until their deal is over. Callers hold the transaction."""

import sqlite3
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from kozel_table.base.jsondata import Json
from kozel_table.messages.inputs import Input, Request
from kozel_table.messages.trace import input_from_json, input_to_json, write_trace
from kozel_table.storage import arrangements, matches
from kozel_table.storage.schema import pack, read_meta, unpack

KEPT_MATCHES = 50
LONGEST_MATCH_INPUTS = 50_000
"""A rough match has some 2,000. Beyond this the pack is being used for another game, and the match's trace goes."""


class JournalEntry(NamedTuple):
    """Numbered before it is written, so that writing it twice stores it once."""

    n: int
    match_id: str
    input: Input


def append(db: sqlite3.Connection, entries: Iterable[JournalEntry], heads: Mapping[str, Json]) -> None:
    """`heads` has the matches that begin here, and `first` in each is the number of its first entry.

    A match can get its deals from the one before, by a correction. Its journal is then empty until it is played.
    """
    for match_id, head in heads.items():
        db.execute("DELETE FROM journals WHERE match_id = ? AND last < first", (match_id,))
        row = (match_id, head["first"], head["first"] - 1, pack(head))
        db.execute("INSERT OR IGNORE INTO journals VALUES (?, ?, ?, ?)", row)
    lasts = {}
    for n, match_id, fed in entries:
        db.execute("INSERT OR IGNORE INTO inputs VALUES (?, ?, ?)", (n, fed.t, pack(input_to_json(fed))))
        lasts[match_id] = n
    for match_id, last in lasts.items():
        db.execute("UPDATE journals SET last = max(last, ?) WHERE match_id = ?", (last, match_id))


def since(db: sqlite3.Connection, t: float, match_id: str) -> list[JournalEntry]:
    rows = db.execute("SELECT n, input FROM inputs INDEXED BY inputs_by_t WHERE t >= ? ORDER BY n", (t,))
    return [JournalEntry(n, match_id, input_from_json(unpack(blob))) for n, blob in rows]


def clear(db: sqlite3.Connection) -> None:
    db.execute("DELETE FROM journals")
    db.execute("DELETE FROM inputs")


def prune(db: sqlite3.Connection) -> None:
    """Keeps the readings of the last matches, of the present one, and whatever a restart would need."""
    db.execute(
        "DELETE FROM journals WHERE last - first >= ? OR match_id != ? AND match_id NOT IN"
        " (SELECT match_id FROM journals JOIN matches ON id = match_id WHERE confirmed NOT NULL"
        "  ORDER BY first DESC LIMIT ?)",
        (LONGEST_MATCH_INPUTS, read_meta(db, "match_id", ""), KEPT_MATCHES),
    )
    since_t, reached = read_meta(db, "since_t", 0.0), 0
    for first, last in [*db.execute("SELECT first, last FROM journals ORDER BY first"), (2**62, 0)]:
        db.execute("DELETE FROM inputs WHERE n > ? AND n < ? AND +t < ?", (reached, first, since_t))
        reached = max(reached, last)


def trace(db: sqlite3.Connection, match_id: str, language: str = "en") -> str | None:
    """The match's readings up to the deal under way, or None if they are not all there any more."""
    journal = db.execute("SELECT first, last, head FROM journals WHERE match_id = ?", (match_id,)).fetchone()
    record = matches.get(db, match_id)
    if journal is None or record is None:
        return None
    first, last, head = journal[0], journal[1], unpack(journal[2])
    rows = db.execute("SELECT t, input FROM inputs WHERE n BETWEEN ? AND ? ORDER BY n", (first, last)).fetchall()
    if len(rows) != last - first + 1:
        return None
    closed_t = read_meta(db, "closed_t", 0.0)
    secret_t = read_meta(db, "secret_t", None)
    shown = (blob for t, blob in rows if t <= closed_t and (secret_t is None or t < secret_t))
    inputs = [input_from_json(unpack(blob)) for blob in shown]
    rules = record.match["rules"]
    # The first release kept none.
    if arranged := head.get("arrangements"):
        rules, inputs = arranged["rules"], [*(Request(0, each) for each in arrangements.commands(arranged)), *inputs]
    lines = write_trace(rules, head["deck"], head["scanned"], inputs, language, head.get("habits"))
    return "".join(line.rstrip("\n") + "\n" for line in lines)
