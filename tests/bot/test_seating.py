"""Giving seats to the bot, and taking them back."""

from kozel_table.hall.standings import standings
from tests.support.bot_table import BotTable

NAMES = ["Anna", "Boris", "Vera", "Gleb"]


def hold_control_card(table, seat):
    table.seat(seat).taps("bot", ms=2500)
    table.wait(6)


def test_a_control_card_gives_the_seat_and_takes_it_back():
    table = BotTable()
    table.do("players", names=NAMES)
    hold_control_card(table, 3)
    assert (table.bot()["seat"], table.bot()["level"]) == (3, "strong")
    assert table.state["players"] == ["Anna", "Boris", "Bot", "Gleb"]
    table.power_cut()
    hold_control_card(table, 3)
    assert (table.state["bots"], table.state["players"]) == ([], NAMES)


def test_it_takes_two_seats_at_most():
    table = BotTable(1, 2)
    assert table.ask("bot", seat=3).code == "too-many-bots"
    assert table.ask("bot", seat=2, level="wise").code == "bad-argument"
    assert table.ask("bot", seat=2, level="off", preview=True).ok
    assert table.state["players"] == ["Bot", "Bot 2", None, None]


def test_its_name_cannot_be_typed_over_or_onto_a_person():
    table = BotTable(4)
    table.do("players", names=["Bot", *NAMES[1:]])
    assert table.state["players"] == [None, "Boris", "Vera", "Bot"]
    assert table.ask("rename", old="Bot", new="Gleb").code == "bot-name"


def test_a_match_that_people_have_won_keeps_their_names():
    table = BotTable()
    table.do("players", names=NAMES)
    table.do("result", pairs={"A": 6})
    table.do("bot", seat=4)
    assert (table.state["players"], table.state["next_players"]) == (NAMES, [*NAMES[:3], "Bot"])


def test_the_hall_marks_it_and_its_partnerships():
    table = BotTable(4)
    table.do("players", names=NAMES)
    table.do("result", pairs={"B": 6})
    report = standings([table.state | {"confirmed": True, "struck": False, "seated_twice": None}])
    marked = [row["names"] for row in (*report["people"], *report["partnerships"]) if row["bot"]]
    assert marked == [["Bot"], ["Boris", "Bot"]]


def test_it_takes_over_a_hand_in_the_middle_of_a_deal():
    table = BotTable(catch="off")
    table.deal_cards(1)
    table.play_until(4, 4)
    table.do("bot", seat=4)
    played = {card for trick in table.truth.tricks for cards in trick.plays for card in cards}
    table.rows[4] = [card for card in table.hands[4] if card not in played]
    table.tap(4, table.rows[4])
    table.play_out()
    table.assert_scored_as_played()


def test_a_latecomer_picks_up_its_row_and_plays_on():
    table = BotTable(4, catch="off")
    table.deal_cards(1)
    table.play_until(4, 3)
    table.do("bot", seat=4, level="off")
    table.power_cut()
    table.assert_rows_are_secret()
    del table.rows[4]
    table.play_out()
    table.assert_scored_as_played()
