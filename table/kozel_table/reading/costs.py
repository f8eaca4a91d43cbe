"""How unlikely each thing at a table is.

A cost is minus the natural logarithm of a chance, rounded: 0 is ordinary, 2.3 is one time in ten, 7 is one in a
thousand. Costs add up along a story, and only differences between stories matter.
"""

import math
from enum import IntEnum
from typing import NamedTuple

from kozel_table.reading.appearances import SETTLED_S, SOLID_S, TAP_S, Appearance
from kozel_table.reading.habits import SLAP_S, touch

OFFENCE_CHANCE = 0.004
WRONG_LEAD = 9.0
SKIPPED_SEAT = 4.0
"""A seat's card had not been read when a later seat's was: early, late or never."""
STILL_SKIPPED = 2.0
"""For each further card that passes the skipped seat."""
SKIPPED_LEADER = 1.5
"""On top of a skipped seat: people rarely answer a lead that has not been made."""
PHOTO_FINISH = -2.5
"""The skipped seat's card came so soon after that the order means little."""
PHOTO_FINISH_S = 0.35
NEVER_READ = 3.5
READ_AFTER_ITS_TRICK = 3.0
WHILE_READER_OUT = 0.4
WHILE_READER_WAS_OUT = 2.0
"""In place of a skipped seat or a card never read, while its reader is out and just after."""
TRICKS_MISSED = 3.0
"""One or more whole tricks went by while the table was off."""
GATHERED_TOO_SOON = 4.0
"""A lying card was lifted from a trick that is not complete. It counts towards a card that is never read."""
LIFTED_ALONE = 4.0
"""A card left its pad soon after it came, while the rest of its trick lay on: more likely it was taken back."""
LIFTED_WITH_ANOTHER_TRICK = 3.0
"""Two cards that left their pads together belong to different tricks."""
HEEDED_ALERT = 4.0
"""A card that was flagged as an offence against a scanned hand was lifted, and yet it stands."""
STILL_LANDING = 6.0
"""For not taking a card just read as a play. Only the ranking counts it, so a flash prunes nothing."""
NOT_IN_SCANNED_HAND = 10.0
NOT_AS_ENTERED = 30.0
"""A card that a person entered is no play."""
PLAYING_ON = 4.0
"""Play goes on after the catch or offence that ended the deal."""
HASTY_LEAD = 3.0
HASTY_LEAD_S = 0.4
SLOW_SECOND_CARD = 3.0
SLOW_SECOND_CARD_S = 1.5
BUSY_AT_THE_END = 3.0
"""A card that was not played lands just as the deal ends: more like dealing than like a catch."""
BUSY_AT_THE_END_S = 1.5
OTHER_GAME = 10.0
OFF_TURN = 3.0
"""People take a card back in order to play another, so seldom after they have played."""
FROM_A_FRESH_TRICK = -0.7
"""Of all the cards that could turn up, it is one just played on another pad."""
BACK_ALONE = 4.0
"""A card of an earlier trick is put down by itself, on the pad of the seat that played it."""

UNKNOWN_LEADER = 1.4
SAME_LEADER_AGAIN = 4.5
OTHER_TRUMP_THAN_CORRECTED = 3.5
NO_TIME_TO_DEAL = 5.0
NO_TIME_TO_DEAL_S = 6.0
NO_TIME_TO_REDEAL = 8.0
NO_TIME_TO_REDEAL_S = 12.0
LATE_ON_ANOTHER_PAD = 4.5
"""Two seats that share a pad are told apart only by their order."""
SIX_AT_THE_LEADER = -2.0
SIX_ON_ANOTHER_PAD = 1.0
STALE_SIX = 1.0
SIX_MEANT_NOTHING = 10.0
ALL_HANDS_SCANNED = -6.0
UNSHOWN_BOAST_WHEN_SCANNED = 14.0


class Label(IntEnum):
    """What a story takes an appearance to be."""

    PLAY = 0
    TAKEN_BACK = 1
    """Not a play, though its seat had yet to play in the trick."""
    STRAY = 2
    """Not a play, and its card has not been played."""
    OLD = 3
    """A card of an earlier trick: dragged, parked or looked at."""
    BETWEEN_DEALS = 4
    OTHER_GAME = 5
    FREE = 6
    AGAIN = 7
    """A card of the latest trick, put down once more."""


class Manner(NamedTuple):
    """What was known of a seat's and the table's habits when a card was first read."""

    touch_costs: tuple[float, ...] = (0.0, 0.0, 0.0)
    steadiness: float = 0.0
    idle_pack: bool = False
    """More than one pack is enrolled, so a pile of unplayed cards need not mean that no deal is on."""


def label_costs(seen: Appearance, manner: Manner, widest_play: int, now_t: float) -> tuple[float, ...]:
    """The cost of each label, by what is known of the appearance so far."""
    if seen.entered:
        return tuple(0.0 if label is Label.PLAY else NOT_AS_ENTERED for label in Label)
    length_s, lying = seen.length_s(now_t), seen.lying(now_t)
    stray, between = _stray(seen, length_s, lying, now_t), _between_deals(seen, length_s, lying, widest_play)
    in_pile = seen.heaped and seen.pile > widest_play and seen.solid(now_t)
    stray = min(stray, 2.0) if in_pile else stray
    stray = min(stray, between) if manner.idle_pack and seen.crowd > 4 * widest_play else stray
    stray += manner.steadiness * (stray > 2 and not seen.solid(now_t))
    off_turn = OFF_TURN if stray > 6 and seen.solid(now_t) and not lying else 0.0
    again = min(between, 0.7 if length_s <= TAP_S else 2.0) + FROM_A_FRESH_TRICK * (seen.dragged and not seen.repeat)
    old = again + BACK_ALONE * seen.back_alone * (1.0 if seen.solid(now_t) else 0.4)
    play = _play(seen, length_s, manner.touch_costs, now_t) + 2.0 * in_pile
    return (play, stray, stray + off_turn, old, between, min(between, 1.6) + 0.2, 0.0, again)


def _play(seen: Appearance, length_s: float, touch_costs: tuple[float, ...], now_t: float) -> float:
    cost = 1.5 if seen.repeat else 0.0
    if not seen.solid(now_t):
        cost += 3.0 * seen.together + 3.0 * seen.echo(now_t)
    return cost if seen.lost_t is None and length_s <= TAP_S else cost + touch_costs[touch(length_s)]


def _stray(seen: Appearance, length_s: float, lying: bool, now_t: float) -> float:
    later_twins = (twin for twin in seen.twins if twin.number > seen.number)
    if seen.solid(now_t) and any(twin.length_s(now_t) > max(SOLID_S, length_s - TAP_S) for twin in later_twins):
        return 1.0
    if seen.repeat:
        return 5.0 if lying and not seen.company else 0.5
    if lying and seen.solid(now_t):
        return 9.0 if length_s < SETTLED_S else 12.0
    if seen.solid(now_t):
        return 7.0 if length_s <= SETTLED_S else 12.0
    if seen.echo(now_t):
        return 0.5
    if seen.together:
        return 1.3
    return 3.0 if length_s < SLAP_S else 5.0


def _between_deals(seen: Appearance, length_s: float, lying: bool, widest_play: int) -> float:
    if seen.repeat:
        return 0.0
    if seen.together and length_s < SOLID_S:
        return 0.9
    if seen.together or seen.company >= widest_play:
        return 0.4
    if seen.company:
        return 1.5 if length_s < SETTLED_S else 2.5
    if seen.pad_quiet_s < 1.5:
        return 0.7
    cost = 1.5 if seen.quiet_s < 1.0 else 2.5 if seen.quiet_s < SETTLED_S else 4.0
    # Dealt cards are soon covered and counted ones soon followed. One that stays alone is neither.
    return cost + 1.5 * (not lying or length_s >= SETTLED_S)


def spare_ignored(seen: Appearance, now_t: float) -> float:
    """The cost of a spare card that names a suit other than the trump."""
    return 0.5 if seen.repeat or not seen.solid(now_t) or seen.together else 7.0


def first_lead(seen: Appearance) -> float:
    """People pick their hands up and sort them before the first lead, so the pads are clear and quiet."""
    return 0.85 * max(0.0, 7.0 - seen.quiet_s) + 2.0 * (seen.others_lying >= 2) + 2.0 * seen.repeat


def silence(waited_s: float, usual_gap_s: float, most: float = 5.0) -> float:
    """Nobody plays. The cost levels off, because somebody may have gone to put the kettle on."""
    patience_s = max(3.0, 3 * usual_gap_s)
    return min(most, 3 * math.log(waited_s / patience_s)) if waited_s > patience_s else 0.0


def giving_up(tricks_done: int, between_tricks: bool) -> float:
    """A misdeal shows early, and "the rest are mine" is said late and between tricks."""
    if tricks_done < 2:
        return 8.0
    return 14.0 + (0.0 if between_tricks and tricks_done >= 4 else tricks_done / 2)
