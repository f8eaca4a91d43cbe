"""`kozel demo`."""

import math
import random

import click

from kozel_table.simulation.habits import LEVELS

_PORT = click.IntRange(0, 65535)


@click.command("demo")
@click.option("--port", type=_PORT, help="For the page; 0 is any free one.  [default: 8080 if it is free]")
@click.option("--mqtt-port", type=_PORT, help="For the broker; 0 is any free one.  [default: 1883 if it is free]")
@click.option("--host", default="127.0.0.1", show_default=True, help="Where the page listens; 0.0.0.0 lets phones in.")
@click.option("--seed", type=int, help="The same seed deals the same cards.  [default: random]")
@click.option("--speed", type=click.FloatRange(0.1, 1000), default=1.0, help="Times faster than life, at most.")
@click.option(
    "--table",
    "level",
    type=click.Choice(list(LEVELS), case_sensitive=False),
    default="tidy",
    show_default=True,
    help="How the players handle their cards.",
)
@click.option("--tables", type=click.IntRange(1, 16), default=1, help="More than one makes a club, with its hall page.")
def command(
    port: int | None, mqtt_port: int | None, host: str, seed: int | None, speed: float, level: str, tables: int
) -> None:
    """Watch or join simulated players. Needs no hardware.

    The real daemon runs on four emulated readers and emulated lights, with a broker of its own.
    """
    if math.isnan(speed):
        raise click.BadParameter("give a number from 0.1 to 1000.", param_hint="--speed")
    if not host or not host.isascii() or not host.isprintable():
        raise click.BadParameter("give an address of this computer, such as 0.0.0.0.", param_hint="--host")

    from kozel_table.demo.show import Options, run

    run(Options(host, port, mqtt_port, random.randrange(10_000) if seed is None else seed, speed, level, tables))
