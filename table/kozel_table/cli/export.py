"""`kozel export`"""

from pathlib import Path

import click

from kozel_table.cli.options import config_option, language_option


@click.command()
@click.argument("matches", nargs=-1, metavar="[MATCH]...")
@click.option("--list", "listing", is_flag=True, help="List the matches and their ids.")
@click.option("--trace", is_flag=True, help="Print one match's readings, for `kozel replay` (default: the last).")
@click.option("--csv", is_flag=True, help="Print the ledger.")
@language_option
@config_option
def command(
    matches: tuple[str, ...], listing: bool, trace: bool, csv: bool, lang: str | None, config_path: Path
) -> None:
    """Print stored matches as records. Safe during play.

    A MATCH is an id, the beginning of one, or `last`. With none, all are printed.
    """
    from kozel_table.config import load_config
    from kozel_table.storage import export
    from kozel_table.storage.schema import FILE_NAME, explained, snapshot

    if listing + trace + csv > 1:
        raise click.UsageError("Give only one of --list, --trace and --csv.")
    if len(matches) > (0 if listing or csv else 1 if trace else len(matches)):
        raise click.UsageError("--trace takes one match; --list and --csv take none.")
    config = load_config(config_path)
    language = lang or config.language
    with explained(config.data), snapshot(config.data / FILE_NAME) as db:
        if trace:
            texts = export.trace(db, matches[0] if matches else "last", language)
        elif listing:
            texts = export.listing(db, language)
        else:
            texts = export.ledger(db, language) if csv else export.records(db, matches, language)
        for text in texts:
            click.echo(text.encode(), nl=False)
