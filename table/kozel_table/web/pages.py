"""The pages, and what they need to know about this server."""

import io
import ipaddress
from collections.abc import Callable

from aiohttp import web

from kozel_table.base.address import join_url
from kozel_table.web.assets import STATIC, add_file
from kozel_table.web.replies import bad_request, json_reply, read_json

_PAGES = {"/": "live.html", "/screen": "screen.html", "/history": "history.html"}


class Pages:
    def __init__(self, host: str, is_demo: bool, offer_time: Callable[[float, str], object]) -> None:
        self._host = host
        self._is_demo = is_demo
        self._offer_time = offer_time

    def attach(self, app: web.Application) -> None:
        for url, name in _PAGES.items():
            add_file(app, url, STATIC / name)
        app.router.add_get("/page/about", self._about)
        app.router.add_get("/page/qr.svg", self._qr_code)
        app.router.add_post("/page/clock", self._clock)

    def _join_url(self, request: web.Request) -> str:
        """The address that this request reached, unless it came from the table's own screen."""
        address, port = request.get_extra_info("sockname", ("127.0.0.1", 80))[:2]
        return join_url(self._host if ipaddress.ip_address(address).is_loopback else address, port)

    async def _about(self, request: web.Request) -> web.Response:
        return json_reply({"url": self._join_url(request), "demo": self._is_demo})

    async def _qr_code(self, request: web.Request) -> web.Response:
        import segno  # Most tables have no big screen, and a Pi imports slowly.

        drawing = io.BytesIO()
        segno.make_qr(self._join_url(request), error="m").save(drawing, "svg", omitsize=True, light="#fff", border=3)
        return web.Response(body=drawing.getvalue(), content_type="image/svg+xml")

    async def _clock(self, request: web.Request) -> web.Response:
        """It needs no PIN, since most phones only look. The table decides whether to believe it."""
        unix_s = (await read_json(request)).get("unix_s")
        if not isinstance(unix_s, int | float):
            raise bad_request("`unix_s` must be the time now, in seconds since 1970.", "Неверная дата на телефоне.")
        self._offer_time(unix_s, request.remote or "")
        return json_reply({"ok": True})
