"""The bot in a seat of the real table, when all goes well."""

import pytest

from kozel_engine import seat_after
from kozel_table.game import Game
from kozel_table.game.replay import replay
from kozel_table.messages.trace import read_trace, write_trace
from tests.support.bot_table import BotTable
from tests.support.table import DECK


@pytest.mark.parametrize(
    ("bots", "rules"),
    [
        ((4,), {}),
        ((2, 4), {}),
        ((2, 3), {"catch": "off"}),
        ((3,), {"lead": "suit"}),
        ((2,), {"pack": 24}),
        ((2,), {"pack": 36, "shamok": "6C"}),
    ],
)
def test_people_who_follow_the_lamps_play_legal_deals_with_it(bots, rules):
    table = BotTable(*bots, **rules)
    for number in range(3):
        table.deal_cards(number, seat_after(1, number))
        table.play_out()
        table.assert_scored_as_played()


def test_it_plays_among_people_who_scan_their_hands():
    table = BotTable(4, scanned=True)
    table.deal_cards(1)
    for seat in (1, 2, 3):
        table.tap(seat, table.hands[seat])
    table.play_out()
    table.assert_scored_as_played()
    assert sorted(table.deal["hands"]) == ["1", "2", "3"]


def test_the_lamps_ask_for_the_row_and_count_it():
    table = BotTable(2)
    table.deal_cards(1, tap=False)
    assert (table.lamp(2), table.bot()["status"]) == ("slow", "tap")
    for count, card in enumerate(table.rows[2], 1):
        table.tap(2, [card], then_s=0)
        assert table.counted == table.bot()["tapped"] == count
    table.wait(3)
    assert (table.lamp(2), table.counted, table.bot()["status"]) == ("off", 0, "ready")
    assert len(table.told("seen")) == 8


def test_its_seat_is_dark_until_the_board_shows_a_place():
    table = BotTable(2)
    table.deal_cards(1)
    table.seat(1).lays(table.hands[1][0])
    assert (table.bot()["status"], table.lamp(2)) == ("thinking", "off")
    place = table.place_shown(2)
    assert [(each["seat"], each["status"], each["place"]) for each in table.told("bot")] == [(2, "play", place)]


def test_places_are_never_closed_up():
    table = BotTable(2, catch="off")
    table.deal_cards(1)
    table.play_until(2, 5)
    assert table.bot()["places"] == [place for place, card in enumerate(table.rows[2], 1) if card]


def test_a_phone_tells_it_to_lead_a_first_deal():
    table = BotTable(3)
    table.deal_cards(1, leader=3)
    assert table.bot()["status"] == "ready"
    table.do("bot", seat=3, lead=True)
    table.next_play()
    table.next_play()
    assert table.ask("bot", seat=3, lead=True).code == "deal-begun"
    table.play_out()
    table.assert_scored_as_played()


def test_a_replay_follows_the_journalled_choices_without_thinking():
    table = BotTable(4)
    for number in range(2):
        table.deal_cards(number, number + 1)
        table.play_out()
    journalled = [each for save in table.saves for each in save.inputs]
    trace = read_trace("\n".join(write_trace(table.rules.to_json(), DECK, False, journalled)), "a trace")
    game = Game(DECK, table.rules, seed="test")
    calls = [each.place for step in replay(game, trace.inputs) for each in step.events if each.type == "bot"]
    assert game.state().to_json()["deals"] == table.state["deals"]
    assert calls[-len(table.told("bot")) :] == [each["place"] for each in table.told("bot")]
