"""The host's end of the Pico's line protocol, which firmware/kozel_panel.py describes. No I/O."""

import binascii
import re
from dataclasses import dataclass

from kozel_drivers.panel import BUTTONS, Lamp, Tune

VERSION = 1
LINE_BYTES = 160

_MESSAGE = re.compile(rb"(?P<body>(?P<verb>kozel|press) (?P<number>\d{1,6})(?: [ -)+-~]*)?)\*(?P<sum>[0-9a-f]{4})\Z")
"""Words after the number are left for later firmware. Noise may come before it, as when the Pico starts."""


@dataclass(frozen=True, slots=True)
class Beat:
    version: int


@dataclass(frozen=True, slots=True)
class Press:
    button: int


def line(body: str) -> bytes:
    """The first newline ends whatever half line the Pico still holds."""
    return b"\n%b*%b\n" % (body.encode(), _checksum(body.encode()))


def seats_cue(lamps: tuple[Lamp, ...], brightness_percent: int) -> bytes:
    return line(f"seats {brightness_percent} {_lamps(lamps)}")


def board_cue(lamps: tuple[Lamp, ...]) -> bytes:
    return line(f"board {_lamps(lamps)}")


def tune_cue(tune: Tune) -> bytes:
    return line(" ".join(["tune", *(f"{note.hz}:{note.ms}" for note in tune)]))


def _lamps(lamps: tuple[Lamp, ...]) -> str:
    return "".join(f"{lamp.rhythm.value:03x}{lamp.colour.value}" for lamp in lamps)


def _checksum(body: bytes) -> bytes:
    return b"%04x" % (binascii.crc32(body) & 0xFFFF)


BYE = line("bye")


class LineDecoder:
    def __init__(self) -> None:
        self.pending = b""

    def feed(self, data: bytes) -> list[Beat | Press]:
        *lines, rest = re.split(rb"[\r\n]", self.pending + data)
        self.pending = rest[-LINE_BYTES:]
        return [message for text in lines if (message := _message(text[-LINE_BYTES:]))]


def _message(text: bytes) -> Beat | Press | None:
    match = _MESSAGE.search(text)
    if not match or match["sum"] != _checksum(match["body"]):
        return None
    number = int(match["number"])
    if match["verb"] == b"kozel":
        return Beat(number)
    return Press(number) if number < BUTTONS else None
