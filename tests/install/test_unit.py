import configparser
import json
import re
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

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


def test_mdns_announces_the_port_that_the_table_listens_on():
    assert ElementTree.parse(ROOT / "systemd" / "avahi.xml").findtext("service/port") == str(WebConfig().port)


def test_the_shell_scripts_pass_shellcheck():
    scripts = [ROOT / "scripts" / "install", ROOT / "systemd" / "kozel.sh"]
    done = subprocess.run([program("shellcheck"), *scripts], capture_output=True, text=True)

    assert done.returncode == 0, done.stdout
