from pathlib import Path

import click

from kozel_table.cli.options import config_option


@click.command()
@config_option
@click.option("--hands-on/--no-hands-on", default=None, help="Also try each pad, light and button.  [default: ask]")
def command(config_path: Path, hands_on: bool | None) -> None:
    """Find faults, and say how to mend them. It checks the readers, lights, deck, broker and disk."""
    from kozel_table.config import load_config
    from kozel_table.setup.commands import converse, doctor
    from kozel_table.setup.reach import reach
    from kozel_table.setup.terminal import Terminal
    from kozel_table.storage.lock import in_use

    config = load_config(config_path)
    terminal, running = Terminal(config.language), in_use(config.data)

    async def conversation() -> bool:
        async with reach(config) as ask:
            return await doctor(terminal, ask, running=running, hands_on=hands_on)

    raise SystemExit(converse(terminal, conversation()))
