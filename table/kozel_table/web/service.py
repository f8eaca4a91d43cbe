"""The service page and its routes: the report, enrolment and the guided tests."""

import asyncio

from aiohttp import web

from kozel_table.maintenance.checkup import from_disk
from kozel_table.maintenance.service import Maintenance
from kozel_table.maintenance.words import ServiceRefusal
from kozel_table.web.app import Plugin
from kozel_table.web.assets import STATIC, add_file
from kozel_table.web.guard import needs_pin
from kozel_table.web.replies import HttpRefusal, attachment, json_reply, read_json

_BUG_REPORT_S = 60.0


def service(maintenance: Maintenance) -> Plugin:
    table = maintenance.table

    async def handle(request: web.Request) -> web.Response:
        try:
            return json_reply(await maintenance.ask(request.match_info["action"], await read_json(request)))
        except ServiceRefusal as refused:
            raise HttpRefusal(400, "refused", *refused.text) from None

    async def card(request: web.Request) -> web.Response:
        from kozel_table.maintenance.card import card_html

        pin = request.headers["Authorization"].partition(" ")[2].strip()
        language = "ru" if request.query.get("language") == "ru" else "en"
        rules = table.state().match.rules
        page = await asyncio.to_thread(card_html, table.config, pin, language, rules, table.web_port)
        return web.Response(text=page, content_type="text/html", headers=attachment("kozel-card.html"))

    async def bug_file(_: web.Request) -> web.Response:
        from kozel_table.maintenance import bug_report

        stats = table.reader_stats()
        try:
            data = await from_disk(lambda: bug_report.bug_report(table.config, stats), _BUG_REPORT_S)
        except TimeoutError:
            en, ru = "The disk does not answer. Try again.", "Диск не отвечает. Повторите."
            raise HttpRefusal(503, "unavailable", en, ru) from None
        return web.Response(body=data, content_type="application/zip", headers=attachment(bug_report.FILE))

    def attach(app: web.Application) -> None:
        add_file(app, "/service", STATIC / "service.html")
        app.router.add_get("/api/service/card", needs_pin(card))
        app.router.add_get("/api/service/bug-report", needs_pin(bug_file))
        app.router.add_post("/api/service/{action:deck|report|start|answer}", needs_pin(handle))
        # The job's secret id stands in for the PIN, which a page that is being closed cannot send.
        app.router.add_post("/api/service/{action:view|stop}", handle)

    return attach
