"""Who took each trick, and what lies in the banks, also where some cards were not seen."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from typing import Any, cast

from kozel_engine._cards import PACK_POINTS, POINTS, TEAMS, Play, Score, seat_after, team_of
from kozel_engine._facts import TrickFacts
from kozel_engine._ranking import Ranking


@dataclass(frozen=True, slots=True)
class Trick:
    leader: int
    plays: tuple[Play, ...]
    """Clockwise from the leader."""
    winner: int | None
    """None while the trick is unfinished, or an unseen card hides its taker."""
    points: int
    """Of the cards seen in it."""
    wrong_lead: bool = False
    """Another seat should have led, and the lead stood."""

    def to_json(self) -> dict[str, Any]:
        plays = [list(play) for play in self.plays]
        marks = {"wrong_lead": True} if self.wrong_lead else {}
        return {"leader": self.leader, "plays": plays, "winner": self.winner, "points": self.points, **marks}


def judge_tricks(
    ranking: Ranking, facts: Sequence[TrickFacts], due: int | None, unplaced: Sequence[str], is_over: bool
) -> tuple[tuple[Trick, ...], bool]:
    """The tricks with their takers, and whether a taker had to be guessed. `due` should have led the first."""
    tricks = []
    guessed = False
    for number, trick in enumerate(facts, 1):
        takers = possible_takers(ranking, trick, unplaced)
        next_leader = facts[number].leader if number < len(facts) else None
        if next_leader in takers:
            winner = next_leader
        elif len(takers) == 1 or (takers and (next_leader or is_over)):
            winner = takers[0]
            guessed = guessed or len(set(map(team_of, takers))) > 1
        else:
            winner = None
        points = sum(POINTS[card] for play in trick.plays for card in play if card)
        tricks.append(Trick(trick.leader, trick.plays, winner, points, due not in (None, trick.leader)))
        due = winner
    return tuple(tricks), guessed


def possible_takers(ranking: Ranking, trick: TrickFacts, unplaced: Sequence[str]) -> list[int]:
    """The seats that can have taken a trick, the likeliest first. `unplaced` is what an unseen card can be."""
    if len(trick.plays) < 4:
        return []
    seen = [at for at, play in enumerate(trick.plays) if None not in play]
    seen_plays = cast(list[tuple[str, ...]], [trick.plays[at] for at in seen])
    best = seen[ranking.best(seen_plays)] if seen else 0
    if len(seen) == 4:
        return [seat_after(trick.leader, best)]
    unseen = [at for at in range(4) if at not in seen]
    if len(trick.plays[0]) == 1 and unplaced:
        rivals = _rivals_of_single_cards(ranking, trick, unseen, unplaced)
    else:
        rivals = {best, *range(unseen[0], 4)}
    return [seat_after(trick.leader, at) for at in sorted(rivals, key=lambda at: (at != best, at))]


def _rivals_of_single_cards(
    ranking: Ranking, trick: TrickFacts, unseen: Sequence[int], unplaced: Sequence[str]
) -> set[int]:
    cards = [play[0] for play in trick.plays]
    rivals = set()
    for lead in [cards[0]] if cards[0] else unplaced:
        best, top = 0, lead
        for at, card in enumerate(cards):
            if card and ranking.beats(card, top):
                best, top = at, card
        rivals.add(best)
        if any(ranking.beats(card, top) for card in unplaced):
            rivals.update(at for at in unseen if at)
    return rivals


def without(trick: Trick, cards: Collection[str]) -> Trick:
    """With these cards unseen, and its taker as it was."""
    plays = tuple(tuple(None if card in cards else card for card in play) for play in trick.plays)
    return replace(trick, plays=plays, points=sum(POINTS[card] for play in plays for card in play if card))


def banks(tricks: Sequence[Trick]) -> Score:
    """The points seen in the tricks that each team has taken."""
    return Score(
        *(sum(each.points for each in tricks if each.winner and team_of(each.winner) == team) for team in TEAMS)
    )


def unseen_in_bank(tricks: Sequence[Trick], team: str) -> int:
    taken = (trick for trick in tricks if trick.winner and team_of(trick.winner) == team)
    return sum(play.count(None) for trick in taken for play in trick.plays)


def share_out(tricks: Sequence[Trick], unplaced: Sequence[str], claimers: str | None) -> tuple[Score, bool]:
    """Banks that hold the whole pack, for a deal played out or claimed, and whether they are exact.

    Unseen cards in a bank are counted at the middle of the least and the most that they can be worth.
    """
    seen = banks(tricks)
    if not unplaced:
        return seen, True
    # Whatever is not counted here goes to the other team: the claimers, if there are any.
    counted = "B" if claimers == "A" else "A"
    gaps = unseen_in_bank(tricks, counted)
    values = sorted(POINTS[card] for card in unplaced)
    least, most = sum(values[:gaps]), sum(values[::-1][:gaps])
    points = min(seen.of(counted) + (least + most) // 2, PACK_POINTS)
    shares = Score(points, PACK_POINTS - points) if counted == "A" else Score(PACK_POINTS - points, points)
    return shares, least == most
