"""Keeps each likely deal in mind, so that the table asks about one which the search has let noise explain away."""

from collections.abc import Callable, Sequence
from operator import attrgetter

from kozel_engine import seat_after
from kozel_table.reading import model
from kozel_table.reading.account import Account, Ending, How
from kozel_table.reading.bare_order import BareOrder
from kozel_table.reading.pads import Appearance
from kozel_table.reading.search import Search
from kozel_table.reading.story import Story

_NEXT_DEAL_CARDS = 6


class Watch:
    def __init__(self, search: Search) -> None:
        self._search = search
        self._order = BareOrder(search.rules, search.opening.last_story)
        self._went_round: list[Ending] = []
        """Each deal that has been likely, as far as it went. The one that stopped first comes first."""
        self._begun: Ending | None = None
        """The oldest, however short, that was led by the seat whose turn it was."""

    def look(self, started: Sequence[Appearance]) -> None:
        """Call it for each reading that starts some appearances."""
        self._look_for_a_stop()
        ranked, due = self._search.ranked(), self._search.start.leader
        deals = [(c, a, a.story) for c, a in ranked if a.story and not a.playing_on]
        first, later = [each for each in deals if not each[1].endings], [each for each in deals if each[1].endings]
        for rivals in (first, later):
            if found := self._likely([each for each in rivals if each[2].number > 2], _by_luck, self._went_round):
                self._remember(found)
        begun = [each for each in first if due in (None, each[2].premise.leader) and _has_begun(*each[1:])]
        known = [self._begun] if self._begun else []
        found = self._likely(begun, lambda s: 0.5 if due or s.has_a_six() else model.TO_BE_SURE, known)
        if found and all(_goes_on_with(found, each) for each in known):
            self._begun = found
        self._look_at_the_order(started)

    def _look_for_a_stop(self) -> None:
        """Noise hardly ever passes for two tricks and then a catch, but the hands that are thrown down may bury one."""
        ended = ((c, each, each.story) for c, account in self._search.ranked() for each in account.endings[:1])
        stops = [(c, each, story) for c, each, story in ended if each.how is How.STOPPED and story and story.number > 2]
        if sum(each[0] for each in stops) >= model.LEAST_LUCK and not self._is_laid_out_again(stops[0][2]):
            self._remember(stops[0][1])

    def _look_at_the_order(self, started: Sequence[Appearance]) -> None:
        """While the search follows no deal. A deal that has paused may take all the cards of the next for its own."""
        search, since_t = self._search, self._search.t - model.RUN_OVER_S
        in_a_deal = search.chance(lambda each: each.story and each.last_t > since_t)
        if in_a_deal > model.TO_SCORE:
            self._order.forget()
            return
        for seen in (each for each in started if not each.returns):
            spare = search.opening.spare_shown(seen.start_t - model.OPENING_S, seen.start_t)
            if (found := self._order.take(seen, spare.card[-1] if spare else None)) and in_a_deal < 0.5:
                self._remember(found)

    def take_over(self, before: "Watch") -> None:
        """From the watch for the last deal. What came after that deal is read again only in part."""
        for deal in before._went_round:
            if deal.start_t > self._search.start.t and not any(_goes_on_with(each, deal) for each in self._went_round):
                self._remember(deal)

    def deal(self) -> Ending | None:
        """The one that is to be accounted for. A long one explains a lead that has passed on better than a short."""
        went_round = self._went_round[0] if self._went_round else None
        if went_round and self.is_followed(went_round, 0.5):
            return went_round
        return self._skipped() or went_round or self._left()

    def is_lost(self, deal: Ending) -> bool:
        """Another has followed it; or most accounts have given it up, and the pads are still or have shown another."""
        if not (self.has_a_next(deal, self._search.t) or self._search.is_still_for(model.SETTLED_AFTER_S)):
            return self.is_followed(deal, model.TO_BE_SURE)
        return self._search.chance(Account.first_deal) < 0.5 or self.is_followed(deal, 0.5)

    def has_a_next(self, deal: Ending, by_t: float) -> bool:
        return any(deal.t < each.start_t <= by_t for each in self._went_round)

    def is_followed(self, ending: Ending, enough: float) -> bool:
        search, best = self._search, self._search.ranked()[0][1]
        return _has_moved_on(best, ending) and search.chance(lambda each: _has_moved_on(each, ending)) >= enough

    def counts(self, story: Story | None, chance: float) -> bool:
        """Whether a deal with this chance is worth scoring."""
        if chance >= 0.5:
            return True
        return bool(story and chance >= max(model.LEAST_LUCK, _by_luck(story)) and not self._is_laid_out_again(story))

    def _likely(
        self, deals: Sequence[tuple[float, Account, Story]], enough: Callable[[Story], float], known: Sequence[Ending]
    ) -> Ending | None:
        if not deals or sum(each[0] for each in deals) < enough(story := deals[0][2]):
            return None
        account = deals[0][1]
        found = account.stamped(Ending(How.UNREADABLE, story, account.last_t))
        is_known = any(_goes_on_with(found, each) for each in known)
        return found if is_known or not self._is_laid_out_again(story, account.endings) else None

    def _remember(self, deal: Ending) -> None:
        others = [each for each in self._went_round if not _goes_on_with(deal, each)]
        self._went_round = sorted([*others, deal], key=attrgetter("t"))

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

    def _is_laid_out_again(self, story: Story, unscored: Sequence[Ending] = ()) -> bool:
        last = unscored[-1].story if unscored else self._search.opening.last_story
        before = {place[1:] for place in last.places()} if last else ()
        return sum(place[1:] in before for place in story.places()) > story.played.bit_count() / 2


def _goes_on_with(deal: Ending, known: Ending) -> bool:
    """One that began before the known deal and was resumed after it has no play in its time, and is another."""
    times = (deal.start_t, deal.t, *(seen.start_t for seen in deal.plays))
    return any(known.start_t - model.SHUFFLING_S < t < known.t + model.SHUFFLING_S for t in times)


def _has_begun(account: Account, story: Story) -> bool:
    """Dealing can pass for a first trick, but is quicker. A hand can pass for a lead of several cards."""
    if not story.has_begun() or (story.number, story.reach) == (1, 1):
        return False
    if story.number > 1 or story.catch or not (cards := account.on_table):
        return True
    return account.last_t - cards[0].start_t >= model.DEALING.median_s * (len(cards) - 1)


def _by_luck(story: Story) -> float:
    """The chance that a deal of this length must have, to be asked about."""
    return min(0.5, model.LUCK_FOR_A_CARD ** (story.played.bit_count() - model.CARDS_BY_LUCK))


def _has_moved_on(account: Account, ending: Ending) -> bool:
    """Another deal is well under way, or is over too. One that holds most of the same plays is only a rival reading."""
    later = [each.plays for each in account.endings if each.start_t > ending.t]
    story = None if account.playing_on else account.story
    if story and account.start_t > ending.t and story.played.bit_count() >= _NEXT_DEAL_CARDS:
        later.append(account.plays)
    return any(2 * len({*plays} & {*ending.plays}) <= len(ending.plays) for plays in later)
