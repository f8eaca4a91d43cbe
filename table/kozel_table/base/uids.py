"""A tag's UID, however it was written."""

import re

UID_BYTES = (4, 7, 8, 10)
CYRILLIC_HEX = str.maketrans("АВСЕ", "ABCE")
SCIENTIFIC = re.compile(r"\d+([.,]\d+E[+-]?|E\+)\d+", re.IGNORECASE)
AS_TEXT = "Format the column as text, then paste the UID again or enrol the card again."


def normal_uid(text: str) -> str:
    """Upper-case hex, from any way that phone apps write a UID. A ValueError gives the cause and the remedy."""
    bare = text.strip().upper().translate(CYRILLIC_HEX).lstrip("='").strip('"')
    if SCIENTIFIC.fullmatch(bare):
        raise ValueError(f"a spreadsheet turned the UID into the number {bare[:24]}, and digits are lost. {AS_TEXT}")
    groups = [group.removeprefix("0X") for group in re.split(r"[\s:-]+", bare) if group]
    uid = "".join(group.zfill(2) if len(groups) > 1 else group for group in groups)
    if not re.fullmatch("[0-9A-F]+", uid):
        raise ValueError(f"{start_of(text)} is not a UID. A UID has only 0 to 9 and A to F, as in 04:A1:B2:….")
    if len(uid) not in [2 * size for size in UID_BYTES]:
        cause = f"the UID has {len(uid)} digits, and a tag's has 8, 14, 16 or 20"
        if uid.isdecimal() and any(0 < 2 * size - len(uid) <= 2 for size in UID_BYTES):
            raise ValueError(f"{cause}. A spreadsheet took it for a number, and dropped its leading zero. {AS_TEXT}")
        if uid.isdecimal() and len(uid) > 8:
            raise ValueError(f"{cause}. It looks like a decimal number. Copy it in hex, or enrol the card again.")
        raise ValueError(f"{cause}. Copy it again, or enrol the card again.")
    return uid


def start_of(cell: str) -> str:
    """Enough to find a cell by, and too little to give a UID away."""
    return repr(cell[:6] + "…" * (len(cell) > 6))
