"""Someone who reads the terminal or the phone, and does what it says."""

import asyncio
import contextlib
import io
import os
import re

from kozel_drivers.pad import DROPOUT_S
from kozel_table.setup.terminal import Terminal
from tests.stories.launch import KOZEL
from tests.support.rig import TAGS, eventually


class Typist:
    def __init__(self, screen, keyboard):
        self.screen, self._keyboard = screen, keyboard
        self._read = 0

    async def sees(self, pattern):
        """Further down than the last thing seen. Line breaks count as spaces."""
        look = re.compile(pattern.replace(" ", r"\s+"))
        found = await eventually(lambda: look.search(self.screen(), self._read), lambda: f"{pattern}\n{self.screen()}")
        self._read = found.end()
        return found

    async def answers(self, *pairs):
        for question, answer in pairs:
            await self.sees(question)
            self.types(answer)

    def types(self, line):
        os.write(self._keyboard, f"{line}\n".encode())


@contextlib.asynccontextmanager
async def at_terminal(conversation, language="en"):
    """Runs `conversation(terminal)` in this process. The typist's `result` is its task."""
    reading, writing = os.pipe()
    screen = io.StringIO()
    typist = Typist(screen.getvalue, writing)
    typist.result = asyncio.create_task(conversation(Terminal(language, reading, screen)))
    try:
        yield typist
    finally:
        typist.result.cancel()
        await asyncio.wait([typist.result])
        os.close(writing)


@contextlib.asynccontextmanager
async def at_command(*words, cwd):
    """Runs the real command. The typist's `result` gives its exit status."""
    reading, writing = os.pipe()
    log = cwd / f"{words[0]}.txt"
    with log.open("wb") as screen:
        process = await asyncio.create_subprocess_exec(
            *KOZEL, *words, cwd=cwd, stdin=reading, stdout=screen, stderr=screen
        )
    typist = Typist(lambda: log.read_text(errors="ignore"), writing)
    typist.process, typist.result = process, asyncio.create_task(process.wait())
    try:
        yield typist
    finally:
        if process.returncode is None:
            process.kill()
        await typist.result
        os.close(reading)
        os.close(writing)


async def tap(reader, *tags):
    for lying in (tags, ()):
        reader.set_tags(lying)
        assert await asyncio.to_thread(reader.wait_until_read)


async def opens_a_deal(table, *then):
    """At a pace at which a first trick cannot be taken for dealing."""
    await table.play("1: KH 10H 7H 8H", *then, pace_s=3)


def second_trick(state):
    return [trick["plays"] for deal in state["deals"] for trick in deal["tricks"][1:2]]


class Holder:
    """Follows one job of a rig's table, as the phone does."""

    def __init__(self, table, view):
        self._table, self.view = table, view

    @classmethod
    async def starts(cls, table, kind, **request):
        return cls(table, await table.daemon.maintenance.ask("start", {"kind": kind, **request}))

    async def until(self, wanted):
        async with asyncio.timeout(30):
            while not wanted(self.view):
                assert not self.view["done"], self.view
                self.view = await self._ask("view", revision=self.view["revision"])
        return self.view

    async def asked(self, words):
        return await self.until(lambda view: words in (view.get("prompt") or {}).get("en", ""))

    async def told(self, words):
        view = await self.until(lambda view: words in (view.get("note") or {}).get("en", ""))
        return view["note"]["en"]

    async def chooses(self, choice):
        step = self.view["step"]
        await self._ask("answer", step=step, choice=choice)
        await self.until(lambda view: view["step"] != step or view["done"])

    async def shows(self, *cards, seat=1, again=False):
        """A card that comes straight back is a dropout, so one shown `again` stays away for longer."""
        await asyncio.sleep(DROPOUT_S + 0.1 if again else 0)
        await self._table.hardware.show(seat, [TAGS.get(card, card) for card in cards])
        await self._table.hardware.show(seat, ())

    async def stops(self):
        self.view = await self._ask("stop")

    async def outcome(self):
        return lines((await self.until(lambda view: view["done"]))["findings"])

    def _ask(self, action, **request):
        return self._table.daemon.maintenance.ask(action, {"id": self.view["id"], **request})


def lines(findings):
    return [
        f"{each['level']} {each['subject']['en']}: {each['text']['en']} {each['fix']['en']}".strip()
        for each in findings
    ]


async def report(table):
    return lines((await table.daemon.maintenance.ask("report", {}))["findings"])


def troubles(report_lines):
    return [line for line in report_lines if not line.startswith("ok")]
