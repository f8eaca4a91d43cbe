"""`kozel flash`"""

import click

from kozel_table.base.bundled import bundled
from kozel_table.base.errors import BadInput, Failure

_BOOTSEL = """\
A new Pico needs MicroPython first. On any computer that has the internet:
  1. Download the newest .uf2 file for your board:
       Pico      https://micropython.org/download/RPI_PICO/
       Pico W    https://micropython.org/download/RPI_PICO_W/
       Pico 2    https://micropython.org/download/RPI_PICO2/
       Pico 2 W  https://micropython.org/download/RPI_PICO2_W/
  2. Hold the Pico's white BOOTSEL button, plug the Pico into that computer, and let go.
  3. A drive called RPI-RP2 or RP2350 appears. Drag the .uf2 file onto it. The drive goes away by itself.
     If no drive appears, try another cable: some carry only power.
  4. Plug the Pico into this machine, without touching the button."""


@click.command()
@click.option("--port", metavar="PATH", help="The Pico's serial port. Without it, the Pico is looked for on USB.")
def command(port: str | None) -> None:
    """Install the lights' firmware on a Raspberry Pi Pico."""
    from kozel_drivers.pico.driver import firmware_version
    from kozel_drivers.pico.flash import FlashError, install

    path = port or _find_pico()
    try:
        before = firmware_version(path, wait_s=1.0)
    except OSError as error:
        raise Failure(
            f"Cannot use {path}: {error.strerror}. Check the path and cable. If the table is running, stop it first."
        ) from error
    if before is None and not port and not click.confirm(f"Replace any program on the Pico at {path}?", default=True):
        raise Failure("Nothing was changed. Plug in only the table's Pico, and run `kozel flash` again.")
    click.echo(f"Copying the firmware to {path} ...")
    try:
        version = install(path, bundled("firmware"))
    except FlashError as error:
        raise Failure(
            f"Cannot flash {path}: {error}. Unplug the Pico, plug it in again and repeat this command.\n{_BOOTSEL}"
        ) from error
    click.echo(f"The Pico runs firmware {version}. A violet light goes round the seats until the table starts.")
    if before is None:
        click.echo("Next, run `kozel setup`.")


def _find_pico() -> str:
    from kozel_drivers.pico import flash

    while not (paths := flash.find_picos()):
        model = flash.model_in_bootsel()
        click.echo(
            f"A {model} is plugged in, and waits for MicroPython."
            if model
            else "No Pico with MicroPython is plugged in."
        )
        click.echo(_BOOTSEL)
        if not click.confirm("Look again?", default=True):
            raise Failure("Nothing was changed. Run `kozel flash` again when the Pico is plugged in.")
    if len(paths) > 1:
        raise BadInput(
            "Several Picos are plugged in. Name the table's one:", [f"kozel flash --port {p}" for p in paths]
        )
    return paths[0]
