"""A whole match by ear and by control card, with real espeak-ng playing through ALSA into a file."""

import array
import asyncio

import pytest

from kozel_engine import Rules
from kozel_table.config import VoiceConfig
from kozel_table.voice import Program
from tests.support.outside import program
from tests.support.rig import eventually, rig
from tests.support.table import CAUGHT, DECK, REVOKED, TAGS, passed_on
from tests.voice.people import NAMES, UNSEEN_PROOF

SAMPLES_A_SECOND = 22_050
WORDS = {
    "en": ("An offence. In the first trick, Gleb", "Yes or no?", "win the match, 6 to 3. Boris and Gleb are the goats"),
    "ru": ("Нарушение. В первой взятке Глеб", "Да или нет?", "партию, 6 — 3. Борис и Глеб остаются козлами"),
}


@pytest.fixture
def said(monkeypatch):
    """The lines that espeak-ng has finished."""
    lines, say = [], Program.say

    async def overheard(self, words):
        await say(self, words)
        lines.append(words)

    monkeypatch.setattr(Program, "say", overheard)
    return lines


async def play_deal(table, lines):
    """A card written as _ never reaches a pad."""
    for line in lines:
        leader, *cards = line.replace(":", " ").split()
        await table.trick(int(leader), [[card] * (card != "_") for card in cards], 1.5)
        await table.gather(1.5)
    await table.wait(40)


async def show(table, control):
    await table.lay(1, TAGS[control], 3)
    await table.gather(6)


@pytest.mark.parametrize("language", ["en", "ru"])
async def test_a_match_with_an_offence_and_a_doubt_is_settled_by_voice_and_control_cards(
    tmp_path, monkeypatch, said, language
):
    async def hears(words):
        await eventually(lambda: any(words in line for line in said), lambda: said)

    program("espeak-ng")
    monkeypatch.setenv("PULSE_SERVER", f"unix:{tmp_path}/none")  # or a desktop's would take the sound
    sound, (offence, yes_or_no, win) = tmp_path / "sound.raw", WORDS[language]
    voice = VoiceConfig(device=f"file:'|cat >> {sound}',raw")
    async with rig(tmp_path, deck=DECK, rules=Rules(boasting=False), voice=voice, language=language) as table:
        await table.command("players", names=NAMES[language])

        await play_deal(table, REVOKED)
        await hears(offence)
        await show(table, "waive")
        await table.until(lambda state: state["pairs"] == {"A": 1, "B": 0})

        await play_deal(table, passed_on(UNSEEN_PROOF))
        await hears(yes_or_no)
        assert table.state["pairs"] == {"A": 1, "B": 1}
        await show(table, "answer-yes")
        await table.until(lambda state: state["pairs"] == {"A": 1, "B": 3} and not state["questions"])

        await play_deal(table, passed_on(REVOKED, 2))
        await play_deal(table, CAUGHT)
        await hears(win)
        assert (table.state["winner"], table.state["winner_sure"], table.state["faults"]) == ("A", True, [])

    samples = array.array("h", await asyncio.to_thread(sound.read_bytes))
    letters_a_second = sum(map(len, said)) / (len(samples) / SAMPLES_A_SECOND)
    # A voice of the wrong language spells the words out, at about three letters a second.
    assert 9 < letters_a_second < 20 and max(samples) > 10_000
