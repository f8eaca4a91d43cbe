"""The real host driver against the real firmware files."""

import os
import select
import shutil
import subprocess
import tty

import pytest

from kozel_drivers.panel import Colour, Lamp, Rhythm
from kozel_drivers.pico import protocol
from kozel_drivers.pico.driver import firmware_version
from kozel_drivers.pico.emulator import PicoEmulator
from kozel_engine import Score
from kozel_table.base.bundled import bundled
from kozel_table.lights import sounds
from kozel_table.messages.events import MatchWon, OffenceProven
from kozel_table.messages.glance import Glance, OffenceSign
from kozel_table.messages.inputs import BUTTONS
from tests.support.outside import program

FIRMWARE = bundled("firmware")


def on(path):
    return f'[lights]\ndriver = "pico"\nport = "{path}"\n'


def violet(seat):
    return lambda look: look.lit_seats == {seat} and look.seats[seat - 1][1] == 0 and not look.lit_pixels


def green(seat):
    return lambda look: look.lit_seats == {seat} and look.seats[seat - 1][0] == 0


@pytest.fixture
def lights(lights_from, pico, heard):
    assert firmware_version(pico.path, wait_s=10) == protocol.VERSION
    lights = lights_from(on(pico.path))
    assert lights.wait_ready(10)
    return lights


@pytest.mark.parametrize("file", sorted(FIRMWARE.glob("*.py")), ids=lambda file: file.name)
def test_the_firmware_compiles_for_the_pico(file, tmp_path):
    subprocess.run([program("mpy-cross"), "-march=armv6m", "-o", tmp_path / "out.mpy", file], check=True)
    assert (tmp_path / "out.mpy").stat().st_size


@pytest.mark.parametrize("interpreter", ["micropython", "cpython"])
def test_the_pico_shows_the_turn_two_pips_a_pair_and_the_trump(lights_from, micropython, interpreter):
    with PicoEmulator(FIRMWARE, micropython if interpreter == "micropython" else None) as pico:
        lights_from(on(pico.path)).show(Glance(turn=3, pairs=(1, 2), trump="D"), 0)
        look = pico.wait_for(lambda look: green(3)(look) and look.lit_pixels)

    assert look.lit_pixels == {0, 1, 12, 13, 14, 15, 27}
    assert len({look.board[0], look.board[12], look.board[27]}) == 3


def test_the_pico_blinks_an_offence_by_itself(lights, pico):
    lights.show(Glance(offence=OffenceSign(2, 1, "S", 0.0)), 0)
    for _ in range(3):
        pico.wait_for(lambda look: look.lit_seats == {2} and look.lit_pixels == {0, 1, 25})
        pico.wait_for(lambda look: not look.lit_seats and look.lit_pixels == {0, 1})


def test_the_picos_buttons_count_once_each(lights, pico, heard):
    lights.show(Glance(turn=1), 0)
    pico.wait_for(green(1))
    for index, verb in enumerate(BUTTONS):
        pico.set_button(index, down=True)
        assert heard.button() == verb
        pico.set_button(index, down=False)
    lights.close()

    assert heard.buttons.empty()


def test_a_press_with_no_host_is_not_kept_for_later(lights_from, pico, heard):
    pico.wait_for(violet(2))
    pico.press(0)
    lights_from(on(pico.path)).show(Glance(turn=1), 0)
    pico.wait_for(green(1))
    pico.set_button(2, down=True)

    assert heard.button() == "waive"


def test_the_pico_plays_a_tune_to_its_end(lights, pico):
    lights.event(OffenceProven(1, None, None))
    pico.wait_for(lambda look: look.hz == sounds.TUNES[OffenceProven][-1].hz)
    pico.wait_for(lambda look: look.hz == 0)

    assert {look.hz for look in pico.history} == {note.hz for note in sounds.TUNES[OffenceProven]}


def test_every_tune_fits_a_line():
    for tune in [*sounds.TUNES.values(), sounds.CLICK, sounds.CHECK]:
        assert len(protocol.tune_cue(tune)) <= protocol.LINE_BYTES


@pytest.mark.parametrize("colour", Colour)
def test_no_colour_at_full_brightness_passes_the_power_budget(pico, colour):
    with open(os.open(pico.path, os.O_WRONLY | os.O_NOCTTY), "wb", buffering=0) as port:
        port.write(protocol.seats_cue((Lamp(Rhythm.STEADY, colour),) * 4, 100))
        look = pico.wait_for(lambda look: len(look.lit_seats) == 4)

    assert 5 < sum(look.seats[0]) / 255 * 20 <= 20, "mA, at 20 mA a channel"


def test_when_the_host_goes_quiet_a_violet_light_goes_round(pico):
    with open(os.open(pico.path, os.O_WRONLY | os.O_NOCTTY), "wb", buffering=0) as port:
        lamp = Lamp(Rhythm.STEADY, Colour.GREEN)
        port.write(protocol.seats_cue((lamp,) * 4, 50) + protocol.board_cue((lamp,) * 16))
        pico.wait_for(lambda look: len(look.lit_pixels) == 28)
        for seat in (1, 2, 3, 4):
            pico.wait_for(violet(seat))


def test_a_host_that_says_goodbye_leaves_the_pico_dark(lights, pico):
    lights.show(Glance(turn=1, pairs=(3, 3)), 0)
    pico.wait_for(lambda look: look.lit_pixels)
    lights.close()
    pico.wait_for(lambda look: not look.lit_seats and not look.lit_pixels)

    with pytest.raises(TimeoutError):
        pico.wait_for(lambda look: look.lit_seats, timeout_s=2.5)


def test_an_unplugged_pico_is_reported_and_picks_up_the_present_picture(lights, pico, heard):
    pico.unplug()
    assert "USB cable" in heard.fault()["en"]

    lights.show(Glance(turn=2, pairs=(1, 0)), 0)
    pico.replug()
    while heard.fault():
        pass
    pico.wait_for(lambda look: green(2)(look) and look.lit_pixels == {0, 1})


def test_a_frozen_pico_is_reported_and_never_holds_up_the_game(lights, pico, heard):
    pico.freeze()
    for step in range(5000):
        lights.show(Glance(turn=step % 4 + 1), 0)
    assert "does not answer" in heard.fault()["en"]

    lights.show(Glance(turn=1, pairs=(0, 1), match_id="next"), 0)
    pico.freeze(False)
    assert heard.fault() is None
    pico.wait_for(lambda look: green(1)(look) and look.lit_pixels == {12, 13})


def test_firmware_of_another_version_is_told_to_be_flashed(lights_from, heard, micropython, tmp_path):
    firmware = shutil.copytree(FIRMWARE, tmp_path / "firmware")
    with (firmware / "kozel_link.py").open("a") as file:
        file.write("VERSION = 99\n")
    with PicoEmulator(firmware, micropython) as pico:
        assert firmware_version(pico.path, wait_s=10) == 99
        lights_from(on(pico.path))
        fault = heard.fault()["en"]

    assert "99" in fault and "kozel flash" in fault


def test_some_other_serial_device_is_sent_nothing(lights_from, heard):
    device, host = os.openpty()
    tty.setraw(host)
    lights = lights_from(on(os.ttyname(host)))
    lights.show(Glance(turn=1), 0)
    lights.event(MatchWon("m", "A", Score(6, 0)))
    assert "does not answer" in heard.fault()["en"]
    os.write(device, b"$GPGGA,123519,4807.038,N*47\r\n" + protocol.line("press 0"))
    lights.close()

    assert select.select([device], [], [], 0.2)[0] == []
    assert heard.buttons.empty()
    os.close(device)
    os.close(host)
