"""The PIN that phones give before they may change anything."""

import re
import secrets

from kozel_table.config import Config
from kozel_table.errors import BadInput
from kozel_table.files import load_file, save_file
from kozel_table.storage.lock import make_folder

FILE_NAME = "pin"


def new_pin() -> str:
    return f"{secrets.randbelow(10**6):06}"


def table_pin(config: Config, fresh: str | None = None) -> str:
    """The config's, or else the one in the data folder, which is made if need be. May raise OSError."""
    if config.web.pin:
        return config.web.pin
    path = config.data / FILE_NAME
    try:
        return load_file(path, _parse).value
    except (FileNotFoundError, BadInput):
        pin = fresh or new_pin()
    make_folder(config.data)
    save_file(path, pin + "\n")
    return pin


def _parse(data: bytes) -> str:
    if not re.fullmatch(rb"\d{4,12}", data.strip()):
        raise BadInput("not a PIN")
    return data.strip().decode()
