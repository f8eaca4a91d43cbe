"""The host's side of one command, against scripted bytes."""

import contextlib
import os
import socket

import pytest
from hypothesis import given
from hypothesis import strategies as st

from kozel_drivers.pn532 import link as link_module
from kozel_drivers.pn532.frames import ACK, SYNTAX_ERROR, encode
from kozel_drivers.pn532.link import ChipLink
from kozel_drivers.reader import Cause, ReaderFault
from tests.readers.bench import ACE, KING

CONFIGURED = ACK + encode(b"\xd5\x33")


def found(uid):
    return encode(bytes.fromhex("d54b010100440007" + uid))


@contextlib.contextmanager
def chip_that_sends(*reads):
    host, chip = socket.socketpair(type=socket.SOCK_SEQPACKET)
    stop, signal = os.pipe()
    with host, chip, open(stop), open(signal, "w"), pytest.MonkeyPatch.context() as patch:
        patch.setattr(link_module, "SILENCE_S", 0.5 if reads else 0)
        patch.setattr(link_module, "NOISE_S", 0.001)
        for data in reads:
            chip.send(data)
        yield ChipLink(host.fileno(), stop)


def test_a_reply_that_arrives_a_byte_at_a_time_is_read():
    with chip_that_sends(CONFIGURED, *(bytes([byte]) for byte in ACK + found(ACE))) as link:
        assert link.select(2) == ACE


def test_a_late_reply_to_an_earlier_request_is_not_taken_for_this_one():
    with chip_that_sends(CONFIGURED, found(KING), ACK, encode(b"\xd5\x45\x00"), found(ACE)) as link:
        assert link.select(2) == ACE


@pytest.mark.parametrize(
    "reply", [found(ACE)[:-4], encode(SYNTAX_ERROR), encode(b"\xd5\x4b\x01\x01"), b"\x98\x80", encode(b"\xd5\x4b")]
)
def test_a_spoilt_reply_is_an_error_and_never_an_empty_pad(reply):
    with chip_that_sends(CONFIGURED, ACK + reply) as link, pytest.raises(ReaderFault) as caught:
        link.select(2)
    assert caught.value.cause == Cause.GARBLED


def test_a_read_that_never_returns_is_silence():
    with chip_that_sends() as link, pytest.raises(ReaderFault) as caught:
        link.select(2)
    assert caught.value.cause == Cause.SILENT


def test_a_clone_without_the_antenna_test_is_still_used():
    with chip_that_sends(ACK + encode(SYNTAX_ERROR)) as link:
        assert link.test_antenna() is None


@given(
    st.lists(
        st.sampled_from([ACK, found(ACE)])
        | st.binary(min_size=1)
        | st.binary(max_size=9).map(lambda data: encode(b"\xd5\x4b" + data)),
        max_size=8,
    )
)
def test_any_bytes_give_a_uid_or_nothing_or_a_reader_fault(reads):
    with chip_that_sends(CONFIGURED, *reads, b"\x98") as link, contextlib.suppress(ReaderFault):
        uid = link.select(2)
        assert uid is None or uid in b"".join(reads).hex().upper()
