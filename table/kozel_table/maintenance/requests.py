"""From a request, which is unchecked JSON, to the job that it asks for."""

from collections.abc import Awaitable, Callable, Collection
from functools import partial
from typing import TypeAlias

from kozel_engine import CARDS, Text
from kozel_table.base.jsondata import Json
from kozel_table.maintenance import enrol, padtest, paneltest, tags
from kozel_table.maintenance.job import Job
from kozel_table.maintenance.packs import MOST_PACKS, Packs
from kozel_table.maintenance.words import Finding, ServiceRefusal, name_of, pack_name
from kozel_table.messages.inputs import CARD_CONTROLS

Script: TypeAlias = Callable[[Job], Awaitable[list[Finding]]]

TESTS: dict[str, Script] = {"pads": padtest.try_pads, "lights": paneltest.try_lights, "buttons": paneltest.try_buttons}
PAUSING = ("enrol", "pads", "buttons")


def script_for(request: Json, packs: Packs) -> Script:
    kind = _one_of(request, "kind", ["enrol", "replace", "control", "remove", *TESTS])
    if kind == "enrol":
        new = [packs.next_name()] if len(packs.names()) < MOST_PACKS else []
        return partial(enrol.enrol_pack, pack=_one_of(request, "pack", [*packs.names(), *new]))
    if kind == "replace":
        return partial(
            tags.give_tag, entry=_one_of(request, "card", CARDS), pack=_one_of(request, "pack", packs.names())
        )
    if kind == "control":
        return partial(tags.give_tag, entry=_one_of(request, "verb", CARD_CONTROLS), pack=None)
    if kind == "remove" and "verb" in request:
        return partial(_remove, pack=None, verb=_one_of(request, "verb", packs.controls()))
    if kind == "remove":
        return partial(_remove, pack=_one_of(request, "pack", packs.names()), verb=None)
    return TESTS[kind] if kind == "pads" else partial(_remembered, kind=kind)


async def _remembered(job: Job, kind: str) -> list[Finding]:
    """The pad test does this itself, seat by seat."""
    findings = job.bench.test_results[kind] = await TESTS[kind](job)
    return findings


def _one_of(request: Json, key: str, choices: Collection[str]) -> str:
    value = request.get(key)
    if isinstance(value, str) and value in choices:
        return value
    if not choices:
        raise ServiceRefusal("There is none yet. Enrol the cards first.", "Пока ничего нет. Сначала запишите карты.")
    listed = ", ".join(choices)
    raise ServiceRefusal(f"{key}: there is no such thing. Choose from {listed}.", f"{key}: такого нет. Есть: {listed}.")


async def _remove(job: Job, pack: str | None, verb: str | None) -> list[Finding]:
    subject = name_of(verb) if verb else pack_name(pack)
    question = Text(f"{subject.en}: forget its tags?", f"{subject.ru}: забыть метки?")
    if not await job.agrees(question):
        return []
    await job.table.replace_deck(Packs.of(job.table.deck).without(pack, verb))
    return [Finding("ok", subject, Text("Removed from the deck.", "Метки удалены."))]
