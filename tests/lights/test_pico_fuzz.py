import os
import random

from hypothesis import given
from hypothesis import strategies as st

from kozel_drivers.panel import Colour, Lamp, Note, Rhythm
from kozel_drivers.pico import protocol
from kozel_drivers.pico.protocol import Beat, LineDecoder, Press, line

RED = Lamp(Rhythm.STEADY, Colour.RED)
CUES = [
    protocol.seats_cue((RED,) * 4, 50),
    protocol.board_cue((RED,) * 16),
    protocol.tune_cue((Note(440, 10), Note(0, 10))),
    protocol.BYE,
]
PIECES = [*"0123456789abcdefwgrv :*-+_.xé\0", "", "  ", "99999999999999999999", "0x"]


def mutated(text, rng):
    at = rng.randrange(len(text))
    return text[:at] + rng.choice(PIECES) + text[at + rng.choice([0, 1, 1, 4, 99]) :]


@given(st.lists(st.binary(max_size=300)), st.integers(1, 40))
def test_the_host_finds_every_line_among_noise_however_it_is_split(noises, size):
    data = b"".join(noise + line("kozel 1") + line("press 3").replace(b"\n", b"\r\n") for noise in noises)
    decoder, messages = LineDecoder(), []
    for at in range(0, len(data), size):
        messages += decoder.feed(data[at : at + size])
        assert len(decoder.pending) <= protocol.LINE_BYTES

    assert messages == [Beat(1), Press(3)] * len(noises)


def test_no_flipped_bit_makes_one_button_another():
    good = line("press 0").strip()
    for bit in range(8 * len(good)):
        bad = bytearray(good)
        bad[bit // 8] ^= 1 << bit % 8
        assert LineDecoder().feed(bytes(bad) + b"\n") == []


def test_the_host_takes_only_sense_from_lines_with_a_right_checksum():
    rng = random.Random(1)
    for _ in range(3000):
        for message in LineDecoder().feed(line(mutated(rng.choice(["kozel 1", "press 2"]), rng))):
            assert isinstance(message, Beat) or message.button in range(6)
    assert LineDecoder().feed(line("kozel 2 more words")) == [Beat(2)]


def test_the_firmware_survives_noise_and_nonsense_and_obeys_the_next_line(pico):
    rng = random.Random(2)
    with open(os.open(pico.path, os.O_WRONLY | os.O_NOCTTY), "wb") as port:
        for _ in range(2000):
            cue = rng.choice(CUES)
            body = cue.strip()[:-5].decode()
            port.write(rng.choice([rng.randbytes(rng.randrange(250)), cue[: rng.randrange(len(cue))], b""]))
            port.write(line(mutated(body, rng)))
        port.write(protocol.seats_cue((Lamp(), RED, Lamp(), RED), 50))
        port.write(protocol.board_cue((RED,) + (Lamp(),) * 15))

    pico.wait_for(lambda look: look.lit_seats == {2, 4} and look.lit_pixels == {0, 1}, timeout_s=60)


def test_half_a_line_or_a_wrong_checksum_neither_shows_nor_stops_the_animation(pico):
    with open(os.open(pico.path, os.O_WRONLY | os.O_NOCTTY), "wb", buffering=0) as port:
        port.write(CUES[0].replace(b" 50 ", b" 51 ") + CUES[0][:-9])
        for seat in (2, 3):
            pico.wait_for(lambda look, seat=seat: look.lit_seats == {seat})

    assert all(len(look.lit_seats) < 2 for look in pico.history)
