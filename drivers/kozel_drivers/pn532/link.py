"""The host's commands to a PN532, one at a time."""

import contextlib
import os
import time
from functools import cache

from kozel_drivers.pn532.frames import (
    ACK,
    FROM_CHIP,
    FROM_HOST,
    SYNTAX_ERROR,
    WAKE_UP,
    Code,
    Frame,
    FrameDecoder,
    Marker,
    encode,
)
from kozel_drivers.pn532.replies import Firmware, parse_firmware, parse_targets
from kozel_drivers.reader import Cause, ReaderFault
from kozel_drivers.supervised import SILENCE_S, Inlet

NOISE_S = 0.04
"""After noise or half a frame, the reply is probably lost: asking again is quicker than waiting."""
FIELD_OFF = b"\x01\x00"
ANTENNA_TEST = b"\x07\x2f"
"""Passes if the antenna draws between 25 and 150 mA, the widest range that the chip offers."""


class Rejected(ReaderFault):
    """The chip's error frame."""


@cache
def _request(code: Code, args: bytes) -> bytes:
    return encode(bytes([FROM_HOST, code]) + args)


class ChipLink:
    """Raises `ReaderFault` when the chip needs waking again, and `OSError` when the port has gone.

    A command's `pause_s` is slept before its answer is looked for. The ACK and the reply then cost one waking, not two.
    """

    def __init__(self, fd: int, stop_fd: int) -> None:
        self._fd = fd
        self._inlet = Inlet(fd, stop_fd)
        self._retries: int | None = None

    def wake(self) -> Firmware:
        """Brings the chip to a known state from any other: asleep, mid-command, or holding tags halted."""
        self._retries = None
        os.write(self._fd, ACK)
        self._drain()
        self._call(Code.SAM_CONFIGURATION, b"\x01", WAKE_UP)
        try:
            firmware = parse_firmware(self._call(Code.GET_FIRMWARE_VERSION))
        except ValueError:
            raise ReaderFault(Cause.GARBLED) from None
        return firmware

    def test_antenna(self) -> bool | None:
        try:
            return self._call(Code.DIAGNOSE, ANTENNA_TEST) == b"\x00"
        except Rejected:  # Some clones lack the test.
            return None

    def set_retries(self, retries: int) -> None:
        if retries != self._retries:
            self._call(Code.RF_CONFIGURATION, bytes([0x05, 0xFF, 0x01, retries]))
            self._retries = retries

    def select(self, retries: int, pause_s: float = 0.0) -> str | None:
        """The UID of one tag that is not halted. The chip replies as soon as it has one, however many the retries."""
        self.set_retries(retries)
        try:
            targets = parse_targets(self._call(Code.IN_LIST_PASSIVE_TARGET, b"\x01\x00", pause_s=pause_s))
        except ValueError:
            raise ReaderFault(Cause.GARBLED) from None
        return targets[0].uid.hex().upper() if targets else None

    def halt(self, pause_s: float = 0.0) -> None:
        """Silences the selected tag until the field drops. The status is ignored: the tag may have left by now."""
        self._call(Code.IN_DESELECT, b"\x00", pause_s=pause_s)

    def drop_field(self, pause_s: float) -> None:
        self._call(Code.RF_CONFIGURATION, FIELD_OFF, pause_s=pause_s)

    def leave(self) -> None:
        """Aborts any command and turns the antenna off, without waiting for a chip that may be dead."""
        with contextlib.suppress(OSError):
            os.write(self._fd, ACK + _request(Code.RF_CONFIGURATION, FIELD_OFF))
            time.sleep(0.01)

    def _drain(self) -> None:
        """Drops late replies to earlier commands, which would otherwise be taken for the next ones'."""
        for _ in range(16):
            if not self._inlet.read(0.003):
                return

    def _call(self, code: Code, args: bytes = b"", preamble: bytes = b"", pause_s: float = 0.0) -> bytes:
        os.write(self._fd, preamble + _request(code, args))
        deadline_s = time.monotonic() + SILENCE_S
        if pause_s:
            time.sleep(pause_s)
        return self._reply(bytes([FROM_CHIP, code + 1]), deadline_s)

    def _reply(self, prefix: bytes, deadline_s: float) -> bytes:
        """The first frame after an ACK that answers this command. Any other frame was not asked for."""
        decoder = FrameDecoder()
        acknowledged = noisy = False
        while True:
            left_s = deadline_s - time.monotonic()
            suspect = noisy or decoder.mid_frame
            data = self._inlet.read(min(left_s, NOISE_S) if suspect else left_s)
            for event in decoder.feed(data):
                if event is Marker.ACK:
                    acknowledged, noisy = True, False
                elif not (acknowledged and isinstance(event, Frame)):
                    noisy = True
                elif event.payload.startswith(prefix):
                    return event.payload[2:]
                elif event.payload == SYNTAX_ERROR:
                    raise Rejected(Cause.GARBLED)
            # The deadline is checked after one more read, so a host that was held up does not blame the chip.
            if not data or left_s < -NOISE_S:
                raise ReaderFault(Cause.GARBLED if suspect or data else Cause.SILENT)
