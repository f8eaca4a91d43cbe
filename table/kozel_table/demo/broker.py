"""The demo's embedded MQTT broker. It lets anyone in, so it listens on loopback only."""

import contextlib
from collections.abc import AsyncIterator

from amqtt.broker import Broker
from amqtt.errors import BrokerError

from kozel_table.base.errors import Failure

HOST = "127.0.0.1"


@contextlib.asynccontextmanager
async def embedded_broker(port: int) -> AsyncIterator[None]:
    broker = Broker(
        {
            "listeners": {"default": {"type": "tcp", "bind": f"{HOST}:{port}"}},
            "plugins": {"amqtt.plugins.authentication.AnonymousAuthPlugin": {"allow_anonymous": True}},
        }
    )
    try:
        await broker.start()
    except BrokerError as error:
        raise Failure(f"The broker cannot use port {port}: {error.__cause__}. Give another with --mqtt-port.") from None
    try:
        yield
    finally:
        await broker.shutdown()
