"""`kozel restore`"""

from pathlib import Path

import click

from kozel_table.cli.options import config_option


@click.command()
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@config_option
def command(file: Path, config_path: Path) -> None:
    """Put a backup in place. The table must not be running.

    The history and the deck are replaced, and the old ones are kept. The config is restored only if there is none.
    """
    from kozel_table.storage.restore import restore

    for line in restore(file, config_path):
        click.echo(line)
