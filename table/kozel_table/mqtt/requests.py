"""Commands that arrive on `request/<verb>`."""

import json
import re
from collections.abc import Callable
from typing import Any

from kozel_table.game.results import Reply
from kozel_table.inputs import Json
from kozel_table.port import TablePort

MAX_REQUEST_BYTES = 4096
MAX_ID_CHARS = 64
BURST = 20
PER_SECOND = 5

_MAX_BRACKETS = 32
_VERB = re.compile(r"[a-z][a-z-]{0,31}")

_TOO_LARGE = Reply(
    False, "too-large", f"A request may hold {MAX_REQUEST_BYTES} bytes.", f"Запрос больше {MAX_REQUEST_BYTES} байт."
)
_NOT_JSON = Reply(
    False, "bad-request", 'Send one plain JSON object, such as {"id": "1"}.', 'Нужен объект JSON, например {"id": "1"}.'
)
_BAD_ID = Reply(
    False,
    "bad-request",
    f"An id is a whole number, or text of 1 to {MAX_ID_CHARS} characters.",
    f"id — это целое число или текст до {MAX_ID_CHARS} знаков.",
)
_TOO_MANY = Reply(
    False, "too-many", f"Send at most {PER_SECOND} requests a second.", f"Не больше {PER_SECOND} запросов в секунду."
)


class Requests:
    def __init__(self, table: TablePort, clock: Callable[[], float]) -> None:
        self._table = table
        self._clock = clock
        self._allowance = float(BURST)
        self._counted_s = clock()

    async def answer(self, verb: str, payload: bytes, *, retained: bool) -> Json | None:
        """The response, or None for a message that is no request. The table itself ignores a repeated id."""
        # An empty message is how a retained request is cleared from the broker.
        if retained or not payload or not _VERB.fullmatch(verb):
            return None
        if len(payload) > MAX_REQUEST_BYTES:
            return _response(None, _TOO_LARGE)
        args = _parse(payload)
        if args is None:
            return _response(None, _NOT_JSON)
        request_id = args.pop("id", None)
        if request_id is not None and not _is_id(request_id):
            return _response(None, _BAD_ID)
        if not self._may_pass():
            return _response(request_id, _TOO_MANY)
        args.pop("verb", None)
        reply = await self._table.command(verb, args, None if request_id is None else str(request_id))
        return _response(request_id, reply)

    def _may_pass(self) -> bool:
        now_s = self._clock()
        self._allowance = min(BURST, self._allowance + (now_s - self._counted_s) * PER_SECOND)
        self._counted_s = now_s
        if self._allowance < 1:
            return False
        self._allowance -= 1
        return True


def _is_id(value: Any) -> bool:
    return type(value) in (str, int) and 0 < len(str(value)) <= MAX_ID_CHARS


def _parse(payload: bytes) -> Json | None:
    """Only what is shallow, finite and valid Unicode, since a command is written to the journal."""
    if payload.count(b"[") + payload.count(b"{") > _MAX_BRACKETS:
        return None
    try:
        value = json.loads(payload)
        json.dumps(value, allow_nan=False, ensure_ascii=False).encode()
    except ValueError:
        return None
    return value if isinstance(value, dict) else None


def _response(request_id: str | int | None, reply: Reply) -> Json:
    refusal = {} if reply.ok else {"code": reply.code, "error": reply.error, "error_ru": reply.error_ru or reply.error}
    return {"id": request_id, "ok": reply.ok, **refusal}
