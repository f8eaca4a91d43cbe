"""`kozel restore`"""

from pathlib import Path

import click

from kozel_table.cli.options import config_option


@click.command()
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@config_option
def command(file: Path, config_path: Path) -> None:
    """Put back the history and the deck from a backup, and the config if there is none. Stop the table first."""
    from kozel_table.storage.restore import restore

    for line in restore(file, config_path):
        click.echo(line)
