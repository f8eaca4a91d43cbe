"""`kozel backup`"""

from pathlib import Path

import click

from kozel_table.cli.options import config_option


@click.command()
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path), default="kozel-backup.zip")
@click.option("--force", is_flag=True, help="Replace FILE if it exists.")
@config_option
def command(file: Path, force: bool, config_path: Path) -> None:
    """Save the history, the deck and the config in FILE (default: kozel-backup.zip). Safe during play."""
    from kozel_table.config import load_config
    from kozel_table.errors import BadInput
    from kozel_table.storage.backup import write_backup
    from kozel_table.storage.schema import explained

    config = load_config(config_path)
    if file.exists() and not force:
        raise BadInput(f"{file} exists. Give another name, or --force to replace it.")
    if not file.parent.is_dir():
        raise BadInput(f"There is no folder {file.parent}. Make it, or give another path.")
    with explained(config.data):
        count = write_backup(file, config.data, deck=config.deck, config=config.path)
    click.echo(f"Saved {count} match{'es' * (count != 1)} in {file}. It holds the config's passwords: keep it private.")
