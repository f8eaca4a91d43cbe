"""The guided test of the pads: a card on each in turn, to measure its read rate and who else sees it."""

import asyncio
from collections.abc import Sequence

from kozel_drivers.reader import ReaderStats, TagStats
from kozel_engine import Text
from kozel_table.deck import is_random_uid
from kozel_table.maintenance import seats
from kozel_table.maintenance.job import Happening, Job, Shown
from kozel_table.maintenance.words import Finding, seat_name
from kozel_table.messages.inputs import SEATS

WAIT_S = 30.0
MEASURE_S = 2.0


async def try_pads(job: Job) -> list[Finding]:
    findings: list[Finding] = []
    with job.table.paused():
        for seat in SEATS:
            findings += await _try_pad(job, seat)
    return findings


async def _try_pad(job: Job, seat: int) -> list[Finding]:
    if job.pads.get(seat) is None:
        return []  # The report has that fault already, with its cause.
    progress = (seat - 1, len(SEATS))
    job.table.lights.test([seat])
    job.forget_showings()
    prompt = Text(f"Lay a card on seat {seat}'s pad and leave it.", f"Положите карту на место {seat} и не убирайте.")
    job.ask(prompt, {"nothing": Text("It is there, and nothing happens", "Лежит, но ничего нет")}, progress=progress)
    shown = await _card_shown(job, seat)
    if shown is None or shown.seat != seat:
        return [_swapped(seat, shown.seat) if shown else seats.deaf(seat)]
    uid = shown.tags[0]
    job.ask(Text("Measuring…", "Измеряем…"), progress=progress)
    before = job.table.reader_stats()
    await asyncio.sleep(MEASURE_S)
    rates = _read_rates(before, job.table.reader_stats(), uid)
    job.ask(Text("Take the card off.", "Уберите карту."), progress=progress)
    await job.lifted([uid])
    return _judge(seat, rates, known=job.table.deck is None or uid in job.table.deck.tags)


async def _card_shown(job: Job, seat: int) -> Shown | None:
    """On this pad, or failing that on another, whose reader may lie under this seat."""
    loop, elsewhere = asyncio.get_running_loop(), None
    until_s = loop.time() + WAIT_S
    heard: Happening | None = Shown(seat, job.pads.get(seat) or ())
    while heard not in (None, "nothing"):
        if isinstance(heard, Shown) and (tags := tuple(uid for uid in heard.tags if not is_random_uid(uid))):
            if heard.seat == seat:
                return Shown(seat, tags)
            elsewhere = heard
        heard = await job.hear(SEATS, until_s - loop.time())
    return elsewhere


def _swapped(seat: int, other: int) -> Finding:
    text = Text(
        f"The card was read by seat {other}'s reader instead. Their cables are probably swapped.",
        f"Карту прочитал считыватель места {other}. Похоже, их кабели перепутаны.",
    )
    return Finding("fail", seat_name(seat), text, Text("Run `kozel setup` again.", "Запустите `kozel setup` снова."))


def _read_rates(
    before: Sequence[ReaderStats | None], after: Sequence[ReaderStats | None], uid: str
) -> dict[int, float]:
    """For each seat, the share of its scans that saw the tag."""
    rates = dict.fromkeys(SEATS, 0.0)
    for seat, old, new in zip(SEATS, before, after, strict=True):
        if old and new and new.scans > old.scans:
            reads = new.tags.get(uid, TagStats()).reads - old.tags.get(uid, TagStats()).reads
            rates[seat] = min(1.0, reads / (new.scans - old.scans))
    return rates


def _judge(seat: int, rates: dict[int, float], *, known: bool) -> list[Finding]:
    others = [other for other in SEATS if other != seat and rates[other] > 0]
    findings = [seats.read_rate(seat, rates[seat], cross_talk=bool(others))]
    findings += [seats.cross_talk(seat, other) for other in others]
    if not known:
        text = Text("The card that was used is not in the deck.", "Этой карты нет в колоде.")
        fix = Text("If it is one of the pack, enrol it.", "Если она из колоды, запишите её.")
        findings.append(Finding("warn", seat_name(seat), text, fix))
    return findings
