"""What only the rest of a deal can show: stories that seemed unlikely, and offences that rest on doubtful cards."""

import pytest

from benchmarks.accuracy import grade, measure, play, read
from kozel_engine import Rules, seat_after
from kozel_table.reading.account import Ending, How
from kozel_table.reading.pads import Pads
from kozel_table.reading.premise import premise
from kozel_table.reading.story import Story
from kozel_table.reading.verdict import judge
from tests.support.table import CLEAN, REVOKED, Table, facts_of, passed_on


def tap_the_revoke(table):
    table.play("1: AH 10H 7H")
    table.seat(4).taps("8S", ms=400)
    table.wait(1)
    table.gather()


def test_a_tapped_revoke_stands_though_another_card_of_that_seat_went_unread():
    table = Table(boasting=False)
    tap_the_revoke(table)
    table.play_deal((*REVOKED[1:5], "1: KS 9S JS _", *REVOKED[6:]))

    assert [(event["seat"], event["trick"]) for event in table.told("offence")] == [(4, 1)]
    assert (table.score, table.state["questions"]) == ((3, 0), [])


def test_a_card_that_was_only_shown_is_no_revoke_once_it_comes_again():
    """Seat 4 takes the spade back, and his heart misses the pad."""
    table = Table(boasting=False)
    tap_the_revoke(table)
    table.play_deal(CLEAN[1:])

    assert (table.lines[1:], table.told("offence"), table.score) == (CLEAN[1:], [], (1, 0))


def test_a_count_of_the_tricks_does_not_answer_a_question_about_an_offence():
    table = Table(strangers=True, boasting=False)
    table.play("1: AH 10H")
    table.seat(4).taps("8S", ms=200)
    table.play("1: _ _ 7H")
    table.gather()
    table.play(*REVOKED[1:3], "2: AC 8C _ 10C", "2: KH 9H _ JH", *REVOKED[5:7], "3: QC QS 7C _")
    table.wait(16)
    (question,) = table.state["questions"]
    assert question["text"]["en"].startswith("Was it so?")

    for card in (card for number in (3, 4, 6) for card in REVOKED[number - 1].split()[1:]):
        table.seat(2).taps(card, ms=350)
        table.wait(ms=400)
    table.wait(10)

    assert table.state["questions"] == [question]


def test_a_card_out_of_turn_in_the_first_trick_leaves_open_who_may_lead_trumps():
    """Seat 1 leads the ace, and so may lead the queen. But the last card of that trick is read before it."""
    table = Table(strangers=True, boasting=False, trump_lead="leader-team")
    for seat, card in ((4, "8H"), (1, "AH"), (2, "10H"), (3, "7H")):
        table.seat(seat).lays(card)
        table.wait(1)
    table.gather()
    table.play("1: QC QS QH QD", CLEAN[1])

    assert table.told("offence") == []


def test_an_offence_in_a_trick_whose_lead_came_late_is_asked_about():
    table = Table(boasting=False)
    table.play("1: _ 10H", "1: AH _ 7H 8S", pace_s=0.2)
    table.gather()
    table.play_deal(REVOKED[1:])

    assert (table.lines, table.told("offence"), len(table.state["questions"])) == (REVOKED, [], 1)


def test_readers_that_are_plugged_in_the_wrong_way_round_accuse_nobody():
    assert measure("lively+crossed-cables", matches=1, first=8007)["accused"] == 0


def test_a_lead_that_its_reader_found_on_coming_back_is_not_moved_behind_later_cards():
    table = Table(boasting=False)
    table.seat(1).reader_fails()
    table.wait(1)
    table.play_deal(REVOKED)

    assert (table.lines, len(table.told("offence")), table.deal["sure"]) == (REVOKED, 1, True)


@pytest.mark.parametrize("tricks", [3, 4, 5])
def test_a_trick_that_is_laid_back_on_the_pads_does_not_split_the_deal(tricks):
    table = Table(boasting=False)
    table.play(*CLEAN[:tricks])
    table.wait(8)
    table.play(CLEAN[tricks - 1], pace_s=0.8)
    table.play_deal(CLEAN[tricks:])

    assert (len(table.state["deals"]), table.lines, table.score) == (1, CLEAN, (1, 0))


@pytest.mark.parametrize(("table", "seed"), [("lively+leafing", 101), ("rough", 9013)], ids=["the shamok", "the queen"])
def test_a_card_that_is_only_leafed_past_makes_no_catch_while_the_next_seat_thinks(table, seed):
    assert measure(table, matches=1, first=seed)["accused"] == 0


def test_an_offence_that_only_an_inferred_boast_makes_is_asked_about_and_not_announced():
    played, _, scanned = play("wild", 21057)
    events, _ = read(played.inputs, played.match.rules, scanned)
    told = {event["type"] for event in events if event.get("deal") == 2}

    assert told & {"offence", "question"} == {"question"}


def test_the_cards_of_one_play_stay_in_the_order_in_which_they_came():
    table = Table(boasting=False, lead="suit")
    for place, cards in enumerate((("AH", "KH"), ("10H", "9H"), ("JD", "7H"), ("8H", "JH"))):
        for card, wait_s in zip(cards, (0.3, 1.2), strict=True):
            table.seat(seat_after(1, place)).lays(card)
            table.wait(wait_s)
    table.gather()
    table.play_deal(("4: QC 7C",))

    assert table.lines[0] == "1: AH+KH 10H+9H JD+7H 8H+JH"


def test_a_deal_whose_gap_no_card_can_fill_is_asked_about():
    """The one card that is left is no heart, and so cannot have been led with the ace."""
    rules = Rules.from_preset("classic", lead="suit", catch="off")
    story = Story.of(premise(rules, 1, None, (), False), facts_of([*CLEAN[1:4], *CLEAN[5:]]))
    story = story.next_trick(1).with_plays((("AH",), ("10H", "KH"), ("7H", "9H"), ("8H", "JH")), 2)

    outcome = judge([(1.0, Ending(How.PLAYED, story, 0.0))], rules, Pads(0.0, (), ()), 0.0)

    assert (outcome.facts.tricks, outcome.pairs_in_doubt) == ((), True)


def test_an_ending_that_may_not_stand_yet_is_not_chosen_but_casts_doubt_on_an_offence():
    rules = Rules.from_preset("classic", boasting=False)
    short, whole = (Story.of(premise(rules, 1, None, (), False), facts_of(lines)) for lines in (REVOKED[:7], CLEAN))
    endings = [(0.6, Ending(How.PLAYED, whole, 0.0)), (0.4, Ending(How.THROWN_IN, short, 0.0))]

    outcome = judge(endings, rules, Pads(0.0, (), ()), 0.0, barred={endings[0][1]})

    assert (len(outcome.facts.tricks), outcome.doubted_offences, outcome.facts.waived) == (7, {(4, 1)}, {(4, 1)})


def test_a_last_card_that_was_glimpsed_in_the_first_trick_is_put_in_its_place():
    count = measure("rough", matches=1, first=41098)

    assert (count["exact"], count["accused"]) == (count["deals"], 0)


@pytest.mark.parametrize(
    ("table", "deal"), [("multi", 1), ("rough", 10)], ids=["every card was read", "a catch cut the deal short"]
)
def test_a_likely_offence_by_cards_that_were_read_counts_though_nobody_confirms_it(table, deal):
    count = grade(table, 41031, deals=(deal, deal))

    assert count["scored"] == count["deals"]


def test_an_offence_that_ends_the_deal_is_not_explained_away_once_play_has_stopped_for_it():
    table = Table(strangers=True, boasting=False, offence_ends_deal=True)
    table.play("1: AS 10S 7S 8S", "1: 7D 8C JD 9D")
    table.seat(3).taps("8D", ms=2000)
    table.wait(40)
    table.play_deal(passed_on(CLEAN))

    first = table.state["deals"][0]
    assert (first["end"], first["pairs"], first["sure"]) == ("offence", {"A": 0, "B": 2}, True)


def test_a_revoke_stands_though_an_unexpected_leader_may_have_taken_an_unseen_trick():
    table = Table(boasting=False)
    table.play_deal(CLEAN)
    table.play_deal((*REVOKED[:3], "2: AC 8C QC 7C"))

    assert [(event["seat"], event["trick"]) for event in table.told("offence")] == [(4, 1)]
    assert table.state["questions"] == []


def test_a_card_that_passed_for_a_play_gives_up_its_place_when_it_is_played_after_all():
    """Seat 4's nine misses the pad while a card of his hand lies there. No account that says so is left by then."""
    table = Table(boasting=False)
    table.play("1: AH 10H 7H 8H", "1: AS 10S 7S 8S", "1: 7D AD 8D KD", *CLEAN[3:6])
    search = table.game._scorer.deal._search
    search._beam = [account for _, account in search.ranked() if account.story and not any(account.story.gaps)]
    table.play_deal(CLEAN[6:])

    assert (table.lines, table.deal["inferred"], table.score) == (CLEAN, ["9D"], (1, 0))


def test_a_card_gives_up_its_place_though_it_has_often_been_on_that_pad():
    """It was dealt onto the pad, glimpsed there in the second trick, and played in the eighth."""
    count = grade("rough+pack-36", 89007, deals=(1, 1))

    assert (count["scored"], count["accused"]) == (count["deals"], 0)
