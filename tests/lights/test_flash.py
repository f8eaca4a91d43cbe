import shutil
from pathlib import Path

import pytest
from click.testing import CliRunner

from kozel_drivers.pico import flash
from kozel_drivers.pico.emulator import PicoEmulator
from kozel_table.base.bundled import bundled
from kozel_table.base.errors import BadInput, Failure
from kozel_table.cli.flash import command
from kozel_table.messages.glance import Glance
from tests.support.outside import program


@pytest.fixture
def blank_pico(tmp_path):
    folder = shutil.copytree(Path(__file__).with_name("blank_pico"), tmp_path / "pico")
    shutil.copy(bundled("firmware") / "kozel_pins.py", folder)
    (folder / "flash").mkdir()
    with PicoEmulator(folder, program("micropython")) as pico:
        yield pico, folder / "flash"


def plug(root, socket, vendor, product, tty=None):
    """Lays out /sys and /dev as Linux does for a USB device."""
    device = root / "sys/bus/usb/devices" / socket
    (device / f"{socket}:1.0").mkdir(parents=True)
    (device / "idVendor").write_text(f"{vendor}\n")
    (device / "idProduct").write_text(f"{product}\n")
    if tty:
        (root / "sys/class/tty" / tty).mkdir(parents=True)
        (root / "sys/class/tty" / tty / "device").symlink_to(device / f"{socket}:1.0")
        (root / "dev/serial/by-path").mkdir(parents=True, exist_ok=True)
        (root / "dev" / tty).touch()
        (root / "dev/serial/by-path" / f"usb-{socket}").symlink_to(root / "dev" / tty)


def test_only_a_pico_with_micropython_is_found_and_by_its_socket(tmp_path):
    plug(tmp_path, "1-1", "2341", "0005", "ttyACM0")
    plug(tmp_path, "1-2", "2e8a", "0005", "ttyACM1")
    assert flash.find_picos(tmp_path / "dev", tmp_path / "sys") == [f"{tmp_path}/dev/serial/by-path/usb-1-2"]
    assert flash.model_in_bootsel(tmp_path / "sys") is None

    plug(tmp_path, "1-3", "2e8a", "000f")
    assert flash.model_in_bootsel(tmp_path / "sys") == "Pico 2"


def test_a_blank_pico_is_guided_through_bootsel_flashed_by_mpremote_and_then_lights_up(blank_pico, lights_from, mocker):
    pico, files = blank_pico
    mocker.patch.object(flash, "find_picos", side_effect=[[], [pico.path]])
    mocker.patch.object(flash, "model_in_bootsel", return_value="Pico")
    result = CliRunner().invoke(command, input="\n\n", catch_exceptions=False)

    assert "waits for MicroPython" in result.output and "BOOTSEL" in result.output
    assert "runs firmware 1" in result.output
    assert {file.name: file.read_bytes() for file in files.iterdir()} == {
        file.name: file.read_bytes() for file in bundled("firmware").glob("*.py")
    }
    lights_from(f'[lights]\ndriver = "pico"\nport = "{pico.path}"').show(Glance(pairs=(1, 0)), 0)
    pico.wait_for(lambda look: look.lit_pixels == {0, 1})


def test_somebody_elses_pico_is_left_alone_when_they_say_no(blank_pico, mocker):
    pico, files = blank_pico
    mocker.patch.object(flash, "find_picos", return_value=[pico.path])
    result = CliRunner().invoke(command, input="n\n")

    assert "Nothing was changed" in str(result.exception)
    assert not list(files.iterdir())


def test_a_copy_that_fails_gives_its_cause_and_no_traceback(blank_pico):
    pico, files = blank_pico
    (files / "kozel_link.py").symlink_to("cannot/be/written")
    error = CliRunner().invoke(command, ["--port", pico.path]).exception

    assert isinstance(error, Failure)
    assert "mpremote says" in str(error) and "Traceback" not in str(error)
    assert (files / "kozel_lamps.py").exists() and not (files / "main.py").exists()


def test_a_pico_that_the_table_is_using_is_refused_with_the_remedy(pico, lights_from):
    lights_from(f'[lights]\ndriver = "pico"\nport = "{pico.path}"').show(Glance(pairs=(1, 0)), 0)
    pico.wait_for(lambda look: look.lit_pixels)
    error = CliRunner().invoke(command, ["--port", pico.path]).exception

    assert "another program is using it" in str(error) and "stop it first" in str(error)


def test_of_several_picos_none_is_guessed(mocker):
    mocker.patch.object(flash, "find_picos", return_value=["/one", "/two"])
    error = CliRunner().invoke(command).exception

    assert isinstance(error, BadInput)
    assert error.problems == ("kozel flash --port /one", "kozel flash --port /two")
