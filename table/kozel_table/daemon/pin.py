"""The PIN that phones give before they may change anything."""

import re
import secrets
from pathlib import Path

from kozel_table.base.errors import BadInput
from kozel_table.base.files import load_file, save_file
from kozel_table.config import Config
from kozel_table.storage.lock import make_folder

FILE_NAME = "pin"


def new_pin() -> str:
    return f"{secrets.randbelow(10**6):06}"


def table_pin(config: Config, fresh: str | None = None) -> str:
    return config.web.pin or folder_pin(config.data, fresh)


def folder_pin(folder: Path, fresh: str | None = None) -> str:
    """The one kept in the folder, which is made (or is `fresh`) if need be. May raise OSError."""
    path = folder / FILE_NAME
    try:
        return load_file(path, _parse).value
    except (FileNotFoundError, BadInput):
        pin = fresh or new_pin()
    make_folder(folder)
    save_file(path, pin + "\n")
    return pin


def _parse(data: bytes) -> str:
    if not re.fullmatch(rb"\d{4,12}", data.strip()):
        raise BadInput("not a PIN")
    return data.strip().decode()
