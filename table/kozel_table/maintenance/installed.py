"""What the installer tells `kozel setup`: the accounts and the network that it made."""

import json
from dataclasses import asdict, dataclass, field
from pathlib import Path

from kozel_table.base.files import replace_file

FILE_NAME = "installed.json"
BROKER_USER = "table"
HOTSPOT_ADDRESS = "10.42.0.1"
_VERSION = 1


@dataclass(frozen=True, slots=True)
class Installed:
    broker_password: str | None = field(default=None, repr=False)
    control_password: str | None = field(default=None, repr=False)
    hotspot_name: str | None = None
    hotspot_password: str | None = field(default=None, repr=False)


def read_installed(folder: Path) -> Installed:
    """Empty where the installer has not run. Running it again mends a file that is lost or damaged."""
    try:
        stored = json.loads((folder / FILE_NAME).read_bytes())
    except (FileNotFoundError, ValueError):
        return Installed()
    if not isinstance(stored, dict):
        return Installed()
    return Installed(**{key: stored[key] for key in asdict(Installed()) if isinstance(stored.get(key), str)})


def write_installed(folder: Path, installed: Installed) -> None:
    replace_file(folder / FILE_NAME, json.dumps({"version": _VERSION, **asdict(installed)}, indent=1) + "\n")
