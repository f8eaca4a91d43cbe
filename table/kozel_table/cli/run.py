"""`kozel run`"""

import signal
import sys
from pathlib import Path

import click

from kozel_table.cli.options import config_option

_STOP_SIGNALS = (signal.SIGTERM, signal.SIGINT)


@click.command()
@config_option
def command(config_path: Path) -> None:
    """Run the table. It reads the pads, referees, and serves the lights, MQTT and the pages."""
    for number in _STOP_SIGNALS:
        signal.signal(number, lambda *_: sys.exit(0))

    import asyncio
    import gc

    from kozel_table.base.logs import log_to_stderr
    from kozel_table.config import load_config
    from kozel_table.daemon import Daemon

    async def run() -> None:
        daemon = Daemon(config)
        for number in _STOP_SIGNALS:
            asyncio.get_running_loop().add_signal_handler(number, daemon.stop)
        await daemon.run()

    log_to_stderr()
    config = load_config(config_path)
    # A reader's thread must not wait the default 5 ms for a busy one, nor for a collection of all that was imported.
    sys.setswitchinterval(0.001)
    gc.freeze()
    asyncio.run(run())
