"""A row set against the deal: what it still holds and where, and what a run of taps makes of it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from kozel_table.game.bot.position import Position, Turn
from kozel_table.game.bot.values import Row

FEWEST_FOR_A_RUN = 3
"""Fewer cards than these, one after another, are slips rather than a row that is being tapped unasked."""


@dataclass(frozen=True)
class Hand:
    seat: int
    row: Row | None
    position: Position

    @cached_property
    def _known(self) -> Position:
        return self.position.filled(self.seat, self.row.asked if self.row else {})

    @cached_property
    def turn(self) -> Turn | None:
        return self._known.turn_of(self.seat)

    @cached_property
    def size(self) -> int:
        return len(self.cards) if self.row and self.row.confirmed else self.position.cards_left(self.seat)

    def is_gone(self, card: str) -> bool:
        return card in self._known.players

    @cached_property
    def cards(self) -> tuple[str, ...]:
        return tuple(card for card in (self.row.cards if self.row else ()) if card and not self.is_gone(card))

    @cached_property
    def is_known(self) -> bool:
        """Until its turn, a card of its own that another pad has caught sight of is no reason to doubt the row."""
        if self.row is None or self.row.doubted:
            return not self.size
        return len(self.cards) == self.size or not (self.turn and self.turn.lacking)

    @cached_property
    def places(self) -> tuple[int, ...]:
        """Those that its own plays have not emptied."""
        cards = self.row.cards if self.row else ()
        held = [place for place, card in enumerate(cards, 1) if card and self._known.players.get(card) != self.seat]
        spare = [place for place in range(1, self.position.rules.hand_size + 1) if place not in held]
        return tuple(sorted([*held, *spare][: self.size]))

    def place_of(self, card: str) -> int | None:
        return self.row.cards.index(card) + 1 if self.row and card in self.row.cards else None

    def is_of_another_deal(self, run: Sequence[str]) -> bool:
        """For a whole hand. A row that was tapped wrongly has most of the right cards."""
        if self.size < len(run) or sum(card in self.position.players for card in run) > 1:
            return True
        return bool(self.cards) and 2 * len({*run} & {*self.cards}) <= len(run)

    def tapped_again(self, run: Sequence[str], t: float) -> Row | None:
        """The row, if these are the cards that are left of it."""
        cards = [card for card in run if card not in self.position.players]
        if self.row and not self.is_known and len(cards) != self.size and tuple(cards) == self.cards:
            return replace(self.row, t=t, doubted=False, confirmed=True)
        if not cards or len(cards) != self.size:
            return None
        if self.is_known and (len(cards) < FEWEST_FOR_A_RUN or {*cards} != {*self.cards}):
            return None
        old = self.row or Row(t, (None,) * self.position.rules.hand_size)
        # People tap each card and put it back. Only a row that has proved wrong is laid anew, by the lamps.
        in_old_order = not old.doubted and cards == [card for card in old.cards if card in cards]
        places = [old.cards.index(card) + 1 for card in cards] if in_old_order else self.places
        new = dict(zip(places, cards, strict=True))
        kept = (card if card and card not in cards and self.is_gone(card) else None for card in old.cards)
        asked = {trick: tuple(card for card in each if card not in cards) for trick, each in old.asked.items()}
        return Row(t, tuple(new.get(place, card) for place, card in enumerate(kept, 1)), asked, confirmed=old.confirmed)

    def with_stranger(self, card: str, instead_of: str | None) -> Row | None:
        """A card that was never tapped has been turned, so it lay where the other was thought to."""
        if self.row is None or instead_of is None or card in self.row.cards:
            return self.row
        return replace(self.row, cards=tuple(card if each == instead_of else each for each in self.row.cards))
