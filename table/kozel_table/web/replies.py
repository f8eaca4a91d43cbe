"""JSON in and out, and refusals that give their cause in both languages."""

import asyncio
from collections.abc import Mapping
from typing import Any

from aiohttp import web
from aiohttp.http_exceptions import HttpProcessingError

from kozel_table.base.jsondata import Json, encode
from kozel_table.messages.parser import read_object, too_large
from kozel_table.messages.replies import Refusal, Reply

BODY_TIMEOUT_S = 10.0


def json_reply(value: Any, status: int = 200, headers: Mapping[str, str] | None = None) -> web.Response:
    return web.Response(
        body=encode(value), status=status, headers=headers, content_type="application/json", charset="utf-8"
    )


class HttpRefusal(Exception):
    """Raise it in a handler to answer with `{"ok": false, "code", "error", "error_ru"}`."""

    def __init__(self, status: int, code: str, en: str, ru: str, headers: Mapping[str, str] | None = None) -> None:
        super().__init__(en)
        self.status = status
        self.body = {"ok": False, "code": code, "error": en, "error_ru": ru}
        self.headers = headers

    @classmethod
    def of(cls, reply: Reply, status: int = 400) -> "HttpRefusal":
        return cls(status, reply.code, reply.error, reply.error_ru)

    def reply(self) -> web.Response:
        return json_reply(self.body, self.status, self.headers)


def bad_request(en: str, ru: str) -> HttpRefusal:
    return HttpRefusal(400, "bad-request", en, ru)


def refuse_unless_ok(reply: Reply) -> None:
    if not reply.ok:
        raise HttpRefusal.of(reply)


def attachment(filename: str) -> dict[str, str]:
    """The header that makes a reply a download. Only plain characters of the name reach it."""
    plain = "".join(c if c.isascii() and (c.isalnum() or c in ".-_") else "_" for c in filename)
    return {"Content-Disposition": f'attachment; filename="{plain}"'}


async def read_json(request: web.Request) -> Json:
    """The body as a JSON object that is small, shallow, finite and valid Unicode, so it is safe to store."""
    try:
        async with asyncio.timeout(BODY_TIMEOUT_S):
            body = await request.read()
    except web.HTTPRequestEntityTooLarge:
        raise HttpRefusal.of(too_large().reply, 413) from None
    except TimeoutError:
        raise HttpRefusal(
            408, "timeout", "The request came too slowly. Send it again.", "Запрос шёл слишком долго. Повторите его."
        ) from None
    except (web.RequestPayloadError, HttpProcessingError, ConnectionError):
        raise bad_request("The request's body is damaged. Send it again.", "Запрос повреждён. Повторите его.") from None
    try:
        return read_object(body)
    except Refusal as refusal:
        raise HttpRefusal.of(refusal.reply) from None
