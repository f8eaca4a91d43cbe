"""Changes a config file and keeps its comments and order."""

import contextlib
import re
from collections.abc import Mapping, MutableMapping
from pathlib import Path
from typing import Any

import tomlkit
from tomlkit.exceptions import TOMLKitError

from kozel_table.base.errors import BadInput
from kozel_table.base.files import save_file
from kozel_table.base.text import decode_text
from kozel_table.config.load import load_config, parse_config
from kozel_table.config.model import Config

_HEADING = "# This table's settings. Run `kozel setup` to change them, and `kozel doctor` to check them.\n"


def update_config(path: Path, changes: Mapping[str, Any], *, replace: tuple[str, ...] = ()) -> Config:
    """Merges `changes` into the file, which need not exist, and returns the result.

    None removes a key or a section. The sections named in `replace` lose the keys that `changes` does not give.
    If the result would be wrong, it raises BadInput and writes nothing.
    """
    with contextlib.suppress(BadInput):
        load_config(path)  # which mends a file that a power cut ruined
    text = decode_text(path.read_bytes(), str(path)) if path.exists() else _HEADING
    try:
        document = tomlkit.parse(re.sub(r"\r\n?", "\n", text))
    except TOMLKitError as error:
        raise BadInput(f"Cannot change {path}", [f"{error}. Mend that line, or delete the file."]) from None
    for name in replace:
        if isinstance(old := document.get(name), dict) and changes.get(name) is not None:
            changes = {**changes, name: dict.fromkeys(old) | dict(changes[name])}
    _merge(document, changes)
    text = tomlkit.dumps(document)
    config = parse_config(text, path)
    save_file(path, text)
    return config


def _merge(table: MutableMapping[str, Any], changes: Mapping[str, Any]) -> None:
    for key, value in changes.items():
        if value is None:
            table.pop(key, None)
        elif isinstance(value, Mapping):
            if not isinstance(table.get(key), dict):
                table[key] = {}
            _merge(table[key], value)
        else:
            table[key] = str(value) if isinstance(value, Path) else value
