"""What the chip's replies mean. Each function takes the bytes after the reply's code, and raises `ValueError`."""

from dataclasses import dataclass, field

UID_SIZES = (4, 7, 10)
SAK_HAS_ATS = 0x20


@dataclass(frozen=True, slots=True)
class Firmware:
    ic: int
    version: int
    revision: int
    support: int

    def __str__(self) -> str:
        return f"PN5{self.ic:02X} v{self.version}.{self.revision}"


@dataclass(frozen=True, slots=True)
class Target:
    number: int
    atqa: bytes
    sak: int
    uid: bytes = field(repr=False)
    ats: bytes | None


def parse_firmware(data: bytes) -> Firmware:
    if len(data) != 4:
        raise ValueError("a firmware version has four bytes")
    return Firmware(*data)


def parse_targets(data: bytes) -> list[Target]:
    """`NbTg {Tg ATQA(2) SAK length UID [ATS]}`, where the ATS's length byte counts itself."""
    if not data or data[0] > 2:
        raise ValueError("a list holds at most two targets")
    targets, rest = [], data[1:]
    for _ in range(data[0]):
        if len(rest) < 5 or rest[4] not in UID_SIZES or len(rest) < 5 + rest[4]:
            raise ValueError("a target has no whole UID")
        end = 5 + rest[4]
        head, rest = rest[:end], rest[end:]
        ats = None
        if head[3] & SAK_HAS_ATS and rest:
            if not 0 < rest[0] <= len(rest):
                raise ValueError("a target has no whole ATS")
            ats, rest = rest[: rest[0]], rest[rest[0] :]
        targets.append(Target(head[0], head[1:3], head[3], head[5:], ats))
    return targets
