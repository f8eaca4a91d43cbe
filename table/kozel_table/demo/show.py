"""Runs the whole demo: the broker, one table or a club of them, and the terminal."""

import asyncio
import contextlib
import errno
import io
import logging
import resource
import signal
import socket
import sys
import tempfile
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import segno
from rich.console import Console
from rich.live import Live
from rich.text import Text

from kozel_table.base.address import join_url
from kozel_table.base.errors import Failure
from kozel_table.config import MqttConfig, WebConfig
from kozel_table.daemon.pin import new_pin
from kozel_table.demo import broker
from kozel_table.demo.narrator import Narrator, draw_lights
from kozel_table.demo.table import DemoTable, Plan
from kozel_table.hall import serve_hall

_NAMES = ("Anna", "Boris", "Vera", "Gleb", "Dasha", "Egor", "Zoya", "Ilya", "Katya", "Lev", "Masha", "Nikita")
_USUAL_WEB_PORT, _USUAL_MQTT_PORT = 8080, 1883
_PORT_ERRORS = (errno.EADDRINUSE, errno.EACCES)


@dataclass(frozen=True, slots=True)
class Options:
    host: str
    port: int | None
    mqtt_port: int | None
    seed: int
    speed: float
    level: str
    tables: int


class _Terminal(Console):
    def on_broken_pipe(self) -> None:
        """rich would raise SystemExit in the middle of the daemon's work."""
        with contextlib.suppress(SystemExit):
            super().on_broken_pipe()
        signal.raise_signal(signal.SIGTERM)


def run(options: Options) -> None:
    """Returns after SIGINT or SIGTERM."""
    # The narration tells of the faults that the simulation plans.
    logging.basicConfig(level=logging.ERROR, format="%(name)s: %(message)s")
    for chatty in ("amqtt", "transitions"):
        logging.getLogger(chatty).setLevel(logging.CRITICAL)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
    _allow_open_files(200 + 80 * options.tables)
    with tempfile.TemporaryDirectory(prefix="kozel-demo-") as folder:
        asyncio.run(_until_signal(options, Path(folder)))


async def _until_signal(options: Options, folder: Path) -> None:
    show = asyncio.create_task(_show(options, folder))

    def stop() -> None:
        if not show.cancelling():  # A second Ctrl+C must not cut the tidying short.
            show.cancel()

    for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        asyncio.get_running_loop().add_signal_handler(number, stop)
    with contextlib.suppress(asyncio.CancelledError):
        await show


async def _show(options: Options, folder: Path) -> None:
    console = _Terminal(highlight=False, markup=False, soft_wrap=True)
    port = _choose_port(options.host, options.port, _USUAL_WEB_PORT, "--port")
    mqtt_port = _choose_port(broker.HOST, options.mqtt_port, _USUAL_MQTT_PORT, "--mqtt-port")
    mqtt = MqttConfig(host=broker.HOST, port=mqtt_port, commands=True)
    pin = new_pin()
    async with broker.embedded_broker(mqtt_port), contextlib.AsyncExitStack() as stack:
        tables = [DemoTable(folder / plan.name, plan) for plan in _plans(options, port, pin, mqtt)]
        if options.tables > 1:
            await stack.enter_async_context(serve_hall(mqtt, folder / "hall", host=options.host, port=port, pin=pin))
        try:
            async with asyncio.TaskGroup() as group:
                for table in tables:
                    group.create_task(table.run())
                for table in tables:
                    await table.ready.wait()
                _welcome(console, options, join_url(options.host, port), mqtt_port, tables)
                _narrate(console, tables, stack)
        except* Failure as failures:
            raise failures.exceptions[0] from None


def _plans(options: Options, port: int, pin: str, mqtt: MqttConfig) -> list[Plan]:
    plans = []
    for number in range(1, options.tables + 1):
        name = "demo" if options.tables == 1 else f"table-{number:02}"
        web = WebConfig(host=options.host, port=port if options.tables == 1 else 0, pin=pin)
        players = [_player(index) for index in range(4 * number - 4, 4 * number)]
        plans.append(Plan(name, players, options.level, f"{options.seed} {number}", options.speed, web, mqtt))
    return plans


def _player(index: int) -> str:
    family, name = divmod(index, len(_NAMES))
    return f"{_NAMES[name]} {chr(ord('A') + family)}." if family else _NAMES[name]


def _welcome(console: Console, options: Options, url: str, mqtt_port: int, tables: Sequence[DemoTable]) -> None:
    console.print(f"Kozel Table demo: {url}", style="bold")
    console.print(_qr_code(url, console.encoding))
    console.print(f"PIN: {tables[0].daemon.pin}")
    console.print(f"MQTT: {broker.HOST}:{mqtt_port}, topics under kozel/")
    console.print(f"Seed: {options.seed}, table: {options.level}, speed: {options.speed:g}")
    for table in tables if len(tables) > 1 else ():
        console.print(f"{table.plan.name}: {join_url(options.host, table.daemon.web_port)}")
    if _is_loopback(options.host):
        console.print("Only this computer can open the page. To let phones on your network in, add --host 0.0.0.0")
    console.print("Ctrl+C ends the demo.\n")


def _qr_code(url: str, encoding: str) -> Text:
    code = io.StringIO()
    segno.make(url, micro=False).terminal(code, compact=encoding.startswith("utf"), border=2)
    # Its own colours: a phone cannot read the code in negative, which a light terminal would draw.
    return Text.from_ansi(code.getvalue().rstrip("\n"), style="bright_white on black")


def _narrate(console: Console, tables: Sequence[DemoTable], stack: contextlib.AsyncExitStack) -> None:
    for table in tables:
        narrator = Narrator(console, table.daemon, table.plan.name if len(tables) > 1 else "")
        table.daemon.subscribe(narrator)
        table.evening.scene.tell = narrator.aside
        table.on_speech = narrator.quote
        table.go.set()
    if console.is_terminal and len(tables) == 1:
        gpio = tables[0].hardware.gpio
        lights = Live(
            get_renderable=lambda: draw_lights(gpio.look), console=console, refresh_per_second=12, transient=True
        )
        stack.enter_context(lights)


def _choose_port(host: str, asked: int | None, usual: int, flag: str) -> int:
    """With no port asked for, the usual one if it is free, else any."""
    if asked is None:
        with contextlib.suppress(OSError):
            return _try_port(host, usual)
    try:
        return _try_port(host, asked or 0)
    except OSError as error:
        remedy = (
            "Give an address of this computer with --host"
            if error.errno not in _PORT_ERRORS
            else f"Give another {flag}"
        )
        raise Failure(f"Cannot listen on {host}, port {asked or usual}: {error.strerror}. {remedy}.") from None


def _try_port(host: str, port: int) -> int:
    with socket.socket(socket.AF_INET6 if ":" in host else socket.AF_INET) as probe:
        probe.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        probe.bind((host, port))
        return int(probe.getsockname()[1])


def _is_loopback(host: str) -> bool:
    return host == "localhost" or host == "::1" or host.startswith("127.")


def _allow_open_files(wanted: int) -> None:
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    if 0 <= soft < wanted:
        resource.setrlimit(resource.RLIMIT_NOFILE, (wanted if hard < 0 else min(wanted, hard), hard))
