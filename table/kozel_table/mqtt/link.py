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

from kozel_table.config import MqttConfig
from kozel_table.mqtt.causes import UnreadableCertificate, explain

log = logging.getLogger(__name__)

KEEPALIVE_S = 10
ANSWER_S = 5.0
GOODBYE_S = 0.3
RETRY_S = (0.1, 0.2, 0.5, 1.0, 2.0)

_STEADY_S = 10.0
# paho warns of each dropped connection, which the callers report in their own words, once.
_client_log = logging.getLogger(f"{__name__}.client")
_client_log.setLevel(logging.CRITICAL)

Trouble = (aiomqtt.MqttError, OSError)
Hear = Callable[[str, bytes, bool], None]
"""Takes a topic, a payload, and whether this is the broker's retained copy. It must not block."""


class Link(aiomqtt.Client):
    """aiomqtt connects on an executor thread that exit waits for, and leaves the socket open when it gives up."""

    def _client_connect(self) -> None:
        """`open` has done it."""

    def _on_socket_register_write(self, client: Any, userdata: Any, sock: Any) -> None:
        """aiomqtt notes the descriptor now and watches it later, when it may be closed, or be a reader's port."""

        def write() -> None:
            try:
                client.loop_write()
            except OSError:
                self.cut()

        def watch() -> None:
            if sock.fileno() >= 0:
                self._loop.add_writer(sock.fileno(), write)

        self._loop.call_soon_threadsafe(watch)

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
            outcome.add_done_callback(_overlook)
        try:
            await asyncio.wrap_future(done)
            await self.__aenter__()
        except BaseException:
            # aiomqtt would ask a cancelled future for its result when the socket closes.
            self._connected = self._loop.create_future()
            self._connected.add_done_callback(_overlook)
            done.add_done_callback(lambda _: self.cut())
            raise

    async def lost(self) -> None:
        """Raises when the connection ends. No message ever reaches this iterator."""
        await anext(self.messages)

    async def catch_up(self) -> None:
        """A round trip, after which all that the broker had for this client has been heard."""
        await self.unsubscribe("kozel/nothing")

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


def _overlook(outcome: asyncio.Future[None]) -> None:
    """Or asyncio would log the error of a connection that was given up on purpose."""
    if not outcome.cancelled():
        outcome.exception()


def _tls_context(config: MqttConfig) -> ssl.SSLContext:
    try:
        context = ssl.create_default_context(cafile=config.ca_file)
    except OSError as error:
        raise UnreadableCertificate(error.errno, error.strerror, config.ca_file) from None
    if config.ca_file:
        # From Python 3.13 on this flag is set, and refuses a CA made as `man mosquitto-tls` shows: it has no keyUsage.
        context.verify_flags &= ~ssl.VERIFY_X509_STRICT
    return context


@contextlib.asynccontextmanager
async def connected(config: MqttConfig, hear: Hear, **options: Any) -> AsyncIterator[Link]:
    """Raises one of `Trouble`. Leaving without `close` counts as a lost connection."""

    class StraightThrough(asyncio.Queue[aiomqtt.Message]):
        """aiomqtt fills its queue faster than its iterator can empty it, so under a flood that would only grow."""

        def put_nowait(self, item: aiomqtt.Message) -> None:
            hear(item.topic.value, item.payload, item.retain)

    link = Link(
        config.host,
        config.port,
        username=config.user,
        password=config.password,
        keepalive=KEEPALIVE_S,
        timeout=ANSWER_S,
        logger=_client_log,
        queue_type=StraightThrough,
        # With Nagle's algorithm, the second of two messages waits some 40 ms.
        socket_options=[(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)],
        **options,
    )
    await link.open(config)
    try:
        yield link
    finally:
        link.cut()


async def stay_connected(
    config: MqttConfig,
    hear: Hear,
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
            async with connected(config, hear, **options) as link:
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
