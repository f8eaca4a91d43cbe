"""Records as people type them, and what a wrong one is told."""

import pytest

from kozel_engine import Match, Rules, read_records, write_record
from tests.engine.helpers import WHOLE_DEAL, match_of, problems_of

CLEAN = """\
match
rules multi-suit
set eggs nothing
players Anna, Boris, Vera, Gleb
deal
boast 1 D
1: KH 10H 7H AS
2: AH+9H 8H+QC 7S+8S 9S+KS
"""
HAND = "hand 1 AS 9H 7S 8S 9S KS 10S QD"


@pytest.mark.parametrize(
    "changes",
    [
        {"\n": "\r\n"},
        {"\n": "\r"},
        {"\n": "  # a note\n\n \t\n"},
        {" ": "\t"},
        {" ": "\u00a0 "},
        {"match": "\ufeffMATCH 1", "deal": "Deal 1:", "rules multi-suit": "Rules: Multi-Suit", "H": "h"},
        {"match\n": "", "Gleb": 'Gleb # says "no # way"'},
        {"KH 10H 7H AS": "KH, 10H,7H ; AS,", "+": " + ", "2:": "2 :"},
        {"H": "♥️", "AS": "A♤", "1 D": "1 ♦"},
        {"KH 10H 7H AS": "Кч 10ч 7ч Тп", "QC": "Дт", "1 D": "1 бубны"},
        {"10H": "TH", "eggs nothing": 'eggs = "nothing"'},
        {"Anna, Boris, Vera, Gleb": 'Anna "Boris" Vera Gleb'},
        {"rules multi-suit\n": "", "KS\n": "KS\nrules multi-suit"},
    ],
)
def test_a_record_reads_the_same_however_it_is_typed(changes):
    text = CLEAN
    for old, new in changes.items():
        text = text.replace(old, new)

    assert match_of(text) == match_of(CLEAN)


def test_set_overrides_the_preset_wherever_it_stands_and_each_match_starts_from_the_defaults():
    first, second = read_records("set trump H\nrules clubs\nmatch")

    assert (first.rules, second.rules) == (Rules.from_preset("clubs", trump="H"), Rules())


def test_what_we_write_carries_its_version_and_every_switch():
    written = write_record(Match(Rules())).splitlines()

    assert written[0] == "version 2"
    assert [line.split()[1] for line in written if line.startswith("set ")] == list(Rules().to_json())


@pytest.mark.parametrize(
    "name", ["Анна Петровна", "a, b", "#1", '"', "\\", "-", " x ", "a\ndeal", "\x1b[2J", "=1", "🐐"]
)
def test_any_name_survives_a_round_trip(name):
    match = Match(Rules(), [name, None, name, name], id=name)

    assert match_of(write_record(match)) == match


@pytest.mark.parametrize(
    ("text", "line", "message"),
    [
        ("deal\n1: KH 10H 7H AS\n3: AH", 3, "so seat 2 leads, not seat 3"),
        ("deal\n1: KH 10H 7H AS\n2: KH", 3, "KH is played twice, here and on line 2"),
        ("deal\n1: AH Тч", 2, "Latin T (the ten) and Cyrillic Т (the ace) look alike"),
        ("deal\n1: Tч 10H", 2, "look alike"),
        ("deal\n1: 6H", 2, "6H is not in the pack"),
        ("set shamok 6C\ndeal\n1: 7H", 3, "the 7s are spare"),
        ("deal\n1: KX", 2, "'KX' is not a card"),
        ("deal\n1: K? 10?", 2, "turns suit symbols into question marks"),
        (f"deal\n{HAND}\n1: AH", 3, "AH is not in seat 1's hand (line 2)"),
        (f"deal\n{HAND}\n2: AS", 3, "AS is in seat 1's hand"),
        (f"deal\n{HAND} AH", 2, "this has 9"),
        (f"deal\n{HAND.replace('QD', 'AS')}", 2, "AS is dealt twice"),
        (f"deal\n1: AS\n{HAND}", 3, "before the deal's first trick"),
        ("deal\n1: AH+KH", 2, "a lead is one card"),
        ("rules multi-suit\ndeal\n1: AH+QH", 3, "one suit"),
        ("rules multi-suit\ndeal\n1: AH+KH+9H+8H", 3, "one to three"),
        ("rules multi-suit\ndeal\n1: AH+KH 9H", 3, "as many cards as the leader, which is 2"),
        ("rules multi-suit\ndeal\n" + WHOLE_DEAL.replace("JC 7C 10C QD", "JC+7C"), 10, "only 1 left"),
        ("deal\n1: AH KH 9H 8H 7H", 2, "this has 5"),
        pytest.param("deal\n1:" + (" AH" + "+KH" * 30) * 4, 2, "a lead is one card", id="too long to pair off"),
        ("deal\n1: AH KH\n1: AS", 2, "only 2 of its four plays"),
        ("deal\n5: AH", 2, "'5' is not a seat"),
        ("deal\n1 AH KH", 2, "a colon"),
        ("deal\nboast 2 H\n1: AH", 2, "Only the first leader may boast, and that is seat 1"),
        ("rules clubs\ndeal\nboast 1 H", 3, "no boasting"),
        ("deal\nleader 2\n1: AH", 2, "Seat 1 leads this deal"),
        ("deal\n1: AH QC 7C 8H\n3: AS", 3, "ended on line 2, where Q♣ was caught"),
        (f"deal\n{WHOLE_DEAL}3: AH", 10, "all 32 cards were played"),
        ("deal\nmisdeal\n1: AH", 3, "ended on line 2"),
        ("deal\nmisdeal\nclaim A", 3, "has its ending on line 2"),
        ("deal\n1: AH QC 7C\nclaim B", 3, "had already ended"),
        ("deal\n1: AH\ndeal", 2, "stops short"),
        ("deal\nresult pairs 6 0\ndeal", 3, "Team A has already won"),
        ("deal\nresult points 70 60", 2, "do not make 120"),
        ("deal\nresult 70 50", 2, "result points 75 45"),
        ("deal\n1: KH 10H 7H AS\n2: AH 8H 9H\nwaive 4 2", 4, "Did you mean `waive 4 1`?"),
        ("deal\n1: AH\nshown 2 KH", 3, "once a deal has ended"),
        ("deal\n1: AH QC 7C\nshown 2 AH", 3, "AH appears twice"),
        ("1: AH", 1, "Put `deal` above it"),
        ("dael", 1, "Did you mean deal?"),
        ("set egs nothing", 1, "Did you mean eggs?"),
        ("set eggs nothin", 1, "Did you mean nothing? The choices are double, nothing."),
        ("\nset penalty_points 3", 2, "even"),
        ("rules klubs", 1, "Did you mean clubs?"),
        ("rules clubs\nrules classic", 2, "on line 1"),
        ("players Anna, Boris", 1, "this names 2"),
        pytest.param("players a, b, c, " + "d" * 201, 1, "over 200 characters", id="long name"),
        ("version 3\nnew things", 1, "Upgrade"),
        ("# nothing\n", 1, "no match"),
    ],
)
def test_a_mistake_is_told_with_its_line_and_nothing_else_is(text, line, message):
    problems = problems_of(text)

    assert {number for number, _ in problems} == {line}
    assert message in problems[0][1]


def test_every_mistake_in_a_file_is_told_at_once():
    text = "set egs x\ndeal\n1: KX 1H\nmatch\ndeal\n1: KH KH\nmisdeal\ndeal\n1: KH 10H 7H AS\n3: AH"

    assert [line for line, _ in problems_of(text)] == [1, 3, 3, 6, 10]


def test_cards_after_a_catch_on_its_line_are_left_out_unchecked():
    assert match_of("deal\n1: AH QC 7C AH") == match_of("deal\n1: AH QC 7C")


@pytest.mark.parametrize(
    ("text", "count", "message"),
    [
        pytest.param("\n" * 20_000_001, 1, "over 20,000,000 characters", id="size"),
        pytest.param("1: " + "AH " * 4000, 1, "over 10,000 characters", id="line"),
        pytest.param("nonsense\n" * 100_000, 101, "stopped after 100 problems", id="problems"),
        pytest.param("deal\nmisdeal\n" * 250_001, 1, "over 500,000 lines", id="match"),
    ],
)
def test_past_a_limit_a_record_is_refused(text, count, message):
    problems = problems_of(text)

    assert len(problems) == count
    assert message in problems[-1][1]


@pytest.mark.parametrize(
    ("clean", "typed"),
    [
        ("KH 10H 7H AS", "K ♥, 10 ♥, 7 ♥️, A ♠"),
        ("KH 10H 7H AS", "K♥10♥7♥A♠"),
        ("KH 10H 7H AS", "KH, 10H, 7H, AS."),
        ("AH+9H 8H+QC", "A ♥ + 9 ♥ 8♥+Q♣"),
        ("deal\n", "deal,,,\n,,,\n"),
        ("multi-suit", "Multi suit"),
    ],
)
def test_loose_spacing_and_punctuation_change_nothing(clean, typed):
    assert read_records(CLEAN.replace(clean, typed)) == read_records(CLEAN)


def test_a_latin_b_is_the_russian_jack():
    assert match_of("deal\n1: Bч").deals[0].tricks[0].plays == (("JH",),)
