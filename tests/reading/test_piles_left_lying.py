"""Piles that lie on several pads for minutes, while their readers see now one card, now two, now none."""

import random

import pytest

from tests.support.table import CLEAN, Table, facts_of, passed_on


def hands_of(lines):
    tricks = facts_of(lines).tricks
    return {seat: [each.plays[(seat - each.leader) % 4][0] for each in tricks] for seat in (1, 2, 3, 4)}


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


@pytest.mark.parametrize(("tricks", "seconds"), [(3, 40), (4, 400), (5, 40)])
def test_four_hands_that_are_put_down_in_the_middle_of_a_deal_show_no_card_and_the_deal_goes_on(tricks, seconds):
    table = Table()
    table.play(*CLEAN[:tricks])
    shown = len(table.told("play"))
    leave_lying(table, hands_of(CLEAN[tricks:]), random.Random(1), seconds, changes_per_s=6)
    assert len(table.told("play")) == shown

    table.wait(5)
    table.play_deal(CLEAN[tricks:])

    assert (table.lines, table.score, table.told("question")) == (CLEAN, (1, 0), [])
