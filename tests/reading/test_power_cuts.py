"""What the table makes of the time that it was off."""

import pytest

from tests.support.table import CLEAN, Table, passed_on, turns_of

QUEEN_LED = ("2: AD 8D AH 9D", "2: 10D 10C AS KD", "2: QC QD JS 7C")


@pytest.mark.parametrize("pace_s", [0.4, 0.8])
def test_a_power_cut_after_every_card_of_a_trick_leaves_each_in_its_place(pace_s):
    """A card can go unread meanwhile, but that makes no card likelier to have come out of turn."""
    table = Table(strangers=True, boasting=False)
    table.play_deal(CLEAN)
    table.play(*QUEEN_LED[:2])
    table.power_cut()
    for seat, card in turns_of(QUEEN_LED[2:]):
        table.seat(seat).lays(card)
        table.wait(0.1)
        table.power_cut()
        table.wait(pace_s)
    table.wait(60)

    assert (table.lines, table.score) == (QUEEN_LED, (3, 0))


def test_a_deal_that_began_while_the_table_was_off_teaches_nothing_of_how_deals_begin():
    """Its six or its first lead may have gone unseen, and the next deals would be read by that mistake."""
    habits = []
    for is_cut in (False, True):
        table = Table(strangers=True)
        table.play_deal(CLEAN)
        before = table.game._scorer.deal.habits().passes_on_chance()
        if is_cut:
            table.power_cut()
        table.play_deal(passed_on(CLEAN, 2))
        habits.append(table.game._scorer.deal.habits().passes_on_chance() - before)

    assert habits[0] < 0 == habits[1]
