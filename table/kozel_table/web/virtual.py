"""The demo's virtual table. Its routes and its files exist only when a demo is passed to `serve`."""

from collections.abc import Callable
from pathlib import Path
from typing import Protocol

from aiohttp import web

from kozel_table.base.jsondata import Json
from kozel_table.messages.replies import Reply
from kozel_table.web.assets import add_folder
from kozel_table.web.replies import json_reply, read_json, refuse_unless_ok
from kozel_table.web.stream import Stream


class Demo(Protocol):
    def view(self) -> Json: ...

    def act(self, action: Json) -> Reply: ...

    def watch(self, callback: Callable[[], None]) -> Callable[[], None]: ...


def add_virtual_table(app: web.Application, demo: Demo) -> Callable[[], None]:
    """Returns the call that stops watching the demo."""
    # A stream of its own: the visitor's hand has no place on the table's.
    stream = Stream()

    def publish() -> None:
        stream.keep("view", demo.view())

    async def act(request: web.Request) -> web.Response:
        refuse_unless_ok(demo.act(await read_json(request)))
        return json_reply({"ok": True})

    publish()
    stream.attach(app, "/demo/events")
    app.router.add_post("/demo/act", act)
    add_folder(app, "/demo", Path(__file__).parent / "demo_static")
    return demo.watch(publish)
