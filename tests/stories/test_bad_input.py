"""Wrong files and missing parts, met through the real command."""

import json
import os
import time

import pytest

from kozel_table.demo.hardware import Hardware
from kozel_table.simulation import DECK
from tests.stories.launch import kozel, launch
from tests.support.mosquitto import Mosquitto, free_port
from tests.support.rig import TAGS

PINS_THAT_KEEP_A_LOG = """
import sys
from kozel_drivers.gpio.emulator import EmulatedGpio

log = open("lamps.txt", "w", buffering=1)
gpio = sys.modules[__name__] = EmulatedGpio()
gpio.watch(lambda look: print(sum(look.seats), sum(look.board), file=log))
"""

PACE_S = 1.0
"""Cards laid much faster than people play them are taken for dealing."""


@pytest.fixture
def hardware(tmp_path):
    with Hardware(tmp_path, DECK) as hardware:
        yield hardware


def run(hardware, more="", **how):
    port, ports = free_port(), [reader.path for reader in hardware.readers.values()]
    config = f'[readers]\nports = {json.dumps(ports)}\n[web]\nhost = "127.0.0.1"\nport = {port}\n{more}'
    (hardware.folder / "table.toml").write_text(config)
    return launch("run", "--config", "table.toml", cwd=hardware.folder, port=port, **how)


def lay(hardware, seat, *tags):
    hardware.readers[seat].set_tags(tags)
    assert hardware.readers[seat].wait_until_read(60)


def all_readers_ok(state):
    return state["readers"] == ["ok"] * 4


def fault(state, key):
    return next((each["text"]["en"] for each in state["faults"] if each["key"] == key), "")


def problems(done):
    """The lines under the headline."""
    assert (done.returncode, done.stdout) == (2, "")
    assert "Traceback" not in done.stderr
    return [line.strip() for line in done.stderr.splitlines()[1:]]


def test_a_wrong_config_gets_every_problem_with_its_place_and_remedy(tmp_path):
    (tmp_path / "table.toml").write_text(
        '[readers]\nports = ["a", "b", "a", "d"]\n[rules]\negs = "nothing"\n'
        '[web]\nhost = "127.0.0.1"\nport = "eighty"\n'
    )

    found = problems(kozel("run", "--config", "table.toml", cwd=tmp_path))

    assert len(found) == 3
    for place, remedy in (("[readers] ports", "kozel setup"), ("[rules] egs", "eggs"), ("[web] port", "whole number")):
        assert any(place in line and remedy in line for line in found)


def test_a_wrong_deck_gets_every_problem_with_its_line(hardware):
    (hardware.folder / "deck.csv").write_text("uid,card\n04A1B2C3D4E580,AH\n4.1E+13,KH\n04A1B2C3D4E581,1H\n")

    with run(hardware) as running:
        assert running.process.wait(90) == 2

    assert "deck.csv" in running.output and "Traceback" not in running.output
    assert any("line 3" in line and "spreadsheet" in line for line in running.output.splitlines())
    assert any("line 4" in line and "not a card" in line for line in running.output.splitlines())


def test_a_wrong_record_gets_every_problem_with_its_line(tmp_path):
    (tmp_path / "game.kozel").write_text("deal\n1: KH 10H 7H AS\n3: AH 8H 9H KD\nmatch\nset egs nothing\ndeal\n1: 1H\n")

    found = problems(kozel("check", "game.kozel", cwd=tmp_path))

    assert len(found) == 3
    for problem, line, remedy in zip(found, (3, 5, 7), ("seat 2", "eggs", "write the rank"), strict=True):
        assert problem.startswith(f"game.kozel, line {line}: ") and remedy in problem.lower()


def test_a_missing_deck_and_a_missing_reader_are_shown_and_the_daemon_runs_until_they_come(hardware):
    deck = (hardware.folder / "deck.csv").rename(hardware.folder / "elsewhere.csv")
    hardware.readers[3].unplug()

    with run(hardware) as running:
        state = running.until(
            lambda state: state["readers"] == ["ok", "ok", "fault", "ok"] and fault(state, "reader-3")
        )
        assert "enrol" in fault(state, "deck")
        assert "Seat 3" in fault(state, "reader-3")

        deck.rename(hardware.folder / "deck.csv")
        hardware.readers[3].replug()
        running.until(lambda state: all_readers_ok(state) and not state["faults"])
        assert running.end() == 0


def test_an_unknown_tag_changes_nothing_and_with_no_broker_the_game_goes_on(hardware):
    with Mosquitto(hardware.folder) as broker:
        broker.stop()
        with run(hardware, f"[mqtt]\nport = {broker.port}\n") as running:
            running.until(all_readers_ok)
            for seat, card in enumerate(("KH", "10H", "7H", "8H"), 1):
                lay(hardware, seat, "04DEADBEEF0180")
                lay(hardware, seat, "04DEADBEEF0180", TAGS[card])
                lay(hardware, seat, TAGS[card])
                time.sleep(PACE_S)
            state = running.until(lambda state: state["deals"] and state["deals"][0]["points"]["B"] == 14)

    assert [trick["plays"] for trick in state["deals"][0]["tricks"]] == [[["KH"], ["10H"], ["7H"], ["8H"]]]
    assert (state["turn"], state["questions"]) == (2, [])


def test_sigterm_puts_the_lights_out_and_publishes_offline(hardware):
    folder, lamps = hardware.folder, hardware.folder / "lamps.txt"
    (folder / "pi" / "RPi").mkdir(parents=True)
    (folder / "pi" / "RPi" / "__init__.py").touch()
    (folder / "pi" / "RPi" / "GPIO.py").write_text(PINS_THAT_KEEP_A_LOG)
    env = os.environ | {"PYTHONPATH": str(folder / "pi")}

    with Mosquitto(folder) as broker:
        heard = broker.listen("kozel/#")
        with run(hardware, f'[lights]\ndriver = "gpio"\n[mqtt]\nport = {broker.port}\n', env=env) as running:
            running.until(all_readers_ok)
            heard.wait("kozel/table/availability", lambda message: message.text == "online")
            lay(hardware, 1, TAGS["KH"])
            running.until(lambda state: state["turn"] == 2)
            running.wait(lambda: lamps.read_text().endswith("1 0\n"))

            assert running.end() == 0

        heard.wait("kozel/table/availability", lambda message: message.text == "offline")
        assert broker.retained()["kozel/table/availability"].text == "offline"
    assert lamps.read_text().endswith("0 0\n")
