"""A guided job: a conversation with someone who stands at the table.

A job is a coroutine that asks, then waits for a tag, a button or an answer. The terminal and the service page
only draw its `view` and send answers back, so both do the same thing.
"""

import asyncio
import contextlib
import secrets
import time
from collections import deque
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field
from typing import TypeAlias

from kozel_drivers.pad import DROPOUT_S
from kozel_engine import Text
from kozel_table.base.jsondata import Json
from kozel_table.deck import is_random_uid
from kozel_table.maintenance.served import Served
from kozel_table.maintenance.tag_list import TagList
from kozel_table.maintenance.words import NO, YES, Finding

PATIENCE_S = 180.0
"""A job that gets no further for so long was walked away from, and must give the table back."""
SETTLE_S = 0.1
"""A reader reports the first tag at once, and one stuck under it a little later."""
_READER_OUT = Text(
    "The reader is out, so no card can be read. Check its cable; `kozel doctor` gives the cause.",
    "Считыватель не работает, карту прочесть нельзя. Проверьте провод; причину покажет `kozel doctor`.",
)


@dataclass(frozen=True, slots=True)
class Shown:
    """Tags that have just come to a pad."""

    seat: int
    tags: tuple[str, ...] = field(repr=False)


@dataclass(frozen=True, slots=True)
class Pressed:
    verb: str


Happening: TypeAlias = Shown | Pressed | str
"""A string is the id of the answer that was chosen."""


@dataclass(frozen=True, slots=True)
class Bench:
    """What one job leaves for the next, and for the checkup."""

    old_stickers: TagList
    """Tags that were replaced, and are probably still on their cards."""
    test_results: dict[str, list[Finding]] = field(default_factory=dict)
    """By the part that was tried. They stand until it is tried again."""


class WalkedAway(Exception):
    pass


class Job:
    def __init__(self, table: Served, pads: Mapping[int, tuple[str, ...] | None], bench: Bench) -> None:
        self.id = secrets.token_urlsafe(12)
        self.table, self.bench = table, bench
        self.pads = pads
        """What lies on each pad now. None is a reader that is out."""
        self.view: Json = {"id": self.id, "revision": 0, "step": 0, "done": False, "choices": [], "findings": []}
        self._inbox: deque[Happening] = deque(maxlen=64)
        self._left_s: dict[tuple[int, str], float] = {}
        self._beside: dict[str, set[str]] = {}
        self._stirred = asyncio.Event()
        self._redrawn = asyncio.Event()
        self._asked_s = time.monotonic()

    def ask(
        self,
        prompt: Text,
        choices: Mapping[str, Text] | None = None,
        *,
        card: str | None = None,
        progress: tuple[int, int] | None = None,
    ) -> None:
        self._asked_s = time.monotonic()
        self._inbox = deque((each for each in self._inbox if not isinstance(each, str)), self._inbox.maxlen)
        step = self.view["step"] + 1
        self._draw(
            step=step, prompt=prompt.to_json(), choices=_listed(choices), card=card, progress=progress, note=None
        )

    def note(self, text: Text, choices: Mapping[str, Text] | None = None) -> None:
        """Says why the job got no further. The question stands."""
        self._draw(note=text.to_json(), **({"choices": _listed(choices)} if choices else {}))

    def finish(self, findings: Iterable[Finding]) -> None:
        self._draw(done=True, findings=[each.to_json() for each in findings], prompt=None, choices=[], note=None)

    async def hear(self, seats: Collection[int] = (), timeout_s: float = PATIENCE_S) -> Happening | None:
        """The next answer, button, or tag on one of these pads. None after the time-out."""
        with contextlib.suppress(TimeoutError):
            async with asyncio.timeout(timeout_s):
                while True:
                    while self._inbox:
                        heard = self._inbox.popleft()
                        if not isinstance(heard, Shown) or heard.seat in seats:
                            return await self._with_companions(heard) if isinstance(heard, Shown) else heard
                    self._mind_readers(seats)
                    await self._stir()
        return None

    async def agrees(self, question: Text) -> bool:
        self.ask(question, {"yes": YES, "no": NO})
        while (heard := await self.hear()) not in ("yes", "no"):
            pass
        return heard == "yes"

    async def lifted(self, tags: Collection[str]) -> None:
        """Waits until these tags are off every pad for longer than a dropout."""
        while True:
            while self._lying(tags):
                await self._stir()
            await asyncio.sleep(DROPOUT_S)
            now_s = time.monotonic()
            just_left = (uid for (_, uid), left_s in self._left_s.items() if now_s - left_s < DROPOUT_S / 2)
            if not self._lying(tags) and not any(uid in tags for uid in just_left):
                return

    def beside(self, uid: str) -> set[str]:
        """The other tags that were on its pad while it was last shown, or a dropout before."""
        return self._beside.get(uid, set()) - {uid}

    def forget_showings(self) -> None:
        self._inbox = deque((each for each in self._inbox if not isinstance(each, Shown)), self._inbox.maxlen)

    # From outside.

    def on_tags(self, seat: int, before: tuple[str, ...] | None, tags: tuple[str, ...] | None) -> None:
        now_s = time.monotonic()
        self._left_s = {key: left_s for key, left_s in self._left_s.items() if now_s - left_s < DROPOUT_S}
        self._left_s.update({(seat, uid): now_s for uid in before or () if uid not in (tags or ())})
        if new := tuple(uid for uid in tags or () if uid not in (before or ()) and (seat, uid) not in self._left_s):
            self._inbox.append(Shown(seat, new))
        there = {*(tags or ()), *(uid for at, uid in self._left_s if at == seat)}
        there = {uid for uid in there if not is_random_uid(uid)}
        for uid in there:
            self._beside[uid] = there if uid in new else there | self._beside.get(uid, set())
        self._stirred.set()

    def on_button(self, verb: str) -> None:
        self._inbox.append(Pressed(verb))
        self._stirred.set()

    def answer(self, step: object, choice: object) -> None:
        """A double tap answers once: its second half is for a step that has passed."""
        if step == self.view["step"] and any(choice == offered["id"] for offered in self.view["choices"]):
            self._inbox.append(str(choice))
            self._stirred.set()

    async def view_after(self, revision: object, timeout_s: float) -> Json:
        if revision == self.view["revision"] and not self.view["done"]:
            with contextlib.suppress(TimeoutError):
                await asyncio.wait_for(self._redrawn.wait(), timeout_s)
        return self.view

    def _draw(self, **changes: object) -> None:
        if changes.items() <= self.view.items():
            return
        self.view = {**self.view, **changes, "revision": self.view["revision"] + 1}
        self._redrawn.set()
        self._redrawn = asyncio.Event()

    def _mind_readers(self, seats: Collection[int]) -> None:
        """Nobody should go on tapping at a dead pad."""
        if seats and all(self.pads.get(seat) is None for seat in seats):
            self.note(_READER_OUT)
        elif self.view.get("note") == _READER_OUT.to_json():
            self._draw(note=None)

    def _lying(self, tags: Collection[str]) -> bool:
        return any(uid in tags for lying in self.pads.values() for uid in lying or ())

    async def _stir(self) -> None:
        left_s = self._asked_s + PATIENCE_S - time.monotonic()
        if left_s <= 0:
            raise WalkedAway
        self._stirred.clear()
        with contextlib.suppress(TimeoutError):
            async with asyncio.timeout(left_s):
                await self._stirred.wait()

    async def _with_companions(self, first: Shown) -> Shown:
        await asyncio.sleep(SETTLE_S)
        later = [each for each in self._inbox if isinstance(each, Shown) and each.seat == first.seat]
        for each in later:
            self._inbox.remove(each)
        return Shown(first.seat, tuple(dict.fromkeys(uid for each in (first, *later) for uid in each.tags)))


def _listed(choices: Mapping[str, Text] | None) -> list[Json]:
    return [{"id": key, "text": text.to_json()} for key, text in (choices or {}).items()]
