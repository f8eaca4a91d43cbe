"""`kozel replay`: a trace through the table's own code, in virtual time."""

import hashlib
import json
import re
from collections.abc import Iterable
from dataclasses import replace

import click

from kozel_engine import Rules, RulesError, read_records
from kozel_table.base.errors import BadInput
from kozel_table.base.jsondata import Json
from kozel_table.base.text import printable, read_text, source_name
from kozel_table.deck import read_deck
from kozel_table.game import Game
from kozel_table.game.replay import replay
from kozel_table.game.step import Step
from kozel_table.messages.state import MatchRecord, MatchView
from kozel_table.messages.trace import read_trace

LARGEST_TRACE_BYTES = 50_000_000


@click.command()
@click.argument("trace_file", metavar="TRACE")
@click.option("--deck", "deck_file", metavar="FILE", help="The deck. An exported trace holds its own.")
@click.option("--rules", "preset", metavar="PRESET", help="Default: the trace's own rules, else classic.")
@click.option("--scanned", is_flag=True, help="The players tap their hands before play.")
@click.option("--json", "as_json", is_flag=True, help="Print one match object a line.")
@click.option("--events", is_flag=True, help="Print one event a line.")
def command(
    trace_file: str, deck_file: str | None, preset: str | None, scanned: bool, as_json: bool, events: bool
) -> None:
    """Work out a game from what the readers reported. A TRACE of - is standard input."""
    if as_json and events:
        raise click.UsageError("Give --json or --events, not both.")
    game, steps = _replaying(trace_file, deck_file, preset, scanned)
    if events:
        for seq, event in enumerate((event for step in steps for event in step.events), 1):
            click.echo(json.dumps(replace(event, seq=seq).to_json()))
    elif as_json:
        for match in _match_objects(_records(steps), game.state().match):
            click.echo(json.dumps(match))
    else:
        _print_sheets(_records(steps), game.state().match)


def replayed_matches(trace_file: str, deck_file: str | None) -> list[Json]:
    game, steps = _replaying(trace_file, deck_file)
    return _match_objects(_records(steps), game.state().match)


def _replaying(
    trace_file: str, deck_file: str | None, preset: str | None = None, scanned: bool = False
) -> tuple[Game, Iterable[Step]]:
    """The game moves on as the steps are taken."""
    text, name = read_text(trace_file, LARGEST_TRACE_BYTES, "trace"), source_name(trace_file)
    if not text.strip():
        raise BadInput(f"Cannot replay {name}: it is empty. `kozel export --trace` writes a trace.")
    if "{" not in text and re.search(r"^deal\b", text, re.MULTILINE | re.IGNORECASE):
        raise BadInput(f"Cannot replay {name}: it is a record, not a trace. Use `kozel check`.")
    trace = read_trace(text, name)
    for refused in trace.refused:
        click.echo(f"Left out: {printable(refused)}", err=True)
    deck = read_deck(deck_file).tags if deck_file else trace.deck
    if deck is None:
        raise BadInput(f"Cannot replay {name}: it does not say which tag is which card. Give the deck with --deck.")
    try:
        rules = Rules.from_preset(preset) if preset else trace.rules or Rules()
    except RulesError as error:
        raise BadInput(f"--rules: {error.problems[0][1]}") from error
    game = Game(deck, rules, scanned=scanned or trace.scanned, seed=hashlib.sha256(text.encode()).hexdigest())
    return game, replay(game, trace.inputs)


def _records(steps: Iterable[Step]) -> list[MatchRecord]:
    newest = {record.id: record for step in steps if step.save for record in (*step.save.earlier, *step.save.matches)}
    return [record for record in newest.values() if record.deal_count]


def _match_objects(records: list[MatchRecord], last: MatchView) -> list[Json]:
    matches = {record.id: record.match for record in records}
    if last.deals or not matches:
        matches[last.id] = last.to_json()
    return list(matches.values())


def _print_sheets(records: list[MatchRecord], last: MatchView) -> None:
    from kozel_table.cli.scoresheet import score_sheet

    for number, record in enumerate(records, 1):
        click.echo("\n" * (number > 1) + score_sheet(read_records(record.record)[0], number, "en"))
    if last.open_deal:
        click.echo(f"The trace ends in trick {len(last.open_deal.judged.tricks)} of a deal. --json shows its cards.")
    elif not records:
        click.echo("No deal was played in this trace. Check that the deck is the table's own.")
