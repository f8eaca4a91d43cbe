"""`kozel check`: referees written records."""

import json
import shutil
import sys
import tempfile
from collections.abc import Sequence

import click

_OUTPUT_KEPT_IN_MEMORY_BYTES = 4_000_000
_SEATED_TWICE = {
    "en": "Warning: match {number} has {name} at two seats. Tell them apart, with an initial for example.",
    "ru": "Внимание: в партии {number} имя {name} стоит на двух местах. Добавьте, например, первую букву фамилии.",
}


@click.command("check")
@click.argument("files", metavar="FILE...", nargs=-1, required=True)
@click.option("--json", "as_json", is_flag=True, help="Print one match object a line, in place of the score sheet.")
@click.option("--lang", type=click.Choice(["en", "ru"]), default="en", help="The score sheet's language.")
def command(files: Sequence[str], as_json: bool, lang: str) -> None:
    """Referee written records and print their score sheets. A FILE of - is standard input."""
    from kozel_table.base.names import seated_twice
    from kozel_table.base.text import printable
    from kozel_table.cli.records import matches_in
    from kozel_table.cli.scoresheet import score_sheet

    # Nothing is printed until every file has proved readable, so that no script acts on half a result.
    with tempfile.SpooledTemporaryFile(_OUTPUT_KEPT_IN_MEMORY_BYTES) as out:
        for number, match in enumerate(matches_in(files, "check"), 1):
            if name := seated_twice(match.players):
                click.echo(_SEATED_TWICE[lang].format(number=number, name=printable(name)), err=True)
            text = json.dumps(match.to_json()) if as_json else "\n" * (number > 1) + score_sheet(match, number, lang)
            # UTF-8 whatever the locale: suit symbols fit in no other encoding that a Pi is likely to be set to.
            out.write(f"{text}\n".encode())
        out.seek(0)
        shutil.copyfileobj(out, sys.stdout.buffer)
        sys.stdout.buffer.flush()
