"""Corrections to finished deals: what they do to the match, its questions and its events."""

import json
import random

import pytest

from kozel_engine import DealFacts, Match, Misdeal, Rules, Text, TypedResult, write_record
from kozel_table.game.lines import Line
from kozel_table.game.questions import entry_for
from kozel_table.game.sheet import Sheet
from kozel_table.messages.state import Choice, Entry, Question
from kozel_table.reading import Outcome
from kozel_table.storage import checkpoint
from tests.support.table import CLEAN, REVOKED, Table, facts_of, passed_on


def with_results(*points_a, **switches):
    table = Table(**switches)
    for points in points_a:
        table.do("result", points={"A": points})
    return table


def test_a_match_won_by_a_correction_is_announced_although_a_deal_is_on_the_table():
    table = with_results(70, target_pairs=2)
    table.play(*passed_on(CLEAN[:2]))
    won = table.state["id"]
    table.do("result", deal=1, points={"A": 100})

    assert [(event["id"], event["winner"]) for event in table.told("match")] == [(won, "A")]
    assert (table.score, len(table.state["deals"])) == ((0, 0), 1)


def test_deals_after_a_win_that_was_brought_forward_go_to_the_next_match_and_can_be_corrected_there():
    table = with_results(70, 50, target_pairs=2)
    table.do("rules", switches={"target_pairs": 6})
    table.do("result", deal=1, points={"A": 100})
    table.play(*passed_on(CLEAN[:2], 2))
    assert table.score == (0, 1)

    table.do("result", deal=1, points={"A": 70})
    assert (table.score, table.state["next_rules"]["target_pairs"]) == ((1, 0), 6)


def test_a_match_that_an_undo_brings_back_is_not_told_again():
    table = Table()
    table.play_deal(REVOKED)
    table.do("new-match")
    told = len(table.events)
    table.do("undo")

    assert ([event["type"] for event in table.events[told:]], table.score) == (["corrected"], (3, 0))


def test_a_deal_that_is_brought_back_keeps_the_rules_that_it_was_played_by():
    table = Table()
    table.play_deal(CLEAN)
    table.do("undo")
    table.do("rules", preset="six-of-clubs")
    table.do("redo")

    assert (table.score, table.lines, table.state["next_rules"]["shamok"]) == ((1, 0), CLEAN, "6C")


def test_the_dealer_follows_a_deal_that_turns_out_to_be_a_misdeal():
    table = with_results(70)
    table.do("misdeal", deal=1)
    assert table.lights.next_leader == 1

    table.do("undo")
    assert table.lights.next_leader == 2


def test_a_waiver_leaves_the_deals_question_open_and_the_answer_keeps_the_waiver():
    table = Table(boasting=False)
    table.play(*REVOKED[:5])
    table.wait(60)
    table.play(*passed_on(CLEAN[:4]))
    table.do("waive", deal=1)
    (question,) = table.state["questions"]
    table.do("answer", question=question["id"], choice="1")

    assert (table.state["deals"][0]["offences"][0]["waived"], table.state["questions"]) == (True, [])


def test_a_doubtful_result_offers_each_likely_result_once():
    outcome = Outcome(facts_of(CLEAN), 0.0, pairs_in_doubt=True, rivals=(facts_of(REVOKED), facts_of(CLEAN)))

    choices = entry_for(Rules(), outcome).question.choices
    assert [choice.text.en for choice in choices] == ["{A}: 1 pair", "{A}: 3 pairs"]
    against = entry_for(Rules(board="losers"), outcome).question.choices
    assert [choice.text.en for choice in against] == ["{B} lose 1 pair", "{B} lose 3 pairs"]


def test_a_later_clock_moves_the_date_that_a_wrong_one_gave():
    table = Table()
    table.ask("clock", unix_s=1e9)
    table.ask("result", catch="A")
    table.ask("clock", unix_s=1.8e9)

    assert table.state["started"] == "2027-01-15T08:00:00+00:00"


def test_undos_do_not_copy_the_match_into_the_checkpoint():
    table = with_results(*[60] * 20)
    table.power_cut()
    saved = checkpoint.dump(table.saves[-1].memory)
    assert len(json.dumps(saved["undos"])) < 2 * len(json.dumps(saved["sheet"]))

    table.do("undo")
    assert len(table.state["deals"]) == 19


def test_a_win_is_sure_just_if_every_answer_gives_the_same_winner():
    rng, seen = random.Random(1), set()

    def typed():
        return DealFacts(1, ending=TypedResult(rng.choice((0, 20, 50, 60, 60, 70, 100, 120))), sure=False)

    def entry():
        choices = tuple(Choice(str(n), Text("", ""), rng.choice((typed(), typed(), None))) for n in range(2))
        return Entry(typed(), Question(Text("", ""), choices) if rng.random() < 0.2 else None)

    for _ in range(300):
        sheet = Sheet("m", "n", Rules(), tuple(entry() for _ in range(12)))
        asked = [(n, each.question) for n, each in enumerate(sheet.counted, 1) if each.question]
        answered = [
            sheet.with_entry(n, choice.facts and Entry(choice.facts)) for n, each in asked for choice in each.choices
        ]
        sure = not sheet.match.winner or all(each.match.winner == sheet.match.winner for each in answered)
        assert sheet.view.winner_sure == sure
        seen.add((sure, bool(asked)))
    assert seen >= {(True, True), (False, True)}


def test_a_card_neither_judges_nor_publishes_the_finished_deals_again(mocker):
    table = with_results(*[60] * 20)
    before, judged = table.game.state().to_json()["deals"], mocker.spy(Line, "__init__")

    table.play(*CLEAN[:2])

    after = table.game.state().to_json()["deals"]
    assert (len(after), judged.call_count) == (21, 0)
    assert all(old is new for old, new in zip(before, after, strict=False))


def test_a_correction_judges_and_writes_no_other_deal_again(mocker):
    table = with_results(*[70, 50] * 20, target_pairs=99)
    before, made = table.game.state().to_json()["deals"], mocker.spy(Line, "__init__")

    table.do("result", deal=2, points={"A": 100})

    after = table.game.state().to_json()["deals"]
    assert (table.score, made.call_count) == ((22, 19), 1)
    assert [number for number, (old, new) in enumerate(zip(before, after, strict=True), 1) if old is not new] == [2]


@pytest.mark.parametrize("switches", [{}, {"first_deal_trump_lead": "nobody"}, {"eggs": "nothing", "target_pairs": 3}])
def test_a_sheet_scores_and_writes_its_deals_as_the_engine_does(switches):
    rng, rules = random.Random(2), Rules.from_preset("classic", **switches)
    endings = [Misdeal(), TypedResult(pairs=(3, 3)), *map(TypedResult, (0, 20, 50, 60, 60, 70, 100, 120))]
    entries = [Entry(facts_of(CLEAN)), *(Entry(DealFacts(1, ending=ending)) for ending in endings)]
    for _ in range(100):
        sheet, match = Sheet("m", "n", rules, tuple(rng.choices(entries, k=8))), Match(rules, id="m")
        for entry in sheet.entries:
            match = match if match.winner else match.add(match.referee(entry.facts))
        assert (sheet.match, sheet.record().record) == (match, write_record(match))
