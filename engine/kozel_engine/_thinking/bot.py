"""A player that sees only its own hand. It guesses the others many times, and plays what does best over all."""

from collections import Counter
from collections.abc import Iterable
from random import Random
from typing import NamedTuple

from kozel_engine._cards import parse_card
from kozel_engine._deal import Deal
from kozel_engine._errors import IllegalPlay, KozelError, quoted, suggest
from kozel_engine._evidence import moves_of
from kozel_engine._facts import TrickFacts
from kozel_engine._playing import legal_plays
from kozel_engine._thinking.outlook import Outlook
from kozel_engine._thinking.position import Terms
from kozel_engine._thinking.search import Effort


class _Level(NamedTuple):
    """How many guesses are played out by rule of thumb, and the most that are solved."""

    played_out: int
    solved: int


_LEVELS = {"strong": _Level(20, 40), "gentle": _Level(2, 0)}
_MOST_EFFORT = 24_000
"""It makes no further guess after trying this many plays. Counting these, not seconds, keeps its choice repeatable."""
_SOLVED_CARDS = 16
_WEIGHT_OF_SOLVING = 4
_PAIRS_A_POINT = 0.01
"""Where the guesses cannot tell plays apart, this makes it take points as a person would."""
_FINALISTS = 3
_MOST_PLAYS_TRIED = 12
_GUESSES_TO_SHORTLIST = 4


def choose_play(deal: Deal, hand: Iterable[str], seed: int = 0, *, level: str = "strong") -> tuple[str, ...]:
    """One of `legal_plays(deal, hand)`, chosen from that hand and what the deal has made public, and nothing else.

    The same seed gives the same play. `level` is "strong" or "gentle".
    """
    if level not in _LEVELS:
        raise KozelError(f"{quoted(level)} is not a level of the bot. {suggest(level, _LEVELS)}")
    if deal.turn is None:
        raise IllegalPlay("It is nobody's turn: the deal is over, or the last trick's taker is not known.")
    hand = tuple(hand)
    terms = Terms.of(deal, deal.facts.first_deal)
    legal = {terms.bits.of(cards): cards for cards in legal_plays(deal, hand)}
    if not legal:
        raise IllegalPlay(f"Seat {deal.turn} has too few cards to play. Give the cards that it still holds.")
    moves = moves_of([TrickFacts(trick.leader, trick.plays) for trick in deal.tricks])
    held = terms.bits.of(map(parse_card, hand)) & ~terms.bits.of(card for move in moves for card in move.cards)
    outlook = Outlook(terms, deal, moves, deal.turn, held)
    plays = sorted(legal, key=lambda play: (terms.bits.points[play], play))
    return legal[_best(outlook, plays, Random(seed), _LEVELS[level]) if outlook.adds_up else plays[0]]


def _best(outlook: Outlook, plays: list[int], dice: Random, level: _Level) -> int:
    """Quick games to the end find the few plays that are worth solving. Both count towards the choice."""
    effort, doubles = Effort(), outlook.doubles
    plays = [play for play in plays if play.bit_count() > 1 or not play & doubles]
    if len(plays) == 1:
        return plays[0]
    if len(plays) > _MOST_PLAYS_TRIED:
        promise: Counter[int] = Counter()
        for _ in range(_GUESSES_TO_SHORTLIST):
            promise.update(outlook.guess(dice, effort).plays()[:_MOST_PLAYS_TRIED])
        plays = sorted(plays, key=promise.__getitem__, reverse=True)[:_MOST_PLAYS_TRIED]
    totals = dict.fromkeys(plays, 0.0)
    for _ in range(level.played_out):
        guess = outlook.guess(dice, effort)
        for play in plays:
            totals[play] += guess.worth(play, 0, _PAIRS_A_POINT)
    finalists = sorted(plays, key=totals.__getitem__, reverse=True)[:_FINALISTS]
    for _ in range(level.solved):
        if effort.spent > _MOST_EFFORT:
            break
        guess = outlook.guess(dice, effort)
        for play in finalists:
            totals[play] += _WEIGHT_OF_SOLVING * guess.worth(play, _SOLVED_CARDS, _PAIRS_A_POINT)
    return max(finalists, key=totals.__getitem__)
