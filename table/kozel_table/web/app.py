"""Puts a table's routes together."""

import contextlib
from collections.abc import AsyncIterator, Callable, Iterable
from typing import Any, TypeAlias

from aiohttp import web

from kozel_table.port import TablePort
from kozel_table.web.listener import Site, listen, new_app
from kozel_table.web.live import LiveApi

Plugin: TypeAlias = Callable[[web.Application], None]
"""Adds routes of its own: the service page, or the demo's virtual table."""


@contextlib.asynccontextmanager
async def serve(
    table: TablePort, *, host: str, port: int, pin: str, history: Any = None, plugins: Iterable[Plugin] = ()
) -> AsyncIterator[Site]:
    """Serves while the block runs. Raises `Failure` if the port is taken."""
    app = new_app(pin)
    live = LiveApi(table)
    live.attach(app)
    for plugin in plugins:
        plugin(app)
    unsubscribe = table.subscribe(live)
    try:
        async with listen(app, host, port) as site:
            yield site
    finally:
        unsubscribe()
