"""Breaks in a deal for which people put their hands down on their pads.

Such piles hold just the cards that may be played next, and show them in every order, so some order always passes for
play. An account that took one of them for a play pays for it when that card comes back among the others.
"""

from collections.abc import Iterable
from math import log, prod

from kozel_table.reading import model, tempo
from kozel_table.reading.account import Account, Break
from kozel_table.reading.pads import Appearance
from kozel_table.reading.story import Story


def next_hand_per_s(account: Account, pause: Break, seen: Appearance) -> float:
    """The rate at which a hand goes down on this pad, if it holds none yet, and this card is in no other."""
    if pause.hands[seen.seat - 1] or any(each and each.card == seen.card for each in pause.hands):
        return 0.0
    if not any(pause.hands):
        return model.FIRST_HAND_DOWN.density(tempo.since_last_play_s(account, seen.start_t)) / len(pause.hands)
    return model.NEXT_HAND_DOWN.rate(seen.start_t - pause.t) * _still_down(pause, seen.start_t)


def with_card_in_hand(account: Account, story: Story, pause: Break, seen: Appearance) -> Account:
    """The first such card begins the break."""
    on_pads = model.HANDS_ON_PADS_MID_TRICK if 0 < story.reach < 4 else model.HANDS_ON_PADS
    score = account.log if account.in_break else account.log + log(model.BREAK_CHANCE * on_pads)
    hands = (*pause.hands[: seen.seat - 1], seen, *pause.hands[seen.seat :])
    t = pause.t if pause.hands[seen.seat - 1] else seen.start_t
    piles = pause.piles | seen.just_lay << seen.seat
    return account._replace(log=score, in_break=Break(t, hands, piles, pause.mixed))


def with_played_card(account: Account, pause: Break, seen: Appearance) -> Account:
    """Each pad pays once. A hand may well be put on a card that lies, but hardly on one that has just gone."""
    if pause.mixed >> seen.seat & 1 or not pause.hands[seen.seat - 1]:
        return account
    lay = any(each.card == seen.card and each.is_firm(seen.start_t) for each in account.on_table)
    score = account.log + log(model.HAND_ON_A_PLAY if lay else model.PLAYED_IN_A_HAND)
    return account._replace(log=score, in_break=pause._replace(mixed=pause.mixed | 1 << seen.seat))


def expects_piles(ranked: Iterable[tuple[float, Account]]) -> bool:
    """There may be a break in which cards of the hands come and go on several pads."""
    piles = [(chance, account.in_break.piles.bit_count()) for chance, account in ranked if account.in_break]
    return any(sum(chance for chance, on in piles if on >= pads) > enough for pads, enough in model.TO_EXPECT_PILES)


def ends_per_s(pause: Break, waited_s: float, now_t: float) -> float:
    """The density of the next play, which mostly comes soon after the hands have been picked up."""
    soon = model.HANDS_UP.density(min(_clear_s(pause, now_t)) + model.CLOCK_S)
    return model.BREAK.density(waited_s) * _still_down(pause, now_t) + model.BREAK.longer(waited_s) * soon


def goes_on(pause: Break, waited_s: float, now_t: float) -> float:
    """The chance that the next play has not come yet."""
    return model.BREAK.longer(waited_s) * _still_down(pause, now_t)


def _still_down(pause: Break, now_t: float) -> float:
    """The chance that its hands have gone unread for as long as they have."""
    return prod(max(model.HAND_MOVED, model.HAND_UNREAD.longer(s)) for s in _clear_s(pause, now_t))


def _clear_s(pause: Break, now_t: float) -> list[float]:
    return [each.away_s(now_t) for each in pause.hands if each]
