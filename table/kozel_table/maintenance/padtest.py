"""The guided test of the pads. On each in turn: a lying card, quick taps, and two cards in a stack."""

import asyncio
from collections.abc import Iterable, Sequence

from kozel_drivers.reader import ReaderStats, TagStats
from kozel_engine import Text
from kozel_table.deck import is_random_uid
from kozel_table.maintenance import seats
from kozel_table.maintenance.job import Happening, Job, Shown
from kozel_table.maintenance.words import Finding, seat_name
from kozel_table.messages.inputs import SEATS

WAIT_S = 30.0
MEASURE_S = 2.0
TAPS = 3

_THIS_TABLE = Text("This table", "Этот стол")
_SKIP = {"skip": Text("Skip", "Пропустить")}


async def try_pads(job: Job) -> list[Finding]:
    findings: list[Finding] = []
    tests = [_PadTest(job, seat) for seat in SEATS]
    with job.table.paused():
        for test in tests:
            found = await test.run()
            if job.pads.get(test.seat) is None:  # The report has that fault for as long as it lasts.
                found = [_not_tried(test.seat)]
            else:
                job.bench.test_results[f"pads-{test.seat}"] = found
            findings += found
    return findings + _abilities(tests)


class _PadTest:
    def __init__(self, job: Job, seat: int) -> None:
        self.seat, self._job = seat, job
        self.reads_taps: bool | None = None
        self.reads_stacks: bool | None = None
        """Both stay None where that was not tried."""

    async def run(self) -> list[Finding]:
        if self._job.pads.get(self.seat) is None:
            return []
        self._job.table.lights.test([self.seat], seconds=600)
        findings = await self._lying_card()
        if any(finding.level == "fail" for finding in findings):
            return findings
        return findings + await self._quick_taps() + await self._stack()

    async def _lying_card(self) -> list[Finding]:
        seat, deck = self.seat, self._job.table.deck
        self._ask(
            Text(f"Lay a card on seat {seat}'s pad and leave it.", f"Положите карту на место {seat} и не убирайте."),
            {"nothing": Text("It is there, and nothing happens", "Лежит, но ничего нет")},
        )
        shown = await self._card_shown()
        if shown is None or shown.seat != seat:
            return [_swapped(seat, shown.seat) if shown else seats.deaf(seat)]
        uid = self._cards(shown.tags)[0]
        (rates,) = await self._measure([uid], Text("Take the card off.", "Уберите карту."))
        return _judge(seat, rates, known=deck is None or uid in deck.tags)

    async def _card_shown(self) -> Shown | None:
        """On this pad, or failing that on another, whose reader may lie under this seat."""
        loop, elsewhere = asyncio.get_running_loop(), None
        until_s = loop.time() + WAIT_S
        heard: Happening | None = Shown(self.seat, self._job.pads.get(self.seat) or ())
        while heard not in (None, "nothing"):
            if isinstance(heard, Shown) and self._cards(heard.tags):
                if heard.seat == self.seat:
                    return heard
                elsewhere = heard
            heard = await self._job.hear(SEATS, until_s - loop.time())
        return elsewhere

    async def _quick_taps(self) -> list[Finding]:
        self._ask(
            Text(
                f"Tap a card on seat {self.seat}'s pad {TAPS} times, a second apart, as quickly as anyone would.",
                f"Место {self.seat}: коснитесь его картой {TAPS} раза, мельком, как в игре, с перерывом в секунду.",
            ),
            {"done": Text(f"I have tapped {TAPS} times", f"Все {TAPS} касания сделаны"), **_SKIP},
        )
        read = 0
        while read < TAPS and (heard := await self._job.hear([self.seat])) != "done":
            if heard == "skip":
                return []
            read += isinstance(heard, Shown) and bool(self._cards(heard.tags))
        self.reads_taps = read == TAPS
        if self.reads_taps:
            return []
        text = Text(f"Of {TAPS} quick taps it read {read}.", f"Из {TAPS} быстрых касаний прочитано: {read}.")
        return [Finding("warn", seat_name(self.seat), text, seats.MOVE_NEARER)]

    async def _stack(self) -> list[Finding]:
        self._ask(
            Text(
                f"Lay two cards on seat {self.seat}'s pad, one exactly on the other, and leave them.",
                f"Положите на место {self.seat} две карты, ровно одну на другую, и не убирайте.",
            ),
            {"nothing": Text("They are there, and nothing happens", "Лежат, но ничего нет"), **_SKIP},
        )
        heard: Happening | None = None
        while len(cards := self._cards(self._job.pads.get(self.seat) or ())) < 2 and heard != "nothing":
            if (heard := await self._job.hear([self.seat])) == "skip":
                return []
        rates = await self._measure(cards[:2], Text("Take both cards off.", "Уберите обе карты."))
        self.reads_stacks = len(rates) == 2 and min(rate[self.seat] for rate in rates) >= seats.POOR_RATE
        if self.reads_stacks:
            return []
        text = Text("It does not read both of two stacked cards.", "Из двух карт в стопке читаются не обе.")
        fix = Text(
            "Stickers that lie exactly on each other deafen each other: put each in a place of its own on its card.",
            "Метки, лежащие точно друг на друге, глушат друг друга: клейте их в разные места карт.",
        )
        return [Finding("warn", seat_name(self.seat), text, fix)]

    async def _measure(self, uids: Sequence[str], then: Text) -> list[dict[int, float]]:
        self._ask(Text("Measuring…", "Измеряем…"))
        before = self._job.table.reader_stats()
        await asyncio.sleep(MEASURE_S)
        after = self._job.table.reader_stats()
        self._ask(then)
        await self._job.lifted(uids)
        return [_read_rates(before, after, uid) for uid in uids]

    def _ask(self, prompt: Text, choices: dict[str, Text] | None = None) -> None:
        self._job.forget_showings()
        self._job.ask(prompt, choices, progress=(self.seat - 1, len(SEATS)))

    def _cards(self, tags: Iterable[str]) -> list[str]:
        return [uid for uid in tags if not is_random_uid(uid) and uid not in self._job.bench.old_stickers.tags]


def _not_tried(seat: int) -> Finding:
    text = Text("Not tried: its reader is out.", "Не проверено: считыватель не работает.")
    fix = Text("Check its cable, and try the pads again.", "Проверьте его кабель и повторите проверку.")
    return Finding("fail", seat_name(seat), text, fix)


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


def _abilities(tests: Sequence[_PadTest]) -> list[Finding]:
    """What to tell the players."""
    taps = _ability(
        {test.seat: test.reads_taps for test in tests},
        Text("A quick tap is enough", "Достаточно быстрого касания"),
        Text("Lay each card down and let go of it", "Карту надо положить и отпустить"),
    )
    stacks = _ability(
        {test.seat: test.reads_stacks for test in tests},
        Text("A card may be laid on another", "Карту можно класть поверх другой"),
        Text("Clear the pad first, and lay several cards one by one", "Кладите карты по одной и на пустое место"),
    )
    return taps + stacks


def _ability(results: dict[int, bool | None], can: Text, must: Text) -> list[Finding]:
    findings = []
    for result, words in ((True, can), (False, must)):
        if found := [str(seat) for seat in results if results[seat] is result]:
            listed, several = ", ".join(found), len(found) > 1
            where = Text(f"seat{'s' * several} {listed}", f"{'места' if several else 'место'} {listed}")
            where = Text("every seat", "все места") if len(found) == len(SEATS) else where
            text = Text(f"{words.en}: {where.en}.", f"{words.ru}: {where.ru}.")
            findings.append(Finding("ok" if result else "warn", _THIS_TABLE, text))
    return findings
