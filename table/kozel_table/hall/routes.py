"""The hall's HTTP API."""

import re
import sqlite3
from collections.abc import Callable
from pathlib import Path

from aiohttp import web

from kozel_table.base.csv import csv_text
from kozel_table.base.jsondata import Json
from kozel_table.base.names import visible_name
from kozel_table.hall import roster, store
from kozel_table.hall.book import Book
from kozel_table.hall.messages import LONGEST_NAME
from kozel_table.hall.standings import csv_rows
from kozel_table.hall.tables import Tables
from kozel_table.web.assets import add_file, add_folder
from kozel_table.web.guard import needs_pin
from kozel_table.web.replies import HttpRefusal, attachment, bad_request, json_reply, read_json

_STATIC = Path(__file__).parent / "static"
_UNKNOWN = ("unknown", "The hall does not know it. Load the page again.", "Зал этого не знает. Обновите страницу.")


class Routes:
    def __init__(self, book: Book, tables: Tables) -> None:
        self._book, self._tables = book, tables

    def add_to(self, app: web.Application) -> None:
        add_file(app, "/", _STATIC / "hall.html")
        add_folder(app, "/hall", _STATIC)
        app.router.add_get("/api/tables", self._tiles)
        app.router.add_get("/api/standings", self._standings)
        app.router.add_get("/standings.csv", self._csv)
        app.router.add_get("/api/roster", self._roster)
        app.router.add_post("/api/merge", needs_pin(self._merge))
        app.router.add_post("/api/split", needs_pin(self._split))
        app.router.add_post("/api/strike", needs_pin(self._strike))
        app.router.add_post("/api/hide", needs_pin(self._hide))

    async def _tiles(self, _: web.Request) -> web.Response:
        return json_reply({"tables": self._tables.tiles()})

    async def _standings(self, request: web.Request) -> web.Response:
        return json_reply({**await self._evening(request), "tonight": self._book.tonight})

    async def _csv(self, request: web.Request) -> web.Response:
        report = await self._evening(request)
        headers = attachment(f"kozel-{report['evening']}.csv")
        text = csv_text(csv_rows(report, request.query.get("lang", "en")))
        return web.Response(text=text, content_type="text/csv", headers=headers)

    async def _evening(self, request: web.Request) -> Json:
        evening = request.query.get("evening") or self._book.tonight
        if not re.fullmatch(r"[0-9]{4}-[0-9]{2}-[0-9]{2}", evening):
            raise bad_request("Give the evening as a date, like 2031-05-17.", "Укажите вечер датой: 2031-05-17.")
        return await self._book.evening(evening)

    async def _roster(self, _: web.Request) -> web.Response:
        return json_reply({"people": await self._book.ask(roster.listing)})

    async def _merge(self, request: web.Request) -> web.Response:
        body = await read_json(request)
        name, into = _text(body, "name"), _text(body, "into")
        try:
            return await self._edit(lambda db: roster.merge(db, name, into))
        except roster.NotOnePerson:
            en = f"{name} and {into} sat at one table, so they are two people. Correct that match at its table first."
            ru = f"{name} и {into} сидели за одним столом, это разные люди. Сначала исправьте ту партию на её столе."
            raise HttpRefusal(400, "two-people", en, ru) from None

    async def _split(self, request: web.Request) -> web.Response:
        name = _text(await read_json(request), "name")
        return await self._edit(lambda db: roster.split(db, name))

    async def _strike(self, request: web.Request) -> web.Response:
        body = await read_json(request)
        match_id, struck = body.get("id"), body.get("struck")
        if not isinstance(match_id, str) or not isinstance(struck, bool):
            raise bad_request("Give a match's `id`, and `struck` as true or false.", "Нужны `id` и `struck`.")
        return await self._edit(lambda db: store.strike(db, match_id, struck))

    async def _hide(self, request: web.Request) -> web.Response:
        try:
            self._tables.hide(_text(await read_json(request), "table"))
        except KeyError:
            raise HttpRefusal(404, *_UNKNOWN) from None
        return json_reply({"ok": True})

    async def _edit(self, job: Callable[[sqlite3.Connection], None]) -> web.Response:
        try:
            await self._book.edit(job)
        except KeyError:
            raise HttpRefusal(404, *_UNKNOWN) from None
        return json_reply({"ok": True})


def _text(body: Json, key: str) -> str:
    text = visible_name(body[key]) if isinstance(body.get(key), str) else ""
    if not 0 < len(text) <= LONGEST_NAME:
        raise bad_request(
            f"Give `{key}` as text of 1 to {LONGEST_NAME} characters.", f"Имя: от 1 до {LONGEST_NAME} знаков."
        )
    return text
