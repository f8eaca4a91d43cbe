"""Whole tricks that go straight to the middle, and catches of which only one card is read."""

import pytest

from benchmarks.accuracy import grade
from tests.support.table import CLEAN, UNSETTLED, Table, passed_on


def without_trick(lines, number):
    return [f"{line[0]}: _ _ _ _" if at == number else line for at, line in enumerate(lines, 1)]


@pytest.mark.parametrize("number", [2, 4, 6, 7])
def test_a_trick_that_no_pad_reads_keeps_its_place_and_goes_to_the_next_leader(number):
    table = Table(boasting=False)
    table.play_deal(without_trick(UNSETTLED, number))
    table.play_deal(passed_on(CLEAN))

    first = table.state["deals"][0]
    assert [trick["leader"] for trick in first["tricks"]] == [int(line[0]) for line in UNSETTLED]
    assert (first["end"], first["pairs"], table.told("offence")) == ("played", {"A": 1, "B": 0}, [])


def test_one_that_its_leader_took_is_scored_though_its_place_is_not_sure():
    table = Table(boasting=False)
    table.play_deal(without_trick(UNSETTLED, 3))
    table.play_deal(passed_on(CLEAN))

    first = table.state["deals"][0]
    assert (first["end"], first["pairs"], first["sure"]) == ("played", {"A": 1, "B": 0}, False)


def test_a_last_trick_that_goes_to_the_middle_is_worked_out_from_the_scanned_hands():
    table = Table(scanned=True, boasting=False)
    table.scan(UNSETTLED)
    table.play_deal(without_trick(UNSETTLED, 8))
    table.scan(passed_on(CLEAN))
    table.play_deal(passed_on(CLEAN))

    first = table.state["deals"][0]
    assert (first["end"], first["pairs"], first["points"]) == ("played", {"A": 1, "B": 0}, {"A": 80, "B": 40})


@pytest.mark.parametrize("number", [3, 4, 5, 6])
def test_a_scanned_card_that_went_in_such_a_trick_proves_no_offence(number):
    table = Table(scanned=True, boasting=False)
    table.scan(CLEAN)
    table.play_deal(without_trick(CLEAN, number))
    table.scan(passed_on(UNSETTLED))
    table.play_deal(passed_on(UNSETTLED))

    assert (table.score, table.told("offence")) == ((1, 1), [])


@pytest.mark.parametrize("last", ["3: _ 7C", "3: QC _"])
def test_a_catch_in_the_last_trick_counts_though_one_of_its_cards_is_unread(last):
    table = Table(boasting=False)
    table.play_deal((*CLEAN[:7], last))
    table.play_deal(passed_on(CLEAN))

    first = table.state["deals"][0]
    assert (first["end"], first["pairs"]) == ("catch", {"A": 0, "B": 2})


@pytest.mark.parametrize("lines", [(*CLEAN[:6], "4: QC"), (*CLEAN[:4], "2: QC")], ids=["likely", "unlikely"])
def test_a_deal_that_stops_at_the_queen_offers_both_a_catch_and_a_claim(lines):
    table = Table(strangers=True, boasting=False)
    table.play_deal(lines)
    table.play_deal(passed_on(CLEAN))

    (question,) = table.state["questions"]
    answers = {choice["text"]["en"] for choice in question["choices"]}
    assert {"Seats 1 and 3 caught the queen", "Seats 1 and 3 took the rest", "Seats 2 and 4 took the rest"} <= answers


def test_a_count_of_the_tricks_does_not_erase_a_catch_by_an_unread_card():
    count = grade("lively+brownouts", 9001, deals=(6, 6))

    assert count["scored"] == count["deals"]


def test_a_result_that_rests_on_a_sample_of_one_way_to_fill_the_gaps_is_not_sure():
    assert grade("lively+half-hearted", 7001, deals=(6, 7))["silent"] == 0
