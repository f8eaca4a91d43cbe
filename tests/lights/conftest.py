import queue
import warnings

import pytest

from kozel_drivers.pico.emulator import PicoEmulator
from kozel_table.base.bundled import bundled
from kozel_table.config import parse_config
from kozel_table.lights import open_lights
from tests.support.outside import program


@pytest.fixture(scope="session")
def micropython():
    """None where it is not installed. CI must have it."""
    try:
        return program("micropython")
    except pytest.skip.Exception:
        warnings.warn("micropython is not installed, so the firmware runs under CPython", stacklevel=1)
        return None


@pytest.fixture
def pico(micropython):
    with PicoEmulator(bundled("firmware"), micropython) as emulator:
        yield emulator
    assert emulator.complaints == []


class Heard:
    def __init__(self):
        self.buttons = queue.Queue()
        self.faults = queue.Queue()

    def button(self):
        return self.buttons.get(timeout=10)

    def fault(self):
        key, text = self.faults.get(timeout=10)
        assert key == "lights"
        return text


@pytest.fixture
def heard():
    return Heard()


@pytest.fixture
def lights_from(heard, tmp_path):
    """Opens the lights as the daemon does, from the text of a config."""
    opened = []

    def lights_from(text, gpio=None):
        config = parse_config(f'[readers]\nports = ["/a", "/b", "/c", "/d"]\n{text}', tmp_path / "table.toml")
        opened.append(open_lights(config, heard.buttons.put, lambda *fault: heard.faults.put(fault), gpio))
        return opened[-1]

    yield lights_from
    for lights in opened:
        lights.close()
