"""The build guide against the pins that the product really uses."""

import re
import runpy
from xml.etree import ElementTree

import pytest

from docs.wiring import draw, wires
from kozel_drivers.gpio.wiring import GUIDE, Wiring
from kozel_table.base.bundled import bundled
from kozel_table.config import parse_config
from kozel_table.lights.running import wiring_of
from kozel_table.lights.scene import TimedGlance
from kozel_table.lights.signals import paint
from kozel_table.messages.glance import Glance
from kozel_table.messages.inputs import BUTTONS
from tests.support.outside import ROOT

READERS = '[readers]\nports = ["/dev/ttyAMA2", "/dev/ttyAMA3", "/dev/ttyAMA4", "/dev/ttyAMA5"]\n'


def labels(svg):
    texts = ElementTree.fromstring(svg).iter("{http://www.w3.org/2000/svg}text")
    return ["".join(text.itertext()) for text in texts]


def test_the_diagrams_show_the_default_pins():
    drawn = Wiring(wires.SEATS, **wires.BOARD)

    assert drawn == wiring_of(parse_config(READERS + '[lights]\ndriver = "gpio"'))
    assert (
        Wiring(wires.SEATS, **wires.BOARD, buzzer=wires.BUZZER, buttons=tuple(map(wires.BUTTONS.get, BUTTONS))) == GUIDE
    )


def test_the_diagrams_show_the_firmwares_pins():
    pins = runpy.run_path(str(bundled("firmware") / "kozel_pins.py"))

    assert (pins["BOARD_STRIP"], pins["SEAT_STRIP"]) == (wires.PICO_BOARD_STRIP, wires.PICO_SEAT_STRIP)
    assert (pins["BUZZER"], pins["BUTTONS"]) == (wires.PICO_BUZZER, tuple(map(wires.PICO_BUTTONS.get, BUTTONS)))


def test_no_pin_has_two_uses_and_the_header_has_each_once():
    used = [gpio for gpio, _ in wires.pi_uses()]

    assert len(used) == len(set(used))
    assert sorted(pin for pin in wires.HEADER if isinstance(pin, int)) == list(range(28))


def test_the_boards_labels_are_what_its_outputs_show():
    board = paint(TimedGlance(Glance(trump="H"), pairs=(1, 2))).board
    lit = [name for name, lamp in zip(wires.OUTPUTS, board, strict=True) if lamp.rhythm]

    assert lit == ["Team A, pair 1", "Team B, pair 1", "Team B, pair 2", "Trump ♥"]


@pytest.mark.parametrize("diagram", draw.DIAGRAMS)
def test_each_picture_is_in_the_guide_and_up_to_date(diagram):
    path = draw.path_of(diagram)

    assert labels(path.read_text()) == labels(draw.render(diagram)), "run python -m docs.wiring.draw"
    assert f"(wiring/{path.name})" in (ROOT / "docs/build.md").read_text()


@pytest.mark.parametrize("diagram", [draw.readers_uart, draw.level_shifter, draw.seats, draw.board])
def test_each_header_pin_in_a_picture_is_what_it_is_called(diagram):
    pins = re.findall(r"pin (\d+) \((?:GPIO )?(.+)\)", "\n".join(labels(draw.path_of(diagram).read_text())))

    assert pins
    assert [str(wires.HEADER[int(number) - 1]) for number, _ in pins] == [name for _, name in pins]
