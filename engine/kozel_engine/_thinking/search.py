"""One yes-or-no question about a deal with all hands open: can this team take so much of what is left?"""

from collections.abc import Callable, Sequence

from kozel_engine._thinking.bits import doubles
from kozel_engine._thinking.position import Position, Terms

_CATCH = 1_000
"""More than any bank. A catch counts as this much for the team that it suits, and as minus this for the other."""
_UNBOUNDED = 2 * _CATCH
_MOST_KNOWN = 200_000
_PLAYS_BETWEEN_CHECKS = 2_000


class Stopped(Exception):
    """The search was told to give up."""


class Effort:
    """Counts the plays that searches answer, and asks now and then whether they should stop."""

    __slots__ = ("check_at", "spent", "stop")

    def __init__(self, stop: Callable[[], bool] | None = None) -> None:
        self.spent = 0
        self.check_at = 0
        self.stop = stop

    def check(self) -> None:
        if self.stop and self.stop():
            raise Stopped
        self.check_at = self.spent + _PLAYS_BETWEEN_CHECKS


class Search:
    """Negamax with a null window. Each step returns a bound on what the team on turn takes of `rest`, which is all
    that is not in a bank yet: at least that much if it is `need` or more, and otherwise at most that much.

    The bounds found at the start of each trick are kept, and serve later questions about the same hands.
    """

    __slots__ = (
        "_alike", "_answers", "_catch_cards", "_effort", "_hands", "_keen", "_known", "_leads", "_rights",
        "_takes_over", "_weight",
    )  # fmt: skip

    def __init__(self, terms: Terms, hands: Sequence[int], in_cards: bool, keen: int | None, effort: Effort) -> None:
        """`keen` is the team that a catch would suit, or None if there can be no catch."""
        bits, choices = terms.bits, terms.choices
        self._hands, self._keen, self._effort = hands, keen, effort
        self._rights, self._leads, self._answers = terms.rights, choices.leads, choices.answers
        self._takes_over = bits.takes_over
        self._weight = bits.count if in_cards else bits.points
        # Where there can be no catch, this is a set of cards that no trick and no hands ever hold.
        self._catch_cards = -1 if keen is None else bits.catch_cards
        self._alike = choices.alike[in_cards] & ~(0 if keen is None else bits.catch_cards)
        self._known: dict[int, tuple[int, int, int]] = {}

    def reaches(self, position: Position, need: int) -> bool:
        """Whether team A can make its bank `need` or more."""
        live, leader, table, best, taken, _ = position
        weight, seat, lying = self._weight, position.seat, sum(table)
        rest = weight[live | lying]
        need -= weight[taken]
        if seat & 1:
            need = rest - need + 1
        if table:
            holder = (leader + best) & 3
            got = self._answer(
                live, seat, 3 - len(table), table[0], table[best], holder, lying, weight[lying], rest, need
            )
        else:
            got = self._lead(live, seat, rest, need)
        return (got >= need) != bool(seat & 1)

    def _lead(self, live: int, seat: int, rest: int, need: int) -> int:
        low, high = 0, rest
        if live & self._catch_cards == self._catch_cards:
            low, high = (0, _UNBOUNDED) if seat & 1 == self._keen else (-_UNBOUNDED, rest)
        key = live << 2 | seat
        low, high, first = self._known.get(key) or (low, high, 0)
        if need <= low:
            return low
        if need > high:
            return high

        hands, weight, left = self._hands, self._weight, (seat + 1) & 3
        hand = hands[seat] & live
        plays = self._leads(
            hand, doubles(hand, ~live, self._alike), self._rights[seat],
            hands[left] & live, hands[seat ^ 2] & live, hands[left ^ 2] & live,
        )  # fmt: skip
        if first and first != plays[0]:
            plays = (first, *(play for play in plays if play != first))
        if len(self._known) > _MOST_KNOWN:
            self._known.clear()
        most = -_UNBOUNDED
        for play in plays:
            got = rest - self._answer(live ^ play, left, 2, play, play, seat, play, weight[play], rest, rest - need + 1)
            if got >= need:
                self._known[key] = got, high, play
                return got
            if got > most:
                most = got
        self._known[key] = low, most, first
        return most

    def _answer(
        self, live: int, seat: int, to_come: int, lead: int, best: int, holder: int, lying: int, pot: int, rest: int,
        need: int,
    ) -> int:  # fmt: skip
        effort = self._effort
        effort.spent += 1
        if effort.spent > effort.check_at:
            effort.check()
        hands, weight, takes_over, left = self._hands, self._weight, self._takes_over, (seat + 1) & 3
        hand = hands[seat] & live
        plays = self._answers(
            hand, doubles(hand, ~(live | best), self._alike), lead, best, holder == seat ^ 2,
            hands[left] & live if to_come else 0, hands[seat ^ 2] & live if to_come == 2 else 0,
        )  # fmt: skip
        most = -_UNBOUNDED
        for play in plays:
            top, taker = (play, seat) if takes_over[play, best] else (best, holder)
            won = pot + weight[play]
            if to_come:
                got = rest - self._answer(
                    live ^ play, left, to_come - 1, lead, top, taker, lying | play, won, rest, rest - need + 1
                )
            elif (lying | play) & self._catch_cards == self._catch_cards:
                got = _CATCH if seat & 1 == self._keen else -_CATCH
            elif (taker ^ seat) & 1:
                got = rest - won - self._lead(live ^ play, taker, rest - won, rest - won - need + 1)
            else:
                got = won + self._lead(live ^ play, taker, rest - won, need - won)
            if got >= need:
                return got
            if got > most:
                most = got
        return most
