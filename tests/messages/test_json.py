import json

from kozel_engine import Rules
from kozel_table.base.jsondata import encode
from kozel_table.game import Game
from kozel_table.game.replay import replay
from kozel_table.simulation import DECK, Evening, habits_of


def test_a_finished_deal_is_encoded_once_and_the_state_still_reads_back_whole():
    game, states = Game(DECK, Rules()), []
    for _ in replay(game, Evening(1, habits_of("tidy"), Rules()).play_match(max_deals=2).inputs):
        states.append(game.state().to_json())
    assert all(json.loads(encode(state)) == json.loads(json.dumps(state)) for state in states)
    first_deals = [encode(state["deals"][0]) for state in states if len(state["deals"]) == 2]
    assert len(first_deals) > 32
    assert all(each is first_deals[0] for each in first_deals)
