"""The four UARTs of a Pi 4 or 5, in the firmware's config.txt."""

import re
from dataclasses import dataclass

from kozel_table.setup.system.root import Root

_BEGIN = "# Kozel Table: one UART for each seat. The installer replaces this block."
_END = "# Kozel Table: end"
_BLOCK = re.compile(rf"\n?^{re.escape(_BEGIN)}\r?$.*?^{re.escape(_END)}\r?$\n?", re.MULTILINE | re.DOTALL)
_OVERLAYS = {
    "4": ("uart2", "uart3", "uart4", "uart5"),
    "5": ("uart1-pi5", "uart2-pi5", "uart3-pi5", "uart4-pi5"),
}
_FAMILY = re.compile(r"Raspberry Pi (?:Compute Module )?([45])(?:00|S)?\b")
_RIVALS = {
    r"dtparam=(?:.*,)?spi=on": "SPI is on, and it takes GPIO 8 and 9 from the third UART",
    r"dtoverlay=w1-gpio[\w-]*\s*$": "1-Wire is on, and it takes GPIO 4 from the second UART",
}


@dataclass(frozen=True, slots=True)
class BootChange:
    needs_reboot: bool = False
    notes: tuple[str, ...] = ()


def add_uarts(root: Root) -> BootChange:
    model, name = _model(root), _config_name(root)
    family = _FAMILY.match(model)
    if not family or not name:
        machine = model or "This machine"
        return BootChange(notes=(f"{machine} has no four UARTs that we know of. Connect the readers by USB adapters.",))
    # A filter stays in force until [all], and the model's own keeps the card bootable in another Pi.
    overlays = [f"dtoverlay={overlay}" for overlay in _OVERLAYS[family[1]]]
    block = "\n".join(["", _BEGIN, "[all]", f"[pi{family[1]}]", *overlays, "[all]", _END, ""])
    before = _read(root, name)
    after = _BLOCK.sub(lambda _: block, before) if _BLOCK.search(before) else before + block
    notes = tuple(
        f"{cause}. Turn it off with `sudo raspi-config`, under Interface Options."
        for pattern, cause in _RIVALS.items()
        if re.search(rf"^\s*{pattern}", before, re.MULTILINE)
    )
    return BootChange(root.write(name, after.encode("latin-1")), notes)


def remove_uarts(root: Root) -> None:
    if name := _config_name(root):
        kept = _BLOCK.sub(lambda found: "\n" if _joins_lines(found) else "", _read(root, name))
        root.write(name, kept.encode("latin-1"))


def _joins_lines(block: re.Match[str]) -> bool:
    before, after = block.string[: block.start()], block.string[block.end() :]
    return bool(before and after) and not before.endswith("\n")


def _model(root: Root) -> str:
    try:
        return (root / "proc/device-tree/model").read_text().rstrip("\0\n")
    except OSError:
        return ""


def _config_name(root: Root) -> str | None:
    # Where both exist, the older one is only a note saying that the file has moved.
    return next((name for name in ("boot/firmware/config.txt", "boot/config.txt") if (root / name).is_file()), None)


def _read(root: Root, name: str) -> str:
    """Latin-1 gives every byte back as it was, whatever editor saved the file."""
    return (root / name).read_bytes().decode("latin-1")
