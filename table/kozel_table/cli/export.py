"""`kozel export`"""

from pathlib import Path

import click

from kozel_table.cli.options import config_option


@click.command()
@click.argument("matches", nargs=-1, metavar="[MATCH]...")
@click.option("--list", "listing", is_flag=True, help="List the matches and their ids.")
@click.option("--trace", is_flag=True, help="Print one match's readings, for `kozel replay` (default: the last).")
@click.option("--csv", is_flag=True, help="Print the ledger.")
@config_option
def command(matches: tuple[str, ...], listing: bool, trace: bool, csv: bool, config_path: Path) -> None:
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
    data = load_config(config_path).data
    with explained(data), snapshot(data / FILE_NAME) as db:
        if trace:
            texts = export.trace(db, matches[0] if matches else "last")
        else:
            texts = export.listing(db) if listing else export.ledger(db) if csv else export.records(db, matches)
        for text in texts:
            click.echo(text.encode(), nl=False)
