"""A beam search over accounts.

Each new appearance branches every account once, when it is first read. How long it stays is learnt later, and changes
only what its labels weigh. So the search is never run again: each account is reweighed by the label that it gave.
"""

from collections import deque
from collections.abc import Callable, Collection, Iterable
from copy import copy, deepcopy
from functools import cache, partial
from math import exp, log
from operator import itemgetter

from kozel_table.reading import breaks, model, other_game
from kozel_table.reading.account import LABEL_BITS, LABELS_KEPT, Account, Ending, How
from kozel_table.reading.beam import MOST, MOST_IN_A_HURRY, Beam
from kozel_table.reading.endings import ended_unseen
from kozel_table.reading.grounds import Grounds
from kozel_table.reading.noise import GLIMPSE, HAND, PLAY, PUT_DOWN, TAKEN_BACK, Evidence, Noise
from kozel_table.reading.opening import Opening
from kozel_table.reading.pads import EPSILON_S, Appearance, Pads
from kozel_table.reading.people import People
from kozel_table.reading.premise import BIT
from kozel_table.reading.step import Step
from kozel_table.reading.values import Draft, Setting

_LEARN_AFTER_S = 7.0
_AGES_S = (*model.SPAN_EDGES_S[1:], model.NEXT_GLIMPSE_S + EPSILON_S, model.DEALT_WITHIN_S + EPSILON_S, 1.5, 3)
_SILENCES_S = (4, 8, 11, model.LAST_CARD_WITHIN_S, 20, 30, model.SETTLED_AFTER_S, 55, 90, 150, model.LONGEST_WAIT_S)
"""When to look again after the last appearance and after the last play: silence is evidence too."""

Ranked = list[tuple[float, Account]]
"""Accounts with their chances, the likeliest first."""


class Search:
    def __init__(self, setting: Setting, draft: Draft) -> None:
        self.rules, self.start, self.habits = setting.rules, draft.start, deepcopy(setting.habits)
        self.grounds = Grounds(draft.start, setting.habits)
        self.t = self.news_t = draft.start.t
        self.pads = Pads(self.t, draft.start.lying, draft.start.out)
        self.opening = Opening(setting, draft.start, self.habits, self.pads)
        self.people = People(
            self.rules, self.habits, self.pads, setting.stand_in, draft.waived, setting.muted, self.opening.catch_play()
        )
        self.narrow = False
        self.entered = 0
        """The cards that people have entered, as a mask."""
        self.offending: Appearance | None = None
        """The last card that a known hand showed to be an offence."""
        self.dealt_slowly = False
        """Before this deal."""
        self._noise = Noise(len(self.rules.pack), self.opening.last_story, self.pads, bool(setting.scanned))
        self._count = 0
        self._piles = False
        """Hands may be lying on the pads."""
        self._unsettled: list[Evidence] = []
        self._to_learn: deque[Appearance] = deque(maxlen=LABELS_KEPT // 2)
        self._beam = list(self.opening.first_accounts(self.people))
        self._ranked: Ranked | None = None
        self.last_ranked = self.ranked()

    def copy(self) -> "Search":
        """It may be given entered cards, but no readings."""
        other = copy(self)
        other._unsettled, other._to_learn = list(self._unsettled), copy(self._to_learn)
        other.habits, other.people = deepcopy(self.habits), copy(self.people)
        return other

    def carried_on(self, setting: Setting, draft: Draft) -> "Search | None":
        """The same accounts from the draft's start on, if a deal may be well under way since, or be over.

        None of them goes on with the last deal, so where that may yet happen another must be the likelier.
        """
        later = [(chance, after) for chance, account in self.ranked() if (after := account.after(draft.start.t))]
        begun = sum(c for c, each in later if each.endings or ((deal := each.first_deal()) and deal.number > 1))
        other = self.copy()
        other.start, other.opening = draft.start, Opening(setting, draft.start, other.habits, self.pads)
        if self.entered or begun < (0.5 if other.opening.as_it_would_go_on() else model.TO_LIGHT):
            return None
        other.grounds = Grounds(draft.start, setting.habits)
        other.people = People(self.rules, other.habits, self.pads, setting.stand_in, draft.waived, setting.muted)
        other._beam, other._ranked, other.dealt_slowly = [account for _, account in later], None, False
        return other

    def read(self, t: float, seat: int, cards: Collection[str]) -> list[Appearance]:
        """Takes a reading, and returns the appearances of the pack's cards that it starts."""
        self.advance(t)
        if self._piles:
            self.pads.forget_piles(t)
        started = []
        for seen in self.pads.read(t, seat, cards):
            if seen.card in self.rules.pack:
                self._reweigh()
                self._branch(seen)
                started.append(seen)
            elif not seen.returns:
                self._weigh_spare_card(seen)
        self._reweigh()
        return started

    def _weigh_spare_card(self, spare: Appearance) -> None:
        boasted = (each for account in self._beam for each in self.opening.with_late_boast(account, spare))
        self._beam = [other_game.with_spare_card(account, spare, len(self.rules.pack)) for account in boasted]
        self._reweigh()
        self._beam = [account for _, account in self.ranked()[:MOST]]

    def enter(self, t: float, seat: int, card: str) -> None:
        """Takes a person's word that the seat played this card."""
        self.advance(t)
        self.entered |= BIT[card]
        self._branch(Appearance(seat, card, t, lost_t=t, entered=True))

    def lose_reader(self, t: float, seat: int) -> None:
        self.advance(t)
        self.pads.lose_reader(t, seat)
        waiting = [each for each in self._beam if each.story and seat in each.story.short()]
        ended = [ending for each in waiting for ending in ended_unseen(self.people, each)]
        self._beam = [*self._beam, *ended][: 2 * MOST]
        self._reweigh()

    def advance(self, t: float) -> None:
        self.t = t
        self.pads.advance(t)
        self._reweigh()

    def deadline(self, shown: Collection[str]) -> float | None:
        """The next moment at which time alone may change something. How long the `shown` cards lie changes nothing."""
        best = self.last_ranked[0][1]
        times = [best.last_t + wait_s for wait_s in _SILENCES_S]
        times += [self.news_t + model.SETTLED_AFTER_S, self.news_t + model.LEFT_AFTER_S]
        if not shown or any(each.seen.card not in shown or each.seen.lost_t for each in self._unsettled):
            times += [self.news_t + wait_s for wait_s in _AGES_S]
        watched = (*best.on_table[:3], self.offending)
        times += [seen.lost_t + model.DROPOUT_S for seen in watched if seen and seen.lost_t]
        return min((t for t in times if t > self.t + 1e-7), default=None)

    def ranked(self) -> Ranked:
        if self._ranked is None:
            top, waiting = max(each.log for each in self._beam), self.people.waiting
            weighed = [(exp(each.log - top) * waiting(each, self.t), each) for each in self._beam]
            total = sum(weight for weight, _ in weighed)
            self._ranked = sorted([(weight / total, each) for weight, each in weighed], key=itemgetter(0), reverse=True)
            self.last_ranked = self._ranked
        return self._ranked

    def is_still_for(self, s: float) -> bool:
        """No card has come onto a pad for so long."""
        return self.t - self.news_t + EPSILON_S >= s

    def chance(self, holds: Callable[[Account], object]) -> float:
        return sum([chance for chance, account in self.ranked() if holds(account)])

    def barred(self, endings: Iterable[Ending]) -> set[Ending]:
        """Those that give cards to an unseen trick while play may only have paused, with those in the hands."""
        unseen = [
            each for each in endings if each.how is How.PLAYED and each.story and each.story.has_an_unseen_trick()
        ]
        if not unseen or self.chance(Account.is_in_play) <= 1 - model.TO_SCORE:
            return set()
        return {each for each in unseen if not self.pads.were_off(each.start_t)}

    def chance_of_label(self, seen: Appearance, *labels: int) -> float:
        return self.chance(lambda account: self.label(account, seen) in labels)

    def label(self, account: Account, seen: Appearance) -> int | None:
        return account.label(age) if (age := self._age(seen)) < LABELS_KEPT else None

    def _age(self, seen: Appearance | None) -> int:
        return self._count - 1 - seen.number if seen and seen.number >= 0 else LABELS_KEPT

    def _reweigh(self) -> None:
        self._ranked = None
        changes = [(LABEL_BITS * self._age(e.seen), change) for e in self._unsettled if (change := e.update(self.t))]
        if changes:
            self._beam = [account.reweighed(changes) for account in self._beam]
        self._unsettled = [
            each for each in self._unsettled if each.may_change(self.t) and self._age(each.seen) < LABELS_KEPT // 2
        ]

    def _learn(self, new: Appearance) -> None:
        playing = self.chance(lambda account: account.story)
        for habits in self.habits.seats:
            habits.note_time(playing * min(self.t - self.news_t, 2 * _LEARN_AFTER_S))
        self.habits.seats[new.seat - 1].returns.times += playing * (new.returns == 1)
        self.dealt_slowly |= other_game.is_well_into_dealing(self.ranked()[0][1])
        while self._to_learn and self._to_learn[0].start_t < self.t - _LEARN_AFTER_S:
            seen = self._to_learn.popleft()
            habits, span = self.habits.seats[seen.seat - 1], seen.span(self.t)
            if self.chance_of_label(seen, PLAY) > 0.5:
                habits.note_play(span)
            elif not seen.twinned:
                alone, beside = self.chance_of_label(seen, GLIMPSE, TAKEN_BACK), self.chance_of_label(seen, HAND)
                habits.note_hand(span, alone + beside * (1 - model.PILE.chance))
                self.habits.note_hand_down(span, self._chance_of_a_hand_down(seen))
        if not (new.returns or new.entered):
            self._to_learn.append(new)

    def _chance_of_a_hand_down(self, seen: Appearance) -> float:
        """For a break. Hands that are thrown in have the same label."""
        return self.chance(lambda account: account.is_in_play() and self.label(account, seen) == PUT_DOWN)

    def _branch(self, seen: Appearance) -> None:
        self._learn(seen)
        story = self.ranked()[0][1].story
        self._piles = breaks.expects_piles(self.ranked())
        evidence = self._noise.weigh(seen, self.habits.seats[seen.seat - 1], story, self._piles, self._unsettled)
        if seen.twinned:
            self._reweigh()
        ranked, beside = self.ranked(), self._age(seen.beside)
        seen.number, self._count, self.news_t = self._count, self._count + 1, self.t
        self._unsettled.append(evidence)
        beam = Beam(evidence, sum(7 << LABEL_BITS * self._age(each.seen) for each in self._unsettled))
        # The plays of a deal that has begun without whole hands would complete them, for a deal with fewer tricks.
        may_be_scanned = not (story and story.has_begun() and not story.premise.hands)
        deals = cache(partial(self.opening.deals, self.t, may_be_scanned))
        step = Step(beam, evidence, self.people, deals, beside)
        scale = ranked[0][1].log + log(self.people.waiting(ranked[0][1], self.t) / ranked[0][0])
        for number, (chance, account) in enumerate(ranked):
            beam.turn_to(account, number)
            step.branch(account, chance, scale)
        self._beam, self._ranked = beam.pruned(MOST_IN_A_HURRY if self.narrow else MOST), None
        if step.is_an_offence():
            self.offending = seen
        if (best := self._beam[0]).story and best.story.offences - (story.offences if story else frozenset()):
            self._recover_boasts(best)

    def _recover_boasts(self, account: Account) -> None:
        """One that would explain its offence may have been dropped while the deal itself was unlikely."""
        kept = {each.story.key for each in self._beam if each.story}
        boasted = self.opening.with_spoken_boasts(account)
        self._beam += [each for each in boasted if each.story and each.story.key not in kept]
