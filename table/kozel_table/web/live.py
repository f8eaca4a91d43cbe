"""The running table over HTTP: its state, its events and its commands."""

from aiohttp import web

from kozel_engine import PRESETS, SWITCHES
from kozel_table.inputs import Json
from kozel_table.port import TablePort
from kozel_table.web.guard import needs_pin
from kozel_table.web.replies import bad_request, json_reply, read_json, refuse_unless_ok
from kozel_table.web.stream import Stream

MAX_ID_CHARS = 100


class LiveApi:
    """A listener of the table."""

    def __init__(self, table: TablePort) -> None:
        self._table = table
        self._stream = Stream()
        self._stream.keep("state", table.state())

    def attach(self, app: web.Application) -> None:
        app.router.add_get("/api/state", self._state)
        app.router.add_get("/api/rules", self._rules)
        app.router.add_post("/api/command", needs_pin(self._command))
        self._stream.attach(app, "/api/events")

    def on_state(self, state: Json) -> None:
        self._stream.keep("state", state)

    def on_event(self, event: Json) -> None:
        self._stream.send(None, event)

    def on_history(self) -> None:
        self._stream.send("history", {})

    async def _state(self, _: web.Request) -> web.Response:
        return json_reply(self._table.state())

    async def _rules(self, _: web.Request) -> web.Response:
        switches = [switch.to_json() for switch in SWITCHES.values()]
        return json_reply({"switches": switches, "presets": [preset.to_json() for preset in PRESETS.values()]})

    async def _command(self, request: web.Request) -> web.Response:
        args = await read_json(request)
        verb, given_id = args.pop("verb", None), args.pop("id", None)
        if not isinstance(verb, str):
            raise bad_request('Name the command, as in {"verb": "undo"}.', "В запросе нет команды (verb).")
        if not isinstance(given_id, str | int | None) or len(str(given_id)) > MAX_ID_CHARS:
            raise bad_request(f"`id` must be text of at most {MAX_ID_CHARS} characters.", "Неверный id запроса.")
        refuse_unless_ok(await self._table.command(verb, args, None if given_id in (None, "") else str(given_id)))
        return json_reply({"ok": True, "id": given_id})
