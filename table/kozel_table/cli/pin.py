"""`kozel pin`"""

from pathlib import Path

import click

from kozel_table.cli.options import config_option


@click.command()
@config_option
def command(config_path: Path) -> None:
    """Show the PIN that phones need to change anything."""
    from kozel_table.config import load_config
    from kozel_table.daemon.pin import table_pin

    click.echo(table_pin(load_config(config_path)))
