"""The real scan against the emulated chip in virtual time, with a tap at every moment of its cycle."""

import pytest

from kozel_drivers.pn532 import driver
from kozel_drivers.pn532.air import Air
from kozel_drivers.pn532.chip import POWER_UP_S, Chip
from kozel_drivers.pn532.frames import ACK, FROM_HOST, encode
from kozel_drivers.pn532.link import Link
from tests.readers.bench import ACE, KING, QUEEN

BYTE_S = 10 / 115200
HOST_S = 0.001
"""What a slow host adds to every command."""


class VirtualLink(Link):
    def __init__(self):
        self.at_s = 0.0
        self.air = Air(POWER_UP_S)
        self._chip = Chip(self.air, self, 1.0, 0)
        self._retries = None

    def monotonic(self):
        return self.at_s

    def spend(self, seconds):
        self.at_s += seconds

    def watch(self, until_s):
        self.at_s = until_s

    def _call(self, code, args=b"", preamble=b"", pause_s=0.0):
        began_s = self.at_s
        request = bytes([FROM_HOST, code]) + args
        self.spend(len(encode(request) + ACK) * BYTE_S)
        reply = self._chip.execute(request)
        self.at_s = max(self.at_s + len(encode(reply)) * BYTE_S, began_s + pause_s) + HOST_S
        return reply[2:]


@pytest.fixture
def play(monkeypatch):
    def play(tap_at_s, seconds, uid=ACE, lying=(), resting=False):
        link, reports = VirtualLink(), []
        monkeypatch.setattr(driver, "time", link)
        reader = driver.Pn532Reader("", reports.append)
        reader.rest(resting)
        link.air.lay(0.0, lying)
        link.air.tap(tap_at_s, uid, seconds)
        while link.at_s < tap_at_s + seconds + 0.3:
            reader._scan(link)
        return link, reports

    return play


def moments(from_s):
    return [from_s + ms / 1000 for ms in range(150)]


@pytest.mark.parametrize("from_s", [0.1, 1.0], ids=["pad just changed", "pad settled"])
@pytest.mark.parametrize(
    ("seconds", "uid", "lying", "resting"),
    [
        (0.060, ACE, (), False),
        (0.100, KING, (ACE,), False),
        (0.100, QUEEN, (ACE,), False),
        (0.120, ACE, (), True),
        (0.120, KING, (ACE,), True),
        (0.120, KING, (QUEEN, ACE), True),
    ],
)
def test_a_tap_is_read_whenever_it_comes(play, from_s, seconds, uid, lying, resting):
    for tap_at_s in moments(from_s):
        _, reports = play(tap_at_s, seconds, uid, lying, resting)
        assert [report.tags for report in reports] == [lying, (*lying, uid), lying], tap_at_s


def test_a_new_card_is_reported_before_its_scan_ends(play):
    assert all(play(at_s, 0.5)[1][1].at_s - at_s < 0.032 for at_s in moments(1.0))


def test_a_flash_of_the_hand_does_not_look_like_a_card_that_lay(play):
    for tap_at_s in moments(1.0):
        _, (_, came, went) = play(tap_at_s, 0.25)
        assert went.at_s - came.at_s < 0.3


@pytest.mark.parametrize(("lying", "share"), [((), 0.3), ((KING,), 0.75)])
def test_an_idle_pad_rests_its_antenna(play, lying, share):
    link, _ = play(10.0, 0.0, lying=lying, resting=True)
    assert link.air.on_time_s(link.at_s) < link.at_s * share
