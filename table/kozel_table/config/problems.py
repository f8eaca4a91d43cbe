"""Finds everything that is wrong with a config's values, and words it for the person who typed them."""

import difflib
import json
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any, get_args

from pydantic import ValidationError

from kozel_engine import SWITCHES
from kozel_table.base.text import printable
from kozel_table.config.model import SECTIONS, TOP_KEYS, Config, Section

_SECRETS = ("password", "pin")
_TOP_NAMES = (*TOP_KEYS, "rules", *SECTIONS)
_OTHER_WORDS = {"username": "user", "ssl": "tls", "broker": "host", "server": "host", "leds": "lights"}


@dataclass(frozen=True, slots=True)
class Problem:
    section: str
    """Empty for the keys above the first section."""
    key: str
    text: str

    def __str__(self) -> str:
        place = " ".join(filter(None, [self.section and f"[{plain(self.section)}]", plain(self.key)]))
        return f"{place}: {self.text}"


def plain(text: str) -> str:
    """A person's text, short and with nothing that a terminal would obey."""
    return printable(text if len(text) <= 100 else f"{text[:100]}…")


def _nearest(word: str, choices: list[str]) -> str:
    word = word.lower()[:100]
    nearest = difflib.get_close_matches(_OTHER_WORDS.get(word, word), choices, n=1)
    return f"Did you mean {nearest[0]}?" if nearest else ""


def suggestion(word: str, choices: Iterable[str]) -> str:
    choices = list(choices)
    return _nearest(word, choices) or f"The choices are {', '.join(choices)}."


def sift_top(raw: Mapping[str, Any], problems: list[Problem]) -> dict[str, Any]:
    """The top-level keys that are right. What is wrong is added to `problems`."""
    for key in raw:
        if key in _TOP_NAMES:
            continue
        if isinstance(raw[key], dict):
            problems.append(Problem(key, "", f"unknown section. {suggestion(key, ['rules', *SECTIONS])}"))
        else:
            problems.append(Problem("", key, _unknown("", key, TOP_KEYS)))
    return _sift("", Config, {key: raw[key] for key in TOP_KEYS if key in raw}, problems)


def sift_section(name: str, raw: Mapping[str, Any], problems: list[Problem]) -> dict[str, Any]:
    """A section's keys that are right. What is wrong is added to `problems`."""
    model = SECTIONS[name]
    problems.extend(
        Problem(name, key, _unknown(name, key, model.model_fields)) for key in raw if key not in model.model_fields
    )
    return _sift(name, model, {key: value for key, value in raw.items() if key in model.model_fields}, problems)


def _sift(section: str, model: type[Section], raw: dict[str, Any], problems: list[Problem]) -> dict[str, Any]:
    wrong = [key for key in _wrong_keys(model, raw) if key not in SECTIONS]
    for key in wrong:
        field = model.model_fields[key]
        cause = _refusal(key, raw[key]) if key in raw else "missing"
        choices = [choice for choice in get_args(field.annotation) if isinstance(choice, str)]
        hint = _nearest(raw[key], choices) if isinstance(raw.get(key), str) else ""
        problems.append(Problem(section, key, f"{cause}. {hint}{hint and ' '}Give {field.description}."))
    return {key: value for key, value in raw.items() if key not in wrong}


def _wrong_keys(model: type[Section], raw: Mapping[str, Any]) -> Iterator[str]:
    try:
        model.model_validate(raw)
    except ValidationError as error:
        yield from dict.fromkeys(str(detail["loc"][0]) for detail in error.errors())


def _refusal(key: str, value: Any) -> str:
    if key in _SECRETS:
        return "this value cannot be used"
    return f"{plain(json.dumps(value, ensure_ascii=False, default=str))} cannot be used"


def _unknown(section: str, key: str, known: Iterable[str]) -> str:
    return f"unknown key. {belongs_elsewhere(section, key) or suggestion(key, known)}"


def belongs_elsewhere(section: str, key: str) -> str:
    """In TOML a key belongs to the heading above it, so one added at the end of the file lands in the last section."""
    if section and key in TOP_KEYS:
        return "Move it to the top of the file, above the first section."
    homes = [f"[{name}]" for name, model in SECTIONS.items() if key in model.model_fields]
    if key == "preset" or key in SWITCHES:
        homes = ["[rules]"]
    return f"Move it under {' or '.join(homes)}." if homes else ""
