"""The running table over HTTP: its state, its events and its commands."""

from aiohttp import web

from kozel_engine import PRESETS, SWITCHES
from kozel_table.config.rule_finder import RULE_QUESTIONS
from kozel_table.messages.events import Event
from kozel_table.messages.parser import read_id
from kozel_table.messages.port import Listener, TablePort, submit
from kozel_table.messages.replies import Refusal
from kozel_table.messages.state import State
from kozel_table.web.guard import needs_pin
from kozel_table.web.replies import HttpRefusal, json_reply, read_json, refuse_unless_ok
from kozel_table.web.stream import Stream


class LiveApi(Listener):
    def __init__(self, table: TablePort) -> None:
        self._table = table
        self._stream = Stream()
        self._stream.keep("state", table.state().to_json())

    def attach(self, app: web.Application) -> None:
        app.router.add_get("/api/state", self._state)
        app.router.add_get("/api/rules", self._rules)
        app.router.add_post("/api/command", needs_pin(self._command))
        self._stream.attach(app, "/api/events")

    def on_state(self, state: State) -> None:
        self._stream.keep("state", state.to_json())

    def on_event(self, event: Event) -> None:
        self._stream.send(None, event.to_json())

    def on_history(self) -> None:
        self._stream.send("history", {})

    async def _state(self, _: web.Request) -> web.Response:
        return json_reply(self._table.state().to_json())

    async def _rules(self, _: web.Request) -> web.Response:
        switches = [switch.to_json() for switch in SWITCHES.values()]
        presets = [preset.to_json() for preset in PRESETS.values()]
        questions = [question.to_json() for question in RULE_QUESTIONS]
        return json_reply({"switches": switches, "presets": presets, "questions": questions})

    async def _command(self, request: web.Request) -> web.Response:
        args = await read_json(request)
        try:
            verb, given_id = args.pop("verb", None), read_id(args.pop("id", None))
        except Refusal as refusal:
            raise HttpRefusal.of(refusal.reply) from None
        reply = await submit(self._table, verb, args, given_id)
        refuse_unless_ok(reply)
        return json_reply({**reply.to_json(), "id": given_id})
