"""A connection to a broker that can be given up at any moment, and a loop that keeps one."""

import asyncio
import contextlib
import logging
import socket
import ssl
import threading
from collections.abc import AsyncIterator, Awaitable, Callable, Mapping
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any, NoReturn, TypeVar

import aiomqtt

from kozel_table.config import MqttConfig
from kozel_table.mqtt.causes import UnreadableCertificate, explain

log = logging.getLogger(__name__)

KEEPALIVE_S = 10
ANSWER_S = 5.0
GOODBYE_S = 0.2
RETRY_S = (0.1, 0.2, 0.5, 1.0, 2.0)

_STEADY_S = 10.0
# paho warns of each dropped connection, which the callers report in their own words, once.
_client_log = logging.getLogger(f"{__name__}.client")
_client_log.setLevel(logging.CRITICAL)

T = TypeVar("T")

_holders: set[asyncio.Task[None]] = set()

Trouble = (aiomqtt.MqttError, OSError)
Hear = Callable[[str, bytes, bool], None]
"""Takes a topic, a payload, and whether this is the broker's retained copy. It must not block."""


def _is_news(record: logging.LogRecord) -> bool:
    """As a connection drops, aiomqtt may leave its error unread, or watch the closed socket. asyncio logs both."""
    error = record.exc_info[1] if record.exc_info else None
    watched_closed = isinstance(error, OSError) and "add_writer" in record.getMessage()
    return not (isinstance(error, aiomqtt.MqttError) or watched_closed)


logging.getLogger("asyncio").addFilter(_is_news)


class Link(aiomqtt.Client):
    async def lost(self) -> None:
        """Raises when the connection ends. No message ever reaches this iterator."""
        await anext(self.messages)

    async def catch_up(self) -> None:
        """A round trip, after which all that the broker had for this client has been heard."""
        await self.unsubscribe("kozel/nothing")


class _DaemonThreads(ThreadPoolExecutor):
    """aiomqtt dials on the loop's default executor, whose threads exit would wait for, however long DNS hangs."""

    def submit(self, job: Callable[..., T], /, *args: Any, **kwargs: Any) -> Future[T]:
        future: Future[T] = Future()
        future.set_running_or_notify_cancel()

        def work() -> None:
            try:
                future.set_result(job(*args, **kwargs))
            except Exception as error:
                future.set_exception(error)

        threading.Thread(target=work, daemon=True).start()
        return future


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
    """Raises one of `Trouble`. Leaving says goodbye to the broker, which then drops the last will."""

    class StraightThrough(asyncio.Queue[aiomqtt.Message]):
        """aiomqtt fills its queue faster than its iterator can empty it, so under a flood that would only grow."""

        def put_nowait(self, item: aiomqtt.Message) -> None:
            hear(item.topic.value, item.payload, item.retain)

    loop = asyncio.get_running_loop()
    loop.set_default_executor(_DaemonThreads())
    link = Link(
        config.host,
        config.port,
        username=config.user,
        password=config.password,
        tls_context=await asyncio.to_thread(_tls_context, config) if config.tls else None,
        keepalive=KEEPALIVE_S,
        timeout=ANSWER_S,
        logger=_client_log,
        queue_type=StraightThrough,
        # With Nagle's algorithm, the second of two messages waits some 40 ms.
        socket_options=[(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)],
        **options,
    )
    opened: asyncio.Future[None] = loop.create_future()
    left = asyncio.Event()
    holder = asyncio.create_task(_hold(link, opened, left))
    _holders.add(holder)
    holder.add_done_callback(_holders.discard)
    try:
        await opened
        yield link
    finally:
        left.set()
        await asyncio.wait([holder], timeout=GOODBYE_S)


async def _hold(link: Link, opened: asyncio.Future[None], left: asyncio.Event) -> None:
    """A task of its own, since aiomqtt leaves its socket open if it is cancelled, or gives up, while connecting."""
    try:
        await link.__aenter__()
    except Exception as error:
        # aiomqtt turns the socket's error into text, and the remedy depends on which it was.
        cause = error.__context__ if isinstance(error.__context__, OSError) else error
        if not opened.done():
            opened.set_exception(cause)
    else:
        if not opened.done():
            opened.set_result(None)
        await left.wait()
    with contextlib.suppress(*Trouble):
        await link.__aexit__(None, None, None)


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
