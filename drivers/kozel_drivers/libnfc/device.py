"""One reader opened through libnfc. A crash or a hang in C is possible here, so only the worker process uses it."""

import ctypes
import os
import re
import sys
import termios
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import Any

from kozel_drivers.ports import close_port, open_port
from kozel_drivers.reader import Cause, ReaderFault

SERIAL_DRIVERS = ("pn532_uart", "arygon", "acr122s")
CLAIMED = 0x80000000
"""libnfc marks a port as its own with this termios input flag, which outlives a process that was killed."""
TIMED_OUT, RADIO_ERROR = -6, -20


def load_library() -> Any:
    if sys.maxsize < 2**32:
        raise _unsupported("pynfc works only on a 64-bit system. Install the 64-bit Raspberry Pi OS")
    try:
        from pynfc import nfc
    except ImportError:
        raise _unsupported("pynfc is not installed. Install kozel-table with its libnfc extra") from None
    except (OSError, AttributeError):
        raise _unsupported("libnfc cannot be loaded. Run `sudo apt install libnfc6 libfreefare-dev`") from None
    return nfc


def _unsupported(problem: str) -> ReaderFault:
    return ReaderFault(Cause.UNSUPPORTED, f'{problem}, or set driver = "pn532"')


def connstring(port: str) -> tuple[str, str | None]:
    """libnfc's name for a port, and the serial device in it. Links are resolved, since by-path names hold colons."""
    named = re.fullmatch(r"(\w+)(?::(.+?)(:\d{4,7})?)?", port)
    driver, path, baud = named.groups("") if named else ("pn532_uart", port, "")
    if driver not in SERIAL_DRIVERS or not path:
        return port, None
    device = os.path.realpath(path)
    return f"{driver}:{device}{baud}", device


class Device:
    """pynfc's own `Nfc.poll` sees one tag and no removal, and its list call hides errors. These raw calls do not."""

    def __init__(self, nfc: Any, handle: Any) -> None:
        self._nfc = nfc
        self._handle = handle
        self._type_a = nfc.nfc_modulation(nfc.NMT_ISO14443A, nfc.NBR_106)
        self._target = nfc.nfc_target()
        self.name = ctypes.string_at(nfc.nfc_device_get_name(handle)).decode(errors="replace")
        _checked(nfc.nfc_initiator_init(handle))
        _checked(nfc.nfc_device_set_property_bool(handle, nfc.NP_INFINITE_SELECT, False))

    def select(self) -> str | None:
        result = self._nfc.nfc_initiator_select_passive_target(self._handle, self._type_a, None, 0, self._target)
        if not _checked(result):
            return None
        tag = self._target.nti.nai
        return bytes(tag.abtUid)[: tag.szUidLen].hex().upper() or None

    def halt(self) -> None:
        result = self._nfc.nfc_initiator_deselect_target(self._handle)
        if result != RADIO_ERROR:  # The tag may have left by now.
            _checked(result)

    def switch_field(self, on: bool) -> None:
        _checked(self._nfc.nfc_device_set_property_bool(self._handle, self._nfc.NP_ACTIVATE_FIELD, on))


def _checked(result: int) -> int:
    if result < 0:
        raise ReaderFault(Cause.SILENT if result == TIMED_OUT else Cause.GARBLED)
    return result


@contextmanager
def open_device(nfc: Any, port: str) -> Iterator[Device]:
    name, serial_path = connstring(port)
    with ExitStack() as stack:
        if serial_path:
            lock = open_port(serial_path)
            stack.callback(close_port, lock)
            _clear_claim(lock.fileno())
        context = ctypes.POINTER(nfc.nfc_context)()
        nfc.nfc_init(ctypes.byref(context))
        stack.callback(nfc.nfc_exit, context)
        handle = nfc.nfc_open(context, nfc.nfc_connstring(*os.fsencode(name)[:1023]))
        if not handle:
            if serial_path:
                raise ReaderFault(Cause.SILENT)
            raise ReaderFault(Cause.MISSING, "libnfc cannot open this reader. `nfc-scan-device` lists those it can")
        stack.callback(nfc.nfc_close, handle)
        yield Device(nfc, handle)


def _clear_claim(fd: int) -> None:
    try:
        settings = termios.tcgetattr(fd)
        settings[0] &= ~CLAIMED
        termios.tcsetattr(fd, termios.TCSANOW, settings)
    except termios.error as error:
        raise ReaderFault(Cause.MISSING) from error
