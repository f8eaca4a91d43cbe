"""When a deal is over, and when the last one turns out not to be."""

from dataclasses import replace
from itertools import pairwise

from kozel_engine import DealFacts, referee, seat_after
from kozel_table.reading import model
from kozel_table.reading.account import Account, Ending, Endings, How
from kozel_table.reading.filling import counts_in
from kozel_table.reading.lost import Watch
from kozel_table.reading.pads import EPSILON_S
from kozel_table.reading.search import Search
from kozel_table.reading.values import Outcome
from kozel_table.reading.verdict import judge, no_deal

_SHORT_SILENCE_S, _LONG_SILENCE_S = 0.3, 3.0
"""The longer lets a late card come, or the card that stopped the deal be taken back."""
_COUNTED_AFTER_S = 3.0


class Closer:
    def __init__(self, search: Search) -> None:
        self._search = search
        self._unsettled_t: float | None = None
        """The ending that was last found not to be settled."""
        self._counted_t: float | None = None
        self.watch = Watch(search)

    def outcome(self) -> Outcome | None:
        endings, lost = self._endings(), self.watch.deal()
        # A later deal waits its turn.
        in_order = endings and not (lost and endings[0][1].start_t > lost.t)
        outcome = self._ended(endings) if in_order else None
        if outcome and lost and not outcome.facts.tricks and self.watch.has_a_next(lost, outcome.t):
            # What could not be followed was several deals, and each needs its question.
            return no_deal(lost.t)
        if outcome or not lost or sum(chance for chance, each in endings if each.is_of_the_deal_of(lost)) >= 0.5:
            # A deal that most accounts hold only waits to be scored.
            return outcome
        return no_deal(lost.t) if self.watch.is_lost(lost) else None

    def _ended(self, endings: Endings) -> Outcome | None:
        barred = self._search.barred(each for _, each in endings)
        if not (fit := [each for each in endings if each[1] not in barred] if barred else endings):
            return no_deal(endings[0][1].t) if self._is_left(endings[0][1]) else None
        search, ending, over = self._search, fit[0][1], _sum(fit)
        best, story = search.ranked()[0][1], ending.story
        silence_s = search.t - max(ending.t, 0.0 if best.endings else best.last_t) + EPSILON_S
        followed = self.watch.is_followed(ending, model.TO_BE_SURE)
        moved_on = followed and self.watch.counts(story, over)
        if moved_on or (_is_plainly_over(ending, over, silence_s) and not self._may_be_no_catch(ending)):
            outcome = self._judge(endings, 1 - _sum(endings) - self._chance_of_going_on(ending))
            # If its cards have been played again, there is no going back to it.
            dealt_again = moved_on and best.story and story and best.story.played & story.played
            outcome = replace(outcome, provisional=outcome.provisional and not dealt_again)
        elif ending.how is How.STOPPED and over >= model.LEAST_LUCK and (followed or self._is_dropped(ending)):
            # A deal that the rules cut short may have too few cards to outweigh noise, yet dealing hardly mimics one.
            return no_deal(ending.t)
        elif self._is_left(ending):
            outcome = self._judge(endings)
            outcome = replace(outcome, facts=replace(outcome.facts, sure=False), pairs_in_doubt=True)
        elif self._may_be_settled(ending, over, silence_s) and (settled := self._settled(endings, ending, over)):
            outcome = settled
        else:
            return None
        began_t = min((seen.start_t for seen in ending.plays), default=ending.t)
        missed_t = began_t - model.SHUFFLING_S if self._skips_a_deal(outcome.facts) else None
        outcome = replace(outcome, doubts_the_last=self._doubts_the_last(outcome.facts), missed_t=missed_t)
        self._learn(next(account for _, account in search.ranked() if account.endings), outcome)
        return outcome

    def _doubts_the_last(self, facts: DealFacts) -> bool:
        """A catch in its first trick is all that there was of it, and the lead has not passed on as it does here."""
        search, last = self._search, self._search.opening.last_story
        if not (last and last.catch and last.number == 1 and facts.tricks and facts.leader == last.leader):
            return False
        return search.habits.passes_on_chance() >= model.TO_TRUST_THE_LEAD

    def _skips_a_deal(self, facts: DealFacts) -> bool:
        """The lead has passed on twice, at a table where it is known to do so once with each deal."""
        search, due, last = self._search, self._search.start.leader, self._search.start.last_deal
        if not (due and last and last.sure and facts.sure) or search.pads.were_off(search.start.t):
            return False
        return facts.leader == seat_after(due) == seat_after(last.leader, 2) and search.habits.is_known_to_pass_on()

    def _settled(self, endings: Endings, ending: Ending, over: float) -> Outcome | None:
        """If no card could change the pairs, no harm is done by scoring them now."""
        outcome = self._judge(endings, 1 - over if ending.how is How.STOPPED else 0.0)
        if outcome.pairs_in_doubt and (outcome.facts.ending or not self.watch.counts(ending.story, over)):
            self._unsettled_t = ending.t
            return None
        return outcome

    def thrown_in(self, now_t: float) -> Outcome | None:
        if not _sum(endings := self._endings()):
            return None
        return replace(self._judge(endings), t=now_t, provisional=False)

    def _endings(self) -> Endings:
        """Of the likeliest account's oldest deal. Another may take that for noise, or have found one before it."""
        found = [(chance, each) for chance, account in self._search.ranked() for each in account.endings]
        return [(chance, each) for chance, each in found if each.is_of_the_deal_of(found[0][1])]

    def _judge(self, endings: Endings, otherwise: float = 0.0) -> Outcome:
        """`otherwise`: the weight of the accounts that have none of these endings, and so cast doubt on them all."""
        search, total = self._search, _sum(endings) + otherwise
        shares = [(chance / total, each) for chance, each in endings]
        barred = search.barred(each for _, each in endings)
        return judge(shares, search.rules, search.pads, search.start.t, barred=barred, grounds=search.grounds)

    def _may_be_no_catch(self, ending: Ending) -> bool:
        """If people go on, the rest of the deal shows whether both its cards were played."""
        search, ended = self._search, ending.story
        if not (ended and ended.catch):
            return False

        def is_open(account: Account) -> bool:
            if (story := account.story) and account.playing_on:
                # Hands that are thrown down after a true catch can pass for the start of a trick, but hardly for more.
                return story.number > ended.number + 1
            return bool(story and story.number >= ended.number and not (account.endings or story.catch))

        gone_on = search.chance(lambda account: account.last_t > ending.t and is_open(account))
        return gone_on > 1 - model.TO_ACCUSE or search.chance(is_open) > 1 - model.TO_SCORE

    def _chance_of_going_on(self, ending: Ending) -> float:
        """That is no doubt about the result, since the deal would be taken up again."""
        if (ended := ending.story) is None or ending.how is How.STOPPED:
            return 0.0
        return self._search.chance(lambda each: not each.endings and each.story and each.story.key == ended.key)

    def _may_be_settled(self, ending: Ending, over: float, silence_s: float) -> bool:
        """Not while its unfinished trick still lies on the pads."""
        wait_s = model.LAST_CARD_WITHIN_S if ending.how is How.PLAYED and over > 0.5 else model.SETTLED_AFTER_S
        lies = ending.story and ending.story.short() and _is_on_the_pads(ending)
        is_due = silence_s >= wait_s and self._unsettled_t != ending.t and not lies
        if not is_due or (ending.how is How.STOPPED and self._search.chance(Account.is_in_play) > over):
            # A pause would be scored as a catch by a card that no pad has read.
            return False
        return over >= model.TO_LIGHT or self.watch.counts(ending.story, over)

    def _is_left(self, ending: Ending) -> bool:
        """A break looks the same for ever, so the deal is scored with a question, and taken up again if it goes on."""
        search = self._search
        if not search.is_still_for(model.LEFT_AFTER_S) or _is_on_the_pads(ending):
            return False
        chance = search.chance(lambda each: each.first_deal() and each.first_part().is_of_the_deal_of(ending))
        return self.watch.counts(ending.story, chance)

    def _is_dropped(self, ending: Ending) -> bool:
        """The evening may be over, so no next deal will show whether there was one."""
        return self._search.is_still_for(model.LEFT_AFTER_S) and self.watch.is_lost(ending)

    def _learn(self, account: Account, outcome: Outcome) -> None:
        search, facts, story = self._search, outcome.facts, account.endings[0].story
        if story is None or not facts.tricks:
            return
        habits, gaps = (
            search.habits,
            story.next_trick(1).gaps if account.endings[0].how is not How.STOPPED else story.gaps,
        )
        habits.answer_s = account.answer_s
        for seat, count in enumerate(gaps, 1):
            if not search.pads.was_out(seat, search.start.t):
                moved_to = [seen.seat for by, seen in account.endings[0].moved if by == seat]
                habits.seats[seat - 1].note_deal(count, moved_to, search.rules.hand_size - story.left + 1)
        by_trick = account.endings[0].times_by_trick()
        times = [t for trick in range(1, story.number) for t in by_trick[trick]]
        habits.note_late(sum(a > b for a, b in pairwise(times)), len(times))
        habits.note_left_lying(account.endings[0].left_lying())
        if search.pads.were_off_since_the_opening(account.endings[0].start_t):
            return
        habits.note(habits.slow_dealing, search.dealt_slowly)
        if search.start.leader:
            habits.note(habits.passed_on, facts.leader == search.start.leader)
        if story.teaches:
            habits.note(habits.boasts(story.teaches), bool(facts.trump))

    def goes_on(self, since_t: float) -> DealFacts | None:
        search, last = self._search, self._search.start.last_deal
        enough = model.TO_SCORE if last and last.sure else model.TO_GO_ON_IN_DOUBT
        chance = search.chance(lambda account: account.played_on_t > since_t)
        goes_on = chance >= (enough if search.start.provisional else model.TO_WITHDRAW_A_CATCH)
        return search.opening.as_it_would_go_on() if goes_on else None

    def recounted(self) -> Outcome | None:
        search, last, facts = self._search, self._search.opening.last_story, self._search.start.last_deal
        if not (last and facts and search.start.provisional) or facts.sure:
            return None
        if self._counted_t == search.news_t or not search.is_still_for(_COUNTED_AFTER_S):
            return None
        self._counted_t = search.news_t
        if referee(search.rules, facts).end != "played":
            # A count says nothing of how a deal ended.
            return None
        if not (counts := counts_in(search.pads.since(search.start.t), last)):
            return None
        ending = Ending(How.PLAYED, last, search.start.ended_t or search.start.t)
        outcome = judge([(1.0, ending)], search.rules, search.pads, search.t, counts)
        return None if outcome.pairs_in_doubt else replace(outcome, facts=replace(outcome.facts, waived=facts.waived))


def _sum(endings: Endings) -> float:
    return sum(chance for chance, _ in endings)


def _is_on_the_pads(ending: Ending) -> bool:
    return any(seen.lost_t is None for seen in ending.on_table)


def _is_plainly_over(ending: Ending, over: float, silence_s: float) -> bool:
    if ending.story is None:
        return over >= model.TO_SCORE
    if ending.how is How.THROWN_IN:
        # A hand put down on a pad looks like one thrown in, so only the next deal or a long silence shows it.
        return over >= model.TO_GIVE_UP and silence_s >= model.LONGEST_WAIT_S
    stopped = ending.how is How.STOPPED
    may_change = stopped or any(ending.story.gaps) or ending.story.short()
    enough = model.TO_ACCUSE if stopped else model.TO_SHOW
    if over >= enough and silence_s >= (_LONG_SILENCE_S if may_change else _SHORT_SILENCE_S):
        return True
    return over >= model.TO_BE_SURE and silence_s >= model.SHUFFLING_S
