"""Whether the machine was quiet enough for times to mean anything."""

from contextlib import contextmanager
from pathlib import Path

_HARMLESS_SHARE = 0.03


def _ticks():
    user, nice, system, _idle, _waiting, irq, soft_irq, stolen = map(int, Path("/proc/stat").read_text().split()[1:9])
    return user + nice + system + irq + soft_irq + stolen, stolen


@contextmanager
def noting_stolen_time():
    """A virtual machine's host can pause it for milliseconds at a time, which shows in every p99."""
    before = _ticks()
    try:
        yield
    finally:
        wanted, stolen = (now - then for now, then in zip(_ticks(), before, strict=True))
        if stolen > _HARMLESS_SHARE * wanted:
            print(f"\nThe host withheld {stolen / wanted:.0%} of the CPU time asked of it. Expect spoiled worst cases.")
