"""How a deal can begin: from what people have said, and what the pads showed before its first lead."""

import math
from collections.abc import Iterator, Sequence
from functools import lru_cache
from math import log

from kozel_engine import CARDS, DealFacts, Ranking, Rules
from kozel_engine._cards import SUITS
from kozel_table.messages.inputs import SEATS
from kozel_table.reading import model, publishing, scanning
from kozel_table.reading.account import Account, Boasts
from kozel_table.reading.endings import with_endings
from kozel_table.reading.habits import Habits
from kozel_table.reading.pads import PUT_DOWN_S, Appearance, Pads
from kozel_table.reading.people import People
from kozel_table.reading.premise import Hands, premise
from kozel_table.reading.story import BoastHabit, Story
from kozel_table.reading.values import NO_BOAST, Setting, Start

_ALONE_S = 2.0
_Odds = dict[str | None, float]
"""Each boast that a deal may have, None among them, with its odds."""
Openings = dict[int, tuple[float, Boasts]]
"""For each first leader: the odds that he begins now, and what he may be beginning."""


class Opening:
    def __init__(self, setting: Setting, start: Start, habits: Habits, pads: Pads) -> None:
        self._setting, self._rules, self._start, self._habits, self._pads = setting, setting.rules, start, habits, pads
        self.spares = [card for card in CARDS if card not in setting.rules.pack]
        last = start.last_deal
        self.last_story = self._story_of(last, last.trump, last.first_deal) if last and last.tricks else None

    def _story_of(self, facts: DealFacts, boast: str | None, first_deal: bool) -> Story:
        return Story.of(premise(self._rules, facts.leader, boast, facts.hands, first_deal), facts)

    def catch_play(self) -> tuple[int, str] | None:
        """The seat and the card that ended the last deal with a catch, if the seat had another card to play."""
        last = self.last_story
        is_caught = last and last.catch and self._rules.catch == "ends-deal" and not last.is_last_trick()
        return last.catch_cards()[-1] if last and is_caught else None

    def as_it_would_go_on(self) -> DealFacts | None:
        """The last deal, without that card."""
        if (facts := self._start.last_deal) and (play := self.catch_play()):
            return publishing.only(facts, publishing.cards_of(facts.tricks) - {play[1]})
        return facts if self._start.provisional else None

    def first_accounts(self, people: People) -> Iterator[Account]:
        start, last, deal = self._start, self.last_story, self._start.deal
        ended_t = -math.inf if start.ended_t is None else start.ended_t
        between = Account(
            0.0, 0, model.BUSY_BEFORE_A_DEAL, None, ended_t, self._habits.answer_s, next_leader=start.leader
        )
        going_on = between._replace(last_t=start.t, start_t=start.t, trick_t=start.t)
        if deal and deal.tricks:
            for boast in self._said() or (None, *SUITS):
                story = self._story_of(deal, boast, self._setting.first_deal)
                odds = 1.0 if boast == deal.trump else self._unshown(start.t) ** (1 if deal.trump is None else 2)
                account = going_on._replace(log=story.log + log(odds), story=story, face_up=story.played)
                yield from with_endings(people, account, 0.0)
        elif last and (last.missing or not last.is_last_trick()):
            chance = 1 - model.THROWN_IN_WHEN_SETTLED if start.provisional else model.PLAYED_ON
            yield between._replace(log=log(1 - chance))
            yield going_on._replace(log=log(chance), story=last, playing_on=True)
            if self.catch_play() and (facts := self.as_it_would_go_on()):
                story = Story.of(last.premise, facts)
                yield going_on._replace(log=log(model.CATCH_TAKEN_BACK), story=story, playing_on=True)
        else:
            yield between

    def deals(self, now_t: float, may_be_scanned: bool, since_t: float, due: int | None) -> Openings:
        """The last play was at `since_t`, and it seems to be the turn of the seat `due`."""
        start, first = self._start, since_t <= self._start.t
        before, spare = self._pads.since(max(since_t, start.t)), self.spare_shown(since_t, now_t)
        said = self._said() if first or not self._rules.boasting else {}
        hands = scanning.known(self.scanned_cards(since_t, now_t), self._rules.hand_size) if may_be_scanned else ()
        hands = hands or (start.deal.hands if start.deal and first else ())
        piles = {seat for seat in SEATS if self._pads.has_pile(seat, now_t)}
        ready = model.UNSCANNED if self._setting.scanned and not hands else 1.0
        if spare or hands:
            ready_s = spare.away_s(now_t) if spare else before[-1].away_s(now_t) if before else now_t - start.t
            soon = model.READY_TO_LEAD.density(ready_s + model.CLOCK_S)
            ready *= max(1.0, soon / model.NEXT_DEAL.density(model.NEXT_DEAL.median_s))
        deals, in_turn = {}, self._passes_on(since_t, due)
        for leader in SEATS:
            boasts, teaches = (said, None) if said else self._boasts(before, spare, leader, now_t)
            odds = ready * (in_turn if leader == due else (1 - in_turn) / 3)
            odds *= model.LEAD_BESIDE_A_PILE ** len(piles - {leader})
            if spare and not said:
                # Where it lies also says who leads.
                away_s = spare.away_s(now_t)
                odds *= (1 + _six_odds(spare, leader, away_s)) / (1 + _six_odds(spare, spare.seat, away_s))
            blanks = _blanks(self._rules, leader, hands, self._setting.first_deal and first, teaches)
            total = sum(boasts.values())
            deals[leader] = odds, tuple((blanks[boast], share / total) for boast, share in boasts.items())
        return deals

    def _passes_on(self, since_t: float, due: int | None) -> float:
        """The chance that the seat which is due leads."""
        start, chance = self._start, self._habits.passes_on_chance()
        is_a_guess = due == start.leader and start.last_deal and not start.last_deal.sure
        lost = 1.0 if due is None else model.LEAD_LOST_TRACK_OF if is_a_guess or self._pads.were_off(since_t) else 0.0
        return (1 - lost) * chance + lost / len(SEATS)

    def with_late_boast(self, account: Account, spare: Appearance) -> list[Account]:
        """A spare card in the first trick may still be the boast. Before the deal it would surely be one."""
        story = account.story
        if story is None or story.number > 1 or account.playing_on or self._said():
            return [account]
        in_a_pile = self._pads.is_crowded(spare.seat, spare.start_t)
        odds = _six_odds(spare, story.leader, 0.0) * (model.SIX_IN_A_PILE if in_a_pile else 1.0)
        late = {spare.card[-1]: model.SIX_AFTER_LEAD * odds / self._unshown(spare.start_t)}
        return [
            each._replace(log=each.log + log((1 + late.get(each.story.premise.boast or "", 0.0)) / (1 + odds)))
            for each in account.by_boast()
            if each.story
        ]

    def with_spoken_boasts(self, account: Account) -> Iterator[Account]:
        """For one with no boast: the same plays with each that may have been only spoken."""
        if not (story := account.story) or story.premise.boast or account.boasts or account.playing_on or self._said():
            return
        unshown = self._unshown(account.start_t)
        odds = unshown / (1 - len(SUITS) * unshown) / story.chance_of_leads()
        for other in map(story.with_boast, SUITS):
            score = account.log + log(odds * other.chance_of_leads()) + other.log - story.log
            yield account._replace(log=score, story=other)

    def _said(self) -> _Odds:
        said = self._start.boast
        return {None: 1.0} if said == NO_BOAST or not self._rules.boasting else {said: 1.0} if said else {}

    def _unshown(self, t: float) -> float:
        """The chance of a boast of one given suit, with nothing to show for it."""
        scanned = len(self._setting.scanned) == len(SEATS)
        spoken = model.SPOKEN_WHEN_SCANNED if scanned else self._habits.spoken_chance()
        missed = model.BOAST * model.SIX_WHILE_OFF * self._pads.were_off_since_the_opening(t)
        return max(spoken, missed) / len(SUITS)

    def _boasts(
        self, before: Sequence[Appearance], spare: Appearance | None, leader: int, now_t: float
    ) -> tuple[_Odds, BoastHabit | None]:
        """Also the habit that this deal's boast, or the lack of one, will be an instance of."""
        unshown = self._unshown(now_t)
        odds: _Odds = {None: 1 - len(SUITS) * unshown, **dict.fromkeys(SUITS, unshown)}
        for each in before:
            if each is spare or (each.card in self.spares and each.length_s(now_t) >= PUT_DOWN_S):
                passed = model.SIX_BEFORE_ANOTHER if spare and each.start_t < spare.start_t else model.SIX_IN_A_PILE
                odds[each.card[-1]] += _six_odds(each, leader, each.away_s(now_t)) * (1.0 if each is spare else passed)
        if spare and self._pads.were_off(spare.start_t):
            changed = odds[spare.card[-1]] * model.SIX_CHANGED_WHILE_OFF
            odds |= {suit: max(odds[suit], changed) for suit in SUITS}
        if spare:
            return odds, None
        if not self._setting.scanned and (card := self._dealt_face_up(before, leader, now_t)):
            chance = self._habits.face_up_chance()
            odds[card.card[-1]] += chance / (1 - chance)
            return odds, "face-up"
        return odds, "spoken"

    def spare_shown(self, since_t: float, now_t: float) -> Appearance | None:
        """The last spare card that was put on a pad by itself, and was not swept up with the cards of other pads."""
        for seen in reversed(self._pads.since(max(since_t, self._start.t), self.spares)):
            others = [each for each in self._pads.latest[seen.seat].values() if each.card in self._rules.pack]
            in_a_pile = any(-_ALONE_S < each.start_t - seen.start_t < PUT_DOWN_S for each in others)
            in_a_pile |= seen.is_restless() and any(
                each.is_restless() and each.away_s(seen.start_t) < model.SEQUEL_FADES_S for each in others
            )
            if (seen.found or seen.length_s(now_t) >= PUT_DOWN_S) and not (in_a_pile or seen.gathered):
                return seen
        return None

    def _dealt_face_up(self, before: Sequence[Appearance], leader: int, now_t: float) -> Appearance | None:
        """The first plain card that lay on the leader's pad, with nothing but his trumps just before it."""
        suit = Ranking.of(self._rules).suit
        in_time = (seen for seen in before if now_t - seen.start_t > model.PICKING_UP_S)
        for seen in (seen for seen in in_time if seen.seat == leader and seen.lay(now_t)):
            near = (each for each in before if each is not seen and abs(each.start_t - seen.start_t) < _ALONE_S)
            alone = all(each.seat == leader and each.start_t < seen.start_t - PUT_DOWN_S for each in near)
            if (
                alone
                and seen.card in self._rules.pack
                and (suit[seen.card] != "trumps" or seen.card[-1] == self._rules.trump)
            ):
                return seen
        return None

    def scanned_cards(self, since_t: float, now_t: float) -> Hands:
        if not (seats := self._setting.scanned):
            return ()
        sightings = self._pads.since(max(since_t, self._start.t), self._rules.pack)
        return scanning.tapped(sightings, seats, self._rules.hand_size, now_t)


@lru_cache(maxsize=32)
def _blanks(
    rules: Rules, leader: int, hands: Hands, first_deal: bool, teaches: BoastHabit | None
) -> dict[str | None, Story]:
    return {boast: Story(premise(rules, leader, boast, hands, first_deal), teaches) for boast in (None, *SUITS)}


def _six_odds(spare: Appearance, leader: int, away_s: float) -> float:
    """That it is a boast, against its being there by chance."""
    fresh = model.SIX_TO_LEAD.density(max(away_s, model.SIX_TO_LEAD.median_s))
    return model.BOAST * (1.0 if spare.seat == leader else model.SIX_ELSEWHERE) * fresh / model.STRAY_SIX_PER_S
