"""Run by `scripts/install`, which explains the options."""

from pathlib import Path

import click

from kozel_table.base.errors import Failure
from kozel_table.setup.system.install import install, uninstall
from kozel_table.setup.system.root import Root


@click.command()
@click.option("--root", "folder", type=click.Path(exists=True, resolve_path=True, path_type=Path), required=True)
@click.option("--hotspot/--no-hotspot", default=None)
@click.option("--control/--no-control", default=None)
@click.option("--country")
@click.option("--uninstall", "remove", is_flag=True)
def main(folder: Path, hotspot: bool | None, control: bool | None, country: str | None, remove: bool) -> None:
    root = Root(folder)
    try:
        notes = uninstall(root) if remove else install(root, hotspot=hotspot, control=control, country=country)
    except Failure as failure:
        raise click.ClickException(str(failure)) from None
    except OSError as error:
        raise click.ClickException(f"{error}. Check the free space, then run ./scripts/install again.") from None
    click.echo("\n".join(notes))
