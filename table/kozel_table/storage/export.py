"""The history as text, for the command line."""

import sqlite3
from collections.abc import Iterator, Sequence

from kozel_table.base.errors import BadInput, Failure
from kozel_table.base.text import printable
from kozel_table.storage import journal, matches, people
from kozel_table.storage.tally import ledger_csv


def records(db: sqlite3.Connection, wanted: Sequence[str]) -> Iterator[str]:
    for place, match_id in enumerate(_find(db, wanted)):
        if record := matches.get(db, match_id):
            yield "\n" * bool(place) + record.record


def trace(db: sqlite3.Connection, wanted: str) -> Iterator[str]:
    (match_id,) = _find(db, [wanted])
    text = journal.trace(db, match_id)
    if text is None:
        raise Failure(
            f"The readings of match {match_id} are no longer kept: only those of the last {journal.KEPT_MATCHES}"
            " matches are, and a backup has none. Leave out --trace for its record."
        )
    yield text


def ledger(db: sqlite3.Connection) -> Iterator[str]:
    yield ledger_csv(people.ledger(db))


def listing(db: sqlite3.Connection) -> Iterator[str]:
    _find(db, [])
    for row in reversed(matches.page(db, None, 2**31)["matches"]):
        one, two, three, four = (printable(name or "?") for name in row["players"])
        when = (row["started"] or "date unknown")[:16].replace("T", " ")
        score = f"{one} and {three} {row['pairs']['A']}:{row['pairs']['B']} {two} and {four}"
        yield f"{row['id']}  {when:16}  {score}{'' if row['winner'] else '  (unfinished)'}\n"


def _find(db: sqlite3.Connection, wanted: Sequence[str]) -> list[str]:
    known = matches.ids(db)
    if not known:
        raise Failure("This table has no finished deal yet, so there is nothing to export.")
    found, problems = [], []
    for name in wanted:
        fits = known[-1:] if name == "last" else [key for key in known if key.startswith(name.lower())]
        found += fits
        if len(fits) != 1:
            problems.append(f"{printable(name)}: {len(fits) or 'no'} matches have an id that begins so.")
    if problems:
        raise BadInput("Cannot export. `kozel export --list` shows the ids.", problems)
    return found or known
