"""An aiohttp application with the headers, limits and refusals that every Kozel server shares."""

import asyncio
import contextlib
import logging
import os
import socket
from collections.abc import AsyncIterator
from dataclasses import dataclass
from typing import cast

from aiohttp import web
from aiohttp.http_exceptions import HttpProcessingError
from aiohttp.typedefs import Handler

from kozel_table.base.address import join_url
from kozel_table.base.errors import Failure
from kozel_table.messages.parser import MAX_BODY_BYTES
from kozel_table.web.assets import STATIC, add_folder
from kozel_table.web.guard import GUARD, PinGuard, needs_pin, refuse_other_sites
from kozel_table.web.replies import HttpRefusal, json_reply

MAX_CONNECTIONS = 600
IDLE_S = 15.0

_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
}
_SILENT: web.AppKey[dict[web.RequestHandler, asyncio.TimerHandle]] = web.AppKey(
    "connections that have made no request yet"
)

_log = logging.getLogger(__name__)
# aiohttp logs a malformed request with its bytes, which may hold the PIN. Its sender has had a 400.
_log.addFilter(lambda record: not (record.exc_info and isinstance(record.exc_info[1], HttpProcessingError)))


@dataclass(frozen=True, slots=True)
class Site:
    host: str
    port: int

    @property
    def url(self) -> str:
        """Where a phone finds the pages."""
        return join_url(self.host, self.port)


def new_app(pin: str | None) -> web.Application:
    """It serves the shared styles and scripts under /static. Without a PIN it can have no `needs_pin` route."""
    app = web.Application(middlewares=[_answer], client_max_size=MAX_BODY_BYTES)
    app[_SILENT] = {}
    if pin is not None:
        app[GUARD] = PinGuard(pin)
        app.router.add_post("/api/pin", needs_pin(_pin_is_right))
    app.on_response_prepare.append(_add_headers)
    add_folder(app, "/static", STATIC)
    return app


async def _pin_is_right(_: web.Request) -> web.Response:
    return json_reply({"ok": True})


async def _add_headers(_: web.Request, response: web.StreamResponse) -> None:
    response.headers.update(_HEADERS)
    response.headers.setdefault("Cache-Control", "no-store")


@web.middleware
async def _answer(request: web.Request, handler: Handler) -> web.StreamResponse:
    if timer := request.app[_SILENT].pop(request.protocol, None):
        timer.cancel()  # Or it would keep the connection in memory long after its end.
    try:
        refuse_other_sites(request)
        return await handler(request)
    except HttpRefusal as refusal:
        return refusal.reply()
    except web.HTTPNotFound:
        return HttpRefusal(404, "not-found", "Nothing is at this address. Start from /.", "Такой страницы нет.").reply()
    except web.HTTPMethodNotAllowed as error:
        allowed = error.headers["Allow"]
        return HttpRefusal(405, "wrong-method", f"Use {allowed} here.", f"Нужен {allowed}.", {"Allow": allowed}).reply()
    except Failure as failure:
        ru = "Не получилось прочитать или записать данные. Проверьте диск и свободное место на нём, затем повторите."
        return HttpRefusal(503, "failed", str(failure), ru).reply()


class _Full(asyncio.Protocol):
    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)
        body = f"{MAX_CONNECTIONS} connections are open already. Close some and try again.\n"
        head = f"HTTP/1.1 503 Service Unavailable\r\nConnection: close\r\nRetry-After: 5\r\nContent-Length: {len(body)}"
        self._transport.write(f"{head}\r\n\r\n{body}".encode())
        # Closing with the request unread would reset the connection and lose the answer.
        asyncio.get_running_loop().call_later(0.2, transport.close)


@contextlib.asynccontextmanager
async def listen(app: web.Application, host: str, port: int) -> AsyncIterator[Site]:
    """Serves an application from `new_app`. Port 0 takes a free one."""
    loop = asyncio.get_running_loop()
    runner = web.AppRunner(app, access_log=None, logger=_log, shutdown_timeout=0.2, keepalive_timeout=IDLE_S)
    await runner.setup()

    def close_if_silent(connection: web.RequestHandler) -> None:
        del app[_SILENT][connection]
        connection.force_close()

    def accept() -> asyncio.Protocol:
        assert runner.server is not None
        if len(runner.server.connections) >= MAX_CONNECTIONS:
            return _Full()
        connection = runner.server()
        app[_SILENT][connection] = loop.call_later(IDLE_S, close_if_silent, connection)
        return connection

    try:
        try:
            server = await loop.create_server(accept, host, port, backlog=256)
        except OSError as error:
            cause = error.strerror if isinstance(error, socket.gaierror) else os.strerror(error.errno or 0)
            raise Failure(
                f"Cannot serve the pages on {host}:{port}: {cause}. "
                "Stop the other table or program that uses this port, or choose another address."
            ) from None
        with contextlib.closing(server):
            yield Site(host, server.sockets[0].getsockname()[1])
    finally:
        await runner.cleanup()
