"""Finding and opening serial ports."""

import contextlib
import errno
import os
import termios
from dataclasses import dataclass
from pathlib import Path

import serial

from kozel_drivers.reader import Cause, ReaderFault

BAUD = 115200


@dataclass(frozen=True, slots=True)
class Port:
    """`path` names the socket, so it survives a reboot; `device` is what the kernel calls it today."""

    path: str
    device: str
    description: str


def list_ports(dev: Path = Path("/dev")) -> list[Port]:
    """The ports that could hold a reader or a Pico. Opens none of them."""
    by_path, by_id = _links(dev / "serial/by-path"), _links(dev / "serial/by-id")
    devices = [device for pattern in ("ttyAMA*", "ttyUSB*", "ttyACM*") for device in sorted(dev.glob(pattern))]
    # Any PC has a ttyS0. On a Pi it is the mini UART, which is on the header when it is named serial0.
    if (dev / "serial0").resolve().name == "ttyS0":
        devices.insert(0, dev / "ttyS0")
    ports = []
    for device in devices:
        real = device.resolve()
        kind = "the Pi's own UART" if device.name.startswith(("ttyAMA", "ttyS")) else "USB serial device"
        ports.append(Port(str(by_path.get(real, device)), str(device), by_id[real].name if real in by_id else kind))
    return ports


def _links(folder: Path) -> dict[Path, Path]:
    # Newer udev gives a socket two names, "usb-" and "usbv2-". The first sorts earlier, and every version has it.
    return {link.resolve(): link for link in sorted(folder.glob("*"), reverse=True)}


def open_port(path: str) -> serial.Serial:
    """Opens without blocking, and locks out other programs that ask for the lock. Raises `ReaderFault`."""
    try:
        port = serial.Serial(path, BAUD, timeout=0, write_timeout=0, exclusive=True)
    except (OSError, ValueError, termios.error) as error:
        raise _refusal(path, getattr(error, "errno", None)) from error
    shorten_latency(port)
    return port


def _refusal(path: str, code: int | None) -> ReaderFault:
    if code in (errno.EAGAIN, errno.EBUSY):
        return ReaderFault(Cause.BUSY)
    if code in (errno.EACCES, errno.EPERM):
        return ReaderFault(Cause.DENIED)
    if os.path.exists(path) and not Path(path).is_char_device():
        return ReaderFault(Cause.UNSUPPORTED, "this is not a serial port. Run `kozel setup` to find the readers")
    return ReaderFault(Cause.MISSING)


def shorten_latency(port: serial.Serial) -> None:
    """An FTDI adapter holds bytes back for 16 ms. Its kernel driver makes that 1 ms for this flag, without root."""
    with contextlib.suppress(OSError, ValueError):  # Other adapters may not know the flag, and do not need it.
        port.set_low_latency_mode(True)


def close_port(port: serial.Serial) -> None:
    # The kernel would wait 30 s for a stuck adapter to take the bytes still queued.
    with contextlib.suppress(OSError, termios.error):
        if port.out_waiting:
            port.reset_output_buffer()
    with contextlib.suppress(OSError):
        port.close()
