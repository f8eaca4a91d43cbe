"""Other games, and Kozel of which so little is read that it looks like one. Neither may move the score."""

import random

import pytest

from kozel_engine import CARDS, Rules, seat_after
from tests.support.table import CLEAN, Table, turns_of


def play_bouts(table, seats, chance):
    """Two players answer each other's cards until the pack is used up, and take turns to begin."""
    pack = chance.sample(sorted(table.rules.pack), 32)
    while pack:
        for turn in range(min(len(pack), chance.choice((2, 2, 4, 6)))):
            table.seat(seats[turn % 2]).lays(pack.pop())
            table.wait(chance.uniform(1, 4))
        table.gather()
        seats = seats[::-1]


@pytest.mark.parametrize("apart", [1, 2], ids=["neighbours", "across"])
@pytest.mark.parametrize("seed", [1, 2, 3])
def test_a_game_for_two_scores_nothing_and_the_next_deal_is_read(apart, seed):
    table = Table(strangers=True)
    play_bouts(table, (seed, seat_after(seed, apart)), random.Random(seed))
    table.wait(60)
    table.play_deal(CLEAN)

    assert (table.lines, table.score, table.told("catch"), table.told("offence")) == (CLEAN, (1, 0), [], [])


@pytest.mark.parametrize("read", [(1, 3), (2, 4), (1, 2), (1, 4)])
def test_a_deal_in_which_two_seats_are_never_read_is_asked_about_and_not_guessed(read):
    table = Table(strangers=True, boasting=False)
    cards = ([card if seat in read else "_" for seat, card in turns_of([line])] for line in CLEAN)
    table.play_deal([" ".join([line[:2], *each]) for line, each in zip(CLEAN, cards, strict=True)])
    table.wait(300)

    assert (table.score, [question["deal"] for question in table.state["questions"]]) == ((0, 0), [1])


def whist(pack, seed):
    """Its tricks, as a record writes them. There are no trumps, and queens and jacks follow their printed suits."""
    chance, lines, leader = random.Random(seed), [], 1
    cards = chance.sample(sorted(pack), len(pack))
    hands = {seat: cards[seat - 1 :: 4] for seat in (1, 2, 3, 4)}
    while hands[leader]:
        trick = []
        for hand in (hands[seat_after(leader, place)] for place in range(4)):
            trick.append(chance.choice([card for card in hand if trick and card[-1] == trick[0][-1]] or hand))
            hand.remove(trick[-1])
        lines.append(f"{leader}: {' '.join(trick)}")
        taking = max((card for card in trick if card[-1] == trick[0][-1]), key=lambda card: "67891JQKA".index(card[0]))
        leader = seat_after(leader, trick.index(taking))
    return lines


@pytest.mark.parametrize(
    ("pack", "seed"),
    [
        pytest.param(Rules().pack, 14, id="queens and jacks pass for revokes"),
        pytest.param(Rules().pack, 17, id="leads pass for late cards"),
        pytest.param(Rules().pack, 59, id="the queen and the seven of clubs meet"),
        pytest.param(CARDS, 4, id="sixes pass for unread cards"),
        pytest.param(CARDS, 98, id="a revoke seems proven in play"),
    ],
)
def test_whist_scores_nothing_accuses_nobody_and_is_asked_about(pack, seed):
    table = Table(strangers=True)
    table.play_deal(whist(pack, seed))
    table.wait(1900)

    assert (table.score, table.told("catch"), table.told("offence")) == ((0, 0), [], [])
    assert table.state["questions"]


@pytest.mark.parametrize("wait_s", [0, 1])
def test_plays_that_are_entered_are_of_kozel_though_they_come_at_a_dealers_pace(wait_s):
    table = Table(strangers=True, boasting=False)
    for seat, card in turns_of(["1: KH 10H 7S AS", "2: AH 8H 9H"]):
        table.do("play", seat=seat, cards=[card])
        table.wait(wait_s)

    assert [(each["seat"], each["trick"]) for each in table.told("offence")] == [(3, 1)]
