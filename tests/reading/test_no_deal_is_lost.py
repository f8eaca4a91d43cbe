"""Deals amid so many stray cards that noise explains them about as well as play does."""

import random
from unittest import mock

import pytest

from benchmarks.accuracy import grade, measure
from kozel_engine import seat_after
from kozel_table.reading.closing import Closer
from tests.support.table import CLEAN, UNSETTLED, Table, passed_on, turns_of


def leaf_and_play(table, lines, rng, pace_s):
    """Before each play its seat passes up to three cards of the hand over the pad. Every card is only tapped."""
    plays = turns_of(lines)
    for number, (seat, card) in enumerate(plays):
        hand = [card for each, card in plays[number + 1 :] if each == seat]
        for other in rng.sample(hand, min(3, len(hand))):
            table.seat(seat).taps(other, ms=rng.randint(60, 250))
            table.wait(ms=60)
        table.seat(seat).taps(card, ms=700)
        table.wait(pace_s * (4 if number % 4 == 3 else 1))


def give_up(table):
    """No small run of cards makes the search do so, so its accounts are taken from it."""
    search = table.game._scorer.deal._search
    search._beam = list(search.opening.first_accounts(search.people))


def questions(table):
    return [(event["deal"], event["end"]) for event in table.told("deal") if not event["sure"]]


@pytest.mark.parametrize("seed", range(3))
def test_strangers_who_all_leaf_through_their_hands_have_their_first_deal_scored(seed):
    table = Table(strangers=True, boasting=False)
    leaf_and_play(table, CLEAN, random.Random(seed), pace_s=0.2)
    table.wait(60)

    assert (table.lines, table.score) == (CLEAN, (1, 0))


@pytest.mark.parametrize("then", ["silence", "the next deal"])
def test_a_deal_that_the_search_gives_up_is_asked_about(then):
    table = Table(boasting=False)
    table.play(*CLEAN[:4])
    give_up(table)
    table.wait(30)
    assert not table.told("question")

    table.wait(30) if then == "silence" else table.play_deal(passed_on(CLEAN))

    assert (questions(table), len(table.told("question"))) == ([(1, "misdeal")], 1)
    assert table.score == ((0, 0) if then == "silence" else (0, 1))


def test_each_of_two_deals_in_a_row_that_the_search_gives_up_is_asked_about():
    table = Table(boasting=False)
    # In heavy noise the second is never so sure that the first is asked about meanwhile.
    with mock.patch.object(Closer, "outcome", return_value=None):
        for lines in (CLEAN, passed_on(UNSETTLED)):
            table.play(*lines[:4])
            give_up(table)
            table.wait(40)
        table.play(*passed_on(CLEAN, 2)[:2])
    table.play_deal(passed_on(CLEAN, 2)[2:])

    assert (questions(table), table.score) == ([(1, "misdeal"), (2, "misdeal")], (1, 0))


@pytest.mark.parametrize(("seats", "asked"), [(2, [(2, "misdeal")]), (1, [])], ids=["passes on", "stays"])
def test_a_deal_that_stops_in_its_first_trick_is_asked_about_if_the_lead_passes_on(seats, asked):
    table = Table(boasting=False)
    table.play_deal(CLEAN)
    table.play("2: AS KS 9S")
    table.gather()
    table.wait(60)
    table.play_deal(passed_on(CLEAN, seats))

    assert (questions(table), sum(table.score)) == (asked, 2)


def test_a_deal_whose_first_trick_was_missed_accuses_nobody_of_leading_trumps():
    """Seat 1 led that trick, and so may lead the queen. Only its taker's pad saw it, as it was gathered."""
    table = Table(boasting=False, trump_lead="leader-team")
    for card in ("7D", "AD", "8D", "9D"):
        table.seat(2).taps(card, ms=80)
    table.wait(3)
    table.play("2: 8C 9C 10C AC", "1: QC QS 7C QH", "3: AH 10H 7H 8H", "3: AS 10S 7S 8S", "3: KH 9H JD JH")
    table.play("2: KS 9S JS JC", "1: KD 10D QD KC")
    table.wait(60)
    table.play_deal(passed_on(CLEAN))

    assert (table.told("offence"), table.score) == ([], (2, 1))


def test_a_deal_whose_first_trick_missed_the_pads_is_scored_whole():
    """Seat 2 leads it and seat 3 takes it. The other seven tricks do not settle the deal."""
    table, lines = Table(boasting=False), passed_on(UNSETTLED)
    table.play_deal(CLEAN)
    table.play_deal(lines[1:])
    table.play_deal(passed_on(CLEAN, 2))
    deal = table.state["deals"][1]

    assert (deal["end"], deal["leader"], len(deal["tricks"])) == ("played", 2, 8)
    assert (deal["points"], table.score) == ({"A": 40, "B": 80}, (2, 1))


@pytest.mark.parametrize("deals_before", [0, 1])
def test_a_break_before_the_last_trick_is_not_taken_for_a_first_trick_that_was_missed(deals_before):
    """Nobody knows whose turn it was to lead, or it was another seat's."""
    table = Table(boasting=False)
    table.play_deal(CLEAN * deals_before)
    table.play(*UNSETTLED[:7])
    table.wait(120)
    assert (table.deal["end"], len(table.lines)) == ("open", 7)

    table.play_deal(UNSETTLED[7:])

    assert (table.lines, table.score, table.told("question")) == (UNSETTLED, (1 + deals_before, 0), [])


def test_a_deal_that_is_thrown_in_before_its_last_trick_names_none_of_those_cards():
    table = Table(boasting=False, catch="off")
    table.play_deal(CLEAN)
    table.play_deal(passed_on(CLEAN)[:7])
    table.wait(30)

    assert (table.deal["end"], len(table.lines), table.told("question")) == ("settled", 7, [])


def test_a_first_deal_that_stops_after_a_six_and_three_cards_is_asked_about_if_the_lead_passes_on():
    table = Table(strangers=True)
    table.seat(1).taps("6S", ms=1000)
    table.wait(5)
    for seat, card in ((1, "AH"), (2, "10H"), (3, "7H")):
        table.seat(seat).taps(card, ms=80)
        table.wait(1)
    table.wait(60)
    table.play_deal(passed_on(CLEAN))

    assert questions(table) == [(1, "misdeal")]


def test_a_card_that_lay_before_a_power_cut_can_be_led_straight_after_it():
    table = Table(boasting=False)
    table.play_deal(CLEAN)
    table.seat(2).lays("AH")
    table.wait(0.5)
    table.seat(2).cards = []
    table.power_cut(off_s=0.1)
    before = len(table.told("seen"))
    table.play(*passed_on(CLEAN)[:2])

    assert (list(table.lines), len(table.told("seen")) - before) == (passed_on(CLEAN)[:2], 8)


@pytest.mark.parametrize("tricks", [3, 4, 5])
def test_tricks_that_are_laid_out_again_are_no_lost_deal(tricks):
    table = Table()
    table.play_deal(CLEAN)
    table.play(*CLEAN[-tricks:])
    table.wait(60)
    table.play_deal(passed_on(CLEAN))

    assert (questions(table), table.score) == ([], (1, 1))


def test_a_long_break_loses_no_deal():
    table = Table(strangers=True)
    table.play(*CLEAN[:3])
    table.wait(1200)
    table.play_deal(CLEAN[3:])

    assert (table.lines, table.score, len(table.state["deals"])) == (CLEAN, (1, 0), 1)


@pytest.mark.parametrize("tricks", [2, 5, 7])
def test_the_last_deal_of_the_evening_is_asked_about_if_it_was_left_unsettled(tricks):
    table = Table(boasting=False)
    table.play(*UNSETTLED[:tricks])
    table.wait(29 * 60)
    assert (table.deal["end"], table.told("question")) == ("open", [])

    table.wait(2 * 60)

    assert (table.deal["sure"], len(table.state["questions"]), table.lines) == (False, 1, UNSETTLED[:tricks])
    assert table.deal["end"] != "open"


@pytest.mark.parametrize("cards", [0, 2], ids=["between tricks", "with a trick on the pads"])
@pytest.mark.parametrize("tricks", [2, 5, 7])
def test_a_deal_goes_on_after_a_break_of_two_hours(tricks, cards):
    table, (leader, *plays) = Table(boasting=False), UNSETTLED[tricks].split()
    table.play(*UNSETTLED[:tricks], " ".join([leader, *plays[:cards]]))
    table.wait(7200)
    for place, card in list(enumerate(plays))[cards:]:
        table.seat(seat_after(int(leader[0]), place)).lays(card)
        table.wait(1.5)
    table.gather()
    table.play_deal(UNSETTLED[tricks + 1 :])

    assert (table.lines, table.score, table.deal["sure"], table.state["questions"]) == (UNSETTLED, (1, 0), True, [])
    assert len(table.state["deals"]) == 1


def test_a_catch_in_the_first_trick_of_the_evenings_last_deal_is_not_lost_in_heavy_noise():
    assert grade("rough+sorting", 105, deals=(7, 8))["silent"] == 0


def test_a_gathered_last_trick_with_an_unread_card_is_scored_before_the_next_cards_are_dealt():
    table = Table()
    table.play(*CLEAN[:7], "3: QC QS 7C _")
    table.wait(15)

    assert table.score == (1, 0)


FAST_DEALS = {
    "it begins before the last is scored": ("wild", 1021),
    "it is a match's first": ("lively+leafing", 1112),
}


@pytest.mark.parametrize(("table", "seed"), FAST_DEALS.values(), ids=FAST_DEALS)
def test_a_fast_deal_in_heavy_noise_is_not_lost(table, seed):
    count = measure(table, matches=1, first=seed)

    assert (count["silent"], count["scored"]) == (0, count["deals"])


def test_a_doubtful_catch_by_the_first_two_cards_is_asked_about_though_no_deal_follows():
    assert grade("lively+washing", 5002, deals=(4, 6))["silent"] == 0


def after_a_lead_that_skips_a_seat(deals_before):
    table = Table(boasting=False, target_pairs=12)
    for number in range(deals_before):
        table.play_deal(passed_on(CLEAN, number))
    table.wait(60)
    table.play_deal(passed_on(CLEAN, deals_before + 1))
    return table


def test_a_deal_that_no_pad_saw_is_asked_about_in_its_place_where_the_lead_has_always_passed_on():
    table = after_a_lead_that_skips_a_seat(4)
    table.power_cut()
    (question,) = table.state["questions"]
    assert (question["deal"], len(table.state["deals"]), table.score) == (5, 6, (2, 3))

    table.do("answer", question=question["id"], choice="1")
    assert (len(table.state["deals"]), table.score, table.state["questions"]) == (5, (2, 3), [])


def test_the_result_of_such_a_deal_can_be_typed_in():
    table = after_a_lead_that_skips_a_seat(4)
    table.do("result", deal=5, pairs={"A": 2})

    assert (len(table.state["deals"]), table.score, table.state["questions"]) == (6, (4, 3), [])


def test_strangers_whose_lead_skips_a_seat_are_not_asked():
    assert after_a_lead_that_skips_a_seat(2).state["questions"] == []


def test_a_deal_that_most_accounts_hold_is_not_given_up_while_the_next_is_still_in_doubt():
    count = measure("tidy+slow-to-start", matches=1, first=5008)

    assert count["scored"] == count["deals"]


def test_a_deal_in_which_most_cards_went_unread_is_asked_about_and_not_guessed():
    table = Table(boasting=False)
    table.play(CLEAN[0], "1: AS 10S _ _", "1: 7D _ _ _", "2: AC _ 9C _")
    table.play_deal(("2: KH _ _ _", "1: _ 9S _ _", "4: KD _ _ QH", CLEAN[7]))
    table.play_deal(passed_on(CLEAN))

    assert (questions(table), table.score) == ([(1, "misdeal")], (0, 1))


def test_a_lead_that_passes_on_after_a_misdeal_points_to_no_missed_deal():
    table = Table(boasting=False, target_pairs=12)
    for number in range(4):
        table.play_deal(passed_on(CLEAN, number))
    table.play(*CLEAN[:2])
    table.do("misdeal")
    table.wait(40)
    table.play_deal(passed_on(CLEAN))

    assert (len(table.state["deals"]), table.state["questions"]) == (6, [])
