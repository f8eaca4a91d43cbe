import re

import pytest

from kozel_table.messages.commands import VERBS
from tests.support.outside import ROOT
from tests.support.table import CAUGHT, CLEAN, REVOKED, Table, passed_on


@pytest.fixture
def table():
    table = Table()
    table.play(*CLEAN[:2], "1: 7D AD")
    return table


def test_undo_holds_although_the_card_still_lies_there_and_flickers(table):
    table.do("undo")
    table.seat(2).reader_loses_it(ms=400)
    table.wait(5)

    assert (table.trick, table.lights.turn, table.told("corrected")[-1]["why"]) == (["7D"], 2, "undo")


def test_an_undone_card_can_be_played_again(table):
    table.do("undo")
    table.seat(2).lifts("AD")
    table.play("1: _ AD 8D 9D")
    table.play_deal(CLEAN[3:])

    assert (table.lines, table.deal["sure"]) == (CLEAN, True)


def test_two_people_pressing_undo_at_once_undo_once(table):
    replies = [table.ask("undo", id="anna"), table.ask("undo", id="boris")]

    assert all(reply.ok for reply in replies)
    assert table.trick == ["7D"]


def test_an_undo_from_a_page_that_is_behind_is_refused(table):
    revision = table.state["revision"]
    table.play("1: _ _ 8D", pace_s=0.5)

    assert table.ask("undo", revision=revision).code == "stale"
    assert table.ask("undo", revision=table.state["revision"]).ok
    assert table.ask("undo", revision=table.state["revision"]).ok
    assert table.trick == ["7D"]


def test_a_repeated_id_does_nothing_more_even_after_a_power_cut(table):
    table.do("undo", id="once")
    table.power_cut()
    table.do("undo", id="once")

    assert table.trick == ["7D"]


def test_redo_takes_back_an_undo(table):
    table.do("undo")
    table.do("redo")

    assert table.trick == ["7D", "AD"]


def test_between_deals_undo_removes_the_last_result_and_redo_brings_it_back():
    table = Table()
    table.play_deal(CLEAN)
    table.do("undo")
    assert (table.score, table.state["deals"], table.lights.next_leader) == ((0, 0), [], 1)
    assert table.saves[-1].matches[0].match["deals"] == []

    table.do("redo")
    assert (table.score, table.lines) == ((1, 0), CLEAN)


@pytest.mark.parametrize(
    ("verb", "args"),
    [
        ("misdeal", {}),
        ("new-match", {}),
        ("claim", {"seat": 2}),
        ("result", {"points": {"A": 95}}),
        ("boast", {"suit": "D"}),
        ("change-card", {"trick": 1, "seat": 2, "card": "9H"}),
    ],
)
def test_every_correction_can_be_undone_and_the_deal_played_out(table, verb, args):
    before = table.state
    table.do(verb, **args)
    assert table.state["deals"] != before["deals"]

    table.do("undo")
    assert (table.state["id"], table.state["deals"]) == (before["id"], before["deals"])
    table.play("1: _ _ 8D 9D", pace_s=0.7)
    table.play_deal(CLEAN[3:])
    assert (table.lines, table.score) == (CLEAN, (1, 0))


def test_a_misdeal_is_dealt_again_by_the_same_dealer(table):
    table.do("misdeal")

    assert (table.deal["end"], table.score, table.lights.next_leader) == ("misdeal", (0, 0), 1)


def test_a_changed_card_holds_against_the_readings(table):
    table.do("change-card", trick=3, seat=2, card="10d")
    table.seat(2).reader_loses_it(ms=300)
    table.play("1: _ _ 8D 9D", pace_s=0.7)

    assert table.lines[-1] == "1: 7D 10D 8D 9D"


def test_changing_a_card_of_a_finished_deal_swaps_it_and_scores_again():
    table = Table()
    table.play_deal(REVOKED)
    table.do("change-card", deal=1, trick=1, seat=4, card="8H")

    assert (table.lines, table.score) == (CLEAN, (1, 0))


def test_a_catch_that_never_was_goes_back_on_the_table():
    table = Table(trump_lead="anyone")
    table.play(*CAUGHT)
    table.wait(10)
    table.do("change-card", trick=4, seat=3, card="JD")
    table.play("2: _ _ JC JH", pace_s=0.7)

    assert (table.deal["end"], table.score, table.lines[-1]) == ("open", (0, 0), "2: QC JD JC JH")


@pytest.mark.parametrize("tricks_first", [4, 8])
def test_a_waived_offence_is_free_and_the_waiver_can_be_undone(tricks_first):
    table = Table(boasting=False)
    table.play(*REVOKED[:tricks_first])
    table.do("waive")
    assert table.lights.offence is None
    table.play_deal(REVOKED[tricks_first:])
    assert (table.score, table.deal["offences"][0]["waived"]) == ((1, 0), True)

    if tricks_first == 8:
        table.do("undo")
        assert table.score == (3, 0)


def test_waiving_an_offence_that_ended_the_deal_lets_it_go_on():
    table = Table(boasting=False, offence_ends_deal=True)
    table.play(*REVOKED[:2])
    table.wait(10)
    assert (table.deal["end"], table.score) == ("offence", (2, 0))

    table.do("waive")
    table.play_deal(REVOKED[2:])
    assert (table.lines, table.score) == (REVOKED, (1, 0))


def test_undoing_the_winning_deal_opens_the_match_again():
    table = Table(target_pairs=2)
    table.play_deal(CAUGHT)
    table.do("undo")
    table.play_deal(CLEAN)

    assert (table.state["winner"], table.score, len({e["id"] for e in table.told("match")})) == (None, (1, 0), 1)


def test_a_dead_readers_cards_are_entered_on_a_phone():
    table = Table()
    table.seat(1).reader_fails()
    for line in CLEAN:
        for position, card in enumerate(line.split()[1:]):
            seat = (int(line[0]) + position - 1) % 4 + 1
            table.do("play", seat=1, cards=[card]) if seat == 1 else table.seat(seat).lays(card)
            table.wait(1.5)
        for seat in (2, 3, 4):
            table.seat(seat).shows()
        table.wait(1.5)

    assert (table.lines, table.score) == (CLEAN, (1, 0))


def test_score_only_takes_typed_results_and_ignores_the_pads():
    table = Table()
    table.do("settings", score_only=True)
    table.play_deal(CLEAN)
    for typed in ({"points": {"A": 60, "B": 60}}, {"points": {"B": 95}}, {"catch": "A"}, {"pairs": {"A": 1}}):
        table.do("result", **typed)

    assert (table.score, [deal["leader"] for deal in table.state["deals"]]) == ((3, 4), [1, 2, 3, 4])


def test_new_rules_wait_for_the_next_match_once_a_deal_is_scored():
    table = Table()
    table.do("rules", switches={"target_pairs": 3})
    table.play_deal(CLEAN)
    table.do("rules", preset="clubs")
    assert (table.state["rules"]["target_pairs"], table.state["next_rules"]["trump"]) == (3, "C")

    table.do("new-match")
    assert (table.state["rules"]["trump"], table.state["next_rules"]) == ("C", None)


def test_names_from_another_evening_need_confirming():
    table = Table(target_pairs=1)
    table.do("players", names=["Anna", "Boris", "Vera", "Gleb"])
    table.play_deal(CLEAN)
    table.play_deal(passed_on(CLEAN))
    assert table.state["players_confirmed"]

    table.wait(7 * 24 * 3600)
    table.play_deal(passed_on(CLEAN, 2))
    assert (table.state["players"][0], table.state["players_confirmed"]) == ("Anna", False)


def test_the_fair_view_shows_two_tricks_and_no_banks_until_the_deal_ends(table):
    table.do("settings", fair_view=True)
    assert table.lines == ("1: _ _ _ _", CLEAN[1], "1: 7D AD")
    assert table.deal["points"] == {"A": None, "B": None}

    told = len(table.told("play"))
    table.do("change-card", trick=1, seat=2, card="9H")
    assert len(table.told("play")) == told
    table.do("claim", seat=1)
    assert table.lines[0] == "1: AH 9H 7H 8H"


def test_the_manual_lists_every_verb():
    manual = (ROOT / "docs" / "corrections.md").read_text()

    verbs = manual.partition("| Verb |")[2].partition("\n\n")[0]
    assert sorted(re.findall(r"^\| `([a-z-]+)` \|", verbs, re.MULTILINE)) == sorted(VERBS)
