import os
import sys
import threading
import time

import pytest

from kozel_drivers.gpio import driver
from kozel_drivers.gpio.emulator import EmulatedGpio
from kozel_drivers.gpio.library import load_gpio
from kozel_drivers.gpio.wiring import GUIDE, Wiring
from kozel_engine import Score
from kozel_table.lights.sounds import CHECK, TUNES
from kozel_table.messages.events import CardSeen, DealScored, MatchWon, OffenceProven, QueenCaught
from kozel_table.messages.glance import Glance, OffenceSign
from kozel_table.messages.inputs import BUTTONS

PLAIN = '[lights]\ndriver = "gpio"\n'
FULL = PLAIN + "buzzer = 18\n[buttons]\nundo = 19\nmisdeal = 20\nwaive = 21\nnew_match = 26\n"
FULL += "answer_yes = 6\nanswer_no = 7\n"


@pytest.fixture
def gpio():
    return EmulatedGpio()


@pytest.fixture
def lights(lights_from, gpio):
    return lights_from(FULL, gpio)


def until(condition):
    give_up_s = time.monotonic() + 10
    while not condition():
        assert time.monotonic() < give_up_s
        time.sleep(0.01)


def pitches(tune):
    return [note.hz for note in tune if note.hz]


def test_the_emulated_registers_shift_on_the_clock_and_show_on_the_latch(gpio):
    random_outputs = gpio.look.lit_outputs
    gpio.setmode(gpio.BCM)
    with pytest.raises(RuntimeError, match="OUTPUT"):
        gpio.output(24, 1)
    for pin in (24, 25, 16):
        gpio.setup(pin, gpio.OUT)
    for bit in "1000000000000101":
        gpio.output(24, int(bit))
        gpio.output(25, 1)
        gpio.output(25, 1)
        gpio.output(25, 0)
    assert gpio.look.lit_outputs == random_outputs

    gpio.output(16, 1)
    assert gpio.look.lit_outputs == {0, 2, 15}


def test_the_random_board_of_power_up_is_cleared(lights_from, gpio):
    assert gpio.look.lit_outputs
    lights_from(PLAIN, gpio)

    assert not gpio.look.lit_outputs
    assert gpio.claimed_pins == {17, 27, 22, 23, 24, 25, 16}


def test_a_turn_reaches_its_pin_on_the_callers_own_thread(lights, gpio):
    threads = []
    gpio.watch(lambda look: threads.append(threading.current_thread()))
    for seat in (1, 2, 3, 4) * 5:
        lights.show(Glance(turn=seat), 0)
        gpio.wait_for(lambda look, seat=seat: look.lit_seats == {seat})
        time.sleep(0.01)

    # The panel's thread may happen to be at the pins, and then it writes the turn itself.
    assert threads.count(threading.current_thread()) > len(threads) / 2


def test_the_board_shows_pairs_and_trump_on_other_pins_too(lights_from):
    gpio = EmulatedGpio(Wiring(seats=(5, 6, 7, 8), data=9, clock=10, latch=11))
    lights = lights_from(PLAIN + "seats = [5, 6, 7, 8]\ndata = 9\nclock = 10\nlatch = 11", gpio)
    lights.show(Glance(turn=2, pairs=(2, 3), trump="D"), 0)

    assert gpio.wait_for(lambda look: look.lit_outputs == {0, 1, 6, 7, 8, 15}).lit_seats == {2}


def test_pairs_count_up_with_no_further_call(lights, gpio):
    lights.show(Glance(), 0)
    lights.show(Glance(pairs=(0, 2)), 0)

    gpio.wait_for(lambda look: look.lit_outputs == {6, 7})


def test_undo_while_the_offence_light_blinks(lights, gpio):
    lights.show(Glance(turn=1, offence=OffenceSign(4, 2, "H", 50.0)), 50.0)
    for _ in range(2):
        gpio.wait_for(lambda look: look.lit_seats == {1, 4} and look.lit_outputs == {0, 1, 14})
        gpio.wait_for(lambda look: look.lit_seats == {1} and look.lit_outputs == {0, 1})

    lights.show(Glance(turn=3), 51.0)
    settled = gpio.wait_for(lambda look: look.lit_seats == {3} and not look.lit_outputs)
    time.sleep(0.5)
    assert gpio.look == settled


def test_closing_leaves_all_dark_silent_and_free(lights, gpio):
    lights.show(Glance(turn=1, pairs=(5, 5)), 0)
    lights.event(MatchWon("m", "A", Score(6, 0)))
    until(lambda: gpio.tones and gpio.look.lit_outputs)
    lights.close()
    lights.show(Glance(turn=2), 0)
    until(lambda: not gpio.claimed_pins)

    assert (gpio.look.lit_seats, gpio.look.lit_outputs, gpio.tones[-1]) == (set(), set(), 0)


def test_an_idle_table_only_checks_its_seat_pins_and_buttons(lights, gpio):
    lights.show(Glance(turn=1, pairs=(1, 0)), 0)
    gpio.wait_for(lambda look: look.lit_outputs)
    calls, start_s = gpio.calls, time.monotonic()
    time.sleep(1)

    assert gpio.calls - calls < 60 + (30 + 4 * 20) * (time.monotonic() - start_s)


def test_a_register_upset_by_static_is_put_right(lights_from, gpio, monkeypatch):
    monkeypatch.setattr(driver, "REFRESH_S", 0.1)
    lights_from(PLAIN, gpio).show(Glance(pairs=(1, 0)), 0)
    gpio.wait_for(lambda look: look.lit_outputs == {0})
    gpio.upset_registers(seed=3)

    gpio.wait_for(lambda look: look.lit_outputs == {0})


@pytest.mark.parametrize("edge_detection", [True, False])
def test_each_bouncing_button_counts_once(lights_from, heard, edge_detection):
    gpio = EmulatedGpio(edge_detection=edge_detection)
    lights = lights_from(FULL, gpio)
    for pin, verb in zip(GUIDE.buttons, BUTTONS, strict=True):
        gpio.set_button(pin, down=True)
        for down in (False, True) * 5:
            gpio.set_button(pin, down=down)
        assert heard.button() == verb
        gpio.set_button(pin, down=False)
    lights.close()

    assert heard.buttons.empty()


def test_two_presses_are_two_and_a_spike_or_a_stuck_button_is_none(lights_from, gpio, heard):
    gpio.set_button(26, down=True)
    lights_from(FULL, gpio)
    gpio.set_button(20, down=True)
    gpio.set_button(20, down=False)
    gpio.press(19)
    gpio.press(19)

    assert [heard.button(), heard.button()] == ["undo", "undo"]
    assert heard.buttons.empty()


def test_the_catch_is_heard_though_its_deal_ends_with_it(lights, gpio):
    lights.event(QueenCaught("A", 1))
    lights.event(DealScored(1, "catch", Score(2, 0), Score(), True, Score(2, 0)))
    until(lambda: len(gpio.tones) > len(TUNES[QueenCaught]))

    assert list(filter(None, gpio.tones)) == pitches(TUNES[QueenCaught])
    assert gpio.tones[-1] == 0


def test_a_silenced_table_sounds_only_when_tested(lights_from, gpio):
    lights = lights_from(PLAIN + "buzzer = 18\nsound = false", gpio)
    lights.event(OffenceProven(1, None, None))
    time.sleep(0.1)
    lights.test(sound=True)
    until(lambda: len(gpio.tones) > len(CHECK))

    assert list(filter(None, gpio.tones)) == pitches(CHECK)


def test_a_test_holds_the_lamps_and_a_forgotten_one_gives_them_back(lights, gpio):
    lights.test(seats=[3], outputs=[15])
    lights.show(Glance(turn=1), 0)
    assert gpio.wait_for(lambda look: look.lit_outputs == {15}).lit_seats == {3}

    lights.end_test()
    gpio.wait_for(lambda look: look.lit_seats == {1} and not look.lit_outputs)

    lights.test(seats=[2], seconds=0.1)
    gpio.wait_for(lambda look: look.lit_seats == {1})


def test_pins_that_fail_while_idle_are_reported_and_come_back_with_the_present_picture(lights, gpio, heard):
    gpio.fail(OSError("GPIO busy"))
    assert "GPIO busy" in heard.fault()["en"]

    lights.show(Glance(turn=4, pairs=(1, 0)), 0)
    gpio.fail(None)
    assert heard.fault() is None
    gpio.wait_for(lambda look: look.lit_seats == {4} and look.lit_outputs == {0})
    gpio.press(21)
    assert heard.button() == "waive"


def test_the_led_library_raises_at_start_on_an_unknown_pi_model(lights_from, heard, tmp_path, monkeypatch):
    (tmp_path / "RPi").mkdir()
    (tmp_path / "RPi/__init__.py").touch()
    (tmp_path / "RPi/GPIO.py").write_text("raise RuntimeError('Cannot determine SOC peripheral base address')")
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setenv("LG_WD", str(tmp_path))
    lights = lights_from(PLAIN)
    lights.show(Glance(turn=1), 0)
    lights.event(CardSeen(1))
    del sys.modules["RPi"]

    fault = heard.fault()
    assert "Cannot determine SOC" in fault["en"] and "Огни не горят" in fault["ru"]
    assert not lights.wait_ready()


def test_lgpio_gets_a_folder_to_write_in_and_does_not_move_us_there(monkeypatch, mocker):
    monkeypatch.setattr(os, "environ", {})
    mocker.patch("importlib.import_module", lambda name: os.chdir(os.environ["LG_WD"]))
    before = os.getcwd()
    load_gpio()

    assert os.access(os.environ["LG_WD"], os.W_OK)
    assert os.getcwd() == before


def test_with_no_lights_configured_no_pin_is_touched(lights_from, gpio):
    lights = lights_from("", gpio)
    lights.show(Glance(turn=1), 0)
    lights.test(seats=[1], sound=True)

    assert lights.wait_ready()
    assert gpio.calls == 0
