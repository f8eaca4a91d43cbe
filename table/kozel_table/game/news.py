"""Events are the difference between the match as it was last announced and as it is now."""

from collections.abc import Iterator
from itertools import zip_longest

from kozel_engine import Offence, Score, seat_after
from kozel_table.messages.events import (
    Boasted,
    Corrected,
    DealScored,
    Event,
    MatchWon,
    OffenceProven,
    Played,
    QueenCaught,
    QuestionAsked,
    TrickTaken,
)
from kozel_table.messages.state import DealView, MatchView, State


def between(old: State, new: State, why: str) -> Iterator[Event]:
    """`why` says what made the difference: "reading", or a command's verb."""
    match, same_match = new.match, old.match.id == new.match.id
    if new.boast and new.boast.suit != (old.boast and old.boast.suit):
        yield Boasted(new.boast.seat, new.boast.suit)
    # Only a won match gives way to the next by itself. One that comes back has been announced before.
    if not same_match and (not old.match.winner or (why in ("undo", "redo") and match.deals)):
        yield Corrected(None, why)
        return
    for number, (was, now) in enumerate(zip_longest(old.match.deals if same_match else (), match.deals), 1):
        if was is not now and was != now:
            yield from _deal_news(was, now, number, match, why)
    if match.winner and (not same_match or match.winner != old.match.winner):
        yield MatchWon(match.id, match.winner, match.pairs)
    asked = {question.id for question in old.questions}
    yield from (QuestionAsked(each.id, each.deal) for each in match.questions if each.id not in asked)


def _deal_news(was: DealView | None, now: DealView | None, number: int, match: MatchView, why: str) -> Iterator[Event]:
    old_plays, plays, accused = _plays(was), _plays(now), _accusations(was)
    taken_back = any(plays.get(at, ())[: len(cards)] != cards for at, cards in old_plays.items())
    if taken_back or (was and not was.is_open) or accused.keys() - _accusations(now).keys():
        yield Corrected(number, why)
    if now is None:
        return
    deal, old_tricks = now.judged, was.judged.tricks if was else ()
    for trick_number, trick in enumerate(deal.tricks, 1):
        for position in range(len(trick.plays)):
            at = (trick_number, seat_after(trick.leader, position))
            if at in plays and plays[at] != old_plays.get(at):
                yield Played(at[1], plays[at], number, trick_number)
        old_winner = old_tricks[trick_number - 1].winner if trick_number <= len(old_tricks) else None
        if trick.winner and trick.winner != old_winner:
            yield TrickTaken(number, trick_number, trick.winner, trick.points)
    for key, offence in _accusations(now).items():
        if key not in accused:
            yield OffenceProven(number, offence, offence.explain(match.players[offence.seat - 1]))
    if now.catchers and now.catchers != (was and was.catchers):
        yield QueenCaught(now.catchers, number)
    if not now.is_open and (was is None or _result(was) != _result(now)):
        yield DealScored(number, *_result(now), total=match.pairs)


def _plays(deal: DealView | None) -> dict[tuple[int, int], tuple[str, ...]]:
    """By trick and seat, where every card is known."""
    return {
        (number, seat_after(trick.leader, position)): tuple(filter(None, cards))
        for number, trick in enumerate(deal.judged.tricks if deal else (), 1)
        for position, cards in enumerate(trick.plays)
        if None not in cards
    }


def _accusations(deal: DealView | None) -> dict[tuple[str, int, int], Offence]:
    return {(each.kind, each.seat, each.trick): each for each in deal.accusations} if deal else {}


def _result(deal: DealView) -> tuple[str, Score, Score, bool]:
    return deal.judged.end, deal.judged.pairs, deal.judged.points, deal.judged.sure
