"""Past matches over HTTP: the list, the ledger, names and downloads."""

import asyncio
import dataclasses
from collections.abc import Callable
from contextlib import AbstractAsyncContextManager
from pathlib import Path
from typing import TypeAlias

from aiohttp import web

from kozel_table.base.errors import BadInput
from kozel_table.base.names import LONGEST_NAME
from kozel_table.messages.commands import Rename, SetPlayers
from kozel_table.messages.port import TablePort, submit
from kozel_table.storage.history import History
from kozel_table.storage.tally import ledger_csv
from kozel_table.web.guard import needs_pin
from kozel_table.web.replies import HttpRefusal, attachment, bad_request, json_reply, read_json
from kozel_table.web.stream import STALL_S

Backup: TypeAlias = Callable[[], AbstractAsyncContextManager[Path]]

_CHUNK_BYTES = 64 * 1024


class ArchiveApi:
    def __init__(self, table: TablePort, history: History, backup: Backup) -> None:
        self._table = table
        self._history = history
        self._backup = backup

    def attach(self, app: web.Application) -> None:
        app.router.add_get("/api/matches", self._matches)
        app.router.add_get("/api/matches/{id}", self._match)
        app.router.add_get("/api/matches/{id}/record", self._record)
        app.router.add_post("/api/matches/{id}/players", needs_pin(self._set_players))
        app.router.add_get("/api/names", self._names)
        app.router.add_post("/api/names/rename", needs_pin(self._rename))
        app.router.add_get("/api/ledger", self._ledger)
        app.router.add_get("/api/ledger.csv", self._ledger_csv)
        app.router.add_get("/api/backup", needs_pin(self._download_backup), allow_head=False)

    async def _matches(self, request: web.Request) -> web.Response:
        return json_reply(await self._history.page(_number(request, "before"), _number(request, "limit") or 20))

    async def _match(self, request: web.Request) -> web.Response:
        revision = self._table.state().revision
        match = await self._history.match(request.match_info["id"])
        if match is None:
            raise _no_such_match()
        return json_reply(match | {"revision": revision})

    async def _record(self, request: web.Request) -> web.Response:
        match_id = request.match_info["id"]
        record = await self._history.record(match_id)
        if record is None:
            raise _no_such_match()
        return web.Response(text=record, headers=attachment(f"match-{match_id}.kozel"))

    async def _set_players(self, request: web.Request) -> web.Response:
        names = (await read_json(request)).get("names")
        try:
            found = await self._history.set_players(request.match_info["id"], names if isinstance(names, list) else [])
        except BadInput as error:
            raise bad_request(str(error), f"Нужны четыре разных имени, не длиннее {LONGEST_NAME} знаков.") from None
        if not found:
            raise _no_such_match()
        await follow_history_names(self._table, self._history)
        return json_reply({"ok": True})

    async def _names(self, _: web.Request) -> web.Response:
        return json_reply({"names": await self._history.names()})

    async def _rename(self, request: web.Request) -> web.Response:
        body = await read_json(request)
        names = {key: body.get(key) for key in ("old", "new")}
        # The table holds names that the history does not: those of a match with no deal yet, and of the next.
        if not (trial := await submit(self._table, Rename.verb, names | {"preview": True})).ok:
            raise bad_request(trial.error, trial.error_ru)
        try:
            changed = await self._history.rename(**names)
        except BadInput as error:
            ru = "Нельзя объединить тех, кто играл в одной партии. Сначала исправьте имена в ней."
            raise bad_request(str(error), ru) from None
        await submit(self._table, Rename.verb, names)
        return json_reply({"ok": True, "matches": changed})

    async def _ledger(self, _: web.Request) -> web.Response:
        return json_reply(dataclasses.asdict(await self._history.ledger()))

    async def _ledger_csv(self, request: web.Request) -> web.Response:
        text = ledger_csv(await self._history.ledger(), request.query.get("lang", "en"))
        return web.Response(text=text, content_type="text/csv", headers=attachment("kozel-ledger.csv"))

    async def _download_backup(self, request: web.Request) -> web.StreamResponse:
        async with self._backup() as path:
            response = web.StreamResponse(headers={"Content-Type": "application/zip", **attachment("kozel-backup.zip")})
            with await asyncio.to_thread(path.open, "rb") as file:
                response.content_length = (await asyncio.to_thread(path.stat)).st_size
                try:
                    await response.prepare(request)
                    while chunk := await asyncio.to_thread(file.read, _CHUNK_BYTES):
                        async with asyncio.timeout(STALL_S):
                            await response.write(chunk)
                except (TimeoutError, ConnectionError):
                    if request.transport:
                        request.transport.abort()
            return response


async def follow_history_names(table: TablePort, history: History) -> None:
    """After names were corrected in the history, so that the match on the table has them too."""
    match = table.state().match
    stored = await history.match(match.id)
    if stored and stored["players_confirmed"]:
        names = tuple(stored["players"])
        if (match.players, match.players_confirmed) != (names, True):
            await table.command(SetPlayers(names=names, match=match.id))


def _number(request: web.Request, name: str) -> int | None:
    text = request.query.get(name)
    if text is not None and not (text.isascii() and text.isdigit() and len(text) < 16):
        raise bad_request(f"`{name}` must be a whole number.", f"`{name}` должно быть целым числом.")
    return None if text is None else int(text)


def _no_such_match() -> HttpRefusal:
    return HttpRefusal(404, "not-found", "The history holds no such match.", "Такой партии нет в истории.")
