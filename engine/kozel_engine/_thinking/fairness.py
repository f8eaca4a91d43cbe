"""Whether a play that open cards show to be costly could have been known to be so from its seat."""

from collections.abc import Sequence
from random import Random
from statistics import fmean, stdev

from kozel_engine._thinking.outlook import Outlook
from kozel_engine._thinking.search import Effort

_SOLVED_CARDS = 19
_GUESSES = (8, 16, 40)
"""After each of these counts, the rivals that have no prospect are dropped."""
_MOST_RIVALS = 4
_LEAST_GAIN_PAIRS = 0.25
_STANDARD_ERRORS = 3
_MOST_LOST_FOR_EACH_GAINED = 0.2


def plainly_better(outlook: Outlook, play: int, rivals: Sequence[int], effort: Effort) -> int | None:
    """The rival that the seat had good reason to prefer, if there is one.

    Over deals that fit what the seat has seen, it must gain clearly, beyond the luck of the guesses, and seldom lose.
    A fair gamble that did not come off is no mistake.
    """
    dice = Random(0)
    gains: dict[int, list[float]] = {rival: [] for rival in rivals[:_MOST_RIVALS]}
    for count in range(1, _GUESSES[-1] + 1):
        guess = outlook.guess(dice, effort)
        worth = guess.worth(play, _SOLVED_CARDS)
        for rival, each in gains.items():
            each.append(guess.worth(rival, _SOLVED_CARDS) - worth)
        if count in _GUESSES:
            gains = {rival: each for rival, each in gains.items() if sum(each) >= _LEAST_GAIN_PAIRS * (count - 6)}
            if not gains:
                return None
    return max(filter(lambda rival: _is_plain(gains[rival]), gains), key=lambda rival: sum(gains[rival]), default=None)


def _is_plain(gains: Sequence[float]) -> bool:
    lost, gained = -sum(min(gain, 0) for gain in gains), sum(max(gain, 0) for gain in gains)
    luck = _STANDARD_ERRORS * stdev(gains) / len(gains) ** 0.5
    return bool(fmean(gains) >= max(_LEAST_GAIN_PAIRS, luck)) and lost <= _MOST_LOST_FOR_EACH_GAINED * gained
