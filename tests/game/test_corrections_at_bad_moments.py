"""A correction can come at any instant: in a flash, a dropout, or with the next deal begun."""

import pytest

from tests.support.table import CAUGHT, CLEAN, REVOKED, Table, passed_on

FREEZING = [
    ("settings", {"stand_in": {"4": 1}}),
    ("change-card", {"trick": 1, "seat": 2, "card": "9H"}),
]


@pytest.fixture
def table():
    table = Table()
    table.play(*CLEAN[:2], "1: 7D AD")
    return table


@pytest.mark.parametrize(
    ("verb", "args"), [("misdeal", {}), ("claim", {"seat": 1}), ("result", {"catch": "A"}), ("new-match", {})]
)
def test_a_card_that_flashes_as_the_deal_is_ended_is_never_named_even_after_an_undo(table, verb, args):
    table.seat(3).lays("QD")
    table.wait(ms=50)
    assert table.ask(verb, **args).ok
    table.seat(3).lifts("QD")
    table.do("undo")
    table.play("1: _ _ 8D 9D", pace_s=0.7)

    assert (table.lines, table.ever_named("QD")) == (CLEAN[:3], False)


@pytest.mark.parametrize(("verb", "args"), FREEZING)
def test_a_card_that_flashes_during_a_correction_is_not_taken_as_given(table, verb, args):
    table.seat(3).lays("QD")
    table.wait(ms=50)
    assert table.ask(verb, **args).ok
    table.seat(3).lifts("QD")
    table.play("1: _ _ 8D 9D", pace_s=0.7)

    assert (table.lines[-1], table.ever_named("QD")) == (CLEAN[2], False)


@pytest.mark.parametrize(("verb", "args"), FREEZING)
def test_a_card_that_lands_during_a_correction_is_played(table, verb, args):
    table.seat(3).lays("8D")
    table.wait(ms=50)
    table.do(verb, **args)

    assert table.trick == ["7D", "AD", "8D"]


def test_a_card_lifted_just_before_its_undo_can_be_played_again(table):
    table.seat(2).lifts("AD")
    table.wait(ms=100)
    table.do("undo")
    table.play("1: _ AD 8D")

    assert table.trick == ["7D", "AD", "8D"]


def test_a_first_lead_can_be_undone_as_soon_as_the_lights_have_answered_it():
    table = Table()
    table.play("1: AH", pace_s=0.8)
    assert table.lights.turn == 2
    table.do("undo")
    table.wait(10)

    assert (table.lights.turn, table.ever_named("AH")) == (None, False)


def test_a_card_in_a_dropout_at_its_undo_stays_undone(table):
    table.seat(2).lifts("AD")
    table.ask("undo")
    table.wait(ms=300)
    table.seat(2).lays("AD")
    table.wait(5)

    assert table.trick == ["7D"]


def test_a_claim_keeps_the_revoke_that_the_last_card_proved():
    table = Table(boasting=False)
    table.play(*REVOKED[:2])
    table.do("claim", seat=2)

    assert [(each["seat"], each["waived"]) for each in table.deal["offences"]] == [(4, False)]


def test_a_claim_accuses_nobody_whom_an_unshown_boast_would_clear():
    table = Table()
    table.play("1: AH 10H 7H JS", "4: AS 10S 7S 8S", "4: 7D AD 8D 9D", "1: KH 9H JD 8H")
    assert table.told("offence") == []
    table.do("claim", seat=1)

    assert all(each["waived"] and each["sure"] is False for each in table.deal["offences"])
    assert table.told("offence") == []


def test_a_claim_entered_when_the_next_deal_has_begun_loses_none_of_its_cards():
    table, following = Table(), passed_on(CLEAN)
    table.play(*CLEAN[:5])
    table.wait(60)
    table.play(*following[:1])
    table.do("claim", seat=1)
    table.play_deal(following[1:])

    assert ([deal["end"] for deal in table.state["deals"]], table.lines) == (["claim", "played"], tuple(following))


def test_undo_takes_back_a_changed_card_that_made_a_catch_and_not_the_whole_deal():
    table = Table(trump_lead="anyone")
    table.play(*CAUGHT[:3], "2: QC JD")
    table.do("change-card", trick=4, seat=3, card="7C")
    table.wait(15)
    assert table.deal["end"] == "catch"

    table.do("undo")
    assert (table.deal["end"], table.lines[-1], table.score) == ("open", "2: QC JD", (0, 0))


def test_a_shown_boast_outlasts_a_correction():
    table = Table()
    table.seat(1).taps("6H", ms=1500)
    table.wait(8)
    table.play("1: AS 10S 7S 8S", "1: KS 9S AH 7D")
    table.do("undo")
    table.play("1: _ _ _ 8D", "1: AD 10D 9D KD", "1: AC 10C 9C 8C")

    assert table.deal["trump"] == "H"


def test_undoing_the_first_lead_keeps_the_scanned_hands():
    table = Table(scanned=True)
    table.scan(CLEAN)
    table.play("1: AH")
    table.do("undo")
    table.gather()
    assert table.ask("undo").code == "nothing-to-undo"
    table.power_cut()
    table.wait(15)
    table.play("1: AS 10H")

    assert table.state["alert"] == 2


@pytest.mark.parametrize(("verb", "args"), [("change-card", {"trick": 1, "card": "9H"}), ("claim", {})])
def test_a_command_for_a_deal_that_has_not_begun_is_refused(verb, args):
    table = Table()
    table.play_deal(CLEAN)

    assert table.ask(verb, deal=2, seat=2, **args).code == "no-deal"


def test_two_cards_cannot_be_entered_where_one_is_due(table):
    assert table.ask("play", seat=3, cards=["8D", "QD"]).code == "bad-argument"


def test_a_phone_telling_the_date_between_two_presses_does_not_make_them_two_undos(table):
    table.ask("undo")
    table.ask("clock", unix_s=1.8e9)
    table.ask("undo")

    assert table.trick == ["7D"]


def test_a_card_between_two_quick_undos_makes_them_two(table):
    table.ask("undo")
    table.play("1: _ 10D", pace_s=0.3)
    table.ask("undo")

    assert table.trick == ["7D"]


def test_an_undo_across_a_change_of_pack_breaks_nothing(table):
    table.do("misdeal")
    table.do("undo")
    table.do("undo")
    table.do("rules", preset="six-of-clubs")
    table.do("redo")

    assert (table.state["rules"]["shamok"], table.ever_named("6H"), table.score) == ("6C", False, (0, 0))
