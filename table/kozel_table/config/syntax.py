"""Reads TOML, and goes on past a line that is not TOML, so that every such line is reported at once."""

import json
import re
import tomllib
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from kozel_table.config.problems import plain

MAX_BAD_LINES = 20

_PLACE = re.compile(r" \(at (?:line (\d+), column \d+|end of document)\)$")
_HEADING = re.compile(r"\s*\[+\s*([\w-]+)")
_TEXT_OR_COMMENT = re.compile(r""""[^"]*"|'[^']*'|#.*""")
_KEY = re.compile(r"\s*([\w-]+)\s*[=:]")

_REMEDIES: tuple[tuple[Callable[[str, str], bool], str], ...] = (
    (lambda line, cause: any(quote in line for quote in "“”„«»‘’"), 'Use straight quotes: "text".'),
    (lambda line, cause: "\xa0" in line, "It holds a no-break space; type its spaces again."),
    (lambda line, cause: "twice" in cause or "overwrite" in cause, "It is given twice; keep one."),
    (lambda line, cause: line.lstrip().startswith("["), "Write a heading like [readers], alone on its line."),
    (lambda line, cause: "\\" in line, "Put text that holds a backslash in single quotes."),
    (lambda line, cause: "array" in cause, "Put commas between a list's items, and close it with ]."),
    (lambda line, cause: "=" not in line, "Write key = value, or start a comment with #."),
    (lambda line, cause: line.count('"') % 2 == 1, "Close the quotes."),
)
_USUAL_REMEDY = 'Put text in "quotes", and write true and false in small letters.'


@dataclass(slots=True)
class Parsed:
    values: dict[str, Any] = field(default_factory=dict)
    problems: list[str] = field(default_factory=list)
    """They never quote a line, which may hold a password."""
    skipped_keys: set[str] = field(default_factory=set)
    whole: bool = True
    """False if so much was skipped that checking `values` would only mislead."""


def parse_toml(text: str) -> Parsed:
    parsed = Parsed()
    lines = re.split(r"\r\n|\r|\n", text)
    while len(parsed.problems) < MAX_BAD_LINES:
        try:
            parsed.values = tomllib.loads("\n".join(lines) + "\n")
            # What cannot be printed cannot be reported either.
            json.dumps(parsed.values, default=str)
        except tomllib.TOMLDecodeError as error:
            if not _skip_bad_line(lines, str(error), parsed):
                break
        except (RecursionError, ValueError):
            parsed.problems.append("a value is too long or nested too deeply. Is it the right file?")
            break
        else:
            return parsed
    parsed.whole = False
    return parsed


def _skip_bad_line(lines: list[str], message: str, parsed: Parsed) -> bool:
    """Records the problem. Returns whether the rest of the file still means what it was meant to."""
    place = _PLACE.search(message)
    index = min(int(place[1]) if place and place[1] else len(lines), len(lines)) - 1
    cause = _PLACE.sub("", message)
    while index > 0 and not lines[index].strip():
        index -= 1
    if "array" in cause or _in_list(lines, index):
        cause = "Unclosed or mistyped array"
        index = max((n for n in range(index + 1) if re.search(r"=\s*\[", lines[n])), default=index)
    line = lines[index]
    remedy = next((remedy for fits, remedy in _REMEDIES if fits(line, cause)), _USUAL_REMEDY)
    parsed.problems.append(f"line {index + 1}: {plain(cause[:1].lower() + cause[1:])}. {remedy}")
    if key := _KEY.match(line):
        parsed.skipped_keys.add(key[1])
    lines[index] = ""
    spans_lines = line.count("[") > line.count("]") or '"""' in line or "'''" in line
    return bool(line.strip()) and not _HEADING.match(line) and not spans_lines


def _in_list(lines: list[str], index: int) -> bool:
    before = "".join(_TEXT_OR_COMMENT.sub("", line) for line in lines[:index])
    return before.count("[") > before.count("]")
