"""The next trick is led before the last card of this one is read."""

import pytest

from tests.support.table import CLEAN, REVOKED, Table, turns_of


def lead_ahead(table, lines, answers=0):
    """Plays two tricks. The second's lead, and so many answers, come before the last card of the first."""
    turns = turns_of(lines)
    turns.insert(4 + answers, turns.pop(3))
    table.tap(turns, ms=700, pace_s=0.3)
    table.wait(2)


@pytest.mark.parametrize("answers", [0, 1])
@pytest.mark.parametrize("number", range(4))
def test_the_late_card_is_put_in_its_own_trick(number, answers):
    table = Table()
    table.play(*CLEAN[:number])
    lead_ahead(table, CLEAN[number : number + 2], answers)
    table.play_deal(CLEAN[number + 2 :])

    assert (table.lines, table.deal.get("inferred"), table.deal["sure"]) == (CLEAN, None, True)


def test_a_revoke_by_the_late_card_is_caught():
    table = Table(boasting=False)
    lead_ahead(table, REVOKED[:2])
    table.play_deal(REVOKED[2:])

    assert [(event["seat"], event["trick"]) for event in table.told("offence")] == [(4, 1)]


def test_a_glimpse_of_that_seats_hand_is_not_shown_in_place_of_its_unread_card():
    table = Table()
    table.play(CLEAN[0], "1: AS 10S 7S _", "1: 7D")
    table.seat(4).taps("KD", ms=120)
    table.play("1: _ AD 8D 9D", *CLEAN[3:6])
    assert not table.ever_named("KD")

    table.play_deal(CLEAN[6:])
    assert (table.lines, table.told("offence")) == (CLEAN, [])
