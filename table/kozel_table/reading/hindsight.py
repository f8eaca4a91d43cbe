"""Weighs stories of one deal anew, now that each says whose a card was and when it left the hand.

The search had to label each appearance as it came. Here those of one card are simply a card in a hand until its play,
and a played card afterwards, so a story can be weighed without being followed through the readings.
"""

from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from math import inf, log, prod
from operator import attrgetter

from kozel_table.reading import model, tempo
from kozel_table.reading.account import Ending, How
from kozel_table.reading.pads import TWIN_S, Appearance
from kozel_table.reading.people import People
from kozel_table.reading.premise import BIT, cards_in
from kozel_table.reading.story import Story

Plays = Mapping[str, Appearance]
"""For each card of a story, the appearance that was its play. One that people gave as a fact has none."""
Gap = tuple[int, float]
"""The seat of an unread card, and the time of the play before it."""


class Hindsight:
    def __init__(self, people: People, ending: Ending, story: Story) -> None:
        """The story is the ending's, which the search found likeliest."""
        self.ending, self.story, self._people, self._pads = ending, story, people, people.pads
        self.plays = {seen.card: seen for seen in ending.plays if BIT[seen.card] & story.played}
        self._first_t = min((seen.start_t for seen in self.plays.values()), default=ending.t)
        self._since_t = self._first_t - model.OPENING_S
        self._until_t = ending.t + (model.SHUFFLING_S if ending.how is How.PLAYED and story.short() else 0.0)
        """A last card that seems unread may have been taken for one that was played before."""
        self.appearances = {card: self._of_card(card) for card in people.rules.pack}
        self._unread = cache(self._unread_anew)
        self._gaps = self._timing(story, self.plays)[1]

    def log(self, story: Story, plays: Plays) -> float:
        """The logarithm of the chance of all the appearances, but for a term that the deal's stories share."""
        score, gaps = self._timing(story, plays)
        score += sum(log(self._as_play(plays[card], seat)) for _, seat, card in story.places() if card in plays)
        score += sum(log(self._as_unplaced(card, story, gaps)) for card in cards_in(story.unplayed()))
        leads = (each.before.takers().get(each.leader, model.WRONG_LEAD) for each in story.tricks() if each.before)
        return score + story.log + sum(map(log, leads))

    def worth(self, trick: int, seat: int, seen: Appearance | None) -> float:
        """Roughly what that place gains by this appearance, or by a gap."""
        if seen is None:
            return self._unread(trick, seat)
        unplaced = self._as_unplaced(seen.card, self.story, [*self._gaps, (seat, seen.start_t)])
        return self._as_play(seen, seat) / unplaced / (2 * self.ending.answer_s)

    def turns(self, story: Story) -> Iterator[tuple[Story, int]]:
        """Each trick with each place that has had its turn."""
        for trick in story.tricks():
            is_cut_short = trick is story and self.ending.how is How.STOPPED
            yield from ((trick, place) for place in range(trick.reach if is_cut_short else 4))

    def _of_card(self, card: str) -> list[Appearance]:
        found = dict.fromkeys(filter(None, (*self._pads.history[card], self.plays.get(card))))
        return [seen for seen in found if self._since_t < seen.start_t <= self._until_t]

    def _as_play(self, seen: Appearance, seat: int) -> float:
        return self._as_noise([each for each in self.appearances[seen.card] if each is not seen], seat, seen.start_t)

    def _as_unplaced(self, card: str, story: Story, gaps: Sequence[Gap]) -> float:
        """It is in one of the gaps, or was never played."""
        held, seen = max(0, story.unplayed().bit_count() - len(gaps)), self.appearances[card]
        chance = sum(self._as_noise(seen, *gap) for gap in gaps) + held * self._as_noise(seen, None, inf)
        return chance / (held + len(gaps))

    def _as_noise(self, appearances: Sequence[Appearance], seat: int | None, t: float) -> float:
        """If that seat played their card at that time."""
        odds = prod(
            seen.if_gone if seen.start_t >= t else seen.if_idle if seen.start_t < self._first_t else seen.if_held
            for seen in appearances
        )
        return odds * self._pads.held_by(seat, appearances, self.ending.start_t, t) if seat and appearances else odds

    def _timing(self, story: Story, plays: Plays) -> tuple[float, list[Gap]]:
        """The logarithm of the chance that its plays came when they did, and that its gaps went unread."""
        score, gaps, last_t, turns, tricks = 0.0, list[Gap](), None, 0, 0
        latest_t, last_found, earlier = -inf, False, story.number - self.story.number
        for trick, place in self.turns(story):
            seat, cards, turns, tricks = trick.seat(place), trick.plays[place], turns + 1, tricks + (not place)
            for seen in sorted([plays[card] for card in cards if card in plays], key=attrgetter("start_t")):
                # One that its reader found lying came no later than that. Those found together came in any order.
                if last_t is None or (seen.found and seen.start_t >= last_t - TWIN_S * last_found):
                    score += log(model.UNTIMED_PER_S)
                else:
                    score += log(tempo.after(seen.start_t - last_t, self.ending.answer_s, turns, tricks))
                    score += log(model.LIFTED_EARLY) if seen.away_s(last_t) > 0 and seen.lay(last_t) else 0.0
                    score += log(model.LATER) if last_t <= seen.start_t < latest_t else 0.0
                last_t, latest_t, last_found = seen.start_t, max(latest_t, seen.start_t), seen.found
                turns = tricks = 0
            for _ in range((trick.width or 1) - len(cards)):
                gaps.append((seat, last_t or self._since_t))
                unread = self._unread(trick.number - earlier, seat)
                score += log(unread if trick.reach else max(unread, self._unseen(trick) ** 0.25))
        return score, gaps

    def _unread_anew(self, trick: int, seat: int) -> float:
        """A reader that was out during the deal was not so for a card that it saw come."""
        story, was_out = self.story, self._pads.was_out(seat, self._since_t)
        cards = story.play_of(seat, trick) if trick else ()
        if was_out and all(card in self.plays and self.plays[card].found for card in cards):
            return model.UNREAD_WHILE_OUT
        return self._people.habits.seats[seat - 1].unread_chance(0 if was_out else story.gaps[seat - 1], story.number)

    def _unseen(self, trick: Story) -> float:
        """The chance that none of its cards was read."""
        if trick.played:
            return model.TRICK_UNSEEN
        was_off = self._pads.were_off(self._since_t) and not self._pads.were_off(self._first_t + TWIN_S)
        return model.FIRST_TRICK_WHILE_OFF if was_off else model.FIRST_TRICK_UNSEEN
