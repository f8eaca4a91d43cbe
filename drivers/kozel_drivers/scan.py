"""One scan of a pad, the same for every driver."""

from collections.abc import Callable

MAX_TAGS = 6
DOZE_S = 0.075
"""How long a resting antenna stays off. A 120 ms tap has to span this, the commands around it, and a 22 ms read."""
RESET_S = 0.007
"""ISO 14443 promises that a halted tag forgets only after some 5 ms without a field."""
TAG_S = 0.03


def field_off_s(lying: int, resting: bool) -> float:
    """Each lying tag may be read ahead of a tapped one, and that time comes out of a resting antenna's pause."""
    return max(RESET_S, DOZE_S - lying * TAG_S) if resting else RESET_S


def scan(select: Callable[[], str | None], halt: Callable[[], None], sighted: Callable[[str], None]) -> list[str]:
    """Selects a tag, tells of it at once, halts it, and asks again until none answers.

    If any was found the caller must then drop the field, which wakes the halted tags for the next scan.
    """
    found: list[str] = []
    while len(found) < MAX_TAGS:
        uid = select()
        if uid is None or uid in found:  # Some tags answer again although they were halted.
            break
        sighted(uid)
        found.append(uid)
        halt()
    return found
