"""The card that is due is answered before the game weighs it."""

import asyncio

from kozel_table.game import Game
from kozel_table.simulation import PACKS
from tests.support.records import CAUGHT_DEAL
from tests.support.virtual.loop import in_virtual_time
from tests.support.virtual.table import virtual_table


@in_virtual_time
async def test_the_light_moves_and_seen_goes_out_once_before_the_game_thinks(tmp_path, monkeypatch):
    async with virtual_table(tmp_path) as table:
        await table.play(CAUGHT_DEAL[0])
        when_fed, feed = [], Game.feed

        def noting(game, given):
            when_fed.append((table.lights.glance.turn, len(table.told("seen"))))
            return feed(game, given)

        monkeypatch.setattr(Game, "feed", noting)
        await table.lay(2, "10S")

        assert when_fed == [(3, 5)]
        assert (len(table.told("seen")), table.cards[-1]) == (5, "10S")


@in_virtual_time
async def test_what_comes_in_the_same_instant_reaches_the_game_after_the_card(tmp_path, mocker):
    async with virtual_table(tmp_path) as table:
        await table.play(CAUGHT_DEAL[0])
        feed = mocker.spy(Game, "feed")
        table.show(2, [PACKS[0]["10S"]])
        table.plug(4, is_in=False)
        await asyncio.sleep(1)

        card, outage = (call.args[1] for call in feed.call_args_list)
        assert (card.seat, outage.seat) == (2, 4)
        assert card.t < outage.t
