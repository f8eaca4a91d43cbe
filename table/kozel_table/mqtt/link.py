"""A connection to a broker that can be given up at any moment, and a loop that keeps one."""

import asyncio
import contextlib
import logging
import socket
import ssl
import threading
from collections.abc import AsyncIterator, Awaitable, Callable, Mapping
from concurrent.futures import Future
from typing import Any, NoReturn

import aiomqtt
from paho.mqtt.packettypes import PacketTypes
from paho.mqtt.properties import Properties

from kozel_table.config import MqttConfig
from kozel_table.mqtt.causes import UnreadableCertificate, explain

log = logging.getLogger(__name__)

KEEPALIVE_S = 10
ANSWER_S = 5.0
GOODBYE_S = 0.3
RETRY_S = (0.1, 0.2, 0.5, 1.0, 2.0)
MAX_PACKET_BYTES = 1_000_000

_STEADY_S = 10.0
_UNSUPPORTED_VERSION = 132
# paho warns of each dropped connection and full queue, which the callers report in their own words, once.
_client_log = logging.getLogger(f"{__name__}.client")
_client_log.setLevel(logging.CRITICAL)

Trouble = (aiomqtt.MqttError, OSError)


class Link(aiomqtt.Client):
    """aiomqtt connects on an executor thread that exit waits for, and leaves the socket open when it gives up."""

    keeps_retain_flag = False
    """MQTT 5 can tell that a message was published as retained, even to those who hear it live."""

    def _client_connect(self) -> None:
        """`open` has done it."""

    async def open(self, config: MqttConfig) -> None:
        dial = super()._client_connect
        done: Future[None] = Future()

        def work() -> None:
            try:
                if config.tls:
                    self._client.tls_set_context(_tls_context(config))
                dial()
            except Exception as error:
                done.set_exception(error)
            else:
                done.set_result(None)

        done.set_running_or_notify_cancel()
        threading.Thread(target=work, name="mqtt-connect", daemon=True).start()
        for outcome in (self._connected, self._disconnected):
            outcome.add_done_callback(lambda future: future.cancelled() or future.exception())
        try:
            await asyncio.wrap_future(done)
            await self.__aenter__()
        except BaseException:
            done.add_done_callback(lambda _: self.cut())
            raise

    async def close(self) -> None:
        """Says goodbye, so that the broker drops the last will."""
        with contextlib.suppress(*Trouble):
            async with asyncio.timeout(GOODBYE_S):
                await self.__aexit__(None, None, None)

    def cut(self) -> None:
        """paho then reads the end of the stream and tidies up, and the broker publishes the last will."""
        if isinstance(sock := self._client.socket(), socket.socket):
            with contextlib.suppress(OSError):
                socket.socket.shutdown(sock, socket.SHUT_RDWR)


def _tls_context(config: MqttConfig) -> ssl.SSLContext:
    try:
        return ssl.create_default_context(cafile=config.ca_file)
    except OSError as error:
        raise UnreadableCertificate(error.errno, error.strerror, config.ca_file) from None


@contextlib.asynccontextmanager
async def connected(config: MqttConfig, **options: Any) -> AsyncIterator[Link]:
    """Raises one of `Trouble`. Leaving without `close` counts as a lost connection."""
    try:
        link = await _open(config, aiomqtt.ProtocolVersion.V5, options)
    except aiomqtt.MqttCodeError as refusal:
        if refusal.rc != _UNSUPPORTED_VERSION:
            raise
        link = await _open(config, aiomqtt.ProtocolVersion.V311, options)
    try:
        yield link
    finally:
        link.cut()


async def _open(config: MqttConfig, protocol: aiomqtt.ProtocolVersion, options: Mapping[str, Any]) -> Link:
    properties = None
    if protocol is aiomqtt.ProtocolVersion.V5:
        properties = Properties(PacketTypes.CONNECT)
        properties.MaximumPacketSize = MAX_PACKET_BYTES
    link = Link(
        config.host,
        config.port,
        username=config.user,
        password=config.password,
        protocol=protocol,
        properties=properties,
        keepalive=KEEPALIVE_S,
        timeout=ANSWER_S,
        logger=_client_log,
        # With Nagle's algorithm, the second of two messages waits some 40 ms.
        socket_options=[(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)],
        **options,
    )
    link.keeps_retain_flag = properties is not None
    await link.open(config)
    return link


async def stay_connected(
    config: MqttConfig,
    session: Callable[[Link], Awaitable[object]],
    on_trouble: Callable[[Mapping[str, str]], None],
    **options: Any,
) -> NoReturn:
    """Runs `session` on one connection after another, until it is cancelled."""
    loop = asyncio.get_running_loop()
    failures, brief_sessions, told = 0, 0, None
    while True:
        began_s = None
        try:
            async with connected(config, **options) as link:
                began_s = loop.time()
                await session(link)
        except Exception as error:
            if began_s is not None and loop.time() - began_s > _STEADY_S:
                failures, brief_sessions, told = 0, 0, None
            brief_sessions = 0 if began_s is None else brief_sessions + 1
            text = explain(error, config, keeps_dropping=brief_sessions >= 3)
            if text != told:
                log.warning("%s", text["en"], exc_info=not isinstance(error, Trouble))
            told = text
            on_trouble(text)
        # A failure that came together with the cancellation must not swallow it.
        if (task := asyncio.current_task()) and task.cancelling():
            raise asyncio.CancelledError
        await asyncio.sleep(RETRY_S[min(failures, len(RETRY_S) - 1)])
        failures += 1


async def first_to_end(*jobs: Awaitable[object]) -> None:
    """Runs the jobs together. When one ends, the rest are cancelled and its error is raised as it is."""
    tasks = [asyncio.ensure_future(job) for job in jobs]
    try:
        done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
        done.pop().result()
    finally:
        # Before Python 3.12, the wait_for in aiomqtt loses a cancellation that comes with an acknowledgement.
        while running := [task for task in tasks if task.cancel()]:
            await asyncio.wait(running, timeout=0.01)
        await asyncio.gather(*tasks, return_exceptions=True)
