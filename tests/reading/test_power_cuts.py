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


@pytest.mark.parametrize("still_lying", [True, False])
def test_a_catch_across_a_power_cut_is_sure_only_if_the_first_of_its_cards_still_lies(table, still_lying):
    table.play(CLEAN[2], "2: QC")
    table.seat(2).cards *= still_lying
    table.power_cut(off_s=5)
    table.wait(2)
    table.seat(3).lays("7C")
    table.wait(60)

    assert (table.deal["end"], table.deal["sure"], table.score) == ("catch", still_lying, (2, 0))


def test_a_boast_that_was_changed_while_the_table_was_off_accuses_nobody():
    table = Table()
    table.seat(2).taps("6S", ms=1000)
    table.power_cut(off_s=5)
    table.wait(5)
    lines = ("2: AS 10S 9S 8S", "2: AC 7C JD JH", "3: AH KC 7H 8H", "4: AD 7D KD 8C", "3: 9H 7S KH 10H")
    table.play_deal((*lines, "2: QH QS QC 8D", "4: 9D 10D 10C JC", "3: 9C JS KS QD"))

    assert (table.deal["trump"], table.told("offence"), table.score) == ("C", [], (0, 1))
