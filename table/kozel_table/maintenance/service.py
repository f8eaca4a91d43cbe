"""Maintenance of a running table: it watches play for wear, writes the report, and runs one guided job at a time."""

import asyncio
import contextlib
import time
from collections.abc import AsyncIterator, Callable

from kozel_engine import Text
from kozel_table.base.errors import Failure
from kozel_table.base.jsondata import Json
from kozel_table.maintenance import requests
from kozel_table.maintenance.checkup import PAUSED_FAULT, STRANGERS_FAULT, WORN_FAULT, checkup, from_disk
from kozel_table.maintenance.job import Bench, Job, WalkedAway
from kozel_table.maintenance.packs import Packs
from kozel_table.maintenance.paneltest import button_pins
from kozel_table.maintenance.report import Report, stored_report
from kozel_table.maintenance.served import Served
from kozel_table.maintenance.strangers import Strangers
from kozel_table.maintenance.tag_list import TagList
from kozel_table.maintenance.watch import Watch
from kozel_table.maintenance.words import Finding, ServiceRefusal, names_of
from kozel_table.messages.events import DealScored, Event, Played
from kozel_table.messages.port import Listener

VIEW_WAIT_S = 5.0
_STOPPED = Text("Stopped", "Остановлено")
_KEPT = Text("What was done so far is kept.", "Всё, что успели сделать, сохранено.")
_PAUSED = Text(
    "Cards are being enrolled or tested, so the table is not following the game.",
    "Идёт запись или проверка карт, и стол сейчас не следит за игрой.",
)


class Maintenance(Listener):
    def __init__(self, table: Served, now: Callable[[], float] = time.monotonic) -> None:
        self.table, self._now = table, now
        self._pads: dict[int, tuple[str, ...] | None] = {}
        self._watch = Watch()
        self._strangers = Strangers()
        self._worn = TagList(table.config.data / "worn.json")
        self._bench = Bench(TagList(table.config.data / "old-stickers.json"))
        self._pausing = False
        self._job: Job | None = None
        self._task: asyncio.Task[None] | None = None
        self._turn = asyncio.Lock()

    @contextlib.asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        """Enter it before the readers start, or just after: it must hear what lies on the pads."""
        self._worn.load()
        self._bench.old_stickers.load()
        self._watch = Watch(self._worn.tags)
        self._tell_of_wear()
        self.on_deck()
        with contextlib.ExitStack() as stack:
            stack.callback(self.table.watch_tags(self._on_tags))
            stack.callback(self.table.watch_buttons(lambda verb: self._job.on_button(verb) if self._job else None))
            stack.callback(self.table.subscribe(self))
            try:
                yield
            finally:
                await self._end_job()

    async def ask(self, action: str, request: Json) -> Json:
        """The whole interface of the terminal and the service page. Raises `ServiceRefusal`."""
        if action == "deck":
            return self._overview()
        if action == "report":
            play = await self._play_report()
            findings = await checkup(self.table, self._watch, self._bench, play)
            return {"findings": [each.to_json() for each in findings], "play": play.to_json() if play else None}
        if action == "start":
            script = requests.script_for(request, Packs.of(self.table.deck))
            return (await self.start(script, pausing=request["kind"] in requests.PAUSING)).view
        job = self._job
        if job is None or request.get("id") != job.id:
            raise ServiceRefusal(
                "This job has ended: another was started, or the table restarted. What was done is kept.",
                "Это действие прервано: начали другое или стол перезапустился. Сделанное сохранено.",
            )
        if action == "answer":
            job.answer(request.get("step"), request.get("choice"))
        elif action == "stop":
            await self._end_job()
        return await job.view_after(request.get("revision"), VIEW_WAIT_S)

    async def start(self, script: requests.Script, *, pausing: bool = False) -> Job:
        """A job that is still running gives way, so a reloaded page is never locked out."""
        async with self._turn:
            await self._end_job()
            job = self._job = Job(self.table, self._pads, self._bench)
            self._task = asyncio.create_task(self._run(job, script, pausing))
            await asyncio.sleep(0)
            return job

    def on_event(self, event: Event) -> None:
        if isinstance(event, Played) and self.table.deck:
            self._watch.on_play(event.seat, event.cards, self.table.deck.tags)
        elif isinstance(event, DealScored):
            self._watch.on_deal_end(self._now(), Packs.of(self.table.deck))
            self._tell_of_wear()

    def on_deck(self) -> None:
        """The deck has changed, or a tag has come that it may lack."""
        fault = self._strangers.fault(Packs.of(self.table.deck).deck.tags, self._bench.old_stickers.tags)
        self.table.set_fault(STRANGERS_FAULT, fault.to_json() if fault else None)

    def _on_tags(self, seat: int, tags: tuple[str, ...] | None) -> None:
        before, self._pads[seat] = self._pads.get(seat), tags
        self._watch.on_tags(self._now(), seat, tags, self.table.deck.tags if self.table.deck else {})
        if not self._pausing and self._strangers.saw(tags or ()):
            self.on_deck()
        if self._job and not self._job.view["done"]:
            self._job.on_tags(seat, before, tags)

    async def _play_report(self) -> Report | None:
        try:
            return await from_disk(lambda: stored_report(self.table.config.data))
        except (Failure, TimeoutError):
            return None

    def _overview(self) -> Json:
        config = self.table.config
        offered = {"pads": True, "lights": config.lights.driver != "none", "buttons": bool(button_pins(config))}
        return {
            **Packs.of(self.table.deck).to_json(self.table.state()),
            "tests": [test for test in offered if offered[test]],
        }

    async def _run(self, job: Job, script: requests.Script, pausing: bool) -> None:
        findings = [Finding("warn", _STOPPED, _KEPT)]
        self._pausing = pausing
        try:
            if pausing:
                self.table.set_fault(PAUSED_FAULT, _PAUSED.to_json())
            findings = await script(job)
        except WalkedAway:
            findings = [
                Finding("warn", _STOPPED, Text("Nothing happened for a while.", "Долго ничего не происходило."), _KEPT)
            ]
        except Failure as error:
            text = Text(str(error), "Не удалось сохранить колоду.")
            findings = [
                Finding("fail", _STOPPED, text, Text("Check the disk, and try again.", "Проверьте диск и повторите."))
            ]
        finally:
            job.finish(findings)
            self.table.lights.end_test()
            self.table.set_fault(PAUSED_FAULT, None)
            if pausing:
                self._watch.forget_seats()
            self._pausing = False
            self._tell_of_wear()

    async def _end_job(self) -> None:
        if self._task:
            self._task.cancel()
            await asyncio.wait([self._task])

    def _tell_of_wear(self) -> None:
        """On the live page too, since nobody opens the service page of a table that still works."""
        tags = Packs.of(self.table.deck).deck.tags
        worn = self._watch.worn() & tags.keys()
        cards = names_of(sorted({tags[uid] for uid in worn}))
        text = Text(
            f"Getting hard to read: {cards.en}. Give each a new sticker on the service page.",
            f"Стали плохо читаться: {cards.ru}. Замените метки на странице обслуживания.",
        )
        self.table.set_fault(WORN_FAULT, text.to_json() if worn else None)
        self._worn.set(worn)
