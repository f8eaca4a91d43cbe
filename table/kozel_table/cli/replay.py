"""`kozel replay`: a trace through the table's own code, in virtual time."""

import hashlib
import json
import re
from dataclasses import replace
from pathlib import Path

import click

from kozel_engine import KozelError, Rules, RulesError, Text, read_records
from kozel_table.base.errors import BadInput
from kozel_table.base.jsondata import Json
from kozel_table.base.text import in_language, printable, read_text, source_name
from kozel_table.cli.options import config_option, language_option, table_language
from kozel_table.deck import read_deck
from kozel_table.game.replay import Replay
from kozel_table.messages.state import MatchRecord, MatchView
from kozel_table.messages.trace import Trace, read_trace
from kozel_table.storage.export import habits_in

LARGEST_TRACE_BYTES = 50_000_000

_EMPTY = Text(
    "Cannot replay {}: it is empty. `kozel export --trace` writes a trace.",
    "Не удалось воспроизвести {}: файл пуст. Показания выгружает `kozel export --trace`.",
)
_A_RECORD = Text(
    "Cannot replay {}: it is a record, not a trace. Use `kozel check`.",
    "Не удалось воспроизвести {}: это запись партии, а не показания. Для неё есть `kozel check`.",
)
_NO_DECK = Text(
    "Cannot replay {}: it does not say which tag is which card. Give the deck with --deck.",
    "Не удалось воспроизвести {}: там не сказано, какая метка на какой карте. Укажите колоду в --deck.",
)
_BAD_HISTORY = Text(
    'The line "history" holds a deal that cannot be judged: {} Delete that line.',
    'В строке "history" есть невозможный кон: {} Удалите эту строку.',
)
_AMENDED = Text(
    "Deals taken from the history, where the readings alone give something else: {}.",
    "Коны, взятые из истории, потому что по одним показаниям выходит иначе: {}.",
)
_OTHER_HABITS = Text(
    'Left out: "habits" is damaged or from another version.', 'Пропущено: "habits" повреждены или от другой версии.'
)
_LEFT_OUT = Text("Left out: {}", "Пропущено: {}")
_ENDS_IN_A_DEAL = Text(
    "The trace ends in trick {} of a deal. --json shows its cards.",
    "Показания обрываются на взятке {}. Карты этого кона покажет --json.",
)
_NO_DEAL = Text(
    "No deal was played in this trace. Check that the deck is the table's own.",
    "В этих показаниях нет ни одного кона. Проверьте, от этого ли стола колода.",
)


@click.command()
@click.argument("trace_file", metavar="TRACE")
@click.option("--deck", "deck_file", metavar="FILE", help="The deck. An exported trace holds its own.")
@click.option("--rules", "preset", metavar="PRESET", help="Default: the trace's own rules, else classic.")
@click.option("--scanned", is_flag=True, help="The players tap their hands before play.")
@click.option("--json", "as_json", is_flag=True, help="Print one match object a line.")
@click.option("--events", is_flag=True, help="Print one event a line.")
@language_option
@config_option
def command(
    trace_file: str,
    deck_file: str | None,
    preset: str | None,
    scanned: bool,
    as_json: bool,
    events: bool,
    lang: str | None,
    config_path: Path,
) -> None:
    """Work out a game from what the readers reported. A TRACE of - is standard input."""
    if as_json and events:
        raise click.UsageError("Give --json or --events, not both.")
    trace, seed = _read(trace_file, deck_file, lang or table_language(config_path))
    try:
        rules = Rules.from_preset(preset) if preset else trace.rules
    except RulesError as error:
        raise BadInput(f"--rules: {error.problems[0][1]}") from error
    # What the history holds was judged by the trace's own rules.
    amendments = trace.amendments if not preset or rules == trace.rules else None
    played = _played(replace(trace, rules=rules, scanned=scanned or trace.scanned, amendments=amendments), seed)
    if events:
        for seq, event in enumerate(played.events, 1):
            click.echo(json.dumps(replace(event, seq=seq).to_json()))
    elif as_json:
        for match in _match_objects(played):
            click.echo(json.dumps(match))
    else:
        _print_sheets(played.records, played.last, trace.language)
        if amended := [
            str(n) for n, deal in enumerate(amendments.deals if amendments else (), 1) if type(deal) is not int
        ]:
            click.echo(in_language(_AMENDED, trace.language).format(", ".join(amended)))


def replayed_matches(trace_file: str, deck_file: str | None, language: str) -> list[Json]:
    return _match_objects(_played(*_read(trace_file, deck_file, language)))


def _read(trace_file: str, deck_file: str | None, language: str | None) -> tuple[Trace, str]:
    """The trace, with its deck and language settled, and a seed for its matches' ids."""
    text, name = read_text(trace_file, LARGEST_TRACE_BYTES, "trace"), source_name(trace_file)
    if not text.strip():
        raise BadInput(in_language(_EMPTY, language or "en").format(name))
    if "{" not in text and re.search(r"^deal\b", text, re.MULTILINE | re.IGNORECASE):
        raise BadInput(in_language(_A_RECORD, language or "en").format(name))
    trace = read_trace(text, name, language)
    language = language or trace.language
    for refused in trace.refused:
        click.echo(in_language(_LEFT_OUT, language).format(printable(in_language(refused, language))), err=True)
    deck = read_deck(deck_file).tags if deck_file else trace.deck
    if deck is None:
        raise BadInput(in_language(_NO_DECK, language).format(name))
    return replace(trace, deck=deck, language=language), hashlib.sha256(text.encode()).hexdigest()


def _played(trace: Trace, seed: str) -> Replay:
    habits = habits_in(trace)
    if trace.habits and not habits:
        click.echo(in_language(_OTHER_HABITS, trace.language), err=True)
    played = Replay(trace, habits, seed)
    if trace.amendments:
        try:
            played.amend(trace.amendments)
        except KozelError as error:
            raise BadInput(in_language(_BAD_HISTORY, trace.language).format(error)) from None
    return played


def _match_objects(played: Replay) -> list[Json]:
    matches = {record.id: record.match for record in played.records}
    if played.last.deals or not matches:
        matches[played.last.id] = played.last.to_json()
    return list(matches.values())


def _print_sheets(records: list[MatchRecord], last: MatchView, language: str) -> None:
    from kozel_table.cli.scoresheet import score_sheet

    for number, record in enumerate(records, 1):
        click.echo("\n" * (number > 1) + score_sheet(read_records(record.record)[0], number, language))
    if last.open_deal:
        click.echo(in_language(_ENDS_IN_A_DEAL, language).format(len(last.open_deal.judged.tricks)))
    elif not records:
        click.echo(in_language(_NO_DEAL, language))
