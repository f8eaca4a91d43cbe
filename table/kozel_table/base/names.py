"""People's names."""

import unicodedata
from typing import TypeAlias

LONGEST_NAME = 40

Names: TypeAlias = tuple[str | None, ...]
"""By seat, with None where a name is not known."""

NOBODY: Names = (None,) * 4


def tidy_name(given: object) -> str | None:
    """The name with single spaces, or None if it cannot be one."""
    name = " ".join(unicodedata.normalize("NFC", given).split()) if isinstance(given, str) else ""
    fit = 0 < len(name) <= LONGEST_NAME and not any(unicodedata.category(letter) in ("Cc", "Cs") for letter in name)
    return name if fit else None
