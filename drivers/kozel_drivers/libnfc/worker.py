"""The process that scans one reader through libnfc.

It prints a JSON array a line: ["opening"], ["chip", name], ["tag", uid], ["scan", uids] or ["fault", cause, detail].
It reads one byte, 1 or 0, for resting or not, and ends when its input does, so it never outlives the daemon.
"""

import json
import os
import sys
import threading
import time
from functools import partial
from typing import Any

from kozel_drivers.libnfc.device import Device, load_library, open_device
from kozel_drivers.reader import Cause, ReaderFault
from kozel_drivers.scan import field_off_s, scan
from kozel_drivers.supervised import RETRY_S

GRACE_S = 0.2

resting = threading.Event()
leaving = threading.Event()


def say(*message: object) -> None:
    print(json.dumps(message), flush=True)


def obey() -> None:
    while order := os.read(0, 64):
        if order.endswith(b"1"):
            resting.set()
        else:
            resting.clear()
    leaving.set()
    time.sleep(GRACE_S)
    os._exit(0)  # The main thread is stuck in C.


def keep_scanning(device: Device) -> None:
    while not leaving.is_set():
        found = scan(device.select, device.halt, partial(say, "tag"))
        say("scan", found)
        if found or resting.is_set():
            device.switch_field(False)
            leaving.wait(field_off_s(len(found), resting.is_set()))
            device.switch_field(True)


def attempt(nfc: Any, port: str) -> None:
    say("opening")
    with open_device(nfc, port) as device:
        say("chip", device.name)
        keep_scanning(device)


def main(port: str) -> None:
    threading.Thread(target=obey, daemon=True).start()
    while not leaving.is_set():
        try:
            attempt(load_library(), port)
        except ReaderFault as fault:
            say("fault", fault.cause, str(fault))
            leaving.wait(0.02 if fault.cause == Cause.GARBLED else RETRY_S)


if __name__ == "__main__":
    main(sys.argv[1])
