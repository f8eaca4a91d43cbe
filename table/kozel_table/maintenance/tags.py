"""Giving one card, or a control card, a new tag while the game goes on."""

from collections.abc import Mapping

from kozel_engine import Text
from kozel_table.deck import is_random_uid
from kozel_table.maintenance.job import Job, Shown
from kozel_table.maintenance.packs import Packs
from kozel_table.maintenance.words import Finding, name_of
from kozel_table.messages.inputs import SEATS

_RANDOM = Text(
    "That is a phone or a bank card: its number changes each time. Use an NTAG213 or NTAG215 sticker.",
    "Это телефон или банковская карта: их номер каждый раз новый. Нужна наклейка NTAG213 или NTAG215.",
)
_SEVERAL = Text(
    "There are two new tags on the pad. Take both off, and show one card alone.",
    "На месте сразу две новые метки. Уберите обе и приложите одну карту.",
)
_IN_USE = Text(
    "A tag that is already in the deck was shown. It takes a new sticker.",
    "Приложена метка, которая уже есть в колоде. Нужна новая наклейка.",
)


def unfit(shown: Shown, pads: Mapping[int, tuple[str, ...] | None], packs: Packs) -> Text | None:
    if any(is_random_uid(uid) for uid in shown.tags):
        return _RANDOM
    there = {*shown.tags, *(pads.get(shown.seat) or ())}
    new = [uid for uid in there if uid not in packs.deck.tags and not is_random_uid(uid)]
    return _SEVERAL if len(new) > 1 else None


async def give_tag(job: Job, entry: str, pack: str | None) -> list[Finding]:
    """The game ignores a tag that it does not know, so the deck learns it only once it is off the pad again."""
    name = name_of(entry)
    prompt = Text(
        f"Put a new sticker on {name.en}, and show it on any pad. The game goes on meanwhile.",
        f"Наклейте на {name.ru} новую метку и приложите к любому месту. Игра тем временем идёт.",
    )
    job.ask(prompt, card=entry if pack else None)
    with job.table.awake():
        uid = await _new_tag(job)
        job.ask(Text("Read. Now take it off the pad.", "Прочитано. Теперь уберите карту."))
        await job.lifted([uid])
    await job.table.replace_deck(Packs.of(job.table.deck).with_tag(uid, entry, pack))
    if pack:
        return [Finding("ok", name, Text("It has its new tag. Play on.", "Новая метка записана. Можно играть."))]
    use = Text("Lay it alone on a pad for two seconds to use it.", "Она сработает, пролежав одна на месте две секунды.")
    return [Finding("ok", name, use)]


async def _new_tag(job: Job) -> str:
    while True:
        shown, packs = await job.hear(SEATS), Packs.of(job.table.deck)
        if not isinstance(shown, Shown):
            continue
        new = [uid for uid in shown.tags if uid not in packs.deck.tags]
        problem = unfit(shown, job.pads, packs)
        if new and not problem:
            return new[0]
        job.note(problem or _IN_USE)
