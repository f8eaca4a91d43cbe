"""The coach's route: what each play of a finished deal was worth."""

import asyncio

from aiohttp import web

from kozel_engine import Match, analyse, read_records
from kozel_table.base.jsondata import Json
from kozel_table.messages.port import TablePort
from kozel_table.storage.history import History
from kozel_table.thinking import Coach
from kozel_table.web.app import Plugin
from kozel_table.web.replies import HttpRefusal, json_reply


def coaching(table: TablePort, history: History, coach: Coach) -> Plugin:
    def forbidden(match_id: str, number: int) -> Json | None:
        state = table.state()
        if not state.settings.coach:
            return {"status": "off"}
        on_the_table = state.match.deals[number - 1 : number] if state.match.id == match_id else ()
        return {"status": "open"} if any(deal.judged.end == "open" for deal in on_the_table) else None

    async def find(match_id: str) -> Match | None:
        # The history lags behind the table: for a moment after a correction, and for as long as the disk refuses.
        shown = table.state().match
        if shown.id == match_id:
            return Match(shown.rules, shown.players).add(*(deal.judged for deal in shown.deals if not deal.is_open))
        record = await history.record(match_id)
        return (await asyncio.to_thread(read_records, record))[0] if record else None

    async def answer(match_id: str, number: int) -> Json:
        match = await find(match_id)
        if match is None or not 1 <= number <= len(match.deals):
            raise HttpRefusal(404, "not-found", "The history holds no such deal.", "Такого кона нет в истории.")
        if not await asyncio.to_thread(_hands_are_known, match, number):
            return {"status": "unseen"}
        if not match.deals[number - 1].sure:
            return {"status": "unsure"}
        study = await coach.study(match, number)
        status = "thinking" if study.thinking else "done" if study.analysis else "failed"
        return {"status": status} | (study.analysis.to_json(lines=True) if study.analysis else {})

    async def handle(request: web.Request) -> web.Response:
        asked = request.match_info["id"], int(request.match_info["deal"])
        found = forbidden(*asked) or await answer(*asked)
        # The deal may have been reopened while the coach thought.
        return json_reply(forbidden(*asked) or found)

    def attach(app: web.Application) -> None:
        app.router.add_get("/api/matches/{id}/deals/{deal:[0-9]{1,6}}/analysis", handle)

    return attach


def _hands_are_known(match: Match, number: int) -> bool:
    return analyse(match, number, stop=lambda: True) is not None
