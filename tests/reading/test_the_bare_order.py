"""Deals that only the order of their cards shows, since the pads were not used as they should be."""

import json

import pytest

from kozel_engine import Rules
from tests.support.table import CAUGHT, CLEAN, UNSETTLED, Table, turns_of


def on_one_pad(table, cards, pace_s=0.8):
    table.tap([(3, card) for card in cards], ms=300, pace_s=pace_s)


def cards_of(lines):
    return [card for _, card in turns_of(lines)]


def asked(table):
    return [question["text"]["en"] for question in table.state["questions"]]


def test_a_deal_that_is_played_on_one_pad_is_asked_about_within_a_minute_and_names_no_card():
    table = Table(strangers=True)
    on_one_pad(table, cards_of(CLEAN))
    table.wait(50)

    assert asked(table) == ["Cards were played, but the table could not follow them. What was the result?"]
    assert (table.score, table.told("play")) == ((0, 0), [])


def test_each_of_two_such_deals_is_asked_about_though_the_pads_are_never_still():
    table = Table(strangers=True)
    on_one_pad(table, cards_of(CLEAN))
    table.wait(25)
    on_one_pad(table, cards_of(UNSETTLED))
    assert len(asked(table)) == 1

    table.wait(50)
    assert len(asked(table)) == 2


@pytest.mark.parametrize(
    "cards", [cards_of(CLEAN), sorted(Rules().pack, key=lambda card: card[-1])], ids=["the tricks", "suit by suit"]
)
def test_going_through_the_cards_after_a_deal_is_no_deal(cards):
    table = Table(strangers=True)
    table.play_deal(CLEAN)
    on_one_pad(table, cards)
    table.wait(120)

    assert (asked(table), table.score) == ([], (1, 0))


def test_a_catch_after_a_first_deal_that_was_not_read_wins_no_match_until_somebody_says_there_was_no_such_deal():
    table = Table(strangers=True, first_deal_catch_wins=True)
    on_one_pad(table, cards_of(CLEAN))
    table.wait(60)
    table.play_deal(CAUGHT)
    assert (table.score, table.told("match")) == ((2, 0), [])

    table.do("answer", question=table.state["questions"][0]["id"], choice="1")
    assert table.state["winner"] == "A"


def test_a_result_for_a_deal_that_was_not_read_replaces_no_misdeal():
    table = Table(strangers=True)
    on_one_pad(table, cards_of(CLEAN))
    table.wait(60)

    reply = table.ask("result", deal=1, pairs={"A": 1}, preview=True)
    assert "instead of no result" in json.dumps(reply.to_json())
