"""What people do with cards besides playing them."""

import random

import pytest

from kozel_engine import Rules, seat_after
from tests.support.table import CAUGHT, CLEAN, REVOKED, Table, passed_on, turns_of

PACK = Rules().pack


def test_the_light_moves_at_the_first_read_and_the_face_waits(table):
    table.seat(1).lays("7D")
    assert (table.told("seen")[-1]["seat"], table.lights.turn, table.ever_named("7D")) == (1, 2, False)

    table.wait(ms=310)
    assert table.trick == ["7D"]


def test_a_quick_tap_becomes_public_when_the_next_seat_plays_on_it(table):
    table.seat(1).taps("7D", ms=150)
    table.wait(2)
    assert not table.ever_named("7D")

    table.seat(2).lays("AD")
    table.wait(1)
    assert table.trick == ["7D", "AD"]


def test_a_hand_held_low_shows_nothing(table):
    for seat, cards in ((1, ("KS", "JH", "KC")), (3, ("QC", "JD"))):
        table.seat(seat).shows(*cards)
        table.wait(ms=200)
        table.seat(seat).shows()
        table.wait(1)
    table.play("1: 7D AD 8D 9D")

    assert table.lines == CLEAN[:3]
    assert not any(map(table.ever_named, ("KS", "JH", "KC", "QC", "JD")))


@pytest.mark.parametrize("gap_s", [0.3, 0.6, 1.2])
def test_dealing_onto_the_pads_shows_nothing_and_scores_nothing(gap_s):
    table = Table()
    looks_like_a_catch = ["7C", "QC", "JD", "JH", "AH", "10H", "7H", "8H"]
    rest = [card for card in random.Random(1).sample(PACK, len(PACK)) if card not in looks_like_a_catch]
    for number, card in enumerate(looks_like_a_catch + rest):
        seat = table.seat(number % 4 + 1)
        seat.shows(*seat.cards[-1:], card)
        table.wait(gap_s)
    table.wait(3)
    table.gather()
    table.wait(10)
    assert not any(map(table.ever_named, PACK))

    table.play_deal(CLEAN)
    assert (len(table.state["deals"]), table.lines, table.score) == (1, CLEAN, (1, 0))


@pytest.mark.parametrize("way", [1, -1])
@pytest.mark.parametrize("gap_s", [0.7, 1.3, 2.1, 2.8])
def test_slow_dealing_either_way_round_is_not_asked_about(way, gap_s):
    table = Table()
    for number, card in enumerate(random.Random(2).sample(PACK, len(PACK))):
        table.seat(way * number % 4 + 1).shows(card)
        table.wait(gap_s)
    table.gather()
    table.wait(20)
    assert not any(map(table.ever_named, PACK))

    table.play_deal(CLEAN)
    assert (len(table.state["deals"]), table.score, table.state["questions"]) == (1, (1, 0), [])


def play_with_late_cards(table, lines, late):
    """In that many of the first tricks, the third card is put down just before the second."""
    for line in lines[:late]:
        first, second, third, last = turns_of([line])
        for (seat, card), wait_s in ((first, 1.5), (third, 0.6), (second, 1.5), (last, 1.5)):
            table.seat(seat).lays(card)
            table.wait(wait_s)
        table.gather()
    table.play_deal(lines[late:])


@pytest.mark.parametrize(("late", "chance"), [(0, 0.5 / 76), (3, 6.5 / 76)])
def test_the_table_learns_how_often_cards_come_out_of_turn_and_still_places_one(late, chance):
    table = Table()
    for deal in range(2):
        play_with_late_cards(table, passed_on(CLEAN, deal), late)
    table.power_cut()
    table.wait(60)
    assert table.saves[-1].memory.habits.late_chance() == pytest.approx(chance, rel=0.1)

    play_with_late_cards(table, passed_on(CLEAN, 2), 1)
    assert (list(table.lines), table.deal["sure"]) == (passed_on(CLEAN, 2), True)


def test_a_card_taken_back_and_replaced_is_corrected_and_accuses_nobody(table):
    table.play("1: 7D")
    table.seat(2).taps("KH", ms=1500)
    table.wait(1)
    table.play("1: _ AD 8D 9D", pace_s=0.8)
    table.play_deal(CLEAN[3:])

    assert (table.lines, table.deal["sure"]) == (CLEAN, True)
    assert len(table.told("corrected")) == 1
    assert table.told("offence") == []


def test_a_queen_taken_back_from_under_the_shamok_is_no_catch():
    table = Table(trump_lead="anyone")
    table.play(*CLEAN[:3], "2: 7C")
    table.seat(3).taps("QC", ms=1800)
    table.wait(ms=700)
    table.play("2: _ JD JC JH", pace_s=0.5)
    table.wait(20)

    assert (table.lines[-1], table.told("catch"), table.score) == ("2: 7C JD JC JH", [], (0, 0))


def test_a_card_never_read_is_asked_for_and_then_found_by_elimination(table):
    table.play("1: 7D _ 8D")
    table.wait(1)
    assert (table.trick, table.lights.show_again) == (["7D", None, "8D"], {2})

    table.play("1: _ _ _ 9D", pace_s=0.3)
    table.play_deal(CLEAN[3:])

    assert (table.lines, table.deal["inferred"], table.deal["sure"], table.score) == (CLEAN, ["AD"], True, (1, 0))


def test_a_card_shown_again_fills_its_place(table):
    table.play("1: 7D _ 8D")
    table.seat(2).lays("AD")
    table.wait(1)

    assert (table.trick, table.lights.show_again, table.lights.turn) == (["7D", "AD", "8D"], frozenset(), 4)


def test_no_offence_rests_on_an_unread_card_until_a_person_agrees():
    table = Table(boasting=False)
    table.play_deal(("1: AH 10H 7H 8S", "1: AS 10S 7S _", *REVOKED[2:]))
    (question,) = table.state["questions"]
    assert (table.told("offence"), table.score) == ([], (1, 0))
    assert question["text"]["en"] == "Did seat 4 play 8♥ in trick 2?"

    table.do("answer", question=question["id"], choice="1")
    assert (len(table.told("offence")), table.score, table.state["questions"]) == (1, (3, 0), [])


def test_two_unread_cards_that_fit_either_way_stay_unknown_and_bother_nobody():
    table = Table(boasting=False)
    table.play_deal((*CLEAN[:2], "1: 7D AD _ _", *CLEAN[3:]))

    assert table.lines == (*CLEAN[:2], "1: 7D AD _ _", *CLEAN[3:])
    assert (table.score, table.deal["sure"], table.state["questions"], table.lights.unsure) == ((1, 0), True, [], False)


def test_a_lead_by_the_wrong_seat_stands(table):
    table.play("3: 8D 9D 7D AD")
    table.play_deal(CLEAN[3:])

    assert table.lines == (*CLEAN[:2], "3: 8D 9D 7D AD", *CLEAN[3:])
    assert (table.deal["offences"], table.score) == ([], (1, 0))


SPADES_BOASTED = ("1: AS 7S 8S 9S", "1: AH 10H 7H 10S", "4: AD 7D 8D 9D", "4: AC 8C 9C 10C", "4: KD KS 10D 8H")


@pytest.mark.parametrize("pads", [[(1, "6S")], [(1, "6H"), (1, "6S")], [(3, "6S")]])
def test_a_boast_counts_shown_changed_or_on_another_pad(pads):
    table = Table()
    for seat, six in pads:
        table.seat(seat).taps(six, ms=1200)
        table.wait(3)
    table.play(*SPADES_BOASTED)

    assert (table.deal["boaster"], table.deal["trump"], table.lights.trump) == (1, "S", "S")
    assert table.told("offence") == []


def test_a_six_laid_after_the_first_lead_still_counts():
    table = Table()
    table.play("1: AH")
    table.seat(1).taps("6D", ms=1200)
    table.play("1: _ 10H 7H 8H")

    assert table.deal["trump"] == "D"


def test_somebody_leaves_for_twenty_minutes_in_mid_trick(table):
    table.play("1: 7D AD")
    table.wait(20 * 60)
    assert (table.trick, table.lights.turn, table.game.idle) == (["7D", "AD"], 3, True)

    table.play("1: _ _ 8D 9D")
    table.play_deal(CLEAN[3:])
    assert (table.lines, table.deal["sure"]) == (CLEAN, True)


def test_playing_on_after_a_catch_scores_the_catch_once():
    table = Table()
    table.play_deal((*CLEAN[:3], "2: QC 7C JC JH", "3: KC QS 8C KH", "4: KD 10D QD QH", "3: 9H JS KS 9S"))
    table.play_deal(passed_on(CLEAN))

    assert [(deal["end"], deal["sure"]) for deal in table.state["deals"]] == [("catch", True), ("played", True)]
    assert (len(table.told("catch")), table.score) == (1, (2, 1))


def test_a_misdeal_with_nothing_pressed_scores_nothing():
    table = Table()
    table.play("1: KD AD 7D 8D")
    table.wait(40)
    table.play_deal(CLEAN)

    assert (len(table.state["deals"]), table.lines, table.score) == (1, CLEAN, (1, 0))


def test_the_rest_are_mine_with_nothing_pressed_is_scored_and_asked_about():
    table = Table()
    table.play_deal(CLEAN[:6])
    table.play_deal(passed_on(CLEAN))

    assert (table.state["deals"][0]["sure"], len(table.state["deals"])) == (False, 2)
    assert table.state["questions"][0]["text"]["en"] == "How did this deal end?"


def test_match_follows_match_with_nothing_pressed():
    table = Table(target_pairs=2)
    table.play_deal(CAUGHT)
    won = table.state
    assert (won["winner"], table.lights.next_leader, table.told("match")[0]["id"]) == ("A", 2, won["id"])

    table.play(*passed_on(CLEAN[:1]))
    assert (table.state["winner"], table.score, len(table.state["deals"])) == (None, (0, 0), 1)
    assert table.state["id"] != won["id"]


@pytest.mark.parametrize("pad", [2, 4])
def test_a_dead_readers_cards_are_shown_on_a_neighbours_pad(pad):
    table = Table()
    table.seat(3).reader_fails()
    table.wait(60)
    for line in CLEAN:
        for position, card in enumerate(line.split()[1:]):
            seat = seat_after(int(line[0]), position)
            table.seat(pad if seat == 3 else seat).lays(card)
            table.wait(1.5)
        for seat in (1, 2, 4):
            table.seat(seat).shows()
        table.wait(1.5)

    assert (table.lines, table.score, table.state["questions"]) == (CLEAN, (1, 0), [])


def test_leads_of_two_cards():
    table = Table("multi-suit")
    tricks = ("1: AH+KH 10H+9H 7H+JD 8H+KD", "1: AS 10S 7S 8S")
    table.play(*tricks)

    assert table.lines == tricks


@pytest.mark.parametrize("dealt", [2, 3, 4])
def test_undo_pressed_while_cards_are_dealt_onto_the_pads_shows_none_of_them(dealt):
    table = Table()
    for number, card in enumerate(PACK[3:] + PACK[:3]):
        if number == dealt:
            table.ask("undo")
        seat = table.seat(number % 4 + 1)
        seat.shows(*seat.cards[-1:], card)
        table.wait(0.5)

    assert not any(map(table.ever_named, PACK))


def test_a_boast_given_on_a_phone_ends_with_a_deal_that_is_thrown_in():
    table = Table()
    table.do("boast", suit="H")
    table.play("1: AS 10S 7S 8S")
    table.wait(90)
    table.play_deal(CLEAN)

    assert (table.deal["trump"], table.told("offence"), table.score) == (None, [], (1, 0))


def tap_out(table, lines, glimpse=None):
    """Everybody taps. Seat 3 may let a card of its hand sink over its pad after each trick."""
    for line in lines:
        table.tap(turns_of([line]), ms=400, pace_s=1)
        if glimpse and line != lines[-1]:
            table.seat(3).taps(lines[-1].split()[1 + (3 - int(lines[-1][0])) % 4], ms=400)
        table.wait(1.5)


@pytest.mark.parametrize("hand_sinks", [False, True])
def test_a_tap_shows_before_the_next_card_only_where_no_hand_sinks_over_the_pad(hand_sinks):
    table = Table()
    for seats in (0, 1):
        tap_out(table, passed_on(CLEAN, seats), hand_sinks)
        table.wait(30)
    tap_out(table, passed_on(CLEAN, 2)[:2])
    table.seat(3).taps("7D", ms=400)
    table.wait(3)

    assert (table.trick == ["7D"]) != hand_sinks


def test_a_card_taken_back_for_one_that_is_never_read_accuses_nobody(table):
    rest = ("2: KD 10D JD JH", "1: AC 8C 9C 10C", "1: 9S JS KS JC", "4: KH 9H QD QH", CLEAN[7])
    table.play("1: 7D AD")
    table.seat(3).taps("KS", ms=500)
    table.wait(2)
    table.play("1: _ _ _ 9D")
    table.play_deal(rest)

    assert (table.lines, table.told("offence")) == ((*CLEAN[:3], *rest), [])


def test_the_last_card_in_a_hand_is_not_named_when_the_next_seat_plays_early(table):
    table.play(*CLEAN[2:7], "3: QC QS")
    table.seat(2).lays("KC")
    table.wait(1)
    assert not table.ever_named("7C")

    table.seat(1).lays("7C")
    table.wait(5)
    assert table.lines == CLEAN


def test_counting_the_points_ends_a_deal_whose_last_card_was_never_read(table):
    table.play(*CLEAN[2:7], "3: QC QS 7C _")
    for card in (*(card for line in CLEAN[:5] for card in line.split()[1:]), "KC"):
        table.seat(2).taps(card, ms=300)
        table.wait(ms=400)
    table.wait(45)

    assert (table.lines, table.score) == (CLEAN, (1, 0))


def test_a_boast_does_not_outlive_a_misdeal_that_nobody_reported():
    table = Table()
    table.seat(1).taps("6D", ms=1500)
    table.wait(3)
    table.seat(2).shows("AH", "9S", "KD")
    table.wait(3)
    table.gather()
    table.wait(40)
    table.play_deal(CLEAN)

    assert (table.lines, table.deal["trump"], table.told("offence")) == (CLEAN, None, [])


def test_a_card_that_flashed_past_its_pad_is_acknowledged_when_it_is_laid_there(table):
    table.seat(3).taps("8D", ms=60)
    table.wait(2)
    told = len(table.told("seen"))
    table.seat(3).lays("8D")
    table.wait(ms=50)

    assert [event["seat"] for event in table.told("seen")[told:]] == [3]


def test_a_card_that_flashed_past_its_pad_twice_is_acknowledged_when_it_is_laid_there(table):
    table.play("1: 7D")
    for _ in range(2):
        table.seat(2).taps("AD", ms=150)
        table.wait(ms=400)
    before = len(table.told("seen"))
    table.seat(2).lays("AD")

    assert len(table.told("seen")) == before + 1


@pytest.mark.parametrize("wrong", ["4: KD KS", "4: KD KS KH"])
def test_a_wrong_lead_and_its_answers_are_all_taken_back(wrong):
    table = Table(boasting=False)
    table.play(*CLEAN[:2], wrong)
    for seat in (4, 1, 2):
        table.seat(seat).shows()
        table.wait(0.7)
    table.wait(3)
    table.play_deal(CLEAN[2:])

    assert (table.lines, table.score, table.deal["sure"], table.told("offence")) == (CLEAN, (1, 0), True, [])


@pytest.mark.parametrize("waver", [3, 4])
def test_cards_that_are_waved_over_the_other_pads_on_their_way_count_for_their_own_seat(waver):
    table = Table(strangers=True, boasting=False)
    for number, (seat, card) in enumerate(turns_of(CLEAN), 1):
        if seat == waver and card[0] in "QJ":
            table.tap([(seat_after(seat, step), card) for step in (1, 2, 3)], ms=350, pace_s=0.15)
        table.tap([(seat, card)], pace_s=1.5 if number % 4 else 4)
    table.wait(60)

    assert (table.lines, table.score, table.deal["sure"]) == (CLEAN, (1, 0), True)
