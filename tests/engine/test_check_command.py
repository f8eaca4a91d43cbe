"""`kozel check`, run as a person or a script runs it."""

import json
import os
import subprocess
import sys
from random import Random

import pytest

from kozel_engine import Match, Rules, referee
from kozel_table.cli.scoresheet import score_sheet
from tests.engine.helpers import WHOLE_DEAL, match_of, narrowed
from tests.engine.random_deals import mishandled

RECORD = "players Анна, Boris, Vera, Gleb\ndeal\nboast 1 D\n1: Кч 10H 7H AS\n2: AH 8H 9H\n"


def check(*args, stdin=b"", **environment):
    command = [sys.executable, "-m", "kozel_table", "check", *map(str, args)]
    done = subprocess.run(command, input=stdin, capture_output=True, env=os.environ | environment)
    return done.returncode, done.stdout.decode(), done.stderr.decode()


def test_json_is_one_match_object_a_line_in_any_encoding(tmp_path):
    files = [tmp_path / encoding for encoding in ("utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1251")]
    for file in files:
        file.write_text(RECORD, file.name, newline="\r\n")
    expected = {
        "pairs": {"A": 0, "B": 0}, "eggs": False, "winner": None, "players": ["Анна", "Boris", "Vera", "Gleb"],
        "deals": [{
            "leader": 1, "boaster": 1, "trump": "D", "catch": None, "end": "open", "sure": True,
            "tricks": [
                {"leader": 1, "plays": [["KH"], ["10H"], ["7H"], ["AS"]], "winner": 2, "points": 25},
                {"leader": 2, "plays": [["AH"], ["8H"], ["9H"]], "winner": None, "points": 11},
            ],
            "offences": [{"kind": "revoke", "seat": 4, "trick": 1, "proof": {"trick": 2, "card": "9H"}}],
            "points": {"A": 0, "B": 25}, "pairs": {"A": 0, "B": 0},
        }],
    }  # fmt: skip

    status, out, _ = check("--json", "-", *files, stdin=RECORD.encode())

    assert status == 0
    assert [narrowed(json.loads(line), expected) for line in out.splitlines()] == [expected] * 6


def test_the_score_sheet_shows_tricks_proofs_and_sixes_in_any_locale():
    record = f"{RECORD}result points 70 50\ndeal\n{WHOLE_DEAL}deal\n3: AH QC 7C"

    status, out, _ = check("-", stdin=record.encode(), LC_ALL="C", PYTHONIOENCODING="ascii")

    lines = [" ".join(line.split()) for line in out.splitlines()]
    assert status == 0
    assert "1 >K♥ 10♥* 7♥ A♠! B 25" in lines
    assert "Revoke: Gleb played A♠ on hearts in trick 1, then 9♥ in trick 2. Penalty in pairs: 2." in lines
    assert "Banks: A 92, B 28. Pairs: A +2, B +0. Score: 5–0." in lines
    assert lines[-3:] == [
        "A ♠♠ ♠♠ ♠♠ ♠♠ ♠♠ ♠♠ 6/6",
        "B ·· ·· ·· ·· ·· ·· 0/6",
        "Team A wins. Boris and Gleb are the goats.",
    ]


def test_a_deal_that_the_table_could_not_follow_is_not_called_a_misdeal():
    _, unread, _ = check("-", stdin=b"deal\nmisdeal\nunsure\n", LANG="C")
    _, misdealt, _ = check("-", stdin=b"deal\nmisdeal\n", LANG="C")

    assert "could not follow" in unread
    assert "Misdeal" not in unread
    assert "Misdeal" in misdealt


def test_the_score_sheet_speaks_russian():
    assert "Ход не в масть: Gleb кладёт Т♠ на червы" in check("-", "--lang", "ru", stdin=RECORD.encode())[1]


def test_the_problems_of_all_files_are_listed_and_nothing_is_printed(tmp_path):
    good, bad, huge = tmp_path / "good.kozel", tmp_path / "bad.kozel", tmp_path / "huge.kozel"
    good.write_text(RECORD, "utf-8")
    bad.write_text("set egs double\ndeal\n1: KX")
    with huge.open("wb") as file:
        file.truncate(20_000_001)

    status, out, errors = check(good, bad, tmp_path / "missing.kozel", huge, tmp_path)

    assert (status, out) == (2, "")
    for told in ("5 problems", "bad.kozel, line 1: egs", "bad.kozel, line 3: 'KX'", "No such file", "limit of 20 MB"):
        assert told in errors


def test_the_sixes_can_count_against_a_team():
    assert "B  ♥♥ ♥♥ ·· ·· ·· ··  2/6" in score_sheet(match_of("set board losers\ndeal\nresult pairs 2 0"))


def test_a_name_cannot_act_on_the_terminal():
    sheet = score_sheet(Match(Rules(), ["\x1b[2J", "a\nb", "{team}", "\u202e"]))

    assert "Team A: \\x1b[2J and {team}\nTeam B: a\\nb and \\u202e" in sheet


@pytest.mark.parametrize("language", ["en", "ru"])
def test_every_kind_of_deal_has_a_score_sheet_with_its_proofs(language):
    for seed in Random(0).sample(range(10_000), 200):
        rules, facts = mishandled(seed)
        match = Match(rules).add(referee(rules, facts))
        sheet = score_sheet(match, 1, language)

        assert all(getattr(offence.explain(), language) in sheet for offence in match.deals[0].offences)
        assert f"/{rules.target_pairs}" in sheet


def test_one_person_at_two_seats_is_warned_of_and_the_match_is_still_judged():
    status, out, error = check("-", "--json", stdin=RECORD.replace("Vera", "анна").encode())

    assert (status, len(json.loads(out)["deals"])) == (0, 1)
    assert "match 1 has Анна at two seats" in error
