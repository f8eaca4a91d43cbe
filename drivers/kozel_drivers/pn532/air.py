"""The emulated antenna's field and the ISO 14443A tags in it. Times are passed in."""

import math
import random
from collections.abc import Iterable
from dataclasses import dataclass, field
from enum import Enum, auto

from kozel_drivers.pn532.replies import UID_SIZES

PHONE = "phone"
"""Stands in place of a UID for a phone: it has an ATS, and a new random UID each time it is read."""


class TagState(Enum):
    IDLE = auto()
    SELECTED = auto()
    HALTED = auto()


@dataclass(eq=False, slots=True)
class Tag:
    name: str = field(repr=False)
    since_s: float
    until_s: float = math.inf
    state: TagState = TagState.IDLE
    read: bool = False
    faded: bool = False

    @property
    def cascade_levels(self) -> int:
        return 1 if self.name == PHONE else UID_SIZES.index(len(self.name) // 2) + 1

    def target_data(self, chance: random.Random) -> bytes:
        """ATQA, SAK, the UID after its length, and any ATS."""
        if self.name == PHONE:
            return bytes.fromhex("0004 20 04 08") + chance.randbytes(3) + bytes.fromhex("0578807002")
        uid = bytes.fromhex(self.name)
        return bytes([0, (self.cascade_levels - 1) << 6 | 0x04, 0x08 if len(uid) == 4 else 0x00, len(uid)]) + uid


def tag_name(uid: str) -> str:
    if uid == PHONE:
        return uid
    raw = bytes.fromhex(uid)
    if len(raw) not in UID_SIZES:
        raise ValueError(f"a UID has 4, 7 or 10 bytes, not {len(raw)}")
    return raw.hex().upper()


class Air:
    """`tags` is replaced, never changed in place, so the chip's thread can read it while another lays a card."""

    def __init__(self, power_up_s: float) -> None:
        self.tags: tuple[Tag, ...] = ()
        self.deaf = False
        self.awaited_until_s = 0.0
        """Until then somebody is waiting for the host to notice a change."""
        self.flaky: dict[str, float] = {}
        self.on_since_s: float | None = None
        self._power_up_s = power_up_s
        self._spent_s = 0.0

    def lay(self, now_s: float, uids: Iterable[str]) -> bool:
        """Tags that stay keep their state. Says whether any was taken away."""
        lying = {tag.name: tag for tag in self.tags if tag.until_s > now_s}
        tags = tuple(lying.pop(name, Tag(name, now_s)) for name in dict.fromkeys(map(tag_name, uids)))
        self.tags = tags
        for tag in lying.values():
            tag.until_s = now_s
        return bool(lying)

    def tap(self, now_s: float, uid: str, seconds: float) -> None:
        new = Tag(tag_name(uid), now_s, now_s + seconds)
        self.tags = (*(tag for tag in self.tags if tag.until_s > now_s and tag.name != new.name), new)

    def switch(self, now_s: float, on: bool) -> None:
        if on and self.on_since_s is None:
            self.on_since_s = now_s
        elif not on and self.on_since_s is not None:
            self._spent_s, self.on_since_s = self.on_time_s(now_s), None
            self.move(TagState.SELECTED, TagState.IDLE)
            self.move(TagState.HALTED, TagState.IDLE)

    def on_time_s(self, now_s: float) -> float:
        since_s = self.on_since_s
        return self._spent_s + (0.0 if since_s is None else now_s - since_s)

    def move(self, old: TagState, new: TagState) -> None:
        for tag in self.tags:
            if tag.state is old:
                tag.state = new

    def fade(self, chance: random.Random) -> None:
        """Decides which flaky tags miss the scan that is starting."""
        for tag in self.tags:
            tag.faded = tag.name in self.flaky and chance.random() < self.flaky[tag.name]

    def listeners(self, now_s: float) -> list[tuple[float, Tag]]:
        """The tags that would answer a request, each with the time from which it has the power to."""
        on_since_s = self.on_since_s
        if self.deaf or on_since_s is None:
            return []
        awake = [tag for tag in self.tags if tag.state is TagState.IDLE and tag.until_s > now_s and not tag.faded]
        return [(max(tag.since_s, on_since_s) + self._power_up_s, tag) for tag in awake]
