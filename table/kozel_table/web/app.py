"""Puts a table's routes together."""

import contextlib
from collections.abc import AsyncIterator, Callable, Iterable
from typing import TypeAlias

from aiohttp import web

from kozel_table.messages.port import TablePort
from kozel_table.storage.history import History
from kozel_table.web.archive import ArchiveApi, Backup
from kozel_table.web.listener import Site, listen, new_app
from kozel_table.web.live import LiveApi
from kozel_table.web.pages import Pages
from kozel_table.web.virtual import Demo, add_virtual_table

Plugin: TypeAlias = Callable[[web.Application], None]
"""Adds routes of its own, as the service page does."""


@contextlib.asynccontextmanager
async def serve(
    table: TablePort,
    *,
    host: str,
    port: int,
    pin: str,
    history: History,
    backup: Backup,
    offer_time: Callable[[float, str], object],
    demo: Demo | None = None,
    plugins: Iterable[Plugin] = (),
) -> AsyncIterator[Site]:
    """Serves while the block runs. Raises `Failure` if the port is taken."""
    app = new_app(pin)
    live = LiveApi(table)
    live.attach(app)
    ArchiveApi(table, history, backup).attach(app)
    Pages(host, demo is not None, offer_time).attach(app)
    for plugin in plugins:
        plugin(app)
    async with contextlib.AsyncExitStack() as stack:
        stack.callback(table.subscribe(live))
        if demo is not None:
            stack.callback(add_virtual_table(app, demo))
        yield await stack.enter_async_context(listen(app, host, port))
