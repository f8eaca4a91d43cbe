"""From a file's bytes to a Config, or to the list of all that is wrong with it."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from kozel_engine import SWITCHES, Rules, RulesError
from kozel_table.base.errors import BadInput
from kozel_table.base.files import load_file
from kozel_table.base.text import decode_text
from kozel_table.config.clashes import clashes
from kozel_table.config.model import SECTIONS, Config
from kozel_table.config.problems import Problem, belongs_elsewhere, sift_section, sift_top
from kozel_table.config.syntax import parse_toml

MAX_PROBLEMS = 50
MAX_CHARS = 64_000
_TLS_PORT = 8883


def load_config(path: Path | str) -> Config:
    """Raises BadInput with every problem. Paths in the result are absolute."""
    path = Path(path)
    try:
        loaded = load_file(path, lambda data: parse_config(decode_text(data, str(path)), path))
    except FileNotFoundError:
        raise BadInput(f"{path}: no such file. Run `kozel setup` to make one, or name it with --config.") from None
    except OSError as error:
        raise BadInput(f"{path}: {error.strerror}. Check the path and its permissions, or use sudo.") from None
    return loaded.value.model_copy(update={"notice": loaded.notice})


def parse_config(text: str, path: Path | str = "table.toml") -> Config:
    """`path` names the file in errors, and is what relative paths start from. Nothing is read or written."""
    path = Path(path)
    if len(text) > MAX_CHARS:
        raise BadInput(f"{path} is longer than the limit of {MAX_CHARS:,} characters. Is it the right file?")
    parsed = parse_toml(text.removeprefix("\ufeff"))
    problems: list[Problem] = []
    values = _sift(parsed.values, problems) if parsed.whole else {}
    # A key on a line that could not be read is not also missing.
    lines = parsed.problems + [str(problem) for problem in problems if problem.key not in parsed.skipped_keys]
    if lines:
        rest = [f"and {len(lines) - MAX_PROBLEMS} more"] if len(lines) > MAX_PROBLEMS else []
        raise BadInput(f"{len(lines)} problem{'s' * (len(lines) > 1)} in {path}", lines[:MAX_PROBLEMS] + rest)
    return _build(values, path.absolute())


def _sift(raw: Mapping[str, Any], problems: list[Problem]) -> dict[str, Any]:
    top = sift_top(raw, problems)
    typed: dict[str, Mapping[str, Any]] = {"readers": {}}
    for name in ("rules", *SECTIONS):
        if isinstance(raw.get(name), dict):
            typed[name] = raw[name]
        elif name in raw:
            typed.pop(name, None)
            problems.append(Problem("", name, f"this is a section. Write [{name}] on a line, and its keys below it."))
    rules = _rules(typed.pop("rules", {}), problems)
    right = {name: sift_section(name, keys, problems) for name, keys in typed.items()}
    problems.extend(clashes(right, typed))
    return {**top, **right, "rules": rules}


def _rules(raw: Mapping[str, Any], problems: list[Problem]) -> Rules | None:
    try:
        return Rules.from_json(raw)
    except RulesError as error:
        for key, text in error.problems:
            home = "" if key == "preset" or key in SWITCHES else belongs_elsewhere("rules", key)
            problems.append(Problem("rules", key, f"unknown switch. {home}" if home else text))
        return None


def _build(values: dict[str, Any], path: Path) -> Config:
    def beside(name: str | Path) -> Path:
        return path.parent / name

    for key in ("deck", "data"):
        values[key] = beside(values.get(key, Config.model_fields[key].default))
    mqtt = values.get("mqtt", {})
    if "ca_file" in mqtt:
        mqtt["ca_file"] = beside(mqtt["ca_file"])
    if mqtt.get("tls"):
        mqtt.setdefault("port", _TLS_PORT)
    # A libnfc connstring, such as "pn532_uart:/dev/ttyUSB0" or "acr122_usb", is not a path.
    readers = values["readers"]
    only_paths = readers.get("driver", "pn532") == "pn532"
    readers["ports"] = [str(beside(p)) if only_paths or p.startswith("./") else p for p in readers["ports"]]
    if "port" in values.get("lights", {}):
        values["lights"]["port"] = str(beside(values["lights"]["port"]))
    return Config(**values, path=path)
