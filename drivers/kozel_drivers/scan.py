"""One scan of a pad, the same for every driver."""

from collections.abc import Callable

MAX_TAGS = 6
DOZE_S = 0.075
"""How long a resting antenna stays off. A 120 ms tap has to span this, the commands around it, and a 22 ms read."""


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
