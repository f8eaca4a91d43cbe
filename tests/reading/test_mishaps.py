"""Faults that readers and tables are known for."""

import json
import random

import pytest

from kozel_table.messages.inputs import SEATS
from tests.support.table import CLEAN, REVOKED, Table


@pytest.mark.parametrize("lost_ms", [50, 450, 900])
def test_a_lying_card_that_reads_and_vanishes_for_a_minute_is_played_once(table, lost_ms):
    table.seat(1).lays("7D")
    until_t = table.t + 60
    while table.t < until_t:
        table.wait(ms=800)
        table.seat(1).reader_loses_it(ms=lost_ms)

    assert table.trick == ["7D"]
    assert table.times_played("7D") == 1
    assert table.lights.turn == 2


def test_a_card_then_a_reader_error_then_the_same_card_is_played_once(table):
    table.seat(1).lays("7D")
    table.wait(1)
    table.seat(1).reader_fails()
    table.wait(3)
    assert (table.trick, table.state["readers"][0], table.lights.readers_out) == (["7D"], "fault", {1})

    table.seat(1).shows("7D")
    table.wait(1)

    assert (table.trick, table.times_played("7D"), table.state["readers"][0]) == (["7D"], 1, "ok")


def test_an_old_card_that_hides_the_new_one_on_every_second_scan(table):
    for _ in range(20):
        for card in ("7D", "AS"):
            table.seat(1).shows(card)
            table.wait(ms=70)

    assert (table.trick, table.times_played("7D"), table.times_played("AS")) == (["7D"], 1, 1)


@pytest.mark.parametrize("pads", [(1, 2), (2, 1), (4, 1)])
def test_one_uid_at_two_seats_at_once_is_played_by_the_seat_that_fits(table, pads):
    for seat in pads:
        table.seat(seat).lays("7D")
    table.wait(2)

    assert table.lines[-1] == "1: 7D"
    assert [event["seat"] for event in table.told("play") if event["cards"] == ["7D"]] == [1]


def test_a_card_seen_for_80_ms_before_another_that_stays_is_never_named(table):
    table.seat(1).taps("KS", ms=80)
    table.wait(ms=100)
    table.play("1: 7D AD 8D 9D")

    assert table.lines[-1] == "1: 7D AD 8D 9D"
    assert not table.ever_named("KS")


@pytest.mark.parametrize("order", [(2, 1, 4, 3), (4, 3, 2, 1), (3, 1, 2, 4)])
def test_four_cards_within_300_ms_reported_out_of_order(table, order):
    for seat in order:
        table.seat(seat).lays({1: "7D", 2: "AD", 3: "8D", 4: "9D"}[seat])
        table.wait(ms=90)
    table.wait(1)
    assert table.lights.turn == 2

    table.gather()
    table.play_deal(CLEAN[3:])
    assert table.lines == CLEAN


def test_a_trick_dragged_over_all_four_pads_changes_nothing(table):
    before, told = table.state, len(table.events)
    for seat in SEATS:
        table.seat(seat).shows("AS", "10S")
        table.wait(ms=350)
        table.seat(seat).shows("7S", "8S")
        table.wait(ms=350)
        table.seat(seat).shows()
    table.wait(5)

    assert table.state == before
    assert table.events[told:] == []
    assert table.lights.turn == 1


def test_a_phone_with_a_new_uid_at_every_read_leaves_no_trace(table):
    before, told, saves, rng = table.state, len(table.events), len(table.saves), random.Random(1)
    for _ in range(2000):
        table.seat(1).shows("08" + rng.randbytes(3).hex().upper())
        table.wait(ms=50)
    assert (table.state, table.events[told:], table.saves[saves:]) == (before, [], [])

    table.play("1: 7D AD")
    assert table.trick == ["7D", "AD"]
    assert sum(len(save.inputs) for save in table.saves[saves:]) == 6  # The last trick gathered, and these cards.


def test_play_goes_on_after_a_revoke_and_is_scored_and_stored_like_any_deal():
    table = Table()
    table.play_deal(REVOKED)

    assert table.lines == REVOKED
    assert [(e["kind"], e["seat"], e["trick"], e["proof"]) for e in table.told("offence")] == [
        ("revoke", 4, 1, {"trick": 2, "card": "8H"})
    ]
    assert (table.score, table.deal["sure"]) == ((3, 0), True)
    assert json.dumps(table.saves[-1].matches[0].match["deals"]) == json.dumps(table.state["deals"])


def test_a_card_out_of_turn_gets_a_gentle_sign_at_that_seat(table):
    table.play("1: 7D")
    table.seat(3).lays("8D")
    table.wait(1)

    assert table.told("seen")[-1]["seat"] == 3
    assert table.lights.out_of_turn == {3}


def test_undo_while_the_offence_light_blinks_leaves_nothing_stuck():
    table = Table()
    table.do("boast", suit=None)
    table.play(*REVOKED[:2], "1: 7D AD")
    assert table.lights.offence.seat == 4

    for _ in range(3):
        table.do("undo")

    assert table.lines == (REVOKED[0], "1: AS 10S 7S")
    assert (table.lights.offence, table.lights.turn, table.deal["offences"]) == (None, 4, [])


def test_a_queen_that_is_shown_and_replaced_is_not_caught_while_the_next_seat_thinks():
    table = Table(strangers=True, boasting=False)
    table.play(*CLEAN[:5])
    for card, ms in (("QC", 450), ("JC", 1000)):
        table.seat(1).taps(card, ms=ms)
        table.wait(1)
    table.seat(2).lays("7C")
    table.wait(12)

    assert not table.told("catch")
