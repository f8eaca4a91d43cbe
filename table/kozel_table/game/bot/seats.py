"""All the seats that the bot holds, as the game uses them."""

from collections.abc import Collection, Iterator
from dataclasses import replace

from kozel_table.game.bot import seating
from kozel_table.game.bot.pad import Pad
from kozel_table.game.bot.seat import BotSeat
from kozel_table.game.bot.values import Puzzle
from kozel_table.game.scorer import Scorer
from kozel_table.messages.bots import BotView
from kozel_table.messages.events import BotAsked
from kozel_table.messages.glance import Glance
from kozel_table.messages.inputs import SEATS, BotChose


class BotSeats:
    def __init__(self, scorer: Scorer) -> None:
        self._scorer = scorer
        self._seats: dict[int, BotSeat] = {}
        self._pads = {seat: Pad() for seat in SEATS}
        self.views: tuple[BotView, ...] = ()
        self.look()
        self._told: tuple[BotView, ...] = self.views

    def read(self, pad: int, faces: Collection[str]) -> bool:
        """Before the deal's reader has it. Returns whether the bot's own pad has a card to acknowledge."""
        if not self._seats:
            return False
        scorer = self._scorer
        touches = self._pads[pad].read(scorer.t, [card for card in scorer.deal.setting.rules.pack if card in faces])
        if pad in self._seats:
            return self._seats[pad].read(touches)
        for seat in self._seats.values():
            seat.read_elsewhere(touches)
        return False

    def may_claim(self, pad: int) -> bool:
        """Whether a card on this pad may be the bot's."""
        return pad in self._seats or any(view.due for view in self.views)

    def is_being_tapped(self) -> bool:
        return any(seat.has_new_tap() for seat in self._seats.values())

    def lose_reader(self, pad: int) -> None:
        self._pads[pad].lose()
        if pad in self._seats:
            self._seats[pad].lose_reader()

    def choose(self, choice: BotChose) -> None:
        if choice.seat in self._seats:
            self._seats[choice.seat].choose(choice.cards)

    def look(self) -> None:
        scorer = self._scorer
        if scorer.bots or self._seats:
            seating.name_seats(scorer)
            playing = () if scorer.settings.score_only else sorted(scorer.bots)
            self._seats = {seat: self._seats.get(seat) or self._new_seat(seat) for seat in playing}
            for seat in self._seats.values():
                seat.look()
            idle = [BotView(seat, bot.level, "ready") for seat, bot in scorer.bots.items() if seat not in playing]
            self.views = (*(seat.view() for seat in self._seats.values()), *idle)
        else:
            self.views = ()

    def _new_seat(self, seat: int) -> BotSeat:
        if not self._seats:
            self._pads.update({each: Pad() for each in SEATS})
        self._pads[seat].lose()
        return BotSeat(self._scorer, seat, self._pads)

    def deadline(self) -> float | None:
        return min(filter(None, (seat.deadline() for seat in self._seats.values())), default=None)

    def puzzle(self) -> Puzzle | None:
        return next(filter(None, (seat.puzzle() for seat in self._seats.values())), None)

    def news(self) -> Iterator[BotAsked]:
        """One for each new thing that it wants of people."""
        told, self._told = {view.seat: _request(view) for view in self._told}, self.views
        for view in self.views:
            if view.status != "thinking" and (request := _request(view)) != told.get(view.seat) and request:
                yield BotAsked(view.seat, view.status, None if view.status == "tap" else view.place)

    def on_lights(self, glance: Glance) -> Glance:
        """Its seat is lit by what it wants, and not by its turn: a lit seat says that the board shows a place."""
        if not self._seats:
            return glance
        waiting = any(view.place and view.status != "tap" for view in self.views)
        untapped = any(view.status == "tap" for view in self.views)
        return replace(
            glance,
            bots=self.views,
            turn=None if waiting or glance.turn in self._seats else glance.turn,
            next_leader=None if waiting or untapped or glance.next_leader in self._seats else glance.next_leader,
            out_of_turn=glance.out_of_turn.difference(self._seats),
        )


def _request(view: BotView) -> tuple[object, ...] | None:
    if view.status == "tap":
        return view.status, view.again, view.due
    return (view.status, view.place) if view.status in ("play", "wrong") else None
