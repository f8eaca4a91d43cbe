"""Home Assistant's templates, rendered by Jinja as it renders them."""

import json

from jinja2 import StrictUndefined
from jinja2.sandbox import ImmutableSandboxedEnvironment

from kozel_table.mqtt.discovery import device_config

COMPONENTS = device_config("dacha", commands=True)["components"]


def shown(key, value):
    template = ImmutableSandboxedEnvironment(undefined=StrictUndefined).from_string(COMPONENTS[key]["value_template"])
    return template.render(value_json=value)


def readouts(state):
    on_state = [key for key, component in COMPONENTS.items() if component.get("state_topic", "").endswith("/state")]
    return {key: shown(key, {"faults": [], **state}) for key in on_state}


def test_each_component_has_a_platform_and_an_id_of_its_own():
    assert all(component["platform"] for component in COMPONENTS.values())
    assert len({component["unique_id"] for component in COMPONENTS.values()}) == len(COMPONENTS)


def test_a_table_before_its_first_deal(table):
    unknown = dict.fromkeys(("turn", "trump", "winner"), "None")

    assert readouts(table.state()) == {"pairs_a": "0", "pairs_b": "0", "eggs": "OFF", "problem": "OFF", **unknown}


def test_a_table_in_mid_match_with_a_reader_out(table):
    state = {"pairs": {"A": 4, "B": 1}, "eggs": True, "turn": 3, "deals": [{"trump": "D"}], "readers": ["fault"] * 4}

    assert readouts(table.state() | state) == {
        "pairs_a": "4", "pairs_b": "1", "turn": "3", "trump": "D", "winner": "None", "eggs": "ON", "problem": "ON",
    }  # fmt: skip


def test_a_catch_is_an_event_and_a_seen_card_is_not():
    catch = json.loads(shown("game", {"type": "catch", "team": "B"}))

    assert (catch["event_type"], catch["team"]) == ("catch", "B")
    assert catch["event_type"] in COMPONENTS["game"]["event_types"]
    assert shown("game", {"type": "seen", "seat": 1}) == ""
