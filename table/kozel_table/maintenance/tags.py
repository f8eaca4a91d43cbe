"""Giving one card, or a control card, a new tag while the game goes on."""

from collections.abc import Iterable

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
_OLD = Text(
    "A card's old sticker was shown. It takes a new one.",
    "Приложена старая метка одной из карт. Нужна новая наклейка.",
)
_NOT_ALONE = Text(
    "A new tag came together with a card, and may be its old sticker. Show the new one alone, on an empty pad.",
    "Новая метка появилась вместе с картой: возможно, это её старая наклейка. Приложите новую одну, на пустое место.",
)


def new_tags(job: Job, tags: Iterable[str]) -> list[str]:
    """Those that are neither in the deck nor old stickers."""
    known = Packs.of(job.table.deck).deck.tags.keys() | job.bench.old_stickers.tags
    return [uid for uid in dict.fromkeys(tags) if uid not in known and not is_random_uid(uid)]


def unfit(job: Job, shown: Shown) -> Text | None:
    if any(is_random_uid(uid) for uid in shown.tags):
        return _RANDOM
    return _SEVERAL if len(new_tags(job, (*shown.tags, *(job.pads.get(shown.seat) or ())))) > 1 else None


async def enrol_tag(job: Job, uid: str, entry: str, pack: str | None) -> None:
    """A sticker is hard to peel off, so the card's old one is remembered, and never taken for a new one."""
    packs, old_stickers = Packs.of(job.table.deck), job.bench.old_stickers
    replaced = packs.tags_of(entry, pack) if pack else set()
    await job.table.replace_deck(packs.with_tag(uid, entry, pack))
    old_stickers.set((old_stickers.tags | replaced) - {uid})


async def give_tag(job: Job, entry: str, pack: str | None) -> list[Finding]:
    """The game ignores a tag that it does not know, so the deck learns it only once it is off the pad again."""
    name = name_of(entry)
    prompt = Text(
        f"Put a new sticker on {name.en}, and show it on any empty pad. The game goes on meanwhile.",
        f"Наклейте на {name.ru} новую метку и приложите к любому пустому месту. Игра тем временем идёт.",
    )
    with job.table.awake():
        uid = await _new_tag(job, prompt, entry, pack)
    await enrol_tag(job, uid, entry, pack)
    if pack:
        return [Finding("ok", name, Text("It has its new tag. Play on.", "Новая метка записана. Можно играть."))]
    use = Text("Lay it alone on a pad for two seconds to use it.", "Она сработает, пролежав одна на месте две секунды.")
    return [Finding("ok", name, use)]


async def _new_tag(job: Job, prompt: Text, entry: str, pack: str | None) -> str:
    problem = None
    while True:
        job.ask(prompt, card=entry if pack else None)
        if problem:
            job.note(problem)
        uid = await _shown_tag(job)
        job.ask(Text("Read. Now take it off the pad.", "Прочитано. Теперь уберите карту."))
        await job.lifted([uid])
        packs = Packs.of(job.table.deck)
        if not (job.beside(uid) & packs.deck.tags.keys()) - packs.tags_of(entry, pack):
            return uid
        problem = _NOT_ALONE
        job.forget_showings()


async def _shown_tag(job: Job) -> str:
    while True:
        shown = await job.hear(SEATS)
        if not isinstance(shown, Shown):
            continue
        new, problem = new_tags(job, shown.tags), unfit(job, shown)
        if new and not problem:
            return new[0]
        job.note(problem or (_OLD if job.bench.old_stickers.tags.issuperset(shown.tags) else _IN_USE))
