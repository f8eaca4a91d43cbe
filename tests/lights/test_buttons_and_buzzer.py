"""The parts of the panel that keep time, on a clock of our own."""

import pytest

from kozel_drivers.gpio.buttons import Buttons
from kozel_drivers.gpio.buzzer import Buzzer
from kozel_drivers.gpio.emulator import EmulatedGpio
from kozel_drivers.gpio.wiring import GUIDE
from kozel_drivers.panel import Note


def presses(down_at, pins=GUIDE.buttons):
    """`down_at(ms)` gives the pins that are held then."""
    gpio = EmulatedGpio()
    gpio.setmode(gpio.BCM)
    buttons, heard = Buttons(gpio, pins), []
    for ms in range(1000):
        for pin in gpio.claimed_pins:
            gpio.set_button(pin, down=pin in down_at(ms))
        heard += buttons.poll(ms / 1000)
    return heard, gpio


@pytest.mark.parametrize(("held_ms", "count"), [(5, 0), (15, 0), (90, 1), (600, 1)])
def test_a_bouncing_press_counts_once_and_a_spike_not_at_all_whenever_it_comes(held_ms, count):
    for at_ms in range(100, 160, 3):

        def down_at(ms, at_ms=at_ms):
            bouncing = count and (0 <= ms - at_ms < 8 or 0 <= ms - at_ms - held_ms < 8)
            return [21] if (ms % 2 if bouncing else 0 <= ms - at_ms < held_ms) else []

        assert presses(down_at)[0] == [2] * count


def test_a_button_keeps_its_index_where_others_are_left_out_and_counts_while_another_is_held():
    heard, _ = presses(lambda ms: [20] * (ms > 100) + [26] * (400 < ms < 600), (None, 20, None, 26))

    assert heard == [1, 3]


def test_idle_buttons_set_no_edge_detection_and_are_read_twenty_times_a_second():
    _, gpio = presses(lambda ms: [])

    assert not gpio.edge_detected_pins
    assert gpio.calls <= len(GUIDE.buttons) * (20 + 3)


class SleepyPwm:
    """As lgpio's: after a start nothing comes out until its thread wakes, and from then on changes are prompt."""

    def __init__(self, late_ms):
        self.ms, self.late_ms = 0, late_ms
        self.awake_ms, self.hz, self.duty = None, 0, 0

    def PWM(self, pin, hz):
        return self

    def start(self, duty):
        self.awake_ms, self.duty = self.ms + self.late_ms, duty

    def stop(self):
        self.awake_ms = None

    def ChangeFrequency(self, hz):
        self.hz = hz

    def ChangeDutyCycle(self, duty):
        self.duty = duty

    @property
    def pitch(self):
        return self.hz if self.duty and self.awake_ms is not None and self.ms >= self.awake_ms else 0


@pytest.mark.parametrize("late_ms", [0, 10, 20])
def test_each_note_sounds_for_its_whole_length_however_late_the_pwm_wakes(late_ms):
    pwm, heard = SleepyPwm(late_ms), []
    buzzer = Buzzer(pwm, 18)
    buzzer.start((Note(2093, 30), Note(0, 60), Note(1047, 80), Note(784, 40)), 0.0)
    for pwm.ms in range(400):
        buzzer.advance(pwm.ms / 1000)
        heard.append(pwm.pitch)

    assert [heard.count(hz) for hz in (2093, 1047, 784)] == pytest.approx([30, 80, 40], abs=1)
    assert pwm.awake_ms is None
