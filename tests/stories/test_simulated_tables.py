"""An untidy table's readings survive the emulated readers, the driver and the daemon."""

from dataclasses import replace

from kozel_table.messages.inputs import ReaderOut
from kozel_table.simulation import LEVELS, Evening
from tests.support.rig import rig


async def test_a_lively_deal_with_a_reader_unplugged_comes_out_as_it_was_played(tmp_path):
    played = Evening(3, replace(LEVELS["lively"], outage=0.05)).play_match(max_deals=1)
    assert any(isinstance(change, ReaderOut) for change in played.inputs) and not played.timing[0]["missed"]

    async with rig(tmp_path) as table:
        await table.act_out(played.inputs)
        await table.wait(60)
        state = await table.until(lambda state: state["deals"] and state["deals"][0]["end"] != "open")

    assert [deal["tricks"] for deal in state["deals"]] == [played.match.deals[0].to_json()["tricks"]]
    assert state["pairs"] == played.match.pairs.to_json()
    assert "fault" in [event["status"] for event in table.told("reader")]
