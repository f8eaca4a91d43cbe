"""The emulated chip's commands, and the time that each takes on the air.

The times are fitted to one public log, in which a 7-byte UID took 22 ms from a cold field.
"""

import math
import random
from collections.abc import Callable
from typing import Protocol

from kozel_drivers.pn532.air import Air, Tag, TagState
from kozel_drivers.pn532.frames import FROM_CHIP, FROM_HOST, SYNTAX_ERROR, Code

POWER_UP_S = 0.005
TRY_S = 0.0019
CASCADE_LEVEL_S = 0.0085
HALT_S = 0.005
FOR_EVER = 0xFF
BAUDS = (9600, 19200, 38400, 57600, 115200, 230400, 460800, 921600, 1288000)
TYPE_A = 0x00
TIMED_OUT = b"\x01"
FIFO_DATA, REQA = 0x6339, 0x26


class Timeline(Protocol):
    """The chip's own time. Either wait raises if the host or a fault cuts the command short."""

    at_s: float

    def spend(self, seconds: float) -> None: ...

    def watch(self, until_s: float) -> None:
        """Waits like `spend`, but ends early when the tags change."""


class Chip:
    def __init__(self, air: Air, timeline: Timeline, speed: float, seed: int, try_s: float = TRY_S) -> None:
        self._air = air
        self._timeline = timeline
        self._speed = speed
        self._try_s = try_s
        self._chance = random.Random(seed)
        self._commands: dict[int, Callable[[bytes], bytes]] = {
            Code.DIAGNOSE: self._diagnose,
            Code.GET_FIRMWARE_VERSION: lambda _: bytes.fromhex("32010607"),
            Code.READ_REGISTER: self._read_registers,
            Code.WRITE_REGISTER: self._write_registers,
            Code.SET_SERIAL_BAUD_RATE: self._set_baud,
            Code.SET_PARAMETERS: lambda _: b"",
            Code.SAM_CONFIGURATION: self._configure_sam,
            Code.POWER_DOWN: self._power_down,
            Code.RF_CONFIGURATION: self._configure_rf,
            Code.IN_DATA_EXCHANGE: lambda _: TIMED_OUT,
            Code.IN_COMMUNICATE_THRU: lambda _: TIMED_OUT,
            Code.IN_DESELECT: self._halt,
            Code.IN_LIST_PASSIVE_TARGET: self._list,
            Code.IN_RELEASE: self._halt,
        }
        self.reset()

    def reset(self) -> None:
        self.asleep = True
        self.baud = 115200
        self.next_baud: int | None = None
        self._retries = FOR_EVER
        self._registers: dict[int, int] = {}
        self._air.switch(self._timeline.at_s, on=False)

    def execute(self, payload: bytes) -> bytes:
        try:
            if payload[0] != FROM_HOST:
                return SYNTAX_ERROR
            data = self._commands[payload[1]](payload[2:])
        except (LookupError, ValueError):  # An unknown command, or arguments that are missing or out of range.
            return SYNTAX_ERROR
        return bytes([FROM_CHIP, payload[1] + 1]) + data

    def _diagnose(self, args: bytes) -> bytes:
        return {0x00: args, 0x07: bytes([self._air.deaf])}[args[0]]

    def _read_registers(self, args: bytes) -> bytes:
        return bytes(self._registers.get(args[i] << 8 | args[i + 1], 0) for i in range(0, len(args), 2))

    def _write_registers(self, args: bytes) -> bytes:
        self._registers.update({args[i] << 8 | args[i + 1]: args[i + 2] for i in range(0, len(args), 3)})
        return b""

    def _set_baud(self, args: bytes) -> bytes:
        self.next_baud = BAUDS[args[0]]
        return b""

    def _configure_sam(self, args: bytes) -> bytes:
        if not 1 <= args[0] <= 4:
            raise ValueError("no such mode")
        self.asleep = False
        return b""

    def _power_down(self, _: bytes) -> bytes:
        self.asleep = True
        self._air.switch(self._timeline.at_s, on=False)
        return b"\x00"

    def _configure_rf(self, args: bytes) -> bytes:
        if args[0] == 0x01:
            self._air.switch(self._timeline.at_s, on=bool(args[1] & 1))
        elif args[0] == 0x05:
            self._retries = args[3]
        return b""

    def _halt(self, _: bytes) -> bytes:
        if any(tag.state is TagState.SELECTED for tag in self._air.tags):
            self._timeline.spend(HALT_S / self._speed)
            self._air.move(TagState.SELECTED, TagState.HALTED)
        return b"\x00"

    def _list(self, args: bytes) -> bytes:
        most, kind = args[0], args[1]
        if most not in (1, 2):
            raise ValueError("one or two targets")
        if self._air.on_since_s is None:
            self._air.switch(self._timeline.at_s, on=True)
            self._timeline.spend(POWER_UP_S / self._speed)
        if kind != TYPE_A:
            self._timeline.spend(self._patience_s())
            return b"\x00"
        tags = self._select_up_to(most)
        self._registers[FIFO_DATA] = 0 if tags else REQA  # nfcpy looks here to tell silence from a collision.
        return bytes([len(tags)]) + b"".join(
            bytes([number]) + tag.target_data(self._chance) for number, tag in enumerate(tags, 1)
        )

    def _patience_s(self) -> float:
        return math.inf if self._retries == FOR_EVER else (self._retries + 1) * self._try_s

    def _select_up_to(self, most: int) -> list[Tag]:
        """A tag left selected sits this request out, and is idle for the next. An endless request outlasts that."""
        if self._retries == FOR_EVER:
            self._air.move(TagState.SELECTED, TagState.IDLE)
        sitting_out = [tag for tag in self._air.tags if tag.state is TagState.SELECTED]
        if not any(tag.state is TagState.HALTED for tag in self._air.tags):
            self._air.fade(self._chance)
        first = self._select(self._patience_s())
        second = self._select(self._try_s) if first and most == 2 else None
        for tag in sitting_out:
            tag.state = TagState.IDLE
        return [tag for tag in (first, second) if tag]

    def _select(self, patience_s: float) -> Tag | None:
        timeline = self._timeline
        began_s = timeline.at_s
        end_s = began_s + patience_s
        while timeline.at_s < end_s:
            listeners = self._air.listeners(timeline.at_s)
            if not listeners:
                if timeline.at_s < self._air.awaited_until_s:
                    end_s = min(end_s, timeline.at_s + patience_s / self._speed)
                timeline.watch(end_s)
                continue
            ready_s = max(timeline.at_s, min(ready_s for ready_s, _ in listeners))
            next_s = began_s + math.ceil((ready_s - began_s) / self._try_s - 1e-4) * self._try_s
            if next_s > end_s - self._try_s / 2:
                timeline.spend(end_s - timeline.at_s)
                break
            # Anticollision follows the UID's bits, so the same tag wins each time.
            tag = max((tag for since_s, tag in listeners if since_s <= ready_s + 1e-6), key=lambda tag: tag.name)
            timeline.spend(next_s - timeline.at_s + tag.cascade_levels * CASCADE_LEVEL_S / self._speed)
            if tag.until_s >= timeline.at_s:
                tag.state, tag.read = TagState.SELECTED, True
                return tag
            # The tag left half-way. However long that took, it was one try.
            end_s += max(0.0, timeline.at_s - next_s - self._try_s)
        return None
