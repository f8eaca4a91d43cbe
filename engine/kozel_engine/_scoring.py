"""Turns finished deals into pairs on the board."""

from collections.abc import Set
from dataclasses import dataclass, field, replace

from kozel_engine._cards import PACK_POINTS, TEAMS, Score, other_team, team_of
from kozel_engine._deal import Deal
from kozel_engine._facts import Claim, DealFacts, TypedResult
from kozel_engine._rules import Rules

_EGGS = Score(PACK_POINTS // 2, PACK_POINTS // 2)


@dataclass(frozen=True, slots=True)
class Board:
    """All that earlier deals pass on to the next one."""

    pairs: Score = field(default_factory=Score)
    eggs: bool = False
    winner: str | None = None
    is_first_deal: bool = True

    def place(self, rules: Rules, facts: DealFacts) -> DealFacts:
        """The facts as those of the next deal. They are the same object unless the rules make that matter."""
        if rules.first_deal_trump_lead == "as-usual" or facts.first_deal == self.is_first_deal:
            return facts
        return replace(facts, first_deal=self.is_first_deal)

    def after(self, deal: Deal) -> tuple["Board", Score]:
        """The board after a deal, and the deal's own pairs, which the target does not cut."""
        if deal.facts.unreadable:
            # The next must not be penalised, or win the match, as a first deal that it probably is not.
            return replace(self, is_first_deal=False), Score()
        if deal.end in ("open", "misdeal"):
            return self, Score()
        won, target = self._pairs_won(deal), deal.rules.target_pairs
        was_eggs = _is_decided_by_banks(deal) and deal.points == _EGGS
        eggs = not any(won) and (self.eggs or (was_eggs and deal.rules.eggs == "double"))
        total = Score(self.pairs.A + won.A, self.pairs.B + won.B)
        # Only typed pairs can take both teams to the target at once. The one further past it, or ahead before, wins.
        ahead = max(TEAMS, key=lambda team: (total.of(team), self.pairs.of(team)))
        winner = ahead if total.of(ahead) >= target else None
        return Board(Score(min(total.A, target), min(total.B, target)), eggs, winner, is_first_deal=False), won

    def _pairs_won(self, deal: Deal) -> Score:
        rules, ending = deal.rules, deal.facts.ending
        if isinstance(ending, TypedResult) and ending.pairs is not None:
            return Score(*ending.pairs)
        won = Score()
        if result := self._result(deal):
            team, pairs = result
            if deal.boaster and team != team_of(deal.boaster):
                pairs += rules.failed_boast_pairs
            won = won.plus(team, pairs * 2 if self.eggs else pairs)
        if rules.penalty == "board" and (offence := deal.penalised):
            wronged = other_team(team_of(offence.seat))
            won = Score().plus(wronged, won.of(wronged) + rules.penalty_points // 2)
        return won

    def _result(self, deal: Deal) -> tuple[str, int] | None:
        rules = deal.rules
        if deal.catch:
            wins_match = self.is_first_deal and rules.first_deal_catch_wins
            return deal.catch, rules.target_pairs if wins_match else rules.catch_pairs
        return won_by_banks(rules, deal.points, _takers(deal)) if _is_decided_by_banks(deal) else None


def won_by_banks(rules: Rules, points: Score, takers: Set[str]) -> tuple[str, int] | None:
    """The team with more than half the points, and its pairs. `takers` are the teams that took a trick."""
    team = max(TEAMS, key=points.of)
    if points.of(team) <= _EGGS.of(team):
        return None
    if points.of(team) == PACK_POINTS if rules.whitewash == "points" else takers == {team}:
        return team, 3
    return team, 2 if points.of(team) >= rules.two_pairs_from else 1


def _is_decided_by_banks(deal: Deal) -> bool:
    ending = deal.facts.ending
    if isinstance(ending, TypedResult):
        return ending.points_a is not None and not deal.catch
    return deal.end in ("played", "claim", "settled", "thrown-in") and not deal.catch


def _takers(deal: Deal) -> set[str]:
    ending = deal.facts.ending
    if isinstance(ending, TypedResult):
        return {"A" if ending.points_a else "B"} if ending.whitewash else set(TEAMS)
    takers = {team_of(trick.winner) for trick in deal.tricks if trick.winner}
    if deal.end == "claim" and isinstance(ending, Claim):
        return takers | {ending.team}
    # With cards unplayed, nobody is sure of every trick.
    return takers if deal.end == "played" else set(TEAMS)
