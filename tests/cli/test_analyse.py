"""`kozel analyse`, run as a person or a script runs it."""

import json
import subprocess
import sys

from click.testing import CliRunner

from kozel_table.cli import kozel
from tests.engine.helpers import match_of
from tests.engine.test_coach import BAD_LUCK, CATCH
from tests.engine.test_manual import blocks


def analyse(*args, stdin):
    done = subprocess.run(
        [sys.executable, "-m", "kozel_table", "analyse", *args], input=stdin.encode(), capture_output=True
    )
    return done.returncode, done.stdout.decode(), done.stderr.decode()


def test_the_manuals_record_gives_the_report_shown():
    assert analyse("-", stdin=blocks("coach.md", "kozel")[0]) == (0, blocks("coach.md", "text")[0], "")


def test_json_adds_an_analysis_to_each_deal_whose_hands_are_known():
    record = CATCH + "deal\n2: AH QC 7C\n"

    status, out, _ = analyse("--json", "-", stdin=record)

    match = json.loads(out)
    assert match["deals"][0].pop("analysis")[1] == {
        "trick": 1, "seat": 2, "cards": ["QC"], "options": [{"cards": ["QC"], "margin": -2}],
    }  # fmt: skip
    assert match["deals"][0].pop("coach")["complete"]
    assert (status, match) == (0, match_of(record).to_json())


def test_it_says_in_russian_why_a_deal_is_left_out():
    _, out, _ = analyse("--lang", "ru", "-", stdin="deal\nmisdeal\ndeal\n2: AH QC 7C\n")

    assert "Кон 1. Без разбора: пересдача." in out
    assert "Кон 2. Без разбора: нужны ходы и все четыре руки." in out


def test_a_wrong_record_prints_nothing_but_its_fault():
    status, out, error = analyse("-", stdin=f"{CATCH}match\ndeal\n1: AH AH")

    assert (status, out) == (2, "")
    assert "Cannot analyse: 1 problem" in error
    assert "line 10" in error


def test_a_deal_that_takes_too_long_is_cut_short_and_says_so(tmp_path, mocker):
    (tmp_path / "deal.kozel").write_text(BAD_LUCK)
    mocker.patch("kozel_table.thinking.jobs.time").monotonic.side_effect = range(1000)

    result = CliRunner().invoke(kozel, ["analyse", "--json", "--seconds", "12", str(tmp_path / "deal.kozel")])

    (deal,) = json.loads(result.stdout)["deals"]
    assert f"only the last {len(deal['analysis'])} plays were judged in 12 s" in result.stderr
    assert (deal["analysis"][-1]["trick"], deal["coach"]["complete"]) == (8, False)


def test_a_deal_that_the_table_could_not_follow_is_not_called_a_misdeal():
    _, out, _ = analyse("--lang", "en", "-", stdin="deal\nmisdeal\nunsure\n")

    assert "Not analysed: that needs its plays" in out
