"""Other ways to read a UID, each at its best. Run as a process: prints the time of every read."""

import ctypes
import sys
from collections.abc import Callable
from dataclasses import dataclass

import serial

from benchmarks.speed.child import say
from kozel_drivers.pn532.frames import WAKE_UP, encode


def tell(uid):
    say("read", bytes(uid).hex().upper())


def bare_scan(path):
    """No checks, no recovery and no game: the floor for a scan that sees several tags and removals."""
    port = serial.Serial(path, 115200)

    def call(request):
        port.write(request)
        return port.read(port.read(11)[9] + 2)[2:-2]

    select, halt, field_off = (encode(bytes.fromhex(text)) for text in ("d44a0100", "d44400", "d4320100"))
    call(WAKE_UP + encode(bytes.fromhex("d41401")))
    call(encode(bytes.fromhex("d43205ff0140")))
    say("ready")
    while True:
        found = False
        while (reply := call(select))[0]:
            tell(reply[6:])
            found = True
            call(halt)
        if found:
            call(field_off)


def nfcpy(path):
    """It moves the chip to 921600 baud by itself. With many retries the chip does the waiting."""
    import nfc.clf.pn532

    frontend = nfc.ContactlessFrontend()
    frontend.device = nfc.clf.pn532.init(nfc.clf.transport.TTY(path))
    frontend.device.chipset.send_ack()  # Its own ACK of the new speed can be flushed from a pty unread.
    frontend.device.chipset.rf_configuration(0x05, b"\x01\x00\xf0")
    type_a = nfc.clf.RemoteTarget("106A")
    say("ready")
    while True:
        if target := frontend.sense(type_a):
            tell(target.sdd_res)


def adafruit(path):
    """Its documented 0.1 s time-out is waited out on every read. 2 ms just covers a reply on the wire."""
    from adafruit_pn532.uart import PN532_UART

    reader = PN532_UART(serial.Serial(path, 115200, timeout=0.002))
    say("ready")
    while True:
        if uid := reader.read_passive_target(timeout=5):
            tell(uid)


def _pynfc(path, *, infinite):
    from pynfc import Nfc, nfc

    owner = Nfc(f"pn532_uart:{path}")
    nfc.nfc_device_set_property_bool(owner.pdevice, nfc.NP_INFINITE_SELECT, infinite)
    say("ready")
    return nfc, owner, nfc.nfc_modulation(nfc.NMT_ISO14443A, nfc.NBR_106)


def _tell_target(target):
    tell(target.nti.nai.abtUid[: target.nti.nai.szUidLen])


def _cycle_field(nfc, owner):
    for on in (False, True):
        nfc.nfc_device_set_property_bool(owner.pdevice, nfc.NP_ACTIVATE_FIELD, on)


def pynfc_blocking(path):
    nfc, owner, type_a = _pynfc(path, infinite=True)
    target = nfc.nfc_target()
    while True:
        if nfc.nfc_initiator_select_passive_target(owner.pdevice, type_a, None, 0, target) > 0:
            _tell_target(target)


def pynfc_list(path):
    nfc, owner, type_a = _pynfc(path, infinite=False)
    list_targets = nfc.nfc_initiator_list_passive_targets
    list_targets.argtypes = [*list_targets.argtypes[:2], ctypes.POINTER(nfc.nfc_target), ctypes.c_size_t]
    targets = (nfc.nfc_target * 6)()
    while True:
        count = max(0, list_targets(owner.pdevice, type_a, targets, len(targets)))
        for target in targets[:count]:
            _tell_target(target)
        if count:
            _cycle_field(nfc, owner)


def pynfc_scan(path):
    """Our own scan, written on its raw calls."""
    nfc, owner, type_a = _pynfc(path, infinite=False)
    target = nfc.nfc_target()
    while True:
        found = False
        while nfc.nfc_initiator_select_passive_target(owner.pdevice, type_a, None, 0, target) > 0:
            _tell_target(target)
            found = True
            nfc.nfc_initiator_deselect_target(owner.pdevice)
        if found:
            _cycle_field(nfc, owner)


@dataclass(frozen=True)
class Peer:
    label: str
    run: Callable[[str], None]
    several: bool
    """Whether it can report several tags, and removals."""


PEERS = {
    "bare": Peer("bare pyserial scan loop", bare_scan, several=True),
    "nfcpy": Peer("nfcpy, sense() at 921600 baud", nfcpy, several=False),
    "adafruit": Peer("Adafruit, 2 ms time-out", adafruit, several=False),
    "pynfc-blocking": Peer("pynfc, blocking select", pynfc_blocking, several=False),
    "pynfc-list": Peer("pynfc, list call", pynfc_list, several=True),
    "pynfc-scan": Peer("pynfc, select and deselect", pynfc_scan, several=True),
}

if __name__ == "__main__":
    PEERS[sys.argv[1]].run(sys.argv[2])
