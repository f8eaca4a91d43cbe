"""The files that the installer writes, under a real Mosquitto. Only the listener and the folder are changed."""

import getpass

import aiomqtt
import pytest

from kozel_table.maintenance.installed import read_installed
from kozel_table.setup.system.install import FILES, install
from tests.support.mosquitto import Mosquitto

TOPICS = [
    "kozel/dacha/state",
    "kozel/dacha/request/undo",
    "homeassistant/device/dacha/config",
    "homeassistant/status",
    "elsewhere",
]


def installed_broker(root, folder):
    broker = Mosquitto(folder)
    conf = (root / "etc/mosquitto/conf.d/kozel.conf").read_text()
    conf = conf.replace("listener 1883", f"listener {broker.port} 127.0.0.1").replace(" /etc/", f" {root / 'etc'}/")
    (broker.folder / "mosquitto.conf").write_text(f"user {getpass.getuser()}\n{conf}")
    return broker


@pytest.mark.parametrize(
    ("user", "may_write"),
    [(None, []), ("table", TOPICS[:4]), ("control", ["kozel/dacha/request/undo", "homeassistant/status"])],
)
def test_anyone_reads_and_each_account_writes_only_its_own_topics(pi, tmp_path, user, may_write):
    root = pi()
    install(root, control=True)
    installed = read_installed(root / FILES)
    password = {None: None, "table": installed.broker_password, "control": installed.control_password}[user]

    with installed_broker(root, tmp_path) as broker:
        writer = broker.listen(user=user, password=password)
        for topic in TOPICS:
            writer.publish(topic, "x", retain=True)

        assert sorted(broker.retained()) == sorted(may_write)


async def test_the_control_account_is_gone_once_it_is_turned_off(pi, tmp_path):
    root = pi()
    install(root, control=True)
    password = read_installed(root / FILES).control_password
    install(root, control=False)

    with installed_broker(root, tmp_path) as broker, pytest.raises(aiomqtt.MqttCodeError, match="authorized"):
        async with aiomqtt.Client(broker.host, broker.port, username="control", password=password):
            pass
