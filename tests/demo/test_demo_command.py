"""`kozel demo`, as a newcomer runs it."""

import itertools
import json
import os
import re
import signal
import socket
import subprocess
from types import SimpleNamespace

import pytest

from tests.stories.launch import KOZEL, demo, kozel
from tests.support.mosquitto import Listener


def test_it_prints_how_to_join_narrates_a_match_publishes_it_and_leaves_nothing_behind(tmp_path):
    (tmp_path / "scratch").mkdir()
    env = os.environ | {"TMPDIR": str(tmp_path / "scratch")}

    with demo("--seed", 15, "--speed", 1000, cwd=tmp_path, env=env) as running:
        heard = Listener(SimpleNamespace(host="127.0.0.1", port=running.mqtt_port), "kozel/demo/#", None, None)
        try:
            a, b = map(int, running.prints(r"show (\d):(\d)\..*\n.* win the match, 6:\d\. .* are the goats").groups())
            heard.wait("kozel/demo/state", lambda message: message.json["pairs"] == {"A": a, "B": b})
        finally:
            heard.close()
        running.prints(r"are the goats\.\n(.*\n)*  Trick 1 ")
        assert running.end(signal.SIGINT) == 0

    assert "█" in running.output and "--host 0.0.0.0" in running.output
    assert re.search(r"Revoke! \w+ played .* in trick \d, then", running.output)
    assert "catch the queen" in running.output
    assert re.search(r'Voice: "\w+ and \w+ lead, \d to \d\.', running.output)
    assert "Traceback" not in running.output
    assert not list((tmp_path / "scratch").iterdir())


def test_a_terminal_without_suit_symbols_gets_letters(tmp_path):
    with demo("--speed", 100, cwd=tmp_path, env=os.environ | {"PYTHONIOENCODING": "ascii"}) as running:
        running.prints(r"^    Anna +\w+[CSHD]$")


def test_it_ends_quietly_when_its_reader_goes_away():
    command = [*KOZEL, "demo", "--port", "0", "--mqtt-port", "0", "--speed", "100"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        try:
            next(line for line in process.stdout if b"Trick 1" in line)
            process.stdout.close()
            assert (process.wait(90), process.stderr.read()) == (0, b"")
        finally:
            process.kill()


def test_a_club_shows_every_table_in_the_hall(tmp_path):
    with demo("--tables", 3, "--speed", 100, cwd=tmp_path) as running:
        for number in (1, 2, 3):
            running.prints(rf"^table-0{number}: Deal 1: ")
        tiles = {}
        with running.open("/api/events") as stream:
            for line in itertools.islice(stream, 60):
                data = json.loads(line[5:]) if line.startswith(b"data:") else None
                tiles |= {data["name"]: data} if isinstance(data, dict) and "name" in data else {}
                if len(tiles) == 3:
                    break

        assert sorted(tiles) == ["table-01", "table-02", "table-03"]
        assert running.end() == 0


@pytest.mark.parametrize("flag", ["--port", "--mqtt-port"])
def test_a_port_that_is_taken_is_named_with_its_flag(tmp_path, flag):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        done = kozel("demo", "--port", 0, "--mqtt-port", 0, flag, port, cwd=tmp_path)

    assert done.returncode == 1
    assert done.stderr == f"Cannot listen on 127.0.0.1, port {port}: Address already in use. Give another {flag}.\n"


@pytest.mark.parametrize(
    "wrong", [("--speed", 0), ("--speed", "nan"), ("--table", "messy"), ("--tables", 0), ("--host", "")]
)
def test_a_wrong_option_is_bad_usage(tmp_path, wrong):
    done = kozel("demo", "--port", 0, "--mqtt-port", 0, *wrong, cwd=tmp_path)

    assert done.returncode == 2
    assert wrong[0] in done.stderr and "Traceback" not in done.stderr
