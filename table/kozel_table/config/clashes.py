"""Values that are each right alone, and wrong together."""

import os
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from kozel_table.config.model import LightsConfig
from kozel_table.config.problems import Problem, plain

Sections = Mapping[str, Mapping[str, Any]]

_UART_PINS = [0, 1, 4, 5, 8, 9, 12, 13]
_FIRST_UART_PINS = [14, 15]
_FIRST_UART_PORTS = {"/dev/ttyS0", "/dev/ttyAMA0", "/dev/serial0"}


def clashes(right: Sections, typed: Sections) -> Iterator[Problem]:
    """`right` holds the keys that passed alone; `typed` also those that did not, which are reported already."""
    ports = right.get("readers", {}).get("ports", ())
    lights = LightsConfig.model_validate(right.get("lights", {}))
    yield from _shared_ports(ports)
    if lights.driver == "gpio":
        yield from _shared_pins(_pins_in_use(lights, right, typed), ports)
    if lights.driver == "pico":
        yield from _pico(lights, ports, typed["lights"])
    if "command" in right.get("voice", {}):
        for key in sorted(right["voice"].keys() - {"command"}):
            yield Problem("voice", key, "it is for espeak-ng alone. Remove it, and give your command its own options.")
    yield from _account(right.get("mqtt", {}), typed.get("mqtt", {}))


def _listed(items: list[str]) -> str:
    return f"{', '.join(items[:-1])} and {items[-1]} {'both' if len(items) == 2 else 'all'}"


def _shared_ports(ports: tuple[str, ...]) -> Iterator[Problem]:
    seats: dict[str, list[str]] = defaultdict(list)
    for seat, port in enumerate(ports, 1):
        # Two names can be links to one device.
        seats[os.path.realpath(port) if port.startswith("/") else port].append(str(seat))
    for port, users in seats.items():
        if len(users) > 1:
            remedy = "Let `kozel setup` match the readers to the seats."
            yield Problem("readers", "ports", f"seats {_listed(users)} use {plain(port)}. {remedy}")


def _pins_in_use(lights: LightsConfig, right: Sections, typed: Sections) -> Iterator[tuple[int, str, str, str]]:
    """Each pin with its section, its key and the words for it. A mistyped key does not fall back to its default."""
    mistyped = set(typed["lights"]) - set(right["lights"])
    if "seats" not in mistyped:
        yield from ((pin, "lights", "seats", f"seat {seat}") for seat, pin in enumerate(lights.seats, 1))
    for key in ("data", "clock", "latch", "buzzer"):
        if key not in mistyped and (pin := getattr(lights, key)) is not None:
            yield pin, "lights", key, key
    yield from ((pin, "buttons", key, f"the {key} button") for key, pin in right.get("buttons", {}).items())


def _shared_pins(uses: Iterable[tuple[int, str, str, str]], ports: tuple[str, ...]) -> Iterator[Problem]:
    taken = _UART_PINS * any(port.startswith("/dev/ttyAMA") for port in ports)
    taken += _FIRST_UART_PINS * bool(_FIRST_UART_PORTS.intersection(ports))
    labels: dict[int, str] = {}
    for pin, section, key, label in uses:
        if pin in labels:
            yield Problem(section, key, f"{labels[pin]} and {label} both use pin {pin}. Give each a pin of its own.")
        elif pin in taken:
            yield Problem(section, key, f"pin {pin} carries a reader's UART. Give a pin that is not in {taken}.")
        labels.setdefault(pin, label)


def _pico(lights: LightsConfig, ports: tuple[str, ...], typed: Mapping[str, Any]) -> Iterator[Problem]:
    if "port" not in typed:
        yield Problem("lights", "port", "missing. Give the Pico's serial port in quotes, or run `kozel setup`.")
    elif lights.port in ports:
        seat = ports.index(lights.port) + 1
        yield Problem("lights", "port", f"this is the reader of seat {seat}. Give the Pico's own port.")


def _account(mqtt: Mapping[str, Any], typed: Mapping[str, Any]) -> Iterator[Problem]:
    if "password" in typed and "user" not in typed:
        yield Problem("mqtt", "user", "missing. Give the account that the password belongs to.")
    if "ca_file" in mqtt and typed.get("tls", False) is False:
        yield Problem("mqtt", "ca_file", "it is used only with TLS. Add `tls = true`.")
