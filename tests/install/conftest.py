import os
from pathlib import Path

import pytest

from kozel_table.setup.system.root import Root
from tests.support.outside import program

CMDLINE = "console=serial0,115200 console=tty1 root=PARTUUID=0a1b2c3d-02 rootwait\n"


@pytest.fixture
def pi(tmp_path, monkeypatch):
    """Makes a scratch root that looks like a freshly written SD card."""
    folders = [str(Path(program(name)).parent) for name in ("systemd-sysusers", "systemctl", "mosquitto_passwd")]
    monkeypatch.setenv("PATH", os.pathsep.join([os.environ["PATH"], *folders]))

    def make(model="Raspberry Pi 4 Model B Rev 1.5", boot="dtparam=audio=on\n\n[cm4]\notg_mode=1\n"):
        root = Root(tmp_path / "root")
        root.write("proc/device-tree/model", f"{model}\0")
        root.write("boot/firmware/config.txt", boot)
        root.write("boot/firmware/cmdline.txt", CMDLINE)
        return root

    return make
