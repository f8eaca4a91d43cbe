"""The whole daemon, and the command `kozel hall`."""

import json
import os

from tests.stories.launch import kozel, launch
from tests.support.mosquitto import Mosquitto
from tests.support.rig import rig


async def test_a_real_tables_cards_result_and_undo_reach_the_hall(tmp_path, hall, broker):
    async with hall.running(broker), rig(tmp_path, broker=broker, name="window") as table:
        await table.command("players", names=["Anna", "Boris", "Vera", "Gleb"])
        await table.play("1: KH 10H 7H 8H", "2: AS", pace_s=5)
        tile = await hall.tile("window", lambda tile: tile["board"] and tile["board"]["turn"] == 3)
        assert (tile["garbled"], tile["board"]["trick"]["plays"]) == ([], [["AS"]])

        await table.command("result", pairs={"A": 6, "B": 0})
        await hall.shows_wins({"Anna": 1, "Vera": 1})
        await table.daemon.history.rename("Vera", "Zoya")
        await hall.shows_wins({"Anna": 1, "Zoya": 1})
        await table.command("undo", revision=table.state["revision"])
        await hall.shows_wins({})


def test_the_command_logs_in_keeps_its_pin_out_of_logs_and_ends_on_sigterm(tmp_path):
    with Mosquitto(tmp_path, users={"hall": "hunter2"}, anonymous=False) as broker:
        broker.listen(user="hall", password="hunter2").publish("kozel/window/availability", "online", retain=True)
        flags = ("--mqtt-port", broker.port, "--user", "hall", "--host", "127.0.0.1", "--port", 0)
        with launch("hall", *flags, cwd=tmp_path, env=os.environ | {"KOZEL_MQTT_PASSWORD": "hunter2"}) as hall:
            hall.port = int(hall.prints(r"http://127\.0\.0\.1:(\d+)/")[1])
            (tile,) = hall.wait(lambda: json.loads(hall.get("/api/tables"))["tables"])

            assert (tile["name"], tile["online"], hall.end()) == ("window", True, 0)
            assert hall.output.splitlines()[1:] == ["The PIN is in hall-data/pin"]
            assert (tmp_path / "hall-data/pin").read_text().strip().isdigit()


def test_a_broker_written_as_an_address_with_a_port_is_explained(tmp_path):
    ended = kozel("hall", "--broker", "mqtt://127.0.0.1:1", cwd=tmp_path)

    assert ended.returncode == 2
    assert "--broker: give a host name or an IP address alone" in ended.stderr
