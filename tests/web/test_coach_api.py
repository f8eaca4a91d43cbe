"""The coach's route, on the real daemon and a real thinking process."""

import asyncio

import aiohttp
import pytest

from tests.engine.test_coach import BAD_LUCK
from tests.support.rig import rig
from tests.web.games import NAMES, play_catch

pytestmark = pytest.mark.asyncio(loop_scope="module")
TRICKS = BAD_LUCK.splitlines()[1:]


async def asked(http, table, deal, match=None):
    while True:
        answer = await (await http.get(f"/api/matches/{match or table.state['id']}/deals/{deal}/analysis")).json()
        if answer.get("status") != "thinking":
            return answer


async def test_it_speaks_once_the_deal_is_over_and_not_while_it_is_open(table, http):
    await table.command("players", names=NAMES)
    await table.play(*TRICKS[:7])
    assert await asked(http, table, 1) == {"status": "open"}

    await table.play(TRICKS[7])
    await table.wait(30)
    answer = await asked(http, table, 1)
    assert answer["status"] == "done"
    assert answer["coach"]["text"]["en"].startswith("Vera's 10♦ in trick 2 cost a pair")
    assert [len(option["line"]) for option in answer["analysis"][-2]["options"]] == [1]

    await table.command("undo")
    assert "analysis" not in await asked(http, table, 1)


async def test_it_judges_the_deal_as_the_table_has_it_and_an_earlier_match_from_the_history(table, http, mocker):
    await table.play(*TRICKS)
    await table.wait(30)
    stored = mocker.patch.object(table.daemon.history, "record", return_value=None)
    on_the_table, match = await asked(http, table, 1), table.state["id"]
    assert on_the_table["status"] == "done"

    mocker.stop(stored)
    await table.command("new-match")

    async with asyncio.timeout(60):
        while await table.daemon.history.record(match) is None:
            await asyncio.sleep(0.05)
    assert await asked(http, table, 1, match) == on_the_table


async def test_it_says_when_hands_were_not_seen_or_there_is_no_such_deal(table, http):
    await play_catch(table)

    assert await asked(http, table, 1) == {"status": "unseen"}
    assert [(await asked(http, table, deal))["code"] for deal in (0, 2)] == ["not-found"] * 2
    assert (await http.get("/api/matches/none/deals/1/analysis")).status == 404


async def test_the_setting_switches_it_off_and_outlasts_a_restart(tmp_path):
    async with rig(tmp_path) as table:
        await play_catch(table)
        await table.command("settings", coach=False)

    async with rig(tmp_path) as table, aiohttp.ClientSession(f"http://127.0.0.1:{table.port}") as http:
        assert await asked(http, table, 1) == {"status": "off"}
