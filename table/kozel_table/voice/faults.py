"""Says each fault once and briefly: when it has lasted, and when somebody is there to hear."""

import math
import re
from collections.abc import Callable

from kozel_engine import Text
from kozel_table.messages.inputs import SEATS
from kozel_table.messages.state import Fault, State
from kozel_table.voice import grammar

FAULT_KEY = "voice"
LASTS_S = 5.0
"""Most that are shorter mend themselves."""
NOT_AGAIN_S = 1800.0
COMPANY_S = 600.0
"""With no sign of people for longer, a fault waits for them: it may be night."""

_READERS = {f"reader-{seat}": seat for seat in SEATS}
_UNSAID = (FAULT_KEY, "paused")
_CAUSED_BY_PEOPLE = "strangers"
_NO_BROKER = Text("The broker is out of reach. Play goes on.", "Брокер недоступен. Игре это не мешает.")


class Faults:
    def __init__(self, state: State, now: Callable[[], float]) -> None:
        self._now = now
        self._company_s = now()
        self._due_s: dict[str, float] = {}
        """For each fault that stands. Infinite once it has been said."""
        self._said_s: dict[str, float] = {}
        self._mended: set[str] = set()
        self.on_state(state)

    def people_are_here(self) -> None:
        self._company_s = self._now()

    def on_state(self, state: State) -> None:
        self._state, before = state, self._due_s
        keys = [fault.key for fault in state.faults if _matters(fault.key, state)]
        self._due_s = {key: before.get(key) or self._first_chance_s(key) for key in keys}
        said = {key for key in _READERS if before.get(key) == math.inf}
        self._mended = (self._mended | said) - {fault.key for fault in state.faults}
        if _CAUSED_BY_PEOPLE in self._due_s.keys() - before.keys():
            self.people_are_here()

    def deadline_s(self) -> float | None:
        """When `take` next has something, unless people come first."""
        due_s = max(min(self._due_s.values(), default=math.inf), self._now())
        return due_s if due_s < self._company_s + COMPANY_S else None

    def take(self) -> Text | None:
        now_s = self._now()
        if now_s >= self._company_s + COMPANY_S:
            self._mended.clear()
            return None
        if self._mended:
            where = _reader_of(_READERS[self._mended.pop()])
            return Text(f"{where.en} works again.", f"{where.ru} снова работает.")
        for fault in self._state.faults:
            if self._due_s.get(fault.key, math.inf) <= now_s:
                self._due_s[fault.key], self._said_s[fault.key] = math.inf, now_s
                return _in_short(fault, self._state)
        return None

    def _first_chance_s(self, key: str) -> float:
        return max(self._now() + LASTS_S, self._said_s.get(key, -math.inf) + NOT_AGAIN_S)


def _matters(key: str, state: State) -> bool:
    if seat := _READERS.get(key):
        return not state.settings.score_only and seat not in state.settings.stand_in
    return key not in _UNSAID


def _reader_of(seat: int) -> Text:
    # Not «считыватель», which espeak-ng stresses wrongly.
    return Text(f"the reader of seat {seat}", f"датчик {grammar.OF_THE_NTH[seat - 1]} места")


def _in_short(fault: Fault, state: State) -> Text:
    """The page has the details and the remedy."""
    if seat := _READERS.get(fault.key):
        where, who = _reader_of(seat), grammar.player(state.match.players, seat)
        return Text(
            f"{where.en} is out. {who.en}, tap your cards on a neighbour's pad.",
            f"Не работает {where.ru}. {who.ru}, показывайте карты на месте соседа.",
        )
    if fault.key == "mqtt":
        return _NO_BROKER
    en, ru = (re.split(r"(?<=\.) ", re.sub(r" \(.*\)", "", words), maxsplit=1)[0] for words in fault.text)
    return grammar.read_out(Text(en, ru))
