"""A card that was given a new sticker still carries the old one."""

import asyncio

import pytest

from kozel_table.deck import read_deck
from tests.maintenance.people import Holder
from tests.support.rig import TAGS, eventually, rig

PACK = {uid: card for card, uid in TAGS.items()}
OLD, NEW, SPARE = TAGS["AD"], "04AABBCCDDEE01", "04AABBCCDDEE02"
RESTICKERED = {uid: card for uid, card in PACK.items() if uid != OLD} | {NEW: "AD"}
JOBS = [{"kind": "replace", "pack": "1", "card": "8S"}, {"kind": "control", "verb": "undo"}]


def saved(folder):
    return dict(read_deck(folder / "deck.csv").tags)


@pytest.mark.parametrize("job", JOBS)
async def test_it_is_not_enrolled_as_another_card_even_read_alone_after_a_restart(tmp_path, job):
    async with rig(tmp_path, deck=PACK) as table:
        holder = await Holder.starts(table, "replace", pack="1", card="AD")
        await holder.shows(OLD, NEW)
        await holder.outcome()
        await eventually((tmp_path / "data/old-stickers.json").exists)
    assert saved(tmp_path) == RESTICKERED

    async with rig(tmp_path, deck=RESTICKERED) as table:
        holder = await Holder.starts(table, **job)
        await holder.shows(OLD, seat=2)
        await holder.told("old sticker")
        await holder.shows(OLD, NEW, seat=3)
        await holder.told("already in the deck")
        await holder.shows(SPARE, seat=4)
        await holder.outcome()

    assert (OLD in saved(tmp_path), SPARE in saved(tmp_path)) == (False, True)


@pytest.mark.parametrize("first", [OLD, NEW])
async def test_one_that_the_table_was_never_told_of_is_known_by_its_company(tmp_path, first):
    async with rig(tmp_path, deck=RESTICKERED) as table:
        holder = await Holder.starts(table, **JOBS[0])
        await table.hardware.show(2, [first])
        await asyncio.sleep(0.3)
        await holder.shows(OLD, NEW, seat=2)

        await holder.told("may be its old sticker")
        assert saved(tmp_path) == RESTICKERED

        await holder.shows(SPARE, seat=2, again=True)
        await holder.outcome()
    assert saved(tmp_path)[SPARE] == "8S"


async def test_its_card_passes_the_check(tmp_path):
    async with rig(tmp_path, deck=RESTICKERED) as table:
        holder = await Holder.starts(table, "enrol", pack="1")
        await holder.asked("Check: show A♦")

        await holder.shows(OLD, NEW)

        await holder.asked("Check: show K♦")
    assert saved(tmp_path) == RESTICKERED
