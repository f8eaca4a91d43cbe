"""What the benchmarks' other habits are built with."""

import random

from benchmarks.habits import HELD_OUT, OTHER_HABITS, TUNED_ON, UNREADABLE
from benchmarks.stays import Stays
from kozel_table.simulation import Evening, habits_of


def test_no_habit_hides_another_of_the_same_name():
    assert len(OTHER_HABITS) == len(TUNED_ON) + len(HELD_OUT) + len(UNREADABLE)


def test_a_play_keeps_to_its_card_through_the_pauses_that_are_put_in_before_it():
    stays = Stays(Evening(1, habits_of("tidy")).play_match(max_deals=1), random.Random(1))
    apart_s = []
    for play in stays.plays():
        stays.pause(play.t - 0.01, 60)
        apart_s.append(min(abs(stay.from_t - play.t) for stay in stays.all if stay.card == play.card))

    assert len(apart_s) > 8
    assert max(apart_s) < 0.2
