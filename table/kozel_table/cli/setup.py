from pathlib import Path

import click

from kozel_table.cli.options import config_option


@click.command()
@config_option
@click.option("--port", "ports", metavar="PATH", multiple=True, help="Try only this port. Give it once for each.")
@click.option("--driver", type=click.Choice(["pn532", "libnfc"]), help="The readers' driver.  [default: pn532]")
def command(config_path: Path, ports: tuple[str, ...], driver: str | None) -> None:
    """Set up a table by answering questions. It finds the readers and lights, and writes the config."""
    from kozel_table.setup.commands import converse
    from kozel_table.setup.terminal import Terminal
    from kozel_table.setup.wizard import run_setup

    terminal = Terminal()
    raise SystemExit(converse(terminal, run_setup(terminal, config_path, driver=driver, ports=ports)))
