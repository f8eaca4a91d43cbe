"""`kozel check`: referees written records."""

import json
import shutil
import sys
import tempfile
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

import click

from kozel_table.base.errors import BadInput

if TYPE_CHECKING:
    from kozel_engine import Match

LARGEST_RECORD_BYTES = 20_000_000
_OUTPUT_KEPT_IN_MEMORY_BYTES = 4_000_000


@click.command("check")
@click.argument("files", metavar="FILE...", nargs=-1, required=True)
@click.option("--json", "as_json", is_flag=True, help="Print one match object a line, in place of the score sheet.")
@click.option("--lang", type=click.Choice(["en", "ru"]), default="en", help="The score sheet's language.")
def command(files: Sequence[str], as_json: bool, lang: str) -> None:
    """Referee written records and print their score sheets. A FILE of - is standard input."""
    from kozel_table.cli.scoresheet import score_sheet

    problems: list[str] = []
    # Nothing is printed until every file has proved readable, so that no script acts on half a result.
    with tempfile.SpooledTemporaryFile(_OUTPUT_KEPT_IN_MEMORY_BYTES) as out:
        for number, match in enumerate(_matches(files, problems), 1):
            text = json.dumps(match.to_json()) if as_json else "\n" * (number > 1) + score_sheet(match, number, lang)
            # UTF-8 whatever the locale: suit symbols fit in no other encoding that a Pi is likely to be set to.
            out.write(f"{text}\n".encode())
        if problems:
            raise BadInput(f"Cannot check: {len(problems)} problem{'s' * (len(problems) > 1)}", problems)
        out.seek(0)
        shutil.copyfileobj(out, sys.stdout.buffer)
        sys.stdout.buffer.flush()


def _matches(files: Sequence[str], problems: list[str]) -> Iterator["Match"]:
    from kozel_engine import RecordError, iter_records
    from kozel_table.base.text import read_text, source_name

    for file in files:
        try:
            text = read_text(file, LARGEST_RECORD_BYTES, "record")
            if text.lstrip().startswith("{"):
                raise BadInput(f"{source_name(file)} is JSON, not a record. If it is a trace, use `kozel replay`.")
            yield from iter_records(text)
        except RecordError as error:
            problems += (f"{source_name(file)}, line {line}: {message}" for line, message in error.problems)
        except BadInput as error:
            problems.append(str(error))
