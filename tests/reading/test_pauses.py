"""Play may stop at any card and for any time. Everybody only taps, so the pads are empty meanwhile."""

import pytest

from tests.support.table import CLEAN, UNSETTLED, Table, turns_of

QUEEN_ESCAPES = (*CLEAN[:5], "1: KS QC JS JC", "2: KD 10D QD 7C", "1: 9S KC QS QH")
"""Seat 3 could have had the shamok, and plays straight after the queen."""


def tap(table, turns):
    for seat, card in turns:
        table.seat(seat).taps(card, ms=450)
        table.wait(1.5)


def play_with_a_pause(lines, cards, pause_s):
    table, turns = Table(strangers=True, boasting=False), turns_of(lines)
    tap(table, turns[:cards])
    table.wait(pause_s)
    tap(table, turns[cards:])
    table.wait(60)
    return table


def result(table):
    return table.lines, table.deal["end"], table.deal["sure"], len(table.state["deals"]), table.state["questions"]


@pytest.mark.parametrize("pause_s", [50, 400])
def test_long_thought_after_the_queen_is_no_catch_by_a_card_that_went_unread(pause_s):
    table = play_with_a_pause(QUEEN_ESCAPES, 22, pause_s)

    assert result(table) == (QUEEN_ESCAPES, "played", True, 1, [])
    assert (len(table.told("deal")), table.told("question")) == (1, [])


@pytest.mark.parametrize("cards", range(8, 32))
@pytest.mark.parametrize("lines", [QUEEN_ESCAPES, UNSETTLED], ids=["the queen escapes", "unsettled"])
def test_a_deal_is_read_whole_wherever_it_stops_for_an_hour(lines, cards):
    assert result(play_with_a_pause(lines, cards, 3600)) == (lines, "played", True, 1, [])


def test_a_deal_that_is_left_in_the_middle_of_a_trick_is_scored_once():
    table = Table(boasting=False)
    tap(table, turns_of(UNSETTLED)[:30])
    table.wait(3600)

    assert (len(table.told("deal")), len(table.told("question"))) == (1, 1)
