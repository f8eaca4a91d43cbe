"""Gathers the accounts that one appearance gives rise to, merges those with one future, and keeps the likeliest."""

import math
from collections import defaultdict
from math import exp, log
from operator import itemgetter

from kozel_table.reading import model
from kozel_table.reading.account import LABEL_BITS, LABELS_KEPT, Account, How
from kozel_table.reading.noise import PLAY, Evidence

MOST, _MOST_BETWEEN_DEALS, MOST_IN_A_HURRY = 100, 64, 16
_MOST_NEAR, _MOST_FAR, _MOST_HOPELESS, _OF_A_KIND = 90, 10, 40, 2
"""When the readings are plain few accounts are near the best, so the search is only wide while it has to be."""
_NEAR, _DEPTH = 10.0, 16.0
"""How much less likely than the best, as a logarithm, an account may be to count as near, and to be kept at all."""
_LABELS = (1 << LABEL_BITS * LABELS_KEPT) - 1


class Beam:
    def __init__(self, evidence: Evidence, unsettled: int) -> None:
        """`unsettled`: the labels whose weights may yet change."""
        self._logs, self._if_busy, self._unsettled = evidence.logs, evidence.if_busy, unsettled
        self._found: dict[object, tuple[float, float, int, float, Account]] = {}
        self._top = -math.inf
        """Of the accounts that take the last cards for a deal. However well noise explains some, 32 may outweigh it."""
        self._hopeless = -math.inf
        """Below this, noise explains them so much better that few accounts are kept, but for deals that have begun."""
        self._depth = _DEPTH
        self._parents: defaultdict[object, int] = defaultdict(int)

    def turn_to(self, parent: Account, number: int) -> None:
        """Call it for each account that is branched, the likeliest first.

        Past the first of a kind only near offspring are of use, since the far ones would be among a crowd of twins.
        """
        self._parents[kind := _kind(parent, parent.labels)] += 1
        self._depth = _DEPTH if self._parents[kind] <= _OF_A_KIND or number < _MOST_FAR else _NEAR

    def least(self, account: Account) -> float:
        """A play that is less likely than this would be dropped."""
        return exp(min(5.0, self._top - self._depth - account.log - self._logs[PLAY]))

    def add(
        self, account: Account, label: int, waiting: float = 0.0, change: float = 0.0, if_busy: float = 1.0
    ) -> None:
        """`change` is added to its logarithm for good, and `waiting` only to compare it with the others now.

        `if_busy`: how many times likelier than usual its story makes the card in a busy spell.
        """
        busy = account.busy * if_busy * self._if_busy[label]
        factor = 1 - account.busy + busy
        busy /= factor
        score = account.log + change + self._logs[label] + log(factor)
        if (rank := score + waiting) < self._top - self._depth:
            return
        labels, story = (account.labels << LABEL_BITS | label) & _LABELS, account.story
        endings = (
            tuple([(each.how, each.story and each.story.key) for each in account.endings]) if account.endings else ()
        )
        key = (
            story.key if story else account.last_t,
            labels & self._unsettled,
            account.playing_on,
            account.other_game,
            endings,
            account.in_break and (account.in_break.mixed, *map(bool, account.in_break.hands)),
        )
        if (twin := self._found.setdefault(key, new := (rank, score, labels, busy, account))) is not new:
            gain = log(1 + exp(-abs(rank - twin[0])))
            if twin[0] > rank:
                rank, score, labels, busy, account = twin
            rank += gain
            self._found[key] = (rank, score + gain, labels, busy, account)
        if story or (endings and account.last_end() is not How.THROWN_IN):
            self._top = rank if rank > self._top else self._top
        else:
            self._hopeless = max(self._hopeless, rank - (_DEPTH if endings else _NEAR))

    def pruned(self, most: int) -> list[Account]:
        """The likeliest, and past them a few of each kind: a crowd of near twins must not push out their only rival."""
        kept: list[Account] = []
        kinds: dict[object, int] = {}
        found = sorted(self._found.values(), key=itemgetter(0), reverse=True)
        best = found[0][-1]  # There is one, since the likeliest account can take any card for noise.
        if not (best.story or best.last_end() is How.THROWN_IN):
            most = min(most, _MOST_BETWEEN_DEALS)
        for rank, score, labels, busy, account in found:
            if rank < self._top - _DEPTH or len(kept) >= most:
                break
            story = account.story
            if rank < self._hopeless and len(kept) >= _MOST_HOPELESS and not (story and story.has_begun()):
                continue
            kind = _kind(account, labels)
            count = kinds[kind] = kinds.get(kind, 0) + 1
            room = _MOST_NEAR if rank > self._top - _NEAR else _MOST_FAR
            if count <= _OF_A_KIND or (len(kept) < room and (story or account.endings)):
                least = model.BUSY_IN_A_DEAL if story and not account.in_break else model.BUSY_BEFORE_A_DEAL
                kept.append(account.weighed(score, labels, min(max(busy, least), model.BUSY_GOES_ON)))
        return kept


def _kind(account: Account, labels: int) -> object:
    """How long the newest card stays is not known yet, and may lift every account that takes it for a play.

    Likewise a denial may yet prove false, and lift those that lack it. They are what clears an innocent seat.
    """
    stage = (story := account.story) and (story.premise.boast, story.number, story.reach, len(story.denials))
    ended = account.endings and (len(account.endings), account.last_end())
    return ended, stage, account.other_game and account.is_dealing(), not account.in_break, labels & 7 == PLAY
