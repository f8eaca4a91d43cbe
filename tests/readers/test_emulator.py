import os
import random
import subprocess
import time

import pytest
import serial

from kozel_drivers.pn532.emulator import PHONE, Pn532Emulator
from kozel_drivers.pn532.frames import ACK, NACK, SYNTAX_ERROR, WAKE_UP, Frame, FrameDecoder, encode
from kozel_drivers.pn532.replies import parse_targets
from kozel_drivers.reader import probe
from tests.readers.bench import ACE, KING, Watched, until
from tests.support.outside import program


class Host:
    def __init__(self, port):
        self.port = port

    def send(self, command, preamble=b""):
        self.port.write(preamble + encode(bytes.fromhex("d4" + command)))

    def reply(self):
        decoder = FrameDecoder()
        while byte := self.port.read(1):
            for event in decoder.feed(byte):
                if isinstance(event, Frame):
                    return event.payload
        pytest.fail("the chip did not answer")

    def call(self, command, preamble=b""):
        self.send(command, preamble)
        return self.reply()

    def uids(self, most="01"):
        return [target.uid.hex().upper() for target in parse_targets(self.call(f"4a{most}00")[2:])]

    def hears_only(self, expected):
        time.sleep(0.1)
        return self.port.read(max(len(expected), self.port.in_waiting)).strip(b"\x00") == expected.strip(b"\x00")


@pytest.fixture
def host(chip):
    with serial.Serial(chip.path, 115200, timeout=20) as port:
        host = Host(port)
        host.call("1401", WAKE_UP)
        host.call("3205ff0102")
        yield host


def test_nfc_list_finds_the_tags():
    with Pn532Emulator() as chip:
        chip.set_tags([ACE, "9EB36E66", PHONE])
        env = {**os.environ, "LIBNFC_DEVICE": f"pn532_uart:{chip.path}", "LIBNFC_AUTO_SCAN": "false"}
        listed = subprocess.run([program("nfc-list")], env=env, capture_output=True, text=True, timeout=60).stdout

    assert "3 ISO14443A passive target(s) found" in listed
    assert ACE.lower() in listed.replace(" ", "")
    assert "9eb36e66" in listed.replace(" ", "")


def test_a_naive_loop_sees_a_lying_card_every_second_time(host, chip):
    chip.set_tags([ACE])
    until(host.uids)
    assert [host.uids() for _ in range(4)] == [[], [ACE], [], [ACE]]


def test_a_halted_tag_is_silent_until_the_field_drops(host, chip):
    chip.set_tags([ACE])
    until(host.uids)
    host.call("4400")
    assert [host.uids(), host.uids()] == [[], []]
    host.call("320100")
    assert host.uids() == [ACE]


def test_two_targets_in_one_reply_and_no_sooner_than_the_air_allows(host, chip):
    chip.set_tags([ACE, KING])
    began_s = time.monotonic()
    assert host.uids("02") == [ACE, KING]
    assert time.monotonic() - began_s > 0.039


def test_after_a_brown_out_it_sleeps_and_has_forgotten_its_retries(host, chip):
    chip.brown_out()
    host.send("02")
    assert host.hears_only(b"")

    host.call("1401", WAKE_UP)
    host.send("4a0100")
    assert host.hears_only(ACK)
    chip.set_tags([ACE])
    assert ACE in host.reply().hex().upper()


def test_an_ack_aborts_a_request_and_a_nack_repeats_a_reply(host, chip):
    last = host.call("3205ff01ff")
    host.send("4a0100")
    assert host.hears_only(ACK)
    host.port.write(ACK + NACK)
    assert host.reply() == last
    chip.set_tags([ACE])
    assert host.hears_only(b"")


@pytest.mark.parametrize("command", ["fe", "4a", "4a0300", "32", "10ff", "0663"])
def test_a_malformed_command_gets_the_error_frame(host, command):
    assert host.call(command) == SYNTAX_ERROR


def test_it_survives_a_fuzzing_host(host, chip):
    chance = random.Random(532)
    for _ in range(300):
        code = chance.choice([0, 2, 6, 8, 0x12, 0x14, 0x16, 0x32, 0x44, 0x4A, 0x52])
        args = bytes(chance.choices([0, 1, 2, 5, 7, 255], k=chance.randrange(5)))
        host.port.write(WAKE_UP + encode(bytes([0xD4, code]) + args) + chance.randbytes(chance.randrange(3)))
        time.sleep(0.002)
    host.port.close()

    chip.set_tags([ACE])
    with Watched("pn532", chip.path) as seat:
        seat.sees(ACE)


def test_a_chip_that_answers_but_reads_no_card_fails_its_antenna_test(chip):
    chip.set_tags([ACE])
    healthy = probe("pn532", chip.path)
    chip.set_deaf()
    deaf = probe("pn532", chip.path)

    assert (healthy.chip, healthy.antenna_ok, list(healthy.tags)) == ("PN532 v1.6", True, [ACE])
    assert (deaf.ok, deaf.antenna_ok, list(deaf.tags)) == (True, False, [])


def test_a_noisy_wire_invents_no_tag_and_loses_none(chip):
    chip.set_tags([ACE])
    with Watched("pn532", chip.path) as seat:
        seat.sees(ACE)
        chip.set_garbling(0.05)
        until(lambda: seat.reader.stats().errors >= 8)
        seat.scans(1)

    assert set(seat.readings) == {(ACE,)}


@pytest.mark.parametrize("speed", [1, 20])
def test_waiting_until_read_means_that_it_has_been_reported(speed):
    with Pn532Emulator(speed=speed) as chip, Watched("pn532", chip.path) as seat:
        seat.sees()
        for tags in [(ACE,), (ACE, KING), (KING,), (ACE,), ()] * 2:
            chip.set_tags(tags)
            assert chip.wait_until_read()
            assert seat.readings[-1] == tags
