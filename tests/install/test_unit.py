import configparser
import json
import re
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import pytest

from kozel_table.config import WebConfig
from tests.support.outside import ROOT, program

UNIT = ROOT / "systemd" / "kozel.service"


def verify(text, folder):
    unit = folder / "kozel.service"
    unit.write_text(text.replace("/opt/kozel/current/bin", str(Path(sys.executable).parent)))
    command = [program("systemd-analyze"), "verify", "--man=no", "--recursive-errors=no", unit]
    return subprocess.run(command, capture_output=True, text=True)


def test_systemd_accepts_the_unit(tmp_path):
    done = verify(UNIT.read_text(), tmp_path)

    assert done.returncode == 0, done.stderr
    assert "kozel.service" not in done.stderr


def test_that_check_would_catch_a_misspelt_key(tmp_path):
    assert verify(UNIT.read_text().replace("WatchdogSec", "WatchdogSecs"), tmp_path).returncode != 0


def test_the_service_is_exposed_no_more_than_2_5():
    command = [program("systemd-analyze"), "security", "--offline=true", "--no-pager", UNIT]
    report = subprocess.run(command, capture_output=True, text=True, check=True).stdout

    assert float(re.search(r"Overall exposure level for kozel.service: ([\d.]+)", report)[1]) <= 2.5


def test_boot_with_no_network_waits_for_nothing_and_is_watched():
    unit = configparser.ConfigParser(strict=False, interpolation=None)
    unit.read(UNIT)

    assert not re.search("network|mosquitto|time-sync", json.dumps(dict(unit["Unit"])))
    assert unit["Service"]["Type"] == "notify"
    assert int(unit["Service"]["WatchdogSec"]) > 0


def test_systemd_accepts_the_hotspots_timer_and_its_service(tmp_path):
    for unit in (ROOT / "systemd").glob("kozel-hotspot.*"):
        text = unit.read_text().replace("/usr/local/lib/kozel-hotspot", str(ROOT / "systemd/hotspot.sh"))
        (tmp_path / unit.name).write_text(text)
    (tmp_path / "NetworkManager.service").write_text("[Service]\nExecStart=/bin/true\n")
    units = sorted(tmp_path.glob("kozel-hotspot.*"))
    command = [program("systemd-analyze"), "verify", "--man=no", "--recursive-errors=no", *units]
    done = subprocess.run(command, capture_output=True, text=True)

    assert (len(units), done.returncode, "kozel-hotspot" in done.stderr) == (2, 0, False), done.stderr


@pytest.mark.parametrize(
    ("port", "device", "group"),
    [
        ("acr122_usb:", "usb_device", "plugdev"),
        ("pn532_i2c", "i2c", "i2c"),
        ("pn532_spi", "spi", "spi"),
        ("/dev/ttyAMA", "ttyAMA", "dialout"),
        ("/dev/ttyS0", "ttyS", "dialout"),
    ],
)
def test_the_sandbox_lets_in_each_kind_of_reader_that_the_manual_names(port, device, group):
    assert port in (ROOT / "docs/readers.md").read_text()
    assert f"\nDeviceAllow=char-{device} rw\n" in UNIT.read_text()
    assert f"\nm kozel {group}\n" in (ROOT / "systemd/sysusers.conf").read_text()


def test_the_installer_brings_the_voice_and_the_sandbox_lets_it_out():
    assert " espeak-ng " in (ROOT / "scripts/install").read_text()
    assert "\nDeviceAllow=char-alsa rw\n" in UNIT.read_text()
    assert "\nm kozel audio\n" in (ROOT / "systemd/sysusers.conf").read_text()


def test_the_installer_brings_the_program_that_a_readers_advice_names():
    program("nfc-scan-device")
    owner = subprocess.check_output([program("dpkg-query"), "-S", "bin/nfc-scan-device"], text=True)

    assert f" {owner.partition(':')[0]} " in (ROOT / "scripts/install").read_text()


def test_mdns_announces_the_port_that_the_table_listens_on():
    assert ElementTree.parse(ROOT / "systemd" / "avahi.xml").findtext("service/port") == str(WebConfig().port)


def test_the_shell_scripts_pass_shellcheck():
    scripts = [ROOT / "scripts" / "install", *(ROOT / "systemd").glob("*.sh")]
    done = subprocess.run([program("shellcheck"), *scripts], capture_output=True, text=True)

    assert done.returncode == 0, done.stdout
