"""The table's own Wi-Fi network, and the timer that gives it up for a known one."""

from string import Template

from kozel_engine import Text
from kozel_table.base.bundled import bundled
from kozel_table.maintenance.installed import HOTSPOT_ADDRESS
from kozel_table.setup.system.root import Root, run

_PROFILE = "etc/NetworkManager/system-connections/kozel-hotspot.nmconnection"
_TIMER = "kozel-hotspot.timer"
_COPIES = {
    _TIMER: (f"etc/systemd/system/{_TIMER}", 0o644),
    "kozel-hotspot.service": ("etc/systemd/system/kozel-hotspot.service", 0o644),
    "hotspot.sh": ("usr/local/lib/kozel-hotspot", 0o755),
}


def set_country(root: Root, country: str) -> None:
    """This also unblocks the radio."""
    root.run_if_live("raspi-config", "nonint", "do_wifi_country", country)


def set_up_hotspot(root: Root, name: str, password: str) -> Text:
    """Returns what to tell the person."""
    profile = Template((bundled("systemd") / "hotspot.nmconnection").read_text())
    # NetworkManager ignores a profile that others can read.
    if root.write(_PROFILE, profile.substitute(ssid=name, password=password, address=HOTSPOT_ADDRESS), 0o600):
        root.run_if_live("nmcli", "connection", "reload")
    for source, (target, mode) in _COPIES.items():
        root.write(target, (bundled("systemd") / source).read_bytes(), mode)
    run("systemctl", f"--root={root.folder}", "enable", _TIMER)
    root.run_if_live("systemctl", "daemon-reload")
    root.run_if_live("systemctl", "restart", _TIMER)
    return _obstacle(root) or Text(
        f'With no known Wi-Fi in range, the table makes its own: "{name}", with the password {password}',
        f"Когда рядом нет знакомой сети Wi-Fi, стол создаёт свою: «{name}», пароль {password}",
    )


def remove_hotspot(root: Root) -> None:
    if (root / _COPIES[_TIMER][0]).exists():
        root.run_if_live("systemctl", "stop", _TIMER, required=False)
        run("systemctl", f"--root={root.folder}", "disable", _TIMER)
    for target, _ in _COPIES.values():
        root.remove(target)
    if root.remove(_PROFILE):
        root.run_if_live("nmcli", "connection", "reload", required=False)


def _obstacle(root: Root) -> Text | None:
    """Why the network would never appear."""
    devices = root / "sys/class/net"
    if devices.is_dir() and not any(devices.glob("*/wireless")):
        return Text(
            "There will be no hotspot: this machine has no Wi-Fi. Plug in an adapter, and run this again.",
            "Своей сети не будет: на этой машине нет Wi-Fi. Подключите адаптер и повторите установку.",
        )
    radios = [kind.parent for kind in (root / "sys/class/rfkill").glob("*/type") if kind.read_text().strip() == "wlan"]
    if radios and all((radio / "soft").read_text().strip() == "1" for radio in radios):
        return Text(
            "There will be no hotspot yet: the Wi-Fi is off, as it is until its country is set."
            " Run this again with your country's two letters: ./scripts/install --country RU",
            "Своей сети пока не будет: Wi-Fi выключен, пока не задана страна."
            " Повторите установку с её двухбуквенным кодом: ./scripts/install --country RU",
        )
    return None
