"""Keeps the hall subscribed to every table. It only ever reads."""

import asyncio
from collections.abc import Callable, Mapping
from typing import NoReturn

from kozel_table.config import MqttConfig
from kozel_table.hall.tables import KINDS, Tables
from kozel_table.mqtt.link import Link, first_to_end, stay_connected

ASK_AGAIN_S = 60.0
"""A swamped broker drops messages. Subscribing again fetches what it retains."""


async def follow(broker: MqttConfig, tables: Tables, on_fault: Callable[[Mapping[str, str] | None], None]) -> NoReturn:
    async def subscribe(link: Link) -> None:
        await link.subscribe("kozel/+/bridge")
        on_fault(None)
        while True:
            for kind in KINDS[1:]:
                await link.subscribe(f"kozel/+/{kind}")
            await asyncio.sleep(ASK_AGAIN_S)

    async def session(link: Link) -> None:
        await first_to_end(subscribe(link), link.lost())

    def lost(text: Mapping[str, str]) -> None:
        tables.forget_who_is_online()
        on_fault(text)

    await stay_connected(broker, tables.hear, session, lost)
