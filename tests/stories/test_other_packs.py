"""A lively match with each pack goes through the daemon, onto the page, and into a record that reads back the same."""

import pytest
from playwright.async_api import expect

from kozel_engine import Rules, read_records
from kozel_table.simulation import LEVELS, Evening
from tests.support.browser import browser
from tests.support.rig import rig
from tests.support.virtual.loop import run
from tests.support.virtual.table import plays_of, virtual_table
from tests.web.games import card, sixes

HOUSES = [
    Rules(pack=24, first_deal_trump_lead="nobody", target_pairs=3),
    Rules(pack=28, lead="suit", answer="free", target_pairs=3),
    Rules(pack=36, trump="C", boasting=False, target_pairs=3),
]


async def stored_after(played, folder):
    async with virtual_table(folder, rules=played.match.rules, mqtt=None, strangers=True) as table:
        await table.act_out(played.inputs)
        return table.state, await table.daemon.history.record(table.state["id"])


@pytest.fixture(scope="module")
def tables(tmp_path_factory):
    """For each house: its folder, the truth, and the daemon's last state and record."""
    evenings = (
        (tmp_path_factory.mktemp("table"), Evening(1, LEVELS["lively"], rules).play_match()) for rules in HOUSES
    )
    return [(folder, played.match, *run(stored_after(played, folder))) for folder, played in evenings]


async def test_each_match_is_read_and_reads_back_and_is_on_the_page_after_a_restart(tables):
    async with browser() as phones:
        for folder, truth, state, record in tables:
            (read_back,) = read_records(record)
            assert plays_of(state) == plays_of(read_back.to_json()) == plays_of(truth.to_json())
            assert (read_back.rules, read_back.pairs, state["winner"]) == (truth.rules, truth.pairs, truth.winner)

            async with rig(folder, rules=truth.rules) as table:
                page = await phones.open(table.port)
                for team in "AB":
                    await expect(sixes(page, team)).to_have_attribute("data-pairs", str(truth.pairs.of(team)))
                for (code,) in (play[:1] for play in truth.deals[-1].tricks[-1].plays):
                    await expect(card(page.locator(".table"), code).first).to_be_visible()
                await phones.put_phones_away()
