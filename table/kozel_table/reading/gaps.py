"""Whether a deal may hold more than was read, because the table was off. No margin can show that."""

import math

from kozel_table.reading.appearances import SOLID_S, Appearance
from kozel_table.reading.costs import NO_TIME_TO_DEAL_S
from kozel_table.reading.decoder import Decoder, Ranked, margin
from kozel_table.reading.hypothesis import Ending

_JOINED_LATE_S = 10.0
_MAY_HAVE_MISSED_A_BOAST = 10.0


def may_hide_something(decoder: Decoder, ranked: Ranked, ending: Ending, plays: list[Appearance]) -> bool:
    return bool(plays) and (
        _lacks_a_card(decoder, ending, plays[0].start_t)
        or _lacks_its_lead(decoder, ending, plays)
        or _joined_late(decoder, ranked, ending, plays)
    )


def _lacks_a_card(decoder: Decoder, ending: Ending, began_t: float) -> bool:
    """Elimination needs every other card in its place, and one unread card may stand for whole tricks."""
    woke_t = decoder.outages.woke_by(decoder.t)
    if ending.inferred:
        return woke_t > began_t - _JOINED_LATE_S
    unread = any(trick.short(trick.reach() if trick is ending.story else 4) for trick in ending.story.tricks())
    return unread and woke_t > -math.inf


def _lacks_its_lead(decoder: Decoder, ending: Ending, plays: list[Appearance]) -> bool:
    """The wrong seat seems to have led, and either the table was off in the first trick or nobody had time to deal."""
    start = decoder.start
    if start.leader in (None, ending.story.premise.leader):
        return False
    hasty = start.ended_t is not None and plays[0].start_t - start.ended_t < NO_TIME_TO_DEAL_S
    woke = decoder.outages.woke_by(plays[:4][-1].start_t) > plays[0].start_t
    return woke or (hasty and ending.story.stop is not None)


def _joined_late(decoder: Decoder, ranked: Ranked, ending: Ending, plays: list[Appearance]) -> bool:
    """The deal began so soon after the table was off that something of it may have gone unseen."""
    woke_t = decoder.outages.woke_by(plays[0].start_t)
    if plays[0].start_t - woke_t >= _JOINED_LATE_S:
        return False
    found_lying = sum(seen.start_t - woke_t < SOLID_S for seen in plays)
    boast = ending.story.premise.boast
    boast_in_doubt = margin(ranked, lambda story: story.premise.boast == boast) < _MAY_HAVE_MISSED_A_BOAST
    # Only a deal that is played out shows, by its count of cards, that no first trick is missing.
    return ending.story.stop is not None or found_lying > 1 or boast_in_doubt
