"""What the running table says, and that a bad speaker costs the game nothing."""

import asyncio

import pytest

from kozel_engine import Rules
from kozel_table.messages.inputs import SEATS
from kozel_table.voice import SpeechFailed
from kozel_table.voice.faults import COMPANY_S
from tests.support.outside import ROOT
from tests.support.table import CAUGHT, CLEAN, REVOKED, facts_of, passed_on
from tests.support.virtual.loop import in_virtual_time
from tests.voice.people import deal, lately, speaking, tell

MANUAL = (ROOT / "docs/voice.md").read_text("utf-8")


@pytest.mark.parametrize("language", ["en", "ru"])
@in_virtual_time
async def test_it_says_what_the_manual_says_and_nothing_during_plain_play(tmp_path, language):
    def as_in_the_manual(when):
        (row,) = (line for line in MANUAL.splitlines() if line.startswith(f"| {when}"))
        return row.split("|")[2 if language == "en" else 3].strip()

    async with speaking(tmp_path, language, rules=Rules(boasting=False)) as table:
        await table.play(*REVOKED[:4])
        assert lately(table) == as_in_the_manual("An offence")
        await tell(table, "undo")
        assert lately(table) == as_in_the_manual("A correction")

        await tell(table, "misdeal")
        await tell(table, "result", pairs={"A": 2})
        await tell(table, "result", pairs={"B": 1})
        lately(table)
        await table.play(*passed_on(CLEAN, 2)[:7])
        assert lately(table) == ""
        await deal(table, passed_on(CLEAN, 2)[7:])
        assert lately(table) == as_in_the_manual("A deal ends")

        await tell(table, "result", pairs={"A": 3})
        assert lately(table).endswith(as_in_the_manual("The match ends"))

        table.plug(3, is_in=False)
        await asyncio.sleep(10)
        assert lately(table) == as_in_the_manual("A fault")


@in_virtual_time
async def test_a_catch_eggs_and_a_changed_result_are_told_by_seats_where_there_are_no_names(tmp_path):
    async with speaking(tmp_path, names=[None] * 4) as table:
        await deal(table, CAUGHT)
        assert lately(table) == "Seats 1 and 3 catch the queen and win 2 pairs. Seats 1 and 3 lead, 2 to 0."

        await tell(table, "result", deal=1, points={"A": 60})
        assert lately(table) == "Deal 1. Sixty all: eggs. The score is 0 all. The next deal counts double."

        await tell(table, "new-match")
        assert lately(table) == "A new match."


@in_virtual_time
async def test_a_slow_speaker_skips_to_the_present_and_never_tells_a_waived_offence(tmp_path):
    async with speaking(tmp_path) as table:
        table.speaker.takes_s = 50
        await tell(table, "result", pairs={"B": 1})
        table.speaker.takes_s = 0.1
        await table.play(*passed_on(REVOKED[:3]))
        assert table.told("offence")
        await tell(table, "waive")
        await tell(table, "result", pairs={"B": 2})
        await asyncio.sleep(60)

        assert table.speaker.said == [
            "Boris and Gleb win one pair.",
            "The offence is waived.",
            "Boris and Gleb win 2 pairs.",
            "Boris and Gleb lead, 3 to 0.",
        ]


@pytest.mark.parametrize("trouble", ["stuck", "fails", "has a bug"])
@in_virtual_time
async def test_play_goes_on_whatever_the_speaker_does(tmp_path, trouble):
    async with speaking(tmp_path) as table:
        table.speaker.takes_s = 1e6 if trouble == "stuck" else 0.1
        table.speaker.error = SpeechFailed("no card.", "нет карты.") if trouble == "fails" else ValueError()
        await deal(table, REVOKED)
        await deal(table, passed_on(CLEAN))

        assert [each["end"] for each in table.state["deals"]] == ["played", "played"]
        silent = "The voice is silent: no card. `kozel setup` tries the voice."
        assert table.faults == ({"voice": silent} if trouble == "fails" else {})

        table.speaker.error = None
        await tell(table, "new-match")
        assert (lately(table), table.faults) == ("" if trouble == "stuck" else "A new match.", {})


@in_virtual_time
async def test_a_fault_is_said_once_if_it_lasts_and_waits_for_people(tmp_path):
    async def unplugged_for(seat, seconds):
        table.plug(seat, is_in=False)
        await asyncio.sleep(seconds)
        table.plug(seat, is_in=True)
        await asyncio.sleep(10)

    async with speaking(tmp_path) as table:
        await unplugged_for(2, 3)
        assert lately(table) == ""
        await unplugged_for(2, 100)
        assert lately(table).endswith("neighbour's pad. The reader of seat 2 works again.")
        await unplugged_for(2, 100)
        assert lately(table) == ""

        await asyncio.sleep(COMPANY_S)
        table.daemon.set_fault("lights", {"en": "The lights are off (/dev/x). Check the cable.", "ru": ""})
        await asyncio.sleep(3600)
        assert lately(table) == ""
        await table.play(*CLEAN[:2])
        assert lately(table) == "The lights are off."


@in_virtual_time
async def test_a_scanned_hand_is_warned_and_none_of_its_cards_is_named(tmp_path):
    async with speaking(tmp_path, hands="scanned") as table:
        for seat in SEATS:
            for trick in facts_of(REVOKED).tricks:
                await table.lay(seat, trick.plays[(seat - trick.leader) % 4][0], 0.4)
                table.show(seat, [])
                await asyncio.sleep(0.2)
        await asyncio.sleep(8)

        await table.play(*REVOKED[:1], "1: 7D AD")

        warning, offence = table.speaker.said
        assert f"| {warning} |" in MANUAL
        assert offence.endswith("Gleb played the eight of spades on hearts, while holding a heart.")
