from pathlib import Path

import click

from kozel_table.cli.options import config_option


@click.command()
@config_option
def command(config_path: Path) -> None:
    """Teach the table its cards. It takes a pack, one new card, or a control card."""
    from kozel_table.config import load_config
    from kozel_table.setup.commands import converse, enrol
    from kozel_table.setup.reach import reach
    from kozel_table.setup.terminal import Terminal

    config = load_config(config_path)
    terminal = Terminal(config.language)

    async def conversation() -> bool:
        async with reach(config) as ask:
            return await enrol(terminal, ask)

    raise SystemExit(converse(terminal, conversation()))
