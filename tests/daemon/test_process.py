"""`kozel run` as systemd starts and stops it."""

import os
import resource
import signal
import socket
import sqlite3
import subprocess
import sys
import zipfile
from contextlib import closing

import pytest

from kozel_table.simulation import DECK
from tests.daemon.home import home
from tests.stories.launch import KOZEL, PATIENCE_S, kozel, launch
from tests.support.mosquitto import Mosquitto
from tests.support.rig import rig

TWO_PAIRS = {"verb": "result", "pairs": {"A": 2, "B": 0}}
WITH_A_DISK_THAT_HANGS = """
import threading
from kozel_table.cli import main
from kozel_table.storage.store import Store
Store.write = lambda *_: threading.Event().wait()
main()
"""


def test_an_evening_from_first_start_to_sigterm_leaves_no_secret_in_the_log(tmp_path):
    with Mosquitto(tmp_path, users={"table": "sesame-1917"}) as broker, home(tmp_path, broker) as house:
        heard = broker.listen("kozel/#")
        with house.running() as daemon:
            pin = kozel("pin", cwd=tmp_path).stdout.strip()
            heard.wait("kozel/table/availability", lambda message: message.text == "online")
            house.show(1, "QH")
            heard.wait("kozel/table/event", lambda message: message.json["type"] == "seen")
            house.request("/api/command", pin, TWO_PAIRS)
            (tmp_path / "download.zip").write_bytes(house.request("/api/backup", pin))
            house.readers[2].unplug()
            daemon.until(lambda state: "reader-2" in [fault["key"] for fault in state["faults"]])

            assert daemon.end() == 0

        assert broker.retained()["kozel/table/availability"].text == "offline"
    assert not any(reader.field_on for seat, reader in house.readers.items() if seat != 2)
    assert sorted(zipfile.ZipFile(tmp_path / "download.zip").namelist()) == ["backup.json", "deck.csv", "history.db"]
    assert "Seat 2's reader is out" in daemon.output
    assert [secret for secret in (pin, "sesame", "QH", "Traceback", *DECK) if secret in daemon.output] == []
    assert (tmp_path / "data/pin").stat().st_mode & 0o077 == 0


async def test_stopping_turns_the_lights_off(tmp_path):
    async with rig(tmp_path) as table:
        await table.command("result", pairs={"A": 2, "B": 0})
        await table.lights(lambda look: look.lit_outputs)

    assert (table.gpio.look.lit_seats, table.gpio.look.lit_outputs) == (set(), set())


def test_systemd_hears_ready_and_the_watchdog_with_no_deck_reader_or_broker(tmp_path):
    (tmp_path / "table.toml").write_text(
        '[readers]\nports = ["a", "b", "c", "d"]\n[web]\nhost = "127.0.0.1"\nport = 0\n'
    )
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as systemd:
        systemd.bind(f"\0kozel-test-{os.getpid()}")
        systemd.settimeout(PATIENCE_S)
        env = os.environ | {"NOTIFY_SOCKET": f"@kozel-test-{os.getpid()}", "WATCHDOG_USEC": "300000"}
        with launch("run", cwd=tmp_path, env=env) as daemon:
            assert [systemd.recv(99) for _ in range(3)] == [b"READY=1", b"WATCHDOG=1", b"WATCHDOG=1"]
            daemon.port = daemon.prints(r"ready at http://[\d.]+:(\d+)")[1]
            state = daemon.until(lambda state: len(state["faults"]) == 5)

    assert [fault["key"] for fault in state["faults"]] == ["deck", *(f"reader-{seat}" for seat in range(1, 5))]


def test_journald_gets_a_priority_and_one_line_for_each_record(tmp_path):
    script = (
        "import logging, os; from kozel_table.base.logs import log_to_stderr;"
        "os.environ['JOURNAL_STREAM'] = f'{os.fstat(2).st_dev}:{os.fstat(2).st_ino}'; log_to_stderr();"
        "logging.warning('Anna\\n<0>\\x1b[2J', exc_info=KeyError('QH'))"
    )
    logged = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stderr

    assert logged == "<4>Anna <0> [2J KeyError at \n"


def test_a_second_daemon_on_the_same_data_or_port_is_refused(tmp_path):
    with home(tmp_path) as house, house.running() as first:
        (tmp_path / "other.toml").write_text('data = "other"\n' + (tmp_path / "table.toml").read_text())

        same_data, same_port = kozel("run", cwd=tmp_path), kozel("run", "--config", "other.toml", cwd=tmp_path)

        assert (same_data.returncode, same_port.returncode) == (1, 1)
        assert "already running" in same_data.stderr
        assert f"Cannot serve the pages on 127.0.0.1:{house.port}" in same_port.stderr
        assert "reader is out" not in first.output + same_port.stderr


def test_a_newer_database_stops_the_start_with_a_remedy(tmp_path):
    (tmp_path / "data").mkdir()
    with closing(sqlite3.connect(tmp_path / "data/table.db")) as db:
        db.execute("PRAGMA user_version = 99")
    with home(tmp_path):
        refused = kozel("run", cwd=tmp_path)

    assert (refused.returncode, refused.stderr.endswith("Upgrade the program.\n")) == (1, True)


def test_a_disk_that_really_takes_no_more_bytes_is_caught_up_with(tmp_path):
    with home(tmp_path, web='pin = "4829"') as house:
        with house.running() as daemon:
            room = resource.prlimit(daemon.process.pid, resource.RLIMIT_FSIZE, (4096, resource.RLIM_INFINITY))
            house.request("/api/command", "4829", TWO_PAIRS)
            daemon.until(lambda state: state["pairs"]["A"] == 2 and not state["saved"])

            resource.prlimit(daemon.process.pid, resource.RLIMIT_FSIZE, room)
            daemon.until(lambda state: state["saved"] and not state["faults"])
            daemon.end(signal.SIGKILL)

        with house.running() as daemon:
            assert daemon.until(lambda state: True)["pairs"] == {"A": 2, "B": 0}


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGINT])
def test_a_signal_ends_the_daemon_even_when_the_disk_never_answers(tmp_path, number):
    with home(tmp_path) as house, house.running(program=(KOZEL[0], "-c", WITH_A_DISK_THAT_HANGS)) as daemon:
        assert daemon.end(number) == 0

    assert "Stopping before the disk has caught up" in daemon.output
