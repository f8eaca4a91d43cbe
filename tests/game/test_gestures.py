from itertools import pairwise

import pytest

from tests.support.table import CLEAN, Table

HIDES_A_REVOKE = ("1: AH 10H 7H 8S", "1: 7D AD 8D 9D", "2: QC 7C")
LEFT_WITH_SEAT_4 = ("8H", "10C", "JD", "JC", "KD", "QS")


@pytest.fixture
def table():
    table = Table()
    table.play(*CLEAN[:2], "1: 7D AD")
    return table


def test_a_control_card_counts_once_after_two_seconds_alone_on_a_pad(table):
    table.seat(4).lays("undo")
    table.wait(1.9)
    assert table.trick == ["7D", "AD"]

    table.wait(5)
    table.seat(4).reader_loses_it(ms=400)
    table.wait(5)
    assert table.trick == ["7D"]


def test_a_control_card_that_is_brushed_past_or_lies_among_cards_does_nothing(table):
    table.seat(4).taps("new-match", ms=1500)
    table.seat(1).lays("misdeal")
    table.wait(10)

    assert (table.trick, table.deal["end"]) == (["7D", "AD"], "open")


def test_a_control_card_left_lying_through_a_power_cut_does_not_count_again(table):
    table.seat(4).lays("undo")
    table.wait(3)
    table.power_cut()
    table.wait(10)

    assert table.trick == ["7D"]


def test_a_control_card_left_on_a_pad_does_not_count_again_each_time_a_trick_is_gathered_off_it(table):
    table.seat(3).lays("undo")
    table.wait(3)
    table.seat(2).lifts("AD")
    table.play("1: _ 10D 8D")
    table.seat(3).lifts("8D")
    table.wait(3)

    assert [event["why"] for event in table.told("corrected")].count("undo") == 1


def test_a_control_card_counts_again_once_it_has_been_lifted(table):
    for _ in range(2):
        table.seat(4).taps("undo", ms=2200)
        table.wait(5)

    assert table.lines == CLEAN[:2]


def test_a_control_card_counts_once_on_a_reader_that_loses_it_for_seconds(table):
    for gap_s in (1, 3, 4.5, 2):
        table.seat(4).taps("undo", ms=2500)
        table.wait(gap_s)

    assert table.trick == ["7D"]


def test_a_control_card_counts_once_when_a_neighbours_reader_sees_it_too(table):
    table.seat(4).lays("undo")
    table.wait(1.2)
    table.seat(3).lays("undo")
    table.wait(3)
    table.seat(4).lifts("undo")
    table.wait(10)

    assert table.trick == ["7D"]


def test_a_reader_that_fails_under_a_control_card_does_not_hold_it_down(table):
    table.seat(4).lays("new-match")
    table.seat(4).reader_fails()
    table.wait(5)

    assert table.trick == ["7D", "AD"]


@pytest.fixture
def caught():
    table = Table(boasting=False, trump_lead="anyone")
    table.play_deal(HIDES_A_REVOKE)
    assert table.score == (2, 0)
    table.do("show-hand", seat=4)
    assert table.lights.show_again == {4}
    return table


def test_a_hand_shown_card_by_card_proves_the_revoke_that_a_catch_hid(caught):
    for card in LEFT_WITH_SEAT_4:
        caught.seat(4).taps(card, ms=500)
        caught.wait(1)

    assert [(event["seat"], event["trick"], event["proof"]) for event in caught.told("offence")] == [(4, 1, "hand")]
    assert (caught.score, caught.state["showing"], len(caught.state["deals"])) == ((4, 0), None, 1)


def test_a_thrown_pile_proves_nothing(caught):
    for pair in pairwise(LEFT_WITH_SEAT_4):
        for cards in (pair, pair[:1], ()):
            caught.seat(4).shows(*cards)
            caught.wait(ms=400)
    caught.wait(200)

    assert (caught.told("offence"), caught.score, caught.state["showing"]) == ([], (2, 0), None)
