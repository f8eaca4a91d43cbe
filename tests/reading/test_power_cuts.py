"""A card can go unread while the table is off, but that makes no card likelier to have come out of turn."""

import pytest

from tests.support.table import CLEAN, Table, turns_of

QUEEN_LED = ("2: AD 8D AH 9D", "2: 10D 10C AS KD", "2: QC QD JS 7C")


@pytest.mark.parametrize("pace_s", [0.4, 0.8])
def test_a_power_cut_after_every_card_of_a_trick_leaves_each_in_its_place(pace_s):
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
