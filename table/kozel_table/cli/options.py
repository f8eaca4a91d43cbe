"""Options that several commands share."""

from pathlib import Path

import click

config_option = click.option(
    "--config",
    "config_path",
    type=click.Path(dir_okay=False, path_type=Path),
    default="table.toml",
    envvar="KOZEL_CONFIG",
    show_default=True,
    show_envvar=True,
    help="The table's config file.",
)
