"""What every reader driver offers: it says which tags lie on one pad, or that it cannot tell."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Protocol, TypeAlias

DRIVERS = ("pn532", "libnfc")


class Cause(StrEnum):
    """Why a reader is out."""

    MISSING = "missing"
    BUSY = "busy"
    DENIED = "denied"
    SILENT = "silent"
    GARBLED = "garbled"
    UNSUPPORTED = "unsupported"
    CRASHED = "crashed"


ADVICE = {
    Cause.MISSING: "the device is not there. Check its cable, or run `kozel setup` if it has moved to another socket",
    Cause.BUSY: "another program has the port. Stop that program, or the kozel service",
    Cause.DENIED: "this user may not open the port. Add the user to the dialout group",
    Cause.SILENT: "the chip does not answer. Check its 5 V supply, that TX goes to RX, and that its switches say HSU",
    Cause.GARBLED: "the answers are garbled. Check the ground wire and the supply, and shorten the wires",
    Cause.UNSUPPORTED: "the driver cannot run with this device or on this machine",
    Cause.CRASHED: "the driver failed and is being started again. Please report this, with the log",
}


class ReaderFault(Exception):
    """A reader cannot be used. The message gives the cause and the remedy, in English."""

    def __init__(self, cause: Cause, detail: str = "") -> None:
        self.cause = cause
        super().__init__(detail or ADVICE[cause])


@dataclass(frozen=True, slots=True)
class Scan:
    """All the tags on the pad, as upper-case hex UIDs, oldest first. `at_s` is `time.monotonic()`."""

    at_s: float
    tags: tuple[str, ...] = field(repr=False)


@dataclass(frozen=True, slots=True)
class Outage:
    """The pad is unknown, not empty, until the next `Scan`."""

    at_s: float
    cause: Cause
    detail: str = ""


Report: TypeAlias = Callable[[Scan | Outage], None]


@dataclass(frozen=True, slots=True)
class TagStats:
    """A dropout is a tag that vanished and came straight back; `misses` are the scans that it was absent from."""

    reads: int = 0
    misses: int = 0
    dropouts: int = 0

    @property
    def read_rate(self) -> float:
        """The share of scans that saw the tag while it lay there."""
        return self.reads / (self.reads + self.misses) if self.reads else 0.0


@dataclass(frozen=True, slots=True)
class ReaderStats:
    """Counts since the reader was started. `antenna_ok` is the chip's own test: advice, and None if it has none."""

    ok: bool
    outage: Outage | None
    chip: str | None
    antenna_ok: bool | None
    scans: int
    scans_per_s: float
    errors: int
    outages: int
    tags: Mapping[str, TagStats] = field(repr=False)
    try_s: float | None = None
    """How long the chip takes for one try at finding a tag. None until it is measured, and with libnfc."""


class Reader(Protocol):
    def start(self) -> None:
        """Returns at once. The first report, a `Scan` or an `Outage`, follows by itself."""

    def stop(self) -> None:
        """Turns the antenna off and frees the port. Nothing is reported afterwards."""

    def rest(self, resting: bool) -> None:
        """While resting, the antenna is off between scans, for as long as still lets a 120 ms tap be read."""

    def stats(self) -> ReaderStats: ...


def open_reader(driver: str, port: str, report: Report) -> Reader:
    """Touches no device until `start`. `report` is called on the reader's thread at each change, and must not block."""
    if driver == "pn532":
        from kozel_drivers.pn532.driver import Pn532Reader

        return Pn532Reader(port, report)
    if driver == "libnfc":
        from kozel_drivers.libnfc.driver import LibnfcReader

        return LibnfcReader(port, report)
    raise ValueError(f"unknown reader driver {driver!r}; the choices are {', '.join(DRIVERS)}")


def probe(driver: str, port: str, timeout_s: float = 5.0) -> ReaderStats:
    """Tries a port once and lets it go. This writes to the device, so ask its owner first. Raises `ReaderFault`."""
    from queue import Empty, SimpleQueue

    reports: SimpleQueue[Scan | Outage] = SimpleQueue()
    reader = open_reader(driver, port, reports.put)
    reader.start()
    try:
        first = reports.get(timeout=timeout_s)
        if isinstance(first, Outage):
            raise ReaderFault(first.cause, first.detail)
        return reader.stats()
    except Empty:
        raise ReaderFault(Cause.SILENT) from None
    finally:
        reader.stop()
