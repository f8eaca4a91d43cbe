"""Commands that arrive on `request/<verb>`."""

import asyncio
import contextlib
import re
from collections.abc import Callable
from typing import NoReturn

from kozel_table.base.jsondata import Json, encode
from kozel_table.messages.parser import MAX_BODY_BYTES, read_id, read_object
from kozel_table.messages.port import TablePort, submit
from kozel_table.messages.replies import Refusal, Reply
from kozel_table.mqtt.link import Link

BURST = 20
PER_SECOND = 5
MAX_WAITING = 100

_VERB = re.compile(r"[a-z][a-z-]{0,31}")

_TOO_MANY = Reply(
    False, "too-many", f"Send at most {PER_SECOND} requests a second.", f"Не больше {PER_SECOND} запросов в секунду."
)


class RequestQueue:
    """Takes requests from the broker one at a time, and leaves out those that are retained."""

    def __init__(self, root: str, requests: "Requests") -> None:
        self._root, self._requests = root, requests
        self._waiting: asyncio.Queue[tuple[str, bytes]] = asyncio.Queue(MAX_WAITING)
        self._in_hand: tuple[str, bytes] | None = None
        self._is_retained = False

    def hear(self, topic: str, payload: bytes, retained: bool) -> None:
        request = (topic.rpartition("/")[2], payload[: MAX_BODY_BYTES + 1])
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
        try:
            args = read_object(payload)
            request_id = read_id(args.pop("id", None))
        except Refusal as refusal:
            return {"id": None, **refusal.reply.to_json()}
        args.pop("verb", None)
        reply = await submit(self._table, verb, args, request_id) if self._may_pass() else _TOO_MANY
        return {"id": request_id, **reply.to_json()}

    def _may_pass(self) -> bool:
        now_s = self._clock()
        self._allowance = min(BURST, self._allowance + (now_s - self._counted_s) * PER_SECOND)
        self._counted_s = now_s
        if self._allowance < 1:
            return False
        self._allowance -= 1
        return True
