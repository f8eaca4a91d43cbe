"""Tells systemd how the service is. Without systemd it does nothing."""

import os
import socket
from contextlib import suppress


def notify(message: str) -> None:
    address = os.environ.get("NOTIFY_SOCKET", "")
    if address[:1] not in ("/", "@"):
        return
    with suppress(OSError), socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM | socket.SOCK_NONBLOCK) as channel:
        channel.sendto(message.encode(), "\0" + address[1:] if address[0] == "@" else address)


def watchdog_period_s() -> float | None:
    """How often to report: a third of the time that systemd allows."""
    allowed_us = os.environ.get("WATCHDOG_USEC", "")
    is_ours = os.environ.get("WATCHDOG_PID", str(os.getpid())) == str(os.getpid())
    return int(allowed_us) / 3e6 if is_ours and allowed_us.isdecimal() and int(allowed_us) else None
