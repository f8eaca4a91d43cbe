"""The PN532's serial framing, for both ends of the wire. No I/O.

    normal     00  00 FF  LEN LCS              payload  DCS  00
    extended   00  00 FF  FF FF  LENM LENL LCS payload  DCS  00
    ACK        00  00 FF  00 FF  00            NACK  00  00 FF  FF 00  00

The length bytes with LCS, and the payload with DCS, each sum to 0 mod 256. The zeros around a frame vary in
number, so the decoder hunts for `00 FF`. After a bad checksum it hunts on from just past that start code, because
a good frame may begin inside a broken one.
"""

from dataclasses import dataclass, field
from enum import Enum, IntEnum

START = b"\x00\xff"
ACK = bytes.fromhex("0000ff00ff00")
NACK = bytes.fromhex("0000ffff0000")
WAKE_UP = b"\x55\x55" + bytes(14)
FROM_HOST = 0xD4
FROM_CHIP = 0xD5
SYNTAX_ERROR = b"\x7f"
MAX_PAYLOAD = 265


class Code(IntEnum):
    """The chip's commands. A reply carries its command's code plus one."""

    DIAGNOSE = 0x00
    GET_FIRMWARE_VERSION = 0x02
    READ_REGISTER = 0x06
    WRITE_REGISTER = 0x08
    SET_SERIAL_BAUD_RATE = 0x10
    SET_PARAMETERS = 0x12
    SAM_CONFIGURATION = 0x14
    POWER_DOWN = 0x16
    RF_CONFIGURATION = 0x32
    IN_DATA_EXCHANGE = 0x40
    IN_COMMUNICATE_THRU = 0x42
    IN_DESELECT = 0x44
    IN_LIST_PASSIVE_TARGET = 0x4A
    IN_RELEASE = 0x52


class Marker(Enum):
    ACK = "ack"
    NACK = "nack"
    NOISE = "noise"


@dataclass(frozen=True, slots=True)
class Frame:
    """`payload` starts with the direction byte."""

    payload: bytes = field(repr=False)


def encode(payload: bytes) -> bytes:
    size = len(payload)
    if not 0 < size <= MAX_PAYLOAD:
        raise ValueError(f"a frame holds 1 to {MAX_PAYLOAD} bytes, not {size}")
    header = _summed(bytes([size])) if size <= 0xFF else b"\xff\xff" + _summed(size.to_bytes(2))
    return b"\x00" + START + header + _summed(payload) + b"\x00"


def _summed(data: bytes) -> bytes:
    return data + bytes([-sum(data) & 0xFF])


class FrameDecoder:
    """Holds at most one unfinished frame. How the bytes are split changes only how often `NOISE` is said."""

    def __init__(self) -> None:
        self._held = b""

    @property
    def mid_frame(self) -> bool:
        return self._held.startswith(START)

    def feed(self, data: bytes) -> list[Frame | Marker]:
        held = self._held + data
        events: list[Frame | Marker] = []
        while True:
            start = held.find(START)
            if (held if start < 0 else held[:start]).strip(b"\x00"):
                events.append(Marker.NOISE)
            if start < 0:
                self._held = b"\x00" if held.endswith(b"\x00") else b""
                return events
            parsed = _parse(held, start + 2)
            if parsed is None:
                self._held = held[start:]
                return events
            events.append(parsed[0])
            held = held[parsed[1] :]


def _parse(data: bytes, at: int) -> tuple[Frame | Marker, int] | None:
    """What follows the start code, and where to go on from. None if more bytes are needed."""
    header = data[at : at + 2]
    if header == b"\x00\xff":
        return Marker.ACK, at + 2
    if header == b"\xff\x00":
        return Marker.NACK, at + 2
    first, body = (at + 2, at + 5) if header == b"\xff\xff" else (at, at + 2)
    if len(data) < body:
        return None
    size = int.from_bytes(data[first : body - 1])
    if sum(data[first:body]) & 0xFF or not 0 < size <= MAX_PAYLOAD:
        return Marker.NOISE, at
    end = body + size + 1
    if len(data) < end:
        return None
    if sum(data[body:end]) & 0xFF:
        return Marker.NOISE, at
    return Frame(data[body : end - 1]), end
