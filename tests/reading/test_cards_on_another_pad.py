"""Cards that are read on another seat's pad. They count for the banks, and nothing else rests on them."""

import pytest

from tests.support.table import CLEAN, REVOKED, Table, passed_on, turns_of


def play_with_a_guest(table, lines, guest, host):
    """The host touches each card of the guest on his own pad."""
    for number, (seat, card) in enumerate(turns_of(lines), 1):
        if seat == guest:
            table.seat(host).taps(card, ms=400)
        else:
            table.seat(seat).lays(card)
        table.wait(1.5)
        if number % 4 == 0:
            table.gather()
    table.gather()
    table.wait(30)


def cards_of(lines, seat):
    return sorted(card for each, card in turns_of(lines) if each == seat)


def test_a_card_on_the_neighbours_pad_is_not_taken_for_the_neighbours_play(table):
    table.play(*CLEAN[2:3], "2: AC")
    table.seat(4).lays("8C")
    table.wait(1.5)
    table.seat(4).lays("9C")
    table.wait(1.5)
    table.seat(1).lays("10C")
    table.wait(1.5)
    table.gather()
    table.play_deal(CLEAN[4:])

    assert (table.lines, table.deal["inferred"], table.deal["sure"], table.score) == (CLEAN, ["8C"], True, (1, 0))


@pytest.mark.parametrize("host", [1, 2, 3])
def test_a_seat_whose_cards_all_go_to_another_pad_is_read_from_the_first_deal(host):
    table = Table(strangers=True)
    play_with_a_guest(table, CLEAN, guest=4, host=host)

    assert (table.lines, table.deal["inferred"], table.score) == (CLEAN, cards_of(CLEAN, 4), (1, 0))
    assert (table.deal["sure"], table.told("question")) == (True, [])


def test_once_that_is_known_it_may_lead_a_deal_there_even_after_a_restart():
    table = Table(strangers=True)
    play_with_a_guest(table, CLEAN, guest=2, host=3)
    table.power_cut()
    table.wait(40)
    play_with_a_guest(table, passed_on(CLEAN), guest=2, host=3)

    assert (table.lines, table.score) == (tuple(passed_on(CLEAN)), (1, 1))
    assert table.deal["inferred"] == cards_of(passed_on(CLEAN), 2)


def test_such_a_card_stays_face_down_while_the_deal_goes_on():
    table = Table()
    play_with_a_guest(table, CLEAN[:4], guest=4, host=3)

    assert table.ever_named("AH")
    assert not any(map(table.ever_named, cards_of(CLEAN, 4)))


@pytest.mark.parametrize("ends_deal", [False, True])
def test_a_revoke_by_such_cards_is_only_asked_about(ends_deal):
    table = Table(boasting=False, offence_ends_deal=ends_deal)
    play_with_a_guest(table, passed_on(CLEAN, 3), guest=4, host=2)
    assert (table.lines, table.deal["sure"]) == (tuple(passed_on(CLEAN, 3)), True)

    play_with_a_guest(table, REVOKED, guest=4, host=2)

    assert (table.lines, table.told("offence"), table.deal["offences"]) == (REVOKED, [], [])
    (question,) = table.state["questions"]
    assert question["text"]["en"] == "Did seat 4 play 8♠ in trick 1 and 8♥ in trick 2?"

    table.do("answer", question=question["id"], choice="1")
    assert [(each["seat"], each["trick"]) for each in table.deal["offences"]] == [(4, 1)]


def test_a_catch_by_such_a_card_is_scored_but_not_announced():
    table = Table(strangers=True)
    play_with_a_guest(table, (*CLEAN[:3], "2: QC 7C"), guest=3, host=4)

    assert (table.deal["end"], table.deal["catch"], table.told("catch")) == ("catch", "A", [])


@pytest.mark.parametrize("accounts", [1, 100])
def test_such_a_card_that_a_person_enters_counts_as_read(accounts):
    table = Table()
    play_with_a_guest(table, passed_on(CLEAN, 3), guest=4, host=2)
    table.play(*CLEAN[:2], "1: 7D AD 8D")
    table.seat(2).taps("9D", ms=400)
    table.wait(3)
    search = table.game._scorer.deal._search
    search._beam = [account for _, account in search.ranked()[:accounts]]
    table.do("play", seat=4, cards=["9D"])
    assert table.trick == ["7D", "AD", "8D", "9D"]

    table.gather()
    table.play_deal(CLEAN[3:])
    assert (table.lines, table.deal.get("inferred")) == (CLEAN, None)


def test_with_that_pad_as_its_stand_in_they_count_as_read():
    table = Table(boasting=False)
    table.do("settings", stand_in={"4": 2})
    play_with_a_guest(table, REVOKED, guest=4, host=2)

    assert (table.lines, [(each["seat"], each["trick"]) for each in table.told("offence")]) == (REVOKED, [(4, 1)])
