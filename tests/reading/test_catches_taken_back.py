"""A catch that has been scored, and then play goes on as if its card had never been put down."""

import pytest

from benchmarks.accuracy import grade
from tests.support.table import CLEAN, Table, passed_on

DEAL = (*CLEAN[:3], "2: 7C JC JH JD", "2: AC 8C 9C 10C", "2: KH 9H JS QD", "1: KS 9S QS KC", "3: QC QH KD 10D")
"""Seat 3 keeps the queen from under the shamok."""


def scored_catch(table, for_s=10):
    table.play(*DEAL[:3], "2: 7C")
    table.seat(3).lays("QC")
    table.wait(for_s)
    assert (table.deal["end"], table.score) == ("catch", (0, 2))


def play_on_without_the_queen(table):
    table.seat(3).lifts("QC")
    table.wait(1)
    table.play_deal(("2: _ JC JH JD", *DEAL[4:]))


def as_if_never_put_down(**rules):
    table = Table(trump_lead="anyone", **rules)
    table.play_deal(DEAL)
    return table


def result(table):
    return table.lines, table.score, table.state["winner"], table.deal["sure"], len(table.state["deals"])


@pytest.mark.parametrize(("for_s", "target_pairs"), [(4, 6), (10, 6), (25, 6), (10, 2)])
def test_it_is_withdrawn_and_the_deal_scored_as_it_was_played(for_s, target_pairs):
    table = Table(trump_lead="anyone", target_pairs=target_pairs)
    scored_catch(table, for_s)
    play_on_without_the_queen(table)

    assert result(table) == result(as_if_never_put_down(target_pairs=target_pairs))
    assert (table.lines, table.deal["catch"], table.deal["offences"], table.deal["sure"]) == (DEAL, None, [], True)
    assert table.told("corrected")


def test_a_power_cut_meanwhile_changes_nothing():
    table = Table(trump_lead="anyone")
    scored_catch(table)
    table.power_cut()
    table.wait(2)
    play_on_without_the_queen(table)

    assert result(table) == result(as_if_never_put_down())


def test_the_other_cards_that_its_player_could_have_given_do_not_undo_a_catch():
    table = Table(trump_lead="anyone")
    scored_catch(table, 4)
    table.seat(3).lifts("QC")
    table.play_deal(("2: _ JC JH JD", "2: AC 8C"))
    table.play_deal(passed_on(CLEAN))

    assert ([deal["end"] for deal in table.state["deals"]], table.told("corrected")) == (["catch", "played"], [])


def test_a_result_that_people_have_given_stands():
    table = Table(trump_lead="anyone")
    scored_catch(table)
    table.do("undo")
    table.do("result", points={"A": 70})
    score = table.score
    play_on_without_the_queen(table)

    assert (table.state["deals"][0]["points"]["A"], table.score) == (70, score)


@pytest.mark.parametrize(
    ("table", "seed", "deal"),
    [("spoken+wrong-card-first+picking-up-each-card", 95008, 2), ("rough+second-thoughts", 128, 5)],
)
def test_it_is_withdrawn_among_stray_cards_too(table, seed, deal):
    count = grade(table, seed, deals=(deal, deal))

    assert (count["exact"], count["unsure"]) == (1, 0)


def test_a_true_catch_stands_though_its_card_is_dragged_over_the_next_pad_and_the_hands_follow():
    assert grade("lively+guest", 9002, deals=(1, 1))["exact"] == 1
