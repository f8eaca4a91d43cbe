"""Draws a guided job in a terminal, and sends the answers back."""

import asyncio
import contextlib
from collections.abc import Awaitable, Callable
from typing import TypeAlias

from kozel_engine import Text
from kozel_table.base.errors import Failure
from kozel_table.base.jsondata import Json
from kozel_table.setup.terminal import Terminal, choice_typed

Ask: TypeAlias = Callable[[str, Json], Awaitable[Json]]
"""`Maintenance.ask`, in this process or over HTTP."""

_BAR_WIDTH = 12


async def run_job(terminal: Terminal, ask: Ask, **request: str) -> list[Json]:
    return await follow(terminal, ask, await ask("start", request))


async def follow(terminal: Terminal, ask: Ask, view: Json) -> list[Json]:
    """Returns the job's findings, after showing them."""

    async def send_answers() -> None:
        while (line := await terminal.line()) is not None:
            if choice := choice_typed(line, [each["id"] for each in view["choices"]]):
                with contextlib.suppress(Failure):  # The next look at the view meets the same failure.
                    await ask("answer", {"id": view["id"], "step": view["step"], "choice": choice})
            elif line and view["choices"]:
                terminal.say(Text("Type one of these numbers:", "Введите одно из чисел:"), "yellow")
                _draw_choices(terminal, view)

    typing, drawn = asyncio.create_task(send_answers()), Json()
    try:
        while not view["done"]:
            _draw(terminal, drawn, view)
            drawn, view = view, await ask("view", {"id": view["id"], "revision": view["revision"]})
    finally:
        typing.cancel()
        if not view["done"]:
            with contextlib.suppress(Failure):
                await ask("stop", {"id": view["id"]})
    findings: list[Json] = view["findings"]
    terminal.show_findings(findings)
    return findings


def _draw(terminal: Terminal, before: Json, view: Json) -> None:
    if view["step"] != before.get("step") and view.get("prompt"):
        terminal.say(_progress(view["progress"]) + terminal.words(view["prompt"]), "bold")
    if view.get("note") and (view["note"], view["step"]) != (before.get("note"), before.get("step")):
        terminal.say(view["note"], "yellow")
    # Thirty-six cards have the same choices, and a question without its answers would be a riddle.
    if view["choices"] != before.get("choices") or (view["step"] != before.get("step") and not view.get("card")):
        _draw_choices(terminal, view)


def _draw_choices(terminal: Terminal, view: Json) -> None:
    if view["choices"]:
        choices = (f"{number} {terminal.words(each['text'])}" for number, each in enumerate(view["choices"], 1))
        terminal.say(f"    {' · '.join(choices)}", "cyan")


def _progress(progress: tuple[int, int] | None) -> str:
    if not progress:
        return ""
    done, total = progress
    full = _BAR_WIDTH * done // total
    return f"{'█' * full}{'░' * (_BAR_WIDTH - full)} {done + 1:>2}/{total}  "
