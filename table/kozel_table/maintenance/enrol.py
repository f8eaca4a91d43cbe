"""Enrolling a pack card by card, and checking it. Each card is saved at once, so the job can stop anywhere.

The game is paused meanwhile, and only the lit pad is listened to. A card of a pack that was fit to play when the
job began is never named for its tag: it could be in somebody's hand.
"""

from kozel_engine import CARDS, Text, seat_after
from kozel_table.maintenance.job import Job, Shown
from kozel_table.maintenance.packs import Packs, cards_in_play, spare_cards
from kozel_table.maintenance.tags import enrol_tag, new_tags, unfit
from kozel_table.maintenance.words import Finding, name_of, names_of, pack_name
from kozel_table.messages.commands import CallMisdeal
from kozel_table.messages.inputs import SEATS

# A terminal numbers the choices, so those that come and go stand last.
_SKIP = {"skip": Text("Skip this card", "Пропустить карту")}
_BACK = {"back": Text("Back one card", "На карту назад")}
_END = {"end": Text("End the check", "Закончить проверку")}
_NO_SPARES = {"no-spares": Text("We have no spare cards", "Лишних карт у нас нет")}
_OTHER_PAD = {"pad": Text("Use the next pad", "Перейти к другому месту")}


async def enrol_pack(job: Job, pack: str) -> list[Finding]:
    """Asks for the cards that the pack lacks, then checks them all."""
    if not await _hands_are_void(job):
        return []
    with job.table.paused():
        enrolment = _Enrolment(job, pack)
        await enrolment.fill()
        await enrolment.check()
        await enrolment.fill()
        job.ask(Text("Take the last card off the pad.", "Уберите последнюю карту."))
        await job.lifted(enrolment.packs.cards(pack))
    return [enrolment.outcome()]


async def _hands_are_void(job: Job) -> bool:
    state = job.table.state()
    if not state.match.open_deal and not any(state.scanned):
        return True
    question = Text(
        "A deal is under way, and its cards are secret. Call a misdeal and go on?",
        "Идёт кон, и карты в нём — тайна. Объявить пересдачу и продолжить?",
    )
    if agreed := await job.agrees(question):
        await job.table.command(CallMisdeal())
    return agreed


class _Enrolment:
    def __init__(self, job: Job, pack: str) -> None:
        self._job, self._pack = job, pack
        self._seat = next((seat for seat in SEATS if job.pads.get(seat) is not None), 1)
        self._skipped: set[str] = set()
        self._checked: set[str] = set()
        state, packs = job.table.state(), self.packs
        self._in_play, self._spare = cards_in_play(state), spare_cards(state)
        self._wanted = [card for card in CARDS if card in self._in_play or card in self._spare]
        self._secret = {name for name in packs.names() if not packs.missing(name, state.match.rules.pack)}

    @property
    def packs(self) -> Packs:
        return Packs.of(self._job.table.deck)

    async def fill(self) -> None:
        while wanted := [card for card in self.packs.missing(self._pack, self._wanted) if card not in self._skipped]:
            await self._enrol(wanted[0])

    async def check(self) -> None:
        """From the last card to the first, which is how the pile now lies."""
        enrolled = set(self.packs.cards(self._pack).values())
        if enrolled:
            self._job.ask(Text("Now a check. First clear the pad.", "Теперь проверка. Сначала уберите карты."))
            await self._job.lifted(self._job.pads.get(self._seat) or ())
            self._job.forget_showings()
        for done, card in enumerate(card for card in reversed(CARDS) if card in enrolled):
            await self._check(card, (done, len(enrolled)))

    def outcome(self) -> Finding:
        subject = pack_name(self._pack)
        missing = self.packs.missing(self._pack, self._in_play)
        if missing:
            cards = names_of(missing)
            text = Text(f"No tag yet for {cards.en}.", f"Пока без меток: {cards.ru}.")
            return Finding("warn", subject, text, Text("Enrol it again to go on.", "Запустите запись ещё раз."))
        enrolled = set(self.packs.cards(self._pack).values())
        count = len(enrolled)
        if unchecked := [card for card in CARDS if card in enrolled - self._checked]:
            cards = names_of(unchecked)
            en, ru = (
                f"All {count} are enrolled. Not checked: {cards.en}.",
                f"Записаны все {count}. Не проверены: {cards.ru}.",
            )
        else:
            en, ru = f"All {count} cards are enrolled and checked.", f"Все карты ({count}) записаны и проверены."
        return Finding("ok", subject, Text(en, ru))

    async def _enrol(self, card: str) -> None:
        wanted = self._wanted
        earlier = wanted[: wanted.index(card)]
        progress = (len(wanted) - len(self.packs.missing(self._pack, wanted)), len(wanted))
        choices = _SKIP | _OTHER_PAD | (_BACK if earlier else {}) | (_NO_SPARES if card in self._spare else {})
        self._ask(Text("Show", "Приложите"), card, progress, choices)
        while True:
            match await self._job.hear([self._seat]):
                case "skip":
                    return self._skipped.add(card)
                case "no-spares":
                    self._wanted = self._in_play
                    return None
                case "back":
                    self._skipped.discard(earlier[-1])
                    return await self._job.table.replace_deck(self.packs.without(self._pack, earlier[-1]))
                case "pad":
                    return self._move_on()
                case Shown() as shown:
                    uid = self._own_tag(shown)
                    if problem := unfit(self._job, shown) or self._taken(uid, card):
                        self._job.note(problem)
                    else:
                        return await self._give(uid, card)

    async def _check(self, card: str, progress: tuple[int, int]) -> None:
        verb, choices = Text("Check: show", "Проверка: приложите"), {**_SKIP, **_OTHER_PAD, **_END}
        if card in self._skipped or self.packs.missing(self._pack, [card]):
            return None
        self._ask(verb, card, progress, choices)
        doubted = ""
        while True:
            match await self._job.hear([self._seat]):
                case "skip":
                    return None
                case "end":
                    return self._skipped.update(set(self.packs.cards(self._pack).values()) - self._checked)
                case "pad":
                    self._move_on()
                    return await self._check(card, progress)
                case "fix" if doubted:
                    self._checked.discard(self.packs.deck.tags.get(doubted, ""))
                    self._checked.add(card)
                    return await self._give(doubted, card)
                case Shown(tags=tags) as shown:
                    known = [uid for uid in tags if not self._is_new(uid)]
                    # Any other tag that comes with the right one is the card's old sticker.
                    if len(known) == 1 and known[0] in self.packs.tags_of(card, self._pack):
                        return self._checked.add(card)
                    if problem := unfit(self._job, shown):
                        self._job.note(problem)
                    elif len(known) <= 1:
                        doubted = known[0] if known else self._own_tag(shown)
                        self._doubt(doubted, card, choices)

    def _ask(self, verb: Text, card: str, progress: tuple[int, int], choices: dict[str, Text]) -> None:
        name, seat = name_of(card), self._seat
        self._job.table.lights.test([seat], seconds=600)
        prompt = Text(f"{verb.en} {name.en} at seat {seat}.", f"{verb.ru} {name.ru} к месту {seat}.")
        self._job.ask(prompt, choices, card=card, progress=progress)

    def _doubt(self, uid: str, card: str, choices: dict[str, Text]) -> None:
        name, owner = name_of(card), self._owner(uid)
        text = Text(
            f"This tag belongs to {owner.en}. Look at the card: is it really {name.en}?",
            f"Эта метка записана как {owner.ru}. Посмотрите на карту: это точно {name.ru}?",
        )
        if self._is_new(uid):
            text = Text(f"This tag is new. Is the card really {name.en}?", f"Это новая метка. Это точно {name.ru}?")
        fix = Text(f"It is {name.en}: correct the deck", f"Это {name.ru}: исправить запись")
        self._job.note(text, {**choices, "fix": fix})

    def _own_tag(self, shown: Shown) -> str:
        """Of a card that has several: a new one, else one in the deck, and an old sticker only if that is all."""
        known = [uid for uid in shown.tags if not self._is_new(uid)]
        return (new_tags(self._job, shown.tags) or known or list(shown.tags))[-1]

    def _taken(self, uid: str, card: str) -> Text | None:
        if self._is_new(uid):
            return None
        name, owner = name_of(card), self._owner(uid)
        return Text(
            f"This tag already belongs to {owner.en}. If the card is {name.en}, their tags are clones:"
            f" give {name.en} a new sticker.",
            f"Эта метка уже записана как {owner.ru}. Если это {name.ru}, то метки — клоны:"
            f" наклейте на {name.ru} новую.",
        )

    def _owner(self, uid: str) -> Text:
        pack, entry = self.packs.pack_of(uid), self.packs.deck.tags.get(uid)
        if entry is None or pack in self._secret:
            return Text(f"another card, in pack {pack}", f"другая карта в колоде {pack}")
        name = name_of(entry)
        if pack in (None, self._pack):
            return name
        return Text(f"{name.en} of pack {pack}", f"{name.ru} из колоды {pack}")

    def _is_new(self, uid: str) -> bool:
        return uid not in self.packs.deck.tags

    def _move_on(self) -> None:
        self._seat = seat_after(self._seat)
        self._job.forget_showings()

    async def _give(self, uid: str, card: str) -> None:
        await enrol_tag(self._job, uid, card, self._pack)
