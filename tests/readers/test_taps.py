"""The real scan against the emulated chip in virtual time, with a tap at every moment of its cycle."""

import pytest

from kozel_drivers.pn532 import driver
from kozel_drivers.pn532.air import Air
from kozel_drivers.pn532.chip import POWER_UP_S, TRY_S, Chip
from kozel_drivers.pn532.frames import ACK, FROM_HOST, encode
from kozel_drivers.pn532.link import ChipLink
from kozel_drivers.supervised import SILENCE_S
from tests.readers.bench import ACE, KING, QUEEN

BYTE_S = 10 / 115200
HOST_S = 0.001
"""What a slow host adds to every command."""


class VirtualLink(ChipLink):
    def __init__(self, try_s, host_s):
        self.at_s = self.longest_s = 0.0
        self.calls = 0
        self._host_s = host_s
        self.air = Air(POWER_UP_S)
        self._chip = Chip(self.air, self, 1.0, 0, try_s)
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
        self.at_s = max(self.at_s + len(encode(reply)) * BYTE_S, began_s + pause_s) + self._host_s
        self.calls += 1
        self.longest_s = max(self.longest_s, self.at_s - began_s)
        return reply[2:]


@pytest.fixture
def play(monkeypatch):
    def play(tap_at_s, seconds, uid=ACE, lying=(), resting=False, try_s=TRY_S, host_s=HOST_S):
        link, reports = VirtualLink(try_s, host_s), []
        monkeypatch.setattr(driver, "time", link)
        reader = driver.Pn532Reader("", reports.append)
        reader.rest(resting)
        link.air.lay(0.0, lying)
        link.air.tap(tap_at_s, uid, seconds)
        while link.at_s < tap_at_s + seconds + 0.3 + 6 * try_s:
            reader._scan(link)
        link.stats = reader.stats()
        return link, reports

    return play


def moments(from_s):
    return [from_s + ms / 1000 for ms in range(150)]


@pytest.mark.parametrize("from_s", [0.1, 1.0], ids=["chip being timed", "pad settled"])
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


TRIES_S = [0.0005, 0.001, 0.005, 0.019, 0.05, 0.1, 0.25]


@pytest.mark.parametrize("try_s", TRIES_S)
@pytest.mark.parametrize("resting", [False, True])
@pytest.mark.parametrize("lying", [(), (KING,)])
def test_a_chip_of_any_pace_reads_a_card_and_is_never_taken_for_silent(play, try_s, resting, lying):
    for tap_at_s in moments(2.0)[::10]:
        link, reports = play(tap_at_s, 0.12 + 2 * try_s, ACE, lying, resting, try_s)
        assert [report.tags for report in reports] == [lying, (*lying, ACE), lying], tap_at_s
        assert link.longest_s < SILENCE_S


@pytest.mark.parametrize("try_s", TRIES_S)
@pytest.mark.parametrize("lying", [(), (KING, QUEEN)])
def test_the_chip_is_timed_whatever_lies_on_it_and_costs_the_host_no_more_for_being_quick(play, try_s, lying):
    link, _ = play(3.0, 0.0, lying=lying, try_s=try_s)

    assert link.stats.try_s == pytest.approx(try_s, rel=0.15)
    assert lying or link.calls / link.at_s < 22


def test_a_slow_adapter_makes_the_chip_seem_slower_and_a_tap_is_still_read(play):
    for tap_at_s in moments(1.0):
        link, reports = play(tap_at_s, 0.06, host_s=0.016)
        assert [report.tags for report in reports] == [(), (ACE,), ()]
    assert TRY_S < link.stats.try_s < 2 * TRY_S
