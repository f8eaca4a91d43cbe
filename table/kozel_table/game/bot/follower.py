"""The deal as the bot takes it to stand: as the lights have it, but for the cards that wait for its own answer.

The table believes in a card once the next seat has answered it, and doubts one that nobody answers. Where the next seat
is the bot's, each would wait for the other.
"""

from collections.abc import Mapping
from dataclasses import replace

from kozel_engine import seat_after
from kozel_table.game import editing
from kozel_table.game.bot.hand import Hand
from kozel_table.game.bot.pad import LYING_S, Pad, Touch
from kozel_table.game.bot.position import Position
from kozel_table.game.scorer import Scorer

UNANSWERED_S = 4.0
"""A card that lies so long on the pad of the seat whose turn it is has been played."""
_EPSILON_S = 1e-5


class Follower:
    def __init__(self, scorer: Scorer, seat: int, pads: Mapping[int, Pad]) -> None:
        self._scorer, self._seat, self._pads, self._before = scorer, seat, pads, seat_after(seat, -1)
        self._position, self._start = Position.of(scorer.deal), scorer.deal.draft.start

    def hand(self) -> Hand:
        """A row belongs to the deal that it was tapped for, which an undo may have put back on the table."""
        scorer, seat, position = self._scorer, self._seat, self._look()
        row, start = scorer.bots[seat].row, scorer.deal.draft.start
        if row is None or row.t > scorer.since_t or (start.deal and start.deal.tricks and row.t > (start.ended_t or 0)):
            return Hand(seat, row, position)
        last = start.last_deal
        if not position.tricks and start.provisional and last and last.ending and not last.sure:
            # The table has given up on a deal that may only have paused. At the bot's turn nobody else can go on.
            paused = Hand(seat, row, Position.at(scorer.deal, editing.as_read(last)))
            if paused.turn:
                return paused
        return Hand(seat, None, position)

    def deadline(self) -> float | None:
        touch = self._unanswered(self._position)
        return touch.start_t + UNANSWERED_S if touch else None

    def vouch(self) -> None:
        """The bot's card has been turned in answer to a first trick that lies open, so that trick is as it seems."""
        scorer, position = self._scorer, self._position
        if not scorer.deal.draft.public.issuperset(position.players) and self._lies_open(position):
            draft = scorer.deal.frozen(position.facts)
            public, opened_t = frozenset(position.players), draft.opened_t or scorer.t
            scorer.take_up(replace(draft, public=public, opened_t=opened_t), scorer.t - _EPSILON_S)

    def _look(self) -> Position:
        deal = self._scorer.deal
        position, is_corrected, self._start = Position.of(deal), self._start != deal.draft.start, deal.draft.start
        if position.tricks or is_corrected or not self._lies_open(self._position):
            touch = self._unanswered(position)
            if touch and self._scorer.t + _EPSILON_S >= touch.start_t + UNANSWERED_S:
                position = position.with_card(self._before, touch.card) or position
            self._position = position
        return self._position

    def _lies_open(self, position: Position) -> bool:
        """Whether it is a first trick, and people's cards in it have been lying on their pads."""
        scorer = self._scorer
        theirs = [(self._pads[seat], card) for card, seat in position.players.items() if seat not in scorer.bots]
        lain = [pad.has_lain(card, scorer.t - LYING_S, scorer.t) for pad, card in theirs]
        return len(position.tricks) == 1 and bool(lain) and all(lain)

    def _unanswered(self, position: Position) -> Touch | None:
        """A card on the pad of the person before it, which came after the last play, correction and tapping."""
        scorer, row = self._scorer, self._scorer.bots[self._seat].row
        if row is None or self._before in scorer.bots:
            return None
        played = (self._pads[seat].latest(card) for card, seat in [*position.players.items()][-1:])
        since_t = max(row.t, scorer.deal.draft.start.t, *(touch.start_t for touch in played if touch))
        lying = (each for each in self._pads[self._before].lying() if each.card not in position.players)
        return next((touch for touch in lying if touch.start_t > since_t), None)
