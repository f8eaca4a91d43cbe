"""Finds the readers and the Pico, among the ports that the person allows."""

import asyncio
import os
import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from kozel_drivers.pico.driver import firmware_version
from kozel_drivers.ports import Port, list_ports
from kozel_drivers.reader import ReaderFault, probe
from kozel_engine import Text
from kozel_table.daemon.faults import READER_RU
from kozel_table.maintenance.words import GIVEN_UP, Finding, ServiceRefusal
from kozel_table.messages.inputs import SEATS
from kozel_table.setup.terminal import Terminal

_PICO_WAIT_S = 1.0
_NO_PORTS = Text(
    "No serial port was found. Plug the adapters in; for the Pi's own UARTs, restart it after the install.",
    "Портов не найдено. Подключите переходники; для собственных UART перезапустите Pi после установки.",
)


@dataclass(frozen=True, slots=True)
class Devices:
    readers: tuple[str, ...]
    """Four, in no order yet."""
    pico: str | None


async def find_devices(terminal: Terminal, driver: str, given: Sequence[str], dev: Path) -> Devices:
    while True:
        ports = _named(given, driver, dev) if given else await _agreed(terminal, list_ports(dev))
        tried = await asyncio.gather(*(asyncio.to_thread(_try, driver, port) for port in ports))
        terminal.show_findings(finding.to_json() for _, finding in tried)
        found = [(kind, port.path) for (kind, _), port in zip(tried, ports, strict=True)]
        readers = tuple(path for kind, path in found if kind == "reader")
        if len(readers) == len(SEATS):
            return Devices(readers, next((path for kind, path in found if kind == "pico"), None))
        count = len(readers)
        terminal.say(
            Text(f"Four readers are needed, and {count} answered.", f"Нужно четыре считывателя, ответило: {count}.")
        )
        if not await terminal.confirm(Text("Look again?", "Поискать ещё раз?"), default=True):
            raise ServiceRefusal(*GIVEN_UP)


def _named(given: Sequence[str], driver: str, dev: Path) -> list[Port]:
    """By their stable names where they have any, and each only once."""
    known = {os.path.realpath(port.device): port for port in list_ports(dev)}
    ports: dict[str, Port] = {}
    for name in given:
        path = os.path.abspath(name) if driver == "pn532" or os.path.exists(name) else name
        ports.setdefault(os.path.realpath(name), known.get(os.path.realpath(name), Port(path, name, "")))
    return list(ports.values())


async def _agreed(terminal: Terminal, ports: list[Port]) -> list[Port]:
    if not ports:
        terminal.say(_NO_PORTS, "yellow")
        return []
    numbered = {str(number): port for number, port in enumerate(ports, 1)}
    for number, port in numbered.items():
        terminal.say(f"{number:>3}  {Path(port.device).name:<9} {port.description}")
    terminal.say(Text(
        "Trying a port sends it a few bytes. Leave out any that is not part of the table.",
        "При проверке в порт уходит несколько байт. Не указывайте то, что к столу не относится.",
    ))  # fmt: skip
    question = Text("Which may be tried? Type their numbers, or all", "Какие можно проверить? Введите номера или «все»")
    while True:
        words = re.findall(r"[^\s,;]+", (await terminal.ask(question)).lower())
        if words in (["all"], ["все"], ["всё"]):
            return ports
        if words and set(words) <= numbered.keys():
            return [port for number, port in numbered.items() if number in words]
        terminal.say(Text("For example: 1 2 3 4", "Например: 1 2 3 4"), "yellow")


def _try(driver: str, port: Port) -> tuple[str | None, Finding]:
    name = Text(*[Path(port.device).name] * 2)
    if _is_our_pico(port.path):
        return "pico", Finding("ok", name, Text("The Pico for the lights.", "Pico для огней."))
    if "micropython" in port.description.lower():
        text = Text("A Pico without the table's firmware.", "Pico без прошивки стола.")
        return None, Finding("warn", name, text, Text("Run `kozel flash` first.", "Сначала запустите `kozel flash`."))
    try:
        chip = probe(driver, port.path).chip
    except ReaderFault as fault:
        return None, Finding("warn", name, Text(f"No reader: {fault}.", f"Считывателя нет: {READER_RU[fault.cause]}."))
    if re.fullmatch(r"tty(USB|ACM)\d+", Path(port.path).name):
        text = Text(
            f"{chip}, but its name may change at each boot.", f"{chip}, но имя порта может меняться при загрузке."
        )
        fix = Text(
            "Check that udev is running, and plug it in again.", "Проверьте, работает ли udev, и переподключите его."
        )
        return "reader", Finding("warn", name, text, fix)
    return "reader", Finding("ok", name, Text(f"A reader: {chip}.", f"Считыватель: {chip}."))


def _is_our_pico(path: str) -> bool:
    try:
        return firmware_version(path, _PICO_WAIT_S) is not None
    except OSError:
        return False
