"""Piles that lie on several pads for minutes, while their readers see now one card, now two, now none."""

import random

import pytest

from benchmarks.accuracy import measure
from tests.support.table import CLEAN, Table, hands_of, passed_on


def leave_lying(table, piles, rng, seconds, changes_per_s):
    until_t = table.t + seconds
    while table.t < until_t:
        table.wait(rng.expovariate(changes_per_s))
        seat = rng.choice(list(piles))
        table.seat(seat).shows(*rng.sample(piles[seat], rng.choice((0, 1, 1, 2))))
    table.gather()


@pytest.mark.parametrize(("cards", "changes_per_s"), [(3, 5), (8, 2), (8, 5)])
def test_hands_that_are_dealt_and_left_for_tea_show_no_card_and_make_no_deal(cards, changes_per_s):
    table, lines = Table(boasting=False), passed_on(CLEAN)
    piles = {seat: hand[:cards] for seat, hand in hands_of(lines).items()}
    leave_lying(table, piles, random.Random(1), 360, changes_per_s)
    assert not table.told("play")

    table.wait(10)
    table.play_deal(lines)

    assert (list(table.lines), table.score, table.told("question")) == (lines, (0, 1), [])


@pytest.mark.parametrize(
    ("tricks", "seconds", "lead"),
    [(1, 40, "single"), (3, 40, "single"), (4, 400, "single"), (5, 40, "single"), (1, 40, "suit"), (3, 40, "suit")],
)
def test_four_hands_that_are_put_down_in_the_middle_of_a_deal_show_no_card_and_the_deal_goes_on(tricks, seconds, lead):
    table = Table(lead=lead)
    table.play(*CLEAN[:tricks])
    shown = len(table.told("play"))
    leave_lying(table, hands_of(CLEAN[tricks:]), random.Random(1), seconds, changes_per_s=6)
    assert len(table.told("play")) == shown

    table.wait(5)
    table.play_deal(CLEAN[tricks:])

    assert (table.lines, table.score, table.told("question")) == (CLEAN, (1, 0), [])


def test_four_hands_that_go_down_at_once_as_if_thrown_in_are_still_taken_for_piles():
    table = Table()
    table.play(*CLEAN[:3])
    leave_lying(table, hands_of(CLEAN[3:]), random.Random(3), 40, changes_per_s=6)

    assert table.lines == CLEAN[:3]


def test_hands_that_are_put_down_in_the_middle_of_a_trick_leave_its_cards_played():
    table = Table()
    table.play(*CLEAN[:2], "1: 7D AD")
    table.wait(3)
    waiting = {seat: hand for seat, hand in hands_of(CLEAN[2:]).items() if seat > 2}
    leave_lying(table, waiting, random.Random(1), 60, changes_per_s=3)
    assert table.lines[-1] == "1: 7D AD"

    table.play("1: _ _ 8D 9D")
    table.play_deal(CLEAN[3:])

    assert (table.lines, table.score, table.told("question")) == (CLEAN, (1, 0), [])


@pytest.mark.parametrize("seed", [1, 5])
def test_a_play_that_is_entered_while_the_hands_lie_on_the_pads_takes_the_deal_up(seed):
    table = Table()
    table.play(*CLEAN[:3])
    leave_lying(table, hands_of(CLEAN[3:]), random.Random(seed), 40, changes_per_s=6)
    table.do("play", seat=2, cards=["AC"])
    assert table.lines == (*CLEAN[:3], "2: AC")

    table.play_deal(["2: _ 8C 9C 10C", *CLEAN[4:]])

    assert (table.lines, table.score) == (CLEAN, (1, 0))


def test_a_settled_deal_whose_hands_are_thrown_onto_the_pads_and_left_there_is_scored_within_a_minute():
    table = Table(catch="off")
    table.play(*CLEAN[:2], "1: AD 10D 7D 8D", "1: 8C AC 10C KC", "2: KH 9H JH JD")
    table.wait(2)
    hands = hands_of(["4: KS 9S JS JC", "4: KD QD QH QC", "4: QS 7C 9D 9C"])
    leave_lying(table, hands, random.Random(1), 50, changes_per_s=6)

    assert (table.deal["end"], table.score) == ("settled", (1, 0))


def test_cards_that_are_dealt_like_a_first_trick_bring_no_question_when_another_seat_leads():
    table = Table()
    table.play_deal(CLEAN)
    table.play(passed_on(CLEAN)[2].replace("7D AD 8D 9D", "8D 9D AD"), pace_s=0.3)
    table.gather()
    table.wait(30)
    table.play_deal(passed_on(CLEAN, 2))

    assert (len(table.state["deals"]), table.told("question")) == (2, [])


@pytest.mark.parametrize(
    ("level", "seed"), [("lively", 1), ("multi", 4)], ids=["single cards", "one is played before the piles are missed"]
)
def test_a_break_for_tea_in_every_deal_costs_none(level, seed):
    count = measure(f"{level}+tea-break", matches=1, first=seed)

    assert (count["scored"], count["accused"], count["moved"]) == (count["deals"], 0, 0)
