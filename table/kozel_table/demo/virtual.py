"""The virtual table: what the demo's page shows a visitor, and what he can do there."""

import asyncio
from collections.abc import Callable

from kozel_drivers.gpio.emulator import EmulatedGpio
from kozel_table.base.jsondata import Json
from kozel_table.demo.practice import PracticeDeal
from kozel_table.demo.visitor import Visitor
from kozel_table.messages.inputs import SEATS
from kozel_table.messages.replies import Reply
from kozel_table.simulation.scene import Scene

_LONGEST_PHONE_ID = 64


def _refusal(code: str, en: str, ru: str) -> Reply:
    return Reply(False, code, en, ru)


_DONE = Reply(True)
_VERBS = "sit, leave, lay, take, boast, hint, deal"
_UNKNOWN = _refusal("unknown", f'"do" must be one of {_VERBS}.', f"«do» должно быть одним из: {_VERBS}.")
_BAD_SEAT = _refusal("seat", "Choose a seat from 1 to 4.", "Выберите место от 1 до 4.")
_BAD_LEVEL = _refusal("level", "The bots' level is gentle or strong.", "Уровень ботов: gentle или strong.")
_NOT_SEATED = _refusal("not-seated", "Take a seat first.", "Сначала сядьте за стол.")
_NOT_HELD = _refusal("not-held", "That card is not in your hand.", "Этой карты нет у вас на руке.")
_NOT_LYING = _refusal("not-lying", "That card cannot be taken back now.", "Эту карту уже не забрать.")
_NO_BOAST = _refusal("no-boast", "Only the first leader boasts, before he leads.", "Хвалятся до первого захода.")
_NOT_NOW = _refusal("not-now", "Wait for your turn.", "Дождитесь своего хода.")
_NOT_OVER = _refusal("not-over", "Finish this deal first.", "Сначала доиграйте этот кон.")
_NO_ROOM = _refusal(
    "no-room",
    "That card cannot go with those on your pad. Take one back first.",
    "Эту карту нельзя добавить к уже выложенным. Сначала заберите одну.",
)


class VirtualTable:
    """Made and used on the daemon's loop."""

    def __init__(self, scene: Scene, gpio: EmulatedGpio) -> None:
        self.visitor: Visitor | None = None
        self.deal: PracticeDeal | None = None
        """The visitor's, once the simulated players have made way for it."""
        self._scene, self._gpio = scene, gpio
        self._watchers: list[Callable[[], None]] = []
        self._told = self.view()
        loop = asyncio.get_running_loop()

        def on_lights(_: object) -> None:
            loop.call_soon_threadsafe(self.refresh)

        gpio.watch(on_lights)

    def view(self) -> Json:
        visitor, deal, look = self.visitor, self.deal, self._gpio.look
        view: Json = {"seat": None, "phone": None, "stage": deal.stage if deal else "dealing"}
        view |= {"dealt": [], "hand": [], "pad": [], "legal": [], "hint": [], "trick": [], "due": 0}
        view |= {"may_boast": False, "spare": [], "boast": None}
        if visitor:
            view |= {"seat": visitor.seat, "phone": visitor.phone, "pad": list(visitor.laid)}
        if visitor and deal and deal.in_hand:
            held = set(deal.cards.hands[visitor.seat]) - set(visitor.laid)
            view |= {"dealt": deal.visitors_cards, "hand": [card for card in deal.visitors_cards if card in held]}
        if visitor and deal and deal.awaits_visitor:
            cards = deal.cards
            plays = [play for play in cards.legal() if set(play) >= set(visitor.laid)]
            may_boast = cards.may_boast and not visitor.laid
            view |= {
                # He sees these with his own eyes, even while the table still takes a first trick for dealing.
                "trick": [list(play) for play in cards.on_table],
                "legal": [card for card in view["hand"] if any(card in play for play in plays)],
                "due": max(0, (len(cards.on_table[0]) if cards.on_table else 1) - len(visitor.laid)),
                "hint": list(deal.hint),
                "may_boast": may_boast,
                "spare": [*reversed(cards.spares.values())] if may_boast else [],
                "boast": cards.facts.trump,
            }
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
        phone = str(action.get("phone", ""))[:_LONGEST_PHONE_ID]
        if action.get("do") not in _VERBS.split(", "):
            return _UNKNOWN
        if action["do"] == "sit":
            reply = self._sit(action, phone)
        else:
            reply = self._do(self.visitor, action) if self.visitor and self.visitor.phone == phone else _NOT_SEATED
        self.refresh()
        return reply

    def _sit(self, action: Json, phone: str) -> Reply:
        seat, level = action.get("seat"), action.get("level", "strong")
        if type(seat) is not int or seat not in SEATS:
            return _BAD_SEAT
        if level not in ("gentle", "strong"):
            return _BAD_LEVEL
        return self._seat(Visitor(seat, "Гость" if action.get("language") == "ru" else "Guest", level, phone))

    def _seat(self, visitor: Visitor | None) -> Reply:
        if self.deal:
            self.deal.given_up = True
        self.visitor, self.deal = visitor, None
        return _DONE

    def _do(self, visitor: Visitor, action: Json) -> Reply:
        view = self.view()
        match action["do"]:
            case "leave":
                return self._seat(None)
            case "lay" if action.get("card") in view["spare"]:
                visitor.boast = action["card"][-1]
            case "lay":
                return self._lay(visitor, action["card"]) if action.get("card") in view["hand"] else _NOT_HELD
            case "take":
                return self._take(visitor, action["card"]) if action.get("card") in view["pad"] else _NOT_LYING
            case "boast":
                if not (view["may_boast"] and action.get("suit") in ("C", "S", "H", "D")):
                    return _NO_BOAST
                visitor.boast = action["suit"]
            case "hint":
                if not (self.deal and self.deal.awaits_visitor):
                    return _NOT_NOW
                visitor.wants_hint = True
            case "deal":
                if view["stage"] != "over":
                    return _NOT_OVER
                visitor.wants_deal = True
        return _DONE

    def _lay(self, visitor: Visitor, card: str) -> Reply:
        assert self.deal
        cards, pads, together = self.deal.cards, self._scene.pads, (*visitor.laid, card)
        fits = len(together) <= len(cards.on_table[0]) if cards.on_table else cards.fits(together)
        if visitor.laid and not (self.deal.awaits_visitor and fits):
            return _NO_ROOM
        visitor.laid[card] = pads.put(pads.t, visitor.seat, [self._scene.tags[card]])
        visitor.moved_t = pads.t
        return _DONE

    def _take(self, visitor: Visitor, card: str) -> Reply:
        pads = self._scene.pads
        pads.lift(pads.t, visitor.laid.pop(card))
        visitor.moved_t = pads.t
        return _DONE
