"""Run by `scripts/install`, which explains the options."""

import sys
from pathlib import Path

import click

from kozel_engine import Text
from kozel_table.base.text import in_language
from kozel_table.setup.system.install import install, uninstall
from kozel_table.setup.system.root import Root, StepFailed


@click.command()
@click.option("--root", "folder", type=click.Path(exists=True, resolve_path=True, path_type=Path), required=True)
@click.option("--hotspot/--no-hotspot", default=None)
@click.option("--control/--no-control", default=None)
@click.option("--country")
@click.option("--uninstall", "remove", is_flag=True)
# By a variable, which an older release that the script runs can ignore.
@click.option("--lang", "language", envvar="KOZEL_INSTALL_LANG", default="en")
def main(
    folder: Path, hotspot: bool | None, control: bool | None, country: str | None, remove: bool, language: str
) -> None:
    root = Root(folder)
    try:
        notes = uninstall(root) if remove else install(root, hotspot=hotspot, control=control, country=country)
    except StepFailed as failure:
        sys.exit(in_language(failure.text, language))
    except OSError as error:
        en = f"{error}. Check the free space, then run ./scripts/install again."
        ru = f"{error}. Проверьте, есть ли свободное место, и снова запустите ./scripts/install"
        sys.exit(in_language(Text(en, ru), language))
    click.echo("\n".join(in_language(note, language) for note in notes))
