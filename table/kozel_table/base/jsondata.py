"""JSON, which exists only at the edges: the network, the disk and the command line."""

from collections.abc import Mapping
from dataclasses import fields
from typing import Any, TypeAlias

Json: TypeAlias = dict[str, Any]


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
