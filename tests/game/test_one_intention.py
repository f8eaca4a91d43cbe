"""A command counts once, on the deal that the person saw."""

import pytest

from kozel_table.game.scorer import REQUESTS_KEPT
from tests.support.table import CLEAN, REVOKED, Table, passed_on


def test_two_phones_that_both_show_a_deal_score_it_once():
    table = Table()
    seen = table.state["revision"]
    table.do("result", pairs={"A": 1}, revision=seen)

    for named in ({}, {"deal": 1}):
        assert table.ask("result", pairs={"B": 2}, revision=seen, **named).code == "stale"
    assert table.score == (1, 0)


@pytest.mark.parametrize(
    ("verb", "args"),
    [
        ("result", {"pairs": {"B": 2}}),
        ("result", {"pairs": {"B": 2}, "deal": 1}),
        ("misdeal", {}),
        ("boast", {"suit": "H"}),
        ("claim", {"seat": 1}),
        ("change-card", {"trick": 1, "seat": 1, "card": "KH"}),
        ("play", {"seat": 2, "cards": ["KD"]}),
        ("new-match", {}),
    ],
)
def test_a_form_is_refused_if_its_deal_ended_while_it_was_open(verb, args):
    table = Table()
    table.play(*CLEAN[:7])
    seen = table.state["revision"]
    table.play_deal(CLEAN[7:])
    table.play(*passed_on(CLEAN[:1]))
    before = table.state

    assert (table.ask(verb, revision=seen, **args).code, table.state) == ("stale", before)


def test_more_cards_do_not_make_a_form_stale():
    table = Table()
    table.do("result", pairs={"A": 1})
    table.play(*passed_on(CLEAN[:1]))
    seen = table.state["revision"]
    table.play(*passed_on(CLEAN[1:3]))

    table.do("result", deal=1, pairs={"A": 2}, revision=seen)
    table.do("result", deal=2, pairs={"B": 1}, revision=seen)

    assert table.score == (2, 1)


def test_a_removal_sent_twice_does_not_take_the_deal_that_moved_up():
    table = Table()
    for pairs in (1, 1, 2):
        table.do("result", pairs={"A": pairs})
    seen = table.state["revision"]
    table.do("remove-deal", deal=2, revision=seen)

    assert (table.ask("remove-deal", deal=2, revision=seen).code, table.score) == ("stale", (3, 0))


def test_a_second_waiver_from_an_old_page_does_not_reach_the_deal_before():
    table = Table(penalty="warning")
    table.play_deal(REVOKED)
    table.play(*passed_on(REVOKED[:3]))
    seen = table.state["revision"]
    table.do("waive", revision=seen)

    assert table.ask("waive", revision=seen).code == "stale"
    assert not table.state["deals"][0]["offences"][0]["waived"]


def test_the_reply_gives_the_revision_for_the_next_command():
    table = Table()
    reply = table.ask("result", pairs={"A": 1})

    assert reply.revision == table.state["revision"]
    assert table.ask("undo", revision=reply.revision).ok


def test_an_id_is_remembered_up_to_the_stated_limit_and_through_a_power_cut():
    table = Table()
    table.ask("result", id="first", pairs={"A": 1})
    for number in range(REQUESTS_KEPT - 1):
        table.ask("settings", id=str(number))
    table.power_cut()

    assert (table.ask("result", id="first", pairs={"A": 1}).code, table.score) == ("repeated", (1, 0))


def test_an_id_used_for_another_verb_is_refused():
    table = Table()
    table.ask("result", id="one", pairs={"A": 1})

    assert (table.ask("undo", id="one").code, table.score) == ("id-reused", (1, 0))
