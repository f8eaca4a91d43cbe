"""When a deal is over, and when the last one turns out not to be."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from kozel_engine import seat_after
from kozel_table.reading import model
from kozel_table.reading.account import Account, Ending, How
from kozel_table.reading.filling import counts_in
from kozel_table.reading.search import Search
from kozel_table.reading.story import Story
from kozel_table.reading.values import Outcome
from kozel_table.reading.verdict import judge, no_deal

_HINDSIGHT_S, _LONG_HINDSIGHT_S = 0.3, 3.0
"""The longer lets a late card come, or the card that stopped the deal be taken back."""
_NEXT_DEAL_CARDS = 6
_COUNTED_AFTER_S = 3.0
_EPSILON_S = 1e-6


class Closer:
    def __init__(self, search: Search) -> None:
        self._search = search
        self._unsettled_t: float | None = None
        """The ending that was last found not to be settled."""
        self._counted_t: float | None = None
        self._went_round: Ending | None = None
        """The oldest deal that has been likely, as far as it went."""
        self._begun: Ending | None = None
        """The same, however short, if it was led by the seat whose turn it was."""

    def watch(self) -> None:
        """Call it for each new card. It keeps a likely deal in mind, in case the search lets noise explain it away."""
        ranked, due = self._search.ranked(), self._search.start.leader
        deals = [(c, a, a.story) for c, a in ranked if a.story and not (a.playing_on or a.endings)]
        self._went_round = self._oldest(self._went_round, [each for each in deals if each[2].number > 2], _by_luck)
        begun = [each for each in deals if due in (None, each[2].premise.leader) and each[2].has_begun()]
        self._begun = self._oldest(self._begun, begun, lambda _: 0.5 if due else model.TO_BE_SURE)

    def _oldest(
        self, known: Ending | None, deals: Sequence[tuple[float, Account, Story]], enough: Callable[[Story], float]
    ) -> Ending | None:
        if not deals or sum(each[0] for each in deals) < enough(story := deals[0][2]):
            return known
        found = Ending(How.UNREADABLE, story, deals[0][1].last_t, start_t=deals[0][1].start_t)
        return found if (_are_of_one_deal(found, known) if known else not self._is_laid_out_again(story)) else known

    def _skipped(self) -> Ending | None:
        """A deal seemed to begin, and the lead has passed on as if there had been one."""
        search, begun = self._search, self._begun
        if not (begun and begun.story) or search.habits.passes_on_chance() < model.TO_HOLD:
            return None
        leader, later_t = seat_after(begun.story.premise.leader), begun.t + model.SHUFFLING_S

        def is_next(account: Account) -> bool:
            story = account.first_deal()
            return bool(story and story.premise.leader == leader and account.first_part().start_t > later_t)

        return begun if is_next(search.ranked()[0][1]) and search.chance(is_next) >= 0.5 else None

    def outcome(self) -> Outcome | None:
        endings, lost = self._endings(), self._skipped() or self._went_round
        # A later deal waits its turn.
        in_order = endings and not (lost and endings[0][1].start_t > lost.t)
        outcome = self._ended(endings) if in_order else None
        return outcome or (no_deal(lost.t) if lost and self._is_lost(lost) else None)

    def _is_lost(self, deal: Ending) -> bool:
        """Another has followed it; or the pads are still, and most accounts have given it up."""
        search = self._search
        if search.t - search.news_t + _EPSILON_S < model.SETTLED_AFTER_S:
            return self._is_followed(deal, model.TO_BE_SURE)
        return search.chance(Account.first_deal) < 0.5 or self._is_followed(deal, 0.5)

    def _is_followed(self, ending: Ending, enough: float) -> bool:
        search, best = self._search, self._search.ranked()[0][1]
        return _has_moved_on(best, ending) and search.chance(lambda each: _has_moved_on(each, ending)) >= enough

    def _counts(self, story: Story | None, chance: float) -> bool:
        return chance >= 0.5 or bool(story and chance >= _by_luck(story) and not self._is_laid_out_again(story))

    def _is_laid_out_again(self, story: Story) -> bool:
        last = self._search.opening.last_story
        before = {place[1:] for place in last.places()} if last else ()
        return sum(place[1:] in before for place in story.places()) > story.played.bit_count() / 2

    def _ended(self, endings: Sequence[tuple[float, Ending]]) -> Outcome | None:
        search = self._search
        best, ending, over = search.ranked()[0][1], endings[0][1], sum(chance for chance, _ in endings)
        silence_s = search.t - max(ending.t, 0.0 if best.endings else best.last_t) + _EPSILON_S
        story = ending.story
        moved_on = self._is_followed(ending, model.TO_BE_SURE) and self._counts(story, over)
        is_over = _is_plainly_over(ending, over / self._chance_of_a_deal(ending, over), silence_s)
        if moved_on or (is_over and not self._may_be_no_catch(ending)):
            outcome = self._judge(endings, 1 - self._chance_of_going_on(ending))
            # If its cards have been played again, there is no going back to it.
            dealt_again = moved_on and best.story and story and best.story.played & story.played
            outcome = replace(outcome, provisional=outcome.provisional and not dealt_again)
        elif self._may_be_settled(ending, over, silence_s) and (over >= model.TO_LIGHT or self._counts(story, over)):
            # If no card could change the pairs, no harm is done by scoring them now.
            outcome = self._judge(endings, 1.0 if ending.how is How.STOPPED else over)
            if outcome.pairs_in_doubt and (outcome.facts.ending or not self._counts(story, over)):
                self._unsettled_t = ending.t
                return None
        else:
            return None
        self._learn(next(account for _, account in search.ranked() if account.endings), outcome)
        return outcome

    def thrown_in(self, now_t: float) -> Outcome | None:
        endings = self._endings()
        if not (over := sum(chance for chance, _ in endings)):
            return None
        return replace(self._judge(endings, over), t=now_t, provisional=False)

    def _endings(self) -> list[tuple[float, Ending]]:
        """Of the likeliest account's oldest deal. Another may take that for noise, or have found one before it."""
        found = [(chance, each) for chance, account in self._search.ranked() for each in account.endings]
        return [(chance, each) for chance, each in found if _are_of_one_deal(each, found[0][1])]

    def _judge(self, endings: Sequence[tuple[float, Ending]], given: float) -> Outcome:
        search = self._search
        return judge([(chance / given, each) for chance, each in endings], search.rules, search.pads, search.start)

    def _may_be_no_catch(self, ending: Ending) -> bool:
        """One of its cards did not stay. If people go on, the rest of the deal shows whether it was played."""
        if not ((ended := ending.story) and ended.catch):
            return False
        search, two = self._search, [(seat, card) for _, seat, card in ended.places() if card in ended.premise.mate]

        def goes_on(account: Account) -> bool:
            tricks = account.story.number - ended.number if account.story else 0
            # Hands that are thrown down after a true catch can pass for the start of a trick, but hardly for more.
            return tricks > 1 if account.playing_on else tricks > 0 and not account.endings

        def waits(account: Account) -> bool:
            story = None if account.endings else account.story
            return bool(story and story.number == ended.number and not story.catch)

        if not any(search.pads.may_be_taken_back(*each, ending.start_t, search.t) for each in two):
            return False
        return search.chance(goes_on) > 1 - model.TO_ACCUSE or search.chance(waits) > 1 - model.TO_SCORE

    def _chance_of_a_deal(self, ending: Ending, over: float) -> float:
        """Hands thrown down after an early catch make it all look like dealing. That is a doubt to ask about."""
        if ending.how is How.STOPPED and ending.story and ending.story.number > 1 and over > 0.5:
            return self._search.chance(Account.first_deal)
        return 1.0

    def _chance_of_going_on(self, ending: Ending) -> float:
        """That is no doubt about the result, since the deal would be taken up again."""
        if (ended := ending.story) is None or ending.how is How.STOPPED:
            return 0.0
        return self._search.chance(lambda each: not each.endings and each.story and each.story.key == ended.key)

    def _may_be_settled(self, ending: Ending, over: float, silence_s: float) -> bool:
        """Not while its unfinished trick still lies on the pads."""
        wait_s = model.LAST_CARD_WITHIN_S if ending.how is How.PLAYED and over > 0.5 else model.SETTLED_AFTER_S
        lies = ending.story and ending.story.short() and any(seen.lost_t is None for seen in ending.on_table)
        return silence_s >= wait_s and self._unsettled_t != ending.t and not lies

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
                habits.seats[seat - 1].note_deal(count, search.rules.hand_size - story.left + 1)
        if search.start.leader:
            habits.note(habits.passed_on, facts.leader == search.start.leader)
        if story.teaches:
            habits.note(habits.spoken if story.teaches == "spoken" else habits.face_up, bool(facts.trump))

    def goes_on(self) -> bool:
        search = self._search
        return search.start.provisional and search.chance(lambda account: account.played_on) >= model.TO_SCORE

    def recounted(self) -> Outcome | None:
        search, last, facts = self._search, self._search.opening.last_story, self._search.start.last_deal
        if not (last and facts and search.start.provisional) or facts.sure or facts.ending:
            return None
        if self._counted_t == search.news_t or search.t - search.news_t + _EPSILON_S < _COUNTED_AFTER_S:
            return None
        self._counted_t = search.news_t
        if not (counts := counts_in(search.pads.since(search.start.t), last)):
            return None
        ending = Ending(How.PLAYED, last, search.start.ended_t or search.start.t)
        outcome = judge([(1.0, ending)], search.rules, search.pads, replace(search.start, t=search.t), counts)
        return None if outcome.pairs_in_doubt else replace(outcome, facts=replace(outcome.facts, waived=facts.waived))


def _are_of_one_deal(one: Ending, other: Ending) -> bool:
    return max(one.start_t, other.start_t) < min(one.t, other.t) + model.SHUFFLING_S


def _by_luck(story: Story) -> float:
    """The chance that a deal of this length must have, to count."""
    return min(0.5, max(model.LEAST_LUCK, model.LUCK_FOR_A_CARD ** (story.played.bit_count() - model.CARDS_BY_LUCK)))


def _has_moved_on(account: Account, ending: Ending) -> bool:
    """Another deal is well under way, or is over too."""
    if any(each.start_t > ending.t for each in account.endings):
        return True
    story = None if account.playing_on else account.story
    return bool(story and account.start_t > ending.t and story.played.bit_count() >= _NEXT_DEAL_CARDS)


def _is_plainly_over(ending: Ending, over: float, silence_s: float) -> bool:
    if ending.story is None:
        return over >= model.TO_SCORE
    if ending.how is How.THROWN_IN:
        # A hand put down on a pad looks like one thrown in, so only the next deal or a long silence shows it.
        return over >= model.TO_GIVE_UP and silence_s >= model.LONGEST_WAIT_S
    stopped = ending.how is How.STOPPED
    may_change = stopped or any(ending.story.gaps) or ending.story.short()
    enough = model.TO_ACCUSE if stopped else model.TO_SHOW
    if over >= enough and silence_s >= (_LONG_HINDSIGHT_S if may_change else _HINDSIGHT_S):
        return True
    return over >= model.TO_BE_SURE and silence_s >= model.SHUFFLING_S
