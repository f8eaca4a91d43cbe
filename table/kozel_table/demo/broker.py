"""The demo's embedded MQTT broker. It lets anyone in, so it listens on loopback only."""

import contextlib
from collections.abc import AsyncIterator

from amqtt.broker import Broker
from amqtt.errors import BrokerError
from amqtt.session import Session

from kozel_table.base.errors import Failure

HOST = "127.0.0.1"


class _Broker(Broker):  # type: ignore[misc]
    async def _publish_retained_messages_for_subscription(
        self, subscription: tuple[str, int], session: Session
    ) -> None:
        """amqtt calls this for each new connection with every client's subscriptions, and not only its own."""
        subscribers = self.subscriptions.get(subscription[0], ())
        if any(subscriber.client_id == session.client_id for subscriber, _ in subscribers):
            await super()._publish_retained_messages_for_subscription(subscription, session)


@contextlib.asynccontextmanager
async def embedded_broker(port: int) -> AsyncIterator[None]:
    broker = _Broker(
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
