"""`kozel analyse`: judges each play of written records."""

import json
import sys
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

import click

if TYPE_CHECKING:
    from kozel_engine import Analysis, Match


@click.command("analyse")
@click.argument("files", metavar="FILE...", nargs=-1, required=True)
@click.option("--json", "as_json", is_flag=True, help="Print one match object a line, with each deal's analysis.")
@click.option("--lang", type=click.Choice(["en", "ru"]), default="en", help="The report's language.")
@click.option(
    "--seconds", type=click.IntRange(1, 1_000_000), default=300, show_default=True, help="The longest for one deal."
)
def command(files: Sequence[str], as_json: bool, lang: str, seconds: int) -> None:
    """Judge each play of written records. A FILE of - is standard input."""
    from kozel_table.cli.coach_report import coach_report
    from kozel_table.cli.records import matches_in

    # Every file is read first, so that no script acts on half a result, and nobody waits to hear of a typing error.
    for number, match in enumerate(list(matches_in(files, "analyse")), 1):
        analyses = _analyses(match, number, seconds)
        for line in [_json_line(match, analyses)] if as_json else coach_report(match, number, analyses, lang):
            # UTF-8 whatever the locale, as for a score sheet.
            sys.stdout.buffer.write(f"{line}\n".encode())
            sys.stdout.buffer.flush()


def _analyses(match: "Match", match_number: int, seconds: int) -> Iterator["Analysis | None"]:
    from kozel_table.thinking.jobs import analyse_within

    for number in range(1, len(match.deals) + 1):
        analysis = analyse_within(match, number, seconds)
        if analysis and not analysis.complete:
            place, count = f"Match {match_number}, deal {number}", len(analysis.plays)
            click.echo(f"{place}: only the last {count} plays were judged in {seconds} s. Raise --seconds.", err=True)
        yield analysis


def _json_line(match: "Match", analyses: Iterator["Analysis | None"]) -> str:
    data = match.to_json()
    for deal, analysis in zip(data["deals"], analyses, strict=True):
        deal |= analysis.to_json() if analysis else {}
    return json.dumps(data)
