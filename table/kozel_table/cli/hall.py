"""`kozel hall`"""

import os
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from kozel_table.base.errors import BadInput

if TYPE_CHECKING:
    from kozel_table.config import MqttConfig

PASSWORD_VARIABLE = "KOZEL_MQTT_PASSWORD"
_SOURCES = {"host": "--broker", "user": "--user", "password": PASSWORD_VARIABLE}


@click.command()
@click.option("--broker", metavar="HOST", default="127.0.0.1", show_default=True, help="The tables' MQTT broker.")
@click.option("--mqtt-port", metavar="N", type=click.IntRange(1, 65535), help="Default: 1883, or 8883 with TLS.")
@click.option("--user", help=f"The hall's account there. Put its password in {PASSWORD_VARIABLE}.")
@click.option("--tls", is_flag=True, help="Connect with TLS.")
@click.option(
    "--ca-file",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="Trust this certificate, not the system's. Implies --tls.",
)
@click.option("--host", default="0.0.0.0", show_default=True, help="The address to serve the page on.")
@click.option(
    "--port", metavar="N", type=click.IntRange(0, 65535), default=8090, show_default=True, help="For the page."
)
@click.option(
    "--data",
    type=click.Path(file_okay=False, path_type=Path),
    default="hall-data",
    show_default=True,
    help="The folder for the results, the roster and the PIN.",
)
def command(host: str, port: int, data: Path, **broker_options: Any) -> None:
    """Serve one page for a club of tables. It follows their broker, and keeps the evening's standings."""
    import asyncio

    from kozel_table.base.logs import log_to_stderr

    broker = _broker(**broker_options)
    log_to_stderr()
    asyncio.run(_serve(broker, data, host, port))


def _broker(broker: str, mqtt_port: int | None, user: str | None, tls: bool, ca_file: Path | None) -> "MqttConfig":
    from pydantic import ValidationError

    from kozel_table.config import MqttConfig

    tls = tls or ca_file is not None
    password = (os.environ.get(PASSWORD_VARIABLE) or None) if user else None
    port = mqtt_port or (8883 if tls else 1883)
    try:
        return MqttConfig(host=broker, port=port, user=user, password=password, tls=tls, ca_file=ca_file)
    except ValidationError as error:
        keys = [str(detail["loc"][0]) for detail in error.errors()]
        problems = [f"{_SOURCES[key]}: give {MqttConfig.model_fields[key].description}." for key in keys]
        raise BadInput("Cannot start the hall.", problems) from None


async def _serve(broker: "MqttConfig", data: Path, host: str, port: int) -> None:
    import asyncio
    import signal

    from kozel_table.daemon.pin import FILE_NAME, folder_pin
    from kozel_table.hall import serve_hall

    stop = asyncio.Event()
    for number in (signal.SIGINT, signal.SIGTERM):
        asyncio.get_running_loop().add_signal_handler(number, stop.set)
    pin = folder_pin(data)
    async with serve_hall(broker, data, host=host, port=port, pin=pin) as site:
        click.echo(f"Kozel hall: {site.url}")
        # Anything but a terminal may be a log.
        click.echo(f"PIN: {pin}" if sys.stdout.isatty() else f"The PIN is in {data / FILE_NAME}")
        await stop.wait()
