"""Reads TOML, and goes on past a line that is not TOML, so that every such line is reported at once."""

import json
import re
import tomllib
from bisect import bisect_left
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

MAX_BAD_LINES = 20

_TEXT_OR_COMMENT = re.compile(r""""[^"]*"|'[^']*'|#.*""")
_KEY = re.compile(r"\s*([\w-]+)\s*[=:]")
_LIST = re.compile(r"[^=]*=\s*\[")
_REMEDIES: tuple[tuple[Callable[[str], object], str], ...] = (
    (lambda text: any(quote in text for quote in "“”„«»‘’"), 'invalid value. Use straight quotes: "text".'),
    (lambda text: "\xa0" in text, "it holds a no-break space. Type its spaces again."),
    (lambda text: _is_toml(text), "cannot overwrite a value. It is given twice; keep one."),
    (lambda text: _is_heading(text), "invalid heading. Write a heading like [readers], alone on its line."),
    (lambda text: "\\" in text, "invalid value. Put text that holds a backslash in single quotes."),
    (_LIST.match, "unclosed or mistyped array. Put commas between a list's items, and close it with ]."),
    (lambda text: "=" not in text, "invalid statement. Write key = value, or start a comment with #."),
    (lambda text: text.count('"') % 2, "invalid value. Close the quotes."),
)
_USUAL_REMEDY = 'invalid value. Put text in "quotes", and write true and false in small letters.'


@dataclass(slots=True)
class ParsedToml:
    values: dict[str, Any] = field(default_factory=dict)
    problems: list[str] = field(default_factory=list)
    """They never quote a line, which may hold a password."""
    skipped_keys: set[str] = field(default_factory=set)
    whole: bool = True
    """False if so much was skipped that checking `values` would only mislead."""


def parse_toml(text: str) -> ParsedToml:
    parsed, statements = ParsedToml(), _statements(text)
    try:
        while parsed.whole and not _is_toml("".join(statements)):
            _skip_first_bad(statements, parsed)
        if parsed.whole:
            parsed.values = tomllib.loads("".join(statements))
            # What cannot be printed cannot be reported either.
            json.dumps(parsed.values, default=str)
    except (RecursionError, ValueError):
        parsed.problems.append("a value is too long or nested too deeply. Is it the right file?")
        parsed.whole = False
    return parsed


def _statements(text: str) -> list[str]:
    """Lines, with those of one list or one long text joined."""
    statements: list[str] = []
    depth, in_long_text = 0, False
    for line in re.split(r"\r\n|\r|\n", text):
        goes_on = depth > 0 or in_long_text
        statements.append((statements.pop() if goes_on else "") + line + "\n")
        bare = _TEXT_OR_COMMENT.sub("", line)
        depth = depth + bare.count("[") - bare.count("]") if depth > 0 or _LIST.match(bare) else 0
        in_long_text ^= (line.count('"""') + line.count("'''")) % 2 == 1
    return statements


def _skip_first_bad(statements: list[str], parsed: ParsedToml) -> None:
    """tomllib gives the place only in its wording, so the place is found as the shortest start that fails."""
    index = bisect_left(range(len(statements)), True, key=lambda last: not _is_toml("".join(statements[: last + 1])))
    bad, line = statements[index], "".join(statements[:index]).count("\n") + 1
    parsed.problems.append(f"line {line}: {next((remedy for fits, remedy in _REMEDIES if fits(bad)), _USUAL_REMEDY)}")
    if key := _KEY.match(bad):
        parsed.skipped_keys.add(key[1])
    statements[index] = "\n"
    parsed.whole = bad.count("\n") == 1 and not _is_heading(bad) and len(parsed.problems) < MAX_BAD_LINES


def _is_heading(text: str) -> bool:
    return text.lstrip().startswith("[")


def _is_toml(text: str) -> bool:
    try:
        tomllib.loads(text)
    except tomllib.TOMLDecodeError:
        return False
    return True
