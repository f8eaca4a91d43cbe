"""Judges a deal from its facts: first where it ended, then everything up to there."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from kozel_engine import _evidence as evidence
from kozel_engine._cards import PACK_POINTS, TEAMS, Score, other_team, team_of
from kozel_engine._deal import Deal, first_unwaived
from kozel_engine._evidence import Held, Move
from kozel_engine._facts import Claim, DealFacts, Misdeal, ThrownIn, TrickFacts, TypedResult
from kozel_engine._offences import Inquiry, Offence
from kozel_engine._ranking import Ranking, may_lead_trumps
from kozel_engine._rules import Rules
from kozel_engine._scoring import won_by_banks
from kozel_engine._tricks import Trick, banks, judge_tricks, share_out, without

QUEEN = "QC"


def referee(rules: Rules, facts: DealFacts) -> Deal:
    """Judges a deal, finished or not. It takes the facts on trust; `play` and `read_records` check theirs."""
    case = _Case.of(rules, facts)
    # Cards played after the end may have cast doubt on a known hand, so look again once they are gone.
    while (stop := case.stopping_move()) and stop != case.moves[-1]:
        case = _Case.of(rules, facts, evidence.cut_after(case.tricks, stop.trick, stop.position), case.inferred)
    return case.verdict(stopped=stop is not None)


@dataclass(frozen=True, slots=True)
class _Case:
    rules: Rules
    facts: DealFacts
    ranking: Ranking
    leader: int
    boaster: int | None
    tricks: tuple[TrickFacts, ...]
    moves: list[Move]
    hands: Held
    inferred: frozenset[str]
    played_out: bool

    @classmethod
    def of(
        cls,
        rules: Rules,
        facts: DealFacts,
        tricks: tuple[TrickFacts, ...] | None = None,
        inferred: frozenset[str] = frozenset(),
    ) -> "_Case":
        tricks = evidence.squared(facts.tricks, rules.hand_size) if tricks is None else tricks
        moves = evidence.moves_of(tricks)
        hands = evidence.sound_hands(facts.hands, moves, rules.hand_size)
        played_out = evidence.is_played_out(tricks, rules.hand_size)
        inferred = inferred.union(facts.inferred, facts.guessed)
        if played_out and any(None in move.cards for move in moves):
            found = dict(evidence.eliminate(rules.pack, tricks, hands))
            tricks, inferred = evidence.filled(tricks, found), inferred.union(found.values())
            moves = evidence.moves_of(tricks)
        if inferred:
            inferred = inferred.intersection(card for move in moves for card in move.cards)
        boaster = facts.boaster if rules.boasting and facts.trump else None
        ranking = Ranking.of(rules, facts.trump if boaster else None)
        leader = tricks[0].leader if tricks else boaster or facts.leader
        return cls(rules, facts, ranking, leader, boaster, tricks, moves, hands, inferred, played_out)

    def stopping_move(self) -> Move | None:
        """The play with which the rules end the deal on the spot."""
        if isinstance(self.facts.ending, Misdeal):
            return None
        stops = []
        if self.rules.catch == "ends-deal" and (caught := self.catch()):
            # Elimination needs the whole deal, so a catch that only it reveals cannot cut the deal short.
            found_afterwards = self.played_out and not self.inferred.isdisjoint((QUEEN, self.rules.shamok))
            stops += [] if found_afterwards else [caught[1]]
        if self.rules.offence_ends_deal:
            proven = {(move.trick, move.position) for offence, move in self.offences({}) if not offence.waived}
            stops += [move for move in self.moves if (move.trick, move.position) in proven]
        return min(stops, key=lambda move: (move.trick, move.position), default=None)

    def catch(self) -> tuple[str, Move] | None:
        """The catchers, and the play that made the catch."""
        if self.rules.catch == "off":
            return None
        shamok = next((move for move in self.moves if self.rules.shamok in move.cards), None)
        queen = next((move for move in self.moves if QUEEN in move.cards), None)
        if shamok and queen and shamok.trick == queen.trick and team_of(shamok.seat) != team_of(queen.seat):
            return team_of(shamok.seat), shamok if shamok.position > queen.position else queen
        return None

    def witnessed(self) -> list[Move]:
        if not self.inferred:
            return self.moves
        return [
            move._replace(cards=tuple(None if card in self.inferred else card for card in move.cards))
            for move in self.moves
        ]

    def offences(self, shown: Held) -> list[tuple[Offence, Move]]:
        def has_right(seat: int) -> bool:
            return may_lead_trumps(self.rules, seat, self.leader, self.boaster, self.facts.first_deal)

        inquiry = Inquiry(self.rules, self.ranking, self.witnessed(), has_right, self.hands, shown, self.facts.waived)
        return inquiry.offences()

    def end(self, stopped: bool, catch: str | None) -> str:
        ending = self.facts.ending
        if isinstance(ending, Misdeal | TypedResult):
            return "misdeal" if isinstance(ending, Misdeal) else "typed"
        if self.played_out:
            return "played"
        if stopped:
            return "catch" if catch else "offence"
        return "thrown-in" if isinstance(ending, ThrownIn) else "claim" if ending else "open"

    def verdict(self, stopped: bool) -> Deal:
        caught, ending = self.catch(), self.facts.ending
        catch = caught[0] if caught else None
        end = self.end(stopped, catch)
        scored = end not in ("open", "misdeal")
        shown = evidence.sound_shown(self.facts.shown, self.moves, self.hands, self.rules.hand_size) if scored else {}
        offences = () if end == "misdeal" else tuple(offence for offence, _ in self.offences(shown))
        unplaced = evidence.unplaced(self.rules.pack, self.moves)
        tricks, guessed = judge_tricks(self.ranking, self.tricks, self.boaster, unplaced, is_over=end != "open")
        points, exact = self.points(end, tricks, unplaced)
        if isinstance(ending, Misdeal | TypedResult):
            catch = ending.catch if isinstance(ending, TypedResult) else None
        # The banks decide only a deal that was played out or claimed with no catch.
        in_doubt = end in ("played", "claim") and not catch and (guessed or not exact or self.may_hide_catch(unplaced))
        if end == "thrown-in" and self.is_settled(tricks, unplaced, first_unwaived(offences)):
            end = "settled"
        return Deal(
            rules=self.rules,
            facts=self.facts,
            leader=self.leader,
            boaster=self.boaster,
            trump=self.ranking.trump,
            tricks=tuple(without(trick, self.facts.guessed) for trick in tricks) if self.facts.guessed else tricks,
            offences=tuple(replace(each, held=None) for each in offences) if end == "open" else offences,
            catch=catch,
            end=end,
            points=_after_penalty(self.rules, points, first_unwaived(offences)) if scored else points,
            sure=self.facts.sure and not in_doubt,
            partly_checked=scored and not self.is_fully_checked(shown),
            # A misdeal may be called by mistake and undone, so its hands must reach no page and no record.
            hands=() if end == "misdeal" else tuple(self.hands.items()),
            shown=tuple(shown.items()),
            inferred=self.inferred - self.facts.guessed,
        )

    def points(self, end: str, tricks: Sequence[Trick], unplaced: Sequence[str]) -> tuple[Score, bool]:
        """The banks before any penalty, and whether unseen cards leave no doubt about them."""
        ending = self.facts.ending
        if isinstance(ending, TypedResult) and ending.points_a is not None:
            return Score(ending.points_a, PACK_POINTS - ending.points_a), True
        if end == "played":
            return share_out(tricks, unplaced, None)
        if end == "claim" and isinstance(ending, Claim):
            return share_out(tricks, unplaced, ending.team)
        return banks(tricks), True

    def is_settled(self, tricks: Sequence[Trick], unplaced: Sequence[str], offence: Offence | None) -> bool:
        """Whether the result is the same whichever team takes the rest."""
        unfinished = (card for trick in tricks if not trick.winner for play in trick.plays for card in play)
        if self.rules.catch != "off" and {QUEEN, self.rules.shamok} <= {*unplaced, *unfinished}:
            return False
        taken, takers = banks(tricks), {team_of(trick.winner) for trick in tricks if trick.winner}
        results = {
            won_by_banks(
                self.rules,
                _after_penalty(self.rules, taken.plus(team, PACK_POINTS - sum(taken)), offence),
                takers | {team},
            )
            for team in TEAMS
        }
        return len(results) == 1

    def may_hide_catch(self, unplaced: Sequence[str]) -> bool:
        """Only where play goes on after a catch: elsewhere, that it went on shows there was none."""
        if self.rules.catch != "play-on":
            return False

        def holders(card: str) -> list[Move]:
            return [move for move in self.moves if (None if card in unplaced else card) in move.cards]

        return any(
            shamok.trick == queen.trick and team_of(shamok.seat) != team_of(queen.seat)
            for shamok in holders(self.rules.shamok)
            for queen in holders(QUEEN)
        )

    def is_fully_checked(self, shown: Held) -> bool:
        played = evidence.cards_by_seat(self.witnessed())
        return bool(self.moves) and all(
            None not in cards and len({*cards, *self.hands.get(seat, ()), *shown.get(seat, ())}) >= self.rules.hand_size
            for seat, cards in played.items()
        )


def _after_penalty(rules: Rules, points: Score, offence: Offence | None) -> Score:
    if offence is None or rules.penalty != "bank":
        return points
    offenders = team_of(offence.seat)
    moved = min(rules.penalty_points, points.of(offenders))
    return points.plus(offenders, -moved).plus(other_team(offenders), moved)
