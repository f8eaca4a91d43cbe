"""Play may stop at any card and for any time. Everybody only taps, so the pads are empty meanwhile."""

import pytest

from tests.support.table import CLEAN, UNSETTLED, Table, passed_on, turns_of

QUEEN_ESCAPES = (*CLEAN[:5], "1: KS QC JS JC", "2: KD 10D QD 7C", "1: 9S KC QS QH")
"""Seat 3 could have had the shamok, and plays straight after the queen."""


def play_with_a_pause(lines, cards, pause_s):
    table, turns = Table(strangers=True, boasting=False), turns_of(lines)
    table.tap(turns[:cards])
    table.wait(pause_s)
    table.tap(turns[cards:])
    table.wait(60)
    return table


def result(table):
    return table.lines, table.deal["end"], table.deal["sure"], len(table.state["deals"]), table.state["questions"]


@pytest.mark.parametrize("pause_s", [50, 400])
def test_long_thought_after_the_queen_is_no_catch_by_a_card_that_went_unread(pause_s):
    table = play_with_a_pause(QUEEN_ESCAPES, 22, pause_s)

    assert result(table) == (QUEEN_ESCAPES, "played", True, 1, [])
    assert (len(table.told("deal")), table.told("question")) == (1, [])


@pytest.mark.parametrize("cards", range(3, 32))
@pytest.mark.parametrize("lines", [QUEEN_ESCAPES, UNSETTLED], ids=["the queen escapes", "unsettled"])
def test_a_deal_is_read_whole_wherever_it_stops_for_an_hour(lines, cards):
    assert result(play_with_a_pause(lines, cards, 3600)) == (lines, "played", True, 1, [])


def test_a_deal_that_is_left_in_the_middle_of_a_trick_is_scored_once():
    table = Table(boasting=False)
    table.tap(turns_of(UNSETTLED)[:30])
    table.wait(3600)

    assert (len(table.told("deal")), len(table.told("question"))) == (1, 1)


def test_a_card_that_is_put_down_early_waits_for_a_seat_that_is_away():
    table, turns = Table(boasting=False), turns_of(CLEAN)
    table.tap(turns[:22])
    table.seat(4).lays("JC")
    table.wait(60)
    table.tap([turns[22]])
    table.gather()
    table.tap(turns[24:])
    table.wait(60)

    assert (table.lines, table.told("offence")) == (CLEAN, [])


def test_a_deal_that_is_left_before_its_last_trick_is_not_filled_up_with_a_trick_that_nobody_saw():
    """It was the turn of seat 1 to lead first, so it looks as if seat 2 had taken a trick before these.

    Or seat 1 did lead, and its card was read late. That doubt outlasts the break, and so the deal is not sure.
    """
    table = Table(boasting=False)
    table.play_deal(passed_on(CLEAN, 3))
    lines = (
        "2: 9D AD JH KD", "4: 10S AS 7S AH", "1: 7D QD 10D JS", "2: 8H 9H KH 10H", "1: KC 7C 10C 8C",
        "2: 8S JC 9S KS", "3: QC JD 8D QH", "3: QS 9C AC 7H",
    )  # fmt: skip
    table.tap(turns_of(lines)[:28])
    table.wait(3600)
    table.tap(turns_of(lines)[28:])
    table.wait(60)

    assert result(table) == (lines, "played", False, 2, [])


@pytest.mark.parametrize("power_cut", [False, True])
@pytest.mark.parametrize("ms", [300, 800])
def test_a_card_that_is_in_doubt_when_a_deal_is_scored_in_a_break_stays_hidden_until_play_has_placed_it(ms, power_cut):
    table, turns = Table(boasting=False), turns_of(CLEAN)
    table.tap(turns[:26])
    table.tap([turns[26], (2, "KC"), turns[27]], ms=ms, pace_s=1)
    table.wait(2000)
    assert (table.deal["end"] == "open", table.ever_named("KC")) == (False, False)

    if power_cut:
        table.power_cut()
    table.tap(turns[28:])
    table.wait(60)
    assert (table.lines, table.score) == (CLEAN, (1, 0))
    assert power_cut or table.deal["sure"]


def test_dealing_does_not_become_a_deal_when_the_real_one_stops_for_a_break():
    table = Table(strangers=True)
    for number, card in enumerate(["QS", "QC", "7C", "KD"]):
        table.seat(number % 4 + 1).taps(card, ms=350)
        table.wait(ms=250)
    table.wait(20)
    table.tap(turns_of(UNSETTLED)[:3])
    table.wait(3600)

    assert (table.told("deal"), table.told("offence")) == ([], [])
