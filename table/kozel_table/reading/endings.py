"""How a deal can end after a play: played out, stopped by the rules, thrown in, or as no deal of Kozel."""

from collections.abc import Iterator
from dataclasses import replace
from math import exp, log

from kozel_engine import TrickFacts
from kozel_engine._cards import PACK_POINTS
from kozel_table.reading import model
from kozel_table.reading.account import Account, Ending, How
from kozel_table.reading.pads import Appearance
from kozel_table.reading.people import People
from kozel_table.reading.premise import BIT
from kozel_table.reading.story import Story

_LEAST_TRICKS = 2
"""A deal that is given up sooner is forgotten."""
_LEAST_OTHER_CARDS = 14


def with_endings(people: People, account: Account, least: float) -> Iterator[Account]:
    """An account that has just taken a play: as it goes on, if it can, and as it ends here."""
    story, t = account.story, account.last_t
    if story is None:
        left = len(people.rules.pack) - (account.other_game.played.bit_count() if account.other_game else 0)
        yield from [account] * bool(left)
        if account.is_dealing():
            yield _ended(account, model.SLOW_DEALING_STOPS if left > 4 else 0.5, None, account.next_leader)
        elif len(people.rules.pack) - left >= _LEAST_OTHER_CARDS:
            yield _ended(account, model.OTHER_GAME_STOPS if left > 4 else 0.5, Ending(How.UNREADABLE, None, t), None)
        else:
            yield _ended(account, model.LAYING_OUT_STOPS, None, account.next_leader)
    elif people.is_stopped(account, story) and not account.playing_on:
        chance = people.rest_unread(account, story, story.reach)
        moved = (seen.card for _, seen in account.moved if story.catch and seen.card in story.premise.mate)
        ending = Ending(How.STOPPED, story, t, unread=next(moved, None))
        yield from [account] * bool(story.short(story.reach))
        yield _ended(account, chance * (1 - model.PLAYED_ON), ending, story.premise.leader % 4 + 1)
        if story.missing or not story.is_last_trick():
            score = account.log + log(chance * model.PLAYED_ON)
            yield account._replace(log=score, endings=_with(account, ending), playing_on=True)
    else:
        yield from [account] * bool(story.missing or not story.is_last_trick())
        for each in _endings(people, account, story, least):
            if each[0] > least:
                yield _ended(account, *each)


def ended_unseen(people: People, account: Account) -> Iterator[Account]:
    """Readers are out, so the last trick's missing cards have become likelier to go unread."""
    if (story := account.story) and story.missing and story.is_last_trick():
        chance = model.UNREAD_WHILE_OUT ** len(story.missing)
        if all(seat in people.pads.out_since_t for seat in story.short()):
            ending = Ending(How.PLAYED, story, account.last_t, account.on_table)
            yield _ended(account, chance * model.LIFTED_EARLY, ending, story.premise.leader % 4 + 1)


def is_still_held(account: Account, seen: Appearance) -> bool:
    """The rules have ended the deal with this card in a hand, and nobody has had the time to notice."""
    return seen.start_t - account.last_t < model.NOTICING_S and bool(_left_in_hands(account) & BIT[seen.card])


def thrown_down(account: Account, seen: Appearance) -> float:
    """The rate at which this card comes as one of the few that were left in the hands when the rules ended the deal."""
    if not (left := _left_in_hands(account)) & BIT[seen.card] or seen.entered:
        return 0.0
    ending = account.endings[-1]
    is_few = ending.story and left.bit_count() < ending.story.premise.pack.bit_count() / 2
    is_new = all(each.start_t <= ending.t for each in seen.before)
    return model.HAND_THROWN.rate(seen.start_t - ending.t) / left.bit_count() if is_few and is_new else 0.0


def _left_in_hands(account: Account) -> int:
    """With the card that made a catch unread, since that too may only have been held."""
    ending = account.endings[-1] if account.endings else None
    if not (ending and ending.story and ending.how is How.STOPPED):
        return 0
    return ending.story.unplayed() | BIT.get(ending.unread or "", 0)


def _endings(
    people: People, account: Account, story: Story, least: float
) -> Iterator[tuple[float, Ending | None, int | None]]:
    """Each with its chance, and the next deal's leader if the lead passes on."""
    t, on_table, leader = account.last_t, account.on_table, story.premise.leader % 4 + 1
    rest = people.rest_unread(account, story)
    if story.is_last_trick():
        yield rest, Ending(How.PLAYED, story, t, on_table), leader
    elif account.playing_on:
        yield model.PLAYING_ON_STOPS * (rest + model.PLAYING_ON_STOPS), None, leader
    elif rest * model.THROWN_IN_WHEN_SETTLED > least:
        ending = Ending(How.THROWN_IN, story, t, on_table) if story.number >= _LEAST_TRICKS else None
        yield rest * _thrown_in_chance(story), ending, leader if _is_won(story) else None
        if story.left - story.width == 1 and rest * model.FIRST_TRICK_UNSEEN > least:
            for whole, chance in _with_outer_trick(story, people.first_trick_unseen(account)):
                yield rest * chance * exp(whole.log - story.log), Ending(How.PLAYED, whole, t, on_table), leader
    if account.playing_on:
        return
    if story.reach < 4 and not story.is_last_trick() and rest < 0.5 and least < model.THROWN_IN_MID_TRICK:
        # The cards of the trick that was begun go back into the hands.
        ending = Ending(How.THROWN_IN, story.before, t, on_table) if story.number > _LEAST_TRICKS else None
        yield model.THROWN_IN_MID_TRICK, ending, None
    if story.missing and people.rules.catch == "ends-deal" and (story.played & story.premise.mates).bit_count() == 1:
        for caught, card in _unread_catches(story):
            chance = people.rest_unread(account, story, caught.reach) * exp(caught.log - story.log)
            yield chance, Ending(How.STOPPED, caught, t, on_table, card), leader


def _is_won(story: Story) -> bool:
    return max(story.banks) + story.points > PACK_POINTS // 2


def _thrown_in_chance(story: Story) -> float:
    if not _is_won(story):
        return model.THROWN_IN
    return model.THROWN_IN_WHEN_SETTLED if story.is_settled() else model.THROWN_IN_WHEN_WON


def _with_outer_trick(story: Story, first_unseen: float) -> Iterator[tuple[Story, float]]:
    """For one that is a trick short: its leader took an unseen first trick, or the last went unseen."""
    facts, gaps = story.facts(whole=True), ((None,),) * 4
    earlier = replace(facts, tricks=(TrickFacts(facts.leader, gaps), *facts.tricks))
    yield Story.of(story.premise, earlier), first_unseen
    for taker, chance in story.takers().items():
        yield story.next_trick(taker).unseen(), model.LAST_TRICK_UNSEEN * chance


def _with(account: Account, ending: Ending) -> tuple[Ending, ...]:
    return (*account.endings, account.stamped(ending))


def _ended(account: Account, chance: float, ending: Ending | None, leader: int | None) -> Account:
    endings = _with(account, ending) if ending and not account.playing_on else account.endings
    return Account(
        account.log + log(chance), account.labels, account.busy, None, account.last_t, account.answer_s, endings,
        leader, face_up=account.face_up, played_on_t=account.played_on_t,
    )  # fmt: skip


def _unread_catches(story: Story) -> Iterator[tuple[Story, str]]:
    """For a story in which just one of the two cards has been played."""
    for at, cards in enumerate(story.plays):
        for card in cards:
            if mate := story.premise.mate.get(card):
                for place in {place for place, _ in story.missing if (place - at) % 2}:
                    if max(at, place) >= story.reach - 1 and story.has_room(place, mate):
                        yield story.with_card(place, mate), mate
