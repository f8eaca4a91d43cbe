"""Notices when several players have put their hands down on their pads in the middle of a deal.

Such piles hold just the cards that may be played next and show them in every order, so some order always passes for
play. What gives them away comes later: the cards keep coming back, by turns. Where several cards may be led, plays do
that too, so nothing is noticed.
"""

from collections import deque
from collections.abc import Sequence
from math import inf
from typing import NamedTuple

from kozel_table.reading import model
from kozel_table.reading.account import LABELS_KEPT, Account
from kozel_table.reading.noise import Evidence
from kozel_table.reading.pads import PUT_DOWN_S, Appearance
from kozel_table.reading.story import BIT, Story


class _Held(NamedTuple):
    """An appearance of a card that may still be in a hand."""

    seen: Appearance
    evidence: Evidence
    out_of_turn: bool


class HandsDown:
    def __init__(self) -> None:
        self._held: deque[_Held] = deque(maxlen=LABELS_KEPT // 2)
        self._down_t: dict[int, float] = {}
        """When each pad was last found to hold a hand."""
        self._tricks_t: dict[int, float] = {}
        """When each last showed a card of an old trick, which no hand holds."""

    def note(self, evidence: Evidence, ranked: Sequence[tuple[float, Account]]) -> list[Evidence]:
        """Takes each new appearance. Marks and returns those that now turn out to be of a hand that lies."""
        seen, t = evidence.seen, evidence.seen.start_t
        if seen.entered or not (story := self._deal(ranked, t)):
            return []
        own = [each for each in self._lately(t, model.HANDS_DOWN_S) if each.seen.seat == seen.seat]
        before = [each for each in own if each.seen.card == seen.card]
        is_old = story.before and story.before.before and story.before.before.played & BIT[seen.card]
        if is_old and not any(each.out_of_turn for each in before):
            self._tricks_t[seen.seat] = t
        is_back = bool(before) and any(each.out_of_turn for each in own)
        is_played = story.played & BIT[seen.card]
        if is_played and not is_back:
            return []
        self._held.append(_Held(seen, evidence, not is_played and story.turn() != seen.seat))
        lay = {each.seen.card for each in own if each.seen.lay(t) and not story.played & BIT[each.seen.card]}
        no_tricks = t - self._tricks_t.get(seen.seat, -inf) > model.HANDS_DOWN_S
        if is_back and no_tricks and _are_together(own[-1].seen, seen) and seen.card in lay and len(lay) > 1:
            self._down_t[seen.seat] = t
        if not self.are_down(t):
            return []
        held = [each.evidence for each in self._lately(t, model.HANDS_DOWN_S) if self._is_down(each.seen.seat, t)]
        found = [e for e in held if not e.in_a_lying_hand and any(_are_together(e.seen, o.seen) for o in held)]
        for each in found:
            each.in_a_lying_hand = True
        return found

    def may_be_down(self, now_t: float) -> bool:
        """They are, or two pads have just had a card put down out of turn beside another of the hand."""
        held = self._lately(now_t, model.ONE_PILE_S)
        put_down = (each.seen for each in held if each.out_of_turn and each.seen.length_s(now_t) >= PUT_DOWN_S)
        strays = {seen.seat for seen in put_down if any(_are_together(seen, each.seen) for each in held)}
        return len(strays) > 1 or self.are_down(now_t)

    def _deal(self, ranked: Sequence[tuple[float, Account]], now_t: float) -> Story | None:
        """Dealing onto the pads and hands thrown after a catch look the same, so it must have been under way before."""
        deals = [(c, each) for c, account in ranked if (each := account.first_deal()) and each.number > 1]
        if not deals or not (story := deals[0][1]).premise.single:
            return None
        is_on = not story.catch and sum(chance for chance, _ in deals) > model.TO_HOLD
        return story if is_on or any(each.out_of_turn for each in self._lately(now_t, model.ONE_PILE_S)) else None

    def are_down(self, now_t: float) -> bool:
        return sum(self._is_down(seat, now_t) for seat in self._down_t) > 1

    def _is_down(self, seat: int, now_t: float) -> bool:
        return now_t - self._down_t.get(seat, -inf) < model.HANDS_DOWN_S

    def _lately(self, now_t: float, s: float) -> list[_Held]:
        return [each for each in self._held if each.seen.away_s(now_t) < s]


def _are_together(one: Appearance, other: Appearance) -> bool:
    apart_s = max(one.away_s(other.start_t), other.away_s(one.start_t))
    return one.seat == other.seat and one.card != other.card and apart_s < model.ONE_PILE_S
