"""Decks whose UIDs were copied from a phone app, and tags that are in no deck."""

import random

import pytest

from kozel_engine import CARDS
from kozel_table.base.errors import BadInput
from kozel_table.deck import Deck, parse_deck, read_deck
from kozel_table.maintenance.strangers import Strangers
from tests.maintenance.people import Holder, opens_a_deal, report, troubles
from tests.support.outside import shared
from tests.support.rig import TAGS, rig

PACK = {uid: card for card, uid in TAGS.items()}


def uids(seed, start="04", size=7, end=""):
    chance = random.Random(seed)
    return [start + chance.randbytes(size - len(start + end) // 2).hex().upper() + end for _ in CARDS]


def backwards(uid):
    return bytes.fromhex(uid)[::-1].hex().upper()


def csv(tags, pack=""):
    return "".join(f"{uid},{card},{pack}\n" for uid, card in zip(tags, CARDS, strict=True))


def test_a_pack_with_its_bytes_reversed_is_read_beside_one_that_is_not():
    for seed in range(30):
        first, second, control = uids(seed), uids(f"other {seed}"), "04A1B2C3D4E580"
        text = f"uid,card,pack\n{csv(map(backwards, first), 'red')}{csv(second, 'blue')}{backwards(control)},undo,\n"

        assert list(parse_deck(text).tags) == [*first, *second, control]


@pytest.mark.parametrize("kind", [{"start": "1D", "end": "04"}, {"start": ""}, {"start": "53", "size": 4, "end": "04"}])
def test_uids_that_only_happen_to_end_in_04_are_left_alone(kind):
    for seed in range(30):
        tags = uids(seed, **kind)

        assert list(parse_deck(f"uid,card\n{csv(tags)}").tags) == tags


def test_the_recorded_deck_from_a_phone_app_is_the_one_that_the_readers_report():
    assert read_deck(shared("cases/reversed-uids.csv")) == read_deck(shared("cases/reversed-uids-as-read.csv"))


@pytest.mark.parametrize(
    ("tags", "written", "cause", "at_once"),
    [
        (uids(1, "1D"), backwards, "bytes reversed", False),
        (uids(2, "5A", 4), backwards, "bytes reversed", False),
        (uids(3), lambda uid: str(int(uid, 16)), "decimal", True),
        (uids(4), lambda uid: str(round(int(uid, 16), -1)), "decimal", True),
        (uids(5, "03", 4), lambda uid: str(int(uid, 16)), "decimal", False),
        (uids(6), lambda uid: f"88{uid[:6]}", "after 88", True),
        (uids(7), lambda uid: backwards(f"88{uid[:6]}"), "after 88", False),
    ],
)
def test_the_first_card_names_how_the_deck_was_miswritten(tags, written, cause, at_once):
    deck, strangers = {written(uid) for uid in tags}, Strangers()
    assert bool(strangers.fault(deck)) == at_once

    strangers.saw(tags[:1])

    assert cause in strangers.fault(deck).en


def test_decimal_uids_of_a_length_that_no_tag_has_are_refused_as_decimal():
    with pytest.raises(BadInput, match="looks like a decimal number"):
        parse_deck("uid,card\n2662559334,7H\n")


def test_a_few_passes_phones_and_old_stickers_are_no_fault_and_a_pack_is_until_the_right_one_is_back():
    strangers, other = Strangers(), uids(8)
    for _ in range(20):
        strangers.saw([*other[:3], *uids(9, "08", 4)])
    strangers.saw(other[3:8])
    assert strangers.fault(PACK, old_stickers=other[3:8]) is None

    assert "another pack" in strangers.fault(PACK).en

    strangers.saw(list(PACK)[:32])
    assert strangers.fault(PACK) is None


async def test_the_fault_is_on_the_live_page_and_in_the_report_and_goes_when_the_deck_is_mended(tmp_path):
    async with rig(tmp_path, deck={str(int(uid, 16)): card for uid, card in PACK.items()}) as table:
        await table.lay(1, "KH")
        await table.gather()
        (fault,) = table.state["faults"]
        assert "decimal numbers" in fault["text"]["en"] and "десятичными" in fault["text"]["ru"]
        assert troubles(await report(table))[0].startswith("fail Deck: The cards are ignored")

        await table.daemon.replace_deck(Deck(PACK))

        assert table.state["faults"] == []


async def test_a_reversed_deck_plays_and_cards_shown_in_a_test_are_no_fault(tmp_path):
    async with rig(tmp_path, deck={backwards(uid): card for uid, card in PACK.items()}) as table:
        holder = await Holder.starts(table, "pads")
        for uid in uids(10)[:8]:
            await holder.shows(uid, seat=2)
        await holder.stops()
        await opens_a_deal(table)

        await table.until(lambda state: state["deals"] and not state["faults"])
