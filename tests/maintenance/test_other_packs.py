"""Enrolment, the check-up and the faults ask for the cards that the rules play with."""

import pytest

from kozel_engine import CARDS, Rules
from kozel_table.config import Config, ReadersConfig, WebConfig
from kozel_table.maintenance.card import card_html
from tests.maintenance.people import Holder, report, troubles
from tests.support.rig import TAGS, rig

SHORT = Rules(pack=24)


def deck_of(cards):
    return {TAGS[card]: card for card in cards}


async def test_a_pack_of_24_with_no_spare_cards_is_complete(tmp_path):
    async with rig(tmp_path, deck=deck_of(set(SHORT.pack) - {"7C", "10C"}), rules=SHORT) as table:
        assert "no tag yet: 2" in table.state["faults"][0]["text"]["en"]
        holder = await Holder.starts(table, "enrol", pack="1")
        assert (await holder.asked("6♣"))["progress"] == (22, 28)

        await holder.chooses("no-spares")
        for card, label in (("7C", "7♣"), ("10C", "10♣")):
            await holder.asked(f"Show {label}")
            await holder.shows(card)
        await holder.asked("Check")
        await holder.chooses("end")

        (outcome,) = await holder.outcome()
        assert outcome.startswith("ok Pack 1: All 24 are enrolled.")
        assert table.state["faults"] == []
        assert "ok Pack 1: All 24 cards have tags." in await report(table)


async def test_a_pack_with_only_some_of_its_spare_cards_is_playable_and_is_told_so(tmp_path):
    async with rig(tmp_path, deck=deck_of([*SHORT.pack, "6C", "6S", "6H"]), rules=SHORT) as table:
        (line,) = (line for line in troubles(await report(table)) if "Pack 1" in line)

        assert line.startswith("warn Pack 1: No tag for 6♦.")
        assert table.state["faults"] == []


async def test_rules_chosen_on_a_phone_that_need_more_cards_say_so_at_once(tmp_path):
    async with rig(tmp_path, deck=deck_of(SHORT.pack), rules=SHORT) as table:
        await table.command("rules", switches={"pack": 36})
        state = await table.until(lambda state: state["faults"])
        assert "no tag yet: 12" in state["faults"][0]["text"]["en"]
        assert (await table.daemon.maintenance.ask("deck", {}))["wanted"] == list(CARDS)

        await table.command("rules", switches={"pack": 24})
        await table.until(lambda state: not state["faults"])


@pytest.mark.parametrize(("size", "words"), [(24, "lay the six of your suit"), (36, "Say your suit aloud")])
def test_the_card_tells_how_to_boast_with_this_pack(size, words):
    config = Config(rules=Rules(pack=size), readers=ReadersConfig(ports=tuple("1234")), web=WebConfig(host="127.0.0.1"))

    assert words in card_html(config, "123456", "en")
