"""The demo's embedded broker, as another program's client sees it."""

import asyncio
from contextlib import closing
from types import SimpleNamespace

from kozel_table.demo.broker import HOST, embedded_broker
from tests.support.mosquitto import Listener, free_port


async def test_a_newcomer_is_given_only_the_retained_messages_that_it_asks_for():
    broker = SimpleNamespace(host=HOST, port=free_port())

    def first_heard():
        with closing(Listener(broker, "kozel/demo/availability", None, None)) as table:
            table.publish("kozel/demo/state", {}, retain=True)
            table.publish("kozel/demo/availability", "online", retain=True)
            table.wait("kozel/demo/availability")
            with closing(Listener(broker, "kozel/demo/state", None, None)) as newcomer:
                newcomer.wait("kozel/demo/state")
                return [(message.topic, message.retain) for message in newcomer.messages]

    async with embedded_broker(broker.port):
        assert await asyncio.to_thread(first_heard) == [("kozel/demo/state", True)]
