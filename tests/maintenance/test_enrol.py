import json

import pytest

from kozel_drivers.pn532.emulator import PHONE
from kozel_table.deck import read_deck
from kozel_table.maintenance import job
from kozel_table.maintenance.words import ServiceRefusal
from kozel_table.setup.commands import enrol
from kozel_table.simulation import PACKS
from tests.maintenance.people import Holder, at_terminal, opens_a_deal, second_trick, tap
from tests.support.rig import TAGS, rig

PACK = {uid: card for card, uid in TAGS.items()}
STICKER = "04AABBCCDDEE01"


def without(*cards):
    return {uid: card for uid, card in PACK.items() if card not in cards}


def saved(folder):
    return dict(read_deck(folder / "deck.csv").tags)


async def enrols(holder, *cards, tags=TAGS):
    for card in cards:
        await holder.until(lambda view, card=card: view.get("card") == card)
        await holder.shows(tags[card])


async def test_an_enrolment_that_is_cut_off_goes_on_from_the_next_card(tmp_path):
    async with rig(tmp_path, deck={}) as table:
        holder = await Holder.starts(table, "enrol", pack="1")
        await enrols(holder, "6C", "7C")
        await holder.asked("8♣")
        assert table.gpio.look.lit_seats == {1}

    async with rig(tmp_path, deck=saved(tmp_path)) as table:
        view = await (await Holder.starts(table, "enrol", pack="1")).asked("8♣")

    assert view["progress"] == (2, 36)
    assert saved(tmp_path) == {TAGS["6C"]: "6C", TAGS["7C"]: "7C"}


async def test_one_uid_shown_for_two_cards_is_refused_naming_both(tmp_path):
    async with rig(tmp_path, deck={}) as table:
        holder = await Holder.starts(table, "enrol", pack="1")
        await enrols(holder, "6C", "7C")
        await holder.asked("8♣")

        await holder.shows("6C", again=True)

        assert "already belongs to 6♣. If the card is 8♣, their tags are clones" in await holder.told("clones")
        assert sorted(saved(tmp_path).values()) == ["6C", "7C"]


async def test_a_phone_and_two_cards_stuck_together_are_never_enrolled(tmp_path):
    async with rig(tmp_path, deck={}) as table:
        holder = await Holder.starts(table, "enrol", pack="1")

        await tap(table.readers[1], PHONE)
        await holder.told("a phone or a bank card")
        await table.hardware.show(1, [TAGS["6C"], TAGS["7C"]])
        await holder.told("two new tags")

        assert (holder.view["card"], saved(tmp_path)) == ("6C", {})


async def test_a_card_laid_on_top_of_the_last_one_is_enrolled(tmp_path):
    async with rig(tmp_path, deck={}) as table:
        holder = await Holder.starts(table, "enrol", pack="1")
        await table.lay(1, "6C")
        await holder.asked("7♣")

        await table.lay(1, "7C")

        await holder.asked("8♣")


async def test_the_wrong_card_can_be_taken_back_and_a_lost_one_skipped(tmp_path):
    async with rig(tmp_path, deck={}) as table:
        holder = await Holder.starts(table, "enrol", pack="1")
        await holder.shows("7C")
        await holder.asked("7♣")

        await holder.chooses("back")
        await holder.asked("6♣")
        await holder.chooses("skip")
        await holder.shows("7C", again=True)

        await holder.asked("8♣")
        assert saved(tmp_path) == {TAGS["7C"]: "7C"}


async def test_only_the_lit_pad_is_listened_to_and_it_can_be_moved(tmp_path):
    async with rig(tmp_path, deck={}) as table:
        holder = await Holder.starts(table, "enrol", pack="1")
        await holder.shows("AH", seat=2)

        await holder.chooses("pad")
        await holder.shows("6C", seat=2)

        await holder.asked("7♣ at seat 2")
        assert (saved(tmp_path), table.gpio.look.lit_seats) == ({TAGS["6C"]: "6C"}, {2})


async def test_the_final_check_finds_two_cards_that_were_swapped(tmp_path):
    async with rig(tmp_path, deck=without("KD", "AD")) as table:
        holder = await Holder.starts(table, "enrol", pack="1")
        await enrols(holder, "KD", "AD", tags={"KD": TAGS["AD"], "AD": TAGS["KD"]})
        await holder.asked("Check: show A♦")

        await holder.shows("AD", again=True)
        await holder.told("This tag belongs to K♦")
        await holder.chooses("fix")
        await holder.chooses("end")
        await holder.asked("Show K♦")
        await holder.shows("KD")

        assert (await holder.outcome())[0].startswith("ok Pack 1: All 36 are enrolled. Not checked: 6♣")
        assert saved(tmp_path) == PACK
        assert not table.told("seen")


async def test_a_second_pack_plays_beside_the_first_and_can_be_removed(tmp_path):
    async with rig(tmp_path, deck=PACK) as table:
        holder = await Holder.starts(table, "enrol", pack="2")
        await enrols(holder, "6C", tags=PACKS[1])
        await holder.asked("7♣")
        await holder.stops()
        assert read_deck(tmp_path / "deck.csv").packs == {PACKS[1]["6C"]: "2"}
        assert saved(tmp_path) == {**PACK, PACKS[1]["6C"]: "6C"}

        await (holder := await Holder.starts(table, "remove", pack="2")).chooses("yes")

        assert saved(tmp_path) == PACK


async def test_enrolment_is_no_way_to_read_a_card_that_was_dealt(tmp_path):
    async with rig(tmp_path, deck=PACK) as table:
        holder = await Holder.starts(table, "enrol", pack="2")

        await holder.shows("QH")

        assert "another card, in pack 1" in await holder.told("already belongs")
        assert not any(
            secret in json.dumps(holder.view, ensure_ascii=False) for secret in ("Q♥", "Д♥", "QH", TAGS["QH"])
        )


async def test_a_pack_is_not_enrolled_in_the_middle_of_a_deal_without_a_misdeal(tmp_path):
    async with rig(tmp_path, deck=PACK) as table:
        await opens_a_deal(table, "2: AS 9S")
        holder = await Holder.starts(table, "enrol", pack="1")

        await holder.asked("A deal is under way")
        await holder.chooses("no")

        assert holder.view["done"]
        assert len(table.state["deals"][-1]["tricks"]) == 2


async def test_a_worn_card_is_replaced_in_mid_trick_while_the_others_play(tmp_path):
    async with rig(tmp_path, deck=PACK) as table:
        await opens_a_deal(table)
        holder = await Holder.starts(table, "replace", pack="1", card="8S")
        await table.play("2: AS 9S")
        await holder.shows(STICKER, seat=4)
        assert await holder.outcome() == ["ok 8♠: It has its new tag. Play on."]
        await table.wait(2)
        assert second_trick(table.state) == [[["AS"], ["9S"]]]

        await table.lay(4, STICKER, 2)

        await table.until(lambda state: second_trick(state) == [[["AS"], ["9S"], ["8S"]]])
        assert saved(tmp_path) == {**without("8S"), STICKER: "8S"}


async def test_a_control_card_does_nothing_as_it_is_enrolled_and_then_works(tmp_path):
    async with rig(tmp_path, deck=PACK) as table:
        await opens_a_deal(table, "2: AS 9S")
        holder = await Holder.starts(table, "control", verb="undo")
        await table.lay(1, STICKER, 5)
        await holder.asked("take it off")
        await table.lift(1, STICKER)
        await holder.outcome()
        assert not table.told("corrected")

        await table.lay(1, STICKER, 3)

        await table.until(lambda state: second_trick(state) == [[["AS"]]])


async def test_an_enrolment_that_is_walked_away_from_gives_the_table_back(tmp_path, monkeypatch):
    monkeypatch.setattr(job, "PATIENCE_S", 0.3)
    async with rig(tmp_path, deck=PACK) as table:
        holder = await Holder.starts(table, "enrol", pack="2")
        await table.until(lambda state: [fault["key"] for fault in state["faults"]] == ["paused"])

        assert "Nothing happened for a while" in (await holder.outcome())[0]
        await opens_a_deal(table)

        await table.until(lambda state: state["deals"] and not state["faults"])


async def test_a_deck_that_cannot_be_written_is_said_so(tmp_path):
    async with rig(tmp_path, deck={}) as table:
        (tmp_path / "deck.csv").unlink()
        (tmp_path / "deck.csv").mkdir()
        holder = await Holder.starts(table, "enrol", pack="1")

        await holder.shows("6C")

        assert (await holder.outcome())[0].startswith("fail Stopped: Cannot write the deck")


async def test_nonsense_requests_are_refused_and_start_nothing(tmp_path):
    nonsense = [
        {},
        {"kind": ["enrol"]},
        {"kind": "enrol", "pack": "=cmd()"},
        {"kind": "replace", "pack": "1", "card": "5H"},
        {"kind": "replace", "pack": {}, "card": "7H"},
        {"kind": "control", "verb": "format"},
        {"kind": "remove", "verb": "undo"},
    ]
    async with rig(tmp_path, deck=PACK) as table:
        for request in nonsense:
            with pytest.raises(ServiceRefusal):
                await table.daemon.maintenance.ask("start", request)

        assert (table.state["faults"], saved(tmp_path)) == ([], PACK)


async def test_a_card_is_replaced_from_the_terminal_in_russian(tmp_path):
    async with rig(tmp_path, deck=PACK) as table:
        async with at_terminal(lambda terminal: enrol(terminal, table.daemon.maintenance.ask), "ru") as person:
            await person.answers(("Что сделать", "1"), ("Какую карту", "дама"), ("Нет такой карты", "Дч"))
            await person.sees("Наклейте на Д♥")
            await tap(table.readers[3], STICKER)

            assert await person.result
        assert saved(tmp_path) == {**without("QH"), STICKER: "QH"}


async def test_a_reader_that_fails_during_enrolment_is_told_and_the_job_goes_on_when_it_is_back(tmp_path):
    async with rig(tmp_path, deck={}) as table:
        holder = await Holder.starts(table, "enrol", pack="1")
        await holder.asked("6♣ at seat 1")

        table.hardware.readers[1].unplug()
        await holder.told("The reader is out")
        table.hardware.readers[1].replug()
        await holder.until(lambda view: not view["note"])

        await enrols(holder, "6C")
        await holder.asked("7♣")
