"""An offence is only as sure as the leads and the boast that it rests on."""

import pytest

from tests.support.table import CLEAN, Table, passed_on, turns_of

TRUMPS_FIRST = ("1: JC JS JH JD", *CLEAN[:4], "2: KH 9H QD QH", "1: KS 9S QS KC", "3: QC KD 7C 10D")
"""Seat 1 leads trumps with plain cards in hand."""
WRONG_LEAD = ("1: AS 10S 7S 8H", "3: 7H 8S AH 10H", *CLEAN[2:])
"""Seat 4 seems to revoke in the first trick. Seat 1 takes it, and seat 3 leads to the second."""


def after_four_deals(seats):
    """Their first leads are by these seats."""
    table = Table(boasting=False)
    for seat in seats:
        table.play_deal(passed_on(CLEAN, seat - 1))
    table.events.clear()
    return table


def accused(table):
    return [(each["seat"], each["trick"]) for each in table.told("offence")]


def asked_about(table):
    return [(each.get("seat"), each.get("trick")) for each in table.state["questions"]]


def test_a_lead_of_trumps_is_asked_about_if_another_seat_was_due_to_begin():
    table = after_four_deals([1, 2, 3, 4])
    table.play_deal(passed_on(TRUMPS_FIRST, 2))

    assert (accused(table), asked_about(table)) == ([], [(3, 1)])
    assert [each["waived"] for each in table.deal["offences"]] == [True]


@pytest.mark.parametrize(("seats", "leader"), [([1, 2, 3, 4], 1), ([1, 1, 1, 1], 3)], ids=["in turn", "no set turn"])
def test_a_lead_of_trumps_is_announced_if_nothing_speaks_against_the_leader(seats, leader):
    table = after_four_deals(seats)
    table.play_deal(passed_on(TRUMPS_FIRST, leader - 1))

    assert (accused(table), asked_about(table)) == ([(leader, 1)], [])


def test_an_offence_next_to_a_wrong_lead_costs_nothing_until_it_is_confirmed():
    table = Table(boasting=False)
    table.play_deal(WRONG_LEAD)
    assert (accused(table), asked_about(table), table.score) == ([], [(4, 1)], (1, 0))

    (question,) = table.state["questions"]
    table.do("answer", question=question["id"], choice=question["choices"][0]["id"])
    assert table.score == (3, 0)


def after_cards_that_were_not_followed():
    table = Table(boasting=False, strangers=True)
    table.tap([(1, card) for _, card in turns_of(CLEAN)], pace_s=2.5)
    table.wait(600)
    assert [deal["tricks"] for deal in table.state["deals"]] == [[]]
    return table


def test_a_short_deal_that_may_be_the_rest_of_an_unread_one_blames_nobody():
    table = after_cards_that_were_not_followed()
    table.play_deal(passed_on(TRUMPS_FIRST[:5]))
    table.play_deal(passed_on(CLEAN, 2))

    assert (accused(table), [each["waived"] for each in table.state["deals"][1]["offences"]]) == ([], [True])


def test_a_whole_deal_after_an_unread_one_has_its_offence_announced():
    table = after_cards_that_were_not_followed()
    table.play_deal(passed_on(TRUMPS_FIRST))

    assert accused(table) == [(2, 1)]


HEARTS = (
    "1: AC 10C 8C 9C", "1: 7C 8H QS 7H", "1: QC QD KS KH", "1: 10S JD 8S 9S", "2: KD 7D AD AH", "1: JS QH 10H JC",
    "2: 8D KC 9D 9H", "1: JH 10D 7S AS",
)  # fmt: skip
"""Seat 3 revokes in the third trick, but only if hearts are trumps."""


@pytest.mark.parametrize(
    ("boast", "expected"),
    [
        ("spoken for the first time", ([], [(3, 3)], (0, 2))),
        ("spoken as usual", ([(3, 3)], [], (0, 2))),
        ("shown", ([(3, 3)], [], (0, 2))),
    ],
)
def test_an_offence_that_needs_a_boast_is_asked_about_unless_that_was_shown_or_is_their_way(boast, expected):
    table = Table()
    if boast == "spoken as usual":
        for habits in (table.game._scorer.deal.setting.habits, table.game._scorer.deal.habits()):
            habits.spoken.add(3, 10, 10)
    elif boast == "shown":
        table.tap([(1, "6H")], ms=2000, pace_s=4)
    table.play_deal(HEARTS)

    assert (accused(table), asked_about(table), table.score) == expected
