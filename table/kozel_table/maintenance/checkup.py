"""The report of `kozel doctor` and the service page. It disturbs nothing, and names no card that is in play."""

import asyncio
import os
import shutil
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from kozel_engine import Text
from kozel_table.base.errors import BadInput
from kozel_table.config import Config
from kozel_table.deck import read_deck
from kozel_table.maintenance import seats
from kozel_table.maintenance.advice import advice
from kozel_table.maintenance.job import Bench
from kozel_table.maintenance.packs import Packs, cards_in_play, spare_cards
from kozel_table.maintenance.paneltest import LIGHTS
from kozel_table.maintenance.report import Report
from kozel_table.maintenance.served import Served
from kozel_table.maintenance.watch import Watch
from kozel_table.maintenance.words import Finding, Level, name_of, names_of, pack_name, seat_name, text_of
from kozel_table.messages.inputs import SEATS
from kozel_table.messages.port import BrokerCheck
from kozel_table.storage.worker import ThreadWorker

T = TypeVar("T")

WORN_FAULT, PAUSED_FAULT, STRANGERS_FAULT = "worn", "paused", "strangers"
_DECK, _DISK, _BROKER = Text("Deck", "Колода"), Text("Disk", "Диск"), Text("Broker", "Брокер")
_LOW_DISK_MB = 200
_DISK_PATIENCE_S = 3.0
_BROKER_LEVELS: dict[str, Level] = {"ok": "ok", "warning": "warn", "fault": "fail"}
_TOLD_BETTER_HERE = ("reader-", "lights", "deck", "disk", "mqtt", WORN_FAULT, PAUSED_FAULT, STRANGERS_FAULT)
_NO_HISTORY = Finding(
    "warn",
    Text("History", "История"),
    Text("It cannot be read, so play was not judged.", "Она не читается, поэтому игра не проверена."),
    Text("`kozel report` gives the cause.", "Причину покажет `kozel report`."),
)


async def checkup(table: Served, watch: Watch, bench: Bench, play: Report | None) -> list[Finding]:
    """`play` is None if the history cannot be read."""
    config, state = table.config, table.state()
    faults = {fault.key: fault.text for fault in state.faults}
    files, broker = await asyncio.gather(_files(config, faults.get("disk")), table.check_broker())
    others = [text for key, text in faults.items() if not key.startswith(_TOLD_BETTER_HERE)]
    of_play = advice(play) if play else [_NO_HISTORY]
    return [
        *(finding for seat in SEATS for finding in _seat(table, watch, seat, faults.get(f"reader-{seat}"), of_play)),
        *of_play,
        _lights(table),
        *(_from_a_test(each) for found in bench.test_results.values() for each in found if each.level != "ok"),
        *([Finding("fail", _DECK, faults[STRANGERS_FAULT])] if STRANGERS_FAULT in faults else []),
        *_deck(table),
        *worn_cards(Packs.of(table.deck), watch),
        broker_finding(broker),
        *files,
        *(Finding("warn", Text("Table", "Стол"), text) for text in others),
    ]


def _seat(table: Served, watch: Watch, seat: int, fault: Text | None, of_play: list[Finding]) -> list[Finding]:
    stats = table.reader_stats()[seat - 1]
    findings = seats.reader(seat, stats, fault)
    if stats and stats.ok:
        others, rate = watch.cross_talk(seat), watch.read_rate(seat)
        # The rate is of the cards that were read at all, and would flatter a pad that misses others.
        misses_cards = any(finding.subject == seat_name(seat) for finding in of_play)
        if watch.is_deaf(seat):
            findings.append(seats.deaf(seat))
        elif rate is not None and not misses_cards:
            findings.append(seats.read_rate(seat, rate, cross_talk=bool(others)))
        findings += [seats.cross_talk(seat, other) for other in others]
    return findings


def _from_a_test(finding: Finding) -> Finding:
    text = Text(f"In the last test by hand: {finding.text.en}", f"При последней ручной проверке: {finding.text.ru}")
    fix = Text(f"{finding.fix.en} Then try it again.".strip(), f"{finding.fix.ru} Потом проверьте снова.".strip())
    return Finding(finding.level, finding.subject, text, fix)


def _lights(table: Served) -> Finding:
    if fault := table.lights.fault:
        return Finding("fail", LIGHTS, text_of(fault))
    texts = {
        "none": Text("None are set up.", "Не настроены."),
        "gpio": Text("The pins are ready.", "Выводы готовы."),
        "pico": Text("The Pico answers.", "Pico отвечает."),
    }
    return Finding("ok", LIGHTS, texts[table.config.lights.driver])


def _deck(table: Served) -> list[Finding]:
    packs = Packs.of(table.deck)
    enrol = Text("Enrol them on a phone, or with `kozel enrol`.", "Запишите их с телефона или командой `kozel enrol`.")
    if not packs.names():
        return [Finding("fail", _DECK, Text("No cards are enrolled.", "Карты не записаны."), enrol)]
    state = table.state()
    in_play, spare = cards_in_play(state), spare_cards(state)
    playable = any(not packs.missing(name, state.match.rules.pack) for name in packs.names())
    findings = []
    for name in packs.names():
        # A house may have no spare cards at all, but one with only some of them cannot show every boast.
        has_spares = packs.missing(name, spare) != spare
        subject, missing = pack_name(name), names_of(packs.missing(name, [*in_play, *spare * has_spares]))
        if missing.en:
            text = Text(f"No tag for {missing.en}.", f"Нет меток: {missing.ru}.")
            findings.append(Finding("warn" if playable else "fail", subject, text, enrol))
        else:
            count = len(set(packs.cards(name).values()))
            findings.append(
                Finding("ok", subject, Text(f"All {count} cards have tags.", f"Метки есть у всех {count} карт."))
            )
    return findings


def worn_cards(packs: Packs, watch: Watch) -> list[Finding]:
    findings = []
    for uid in sorted(watch.worn() & packs.deck.tags.keys(), key=lambda uid: packs.deck.tags[uid]):
        card, pack = name_of(packs.deck.tags[uid]), packs.pack_of(uid)
        text = Text(
            f"{card.en} is getting hard to read. Its sticker is probably creased.",
            f"Карта {card.ru} стала плохо читаться. Похоже, метка замялась.",
        )
        fix = Text("Give it a new one with “Replace a card”.", "Дайте ей новую метку: «Заменить карту».")
        findings.append(Finding("warn", pack_name(pack), text, fix))
    return findings


def broker_finding(check: BrokerCheck | None) -> Finding:
    if check is None:
        return Finding("ok", _BROKER, Text("Not used.", "Не используется."))
    return Finding(_BROKER_LEVELS[check.status], _BROKER, text_of(check.text))


async def from_disk(read: Callable[[], T], patience_s: float = _DISK_PATIENCE_S) -> T:
    """On a thread of its own, because the disk may be stuck. Raises TimeoutError."""
    worker = ThreadWorker("checkup")
    try:
        async with asyncio.timeout(patience_s):
            return await worker.call(read)
    finally:
        worker.finish()


async def _files(config: Config, fault: Text | None) -> list[Finding]:
    try:
        return await from_disk(lambda: [*_deck_file(config.deck), disk(config.data, fault), *power()])
    except TimeoutError:
        text = Text(
            "The SD card does not answer. It may be worn out.", "Карта памяти не отвечает. Возможно, она износилась."
        )
        return [Finding("fail", _DISK, text, Text("Take a backup, and change it.", "Сделайте копию и замените её."))]


def _deck_file(path: Path) -> list[Finding]:
    try:
        if path.exists():
            read_deck(path)
    except BadInput as error:
        problems = " ".join([f"{error.headline}.", *error.problems[:10]])
        return [Finding("fail", _DECK, Text(problems, f"Файл колоды не читается. {problems}"))]
    return []


def disk(folder: Path, fault: Text | None) -> Finding:
    if fault:
        return Finding("fail", _DISK, fault)
    try:
        free_mb, read_only = shutil.disk_usage(folder).free // 10**6, os.statvfs(folder).f_flag & os.ST_RDONLY
    except OSError:
        free_mb, read_only = 0, True
    if read_only:
        text = Text(
            "Nothing can be saved. The SD card may be failing.", "Запись невозможна. Карта памяти, похоже, отказывает."
        )
        fix = Text(
            "Take a backup and restart. If it recurs, change the card.",
            "Сделайте копию и перезапустите стол. Если повторится, замените карту.",
        )
        return Finding("fail", _DISK, text, fix)
    if free_mb < _LOW_DISK_MB:
        text = Text(f"Only {free_mb} MB are free.", f"Свободно всего {free_mb} МБ.")
        return Finding(
            "warn", _DISK, text, Text("Free some with `sudo apt clean`.", "Освободите место: `sudo apt clean`.")
        )
    return Finding("ok", _DISK, Text(f"{free_mb / 1000:.1f} GB are free.", f"Свободно {free_mb / 1000:.1f} ГБ."))


def power(sensors: Path = Path("/sys/class/hwmon")) -> list[Finding]:
    """A Pi measures its own supply. Other machines have nothing to say."""
    for alarm in sensors.glob("*/in0_lcrit_alarm"):
        try:
            low = (alarm.with_name("name").read_text().strip(), alarm.read_text().strip()) == ("rpi_volt", "1")
        except OSError:
            continue
        if low:
            text = Text(
                "The voltage is too low, which upsets the readers.", "Напряжение понижено, считыватели от этого сбоят."
            )
            fix = Text(
                "Use the Pi's own supply, and a powered hub.", "Возьмите родной блок питания Pi и хаб с питанием."
            )
            return [Finding("warn", Text("Power", "Питание"), text, fix)]
    return []
