"""Nothing that the table says or refuses tells where a hidden card is."""

import json
import random

import pytest

from benchmarks.accuracy import grade
from tests.support.table import CLEAN, UNSETTLED, Table, hands_of, passed_on, turns_of

LEFT = {1: ["JH", "KS", "10D", "7C"], 2: ["KH", "9S", "QD", "KC"], 3: ["9H", "JS", "QH", "QC"]}
"""After four tricks of the clean deal."""
UNPLAYED = [card for line in CLEAN[4:] for card in line.split()[1:]]


def saved_records(table):
    records = (record for save in table.saves for record in save.matches)
    return json.dumps([[each.match["deals"], each.record.partition("\ndeal")[2]] for each in records])


@pytest.mark.parametrize("scanned", [False, True])
@pytest.mark.parametrize(("seat", "rest_s"), [(1, 10), (2, 10), (3, 60), (2, 60)])
def test_a_hand_put_down_on_a_pad_names_no_card_and_loses_no_deal(seat, rest_s, scanned):
    table, rng = Table(scanned=scanned, strangers=True), random.Random(seat)
    if scanned:
        table.scan(CLEAN)
    table.play(*CLEAN[:4])
    table.seat(seat).shows(*LEFT[seat][:2])
    for _ in range(2 * rest_s):
        table.wait(0.5)
        table.seat(seat).shows(*rng.sample(LEFT[seat], rng.choice((0, 1, 2))))
    table.gather()
    assert not any(map(table.ever_named, UNPLAYED))

    table.play_deal(CLEAN[4:])
    assert (table.lines, table.score, table.deal["sure"]) == (CLEAN, (1, 0), True)


@pytest.mark.parametrize(("verb", "args"), [("claim", {"seat": 1}), ("misdeal", {}), ("result", {"pairs": {"A": 1}})])
def test_a_deal_ended_by_mistake_publishes_no_scanned_hand_and_can_be_played_on(verb, args):
    table = Table(scanned=True)
    table.scan(CLEAN)
    table.play(*CLEAN[:4])
    table.do(verb, **args)
    table.wait(20)
    table.do("undo")
    assert [card for card in UNPLAYED if table.ever_named(card) or card in saved_records(table)] == []

    table.play_deal(CLEAN[4:])
    assert (table.lines, sorted(table.deal["hands"])) == (CLEAN, ["1", "2", "3", "4"])


def test_the_hands_of_a_claimed_deal_are_published_once_another_deal_has_been_played():
    table = Table(scanned=True)
    table.scan(CLEAN)
    table.play(*CLEAN[:4])
    table.do("claim", seat=1)
    table.wait(30)
    table.scan(passed_on(CLEAN))
    table.play_deal(passed_on(CLEAN))

    assert set(LEFT[3]) < set(table.state["deals"][0]["hands"]["3"])


@pytest.mark.parametrize("scanned", [False, True])
@pytest.mark.parametrize("verb", ["play", "change-card"])
def test_a_command_is_answered_alike_for_a_card_that_a_pad_has_glimpsed_and_for_any_other(verb, scanned):
    def reply(card):
        table = Table(scanned=scanned)
        if scanned:
            table.scan(CLEAN)
        table.play(*CLEAN[:4])
        table.seat(2).taps("KH", ms=120)
        args = {"seat": 3, "cards": [card]} if verb == "play" else {"trick": 1, "seat": 3, "card": card}
        answer = table.ask(verb, **args)
        return answer.ok, answer.code

    assert reply("KH") == reply("9H") == reply("JD") == (True, "")


def test_a_six_does_not_make_a_lead_of_the_dealt_card_that_lay_on_the_pad_before_it():
    table = Table()
    table.seat(1).taps("JD", ms=3000)
    table.wait(2.5)
    table.seat(1).taps("6C", ms=1500)
    table.wait(5)

    assert (table.state["opening"], table.told("play"), table.state["boast"]["suit"]) == (None, [], "C")


def test_a_rested_hand_with_the_shamok_at_its_bottom_is_no_catch_of_an_unread_queen():
    table = Table()
    table.play(*CLEAN[:5])
    table.seat(1).shows("7C", "KS")
    table.wait(15)
    table.seat(1).lifts("KS")
    table.wait(17)
    table.seat(1).lifts("7C")
    table.wait(30)

    assert (table.deal["end"], table.lines, table.score) == ("open", CLEAN[:5], (0, 0))


def test_a_card_that_lingers_a_little_in_turn_is_not_named_where_the_hand_often_flashes_over_the_pad():
    table = Table(strangers=True)
    for line, flashes in zip(CLEAN[:3], ("KS 7D 10C JH", "KS 10D 7C 7D", "JH KS 10D 10C"), strict=True):
        table.play(line)
        for card in flashes.split():
            table.seat(1).taps(card, ms=150)
            table.wait(4)
    table.play("2: AC 8C 9C")
    table.seat(1).taps("7C", ms=420)
    table.wait(0.6)

    assert not table.ever_named("7C")


@pytest.mark.parametrize("ms", [100, 280])
def test_a_glimpsed_card_does_not_stand_in_the_way_of_a_play_that_is_entered(table, ms):
    table.play(CLEAN[2], "2: AC")
    table.seat(3).taps("9H", ms=ms)
    table.wait(2)
    table.do("play", seat=3, cards=["8C"])

    assert (table.lines[-1], table.ever_named("9H")) == ("2: AC 8C", False)
    assert table.ask("play", seat=3, cards=["9C"]).code == "has-played"


def tap_out(table, lines, ms):
    for line in lines:
        table.tap(turns_of([line]), ms)
        table.wait(2)


@pytest.mark.parametrize("ms", [150, 250])
def test_the_first_card_of_a_hand_that_passes_over_the_pad_is_not_named_where_all_only_tap(ms):
    table = Table()
    for seats in range(4):
        tap_out(table, passed_on(CLEAN, seats), ms)
        table.wait(40)
    tap_out(table, CLEAN[:4], ms)
    table.seat(2).taps("KH", ms=ms)
    table.wait(1.5)

    for card in ("9H", "QH", "QC"):
        table.seat(3).taps(card, ms=ms)
        table.wait(ms=100)
    table.wait(0.5)

    named = [card for event in table.told("play") if event["t"] > table.t - 4 for card in event["cards"]]
    assert named[-1:] == ["KH"]
    assert not {"9H", "QH", "QC"} & set(named)


@pytest.mark.parametrize("deals_before", [0, 1], ids=["any seat may lead", "another seat was to lead"])
@pytest.mark.parametrize("scanned", [False, True])
@pytest.mark.parametrize(("tricks", "rested"), [(5, "7C"), (5, "KS"), (7, "QC"), (7, None)])
def test_a_deal_that_is_scored_in_a_long_break_names_no_card_of_a_hand(tricks, rested, scanned, deals_before):
    table = Table(scanned=scanned, boasting=False)
    for lines in [passed_on(CLEAN)] * deals_before + [UNSETTLED]:
        if scanned:
            table.scan(lines)
        table.play_deal(lines[: tricks if lines is UNSETTLED else None])
    if rested:
        table.seat(int(UNSETTLED[tricks][0])).taps(rested, ms=150)
    table.wait(3600)
    assert table.lines == UNSETTLED[:tricks]
    assert not table.deal.get("hands")

    table.play_deal(UNSETTLED[tricks:])
    assert (table.lines, len(table.state["deals"]), table.state["questions"]) == (UNSETTLED, deals_before + 1, [])


@pytest.mark.parametrize(
    ("table", "seed", "deals"),
    [("lively+fan-between-two-pads", 4004, (1, 3)), ("lively+wrist-on-the-pad", 6, (1, 1))],
    ids=["it may have been taken back", "the same, on its own pad"],
)
def test_a_card_that_lay_on_the_pad_before_the_true_one_is_not_named_later(table, seed, deals):
    assert grade(table, seed, deals)["leaked"] == 0


def wait_with_hands_on_the_pads(table, hands, rng):
    table.wait(3)
    for step in range(40):
        for seat in (2, 3, 4):
            if step >= 2 * seat - 4:
                table.seat(seat).shows(*rng.sample(list(hands[seat]), rng.choice((1, 1, 2))))
            table.wait(0.2)
    table.gather()


@pytest.mark.parametrize("breaks", [False, True])
def test_a_lead_waits_to_be_named_once_the_other_seats_have_often_put_their_hands_down_for_a_break(breaks):
    table, rng = Table(), random.Random(1)
    for lines in (passed_on(CLEAN, seats) for seats in range(4)):
        table.play(*lines[:2])
        if breaks:
            wait_with_hands_on_the_pads(table, hands_of(lines[2:]), rng)
        table.play_deal(lines[2:])
    table.play(*CLEAN[:5])
    table.seat(1).lays("KS")
    table.wait(0.8)

    assert table.lines[5:] == (() if breaks else ("1: KS",))
