"""What every driver promises. Each test runs on ours, and on the real libnfc, against the emulator."""

import os
import time

import pytest

from kozel_drivers.pn532.emulator import PHONE, Pn532Emulator
from kozel_drivers.pn532.frames import encode
from kozel_drivers.reader import Cause, ReaderFault, open_reader, probe
from kozel_drivers.scan import MAX_TAGS
from tests.readers.bench import ACE, KING, QUEEN, Watched, until


def test_a_lying_card_is_reported_once_and_so_is_its_leaving(seat, chip):
    laid_s = time.monotonic()
    chip.set_tags([ACE])
    seat.sees(ACE)
    seat.scans(5)
    chip.set_tags([])
    seat.sees()

    assert seat.readings == [(), (ACE,), ()]
    assert laid_s < seat.reports[-2].at_s < seat.reports[-1].at_s < time.monotonic()


@pytest.mark.parametrize("try_ms", [0.5, 19, 90])
def test_a_quick_or_slow_chip_reads_cards_with_no_fault_and_a_dead_one_is_still_noticed(driver, try_ms):
    with Pn532Emulator(try_s=try_ms / 1000) as chip, Watched(driver, chip.path) as seat:
        for tags in [(), (ACE,), (ACE, KING), ()]:
            chip.set_tags(tags)
            seat.sees(*tags)
        assert not seat.outages

        chip.set_silent()
        seat.is_out(Cause.SILENT)


def test_uids_of_every_length_lie_side_by_side(seat, chip):
    chip.set_tags(["9eb36e66", ACE, "04010203040506070809"])
    seat.sees("9EB36E66", ACE, "04010203040506070809")


@pytest.mark.parametrize("new", [KING, QUEEN], ids=["loses anticollision", "wins anticollision"])
def test_the_old_card_does_not_hide_the_new_one(seat, chip, new):
    chip.set_tags([ACE])
    seat.sees(ACE)
    chip.set_tags([ACE, new])
    seat.sees(ACE, new)
    seat.scans(3)

    assert seat.readings == [(), (ACE,), (ACE, new)]


def test_a_whole_pack_on_the_pad_does_not_stall_the_scan(seat, chip):
    chip.set_tags(f"04{number:012X}" for number in range(36))
    seat.scans(3)

    assert len(seat.readings[-1]) == MAX_TAGS


def test_a_phone_hides_no_card_and_is_not_remembered(seat, chip):
    chip.set_tags([PHONE, ACE])
    seat.scans(5)

    assert ACE in seat.readings[-1]
    assert len({uid for tags in seat.readings for uid in tags if uid.startswith("08")}) > 2
    assert max(map(len, seat.readings)) <= 3
    assert list(seat.reader.stats().tags) == [ACE]


@pytest.mark.parametrize(
    ("fail", "mend", "causes"),
    [
        (Pn532Emulator.unplug, Pn532Emulator.replug, [Cause.MISSING]),
        (Pn532Emulator.set_silent, lambda chip: chip.set_silent(False), [Cause.SILENT]),
        (Pn532Emulator.set_garbling, lambda chip: chip.set_garbling(0), [Cause.GARBLED, Cause.SILENT]),
        (lambda chip: chip.brown_out(600), Pn532Emulator.brown_out, [Cause.SILENT]),
    ],
    ids=["adapter unplugged", "chip stops acknowledging", "garbling", "browned out"],
)
def test_a_fault_is_unknown_not_empty_and_the_reader_comes_back(seat, chip, fail, mend, causes):
    chip.set_tags([ACE, KING])
    seat.sees(ACE, KING)
    before = len(seat.readings)

    fail(chip)
    seat.is_out(*causes)
    assert not seat.reader.stats().ok
    mend(chip)
    seat.sees(ACE, KING)

    assert [set(tags) for tags in seat.readings[before:]] == [{ACE, KING}]
    assert seat.reader.stats().ok


def test_a_brief_brown_out_is_reported_and_the_chip_is_woken(seat, chip):
    chip.brown_out()
    chip.set_tags([ACE])
    seat.sees(ACE)

    assert seat.outages


def test_long_corrupt_and_unasked_for_frames_are_skipped(seat, chip):
    chip.set_tags([ACE])
    seat.sees(ACE)
    for junk in [encode(b"\xd5\x41" + bytes(263)), b"\x98\x80\x1e\x66", encode(b"\xd5\x03")[:-2], b"\x00\xff\xf0\x10"]:
        chip.inject(junk)
        seat.scans(2)
    chip.set_tags([KING])
    seat.sees(KING)

    assert {uid for tags in seat.readings for uid in tags} == {ACE, KING}
    assert () not in seat.readings[1:]


def test_a_reader_plugged_in_after_the_start_is_taken_up(driver, chip):
    chip.unplug()
    with Watched(driver, chip.path) as seat:
        seat.is_out(Cause.MISSING)
        assert "cable" in seat.outages[0].detail
        chip.replug()
        seat.sees()


def test_a_second_driver_is_refused_the_port_until_the_first_lets_go(driver, seat, chip):
    with Watched(driver, chip.path) as second:
        second.is_out(Cause.BUSY)
        chip.set_tags([ACE])
        seat.sees(ACE)
        seat.reader.stop()
        second.sees(ACE)


def test_a_resting_reader_turns_its_antenna_off_and_still_reads(seat, chip):
    assert chip.field_on
    seat.reader.rest(True)
    until(lambda: not chip.field_on)
    chip.set_tags([ACE])
    seat.sees(ACE)


def test_stopping_turns_the_antenna_off_and_ends_the_reports(seat, chip):
    seat.reader.stop()
    until(lambda: not chip.field_on)
    chip.set_tags([ACE])

    assert not chip.wait_until_read(0.1)
    assert seat.readings == [()]


def test_a_worn_tag_shows_in_the_stats(seat, chip):
    chip.set_flaky(KING, 0.4)
    chip.set_tags([ACE, KING])
    until(lambda: KING in seat.reader.stats().tags and seat.reader.stats().tags[KING].dropouts >= 2)

    tags = seat.reader.stats().tags
    assert tags[KING].read_rate < tags[ACE].read_rate == 1


def test_a_probe_names_the_chip_and_lets_the_port_go(driver, chip):
    assert "pn532" in probe(driver, chip.path, 20).chip.lower()
    assert probe(driver, chip.path, 20).ok


def test_a_probe_of_some_other_device_says_that_nothing_answers(driver, chip):
    chip.set_silent()
    with pytest.raises(ReaderFault, match="does not answer"):
        probe(driver, chip.path, 20)


def test_a_file_named_as_a_port_is_refused_and_left_as_it_was(driver, tmp_path):
    notes = tmp_path / "notes.txt"
    notes.write_text("keep")
    with pytest.raises(ReaderFault, match="not a serial port"):
        probe(driver, str(notes), 20)
    assert notes.read_text() == "keep"


def test_a_listener_that_raises_does_not_stop_the_reader(driver, chip, caplog):
    reports = []
    reader = open_reader(driver, chip.path, lambda report: reports.append(report) or 1 / 0)
    reader.start()
    try:
        until(lambda: reports)
        chip.set_tags([ACE])
        until(lambda: getattr(reports[-1], "tags", None) == (ACE,))
    finally:
        reader.stop()
    assert "ZeroDivisionError" in caplog.text
    assert ACE not in caplog.text + repr(reports) + repr(reader.stats())


def test_replugging_leaks_no_descriptors(seat, chip):
    before = len(os.listdir("/proc/self/fd"))
    for _ in range(2):
        chip.unplug()
        seat.is_out(Cause.MISSING)
        chip.replug()
        seat.sees()

    assert len(os.listdir("/proc/self/fd")) <= before
