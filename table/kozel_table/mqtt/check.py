"""Tries a broker as the table would, without disturbing a table that is running."""

import asyncio
import contextlib
import ipaddress
import secrets
import struct
from collections.abc import Iterator
from pathlib import Path

from kozel_table.config import MqttConfig
from kozel_table.messages.port import BrokerCheck
from kozel_table.mqtt.causes import LOOPBACK_ONLY, about, denied, explain, is_this_machine
from kozel_table.mqtt.link import Trouble, connected

_LISTENING = "0A"


async def check_broker(config: MqttConfig, name: str, *, wait_s: float = 3.0) -> BrokerCheck:
    topic, heard = f"kozel/{name}/check", asyncio.Event()
    try:
        async with connected(config, lambda *_: heard.set(), identifier=f"kozel-check-{secrets.token_hex(4)}") as link:
            await link.subscribe(topic)
            await link.publish(topic, b"check", qos=1)
            with contextlib.suppress(TimeoutError):
                await asyncio.wait_for(heard.wait(), wait_s)
    except Trouble as error:
        return BrokerCheck("fault", explain(error, config))
    if not heard.is_set():
        return BrokerCheck("fault", denied(config, name))
    listeners = list(_listening_addresses(config.port)) if is_this_machine(config.host) else []
    if listeners and all(address.is_loopback for address in listeners):
        en = f"works, but listens on loopback only, so other machines cannot reach it. {LOOPBACK_ONLY['en']}"
        ru = f"работает, но другим устройствам он недоступен. {LOOPBACK_ONLY['ru']}"
        return BrokerCheck("warning", about(config, en, ru))
    return BrokerCheck("ok", about(config, "works.", "работает."))


def _listening_addresses(port: int) -> Iterator[ipaddress.IPv4Address | ipaddress.IPv6Address]:
    """From the kernel's own list, which prints an address as 32-bit words in the machine's byte order."""
    for table in (Path("/proc/net/tcp"), Path("/proc/net/tcp6")):
        for line in table.read_text().splitlines()[1:] if table.exists() else ():
            _, local, _, state, *_ = line.split()
            address, _, local_port = local.partition(":")
            if state == _LISTENING and int(local_port, 16) == port:
                words = [int(address[at : at + 8], 16) for at in range(0, len(address), 8)]
                yield ipaddress.ip_address(struct.pack(f"={len(words)}I", *words))
