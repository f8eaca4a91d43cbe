"""What a card can be as the first play after a deal: of that deal after all, of the next, or of another game."""

from collections.abc import Callable, Iterator
from functools import lru_cache
from math import exp, log

from kozel_table.reading import model, other_game, tempo
from kozel_table.reading.account import Account, Boasts, How, OtherGame
from kozel_table.reading.opening import Openings
from kozel_table.reading.pads import Appearance
from kozel_table.reading.people import People
from kozel_table.reading.premise import BIT
from kozel_table.reading.story import Story

_MOST_UNSCORED = 2
"""A deal that was thrown in waits for the next to show it, and one that a catch cuts short may not be enough."""
_WORTH_A_FIRST_TRICK = 4.0
"""An unseen one is tried for a seat so many times likelier to lead. Else it waits until the deal is a trick short."""

Deals = Callable[[float, int | None], Openings]
"""By the time of the last play, and the seat whose turn it is."""


def plays(
    people: People, account: Account, seat: int, seen: Appearance, least: float, deals: Deals
) -> Iterator[Account]:
    """None that is less likely than `least`."""
    if (resumed := _resumed(account)) and resumed.story and not resumed.story.played & BIT[seen.card]:
        yield from people.plays(resumed, resumed.story, seat, seen, least / model.RESUMED)
    t, bit, cards = seen.start_t, BIT[seen.card], len(people.rules.pack)
    # The game's clock does not show how long the table was off.
    least_s = model.NEXT_DEAL.median_s if people.pads.were_off(account.last_t) else 0.0
    begins = model.NEXT_DEAL.density(max(least_s, tempo.since_last_play_s(account, t)))
    least *= cards / 2 / begins
    if least > 1 or len(account.endings) > _MOST_UNSCORED:
        return
    score, before = account.log + log(begins), account.face_up * bool(account.endings)
    now = account._replace(last_t=t, start_t=t, face_up=before | bit)
    if least < model.OTHER_GAME / 4 and not seen.entered:
        yield now._replace(log=score + log(model.OTHER_GAME / 4 / cards), other_game=OtherGame(bit, seat))
    openings = deals(account.last_t, account.next_leader)
    chance = people.habits.slow_dealing_chance() * other_game.dealt_first(seat, account.next_leader)
    if least < chance and not seen.entered and not any(blank.premise.hands for blank, _ in openings[seat][1]):
        dealing = OtherGame(bit, seat, dealt_s=model.SLOWLY_DEALT.median_s)
        yield now._replace(log=score + log(chance / cards), other_game=dealing, face_up=before)
    trick_t = max(t - model.GATHERING_S * 4, people.pads.last_spare_t(people.rules.pack))
    now = now._replace(log=score, next_leader=None, trick_t=trick_t, on_table=(seen,), plays=(seen,))
    yield from _new_deals(people, now, seat, seen.card, openings, least)


def _resumed(account: Account) -> Account | None:
    """Whatever looked like hands thrown in, the deal goes on."""
    if not account.endings or (ending := account.endings[-1]).how is not How.THROWN_IN or ending.t < account.last_t:
        return None
    return account._replace(
        log=account.log + log(model.RESUMED), story=ending.story, endings=account.endings[:-1], next_leader=None,
        start_t=ending.start_t, trick_t=ending.t, plays=ending.plays, moved=(*ending.moved, *account.moved),
    )  # fmt: skip


def _new_deals(
    people: People, now: Account, seat: int, card: str, openings: Openings, least: float
) -> Iterator[Account]:
    """The card is the first that is read. It may lead to the second trick."""
    unseen = people.first_trick_unseen(now)
    for leader, (odds, boasts) in openings.items():
        blank, place = boasts[0][0], (seat - leader) % 4
        passed, overtaken = people.passed_over(now, blank, blank.short(place))
        if (chance := odds * passed) > least:
            story, of_card, shares = _with_first_card(boasts, place, card)
            yield now._replace(log=now.log + log(chance * of_card), story=story, boasts=shares, overtaken=overtaken)
        for blank, share in boasts if odds > _WORTH_A_FIRST_TRICK * openings[seat][0] else ():
            if (chance := odds * unseen * share) > least:
                story = blank.unseen().next_trick(seat).with_card(0, card)
                yield now._replace(log=now.log + log(chance) + story.log, story=story)


@lru_cache(maxsize=32)
def _with_first_card(boasts: Boasts, place: int, card: str) -> tuple[Story, float, Boasts]:
    """The likeliest story, the card's chance with any boast, and the shares by which that story stands for all."""
    stories = {blank.with_card(place, card): share for blank, share in boasts}
    chances = {story: share * exp(story.log) for story, share in stories.items()}
    best, total = max(chances, key=chances.__getitem__), sum(chances.values())
    return best, total, tuple((blank, share * exp(best.log) / total) for blank, share in boasts)
