import pytest

from kozel_drivers.libnfc.device import load_library
from kozel_drivers.pn532.emulator import Pn532Emulator
from kozel_drivers.reader import DRIVERS, ReaderFault
from tests.readers.bench import Watched
from tests.support.outside import missing


@pytest.fixture
def chip(tmp_path):
    # A name like those in /dev/serial/by-path, whose colons would break a connstring.
    with Pn532Emulator(tmp_path / "pci-0000:01:00.0-usb-0:1.2:1.0-port0") as emulator:
        yield emulator


@pytest.fixture
def libnfc():
    try:
        load_library()
    except ReaderFault as fault:
        missing(str(fault))


@pytest.fixture(params=DRIVERS)
def driver(request):
    if request.param == "libnfc":
        request.getfixturevalue("libnfc")
    return request.param


@pytest.fixture
def seat(driver, chip):
    with Watched(driver, chip.path) as watched:
        watched.sees()
        yield watched
