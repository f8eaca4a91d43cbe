"""The history as text, for the command line."""

import sqlite3
from collections.abc import Iterator, Sequence
from dataclasses import asdict

from kozel_engine import Text
from kozel_table.base.errors import BadInput, Failure
from kozel_table.base.text import in_language, printable
from kozel_table.game.replay import Replay
from kozel_table.messages.trace import Trace, read_trace, write_amendments
from kozel_table.reading import Habits
from kozel_table.storage import journal, matches, people
from kozel_table.storage.checkpoint import load_habits
from kozel_table.storage.tally import ledger_csv

_SCORE = Text("{0} and {2} {A}:{B} {1} and {3}", "{0} и {2} {A}:{B} {1} и {3}")
_NO_DATE = Text("date unknown", "дата неизвестна")
_UNFINISHED = Text("  (unfinished)", "  (не окончена)")
_NO_READINGS = Text(
    "The readings of match {id} are no longer kept: only those of the last {kept} matches are, and a backup has none."
    " Leave out --trace for its record.",
    "Показаний для партии {id} уже нет: они хранятся для последних {kept} партий и в резервную копию не входят."
    " Запись партии можно получить без --trace.",
)
_EMPTY = Text(
    "This table has no finished deal yet, so there is nothing to export.",
    "За этим столом ещё не сыграно ни одного кона, выгружать нечего.",
)
_NOT_FOUND = Text(
    "Cannot export. `kozel export --list` shows the ids.",
    "Выгрузить не удалось. Список партий с их id покажет `kozel export --list`.",
)


def records(db: sqlite3.Connection, wanted: Sequence[str], language: str) -> Iterator[str]:
    for place, match_id in enumerate(_find(db, wanted, language)):
        if record := matches.get(db, match_id):
            yield "\n" * bool(place) + record.record


def trace(db: sqlite3.Connection, wanted: str, language: str) -> Iterator[str]:
    """The inputs stop where the last deal did, since later ones can show a hand. So later corrections come as facts."""
    (match_id,) = _find(db, [wanted], language)
    text = journal.trace(db, match_id, language)
    if text is None:
        raise Failure(in_language(_NO_READINGS, language).format(id=match_id, kept=journal.KEPT_MATCHES))
    yield text
    record, read = matches.get(db, match_id), read_trace(text, match_id)
    if record and (amendments := Replay(read, habits_in(read)).amendments_for(record)):
        yield write_amendments(amendments) + "\n"


def habits_in(trace: Trace) -> Habits | None:
    """None also for those of another version's model, or damaged ones. The players then count as strangers."""
    return load_habits(trace.habits) if trace.habits and _is_like(trace.habits, asdict(Habits())) else None


def _is_like(given: object, model: object) -> bool:
    """Of the same shape, with counts that could have been counted. It may lack what was not yet learnt then."""
    if isinstance(model, dict):
        return (
            isinstance(given, dict)
            and given.keys() <= model.keys()
            and all(_is_like(given[k], model[k]) for k in given)
        )
    if isinstance(model, list):
        return isinstance(given, list) and len(given) == len(model) and all(map(_is_like, given, model))
    return isinstance(given, int | float) and 0 <= given < 1e6


def ledger(db: sqlite3.Connection, language: str) -> Iterator[str]:
    yield ledger_csv(people.ledger(db), language)


def listing(db: sqlite3.Connection, language: str) -> Iterator[str]:
    _find(db, [], language)
    for row in reversed(matches.page(db, None, 2**31)["matches"]):
        when = (row["started"] or "")[:16].replace("T", " ") or in_language(_NO_DATE, language)
        score = in_language(_SCORE, language).format(*(printable(n or "?") for n in row["players"]), **row["pairs"])
        yield f"{row['id']}  {when:16}  {score}{'' if row['winner'] else in_language(_UNFINISHED, language)}\n"


def _find(db: sqlite3.Connection, wanted: Sequence[str], language: str) -> list[str]:
    known = matches.ids(db)
    if not known:
        raise Failure(in_language(_EMPTY, language))
    found, problems = [], []
    for name in wanted:
        fits = known[-1:] if name == "last" else [key for key in known if key.startswith(name.lower())]
        found += fits
        if len(fits) != 1:
            en = f"{len(fits) or 'no'} matches have an id that begins so."
            ru = "так начинаются id нескольких партий." if fits else "партии с таким id нет."
            problems.append(f"{printable(name)}: {in_language(Text(en, ru), language)}")
    if problems:
        raise BadInput(in_language(_NOT_FOUND, language), problems)
    return found or known
