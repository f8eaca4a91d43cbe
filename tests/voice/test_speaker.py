"""The speech program as a real process, and the words that reach it."""

import asyncio
import os
import re
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from kozel_engine import Text
from kozel_table.base.errors import BadInput
from kozel_table.config import VoiceConfig, parse_config
from kozel_table.voice import Program, SpeechFailed, grammar, speaker
from kozel_table.voice.plain import plain_words
from tests.support.outside import program
from tests.support.rig import eventually


def shell(script, *arguments):
    return Program(VoiceConfig(command=("sh", "-c", script, "sh", *map(str, arguments))), "en")


@pytest.mark.parametrize(
    ("name", "spoken"),
    [
        ("-w /etc/passwd", "W etc passwd"),
        ("<audio src='x'/>", "Audio src x"),
        ("[[h@l'oU]]", "H l'oU"),
        ("\x01300S Bob", "300S Bob"),
        ("$(reboot); `x`", "Reboot x"),
        ("Anne-Marie O’Neil", "Anne-Marie O'Neil"),
        ("Ёжик Щукин", "Yozhik Shchukin"),
    ],
)
def test_a_name_is_only_ever_words(name, spoken):
    assert plain_words(Text(f"{name} leads.", ""), "en") == f"{spoken} leads."


@given(st.text(), st.sampled_from(["en", "ru"]))
def test_no_text_reaches_the_program_with_an_option_a_tag_or_a_second_line(text, language):
    words = plain_words(Text(text, text), language)

    assert words.isprintable() and not re.search(r"[<>\[\]\\&$`/;]|(^|\s)-", words)


def test_a_name_that_cannot_be_said_gives_way_to_the_seat():
    assert grammar.team(("🐐", None, "Вера", None), "A").ru == "первый игрок и Вера"


@pytest.mark.parametrize(
    ("text", "russian"),
    [
        (grammar.pairs(1, "accusative"), "одну пару"),
        (grammar.pairs(2), "две пары"),
        (grammar.pairs(12), "12 пар"),
        (grammar.pairs(21), "20 одна пара"),
        (grammar.points(61), "60 одно очко"),
        (grammar.points(74), "74 очка"),
        (grammar.points(111), "111 очков"),
        (grammar.read_out(Text("", "Глеб кладёт Д♥ во взятке 2?")), "Глеб кладёт даму червей во второй взятке?"),
    ],
)
def test_russian_words_agree(text, russian):
    assert text.ru == russian


async def test_the_words_go_to_its_input_and_never_into_its_arguments(tmp_path):
    await shell('cat > "$1"; echo $# >> "$1"', tmp_path / "heard").say("Счёт два — два.")

    assert (tmp_path / "heard").read_text("utf-8") == "Счёт два — два.\n1\n"


@pytest.mark.parametrize(
    ("voice", "cause"),
    [
        (VoiceConfig(command=("no-such-speaker",)), "no-such-speaker cannot be started .*Install it"),
        (VoiceConfig(command=("sh", "-c", "echo busy >&2; exit 3")), r"sh could not play sound \(busy\)"),
        (VoiceConfig(device="plughw:CARD=Absent"), r"espeak-ng could not play sound \(error: .*speaker is plugged in"),
    ],
)
async def test_a_failure_gives_its_cause_and_remedy(voice, cause):
    program("espeak-ng")
    with pytest.raises(SpeechFailed, match=cause):
        await Program(voice, "en").say("Hello.")


async def test_a_program_that_hangs_and_floods_its_errors_is_given_up(monkeypatch):
    monkeypatch.setattr(speaker, "_START_S", 0.2)

    with pytest.raises(SpeechFailed, match="does not finish"):
        await shell("yes >&2").say("")


async def test_stopping_the_table_ends_the_whole_command(tmp_path):
    os.mkfifo(tmp_path / "alive")
    child = f"import time; alive = open({str(tmp_path / 'alive')!r}, 'w'); time.sleep(600)"
    saying = asyncio.create_task(shell('"$1" -c "$2" | cat', sys.executable, child).say("Hello."))
    with await asyncio.to_thread(open, tmp_path / "alive") as alive:
        saying.cancel()

        assert await asyncio.to_thread(alive.read) == ""
    await eventually(saying.cancelled)


def test_the_config_refuses_espeaks_settings_beside_another_command():
    with pytest.raises(BadInput) as refusal:
        parse_config('[readers]\nports = ["1", "2", "3", "4"]\n[voice]\ncommand = ["say"]\nspeed = 90\nvolume = 0')

    assert [problem.partition(".")[0] for problem in refusal.value.problems] == [
        "[voice] volume: 0 cannot be used",
        "[voice] speed: it is for espeak-ng alone",
    ]
