"""The message by which Home Assistant finds the table."""

from importlib.metadata import version

from kozel_table.base.jsondata import Json
from kozel_table.messages.inputs import CONTROLS

STATUS_TOPIC = "homeassistant/status"

# A template that gives "None" leaves its entity unknown.
_SENSORS = {
    "pairs_a": ("Pairs of team A", "cards-playing", "value_json.pairs.A"),
    "pairs_b": ("Pairs of team B", "cards-playing", "value_json.pairs.B"),
    "turn": ("Turn", "account-arrow-right", "value_json.turn"),
    "trump": ("Trump suit", "cards-club", "value_json.deals[-1].trump if value_json.deals else None"),
    "winner": ("Winner", "trophy", "value_json.winner"),
}
_FLAGS = {
    "eggs": ("Eggs pending", "value_json.eggs", {"icon": "mdi:egg"}),
    "problem": (
        "Problem",
        "value_json.faults or 'fault' in value_json.readers or not value_json.saved",
        {"device_class": "problem", "entity_category": "diagnostic"},
    ),
}
_MOMENTS = ("trick", "offence", "catch", "deal", "match")


def config_topic(name: str) -> str:
    return f"homeassistant/device/{_object_id(name)}/config"


def _object_id(name: str) -> str:
    """Home Assistant takes only ASCII here."""
    return name if name.isascii() else name.encode().hex()


def device_config(name: str, *, commands: bool) -> Json:
    device_id = f"kozel_{_object_id(name)}"
    components = _readouts(f"kozel/{name}") | (_buttons(f"kozel/{name}") if commands else {})
    components = {key: {**component, "unique_id": f"{device_id}_{key}"} for key, component in components.items()}
    if not commands:
        # A component with nothing but its platform is removed, in case commands were on before.
        components |= {key: {"platform": "button"} for key in _buttons("")}
    software = {"name": "Kozel Table", "sw_version": version("kozel-table")}
    return {
        "device": {**software, "name": f"Kozel {name}", "identifiers": [device_id], "model": "Kozel Table"},
        "origin": software,
        "availability_topic": f"kozel/{name}/availability",
        "components": components,
    }


def _readouts(root: str) -> dict[str, Json]:
    def readout(platform: str, title: str, value: str, topic: str = "state", **more: object) -> Json:
        template = "{{ " + value + " }}"
        return {
            "platform": platform,
            "name": title,
            "state_topic": f"{root}/{topic}",
            "value_template": template,
        } | more

    sensors = {
        key: readout("sensor", title, value, icon=f"mdi:{icon}") for key, (title, icon, value) in _SENSORS.items()
    }
    flags = {
        key: readout("binary_sensor", title, f"'ON' if {test} else 'OFF'") | more
        for key, (title, test, more) in _FLAGS.items()
    }
    moment = f"dict(value_json, event_type=value_json.type) | tojson if value_json.type in {list(_MOMENTS)} else ''"
    return sensors | flags | {"game": readout("event", "Game", moment, "event", event_types=list(_MOMENTS))}


def _buttons(root: str) -> dict[str, Json]:
    return {
        verb.replace("-", "_"): {
            "platform": "button",
            "name": verb.replace("-", " ").capitalize(),
            "command_topic": f"{root}/request/{verb}",
            "payload_press": "{}",
        }
        for verb in CONTROLS
    }
