"""Lays the files of systemd/ into a system, and takes them out again. Each step can be run twice."""

import secrets
from dataclasses import replace

from kozel_engine import Text
from kozel_table.base.bundled import bundled
from kozel_table.base.errors import BadInput
from kozel_table.config import Config, load_config
from kozel_table.maintenance.installed import Installed, read_installed, write_installed
from kozel_table.setup.system import boot, broker
from kozel_table.setup.system.hotspot import remove_hotspot, set_country, set_up_hotspot
from kozel_table.setup.system.root import Root, run

FILES = "var/lib/kozel"
_UNIT = "kozel.service"
_USERS = "etc/sysusers.d/kozel.conf"
_COPIES = {
    _UNIT: (f"etc/systemd/system/{_UNIT}", 0o644),
    "sysusers.conf": (_USERS, 0o644),
    "udev.rules": ("etc/udev/rules.d/70-kozel.rules", 0o644),
    "avahi.xml": ("etc/avahi/services/kozel.service", 0o644),
    "kozel.sh": ("usr/local/bin/kozel", 0o755),
}
# People type these from paper, so nothing in them looks like something else.
_PLAIN_LETTERS = "abcdefghjkmnpqrstuvwxyz23456789"


def install(
    root: Root, *, hotspot: bool | None = None, control: bool | None = None, country: str | None = None
) -> list[Text]:
    """None leaves a choice as it was. Returns what to tell the person."""
    for source, (target, mode) in _COPIES.items():
        root.write(target, (bundled("systemd") / source).read_bytes(), mode)
    run("systemd-sysusers", f"--root={root.folder}", str(root / _USERS))
    (root / FILES).mkdir(mode=0o700, parents=True, exist_ok=True)
    root.give(FILES, "kozel")

    rival = broker.other_setup(root)
    installed = _choose(read_installed(root / FILES), hotspot, control, own_broker=rival is None)
    write_installed(root / FILES, installed)
    notes = []
    if country:
        set_country(root, country)
    if installed.hotspot_name and installed.hotspot_password:
        notes.append(set_up_hotspot(root, installed.hotspot_name, installed.hotspot_password))
    else:
        remove_hotspot(root)
    if rival:
        broker.remove_broker(root)
        en = f"Mosquitto is left as {rival} sets it up. `kozel setup` will ask for an account on it."
        ru = f"Mosquitto уже настроен в {rival} и оставлен как есть. Учётную запись для него спросит `kozel setup`."
        notes.append(Text(en, ru))
    else:
        broker.set_up_broker(root, installed)
    if control and installed.control_password:
        en = f'The broker account "control" has the password {installed.control_password}'
        notes.append(Text(en, f"Пароль учётной записи «control» на брокере: {installed.control_password}"))
    uarts = boot.add_uarts(root, _config(root))
    _start(root)
    return [*notes, *uarts.notes, _next_step(root, uarts.needs_reboot)]


def uninstall(root: Root) -> list[Text]:
    root.run_if_live("systemctl", "stop", _UNIT, required=False)
    if (root / _COPIES[_UNIT][0]).exists():
        run("systemctl", f"--root={root.folder}", "disable", _UNIT)
    for target, _ in _COPIES.values():
        root.remove(target)
    broker.remove_broker(root)
    remove_hotspot(root)
    boot.remove_uarts(root)
    root.run_if_live("systemctl", "daemon-reload")
    files = root / FILES
    erase = f"sudo rm -r {files} && sudo deluser kozel"
    return [
        Text(
            f"Kozel Table is removed. Its config, decks and history are still in {files}, for a later install.",
            f"Программа удалена. Настройки, колоды и история остались в {files} до следующей установки.",
        ),
        Text(f"To erase them too: {erase}", f"Чтобы стереть и их: {erase}"),
    ]


def _choose(was: Installed, hotspot: bool | None, control: bool | None, *, own_broker: bool) -> Installed:
    hotspot = bool(was.hotspot_password) if hotspot is None else hotspot
    control = bool(was.control_password) if control is None else control
    return replace(
        was,
        broker_password=(was.broker_password or _password(24)) if own_broker else None,
        control_password=(was.control_password or _password(16)) if control and own_broker else None,
        hotspot_name=(was.hotspot_name or f"Kozel-{_password(3)}") if hotspot else None,
        hotspot_password=(was.hotspot_password or _password(10)) if hotspot else None,
    )


def _password(length: int) -> str:
    return "".join(secrets.choice(_PLAIN_LETTERS) for _ in range(length))


def _config(root: Root) -> Config | None:
    try:
        return load_config(root / FILES / "table.toml")
    except BadInput:  # There is none yet, or the table cannot start with it anyway.
        return None


def _start(root: Root) -> None:
    run("systemctl", f"--root={root.folder}", "enable", _UNIT)
    root.run_if_live("systemctl", "daemon-reload")
    root.run_if_live("udevadm", "control", "--reload", required=False)
    subsystems = (f"--subsystem-match={name}" for name in ("tty", "usb-serial", "usb", "gpio"))
    root.run_if_live("udevadm", "trigger", "--action=add", *subsystems, required=False)
    root.run_if_live("systemctl", "enable", "--now", "avahi-daemon.service", required=False)
    root.run_if_live("systemctl", "restart", _UNIT)


def _next_step(root: Root, needs_reboot: bool) -> Text:
    if (root / FILES / "table.toml").exists():
        en = "Kozel Table is up to date. Its config, decks and history are as they were."
        ru = "Программа обновлена. Настройки, колоды и история остались как были."
        if needs_reboot:
            en += " Restart the Pi to switch its UARTs on: sudo reboot"
            ru += " Чтобы включились UART, перезагрузите Pi: sudo reboot"
        return Text(en, ru)
    if needs_reboot:
        return Text(
            "Kozel Table is installed. Restart the Pi with `sudo reboot`, then run: kozel setup",
            "Программа установлена. Перезагрузите Pi командой `sudo reboot`, затем запустите: kozel setup",
        )
    return Text(
        "Kozel Table is installed. Now run: kozel setup", "Программа установлена. Теперь запустите: kozel setup"
    )
