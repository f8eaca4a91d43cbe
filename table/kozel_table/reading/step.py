"""One step of the search: each thing that a new appearance can be, in each account."""

from collections.abc import Iterator, Sequence
from math import exp, log

from kozel_table.messages.inputs import SEATS
from kozel_table.reading import beginnings, breaks, model, other_game, retraction, tempo
from kozel_table.reading.account import Account, Break
from kozel_table.reading.beam import Beam
from kozel_table.reading.beginnings import Deals
from kozel_table.reading.endings import is_still_held, thrown_down, with_endings
from kozel_table.reading.noise import GLIMPSE, HAND, IDLE, JUST_OVER, PLAY, PLAYED_CARD, PUT_DOWN, TAKEN_BACK, Evidence
from kozel_table.reading.people import People
from kozel_table.reading.premise import BIT
from kozel_table.reading.story import Story

_WORTH_A_FLICKER = 0.003
"""To keep a pile cheap, a card that comes and goes is not tried in a next deal that is less likely than this."""
_WORTH_A_GUEST = 0.1
"""A seat that puts this share of its cards on another's pad is tried there even out of turn."""
_WORTH_A_SECOND_LOOK = 0.01
"""An account that is less likely does not doubt its past tricks."""
_WORTH_A_BREAK = 3e-4
"""No break begins in an account that is less likely, and none is kept that has become far less likely still."""


class Step:
    def __init__(self, beam: Beam, evidence: Evidence, people: People, deals: Deals, beside: int) -> None:
        """`beside`: the age of the last other card on its pad."""
        self._beam, self._evidence, self._seen = beam, evidence, evidence.seen
        self._people, self._deals, self._beside = people, deals, beside
        seen = evidence.seen
        self._seats = [seen.seat] if seen.entered else people.pads.users_of(seen.seat, seen.start_t, people.stand_in)
        usual = ((seat, habits.moved_chance(seen.seat, 0, 0)) for seat, habits in enumerate(people.habits.seats, 1))
        self._guests = {seat for seat, chance in usual if chance > _WORTH_A_GUEST}
        self._idle_per_s = sum(evidence.weights[IDLE])
        self._offends = {True: 0.0, False: 0.0, None: 0.0}
        """With known hands, the weight of the plays that are an offence, that are none, and that are out of turn."""

    def branch(self, account: Account, chance: float, scale: float) -> None:
        """`scale`: the logarithm of the weight of all the accounts."""
        seen, story, game, pause = self._seen, account.story, account.other_game, account.in_break
        if pause and chance < _WORTH_A_BREAK / 100:
            return
        waiting = log(chance + 1e-300) + scale - account.log
        if story and story.before and not story.before.played & BIT[seen.card]:
            self._add_plays_after(retraction.without_its_trick(account, story, story.before))
        if (story.played if story else game.played if game else 0) & BIT[seen.card]:
            if seen.entered:
                moved = ((seat, each) for seat, each in account.moved if (seat, each.card) != (seen.seat, seen.card))
                account = account._replace(moved=tuple(moved))
            elif story and chance > _WORTH_A_SECOND_LOOK and not (seen.returns and seen.flickers()):
                self._add_plays_after(retraction.without_card(account, story, seen))
            self._beam.add(breaks.with_played_card(account, pause, seen) if pause else account, PLAYED_CARD, waiting)
            return
        if not story:
            self._add_between_deals(account, waiting)
        elif not pause:
            self._add_in_a_deal(account, story, waiting)
        if story and (pause or (chance > _WORTH_A_BREAK and self._may_begin_a_break(story))):
            self._add_in_a_break(account, story)
        if seen.flickers() and chance < _WORTH_A_FLICKER and (account.endings or not story):
            return
        for after in self._plays(account):
            in_turn = after.story is not None and after.story.follows(story)
            is_own = after.moved is account.moved
            if in_turn and is_own and story and after.story and story.left > 1:
                shown = account._replace(last_t=seen.start_t, in_break=None, in_view=account.in_view | BIT[seen.card])
                self._beam.add(shown, TAKEN_BACK, 0.0, retraction.taken_back(account, story, after, after.story))
            if after.story and after.story.premise.hands and is_own and not account.playing_on:
                offends = (seen.seat, after.story.number) in after.story.offences
                self._offends[offends if in_turn else None] += exp(after.log - scale)
            self._add_play(after)

    def is_an_offence(self) -> bool:
        """By a known hand."""
        return self._offends[True] > self._offends[False] + model.LATE * self._offends[None]

    def _plays(self, account: Account) -> Iterator[Account]:
        people, seen, least = self._people, self._seen, self._beam.least(account)
        if account.other_game:
            if not seen.entered:
                yield other_game.with_play(account, account.other_game, seen, len(people.rules.pack))
            return
        for seat, each in self._players(account, least):
            own_least = least if each is account else self._beam.least(each)
            if each.story:
                yield from people.plays(each, each.story, seat, seen, own_least)
            else:
                yield from beginnings.plays(people, each, seat, seen, own_least, self._deals)

    def _players(self, account: Account, least: float) -> list[tuple[int, Account]]:
        """Whose play it may be. Another seat's only on its turn, or if that seat has used this pad before."""
        seen, players = self._seen, [(seat, account) for seat in self._seats]
        if seen.returns or seen.entered or account.playing_on:
            return players
        others = self._guests.union([seat for seat, each in account.moved if each.seat == seen.seat])
        others.update(self._due(account) if least < model.ON_ANOTHER_PAD else ())
        for seat in others.difference(self._seats):
            score = account.log + log(self._people.moved(account, seat, seen.seat))
            players.append((seat, account._replace(log=score, moved=(*account.moved, (seat, seen)))))
        return players

    def _due(self, account: Account) -> Sequence[int]:
        """The seats that may be to play, unless the card has come among others."""
        if account.story:
            turn = account.story.turn()
            return [turn] if turn and _held_as(account, self._beside) == GLIMPSE else []
        if self._evidence.lull_s < model.LONGEST_LULL_S:
            return []
        return [account.next_leader] if account.next_leader else SEATS

    def _add_play(self, after: Account) -> None:
        if (least := self._beam.least(after)) > 1:
            return
        for account in after.by_boast() if after.story and after.story.catch else (after,):
            for each in with_endings(self._people, account, least):
                self._beam.add(each, PLAY)

    def _add_plays_after(self, retracted: Account | None) -> None:
        if retracted and self._beam.least(retracted) < 1:
            for after in self._plays(retracted):
                self._add_play(after)

    def _add_in_a_deal(self, account: Account, story: Story, waiting: float) -> None:
        """It is in a hand, or one of the plays that went unread."""
        unread = story.passed_over() / story.unplayed().bit_count()
        if unread < 1:
            self._add_in_a_hand(account, waiting, log(1 - unread))
        if unread:
            self._beam.add(account, PLAYED_CARD, waiting, log(unread))

    def _add_in_a_hand(self, account: Account, waiting: float, change: float) -> None:
        seen, if_busy = self._seen, 1.0
        label = _held_as(account, self._beside)
        if account.story and label == GLIMPSE and not seen.flickers():
            if_busy = 4 * (model.BUSY_ON_TURN if account.story.turn() == seen.seat else (1 - model.BUSY_ON_TURN) / 3)
        change += log(tempo.hands_in_use(tempo.since_last_play_s(account, seen.start_t), account.answer_s))
        self._beam.add(account, label, waiting, change, if_busy)

    def _add_between_deals(self, account: Account, waiting: float) -> None:
        if account.other_game or is_still_held(account, self._seen):
            self._add_in_a_hand(account, waiting, 0.0)
        elif self._seen.start_t - account.last_t > model.SHUFFLING_S:
            self._beam.add(account, IDLE, waiting)
        else:
            thrown = thrown_down(account, self._seen)
            self._beam.add(account, JUST_OVER, waiting, log(1 + thrown / sum(self._evidence.weights[JUST_OVER])))

    def _may_begin_a_break(self, story: Story) -> bool:
        """The first cards that are dealt onto the pads could pass for plays, and the rest for hands."""
        return not self._seen.entered and (story.number > 1 or self._evidence.lull_s > model.SLOWEST_DEALING_S)

    def _add_in_a_break(self, account: Account, story: Story) -> None:
        """Once a team has won, each further hand that goes down may as well have been thrown in."""
        seen, waiting, pause = self._seen, self._people.waiting, account.in_break or Break()
        after = breaks.with_card_in_hand(account, story, pause, seen)
        per_s = breaks.next_hand_per_s(account, pause, seen) / story.unplayed().bit_count()
        goes_down = per_s > self._idle_per_s or not account.in_break
        label, change = (PUT_DOWN, log(per_s)) if goes_down else (IDLE, 0.0)
        self._beam.add(after, label, log(waiting(after, seen.start_t)), change)
        if per_s and account.in_break:
            stopped = after._replace(log=after.log - log(model.BREAK_CHANCE))
            for each in with_endings(self._people, stopped, model.THROWN_IN):
                if not each.story:
                    self._beam.add(each, label, log(waiting(each, seen.start_t)), change)


def _held_as(account: Account, beside: int) -> int:
    """The label of an unplayed card, which depends on that of the last other card on its pad."""
    return HAND if account.label(beside) >= GLIMPSE else GLIMPSE
