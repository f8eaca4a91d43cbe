"""Games that people really played, laid card by card on the readers, come out the same on Mosquitto."""

from random import Random

import pytest

from kozel_engine import read_records, seat_after
from tests.support.mosquitto import Mosquitto
from tests.support.outside import shared
from tests.support.rig import rig
from tests.support.table import Table


@pytest.fixture(scope="module")
def games():
    """The text of each game, so that what the table says is held against the record and not against our engine."""
    return shared("human-games/games.kozel").read_text().split("match\n")[1:]


def tricks_of(game):
    return [line for line in game.splitlines() if line[:1].isdigit()]


def as_lines(deal):
    return [f"{trick['leader']}: {' '.join(card for (card,) in trick['plays'])}" for trick in deal["tricks"]]


async def assert_comes_out_the_same(game, folder, *, real_time, pace_s):
    (match,) = read_records(game)
    lines = tricks_of(game)
    with Mosquitto(folder) as broker:
        heard = broker.listen("kozel/#")
        async with rig(folder, broker=broker, rules=match.rules, real_time=real_time, strangers=True) as table:
            await heard.until("kozel/table/state")
            await table.play(*lines, pace_s=pace_s)
            await table.wait(0 if real_time else 30)
            await heard.until("kozel/table/event", lambda message: message.json["type"] == "deal")
            last = await heard.until("kozel/table/state", lambda m: any(d["end"] != "open" for d in m.json["deals"]))

    (deal,) = last.json["deals"]
    events = [message.json for message in heard.on("kozel/table/event")]
    assert as_lines(deal) == lines
    assert [trick["winner"] for trick in deal["tricks"][:-1]] == [int(line[0]) for line in lines[1:]]
    assert (deal["end"], deal["sure"], deal["offences"], deal["boaster"]) == ("played", True, [], None)
    assert (deal["points"], last.json["pairs"]) == (match.deals[0].points.to_json(), match.pairs.to_json())
    assert [card for event in events if event["type"] == "play" for card in event["cards"]] == [
        card for line in lines for card in line.split()[1:]
    ]
    assert not [event for event in events if event["type"] in ("offence", "catch", "corrected", "question")]


@pytest.mark.parametrize("draw", range(8))
async def test_a_human_game_comes_out_the_same_on_the_broker(games, tmp_path, draw):
    rng = Random(draw)
    await assert_comes_out_the_same(rng.choice(games), tmp_path, real_time=False, pace_s=rng.uniform(0.6, 4.0))


async def test_so_does_one_on_the_real_clock_with_readers_at_their_real_speed(games, tmp_path):
    await assert_comes_out_the_same(games[0], tmp_path, real_time=True, pace_s=0.45)


def test_its_cards_are_told_in_their_order_however_that_quick_pace_wavers(games):
    lines, (match,) = tricks_of(games[0]), read_records(games[0])
    for rng in map(Random, range(40)):
        table = Table(strangers=True, **match.rules.to_json())
        for line in lines:
            for place, card in enumerate(line.split()[1:]):
                table.seat(seat_after(int(line[0]), place)).lays(card)
                table.wait(0.45 + rng.uniform(-0.03, 0.12))
            for seat in (1, 2, 3, 4):
                table.seat(seat).shows()
            table.wait(0.45 + rng.uniform(0, 0.1))
        table.wait(20)

        told = [card for event in table.told("play") for card in event["cards"]]
        assert told == [card for line in lines for card in line.split()[1:]]
