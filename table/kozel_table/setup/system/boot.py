"""The readers' UARTs on a Pi 4 or 5, in the firmware's config.txt."""

import re
from dataclasses import dataclass
from pathlib import PurePath

from kozel_engine import Text
from kozel_table.config import Config
from kozel_table.lights.running import wiring_of
from kozel_table.setup.system.root import Root

_BEGIN = "# Kozel Table: one UART for each seat. The installer replaces this block."
_END = "# Kozel Table: end"
_BLOCK = re.compile(rf"\n?^{re.escape(_BEGIN)}\r?$.*?^{re.escape(_END)}\r?$\n?", re.MULTILINE | re.DOTALL)
_TAKEN = "# Taken out of cmdline.txt, until --uninstall: "
_CONSOLE = re.compile(r"(?<!\S)console=(?:serial0|ttyS0|ttyAMA0)\b\S* *")
_CONSOLE_WANTED = re.compile(r"^\s*(?:enable_uart=1|dtparam=uart0_console)", re.MULTILINE)
_FAMILY = re.compile(r"Raspberry Pi (?:Compute Module )?([45])(?:00|S)?\b")
_RIVALS = {
    r"dtparam=(?:.*,)?spi=on": Text(
        "SPI is on, and it takes GPIO 8 and 9 from seat 3's UART",
        "Интерфейс SPI включён и отнимает GPIO 8 и 9 у UART места 3",
    ),
    r"dtoverlay=w1-gpio[\w-]*\s*$": Text(
        "1-Wire is on, and it takes GPIO 4 from seat 2's UART",
        "Интерфейс 1-Wire включён и отнимает GPIO 4 у UART места 2",
    ),
}
_CONSOLE_RIVAL = Text(
    "The serial console is on, and it takes GPIO 14 and 15 from seat 1's UART",
    "Последовательная консоль включена и отнимает GPIO 14 и 15 у UART места 1",
)
_TURN_OFF = Text(
    "Turn it off with `sudo raspi-config`, under Interface Options.",
    "Это выключается в `sudo raspi-config`, раздел Interface Options.",
)


@dataclass(frozen=True, slots=True)
class _Uarts:
    on_14_15: str
    others: tuple[str, ...]
    on_0_1: str
    """Only for tables that are wired so already: a reader there can hang the boot."""
    port_on_0_1: str


# A Pi 4 gets its mini UART, which leaves Bluetooth alone. On a Pi 5, enable_uart would bring the console to the header.
_UARTS = {
    "4": _Uarts("enable_uart=1", tuple(f"dtoverlay=uart{n}" for n in (3, 4, 5)), "dtoverlay=uart2", "/dev/ttyAMA2"),
    "5": _Uarts(
        "dtoverlay=uart0-pi5", tuple(f"dtoverlay=uart{n}-pi5" for n in (2, 3, 4)), "dtoverlay=uart1-pi5", "/dev/ttyAMA1"
    ),
}


@dataclass(frozen=True, slots=True)
class BootChange:
    needs_reboot: bool = False
    notes: tuple[Text, ...] = ()


def add_uarts(root: Root, config: Config | None = None) -> BootChange:
    """`config` is the table's, if it has one. Whatever that uses goes on working."""
    model, name = _model(root), _config_name(root)
    family = _FAMILY.match(model)
    if not family or not name:
        en = f"{model or 'This machine'} has no four UARTs that we know of. Connect the readers by USB adapters."
        ru = f"На {model or 'этой машине'} не найдено четырёх UART. Подключите считыватели через переходники USB."
        return BootChange(notes=(Text(en, ru),))
    uarts, before, cmdline = _UARTS[family[1]], _read(root, name), _read(root, _cmdline_name(name))
    ours, theirs = _our_lines(before), _BLOCK.sub("\n", before)
    causes = [cause for pattern, cause in _RIVALS.items() if re.search(rf"^\s*{pattern}", theirs, re.MULTILINE)]
    lines, taken = [*uarts.others], _taken(ours)
    if not (config and {14, 15} & _pins(config)):
        lines.insert(0, uarts.on_14_15)
        # A fresh card names a serial console, which stays off until something switches that UART on.
        console = _CONSOLE.search(cmdline)
        if console and _CONSOLE_WANTED.search(theirs):
            causes.append(_CONSOLE_RIVAL)
        elif console and family[1] == "4":
            taken, cmdline = console[0].strip(), _CONSOLE.sub("", cmdline)
    was_on = any(each.on_0_1 in ours for each in _UARTS.values())
    if was_on or (config and any(uarts.port_on_0_1 in port for port in config.readers.ports)):
        lines.append(uarts.on_0_1)
    # A filter stays in force until [all], and the model's own keeps the card bootable in another Pi.
    block = "\n".join(
        ["", _BEGIN, *[_TAKEN + taken] * bool(taken), "[all]", f"[pi{family[1]}]", *lines, "[all]", _END, ""]
    )
    changed = _write(root, name, _BLOCK.sub(lambda _: block, before) if ours else before + block)
    if cmdline:
        changed |= _write(root, _cmdline_name(name), cmdline)
    notes = (Text(f"{cause.en}. {_TURN_OFF.en}", f"{cause.ru}. {_TURN_OFF.ru}") for cause in causes)
    return BootChange(changed, tuple(notes))


def remove_uarts(root: Root) -> None:
    if name := _config_name(root):
        before, cmdline = _read(root, name), _read(root, _cmdline_name(name))
        if (taken := _taken(_our_lines(before))) and cmdline and not _CONSOLE.search(cmdline):
            _write(root, _cmdline_name(name), f"{taken} {cmdline}")
        _write(root, name, _BLOCK.sub(lambda found: "\n" if _joins_lines(found) else "", before))


def _pins(config: Config) -> set[int]:
    wiring = wiring_of(config)
    return {*wiring.outputs, *wiring.inputs} if config.lights.driver == "gpio" else set()


def _our_lines(config_txt: str) -> list[str]:
    block = _BLOCK.search(config_txt)
    return block[0].splitlines() if block else []


def _taken(our_lines: list[str]) -> str:
    return next((line.removeprefix(_TAKEN) for line in our_lines if line.startswith(_TAKEN)), "")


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


def _cmdline_name(config_name: str) -> str:
    return str(PurePath(config_name).with_name("cmdline.txt"))


def _read(root: Root, name: str) -> str:
    """Latin-1 gives every byte back as it was, whatever editor saved the file."""
    return (root / name).read_bytes().decode("latin-1") if (root / name).is_file() else ""


def _write(root: Root, name: str, text: str) -> bool:
    return root.write(name, text.encode("latin-1"))
