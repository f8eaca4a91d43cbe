"""Options that several commands share."""

import os
from pathlib import Path

import click

from kozel_table.base.errors import BadInput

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

language_option = click.option("--lang", type=click.Choice(["en", "ru"]), help="Default: the table's language.")


def table_language(config_path: Path) -> str | None:
    """For a command that works without a config, and so must not fail for a bad one."""
    if not os.path.exists(config_path):
        return None
    from kozel_table.config import load_config

    try:
        return load_config(config_path).language
    except BadInput:
        return None
