"""What a switch is: its values, their wording, and how a typed value is read."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, NamedTuple

from kozel_engine._cards import parse_card, parse_suit
from kozel_engine._errors import RulesError, UnreadableCard, quoted, suggest

Value = str | int | bool

LARGEST_NUMBER = 1_000_000
_TRUTH = dict.fromkeys(("true", "yes", "on", "да"), True) | dict.fromkeys(("false", "no", "off", "нет"), False)


class Text(NamedTuple):
    """The same words in English and Russian."""

    en: str
    ru: str

    def to_json(self) -> dict[str, str]:
        return {"en": self.en, "ru": self.ru}


def spelled(value: Value) -> str:
    """A value as records and messages write it."""
    return str(value).lower() if isinstance(value, bool) else str(value)


@dataclass(frozen=True, slots=True)
class Switch:
    """One point on which houses differ. With no `choices` it takes a whole number from `least` up."""

    key: str
    default: Value
    text: Text
    choices: Mapping[Value, Text]
    least: int = 1

    def read(self, given: object) -> Value:
        """The value meant by a typed word, or by a TOML or JSON value."""
        value = self._guess(given.strip()) if isinstance(given, str) else given
        if isinstance(value, str | int) and type(value) is type(self.default) and self._allows(value):
            return value
        if self.choices:
            message = f"{quoted(given)} is not one of its values. {suggest(given, map(spelled, self.choices))}"
        else:
            message = f"{quoted(given)} will not do. Give a whole number from {self.least} to {LARGEST_NUMBER:,}."
        raise RulesError([(self.key, message)])

    def _allows(self, value: Value) -> bool:
        return value in self.choices if self.choices else self.least <= int(value) <= LARGEST_NUMBER

    def _guess(self, word: str) -> Value | None:
        word = word.strip("\"'").lower().replace("_", "-")
        if isinstance(self.default, bool):
            return _TRUTH.get(word)
        if isinstance(self.default, int):
            return int(word) if word.isdecimal() and len(word) < 10 else None
        for parse in (parse_card, parse_suit):
            with suppress(UnreadableCard):
                return parse(word)
        return word

    def to_json(self) -> dict[str, Any]:
        choices = [{"value": value, "text": text.to_json()} for value, text in self.choices.items()]
        values = {"choices": choices} if choices else {"min": self.least, "max": LARGEST_NUMBER}
        return {"key": self.key, "default": self.default, "text": self.text.to_json(), **values}


@dataclass(frozen=True, slots=True)
class Preset:
    """A named set of switches that differ from the defaults."""

    name: str
    text: Text
    switches: Mapping[str, Value]

    def to_json(self) -> dict[str, Any]:
        return {"name": self.name, "text": self.text.to_json(), "switches": dict(self.switches)}
