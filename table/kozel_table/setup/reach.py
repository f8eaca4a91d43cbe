"""Reaches a table's maintenance: through the service if it runs, or else by running the table here for a while."""

import asyncio
import contextlib
from collections.abc import AsyncIterator

import aiohttp

from kozel_drivers.gpio.library import Gpio
from kozel_engine import Text
from kozel_table.base.jsondata import Json
from kozel_table.config import Config, WebConfig
from kozel_table.daemon import Daemon
from kozel_table.daemon.pin import table_pin
from kozel_table.maintenance.words import ServiceRefusal
from kozel_table.setup.guide import Ask
from kozel_table.storage.lock import in_use

_READERS_WAIT_S = 3.0
_SCANS_FOR_A_RATE = 4
_NO_ANSWER = Text(
    "The table is running, but does not answer on port {port}. Restart it: sudo systemctl restart kozel",
    "Стол запущен, но не отвечает на порту {port}. Перезапустите его: sudo systemctl restart kozel",
)


@contextlib.asynccontextmanager
async def reach(config: Config) -> AsyncIterator[Ask]:
    if in_use(config.data):
        async with _service(config) as ask:
            yield ask
    else:
        async with borrowed(config) as daemon:
            yield daemon.maintenance.ask


@contextlib.asynccontextmanager
async def borrowed(config: Config, gpio: Gpio = None) -> AsyncIterator[Daemon]:
    """The real daemon, with its game paused, no voice, and its pages out of anyone's reach."""
    web = WebConfig(host="127.0.0.1", port=0, pin=config.web.pin)
    daemon = Daemon(config.model_copy(update={"web": web, "voice": None}), gpio=gpio)
    with daemon.paused():
        running, ready = asyncio.create_task(daemon.run()), asyncio.create_task(daemon.ready.wait())
        try:
            await asyncio.wait([running, ready], return_when=asyncio.FIRST_COMPLETED)
            if not running.done():
                await _first_words(daemon)
                yield daemon
        finally:
            ready.cancel()
            daemon.stop()
            await running


async def _first_words(daemon: Daemon) -> None:
    await asyncio.to_thread(daemon.lights.wait_ready)
    with contextlib.suppress(TimeoutError):
        async with asyncio.timeout(_READERS_WAIT_S):
            while not all(
                stats and (stats.outage or stats.scans >= _SCANS_FOR_A_RATE) for stats in daemon.reader_stats()
            ):
                await asyncio.sleep(0.05)


@contextlib.asynccontextmanager
async def _service(config: Config) -> AsyncIterator[Ask]:
    host, port = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(config.web.host, config.web.host), config.web.port
    if not port:
        raise ServiceRefusal(
            "The table is running with [web] port = 0, so it cannot be found. Open its /service page, or stop it.",
            "Стол запущен с [web] port = 0, и его не найти. Откройте его страницу /service или остановите его.",
        )
    address = f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"
    headers = {"Authorization": f"Bearer {table_pin(config)}"}

    async with aiohttp.ClientSession(headers=headers, timeout=aiohttp.ClientTimeout(total=30)) as session:

        async def ask(action: str, request: Json) -> Json:
            try:
                response = await _post(session, f"{address}/api/service/{action}", request)
                reply: Json = await response.json()
            except (aiohttp.ClientError, TimeoutError, ValueError):
                raise ServiceRefusal(*(words.format(port=port) for words in _NO_ANSWER)) from None
            if not response.ok:
                raise ServiceRefusal(reply.get("error", ""), reply.get("error_ru", ""))
            return reply

        yield ask


async def _post(session: aiohttp.ClientSession, url: str, request: Json) -> aiohttp.ClientResponse:
    """A service that has just been started holds its data a moment before it listens."""
    for _ in range(10):
        with contextlib.suppress(aiohttp.ClientConnectorError):
            return await session.post(url, json=request)
        await asyncio.sleep(0.3)
    return await session.post(url, json=request)
