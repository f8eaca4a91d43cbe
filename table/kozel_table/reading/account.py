"""One account of everything that the pads have shown since the last deal was scored."""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from enum import Enum, auto
from functools import lru_cache, reduce
from operator import or_
from typing import NamedTuple

from kozel_table.reading import model
from kozel_table.reading.pads import EPSILON_S, Appearance
from kozel_table.reading.premise import BIT, mask_of, may_join
from kozel_table.reading.story import Story

LABEL_BITS, LABELS_KEPT = 3, 64
Boasts = tuple[tuple[Story, float], ...]
"""Deals that have no card yet and differ only in their boasts, each with its share."""
Overtaken = tuple[tuple[int, float], ...]
"""The seats that a trick has passed over, each with the chance at that moment that its card would go unread."""
Moved = tuple[tuple[int, Appearance], ...]
"""The plays that were read on another seat's pad, each with its own seat."""
_first_trick = lru_cache(maxsize=512)(Story.with_plays)


@lru_cache(maxsize=64)
def as_read(story: Story, moved: Moved) -> Story:
    return story.without(mask_of(seen.card for _, seen in moved))


class How(Enum):
    PLAYED = auto()
    STOPPED = auto()
    """By the rules: a catch, or an offence."""
    THROWN_IN = auto()
    UNREADABLE = auto()
    """Many cards went round, and were no deal of Kozel."""


class Ending(NamedTuple):
    how: How
    story: Story | None
    t: float
    """The time of its last play."""
    on_table: tuple[Appearance, ...] = ()
    unread: str | None = None
    """A card of the catch that its own pad did not read."""
    start_t: float = math.inf
    """When its first trick ended."""
    plays: tuple[Appearance, ...] = ()
    moved: Moved = ()

    def as_read(self) -> Story | None:
        """Its story with gaps for the moved cards, since nothing may rest on those."""
        return as_read(self.story, self.moved) if self.story else None

    def told_until_t(self) -> float:
        """Its story lacks the cards of a trick that was thrown in unfinished. If play goes on they are read again."""
        if not (self.story and self.how is How.THROWN_IN):
            return self.t
        lacking = (seen for seen in self.on_table if not BIT[seen.card] & self.story.played)
        return min((seen.start_t - EPSILON_S for seen in lacking), default=self.t)

    def times_by_trick(self) -> defaultdict[int, list[float]]:
        """When each trick's cards came, in the order of their turns."""
        came, times = {seen.card: seen.start_t for seen in self.plays}, defaultdict[int, list[float]](list)
        for trick, _, card in self.story.places() if self.story else ():
            if card in came:
                times[trick].append(came[card])
        return times

    def left_lying(self) -> list[bool]:
        """For each answer after the first trick, whether it came onto its seat's card of the trick before."""
        onto, tricks = {seen.card: seen.onto for seen in self.plays}, self.story.tricks() if self.story else []
        return [
            trick.is_left_lying(place, onto[cards[0]])
            for trick in tricks[1:]
            for place, cards in enumerate(trick.plays)
            if place and cards and cards[0] in onto
        ]

    def may_misplace(self, seat: int, number: int) -> bool:
        """Whether that offence rests on a lead that may be misread, or cards came out of turn in most tricks."""
        by_trick, tricks = self.times_by_trick(), self.story.tricks() if self.story else []
        # A card that came before the next trick's lead may belong to this one.
        leads = [number, number + 1]
        if 1 < number <= len(tricks) and seat == tricks[number - 1].leader:
            # The right to lead trumps goes by who led the first trick. An unread card at either end may be its lead.
            if not (tricks[0].plays[0] and tricks[0].plays[-1]):
                return True
            leads.append(1)
        came_late = any(t < by_trick[each][0] for each in leads for t in by_trick[each])
        return came_late or sum(each != sorted(each) for each in by_trick.values()) > max(2, len(tricks) / 2)

    def is_of_the_deal_of(self, other: "Ending") -> bool:
        return max(self.start_t, other.start_t) < min(self.t, other.t) + model.SHUFFLING_S


Endings = Sequence[tuple[float, Ending]]
"""Of one deal, with their chances, the likeliest first."""


class OtherGame(NamedTuple):
    played: int
    seat: int
    steps: tuple[int, ...] = (0, 0, 0, 0)
    """How often the next card has come from the same seat, and from one, two or three seats further on."""
    dealt_s: float = 0.0
    """If it is no game but a slow dealing, its pace."""


class Break(NamedTuple):
    """Play has stopped, and hands lie on the pads."""

    t: float = 0.0
    """When the last of them was put down."""
    hands: tuple[Appearance | None, ...] = (None,) * 4
    """For each pad, the card of its hand that it showed last."""
    piles: int = 0
    mixed: int = 0
    """As masks: the pads on which a card of the hand has come back, and those that have shown a played card too."""


class Account(NamedTuple):
    log: float
    """The logarithm of its chance, but for the wait since `last_t`."""
    labels: int
    """What it takes each of the last appearances for, the newest in the lowest bits."""
    busy: float
    """The chance that the table is in a busy spell."""
    story: Story | None
    """The deal that is being played."""
    last_t: float
    """The time of its last play."""
    answer_s: float
    """Its tempo."""
    endings: tuple[Ending, ...] = ()
    next_leader: int | None = None
    """Between deals."""
    start_t: float = 0.0
    """When its first trick ended. What the pads saw before may belong to the dealing."""
    trick_t: float = 0.0
    """The earliest that its trick can have begun."""
    on_table: tuple[Appearance, ...] = ()
    """The plays of the trick."""
    face_up: int = 0
    """The cards that have been played, as a mask."""
    playing_on: bool = False
    """The story is of a deal that has ended."""
    other_game: OtherGame | None = None
    played_on_t: float = -math.inf
    """When a card was last played in the deal that was last scored, even if that has stopped again."""
    moved: Moved = ()
    plays: tuple[Appearance, ...] = ()
    """Of the whole deal."""
    boasts: Boasts = ()
    """In its first trick it stands for all these deals, and its own story is of the likeliest.

    A boast hardly shows before a trick is taken, and five twins of each stray card would crowd the search.
    """
    overtaken: Overtaken = ()
    in_break: Break | None = None
    in_view: int = 0
    """As a mask: the cards that have been taken back since its last play.

    They count as face up only until the next, which shows that they may as well have been held over the pad.
    """

    def first_deal(self) -> Story | None:
        """The oldest deal that is not scored yet."""
        return self.endings[0].story if self.endings else None if self.playing_on else self.story

    def is_in_play(self) -> bool:
        """That deal has not ended."""
        return self.story is not None and not (self.endings or self.playing_on)

    def is_dealing(self) -> bool:
        return self.other_game is not None and self.other_game.dealt_s > 0

    def last_end(self) -> How | None:
        return self.endings[-1].how if self.endings else None

    def weighed(self, log: float, labels: int, busy: float) -> "Account":
        """As `_replace`, which would take a tenth of the search's time."""
        return tuple.__new__(Account, (log, labels, busy) + self[3:])  # noqa: RUF005

    def by_boast(self) -> Iterator["Account"]:
        """Those that it stands for."""
        if not (self.boasts and (own := self.story)):
            yield self
            return
        for blank, share in self.boasts:
            if len(lead := own.plays[0]) < 2 or BIT[lead[-1]] & may_join(blank.premise, lead[:-1]):
                story = own if blank.premise is own.premise else _first_trick(blank, own.plays, own.width)
                yield self._replace(log=self.log + math.log(share) + story.log - own.log, story=story, boasts=())

    def chance_of_boast(self, boast: str | None) -> float:
        """For its oldest deal."""
        deals = ((each.log, each.first_deal()) for each in self.by_boast())
        return sum(math.exp(score - self.log) for score, story in deals if story and story.premise.boast == boast)

    def first_part(self) -> Ending:
        """That deal, as if it stopped here if it is still being played."""
        if self.endings:
            return self.endings[0]
        return self.stamped(Ending(How.STOPPED, self.story, self.last_t, self.on_table))

    def stamped(self, ending: Ending) -> Ending:
        """With what it knows of that deal."""
        return ending._replace(start_t=self.start_t, plays=self.plays, moved=self.moved)

    def after(self, t: float) -> "Account | None":
        """Without the deals that began before this time. None if one of those is still being played."""
        endings = tuple(each for each in self.endings if each.start_t > t)
        if (self.story or self.other_game) and self.start_t <= t and not self.playing_on:
            return None
        stories = (None if self.playing_on else self.story, *(each.story for each in endings))
        face_up = reduce(or_, (story.played for story in stories if story), 0)
        return self._replace(endings=endings, face_up=face_up, played_on_t=-math.inf)

    def reweighed(self, changes: Iterable[tuple[int, Sequence[tuple[float, float]]]]) -> "Account":
        """Each change comes with how far its appearance's label is shifted."""
        score, labels, busy = self.log, self.labels, self.busy
        for shift, by_label in changes:
            change, if_busy = by_label[labels >> shift & 7]
            score, busy = score + change, busy * if_busy
        factor = 1 - self.busy + busy
        return self.weighed(score + math.log(factor), labels, busy / factor)

    def label(self, age: int) -> int:
        """Of the appearance that many before the newest."""
        return self.labels >> LABEL_BITS * age & 7
