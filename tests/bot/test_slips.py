"""People are the bot's hands. Whatever they get wrong there is a way on, and the bot never pays for it."""

import pytest

from kozel_engine import DealFacts, legal_plays, referee
from tests.support.bot_table import BotTable, dealt

EACH_PLACE_IN_A_TRICK = pytest.mark.parametrize(("seat", "trick"), [(2, 1), (4, 1), (2, 3), (3, 3), (4, 3), (1, 3)])


def at_its_turn(seat=4, trick=2, seed=1, **rules):
    """The table, and the place that it shows."""
    table = BotTable(seat, **{"catch": "off"} | rules)
    table.deal_cards(seed, leader=2 if seat == 1 else 1)
    table.play_until(seat, trick)
    return table, table.place_shown(seat)


def other_place(table, seat, place):
    return next(at for at, card in enumerate(table.rows[seat], 1) if card and at != place)


def finish(table):
    table.play_out()
    table.assert_scored_as_played()


# The tapping.


@pytest.mark.parametrize("missed", [0, 3, 7])
@pytest.mark.parametrize("pause_s", [2, 20])
def test_a_row_with_a_card_missed_is_tapped_again(missed, pause_s):
    table = BotTable(2)
    table.deal_cards(1, tap=False)
    row = table.rows[2]
    table.tap(2, row[:missed] + row[missed + 1 :], then_s=pause_s)
    assert (table.lamp(2), table.counted, table.bot()["again"]) == ("slow", 7 * (pause_s < 15), pause_s > 15)
    table.tap(2, row)
    finish(table)


def test_a_row_that_was_forgotten_is_asked_for_at_its_turn():
    table = BotTable(3)
    table.deal_cards(1, tap=False)
    table.play_until(3, 1)
    assert (table.lamp(3), table.bot()["due"], table.told("bot")[-1]["status"]) == ("slow", True, "tap")
    table.tap(3, table.rows[3])
    finish(table)


def test_cards_dealt_onto_its_pad_are_no_row():
    table = BotTable(2)
    table.deal_cards(1, tap=False)
    for card in reversed(table.rows[2]):
        table.seat(2).shows(card)
        table.wait(1)
    table.gather()
    table.wait(3)
    assert (table.bot()["status"], table.bot()["tapped"]) == ("tap", 0)
    table.tap(2, table.rows[2])
    finish(table)


def test_nine_cards_are_no_row_and_a_bounce_is_no_card():
    table = BotTable(2)
    table.deal_cards(1, tap=False)
    row = table.rows[2]
    table.tap(2, [table.hands[1][0], *row])
    assert (table.bot()["status"], table.bot()["again"], table.counted) == ("tap", True, 0)
    table.tap(2, [*row[:3], row[2], *row[3:]])
    finish(table)


def test_a_stray_card_in_place_of_a_missed_one_is_put_right_in_play():
    table = BotTable(2, catch="off")
    table.deal_cards(1, tap=False)
    table.tap(2, [table.hands[1][0], *table.rows[2][1:]])
    table.seat(1).lays(table.hands[1][0])
    table.played(table.hands[1][0])
    assert (table.bot()["status"], table.bot()["again"]) == ("tap", True)
    table.tap(2, table.rows[2])
    finish(table)


def test_a_card_that_both_bots_pads_caught_is_in_one_row():
    table = BotTable(2, 3)
    table.deal_cards(1, tap=False)
    *others, last = table.rows[2]
    table.tap(2, others, then_s=0)
    table.seat(2).lays(last)
    table.seat(3).taps(last, ms=100)
    table.wait(0.5)
    table.seat(2).lifts(last)
    table.tap(3, table.rows[3])
    assert [bot["status"] for bot in table.state["bots"]] == ["ready", "ready"]


def test_a_tap_that_the_leaders_pad_caught_is_no_lead():
    table = BotTable(2)
    table.deal_cards(1, tap=False)
    *others, last = table.rows[2]
    table.tap(2, others, then_s=0)
    table.seat(2).lays(last)
    table.seat(1).taps(last, ms=400)
    table.wait(0.1)
    table.seat(2).lifts(last)
    table.wait(6)
    assert (table.bot()["status"], table.lights.turn) == ("ready", None)
    finish(table)


# The cards before its own.


def test_it_answers_a_card_that_its_holder_had_let_the_pad_glimpse():
    table = BotTable(4)
    table.deal_cards(1)
    table.play_until(3, 1)
    (card,) = legal_plays(table.truth, table.hands[3])[0]
    table.seat(3).taps(card, ms=60)
    table.wait(1.2)
    table.seat(3).lays(card)
    table.wait(30)
    table.played(card)
    finish(table)


def test_a_hand_that_rests_on_a_pad_is_not_answered():
    table = BotTable(4, catch="off")
    table.deal_cards(1)
    table.play_until(1, 2)
    table.seat(3).lays(table.hands[3][-1])
    table.wait(3)
    table.play_until(3, 2)
    table.wait(5)
    assert table.bot()["status"] == "ready"


def test_a_row_that_comes_out_the_same_again_is_believed_over_the_deal():
    table = BotTable(4)
    table.deal_cards(1)
    for seat, card in enumerate(table.hands[1][:4], 1):
        table.do("play", seat=seat, cards=[card])
    while not table.bot()["due"]:
        table.do("play", seat=table.state["turn"], cards=[table.hands[2].pop()])
    assert (table.bot()["status"], len(table.bot()["places"])) == ("tap", 7)
    table.tap(4, table.rows[4])
    assert table.place_shown(4)


# Wrong cards.


@EACH_PLACE_IN_A_TRICK
def test_a_wrong_card_is_put_back(seat, trick):
    table, place = at_its_turn(seat, trick)
    wrong = table.rows[seat][other_place(table, seat, place) - 1]
    table.seat(seat).lays(wrong)
    table.wait(6)
    assert (table.lamp(seat), table.counted, table.told("bot")[-1]["status"]) == ("fast", place, "wrong")
    table.seat(seat).lifts(wrong)
    table.wait(2)
    card = table.turn_card(seat, table.place_shown(seat))
    table.wait(0.5)
    table.played(card)
    finish(table)


@EACH_PLACE_IN_A_TRICK
def test_a_wrong_card_that_people_play_on_stands_and_costs_nothing(seat, trick):
    for seed in range(1, 30):
        table, _ = at_its_turn(seat, trick, seed)
        legal = legal_plays(table.truth, table.hands[seat])
        if offending := [at for at, card in enumerate(table.rows[seat], 1) if card and (card,) not in legal]:
            break
    table.played(table.turn_card(seat, offending[0]))
    finish(table)
    assert [each["seat"] for each in table.deal["offences"]] == [seat]
    assert not table.told("offence")


def test_the_same_wrong_card_twice_shows_that_the_row_is_out_of_order():
    table, place = at_its_turn(4, 3)
    row, other = table.rows[4], other_place(table, 4, place)
    row[place - 1], row[other - 1] = row[other - 1], row[place - 1]
    for _ in range(2):
        table.seat(4).taps(row[place - 1], ms=2000)
        table.wait(2)
    assert (table.lamp(4), table.bot()["again"], table.bot()["tapped"]) == ("slow", True, 0)
    table.tap(4, row)
    finish(table)


def test_a_row_may_be_tapped_again_unasked_and_stays_secret():
    table, place = at_its_turn(4, 3)
    row = table.rows[4]
    places = [at for at, card in enumerate(row) if card]
    cards = [row[at] for at in places if at != place - 1]
    cards.insert(1, row[place - 1])
    for at, card in zip(places, cards, strict=True):
        row[at] = card
    table.tap(4, row)
    finish(table)


def test_its_card_on_a_neighbours_pad_is_still_its_own():
    table, place = at_its_turn(2, 2)
    card = table.turn_card(2, place, read=False)
    table.seat(3).lays(card)
    table.played(card)
    finish(table)


@pytest.mark.parametrize("seat", [2, 3])
def test_a_card_that_its_pad_missed_is_not_asked_for_in_a_later_trick(seat):
    table, place = at_its_turn(seat, 1)
    table.played(table.turn_card(seat, place, read=False))
    finish(table)


def test_a_seat_that_was_played_past_is_still_asked_and_nothing_is_published():
    table, place = at_its_turn(2, 1)
    mine = table.rows[2][place - 1]
    theirs = legal_plays(table.truth, table.hands[3])[0][0]
    table.seat(3).lays(theirs)
    table.wait(5)
    table.assert_rows_are_secret()
    assert table.turn_card(2, table.place_shown(2)) == mine
    table.played(mine)
    table.played(theirs)
    finish(table)


# Corrections.


def test_an_undone_card_goes_back_to_its_place_and_is_chosen_again():
    table, place = at_its_turn(2, 3)
    card = table.turn_card(2, place)
    table.wait(2)
    table.do("undo")
    table.wait(5)
    assert (table.lamp(2), table.times_played(card), place in table.bot()["places"]) == ("fast", 1, True)
    table.seat(2).lifts(card)
    table.rows[2][place - 1] = card
    table.wait(2)
    assert table.place_shown(2) == place
    table.played(table.turn_card(2, place))
    finish(table)


def test_it_thinks_again_when_the_card_before_is_undone():
    table, _ = at_its_turn(2, 1)
    (led,) = table.truth.tricks[0].plays[0]
    table.do("undo")
    table.seat(1).lifts(led)
    table.wait(2)
    assert (table.bot()["status"], table.lamp(2)) == ("ready", "off")
    table.truth = referee(table.rules, DealFacts(1))
    (other,) = next(each for each in legal_plays(table.truth, table.hands[1]) if each[0][-1] != led[-1])
    table.seat(1).lays(other)
    table.played(other)
    finish(table)


def test_after_a_misdeal_it_wants_a_new_row_and_an_undo_brings_back_the_old():
    table, place = at_its_turn(4, 3)
    table.do("misdeal")
    assert table.bot()["status"] == "tap"
    table.do("undo")
    assert table.place_shown(4) == place
    table.do("misdeal")
    table.gather()
    table.deal_cards(2)
    finish(table)


@pytest.mark.parametrize("trick", [1, 2, 5])
def test_a_new_row_shows_that_the_cards_were_dealt_again(trick):
    table, place = at_its_turn(4, trick)
    asked = table.rows[4][place - 1]
    table.gather()
    table.wait(10)
    seed = next(seed for seed in range(2, 999) if dealt(table.rules, seed)[4][0] == asked)
    table.deal_cards(seed)
    assert (table.bot()["status"], len(table.bot()["places"])) == ("ready", 8)
    assert not table.times_played(asked)
    table.events, table.states = [], []
    finish(table)
    assert len(table.state["deals"]) == (2 if trick > 1 else 1)


@EACH_PLACE_IN_A_TRICK
def test_it_is_still_there_after_tea(seat, trick):
    table, _ = at_its_turn(seat, trick)
    table.wait(1200)
    card = table.turn_card(seat, table.place_shown(seat))
    table.wait(1)
    table.played(card)
    finish(table)


# Power cuts.


def test_a_power_cut_between_cards_changes_nothing():
    calm, table = BotTable(2, 3), BotTable(2, 3)
    calm.deal_cards(1)
    calm.play_out()
    table.deal_cards(1)
    for _ in range(10):
        table.power_cut()
        table.wait(1)
        table.next_play()
    finish(table)
    assert table.lines == calm.lines


def test_a_card_turned_while_the_table_was_off_counts():
    table, place = at_its_turn(2, 3)
    card = table.turn_card(2, place, read=False)
    table.seat(2).cards.append(card)
    table.power_cut(30)
    table.wait(3)
    table.played(card)
    finish(table)


def test_a_power_cut_in_the_tapping_starts_it_again():
    table = BotTable(2)
    table.deal_cards(1, tap=False)
    table.tap(2, table.rows[2][:5], then_s=0)
    table.power_cut()
    assert (table.lamp(2), table.bot()["tapped"]) == ("slow", 0)
    table.tap(2, table.rows[2])
    finish(table)
