"""Finished deals, match by match: the SQL behind the history. Callers hold the transaction."""

import re
import sqlite3
from collections.abc import Sequence

from kozel_engine import Match, Rules, write_record
from kozel_table.base.jsondata import Json
from kozel_table.base.names import renamed
from kozel_table.messages.inputs import SEATS
from kozel_table.messages.state import MatchRecord
from kozel_table.storage.checkpoint import dump_entry, load_entry
from kozel_table.storage.schema import pack, unpack
from kozel_table.storage.tally import seat_tallies

NAMING = ("players", "players_confirmed")
_PLAYERS_LINE = re.compile(r"^players\b.*\n", re.MULTILINE)
_FIRST_DEAL = re.compile(r"^\n*deal\b", re.MULTILINE)


def put(db: sqlite3.Connection, record: MatchRecord) -> None:
    """Names corrected in the history stay, unless the game's own names have changed since."""
    match = {"players_confirmed": False, "started": None, **record.match}
    row = db.execute("SELECT summary, judged FROM matches WHERE id = ? AND judged NOT NULL", (record.id,)).fetchone()
    if not match["deals"]:
        if row:
            write(db, record.id, None, None)
        return
    names_stay = row and all(unpack(row[1])["match"][key] == match[key] for key in NAMING)
    naming = unpack(row[0]) if names_stay else match
    judged = {"match": match, "record": record.record, "entries": [*map(dump_entry, record.entries)]}
    write(db, record.id, judged, {key: naming[key] for key in NAMING})


def write(db: sqlite3.Connection, match_id: str, judged: Json | None, naming: Json | None) -> None:
    (change,) = db.execute("SELECT coalesce(max(change), 0) + 1 FROM matches").fetchone()
    db.execute("INSERT OR IGNORE INTO matches (id, change) VALUES (?, 0)", (match_id,))
    (n,) = db.execute("SELECT n FROM matches WHERE id = ?", (match_id,)).fetchone()
    db.execute("DELETE FROM seats WHERE match = ?", (n,))
    update = "UPDATE matches SET change = ?, confirmed = ?, summary = ?, judged = ? WHERE n = ?"
    if judged is None or naming is None:
        db.execute(update, (change, None, None, None, n))
        return
    match = judged["match"] | naming
    summary = {key: match[key] for key in ("started", "pairs", "winner", *NAMING)}
    summary |= {"deals": len(match["deals"]), "sure": all(deal["sure"] for deal in match["deals"])}
    summary["winner_sure"] = match.get("winner_sure", True)
    confirmed = bool(match["players_confirmed"])
    db.execute(update, (change, confirmed, pack(summary), pack(judged), n))
    names = [name or "" for name in match["players"] or [None] * 4]
    for seat, tally in zip(SEATS, seat_tallies(match), strict=True):
        row = (confirmed, names[seat - 1], names[(seat + 1) % 4], n, seat, *tally)
        db.execute(f"INSERT INTO seats VALUES ({', '.join('?' * len(row))})", row)


def page(db: sqlite3.Connection, before: int | None, limit: int) -> Json:
    rows = db.execute(
        "SELECT n, id, summary FROM matches WHERE n < ? AND summary NOT NULL ORDER BY n DESC LIMIT ?",
        (2**62 if before is None else max(0, min(before, 2**62)), limit + 1),
    ).fetchall()
    return {
        "matches": [{"n": n, "id": match_id, **unpack(summary)} for n, match_id, summary in rows[:limit]],
        "next": rows[limit - 1][0] if len(rows) > limit else None,
        "total": db.execute("SELECT count(*) FROM matches WHERE confirmed IN (0, 1)").fetchone()[0],
    }


def ids(db: sqlite3.Connection) -> list[str]:
    """Oldest first."""
    return [match_id for (match_id,) in db.execute("SELECT id FROM matches WHERE confirmed NOT NULL ORDER BY n")]


def get(db: sqlite3.Connection, match_id: str) -> MatchRecord | None:
    """The match as it was judged, under its players' corrected names."""
    found = _stored(db, match_id)
    if found is None:
        return None
    judged, naming = found
    record = judged["record"]
    if naming["players"] != judged["match"]["players"]:
        record = _with_players(record, naming["players"])
    return MatchRecord(match_id, judged["match"] | naming, record, tuple(map(load_entry, judged.get("entries", ()))))


def latest(db: sqlite3.Connection, limit: int) -> list[Json]:
    """The newest, and any older ones that are among the last to have been corrected."""
    rows = db.execute(
        "SELECT id, change, summary FROM matches WHERE n IN (SELECT n FROM matches ORDER BY n DESC LIMIT ?)"
        " OR n IN (SELECT n FROM matches ORDER BY change DESC LIMIT ?) ORDER BY n DESC",
        (limit, limit // 5),
    )
    return [{"id": key, "change": change, **(unpack(summary) if summary else {})} for key, change, summary in rows]


def set_players(db: sqlite3.Connection, match_id: str, players: Sequence[str | None]) -> bool:
    found = _stored(db, match_id)
    if found:
        write(db, match_id, found[0], {"players": list(players), "players_confirmed": True})
    return found is not None


def rename(db: sqlite3.Connection, match_ids: Sequence[str], old: str, new: str) -> None:
    """Every spelling of either name becomes `new`."""
    for match_id in match_ids:
        if found := _stored(db, match_id):
            judged, naming = found
            write(
                db,
                match_id,
                judged,
                naming | {"players": list(renamed(renamed(naming["players"], old, new), new, new))},
            )


def _stored(db: sqlite3.Connection, match_id: str) -> tuple[Json, Json] | None:
    row = db.execute("SELECT judged, summary FROM matches WHERE id = ? AND judged NOT NULL", (match_id,)).fetchone()
    if row is None:
        return None
    summary = unpack(row[1])
    return unpack(row[0]), {key: summary[key] for key in NAMING}


def _with_players(record: str, players: Sequence[str | None]) -> str:
    """Changes that one line. Reading the record and writing it again would judge it anew."""
    line = "".join(_PLAYERS_LINE.findall(write_record(Match(Rules(), tuple(players)))))
    if _PLAYERS_LINE.search(record):
        return _PLAYERS_LINE.sub(lambda _: line, record, count=1)
    return _FIRST_DEAL.sub(lambda deal: line + deal[0], record, count=1)
