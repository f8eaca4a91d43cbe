import socket

import pytest

from kozel_table.config import MqttConfig
from kozel_table.demo.broker import embedded_broker
from kozel_table.mqtt import link, publisher
from tests.support.engine_table import EngineTable, published
from tests.support.mosquitto import free_port
from tests.support.outside import ROOT
from tests.support.rig import eventually, rig

AVAILABILITY, STATE, EVENT = (f"kozel/dacha/{topic}" for topic in ("availability", "state", "event"))
DISCOVERY = "homeassistant/device/dacha/config"


def online(message):
    return message.text == "online"


async def test_a_newcomer_gets_the_state_and_the_results_but_no_old_event(broker, table):
    heard = broker.listen()
    table.store("m1")
    async with published(table, broker.port):
        await heard.until("kozel/dacha/results")
        table.play_card()
        await heard.until(STATE, lambda message: message.json["seq"] == 1)
        retained = broker.retained("kozel/#")

    assert retained.keys() == {AVAILABILITY, STATE, "kozel/dacha/results"}
    assert retained[AVAILABILITY].text == "online"
    assert retained[STATE].json == table.state()
    assert retained["kozel/dacha/results"].json == {"version": 1, "matches": [table.history["m1"]]}


async def test_every_event_arrives_in_order(broker, table):
    heard = broker.listen()
    async with published(table, broker.port):
        await heard.until(AVAILABILITY)
        for _ in range(100):
            table.play_card()
        await heard.until(EVENT, lambda message: message.json["seq"] == 100)

    assert [message.json["seq"] for message in heard.on(EVENT)] == list(range(1, 101))


async def test_stopping_publishes_the_last_card_and_then_offline_once(broker, table):
    heard = broker.listen()
    async with published(table, broker.port):
        await heard.until(AVAILABILITY)
        table.play_card()
    await heard.until(AVAILABILITY, lambda message: not online(message))

    assert heard.wait(EVENT).json["type"] == "play"
    assert broker.retained(STATE)[STATE].json["seq"] == 1
    assert broker.retained(AVAILABILITY)[AVAILABILITY].text == "offline"
    assert [message.text for message in heard.on(AVAILABILITY)] == ["online", "offline"]


async def test_a_lost_connection_leaves_offline_as_its_last_will(broker, table, mocker):
    dialled = mocker.spy(socket, "create_connection")
    heard = broker.listen()
    async with published(table, broker.port):
        await heard.until(AVAILABILITY)
        dialled.spy_return.shutdown(socket.SHUT_RDWR)
        await eventually(
            lambda: [message.text for message in heard.on(AVAILABILITY)] == ["online", "offline", "online"]
        )


async def test_a_stray_last_will_is_put_right(broker, table):
    heard = broker.listen()
    async with published(table, broker.port):
        await heard.until(AVAILABILITY)
        heard.publish(AVAILABILITY, "offline", retain=True)
        await eventually(
            lambda: [message.text for message in heard.on(AVAILABILITY)] == ["online", "offline", "online"]
        )


async def test_the_manual_has_every_key_that_a_real_table_publishes(tmp_path, broker):
    manual = "".join((ROOT / "docs" / page).read_text() for page in ("mqtt.md", "records.md"))
    heard = broker.listen()
    async with rig(tmp_path, broker=broker, name="dacha") as table:
        await table.play("1: KH 10H 7H 8H", "2: AS", pace_s=5)
        await table.command("result", pairs={"A": 6, "B": 0})
        await heard.until(EVENT, lambda message: message.json["type"] == "match")
        (result,) = (await heard.until("kozel/dacha/results", lambda message: message.json["matches"])).json["matches"]
    keys = {key for message in heard.on(STATE) + heard.on(EVENT) for key in message.json}
    types = {message.json["type"] for message in heard.on(EVENT)}

    assert {"seen", "play", "trick", "deal"} <= types
    assert [word for word in keys | types if f"`{word}`" not in manual] == []
    assert [key for key in result if f'"{key}":' not in manual] == []


async def test_nagle_is_off(broker, mocker):
    dialled = mocker.spy(socket, "create_connection")
    async with link.connected(MqttConfig(port=broker.port), print):
        assert dialled.spy_return.getsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY)


async def test_events_from_a_long_outage_are_dropped(broker, table, monkeypatch):
    monkeypatch.setattr(publisher, "STALE_S", 0)
    heard = broker.listen()
    async with published(table, broker.port):
        await heard.until(AVAILABILITY)
        table.play_card()
    await heard.until(AVAILABILITY, lambda message: not online(message))

    assert heard.on(EVENT) == []


async def test_the_demos_broker_carries_requests_too(table):
    port, heard = free_port(), {}
    async with (
        embedded_broker(port),
        link.connected(MqttConfig(port=port), lambda topic, payload, _: heard.update({topic: payload})) as client,
    ):
        await client.subscribe("kozel/#")
        async with published(table, port, commands=True):
            await eventually(lambda: heard.get(AVAILABILITY) == b"online")
            await client.publish("kozel/dacha/request/undo", "{}")
            await eventually(lambda: "kozel/dacha/response/undo" in heard)

    assert table.commands == [("undo", {}, None)]


async def test_home_assistant_is_told_again_when_it_restarts(broker, table):
    heard = broker.listen()
    async with published(table, broker.port):
        config = (await heard.until(DISCOVERY)).json
        heard.publish("homeassistant/status", "online")
        await eventually(lambda: len(heard.on(DISCOVERY)) == 2)

    assert DISCOVERY in broker.retained()
    assert config["device"]["identifiers"] == ["kozel_dacha"]
    assert config["origin"]["name"] == "Kozel Table"
    assert config["availability_topic"] == AVAILABILITY
    assert config["components"]["pairs_a"]["state_topic"] == STATE
    assert config["components"]["undo"] == {"platform": "button"}, "with commands off, a button is removed"


async def test_home_assistant_can_be_left_out(broker, table):
    heard = broker.listen()
    async with published(table, broker.port, home_assistant=False):
        await heard.until("kozel/dacha/results")

    assert broker.retained("homeassistant/#") == {}


@pytest.mark.parametrize("name", ["дача", "table_2-b"])
async def test_any_allowed_name_gives_topics_that_home_assistant_takes(broker, name):
    heard = broker.listen()
    async with published(EngineTable(name, ["Аня", "Боря", None, "Глеб"]), broker.port):
        assert (await heard.until(f"kozel/{name}/state")).json["players"][0] == "Аня"
        assert (await heard.until("homeassistant/device/+/config")).topic.isascii()
