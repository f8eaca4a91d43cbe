import re

import pytest

from kozel_table.game.handler import HANDLERS
from kozel_table.messages.commands import COMMANDS, ShowHand
from kozel_table.messages.parser import arguments_of, parse_command
from kozel_table.messages.replies import Refusal
from kozel_table.messages.trace import read_trace
from tests.support.table import CLEAN, Table

EXAMPLES = {
    "claim": {"seat": 2, "deal": 1, "match": "m", "revision": 3},
    "result": {"points": {"A": 120, "B": 0}, "pairs": {"A": 3, "B": 0}, "catch": "A", "whitewash": True},
    "boast": {"suit": None},
    "change-card": {"trick": 1, "seat": 2, "card": "10H", "index": 0},
    "answer": {"question": "q1", "choice": "2"},
    "players": {"names": ["Анна", None, "Vera", "Gleb"]},
    "rules": {"preset": "clubs", "switches": {"eggs": "nothing", "target_pairs": 3}},
    "settings": {"fair_view": False, "stand_in": {"3": 2}},
    "clock": {"unix_s": 1.8e9},
    "play": {"seat": 1, "cards": ["AH", "KH"]},
}


@pytest.mark.parametrize(("verb", "args"), EXAMPLES.items())
def test_a_command_is_written_as_it_was_read(verb, args):
    assert arguments_of(parse_command(verb, args).command) == args


def test_every_command_has_a_function():
    assert {*HANDLERS, ShowHand} == set(COMMANDS.values())


@pytest.mark.parametrize(
    ("verb", "args", "meant"),
    [
        ("result", {"deal_no": 1, "pairs": {"B": 2}}, "deal"),
        ("result", {"dealNumber": 1, "pairs": {"B": 2}}, "deal"),
        ("result", {"dael": 1, "pairs": {"B": 2}}, "deal"),
        ("result", {"pairs": {"a": 2}}, "pairs.A"),
        ("result", {"pairs": {"A": 1, "В": 2}}, "pairs.B"),
        ("result", {"points": {"team_b": 70}}, "points.B"),
        ("result", {"pair": {"A": 2}}, "pairs"),
        ("misdeal", {"match_id": "m", "deal": 1}, "match"),
        ("undo", {"preveiw": True}, "preview"),
        ("settings", {"fairview": True}, "fair_view"),
        ("settings", {"Score-Only": True}, "score_only"),
    ],
)
def test_a_misspelt_key_is_refused_with_the_right_one(verb, args, meant):
    with pytest.raises(Refusal) as refused:
        parse_command(verb, args)

    assert refused.value.reply.error.endswith(f"Did you mean {meant}?")
    assert refused.value.reply.error_ru.endswith(f"{meant}?")


def test_a_programs_own_keys_are_ignored_and_listed():
    own = {"source": "ha", "version": 1, "request_id": "x", "date": "today", "previous": 1, "deal_label": "first"}
    parsed = parse_command("result", {"deal": 1, "pairs": {"A": 1, "note": "x"}, **own})

    assert parsed.ignored == (*own, "pairs.note")
    assert arguments_of(parsed.command) == {"deal": 1, "pairs": {"A": 1, "B": 0}}


def test_an_exported_trace_keeps_a_misspelt_command_that_was_obeyed_and_a_typed_one_does_not():
    line = '{"t": 1, "command": "result", "args": {"deal_no": 1, "pairs": {"a": 2}}}'
    exported, typed = read_trace('{"version": 1}\n' + line, "old"), read_trace(line, "typed")

    assert arguments_of(exported.inputs[0].command) == {"pairs": {"A": 0, "B": 0}}
    assert (typed.inputs, [each.en for each in typed.refused]) == (
        [],
        ["typed, line 1: deal_no: unknown key. Did you mean deal?"],
    )


@pytest.mark.parametrize(
    ("verb", "args"),
    [
        ("dance", {}),
        ("result", {}),
        ("result", {"catch": "C"}),
        ("result", {"pairs": {"C": 1}}),
        ("result", {"points": {"A": 70}, "whitewash": True}),
        ("boast", {}),
        ("boast", {"suit": "X"}),
        ("change-card", {"trick": 1, "seat": 1, "card": "6H"}),
        ("rules", {"preset": "clasic"}),
        ("rules", {"switches": {"egs": "nothing"}}),
        ("rules", {"switches": {"eggs": "boiled"}}),
        ("rules", {"switches": {"penalty_points": 3}}),
        ("waive", {"deal": 7}),
        ("waive", {"match": "none"}),
    ],
)
def test_a_refusal_is_wholly_in_each_language(verb, args):
    table = Table()
    table.play(*CLEAN[:1])
    reply = table.ask(verb, **args)

    assert not reply.ok and not re.search("[а-я]", reply.error)
    assert re.search("[а-я]", reply.error_ru) and not re.search("[a-z] [a-z]+ [a-z]", reply.error_ru)
