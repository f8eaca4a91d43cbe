"""Finds which reader lies under which seat, by a card tapped at each in turn."""

from collections.abc import Callable

from kozel_engine import Text
from kozel_table.deck import is_random_uid
from kozel_table.maintenance import seats
from kozel_table.maintenance.job import Job, Shown
from kozel_table.maintenance.words import Finding
from kozel_table.messages.inputs import SEATS

_NOTHING = {"nothing": Text("I tap, and nothing happens", "Прикладываю, но ничего нет")}


class Seating:
    """Until the config is written, readers and lights are numbered in the order in which they were found."""

    def __init__(self, *, lit: bool, lights_can_move: bool) -> None:
        self.readers: list[int] = []
        """Of seats 1 to 4, once the job has succeeded."""
        self.lights = list(SEATS)
        self._lit, self._lights_can_move = lit, lights_can_move

    async def __call__(self, job: Job) -> list[Finding]:
        try:
            readers = await _go_round(job, _at_the_light if self._lit else _clockwise, lit=self._lit)
            question = Text("Did the light go round clockwise?", "Огонь шёл по часовой стрелке?")
            if self._lit and not await job.agrees(question):
                if not self._lights_can_move:
                    return [_anticlockwise()]
                light_at = dict(zip(readers, SEATS, strict=True))
                readers = await _go_round(job, _clockwise, lit=False)
                self.lights = [light_at[reader] for reader in readers]
        except _Deaf as deaf:
            return [seats.deaf(deaf.seat)]
        self.readers = readers
        text = Text(
            "Seats 1 and 3 are team A, seats 2 and 4 team B.", "Места 1 и 3 — команда A, места 2 и 4 — команда B."
        )
        return [Finding("ok", Text("Seats", "Места"), text)]


class _Deaf(Exception):
    def __init__(self, seat: int) -> None:
        self.seat = seat


def _at_the_light(seat: int) -> Text:
    return Text(
        f"Tap a card at the lit seat. That is seat {seat}.", f"Приложите карту там, где горит огонь. Это место {seat}."
    )


def _clockwise(seat: int) -> Text:
    if seat == 1:
        return Text("Tap a card on any pad. That is seat 1.", "Приложите карту к любому месту. Это место 1.")
    return Text(
        f"Now the next pad clockwise. That is seat {seat}.",
        f"Теперь к следующему по часовой стрелке. Это место {seat}.",
    )


def _anticlockwise() -> Finding:
    text = Text("The seat lights are chained in the wrong order.", "Огни мест соединены не в том порядке.")
    fix = Text("Chain them clockwise, seen from above.", "Соедините их по часовой стрелке, если смотреть сверху.")
    return Finding("fail", Text("Seats", "Места"), text, fix)


async def _go_round(job: Job, prompt: Callable[[int], Text], *, lit: bool) -> list[int]:
    readers: list[int] = []
    for seat in SEATS:
        job.table.lights.test([seat] if lit else [], seconds=600)
        job.forget_showings()
        job.ask(prompt(seat), _NOTHING, progress=(seat - 1, len(SEATS)))
        readers.append(await _tapped(job, seat, readers))
    job.table.lights.test()
    return readers


async def _tapped(job: Job, seat: int, taken: list[int]) -> int:
    while (heard := await job.hear(SEATS)) != "nothing":
        # A phone in a pocket can touch any pad.
        if not isinstance(heard, Shown) or all(is_random_uid(uid) for uid in heard.tags):
            continue
        if sum(heard.tags[0] in (lying or ()) for lying in job.pads.values()) > 1:
            job.note(Text(
                "Two readers see that card. Move them further apart, then tap again.",
                "Эту карту видят два считывателя. Разнесите их подальше и приложите снова.",
            ))  # fmt: skip
        elif heard.seat in taken:
            other = taken.index(heard.seat) + 1
            job.note(Text(f"That pad is seat {other} already.", f"Это уже место {other}."))
        else:
            return heard.seat
    raise _Deaf(seat)
