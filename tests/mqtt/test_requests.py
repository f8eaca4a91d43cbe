import asyncio
import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kozel_table.base.jsondata import encode
from kozel_table.config import MqttConfig
from kozel_table.mqtt.discovery import device_config
from kozel_table.mqtt.requests import BURST, Requests
from tests.support.engine_table import EngineTable, published
from tests.support.rig import rig


async def connected(heard):
    await heard.until("kozel/dacha/availability", lambda message: message.text == "online")


async def ask(heard, verb, request):
    heard.publish(f"kozel/dacha/request/{verb}", request)
    return (await heard.until(f"kozel/dacha/response/{verb}", lambda reply: reply.json["id"] == request["id"])).json


async def test_requests_are_off_until_the_config_allows_them(broker, table):
    heard = broker.listen()
    async with published(table, broker.port):
        await heard.until("homeassistant/device/dacha/config")
        heard.publish("kozel/dacha/request/new-match", {"id": "1"})
        # The table hears this after the request, so its answer shows that the request has had its chance.
        heard.messages.clear()
        heard.publish("homeassistant/status", "online")
        await heard.until("homeassistant/device/dacha/config")

    assert table.commands == []
    assert heard.on("kozel/dacha/response/#") == []


async def test_a_response_echoes_the_id_and_gives_a_refusal_its_reason(broker, table):
    heard = broker.listen()
    async with published(table, broker.port, commands=True):
        await connected(heard)
        done = await ask(heard, "boast", {"id": 7, "suit": "D"})
        refused = await ask(heard, "dance", {"id": "x"})

    assert table.commands[0] == ("boast", {"suit": "D"}, "7")
    assert done == {"id": 7, "ok": True}
    assert (refused["ok"], refused["code"]) == (False, "unknown-verb")
    assert "no such command" in refused["error"]
    assert broker.retained("kozel/dacha/response/#") == {}


async def test_a_retained_new_match_request_waits_on_the_broker(broker, table):
    heard = broker.listen()
    heard.publish("kozel/dacha/request/new-match", {"id": "old"}, retain=True)
    async with published(table, broker.port, commands=True):
        await connected(heard)
        heard.publish("kozel/dacha/request/new-match", {"id": "retained while the table listens"}, retain=True)
        await ask(heard, "waive", {"id": "1"})
        heard.publish("kozel/dacha/request/new-match", "", retain=True)
        await ask(heard, "waive", {"id": "2"})

    assert [verb for verb, *_ in table.commands] == ["waive", "waive"]


async def test_a_huge_request_is_refused_and_a_senseless_verb_is_ignored(broker, table):
    heard = broker.listen()
    async with published(table, broker.port, commands=True):
        await connected(heard)
        heard.publish("kozel/dacha/request/undo", {"id": "big", "padding": "x" * 1_000_000})
        heard.publish("kozel/dacha/request/" + "я" * 1000, {"id": "long"})
        await ask(heard, "waive", {"id": "1"})

    assert [reply.json.get("code") for reply in heard.on("kozel/dacha/response/#")] == ["too-large", None]
    assert len(table.commands) == 1


async def test_home_assistants_button_is_a_request(broker, table):
    heard = broker.listen()
    button = device_config("dacha", commands=True)["components"]["new_match"]
    async with published(table, broker.port, commands=True):
        await connected(heard)
        heard.publish(button["command_topic"], button["payload_press"])
        await heard.until("kozel/dacha/response/new-match")

    assert table.commands == [("new-match", {}, None)]


@pytest.mark.parametrize(
    ("payload", "code"),
    [
        (b"undo", "bad-request"),
        (b"[]", "bad-request"),
        (b"\xff\xfe\x00", "bad-request"),
        (b'{"seat": NaN}', "bad-request"),
        (b'{"seat": 1e999}', "bad-request"),
        (b'{"names": ["\\ud800"]}', "bad-request"),
        (b'{"a":' + b"[" * 1500 + b"]" * 1500 + b"}", "bad-request"),
        (b'{"id": {}}', "bad-request"),
        (b'{"id": "' + b"x" * 101 + b'"}', "bad-request"),
        (b"{}" + b" " * 20_000, "too-large"),
    ],
    ids=lambda value: str(value)[:24],
)
async def test_a_malformed_request_is_refused_before_the_table_sees_it(table, payload, code):
    response = await Requests(table, lambda: 0.0).answer("undo", payload)

    assert (response["ok"], response["code"], table.commands) == (False, code, [])


async def test_a_flood_is_refused_and_later_requests_pass(table):
    now_s = 0.0
    requests = Requests(table, lambda: now_s)
    flood = [await requests.answer("undo", b"{}") for _ in range(100)]
    now_s = 1.0

    assert [response.get("code") for response in flood] == [None] * BURST + ["too-many"] * (100 - BURST)
    assert (await requests.answer("undo", b"{}"))["ok"]


VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(st.characters()),
    lambda inner: st.lists(inner) | st.dictionaries(st.sampled_from(["id", "verb", "seat"]) | st.text(), inner),
    max_leaves=10,
)


@settings(max_examples=200)
@given(st.sampled_from(["undo", "play"]) | st.text(), st.binary() | VALUES.map(lambda v: json.dumps(v).encode()))
def test_any_bytes_give_a_response_and_only_storable_commands(verb, payload):
    table = EngineTable()
    response = asyncio.run(Requests(table, lambda: 0.0).answer(verb, payload))

    assert json.loads(encode(response)) == response
    assert len(table.commands) == response["ok"]
    json.dumps(table.commands, allow_nan=False, ensure_ascii=False).encode()


async def test_a_repeated_request_does_nothing_at_a_real_table_even_after_its_restart(tmp_path, broker):
    settings = {"name": "dacha", "mqtt": MqttConfig(port=broker.port, commands=True)}
    for _ in range(2):
        heard = broker.listen()
        async with rig(tmp_path, **settings) as table:
            await connected(heard)
            for _ in range(2):
                heard.messages.clear()
                assert (await ask(heard, "result", {"id": "once", "pairs": {"A": 1, "B": 0}}))["ok"]
                await table.wait(5)

            assert table.state["pairs"] == {"A": 1, "B": 0}
