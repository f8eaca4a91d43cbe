"""Commands that arrive on `request/<verb>`."""

import asyncio
import contextlib
import json
import re
from collections.abc import Callable
from typing import Any, NoReturn

from kozel_table.game.results import Reply
from kozel_table.inputs import Json
from kozel_table.mqtt.link import Link
from kozel_table.mqtt.payload import encode
from kozel_table.port import TablePort

MAX_REQUEST_BYTES = 4096
MAX_ID_CHARS = 64
BURST = 20
PER_SECOND = 5
MAX_WAITING = 100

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


class RequestDesk:
    """Takes requests from the broker one at a time, and leaves out those that are retained."""

    def __init__(self, root: str, requests: "Requests") -> None:
        self._root, self._requests = root, requests
        self._waiting: asyncio.Queue[tuple[str, bytes]] = asyncio.Queue(MAX_WAITING)
        self._in_hand: tuple[str, bytes] | None = None
        self._is_retained = False

    def hear(self, topic: str, payload: bytes, retained: bool) -> None:
        request = (topic.rpartition("/")[2], payload[: MAX_REQUEST_BYTES + 1])
        if retained:
            self._is_retained |= request == self._in_hand
        # An empty message is how a retained request is cleared from the broker.
        elif payload and _VERB.fullmatch(request[0]):
            with contextlib.suppress(asyncio.QueueFull):
                self._waiting.put_nowait(request)

    async def subscribe(self, link: Link) -> None:
        """What was left from a lost connection is dropped: an undo must not come minutes late."""
        self._waiting = asyncio.Queue(MAX_WAITING)
        await self._subscribe(link)

    async def serve(self, link: Link) -> NoReturn:
        while True:
            verb, payload = self._in_hand = await self._waiting.get()
            # A client that is already listening is not told that a message is retained. Subscribing again shows it.
            self._is_retained = False
            await self._subscribe(link)
            await link.catch_up()
            if not self._is_retained:
                response = await self._requests.answer(verb, payload)
                await link.publish(f"{self._root}/response/{verb}", encode(response), qos=1)

    async def _subscribe(self, link: Link) -> None:
        # At QoS 0 the broker never delivers a request twice.
        await link.subscribe(f"{self._root}/request/+", qos=0)


class Requests:
    def __init__(self, table: TablePort, clock: Callable[[], float]) -> None:
        self._table = table
        self._clock = clock
        self._allowance = float(BURST)
        self._counted_s = clock()

    async def answer(self, verb: str, payload: bytes) -> Json:
        """The table itself ignores a repeated id."""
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
