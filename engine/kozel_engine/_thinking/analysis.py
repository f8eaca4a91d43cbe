"""The coach's findings about a deal, and its words for them."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from kozel_engine._cards import card_label
from kozel_engine._switches import Text

Cards = tuple[str, ...]


class Option(NamedTuple):
    cards: Cards
    margin: int
    """The pairs that the seat's team wins less those that it loses, if from here all see every hand and play best."""
    line: tuple[tuple[int, Cards], ...]
    """Each later seat and play in one such best line, up to a catch or the end."""


@dataclass(frozen=True, slots=True)
class JudgedPlay:
    trick: int
    seat: int
    cards: Cards
    options: tuple[Option, ...]
    """Every legal play."""
    better: Option | None = None
    """What to play instead, if this play gave something away."""
    mistake: bool = False
    """The seat could have known that `better` was better."""
    outcome: int | None = None
    """The margin that its team got in the end, or None if the deal stops short."""

    @property
    def margin(self) -> int | None:
        """None for an offence, which is not among the options."""
        return next((option.margin for option in self.options if option.cards == self.cards), None)

    @property
    def cost(self) -> int:
        return self.better.margin - (self.margin or 0) if self.better else 0

    @property
    def lasting_cost(self) -> int:
        """As much of the cost as the other team did not give back."""
        if self.better is None or self.outcome is None:
            return self.cost
        return max(0, min(self.cost, self.better.margin - self.outcome))

    def explain(self, name: str | None = None) -> Text | None:
        """One sentence about a play that gave something away."""
        if self.better is None:
            return None
        kept = self.better.margin
        turned = kept > 0 >= kept - (self.lasting_cost or self.cost)
        return Text(
            self._english(name or f"Seat {self.seat}", self.better, turned),
            self._russian(name or f"Игрок {self.seat}", self.better, turned),
        )

    def _english(self, who: str, better: Option, turned: bool) -> str:
        play, instead = (_label(cards, "en") for cards in (self.cards, better.cards))
        verb = "cost" if self.lasting_cost else "could have cost"
        cost = "the deal" if turned else _pairs_en(self.lasting_cost or self.cost)
        pairs = _pairs_en(abs(better.margin))
        gain = f"won {pairs}" if better.margin > 0 else f"kept the loss to {pairs}"
        gain = gain if better.margin else "held it to eggs"
        start = f"{who}'s {play} in trick {self.trick}"
        if self.mistake:
            return f"{start} was a mistake that {verb} {cost}; {instead} would have {gain}."
        return f"{start} {verb} {cost}; {instead} would have {gain}, but only open cards would have shown it."

    def _russian(self, who: str, better: Option, turned: bool) -> str:
        # The name stands apart, as it cannot be declined here.
        play, instead = (_label(cards, "ru") for cards in (self.cards, better.cards))
        of_a_play, of_a_mistake = ("стоил", "стоила") if self.lasting_cost else ("мог стоить", "могла стоить")
        cost = _pairs_ru(self.lasting_cost or self.cost, "одной пары", "пары", "пар", "пар")
        cost = "победы в кону" if turned else cost
        pairs = _pairs_ru(abs(better.margin), "одну пару", "пару", "пары", "пар")
        gain = f"принёс бы {pairs}" if better.margin > 0 else f"отдал бы только {pairs}"
        gain = gain if better.margin else "свёл бы кон к яйцам"
        start, advice = f"{who}, взятка {self.trick}: ход {play}", f"ход {instead} {gain}"
        if self.mistake:
            return f"{start} — ошибка, которая {of_a_mistake} {cost}; {advice}."
        return f"{start} {of_a_play} {cost}; {advice}, но увидеть это можно было только при открытых картах."

    def to_json(self, name: str | None = None, *, lines: bool = False) -> dict[str, Any]:
        options = [
            {"cards": list(cards), "margin": margin}
            | ({"line": [{"seat": seat, "cards": list(play)} for seat, play in line]} if lines else {})
            for cards, margin, line in self.options
        ]
        data = {"trick": self.trick, "seat": self.seat, "cards": list(self.cards), "options": options}
        if self.better and (text := self.explain(name)):
            data |= {"better": list(self.better.cards), "mistake": self.mistake, "text": text.to_json()}
        return data


@dataclass(frozen=True, slots=True)
class Analysis:
    """Made by `analyse`."""

    players: Sequence[str | None]
    plays: tuple[JudgedPlay, ...]
    """In order. If the analysis was stopped, the first ones are missing."""
    complete: bool

    @property
    def turning_point(self) -> JudgedPlay | None:
        """The play whose loss counted most in the end. Among equals a mistake comes first."""
        costly = (play for play in reversed(self.plays) if play.better)
        return max(costly, key=lambda play: (play.lasting_cost, play.mistake, play.cost), default=None)

    @property
    def text(self) -> Text:
        """The deal in one sentence."""
        if (play := self.turning_point) and (text := play.explain(self.players[play.seat - 1])):
            return text
        if not self.complete:
            return Text(
                "There was no time to study the whole deal, and its last plays gave nothing away.",
                "На разбор всего кона не хватило времени, а в последних ходах никто ничего не упустил.",
            )
        if any(play.margin is None for play in self.plays):
            return Text("Apart from the offence, no play gave anything away.", "Кроме нарушения, промахов не было.")
        return Text("No play gave anything away: the cards decided.", "Никто ничего не упустил: всё решил расклад.")

    def to_json(self, *, lines: bool = False) -> dict[str, Any]:
        """The keys that it adds to a deal of the match object. `lines` gives each option its best line."""
        turning_point = self.turning_point
        return {
            "analysis": [play.to_json(self.players[play.seat - 1], lines=lines) for play in self.plays],
            "coach": {
                "text": self.text.to_json(),
                "turning_point": turning_point and {"trick": turning_point.trick, "seat": turning_point.seat},
                "complete": self.complete,
            },
        }


def _label(cards: Cards, language: str) -> str:
    return "+".join(card_label(card, language) for card in cards)


def _pairs_en(count: int) -> str:
    return "a pair" if count == 1 else f"{count} pairs"


def _pairs_ru(count: int, just_one: str, one: str, few: str, many: str) -> str:
    last = 0 if 10 < count % 100 < 15 else count % 10
    return just_one if count == 1 else f"{count} {one if last == 1 else few if 1 < last < 5 else many}"
