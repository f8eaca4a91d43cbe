"""Mosquitto: anyone may read, and only the table and the control account may write."""

import re
import tempfile
from pathlib import Path

from kozel_table.base.bundled import bundled
from kozel_table.maintenance.installed import BROKER_USER, Installed
from kozel_table.setup.system.root import Root, run

_CONF = "etc/mosquitto/conf.d/kozel.conf"
_ACL = "etc/mosquitto/kozel.acl"
_PASSWORDS = "etc/mosquitto/kozel.passwd"
_OWN_SETUP = re.compile(r"^\s*(listener|port|bind_address|password_file|acl_file)\s", re.MULTILINE)


def other_setup(root: Root) -> Path | None:
    """A file of the owner's own that sets a listener or accounts. With ours beside it Mosquitto would not start."""
    files = [root / "etc/mosquitto/mosquitto.conf", *sorted((root / "etc/mosquitto/conf.d").glob("*.conf"))]
    theirs = (path for path in files if path.is_file() and path != root / _CONF)
    return next((path for path in theirs if _OWN_SETUP.search(path.read_text(errors="replace"))), None)


def set_up_broker(root: Root, installed: Installed) -> None:
    accounts = {BROKER_USER: installed.broker_password, "control": installed.control_password}
    root.write(_PASSWORDS, _hashed({user: password for user, password in accounts.items() if password}), 0o600)
    root.write(_ACL, (bundled("systemd") / "mosquitto/kozel.acl").read_bytes(), 0o600)
    # Mosquitto reads both after it has given up root.
    root.give(_PASSWORDS, "mosquitto")
    root.give(_ACL, "mosquitto")
    root.write(_CONF, (bundled("systemd") / "mosquitto/kozel.conf").read_bytes())
    root.run_if_live("systemctl", "enable", "mosquitto.service")
    root.run_if_live("systemctl", "restart", "mosquitto.service")


def remove_broker(root: Root) -> None:
    removed = [root.remove(name) for name in (_CONF, _ACL, _PASSWORDS)]
    if any(removed):
        root.run_if_live("systemctl", "try-restart", "mosquitto.service", required=False)


def _hashed(accounts: dict[str, str]) -> bytes:
    """Through a private file, because a command line is visible to every user."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "passwords"
        path.touch(0o600)
        path.write_text("".join(f"{user}:{password}\n" for user, password in accounts.items()))
        run("mosquitto_passwd", "-U", str(path))
        return path.read_bytes()
