"""What the players do next: where a card can belong in the deal, and the chance that it came then."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from math import exp, log

from kozel_engine import Rules
from kozel_table.messages.inputs import SEATS
from kozel_table.messages.state import Offences
from kozel_table.reading import breaks, model, other_game, tempo
from kozel_table.reading.account import Account, Overtaken, as_read
from kozel_table.reading.habits import Habits
from kozel_table.reading.pads import Appearance, Pads
from kozel_table.reading.premise import BIT
from kozel_table.reading.story import Story

_LIKELIEST_CARD = 0.2
"""Few cards are likelier. It only saves the work of placing those that would be dropped."""
_MORE_UNREAD = 0.1
"""Likewise: the most that being late, and a gap in the trick before, add to the chance that a seat is passed over."""


class People:
    def __init__(
        self,
        rules: Rules,
        habits: Habits,
        pads: Pads,
        stand_in: Mapping[int, int],
        waived: Offences,
        muted: Collection[int],
        catch_play: tuple[int, str] | None = None,
    ) -> None:
        """`catch_play`: the seat and the card that ended the last deal."""
        self._catch_play = catch_play
        self.rules, self.habits, self.pads, self.stand_in = rules, habits, pads, stand_in
        self._size, self._late_chance = rules.hand_size, habits.late_chance()
        self.waived, self._muted, self._unread_chances = waived, muted, habits.unread_chances()

    def is_stopped(self, account: Account, story: Story) -> bool:
        """The rules end the deal here."""
        if story.catch and self.rules.catch == "ends-deal":
            return True
        if not self.rules.offence_ends_deal or story.offences <= self.waived:
            return False
        return not as_read(story, account.moved).offences <= self.waived

    def _reopens(self, account: Account, story: Story, seen: Appearance) -> bool:
        """Whether this play in a deal that has ended is a reason to take that up again."""
        if account.endings or self.is_stopped(account, story):
            return False
        # Cards that are shown round after a true catch can pass for a trick, but hardly for two, nor repeat its play.
        plays = [(each.seat, each.card) for each in (*account.plays, seen)]
        return not self._catch_play or len(plays) >= len(SEATS) * (1 if self._catch_play in plays else 2)

    def _misses_pad(self, account: Account, story: Story) -> Sequence[float]:
        """The chance for each seat. Gaps say nothing of a seat whose reader has been out."""
        gaps, was_out = story.gaps, self.pads.was_out
        if self.pads.ever_out and any(gaps):
            gaps = tuple([0 if was_out(seat, account.start_t) else count for seat, count in enumerate(gaps, 1)])
        return self._unread_chances(gaps, self._size - story.left)

    def unread(self, account: Account, story: Story) -> Sequence[float]:
        """For each seat, the chance that its next card is never read."""
        if not self.pads.ever_out:
            return self._unread_chances(story.gaps, self._size - story.left)
        # A late card gets back what was paid for passing it over, whatever the readers have done since.
        paid = dict(account.overtaken) if account.story and account.story.number == story.number else {}
        since_t, was_out = min(account.trick_t, account.last_t), self.pads.was_out
        return [
            paid.get(seat) or (self._unread_if_out(account, story, seat, each) if was_out(seat, since_t) else each)
            for seat, each in enumerate(self._misses_pad(account, story), 1)
        ]

    def _unread_if_out(self, account: Account, story: Story, seat: int, chance: float) -> float:
        """`chance`: if its reader has been working."""
        was = account.story
        still_to_come = was and (story.number > was.number or (seat - was.leader) % 4 >= was.reach)
        if not self.pads.was_out(seat, account.last_t if still_to_come else account.trick_t) or seat in self.stand_in:
            return chance
        if self.pads.were_off(account.last_t):
            lying = [seen.seat for seen in account.on_table if seen.lost_t is None]
            out = self.pads.out_since_t
            waited = self._muted or any(each not in out or len(out) == len(SEATS) for each in lying)
            return chance if waited else model.UNREAD_WHILE_OFF
        if account.last_t - self.pads.out_since_t.get(seat, account.last_t) >= model.DEAD_AFTER_S:
            # Its cards go to a neighbour's pad, or else they do not.
            return (story.gaps[seat - 1] + model.UNREAD_WHILE_OUT) / (self._size - story.left + 1)
        return max(chance, model.UNREAD_WHILE_OUT)

    def moved(self, account: Account, seat: int, pad: int) -> float:
        """The chance that the seat's next card is read on this other pad."""
        times = sum((by, seen.seat) == (seat, pad) for by, seen in account.moved) if account.moved else 0
        plays = self._size - account.story.left if account.story else 0
        return self.habits.seats[seat - 1].moved_chance(pad, times, plays)

    def _late(self, story: Story) -> float:
        return self._late_chance + model.LAST_CARDS_AT_ONCE * (story.left == 1)

    def passed_over(self, account: Account, story: Story, seats: Sequence[int]) -> tuple[float, Overtaken]:
        """The chance that these seats' cards are unread or late, and what the account has to keep of that."""
        if not seats:
            return 1.0, ()
        unread, late, chance = self.unread(account, story), self._late(story), 1.0
        for seat in seats:
            chance *= unread[seat - 1] + late
        return chance, tuple([(seat, unread[seat - 1]) for seat in seats])

    def rest_unread(self, account: Account, story: Story, places: int = 4) -> float:
        """The chance that no more cards come to these places. Those that were passed over have paid their share."""
        if not story.missing:
            return 1.0
        unread, chance = self.unread(account, story), 1.0
        for place, seat in story.missing:
            if place < places:
                own = unread[seat - 1]
                chance *= own / (own + self._late(story)) if place < story.reach - 1 else own
        return chance if story.reach else max(chance, model.TRICK_UNSEEN)

    def first_trick_unseen(self, account: Account) -> float:
        """The chance of that, and that a given seat took it."""
        was_off = self.pads.were_off_since_the_opening(account.start_t) and not self.pads.were_off(account.start_t)
        return (model.FIRST_TRICK_WHILE_OFF if was_off else model.FIRST_TRICK_UNSEEN) / len(SEATS)

    def lifted(self, account: Account) -> list[Appearance]:
        """The plays of its trick that lay on their pads, and are gone."""
        return [seen for seen in account.on_table if seen.lost_t and (seen.seat, seen.card) in self.pads.lifted]

    def waiting(self, account: Account, now_t: float) -> float:
        """The chance that its next play has not come yet."""
        story, waited_s = account.story, tempo.since_last_play_s(account, now_t)
        if account.other_game:
            return other_game.still_waiting(account.other_game, waited_s)
        if story is None:
            return model.NEXT_DEAL.longer(waited_s)
        if account.in_break:
            return breaks.goes_on(account.in_break, waited_s, now_t)
        whole = not story.missing or story.missing[-1][0] < 3
        chance = tempo.still_waiting(waited_s, account.answer_s, whole)
        if story.left <= story.width:
            chance = model.LAST_CARD_LATE.longer(waited_s) if whole else chance
            chance *= 1 - self.rest_unread(account, story)
        if not whole and self.pads.lifted and (lifted := self.lifted(account)):
            chance *= max(model.LIFTED_EARLY ** min(2, len(lifted)), self.rest_unread(account, story))
        return chance

    def plays(self, account: Account, story: Story, seat: int, seen: Appearance, least: float) -> Iterator[Account]:
        """Each way in which the card can be that seat's play in the deal. None that is less likely than `least`."""
        least /= _LIKELIEST_CARD
        yield from self._in_this_trick(account, story, seat, seen, least)
        if story.before and story.before.missing:
            yield from self._in_the_trick_before(account, story, story.before, seat, seen)
        if not account.boasts:
            yield from self._in_a_later_trick(account, story, seat, seen, least)
            return
        # A card that cannot join this lead may be of its suit with another trump.
        is_odd = not (story.premise.single or story.has_room(0, seen.card)) and (seat, 1) == (story.leader, story.reach)
        for each in account.by_boast() if is_odd or self.rest_unread(account, story) > least else ():
            if each.story and (own_least := least * exp(account.log - each.log)) < 1 / _LIKELIEST_CARD:
                yield from self._in_this_trick(each, each.story, seat, seen, own_least) if is_odd else ()
                yield from self._in_a_later_trick(each, each.story, seat, seen, own_least)

    def _in_this_trick(
        self, account: Account, story: Story, seat: int, seen: Appearance, least: float
    ) -> Iterator[Account]:
        place = (seat - story.leader) % 4
        if story.has_room(place, seen.card) and (
            place < story.reach or account.playing_on or not self.is_stopped(account, story)
        ):
            lying, chance = account, 1.0
            if place >= story.reach and (lifted := self.lifted(account)):
                lying = account._replace(on_table=tuple(each for each in account.on_table if each not in lifted))
                chance = model.LIFTED_EARLY ** min(2, len(lifted))
            yield from self._placed(lying, story, place, seen, chance, 0, 0, least)

    def _in_the_trick_before(
        self, account: Account, story: Story, before: Story, seat: int, seen: Appearance
    ) -> Iterator[Account]:
        """The next lead has overtaken it. The account gets back what it paid for the card's going unread."""
        plays, place = account.plays, (seat - before.leader) % 4
        ahead = sum(not BIT[each.card] & before.played for each in plays[-len(SEATS) :])
        is_next = 0 < before.reach == place and story.plays[0] and not story.plays[(seat - story.leader) % 4]
        if not (is_next and 0 < ahead < len(plays)) or seen.entered or account.playing_on:
            return
        if self.pads.was_out(seat, account.start_t):
            return
        if (new := story.with_card_before(before, seat, seen.card)).catch != story.catch:
            return
        chance = self._late_chance * model.LATE_PAST_A_LEAD * model.LATER ** (ahead - 1)
        chance *= tempo.late(model.LATE_CARD, tempo.since_last_play_s(account, seen.start_t))
        chance *= new.chance_of_leads() / story.chance_of_leads() / self.unread(account, before)[seat - 1]
        if not BIT[plays[-1].card] & before.played:
            lead_s = plays[-ahead].start_t - plays[-ahead - 1].start_t
            chance *= tempo.if_led_early(lead_s + model.CLOCK_S, account.answer_s, 1 + len(SEATS) - place)
        if seen.before and seat not in story.premise.held:
            chance *= self.pads.held_by(seat, seen.before, account.start_t, seen.start_t)
        yield account._replace(
            log=account.log + log(chance) + new.log - story.log,
            story=new,
            last_t=seen.start_t,
            face_up=account.face_up | BIT[seen.card],
            plays=(*plays, seen),
            in_break=None,
            in_view=0,
        )

    def _in_a_later_trick(
        self, account: Account, story: Story, seat: int, seen: Appearance, least: float
    ) -> Iterator[Account]:
        chance, skipped, tricks = 1.0, 0, 0
        while story.left > story.width > 0:
            chance *= self.rest_unread(account, story)
            if chance < least or (not (tricks or account.playing_on) and self.is_stopped(account, story)):
                return
            skipped, tricks, takers = skipped + 4 - story.reach, tricks + 1, story.takers()
            likeliest, unread = max(takers, key=takers.__getitem__), self.unread(account, story)
            for leader, led in ({seat: model.WRONG_LEAD} | takers).items():
                place = (seat - leader) % 4
                most = chance * led
                for at in range(place):
                    most *= _MORE_UNREAD + unread[(leader + at - 1) % 4]
                if most > least and most * self._comes_per_s(account, seen, 1 + skipped + place, tricks) > least:
                    after = story.next_trick(leader, leader if leader in takers else likeliest)
                    yield from self._placed(account, after, place, seen, chance * led, skipped, tricks, least)
            # A whole trick may have gone by unseen, unless the table was needed to call a seat's cards.
            if (unseen := chance * model.TRICK_UNSEEN) > least:
                turns = skipped + len(SEATS) + 1
                waited_s = tempo.since_last_play_s(account, seen.start_t)
                unseen *= sum(tempo.coming(waited_s, account.answer_s, turns, tricks + 1))
            in_the_dark = self.pads.was_out(seat, account.last_t) and (tricks == 1 or story.has_begun())
            if self._muted or not (unseen > least or in_the_dark):
                return
            story, chance = story.next_trick(likeliest).unseen(), chance * takers[likeliest]

    def _is_untimed(self, account: Account, seen: Appearance) -> bool:
        return seen.found or self.pads.were_off(account.last_t)

    def _comes_per_s(self, account: Account, seen: Appearance, turns: int, tricks: int) -> float:
        """The density of a play at this moment, so many turns and ends of tricks after the last."""
        waited_s = tempo.since_last_play_s(account, seen.start_t)
        usual, after_a_break = tempo.coming(waited_s, account.answer_s, turns, tricks)
        if account.in_break:
            usual, after_a_break = 0.0, breaks.ends_per_s(account.in_break, waited_s, seen.start_t)
        return after_a_break + (max(usual, model.UNTIMED_PER_S) if self._is_untimed(account, seen) else usual)

    def _placed(
        self, account: Account, story: Story, place: int, seen: Appearance, chance: float, skipped: int, tricks: int,
        least: float,
    ) -> Iterator[Account]:  # fmt: skip
        """`skipped` unread plays and the ends of `tricks` tricks lie between the last play and this trick."""
        seat, answer_s, waited_s = story.seat(place), account.answer_s, tempo.since_last_play_s(account, seen.start_t)
        read, overtaken = 1 - self._misses_pad(account, story)[seat - 1], () if tricks else account.overtaken
        if place < story.reach - 1:
            ahead = sum(map(bool, story.plays[place + 1 :]))
            is_missed = ahead > 1 and not (story.plays[place] or story.catch)
            wait = model.LATER_CARD if is_missed else model.LATE_CARD
            in_a_row = place and account.on_table and account.on_table[-1].card in story.plays[place - 1]
            late = (
                (model.ALSO_LATE if in_a_row else self._late_chance)
                * model.LATER ** (ahead - 1)
                * tempo.late(wait, waited_s)
            )
            if story.left == 1:
                first_t = account.on_table[0].start_t if account.on_table else account.trick_t
                late += model.LAST_CARDS_AT_ONCE * model.AT_ONCE.density(seen.start_t - first_t + model.CLOCK_S)
            chance *= model.UNTIMED_PER_S if seen.found else late / self.passed_over(account, story, [seat])[0]
        elif place == story.reach - 1:
            chance *= model.SAME_PLAY.density(waited_s) * read
        else:
            seats = [each for at, each in story.missing if story.reach - 1 <= at < place]
            turns, (passed, more) = 1 + skipped + place - story.reach, self.passed_over(account, story, seats)
            chance, overtaken = (
                chance * self._comes_per_s(account, seen, turns, tricks) * read * passed,
                overtaken + more,
            )
            if chance < least:
                return
            if story.is_left_lying(place, seen.onto):
                # The second trick tells play from dealing. Later on, won tricks that are parked would blur the habit.
                chance *= self.habits.left_lying_chance() if story.number == 2 else model.LEFT_LYING
            if turns == 1 and not (tricks or account.in_break or self._is_untimed(account, seen)):
                answer_s *= min(4.0, max(0.25, waited_s / answer_s)) ** (
                    1 / min(model.TEMPO_MEMORY, 1 + 3 * story.number)
                )
        if len(story.plays[place]) >= story.width > 0:
            # The trick is wider than it seemed, so each play before the last was passed over with a card to come.
            passed, more = self.passed_over(account, story, [story.seat(at) for at in range(story.reach - 1)])
            chance, overtaken = chance * passed, overtaken + more
        if chance < least:
            return
        new = story.with_card(place, seen.card)
        if seen.before and seat not in story.premise.held:
            chance *= self.pads.held_by(seat, seen.before, account.start_t, seen.start_t)
        yield Account(
            account.log + log(chance) + new.log - story.log,
            account.labels,
            account.busy,
            new,
            seen.start_t,
            answer_s,
            account.endings,
            None,
            seen.start_t if story.number == 1 else account.start_t,
            (account.last_t if place else seen.start_t) if tricks else account.trick_t,
            (seen,) if tricks else (*account.on_table, seen),
            account.face_up | (0 if account.playing_on else BIT[seen.card]),
            account.playing_on,
            None,
            seen.start_t if account.playing_on and self._reopens(account, story, seen) else account.played_on_t,
            account.moved,
            (*account.plays, seen),
            account.boasts,
            overtaken,
        )
