import contextlib
import json
from itertools import combinations, pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from kozel_drivers.pn532.frames import ACK, MAX_PAYLOAD, NACK, SYNTAX_ERROR, Code, Frame, FrameDecoder, Marker, encode
from kozel_drivers.pn532.replies import parse_firmware, parse_targets
from tests.support.outside import shared

payloads = st.binary(min_size=1, max_size=MAX_PAYLOAD)
junk = st.lists(st.sampled_from([b"\x00", b"\xff", b"\x00\xff", b"\x03\xfd", ACK]) | st.binary(max_size=4)).map(
    b"".join
)


def decode(data, cuts=()):
    decoder = FrameDecoder()
    chunks = (data[start:end] for start, end in pairwise([0, *sorted(cuts), len(data)]))
    return [event for chunk in chunks for event in decoder.feed(chunk) if event is not Marker.NOISE]


def meaning(events):
    if not events:
        return {"kind": "NoFrame"}
    if events == [Marker.ACK]:
        return {"kind": "ACK"}
    payload = events[-1].payload
    if payload == SYNTAX_ERROR:
        return {"kind": "ErrorFrame"}
    code, data = Code(payload[1] - 1), payload[2:]
    if code is Code.GET_FIRMWARE_VERSION:
        firmware = parse_firmware(data)
        return {
            "kind": "GetFirmwareVersion",
            "ic": f"{firmware.ic:02x}",
            "version": firmware.version,
            "revision": firmware.revision,
            "support": f"{firmware.support:02x}",
        }
    if code is Code.IN_LIST_PASSIVE_TARGET:
        targets = [
            {
                "tg": t.number,
                "atqa": t.atqa.hex(),
                "sak": f"{t.sak:02x}",
                "uid": t.uid.hex(),
                "ats": t.ats and t.ats.hex(),
            }
            for t in parse_targets(data)
        ]
        return {"kind": "InListPassiveTarget", "targets": targets}
    if code is Code.IN_DESELECT:
        return {"kind": "InDeselect", "status": data[0]}
    return {"kind": code.name.title().replace("_", "").replace("Sam", "SAM").replace("Rf", "RF")}


@pytest.fixture
def captures():
    frames = json.loads(shared("pn532-frames.json").read_text())["frames"]
    assert len(frames) > 20
    return frames


def test_frames_from_real_chips_decode_however_they_are_split(captures):
    for capture in captures:
        wire = bytes.fromhex(capture["wire_hex"])
        inside = range(1, len(wire))
        expected = [Marker.ACK] * capture["starts_with_ack"]
        expected += [Frame(bytes.fromhex(capture["payload_hex"]))] if capture["payload_hex"] else []
        for cuts in [inside, *(cuts for count in range(4) for cuts in combinations(inside, count))]:
            assert decode(wire, cuts) == expected, (capture["id"], cuts)
        assert meaning(expected) == capture["expected"], capture["id"]


def test_real_frames_and_garbage_in_one_stream_lose_nothing(captures):
    wires = [bytes.fromhex(capture["wire_hex"]) for capture in reversed(captures)]
    assert decode(b"".join(wires)) == [event for wire in wires for event in decode(wire)]


@pytest.mark.parametrize("size", [1, 254, 255, 256, MAX_PAYLOAD])
def test_normal_and_extended_frames_round_trip_byte_by_byte(size):
    payload = (ACK * 50)[:size]
    wire = NACK + encode(payload)
    assert decode(wire, range(len(wire))) == [Marker.NACK, Frame(payload)]


def test_a_frame_claiming_to_be_huge_is_not_waited_for():
    assert decode(bytes.fromhex("0000ffffff7f0081") + ACK) == [Marker.ACK]


@given(st.lists(junk | payloads.map(encode)).map(b"".join), st.lists(st.integers(0, 600)))
def test_splitting_never_changes_what_is_decoded(data, cuts):
    assert decode(data, cuts) == decode(data)


@given(junk, payloads)
def test_the_decoder_recovers_from_any_junk(rubbish, payload):
    assert decode(rubbish + b"\x55" * (MAX_PAYLOAD + 8) + encode(payload))[-1] == Frame(payload)


def test_no_spoilt_byte_yields_a_different_uid():
    reply = bytes.fromhex("d54b01010044000704a1b2c3d4e580")
    wire = encode(reply)
    for at in range(len(wire)):
        for value in range(256):
            assert decode(wire[:at] + bytes([value]) + wire[at + 1 :]) in ([], [Frame(reply)])


def test_two_targets_with_an_ats_and_a_ten_byte_uid():
    phone, card = parse_targets(bytes.fromhex("02 01 0004 20 04 08aabbcc 037880  02 0084 00 0a 04010203040506070809"))
    assert (phone.uid.hex(), phone.ats.hex()) == ("08aabbcc", "037880")
    assert (card.uid.hex(), card.ats) == ("04010203040506070809", None)


@given(st.lists(st.sampled_from([0, 1, 2, 4, 7, 10, 0x20, 0xFF]), max_size=40).map(bytes))
def test_a_nonsense_reply_is_a_value_error_or_whole_uids(data):
    with contextlib.suppress(ValueError):
        assert all(len(target.uid) in (4, 7, 10) for target in parse_targets(data))
