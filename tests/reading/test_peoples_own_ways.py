"""Ways of playing that the table was never told about, and that count as evidence."""

import random

import pytest

from kozel_engine import Rules, seat_after
from tests.support.table import CLEAN, REVOKED, Table, passed_on


def without(lines, *cards):
    return [" ".join("_" if word in cards else word for word in line.split()) for line in lines]


def cards_of(lines, seat):
    return [line.split()[1 + (seat - int(line[0])) % 4] for line in lines]


@pytest.mark.parametrize("target_pairs", [6, 1])
def test_a_settled_deal_that_is_thrown_in_is_scored_within_a_minute_even_a_matchs_last(target_pairs):
    table = Table(catch="off", target_pairs=target_pairs)
    table.play(*CLEAN[:7])
    table.wait(55)

    assert (table.deal["end"], table.deal["sure"], table.score) == ("settled", True, (1, 0))
    assert (table.state["winner"], table.state["questions"]) == ("A" if target_pairs == 1 else None, [])


@pytest.mark.parametrize("target_pairs", [6, 1])
def test_a_deal_that_was_scored_as_settled_is_taken_up_again_if_play_goes_on(target_pairs):
    table = Table(catch="off", target_pairs=target_pairs)
    table.play(*CLEAN[:7])
    table.wait(70)
    table.play_deal(CLEAN[7:])

    assert ([deal["end"] for deal in table.state["deals"]], table.lines, table.score) == (["played"], CLEAN, (1, 0))


def test_a_pause_in_a_deal_that_is_not_settled_scores_nothing():
    table = Table()
    table.play(*CLEAN[:4])
    table.wait(240)

    assert (table.deal["end"], table.score) == ("open", (0, 0))


def test_a_boast_dealt_face_up_fixes_the_trump():
    table = Table()
    for card in ("JH", "9S"):
        table.seat(1).taps(card, ms=1500)
        table.wait(0.5)
    table.wait(20)
    table.play("1: AH 10H 7H 10S", "4: AD 7D 8D 9D")

    assert (table.deal["trump"], table.deal["boaster"], table.told("offence")) == ("S", 1, [])


def test_won_tricks_counted_over_a_pad_settle_a_doubtful_bank_with_no_phone():
    lines = ("1: AH 10H 7H 8H", "1: 10S AS 7S 8S", "2: AD 8D 9D 7D", "2: AC 8C 9C KC", "2: KH 9H JD JH")
    lines += ("1: KS 9S JS JC", "4: KD 10D QD QH", "3: QC QS 7C 10C")
    bank_b = [card for number in (2, 3, 4, 6) for card in lines[number - 1].split()[1:]]
    table = Table(boasting=False)
    # Team A has 65 points, or 55 if seat 1 played these two the other way round.
    table.play(*without(lines, "7D", "10D"))
    table.wait(10)
    assert len(table.state["questions"]) == 1

    for card in bank_b:
        table.seat(2).taps(card, ms=350)
        table.wait(ms=400)
    table.wait(10)
    assert (table.state["questions"], table.deal["sure"], table.score) == ([], True, (1, 0))


def test_a_seat_that_never_uses_its_pad_is_read_by_elimination_and_gently_told_once():
    table = Table(strangers=True, boasting=False)
    table.play_deal(without(CLEAN, *cards_of(CLEAN, 2)))
    table.wait(30)

    assert (table.deal["end"], table.score, table.told("offence")) == ("played", (1, 0), [])
    assert ([event["seat"] for event in table.told("off-pad")], table.state["off_pad"]) == ([2], [2])


def test_tricks_that_are_gathered_two_at_a_time_lose_nothing():
    table = Table(strangers=True)
    for number, line in enumerate(CLEAN):
        for position, card in enumerate(line.split()[1:]):
            table.seat(seat_after(int(line[0]), position)).lays(card)
            table.wait(1.5)
        table.gather() if number % 2 else table.wait(1)
    table.wait(10)

    assert (table.lines, table.score, table.deal["sure"]) == (CLEAN, (1, 0), True)


@pytest.mark.parametrize("seed", range(3))
def test_cards_that_went_round_in_turn_and_make_no_deal_end_in_a_question(seed):
    table, pack = Table(), random.Random(seed).sample(Rules().pack, 32)
    table.play(*(f"1: {' '.join(pack[at : at + 4])}" for at in range(0, 32, 4)))
    table.wait(90)

    (question,) = table.state["questions"]
    assert (table.deal["sure"], table.score, table.told("offence"), table.told("catch")) == (False, (0, 0), [], [])

    table.do("result", deal=question["deal"], pairs={"B": 1})
    table.play_deal(passed_on(CLEAN))
    assert (table.score, table.state["questions"]) == ((0, 2), [])


def test_a_tapped_revoke_is_announced_only_once_every_card_is_accounted_for():
    table = Table(boasting=False)
    table.play("1: AH 10H 7H")
    table.seat(4).taps("8S", ms=400)
    table.wait(1)
    table.gather()
    table.play(*REVOKED[1:5])
    assert table.told("offence") == []

    table.play_deal(REVOKED[5:])
    assert (len(table.told("offence")), table.score, table.deal["sure"]) == (1, (3, 0), True)


@pytest.mark.parametrize("order", [(2, 1, 4, 3), (1, 2, 3, 4), (4, 2, 3, 1)])
def test_last_cards_that_are_all_put_down_at_once_make_the_last_trick(order):
    table = Table()
    table.play(*CLEAN[:7])
    for seat in order:
        table.seat(seat).lays(cards_of(CLEAN, seat)[-1])
        table.wait(ms=120)
    table.wait(3)
    table.gather()
    table.wait(10)

    assert (table.lines, table.deal["end"], table.deal["sure"], table.score) == (CLEAN, "played", True, (1, 0))
