"""JSON in and out, and refusals that give their cause in both languages."""

import asyncio
import json
from collections.abc import Mapping
from typing import Any

from aiohttp import web
from aiohttp.http_exceptions import HttpProcessingError

from kozel_table.game.results import Reply
from kozel_table.inputs import Json

MAX_BODY_BYTES = 16 * 1024
MAX_DEPTH = 8
BODY_TIMEOUT_S = 10.0


def dumps(value: Any) -> str:
    return json.dumps(value, separators=(",", ":"))


def json_reply(value: Any, status: int = 200, headers: Mapping[str, str] | None = None) -> web.Response:
    return web.json_response(value, status=status, headers=headers, dumps=dumps)


class Refusal(Exception):
    """Raise it in a handler to answer with `{"ok": false, "code", "error", "error_ru"}`."""

    def __init__(self, status: int, code: str, en: str, ru: str, headers: Mapping[str, str] | None = None) -> None:
        super().__init__(en)
        self.status = status
        self.body = {"ok": False, "code": code, "error": en, "error_ru": ru}
        self.headers = headers

    def reply(self) -> web.Response:
        return json_reply(self.body, self.status, self.headers)


def bad_request(en: str, ru: str) -> Refusal:
    return Refusal(400, "bad-request", en, ru)


def refuse_unless_ok(reply: Reply) -> None:
    if not reply.ok:
        raise Refusal(400, reply.code, reply.error, reply.error_ru or reply.error)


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
        kib = MAX_BODY_BYTES // 1024
        raise Refusal(413, "too-large", f"A request may hold {kib} KiB at most.", f"Запрос больше {kib} КиБ.") from None
    except TimeoutError:
        raise Refusal(408, "timeout", "The request came too slowly. Send it again.", "Повторите запрос.") from None
    except (web.RequestPayloadError, HttpProcessingError, ConnectionError):
        raise bad_request("The request's body is damaged. Send it again.", "Повторите запрос.") from None
    try:
        value = json.loads(body)
        json.dumps(value, allow_nan=False, ensure_ascii=False).encode()
    except (ValueError, RecursionError) as error:
        raise bad_request(f"The body is not valid JSON: {error!s:.100}.", "В запросе неверный JSON.") from None
    if not isinstance(value, dict) or _deeper_than(value, MAX_DEPTH):
        raise bad_request(f"Send one JSON object, at most {MAX_DEPTH} levels deep.", "Нужен один объект JSON.")
    return value


def _deeper_than(value: Any, depth: int) -> bool:
    if not isinstance(value, dict | list):
        return False
    children = value.values() if isinstance(value, dict) else value
    return depth == 0 or any(_deeper_than(child, depth - 1) for child in children)
