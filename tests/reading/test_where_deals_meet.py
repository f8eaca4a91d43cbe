"""Telling play from what goes on around it: dealing, hands thrown down, and a pack that lies on a pad."""

import random

import pytest

from benchmarks.accuracy import measure
from kozel_engine import Rules, seat_after
from tests.support.table import CAUGHT, CLEAN, Table, passed_on


@pytest.mark.parametrize("seed", range(3))
def test_a_catch_in_the_first_trick_is_scored_though_all_hands_are_then_thrown_onto_the_pads(seed):
    table, rng = Table(boasting=False), random.Random(seed)
    table.play("1: 9C QC 7C")
    rest = rng.sample([card for card in Rules().pack if card not in ("9C", "QC", "7C")], 20)
    for number, card in enumerate(rest):
        table.seat(rng.choice((1, 2, 3, 4)) if number > 3 else number + 1).taps(card, ms=40)
        table.wait(ms=rng.choice((10, 30, 200)))
    table.gather()
    table.wait(30)
    table.play_deal(passed_on(CLEAN))

    assert [deal["end"] for deal in table.state["deals"]] == ["catch", "played"]


@pytest.mark.parametrize("gap_s", [0.2, 0.6, 1.2])
def test_a_tapped_catch_is_scored_soon_though_the_cards_thrown_after_it_could_begin_a_trick(gap_s):
    table = Table()
    table.play(*CLEAN[:3], "2: QC")
    table.seat(3).taps("7C")
    table.wait(1.5)
    for seat, card in [(4, "9C"), (1, "10C"), (3, "9H")]:
        table.seat(seat).lays(card)
        table.wait(gap_s)
    table.wait(1)
    table.gather()
    table.wait(8)

    assert (len(table.told("catch")), table.score) == (1, (2, 0))


def test_dealt_cards_that_happen_to_fit_a_trick_are_not_shown():
    table = Table()
    dealt = ["AH", "10H", "7H", "8H"]
    dealt += random.Random(2).sample([card for card in Rules().pack if card not in dealt], 28)
    for number, card in enumerate(dealt):
        seat = table.seat(seat_after(1, number))
        seat.shows(*seat.cards[-1:], card)
        table.wait(0.55)
    table.gather()
    table.wait(20)

    assert [card for card in dealt if table.ever_named(card)] == []


@pytest.mark.parametrize("after_tricks", [1, 2, 3, 5])
def test_an_idle_pack_that_flickers_on_a_pad_ends_no_deal(after_tricks):
    table, rng = Table(strangers=True), random.Random(after_tricks)
    table.play(*CLEAN[:after_tricks])
    for card in rng.sample(Rules().pack, 32):
        table.seat(3).taps(card, ms=150)
        table.wait(ms=100)
    table.gather()
    table.play_deal(CLEAN[after_tricks:])

    assert (len(table.state["deals"]), table.lines, table.score) == (1, CLEAN, (1, 0))


def test_a_revoke_in_a_deal_that_begins_straight_after_a_typed_result_is_announced():
    table = Table(boasting=False)
    table.play_deal(CAUGHT)
    table.do("result", pairs={"B": 1})
    table.play("3: KH 10H 7H AS", "4: AH 8H 9H 8S", "4: KD")

    assert [(event["seat"], event["trick"]) for event in table.told("offence")] == [(2, 1)]


def test_idle_cards_of_a_second_pack_lose_no_deal_and_accuse_nobody():
    count = measure("lively+second-pack", matches=2)

    assert (count["silent"], count["accused"]) == (0, 0)


def test_a_pack_with_a_six_that_flickers_on_an_idle_table_boasts_nothing_and_writes_nothing():
    table, rng = Table(), random.Random(1)
    for number in range(1500):
        if number == 400:
            table.saves.clear()
            table.events.clear()
        table.wait(rng.expovariate(1.0))
        table.seat(1).shows(*rng.sample(("6C", "7C", "8C", "9C", "10C", "JC"), rng.choice((0, 1, 1, 2))))

    assert (table.saves, table.told("boast")) == ([], [])


def test_hours_of_a_flickering_pile_do_not_add_up_to_a_first_lead():
    table, rng = Table(strangers=True), random.Random(1)
    for _ in range(8000):
        table.wait(rng.expovariate(1.0))
        table.seat(1).shows(*rng.sample(("6C", "7C", "8C", "9C", "10C", "JC"), rng.choice((0, 1, 1, 2))))

    assert table.told("play") == []


@pytest.mark.parametrize("gap_s", [0.4, 0.5, 0.6])
def test_two_rounds_of_dealing_are_no_lead_of_two_cards_with_a_catch(gap_s):
    table = Table(strangers=True, lead="suit")
    for number, card in enumerate(["KC", "QC", "9D", "AS", "8C", "7H", "7C", "JD"]):
        table.seat(number % 4 + 1).lays(card)
        table.wait(gap_s)
    table.wait(2)
    table.gather()
    table.wait(60)

    assert (table.state["deals"], table.told("play")) == ([], [])


def test_three_cards_of_one_hand_on_its_pad_are_no_deal_that_was_missed():
    table = Table(strangers=True, lead="suit")
    table.play_deal(CLEAN)
    for card in ("AH", "KH", "7H"):
        table.seat(2).lays(card)
        table.wait(1)
    table.gather()
    table.wait(30)
    table.play_deal(passed_on(CLEAN, 2))

    assert (len(table.state["deals"]), table.state["questions"]) == (2, [])


def test_a_six_that_was_swept_up_with_other_cards_is_no_boast():
    table = Table(strangers=True)
    for seat, card in ((4, "10D"), (1, "6S"), (3, "KH")):
        table.seat(seat).lays(card)
        table.wait(2.5)
    table.gather()
    table.wait(15)
    table.play_deal(CLEAN)

    assert (table.deal["trump"], table.told("offence"), table.score) == (None, [], (1, 0))


@pytest.mark.parametrize("seed", range(6))
def test_a_catch_with_the_first_two_cards_is_scored_though_the_deal_before_still_waits_to_be(seed):
    """If a card that is thrown down fits the deal before, the catch may be taken for its end. That is asked about."""
    table = Table(boasting=False)
    table.play(*CLEAN[:5])
    table.wait(25)
    table.tap([(3, card) for card in ("9D", "AS", "KH", "10C", "JD", "8S", "QH", "9S", "7D", "AD")], ms=200, pace_s=0.1)
    table.wait(8)
    table.play("2: QC 7C")
    table.wait(1)
    thrown = [card for card in table.rules.pack if card not in ("QC", "7C")]
    for number, card in enumerate(random.Random(seed).sample(thrown, len(thrown))):
        table.seat(number // 8 + 1).shows(card)
        table.wait(0.15)
    table.gather()
    table.wait(40)
    table.play_deal(passed_on(CLEAN, 2))

    told = [(deal["end"], deal["sure"]) for deal in table.state["deals"][:-1]]
    assert told in ([("claim", False), ("catch", True)], [("catch", False)])


def after_a_catch_in_the_first_trick(next_deal):
    table = Table(boasting=False, trump_lead="anyone")
    table.play_deal(("1: QC 7C",))
    assert (table.score, table.state["deals"][0]["sure"]) == ((0, 2), True)
    table.play_deal(next_deal)
    return table


def test_a_catch_in_the_first_trick_stays_sure_if_the_lead_passes_on():
    table = after_a_catch_in_the_first_trick(passed_on(CLEAN))

    assert (table.score, table.state["questions"]) == ((0, 3), [])


@pytest.mark.parametrize(("choice", "score"), [("1", (1, 2)), ("2", (1, 0))], ids=["it was", "it was only dealt"])
def test_a_catch_in_the_first_trick_is_asked_about_if_the_same_seat_leads_again(choice, score):
    table = after_a_catch_in_the_first_trick(CLEAN)
    table.power_cut()
    (question,) = table.state["questions"]
    assert (question["deal"], table.state["deals"][0]["catch_sure"], table.score) == (1, False, (1, 2))

    table.do("answer", question=question["id"], choice=choice)
    assert (table.score, [deal["sure"] for deal in table.state["deals"]].count(False)) == (score, 0)


def test_an_unsure_catch_that_brought_no_question_brings_one_if_the_same_seat_leads_again():
    table = Table()
    table.play_deal(("1: QC 7C",))
    assert (table.state["deals"][0]["sure"], table.state["questions"]) == (False, [])
    table.play_deal(CLEAN)

    assert [question["deal"] for question in table.state["questions"]] == [1]


def pile_up(table, cards, leader, pace_s):
    for number, card in enumerate(cards):
        table.seat(seat_after(leader, number)).lays(card)
        table.wait(pace_s)


@pytest.mark.parametrize("pace_s", [0.5, 0.6])
def test_dealt_cards_that_fit_two_tricks_and_a_catch_are_no_deal_where_tricks_are_always_gathered(pace_s):
    table = Table(boasting=False)
    for number in range(3):
        table.play_deal(passed_on(CLEAN, number))
    table.wait(30)
    pile_up(table, ["AH", "10H", "7H", "8H", "AS", "10S", "QC", "7C"], 4, pace_s)
    table.wait(5)
    table.gather()
    table.wait(30)
    table.play_deal(passed_on(CLEAN, 3))

    assert ([deal["end"] for deal in table.state["deals"]], table.told("catch")) == (["played"] * 4, [])


def test_tricks_that_are_left_lying_for_the_first_time_are_read_all_the_same():
    table = Table(boasting=False)
    for number in range(3):
        table.play_deal(passed_on(CLEAN, number))
    table.wait(30)
    lines = passed_on(CLEAN, 3)
    for line in lines[:2]:
        pile_up(table, line.split()[1:], int(line[0]), 1.5)
    table.gather()
    table.play_deal(lines[2:])

    assert (table.lines, table.deal["sure"]) == (tuple(lines), True)


def deal_slowly(table, first, leader, pace_s):
    dealt = [*first, *random.Random(2).sample([card for card in Rules().pack if card not in first], 32 - len(first))]
    pile_up(table, dealt, leader, pace_s)
    table.gather()
    table.wait(20)


@pytest.mark.parametrize("pace_s", [2.1, 2.6])
def test_once_a_slow_dealer_is_known_his_cards_are_not_shown_though_the_first_three_are_of_a_suit(pace_s):
    table = Table(boasting=False)
    deal_slowly(table, ["KH", "9S", "AC", "8D"], 1, pace_s)
    table.play_deal(CLEAN)
    table.power_cut()
    table.events.clear()
    deal_slowly(table, ["KH", "9H", "AH", "8D"], 2, pace_s)
    assert table.told("play") == []

    table.play_deal(passed_on(CLEAN))
    assert (table.score, table.state["questions"]) == ((1, 1), [])


@pytest.mark.parametrize("seed", [1, 2, 3])
def test_a_dealer_who_keeps_no_pace_and_whose_piles_go_unread_brings_no_question(seed):
    table, chance = Table(boasting=False), random.Random(seed)
    for number, card in enumerate(chance.sample(sorted(table.rules.pack), 32)):
        table.seat(seat_after(1, number)).lays(card)
        table.wait(chance.choice((0.8, 1.2, 2, 3, 6)))
        table.seat(seat_after(1, number + 3)).shows()
    table.gather()
    table.wait(20)
    table.play_deal(CLEAN)

    assert (table.lines, len(table.state["deals"]), table.state["questions"]) == (CLEAN, 1, [])


def test_cards_that_go_round_as_steadily_as_dealing_are_asked_about_if_each_four_are_gathered():
    table = Table(boasting=False)
    cards = random.Random(1).sample(sorted(table.rules.pack), 32)
    table.play_deal([f"1: {' '.join(cards[at : at + 4])}" for at in range(0, 32, 4)])
    table.wait(60)

    assert (table.score, len(table.state["questions"])) == ((0, 0), 1)
