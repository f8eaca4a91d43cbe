"""The virtual table: a visitor takes a seat, and his cards go through the emulated reader like anyone's."""

import asyncio
from collections.abc import Callable

from kozel_drivers.gpio.emulator import EmulatedGpio
from kozel_table.base.jsondata import Json
from kozel_table.messages.inputs import SEATS
from kozel_table.messages.replies import Reply
from kozel_table.simulation import Evening
from kozel_table.simulation.cardplay import Cardplay

_BOAST_S = 1.5


def _refusal(code: str, en: str, ru: str) -> Reply:
    return Reply(False, code, en, ru)


_DONE = Reply(True)
_UNKNOWN = _refusal("unknown", '"do" must be sit, leave, lay or take.', "«do» должно быть sit, leave, lay или take.")
_BAD_SEAT = _refusal("seat", "Choose a seat from 1 to 4.", "Выберите место от 1 до 4.")
_NOT_SEATED = _refusal("not-seated", "Take a seat first.", "Сначала сядьте за стол.")
_NOT_HELD = _refusal("not-held", "That card is not in your hand.", "Этой карты нет у вас на руке.")
_NOT_LYING = _refusal("not-lying", "That card cannot be taken back now.", "Эту карту уже не забрать.")
_NO_ROOM = _refusal(
    "no-room",
    "That card cannot go with those on your pad. Take one back first.",
    "Эту карту нельзя добавить к уже выложенным. Сначала заберите одну.",
)


class VirtualTable:
    """Made and used on the daemon's loop."""

    def __init__(self, evening: Evening, gpio: EmulatedGpio) -> None:
        self._evening, self._visitor, self._gpio = evening, evening.visitor, gpio
        self._watchers: list[Callable[[], None]] = []
        self._told = self.view()
        loop = asyncio.get_running_loop()

        def on_lights(_: object) -> None:
            loop.call_soon_threadsafe(self.refresh)

        gpio.watch(on_lights)

    def view(self) -> Json:
        visitor, cards, look = self._visitor, self._cards, self._gpio.look
        view: Json = {"seat": visitor.seat, "pad": list(visitor.laid), "due": 0}
        view |= {"hand": [], "legal": [], "spare": [], "trick": []}
        if cards and visitor.seat:
            view["hand"] = [card for card in cards.sorted_hand(visitor.seat) if card not in visitor.laid]
        if cards and visitor.awaited and cards.turn == visitor.seat:
            # He sees these with his own eyes, even while the table still takes a first trick for dealing.
            view["trick"] = [list(play) for play in cards.on_table]
            plays = [play for play in cards.legal() if set(play) >= set(visitor.laid)]
            view["legal"] = [card for card in view["hand"] if any(card in play for play in plays)]
            view["spare"] = [*reversed(cards.spares.values())] if cards.may_boast and not visitor.laid else []
            view["due"] = max(0, (len(cards.on_table[0]) if cards.on_table else 1) - len(visitor.laid))
        return view | {"lights": {"seats": list(look.seats), "board": list(look.board)}}

    def watch(self, callback: Callable[[], None]) -> Callable[[], None]:
        self._watchers.append(callback)
        return lambda: self._watchers.remove(callback)

    def refresh(self) -> None:
        view = self.view()
        if view != self._told:
            self._told = view
            for watcher in self._watchers:
                watcher()

    def act(self, action: Json) -> Reply:
        match action:
            case {"do": "sit"}:
                seat = action.get("seat")
                reply = self._move_to(seat) if type(seat) is int and seat in SEATS else _BAD_SEAT
            case {"do": "leave"}:
                reply = self._move_to(None)
            case {"do": "lay"}:
                reply = self._lay(str(action.get("card")))
            case {"do": "take"}:
                reply = self._take(str(action.get("card")))
            case _:
                reply = _UNKNOWN
        self.refresh()
        return reply

    @property
    def _cards(self) -> Cardplay | None:
        deal = self._evening.deal
        return deal.cards if deal and deal.in_hand else None

    def _move_to(self, seat: int | None) -> Reply:
        if seat != self._visitor.seat:
            self._visitor.take_back_all(self._evening.scene.pads)
            self._visitor.seat, self._visitor.awaited = seat, False
        return _DONE

    def _lay(self, card: str) -> Reply:
        visitor, cards, view = self._visitor, self._cards, self.view()
        scene, now = self._evening.scene, self._evening.scene.pads.t
        if visitor.seat is None:
            return _NOT_SEATED
        if cards is None or card not in (*view["hand"], *view["spare"]):
            return _NOT_HELD
        if card in view["spare"]:
            scene.pads.put(now, visitor.seat, [scene.tags[card]], _BOAST_S)
            cards.boast(card[-1])
            return _DONE
        together = (*visitor.laid, card)
        fits = len(together) <= len(cards.on_table[0]) if cards.on_table else cards.fits(together)
        if visitor.laid and not (visitor.awaited and fits):
            return _NO_ROOM
        visitor.laid[card] = (now, scene.pads.put(now, visitor.seat, [scene.tags[card]]))
        visitor.moved_t = now
        return _DONE

    def _take(self, card: str) -> Reply:
        visitor, pads = self._visitor, self._evening.scene.pads
        if card not in visitor.laid:
            return _NOT_LYING
        pads.lift(pads.t, visitor.laid.pop(card)[1])
        visitor.moved_t = pads.t
        return _DONE
