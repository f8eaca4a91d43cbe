"""Judges each play of a deal whose hands are all known."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cache

from kozel_engine._cards import SEATS, team_of
from kozel_engine._deal import Deal
from kozel_engine._errors import KozelError
from kozel_engine._evidence import Move, cards_by_seat, moves_of
from kozel_engine._facts import TrickFacts
from kozel_engine._match import Match
from kozel_engine._scoring import Board
from kozel_engine._thinking.analysis import Analysis, JudgedPlay, Option
from kozel_engine._thinking.fairness import plainly_better
from kozel_engine._thinking.outlook import Outlook
from kozel_engine._thinking.position import Position, Terms
from kozel_engine._thinking.search import Effort, Stopped
from kozel_engine._thinking.solver import Solver


def analyse(match: Match, number: int, *, stop: Callable[[], bool] | None = None) -> Analysis | None:
    """The analysis of a match's deal, counting from 1. None unless it has plays and all four hands are known.

    It works from the last play back, asking `stop` many times a second. Once that is true it returns what it has.
    It names unplayed cards, so that of an open deal is not for the players' eyes.
    """
    if not 1 <= number <= len(match.deals):
        raise KozelError(f"There is no deal {number}: this match has {len(match.deals)}, and they count from 1.")
    deal = match.deals[number - 1]
    moves = moves_of([TrickFacts(trick.leader, trick.plays) for trick in deal.tricks])
    first_deal = all(Board().after(earlier)[0].is_first_deal for earlier in match.deals[: number - 1])
    terms = Terms.of(deal, first_deal)
    hands = _hands(terms, deal, moves)
    if not moves or hands is None or deal.end == "misdeal":
        return None
    coach = _Coach(terms, deal, moves, hands, Effort(stop))
    _, pairs = Board(is_first_deal=first_deal).after(deal)
    outcomes = {} if deal.end == "open" else {"A": pairs.A - pairs.B, "B": pairs.B - pairs.A}
    plays: list[JudgedPlay] = []
    with suppress(Stopped):
        for at, position in reversed(list(enumerate(coach.positions()))):
            plays.insert(0, replace(coach.judge(at, position), outcome=outcomes.get(team_of(moves[at].seat))))
    return Analysis(match.players, tuple(plays), complete=len(plays) == len(moves))


def _hands(terms: Terms, deal: Deal, moves: Sequence[Move]) -> list[int] | None:
    """Three whole hands give the fourth."""
    played, dealt, shown = cards_by_seat(moves), dict(deal.hands), dict(deal.shown)
    hands = [terms.bits.of((*played[seat], *dealt.get(seat, ()), *shown.get(seat, ()))) for seat in SEATS]
    pack, size = terms.bits.of(deal.rules.pack), deal.rules.hand_size
    if short := [at for at, hand in enumerate(hands) if hand.bit_count() < size]:
        hands[short[0]] |= pack & ~sum(hands)
    whole = sum(hands) == pack and all(hand.bit_count() == size for hand in hands)
    return hands if whole and not any(None in move.cards for move in moves) else None


class _Coach:
    def __init__(self, terms: Terms, deal: Deal, moves: Sequence[Move], hands: Sequence[int], effort: Effort) -> None:
        self._terms, self._deal, self._moves, self._hands, self._effort = terms, deal, moves, hands, effort
        self._solver = Solver(terms, hands, effort)
        # A deal's lines hold thousands of steps but few different ones. Sharing them keeps an analysis small.
        self._step = cache(lambda seat, cards: (seat + 1, terms.bits.names(cards)))

    def positions(self) -> Iterator[Position]:
        """The one before each move."""
        position = Position(sum(self._hands), 0)
        for move in self._moves:
            if not move.position:
                # A lead by the wrong seat stands.
                position = position._replace(leader=move.seat - 1)
            yield position
            position = position.after(self._terms.bits.of(move.cards), self._terms)

    def judge(self, at: int, position: Position) -> JudgedPlay:
        self._effort.check()
        move, bits = self._moves[at], self._terms.bits
        made, cards = bits.of(move.cards), tuple(filter(None, move.cards))
        options = {play: self._option(move.seat, position, play) for play in self._solver.plays(position)}
        if made in options:
            options[made] = options[made]._replace(cards=cards)
        judged = JudgedPlay(move.trick, move.seat, cards, tuple(options[play] for play in sorted(options)[::-1]))
        rivals = [play for play in options if made in options and options[play].margin > options[made].margin]
        if not rivals:
            return judged
        rivals.sort(key=lambda play: -options[play].margin)
        hand = self._hands[move.seat - 1] & position.live
        outlook = Outlook(self._terms, self._deal, self._moves[:at], move.seat, hand)
        plain = plainly_better(outlook, made, rivals, self._effort)
        return replace(judged, better=options[plain or rivals[0]], mistake=plain is not None)

    def _option(self, seat: int, position: Position, play: int) -> Option:
        names, after = self._terms.bits.names, position.after(play, self._terms)
        margin = self._solver.margin(after)
        line = tuple(self._step(*step) for step in self._solver.line(after, margin))
        return Option(names(play), margin if team_of(seat) == "A" else -margin, line)
