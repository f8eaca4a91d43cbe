"""`kozel enrol` and `kozel doctor`, as conversations in a terminal."""

import asyncio
import logging
from collections.abc import Coroutine
from typing import Any

from kozel_engine import Text, UnreadableCard, card_label, parse_card
from kozel_table.base.errors import Failure
from kozel_table.base.jsondata import Json
from kozel_table.maintenance.packs import FIRST_PACK
from kozel_table.maintenance.words import CONTROL_NAMES, Finding, ServiceRefusal, pack_name
from kozel_table.setup.guide import Ask, run_job
from kozel_table.setup.report import show_report
from kozel_table.setup.terminal import Terminal

_TESTS = {
    "pads": Text("The pads", "Считыватели"),
    "lights": Text("The lights", "Огни"),
    "buttons": Text("The buttons", "Кнопки"),
}
_NOT_RUNNING = Finding(
    "warn",
    Text("Table", "Стол"),
    Text("It is not running, so no game is being followed.", "Он не запущен и за игрой не следит."),
    Text(
        "Start it: sudo systemctl start kozel (or `kozel run`).",
        "Запустите: sudo systemctl start kozel (или `kozel run`).",
    ),
)


def converse(terminal: Terminal, conversation: Coroutine[Any, Any, bool]) -> int:
    """Runs a conversation that says whether all is well, and returns the exit status."""
    logging.disable(logging.WARNING)  # A borrowed daemon would log what the conversation says better.
    try:
        return 0 if asyncio.run(conversation) else 1
    except ServiceRefusal as refused:
        raise Failure(terminal.words(refused.text)) from None
    except KeyboardInterrupt:
        terminal.say()
        terminal.say(
            Text("Stopped. Run the same command to go on.", "Прервано. Чтобы продолжить, запустите ту же команду.")
        )
        return 1


async def enrol(terminal: Terminal, ask: Ask) -> bool:
    """With no full pack yet, it goes straight on with the first."""
    deck = await ask("deck", {})
    if any(not pack["missing"] for pack in deck["packs"]) or len(deck["packs"]) > 1:
        request = await _what_next(terminal, deck)
    else:
        request = {"kind": "enrol", "pack": deck["packs"][0]["name"] if deck["packs"] else FIRST_PACK}
    if request["kind"] == "enrol":
        en, ru = (
            " ".join(card_label(card, each)[:-1] for card in deck["wanted"] if card[-1] == "C") for each in ("en", "ru")
        )
        terminal.say(Text(
            f"Sort the pack: ♣ ♠ ♥ ♦, each as {en}. Ctrl+C stops, and nothing is lost.",
            f"Разложите колоду: ♣ ♠ ♥ ♦, в каждой масти {ru}. Ctrl+C прерывает, ничего не теряется.",
        ))  # fmt: skip
    return _all_is_well(await run_job(terminal, ask, **request))


async def _what_next(terminal: Terminal, deck: Json) -> dict[str, str]:
    options = {("replace", ""): Text("Replace a lost or worn card", "Заменить потерянную или истёртую карту")}
    for pack in deck["packs"]:
        name, left = pack["name"], len(pack["missing"])
        going_on = Text(f"Go on with pack {name} ({left} left)", f"Продолжить колоду {name} (осталось {left})")
        options["enrol", name] = going_on if left else Text(f"Check pack {name}", f"Проверить колоду {name}")
    options["enrol", deck["next_pack"]] = Text("Add another pack", "Добавить ещё колоду")
    options["control", ""] = Text("Make a control card", "Сделать карту-команду")
    options["remove", ""] = Text("Remove a pack or a control card", "Удалить колоду или карту-команду")
    kind, pack_chosen = await terminal.choose(Text("What now?", "Что сделать?"), options)
    packs = {pack["name"]: pack_name(pack["name"]) for pack in deck["packs"]}
    if kind == "replace":
        card = await _card(terminal)
        which = Text("From which pack?", "Из какой колоды?")
        return {
            "kind": kind,
            "card": card,
            "pack": await terminal.choose(which, packs) if len(packs) > 1 else min(packs),
        }
    if kind == "control":
        return {"kind": kind, "verb": await terminal.choose(Text("What will it do?", "Что она делает?"), CONTROL_NAMES)}
    if kind == "remove":
        things = {("pack", name): text for name, text in packs.items()}
        things |= {("verb", verb): CONTROL_NAMES[verb] for verb in deck["controls"]}
        key, value = await terminal.choose(Text("Which?", "Что удалить?"), things)
        return {"kind": kind, key: value}
    return {"kind": kind, "pack": pack_chosen}


async def _card(terminal: Terminal) -> str:
    while True:
        try:
            return parse_card(
                await terminal.ask(Text("Which card? For example QC, 10H", "Какую карту? Например, Дт или 10ч"))
            )
        except UnreadableCard as error:
            hint = "Нет такой карты. Сначала достоинство (6 7 8 9 10 В Д К Т), потом масть (т п ч б)."
            terminal.say(Text(str(error), hint), "yellow")


async def doctor(terminal: Terminal, ask: Ask, *, running: bool, hands_on: bool | None) -> bool:
    """With `hands_on` None it asks, if there is somebody to ask."""
    report = await ask("report", {})
    if (play := report.get("play")) and play["deals"]:
        show_report(terminal, play)
    findings = report["findings"] + ([] if running else [_NOT_RUNNING.to_json()])
    terminal.show_findings(findings)
    if hands_on is None and terminal.interactive:
        terminal.say()
        question = Text(
            "Try each pad, light and button by hand too? The game pauses meanwhile.",
            "Проверить вручную каждое место, огни и кнопки? Игра на это время встанет на паузу.",
        )
        hands_on = await terminal.confirm(question, default=False)
    for test in (await ask("deck", {}))["tests"] if hands_on else ():
        terminal.heading(_TESTS[test])
        findings += await run_job(terminal, ask, kind=test)
    faults = sum(finding["level"] == "fail" for finding in findings)
    terminal.say()
    verdict = Text(f"Faults: {faults}.", f"Неисправностей: {faults}.")
    terminal.say(verdict if faults else Text("No faults found.", "Неисправностей не найдено."), "bold")
    if warnings := sum(finding["level"] == "warn" for finding in findings):
        terminal.say(Text(f"Warnings: {warnings}.", f"Предупреждений: {warnings}."), "bold")
    return not faults


def _all_is_well(findings: list[Json]) -> bool:
    return all(finding["level"] != "fail" for finding in findings)
