"""`kozel backup`"""

from pathlib import Path

import click

from kozel_table.cli.options import config_option


@click.command()
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path), default="kozel-backup.zip")
@click.option("--force", is_flag=True, help="Replace an older backup of that name, unless it holds more.")
@config_option
def command(file: Path, force: bool, config_path: Path) -> None:
    """Save the history, the deck and the config. Safe during play.

    FILE is kozel-backup.zip unless you name another.
    """
    from kozel_table.base.errors import BadInput
    from kozel_table.config import load_config
    from kozel_table.storage.backup import write_backup
    from kozel_table.storage.backup_file import is_backup
    from kozel_table.storage.schema import explained

    config = load_config(config_path)
    if str(file) == "-":
        raise BadInput("A backup cannot go to standard output. Give a file's name.")
    if file.exists() and not (file.is_file() and is_backup(file)) and not _is_empty_file(file):
        raise BadInput(f"{file} exists and is not a backup, so it is never replaced. Give another name.")
    if file.exists() and not force:
        raise BadInput(f"{file} exists. Give another name, or --force to replace it.")
    if not file.parent.is_dir():
        raise BadInput(f"There is no folder {file.parent}. Make it, or give another path.")
    with explained(config.data):
        written = write_backup(file, config.data, deck=config.deck, config=config.path)
    for warning in written.warnings:
        click.echo(f"Warning: {warning}", err=True)
    count = written.matches
    click.echo(f"Saved {count} match{'es' * (count != 1)} in {file}. It holds the config's passwords: keep it private.")


def _is_empty_file(path: Path) -> bool:
    """As `mktemp` leaves it."""
    return path.is_file() and path.stat().st_size == 0
