"""JSON, which exists only at the edges: the network, the disk and the command line."""

import json
from collections.abc import Mapping
from dataclasses import fields
from functools import cached_property
from typing import Any, TypeAlias

Json: TypeAlias = dict[str, Any]
_ENCODER = json.JSONEncoder(ensure_ascii=False, separators=(",", ":"))


class FixedJson(Json):
    """An object that is never changed, and so is encoded only once, however many states hold it."""

    @cached_property
    def encoded(self) -> bytes:
        return b"{%b}" % b",".join([b"%b:%b" % (encode(key), encode(each)) for key, each in self.items()])


def encode(value: Any) -> bytes:
    """JSON on the wire."""
    if isinstance(value, FixedJson):
        return value.encoded
    if isinstance(value, list) and value and isinstance(value[0], FixedJson):
        return b"[%b]" % b",".join(map(encode, value))
    return _ENCODER.encode(value).encode(errors="replace")


def to_json(value: Any) -> Any:
    """A value's own `to_json` if it has one. Any other dataclass becomes an object of its fields."""
    if value is None or isinstance(value, str | int | float):
        return value
    if hasattr(value, "to_json"):
        return value.to_json()
    if isinstance(value, Mapping):
        return {str(key): to_json(each) for key, each in value.items()}
    if isinstance(value, tuple | list):
        return [to_json(each) for each in value]
    return fields_to_json(value)


def fields_to_json(value: Any, *left_out: str) -> Json:
    return {each.name: to_json(getattr(value, each.name)) for each in fields(value) if each.name not in left_out}
