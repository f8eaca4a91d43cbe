"""Finding a Pico on USB, and copying the firmware to it with mpremote."""

import contextlib
import subprocess
import sys
import time
from pathlib import Path

from kozel_drivers.pico.driver import firmware_version
from kozel_drivers.ports import list_ports

_VENDOR = "2e8a"
_MICROPYTHON = "0005"
_BOOTLOADERS = {"0003": "Pico", "000f": "Pico 2"}
COPY_S = 60
RESTART_S = 10


class FlashError(Exception):
    """The message gives the cause."""


def find_picos(dev: Path = Path("/dev"), sysfs: Path = Path("/sys")) -> list[str]:
    """The stable paths of Picos that run MicroPython. Opens no port."""
    return [
        port.path
        for port in list_ports(dev)
        if _product((sysfs / "class/tty" / Path(port.device).name / "device").resolve().parent) == _MICROPYTHON
    ]


def model_in_bootsel(sysfs: Path = Path("/sys")) -> str | None:
    """A blank Pico has no serial port. It shows itself as a drive."""
    products = map(_product, sorted(sysfs.glob("bus/usb/devices/*")))
    return next((_BOOTLOADERS[product] for product in products if product in _BOOTLOADERS), None)


def _product(usb_device: Path) -> str | None:
    with contextlib.suppress(OSError):
        if (usb_device / "idVendor").read_text().strip() == _VENDOR:
            return (usb_device / "idProduct").read_text().strip()
    return None


def install(path: str, firmware: Path) -> int:
    """Returns the version that the Pico announces once it has restarted."""
    # main.py goes last, so that a new Pico never starts half a firmware.
    files = sorted(firmware.glob("*.py"), key=lambda file: (file.name == "main.py", file.name))
    copies = [word for file in files for word in ("cp", str(file), f":{file.name}", "+")]
    _mpremote("connect", f"port:{path}", *copies, "reset")
    until_s = time.monotonic() + RESTART_S
    while time.monotonic() < until_s:
        # The port goes away while the Pico restarts.
        with contextlib.suppress(OSError):
            if (version := firmware_version(path, wait_s=1.0)) is not None:
                return version
        time.sleep(0.2)
    raise FlashError("the files were copied, but the firmware did not start")


def _mpremote(*arguments: str) -> None:
    command = [sys.executable, "-m", "mpremote", *arguments]
    try:
        done = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, timeout=COPY_S, check=False)
    except subprocess.TimeoutExpired:
        raise FlashError(f"copying did not end within {COPY_S} s") from None
    if done.returncode:
        lines = (done.stderr or done.stdout).decode("ascii", "replace").strip().splitlines() or ["no reason given"]
        # The last line of a traceback is "package.Class: reason".
        raise FlashError(f"mpremote says {lines[-1].partition(': ')[2] or lines[-1]!r}")
