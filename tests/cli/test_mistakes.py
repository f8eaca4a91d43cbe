"""Slips at the command line: each is told plainly, and harms nothing."""

import os
import subprocess

import pytest

from tests.stories.launch import KOZEL, kozel

CONFIG = '[readers]\nports = ["a", "b", "c", "d"]\n'


def test_a_misspelt_command_gets_the_nearest(tmp_path):
    done = kozel("enroll", cwd=tmp_path)

    assert (done.returncode, "Did you mean enrol?" in done.stderr) == (2, True)


@pytest.mark.parametrize(
    ("command", "text", "remedy"),
    [
        ("check", '{"t":1,"seat":1,"tags":[]}\n' * 200, "kozel replay"),
        ("replay", "deal\n1: KH 10H 7H AS\n", "kozel check"),
        ("replay", "", "it is empty"),
    ],
    ids=["a trace to check", "a record to replay", "nothing to replay"],
)
def test_the_wrong_kind_of_file_is_one_problem(tmp_path, command, text, remedy):
    (tmp_path / "game").write_text(text)

    done = kozel(command, "game", cwd=tmp_path)

    assert (done.returncode, done.stdout) == (2, "")
    assert remedy in done.stderr
    assert len(done.stderr.splitlines()) <= 2


def test_a_forced_backup_replaces_a_backup_and_no_other_file(tmp_path):
    (tmp_path / "table.toml").write_text(CONFIG)

    statuses = [kozel("backup", name, "--force", cwd=tmp_path).returncode for name in ("a", "a", "table.toml", "-")]

    assert statuses == [0, 0, 2, 2]
    assert (tmp_path / "table.toml").read_text() == CONFIG
    assert not (tmp_path / "-").exists()


def test_setup_asks_its_first_question_in_a_terminal_with_no_russian_letters(tmp_path):
    latin = os.environ | {"PYTHONIOENCODING": "latin-1"}

    done = subprocess.run([*KOZEL, "setup"], cwd=tmp_path, env=latin, input=b"", capture_output=True)

    assert b"Language" in done.stdout
    assert b"This needs answers" in done.stderr
