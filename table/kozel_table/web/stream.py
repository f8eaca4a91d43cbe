"""Server-sent events for many pages. A message is encoded once, and a slow page waits alone."""

import asyncio
import socket
import time
from collections import deque
from collections.abc import AsyncIterator
from typing import Any

from aiohttp import web

from kozel_table.base.jsondata import encode
from kozel_table.web.replies import HttpRefusal

MAX_STREAMS = 300
MAX_BACKLOG = 256
HEARTBEAT_S = 1.5
STALL_S = 10.0
_SEND_BUFFER_BYTES = 64 * 1024

_HEADERS = {"Content-Type": "text/event-stream", "Cache-Control": "no-store", "X-Accel-Buffering": "no"}


def _frame(name: str | None, data: Any) -> bytes:
    return (f"event: {name}\n" if name else "").encode() + b"data: %b\n\n" % encode(data)


# A named event, since a page's script cannot see a comment line.
_PING = _frame("ping", {})


class _Page:
    def __init__(self, transport: asyncio.Transport | None, kept_keys: list[str]) -> None:
        self.transport = transport
        self.drained_at_s = time.monotonic()
        self.stale_keys = dict.fromkeys(kept_keys)
        self.backlog: deque[bytes] = deque(maxlen=MAX_BACKLOG)
        self.wake = asyncio.Event()
        self.wake.set()

    def drop_if_stalled(self) -> None:
        if self.transport is None or not self.transport.get_write_buffer_size():
            self.drained_at_s = time.monotonic()
        elif time.monotonic() - self.drained_at_s > STALL_S:
            self.transport.abort()


class Stream:
    """`keep` is for states, of which a page needs only the newest; `send` is for events. Neither blocks."""

    def __init__(self) -> None:
        self._kept: dict[str, tuple[str, Any]] = {}
        self._frames: dict[str, bytes] = {}
        self._pages: set[_Page] = set()
        self._closed = False

    def keep(self, name: str, data: Any, key: str = "") -> None:
        """Replaces the message of this name and key. Pages that connect later get it too."""
        key = f"{name}/{key}"
        self._kept[key] = (name, data)
        self._frames.pop(key, None)
        for page in self._pages:
            page.stale_keys[key] = None
            page.wake.set()

    def send(self, name: str | None, data: Any) -> None:
        frame = _frame(name, data) if self._pages else b""
        for page in self._pages:
            page.backlog.append(frame)
            page.wake.set()

    def attach(self, app: web.Application, path: str) -> None:
        app.router.add_get(path, self._handle, allow_head=False)
        app.cleanup_ctx.append(self._beating)
        app.on_shutdown.append(self._close)

    async def _beating(self, _: web.Application) -> AsyncIterator[None]:
        heart = asyncio.create_task(self._beat())
        yield
        heart.cancel()

    async def _beat(self) -> None:
        """One timer for all: a timer for each page and message costs as much as the writing."""
        while True:
            await asyncio.sleep(HEARTBEAT_S)
            for page in self._pages:
                page.wake.set()
                page.drop_if_stalled()

    async def _close(self, _: web.Application) -> None:
        self._closed = True
        for page in self._pages:
            page.wake.set()

    async def _handle(self, request: web.Request) -> web.StreamResponse:
        if len(self._pages) >= MAX_STREAMS:
            en = f"{MAX_STREAMS} pages are open already. Close some and try again."
            ru = f"Уже открыто {MAX_STREAMS} страниц. Закройте лишние."
            raise HttpRefusal(503, "too-many-pages", en, ru, {"Retry-After": "5"})
        page = _Page(request.transport, list(self._kept))
        self._pages.add(page)
        response = web.StreamResponse(headers=_HEADERS)
        try:
            # Left alone, the system would queue megabytes of old states for a phone that has dozed off.
            if connection := request.get_extra_info("socket"):
                connection.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, _SEND_BUFFER_BYTES)
            await response.prepare(request)
            await self._feed(page, response)
        except OSError:
            pass  # The page has gone, or was dropped.
        finally:
            self._pages.discard(page)
        return response

    async def _feed(self, page: _Page, response: web.StreamResponse) -> None:
        while not self._closed:
            page.wake.clear()
            await response.write(self._take(page) or _PING)
            await page.wake.wait()

    def _take(self, page: _Page) -> bytes:
        for key in page.stale_keys.keys() - self._frames.keys():
            self._frames[key] = _frame(*self._kept[key])
        chunk = b"".join([*(self._frames[key] for key in page.stale_keys), *page.backlog])
        page.stale_keys.clear()
        page.backlog.clear()
        return chunk
