"""The script that gives the hotspot up, over an nmcli and an iw that act out a few networks."""

import os
import subprocess

import pytest

from tests.support.outside import ROOT

NMCLI = r"""#!/bin/bash
case "$*" in
    *"GENERAL.DEVICES connection show kozel-hotspot") [ "$(cat active)" != kozel-hotspot ] || echo wlan0 ;;
    *"UUID,TYPE,AUTOCONNECT connection show")
        printf '%s\n' wire:802-3-ethernet:yes own:802-11-wireless:yes
        printf '%s\n' cafe:802-11-wireless:no home:802-11-wireless:yes ;;
    *"mode connection show own") echo ap ;;
    *"mode connection show "*) echo infrastructure ;;
    *"hidden connection show "*) echo "$HIDDEN" ;;
    *"ssid connection show home") echo "Дача: 2" ;;
    *"ssid connection show "*) echo "${!#}" ;;
    *"connection up "*)
        echo "${!#}" >>tried
        echo none >active
        [ "${!#}" = kozel-hotspot ] || [ "$LETS_US_IN" = yes ] || exit 4
        echo "${!#}" >active ;;
    *) exit 2 ;;
esac
"""
IW = r"""#!/bin/bash
case "$*" in
    "dev wlan0 station dump") [ "$PHONES" = no ] || echo "Station 02:00:00:00:00:01 (on wlan0)" ;;
    "dev wlan0 scan ap-force")
        [ "$SCANS" = yes ] || exit 161
        printf 'BSS 02:00:00:00:00:02(on wlan0)\n\tSSID: %s\n' cafe own '\xd0\x94\xd0\xb0\xd1\x87\xd0\xb0: 25'
        [ "$ROUTER" = no ] || printf '\tSSID: %s\n' '\xd0\x94\xd0\xb0\xd1\x87\xd0\xb0: 2' ;;
    *) exit 2 ;;
esac
"""


@pytest.fixture
def look(tmp_path):
    """One run of the timer. Gives the profile that is active afterwards, and those that it brought up."""
    for name, text in (("nmcli", NMCLI), ("iw", IW)):
        (tmp_path / name).write_text(text)
        (tmp_path / name).chmod(0o755)
    (tmp_path / "active").write_text("kozel-hotspot\n")

    def look(router, phones=False, lets_us_in=True, scans=True, hidden=False):
        facts = {"ROUTER": router, "PHONES": phones, "LETS_US_IN": lets_us_in, "SCANS": scans, "HIDDEN": hidden}
        environment = {name: "yes" if fact else "no" for name, fact in facts.items()}
        environment |= {"PATH": f"{tmp_path}:{os.environ['PATH']}", "RUNTIME_DIRECTORY": str(tmp_path)}
        (tmp_path / "tried").write_text("")
        subprocess.run([ROOT / "systemd/hotspot.sh"], env=environment, cwd=tmp_path, check=True)
        return (tmp_path / "active").read_text().strip(), (tmp_path / "tried").read_text().split()

    return look


@pytest.mark.parametrize("phones", [False, True])
def test_the_hotspot_stays_while_the_router_reboots_and_then_gives_way(look, phones):
    assert look(router=False, phones=phones) == ("kozel-hotspot", [])
    assert look(router=True, phones=phones) == ("home", ["home"])
    assert look(router=True) == ("home", [])


def test_a_router_with_a_new_password_interrupts_the_phones_only_once(look):
    assert look(router=True, phones=True, lets_us_in=False) == ("kozel-hotspot", ["home", "kozel-hotspot"])
    assert look(router=True, phones=True, lets_us_in=False) == ("kozel-hotspot", [])
    assert look(router=True, phones=False) == ("home", ["home"])


@pytest.mark.parametrize("blind", [{"scans": False}, {"hidden": True}])
def test_a_network_that_no_scan_can_show_is_tried_only_while_nobody_is_on_the_hotspot(look, blind):
    assert look(router=False, phones=True, **blind) == ("kozel-hotspot", [])
    assert look(router=False, lets_us_in=False, **blind) == ("kozel-hotspot", ["home", "kozel-hotspot"])
    assert look(router=False, **blind) == ("home", ["home"])
