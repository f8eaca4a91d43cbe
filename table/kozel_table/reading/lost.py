"""Keeps each likely deal in mind, so that the table asks about one which the search has let noise explain away."""

from collections.abc import Callable, Sequence

from kozel_engine import seat_after
from kozel_table.reading import model
from kozel_table.reading.account import Account, Ending, How
from kozel_table.reading.search import Search
from kozel_table.reading.story import Story

_NEXT_DEAL_CARDS = 6


class Watch:
    def __init__(self, search: Search) -> None:
        self._search = search
        self._went_round: Ending | None = None
        """The oldest deal that has been likely, as far as it went."""
        self._begun: Ending | None = None
        """The same, however short, if it was led by the seat whose turn it was."""

    def look(self) -> None:
        """Call it for each new card."""
        ranked, due = self._search.ranked(), self._search.start.leader
        deals = [(c, a, a.story) for c, a in ranked if a.story and a.is_in_play()]
        self._went_round = self._oldest(self._went_round, [each for each in deals if each[2].number > 2], _by_luck)
        begun = [each for each in deals if due in (None, each[2].premise.leader) and _has_begun(*each[1:])]
        self._begun = self._oldest(self._begun, begun, lambda s: 0.5 if due or s.has_a_six() else model.TO_BE_SURE)

    def deal(self) -> Ending | None:
        """The one that is to be accounted for."""
        return self._skipped() or self._went_round or self._left()

    def is_lost(self, deal: Ending) -> bool:
        """Another has followed it; or the pads are still, and most accounts have given it up."""
        if not self._search.is_still_for(model.SETTLED_AFTER_S):
            return self.is_followed(deal, model.TO_BE_SURE)
        return self._search.chance(Account.first_deal) < 0.5 or self.is_followed(deal, 0.5)

    def is_followed(self, ending: Ending, enough: float) -> bool:
        search, best = self._search, self._search.ranked()[0][1]
        return _has_moved_on(best, ending) and search.chance(lambda each: _has_moved_on(each, ending)) >= enough

    def counts(self, story: Story | None, chance: float) -> bool:
        """Whether a deal with this chance is worth scoring."""
        return chance >= 0.5 or bool(story and chance >= _by_luck(story) and not self._is_laid_out_again(story))

    def _oldest(
        self, known: Ending | None, deals: Sequence[tuple[float, Account, Story]], enough: Callable[[Story], float]
    ) -> Ending | None:
        if not deals or sum(each[0] for each in deals) < enough(story := deals[0][2]):
            return known
        found = Ending(How.UNREADABLE, story, deals[0][1].last_t, start_t=deals[0][1].start_t)
        return found if (found.is_of_the_deal_of(known) if known else not self._is_laid_out_again(story)) else known

    def _left(self) -> Ending | None:
        """To ask about a first trick cuts it off. So not while it may go on, unless a catch may have ended it."""
        search, begun = self._search, self._begun
        if not (begun and begun.story and search.is_still_for(model.LEFT_AFTER_S)):
            return None
        return begun if begun.story.catch_cards() or search.chance(Account.is_in_play) < model.TO_LIGHT else None

    def _skipped(self) -> Ending | None:
        """A deal seemed to begin, and the lead has passed on as if there had been one."""
        search, begun = self._search, self._begun
        if not (begun and begun.story) or search.habits.passes_on_chance() < model.TO_TRUST_THE_LEAD:
            return None
        leader, later_t = seat_after(begun.story.premise.leader), begun.t + model.SHUFFLING_S

        def is_next(account: Account) -> bool:
            story = account.first_deal()
            return bool(story and story.premise.leader == leader and account.first_part().start_t > later_t)

        return begun if is_next(search.ranked()[0][1]) and search.chance(is_next) >= 0.5 else None

    def _is_laid_out_again(self, story: Story) -> bool:
        last = self._search.opening.last_story
        before = {place[1:] for place in last.places()} if last else ()
        return sum(place[1:] in before for place in story.places()) > story.played.bit_count() / 2


def _has_begun(account: Account, story: Story) -> bool:
    """Dealing can pass for a first trick, but is quicker. A hand can pass for a lead of several cards."""
    if not story.has_begun() or (story.number, story.reach) == (1, 1):
        return False
    if story.number > 1 or story.catch or not (cards := account.on_table):
        return True
    return account.last_t - cards[0].start_t >= model.DEALING.median_s * (len(cards) - 1)


def _by_luck(story: Story) -> float:
    """The chance that a deal of this length must have, to count."""
    return min(0.5, max(model.LEAST_LUCK, model.LUCK_FOR_A_CARD ** (story.played.bit_count() - model.CARDS_BY_LUCK)))


def _has_moved_on(account: Account, ending: Ending) -> bool:
    """Another deal is well under way, or is over too."""
    if any(each.start_t > ending.t for each in account.endings):
        return True
    story = None if account.playing_on else account.story
    return bool(story and account.start_t > ending.t and story.played.bit_count() >= _NEXT_DEAL_CARDS)
