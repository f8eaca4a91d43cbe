"""`scripts/install` itself, with the real pip, into a scratch root."""

import os
import re
import shutil
import subprocess
import sys

import pytest

from tests.support.outside import ROOT

NO_INTERNET = {"PIP_NO_INDEX": "1", "PIP_FIND_LINKS": "", "PIP_CONFIG_FILE": os.devnull}


@pytest.fixture
def checkout(tmp_path):
    copy = tmp_path / "kozel table"
    for name in ("engine", "drivers", "table", "firmware", "systemd", "scripts"):
        shutil.copytree(ROOT / name, copy / name, ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "README.md"):
        shutil.copy(ROOT / name, copy)
    return copy


def run_install(checkout, root, *options, **environment):
    command = [checkout / "scripts/install", "--root", root.folder, *options]
    usual = {"LC_ALL": "C.UTF-8", "PYTHON": os.path.realpath(sys.executable), "PIP_COMPILE": "0"}
    return subprocess.run(command, env=os.environ | usual | environment, capture_output=True, text=True)


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.mark.timeout(900)
def test_install_again_failed_upgrade_upgrade_and_uninstall_keep_the_familys_files(checkout, pi):
    root = pi()
    boot_before = contents(root / "boot")
    done = run_install(checkout, root, "--hotspot", "--country", "ru")
    assert done.returncode == 0, done.stderr
    assert "sudo reboot" in done.stdout
    root.write("var/lib/kozel/table.toml", "name = 'dacha'\nlanguage = 'ru'")
    root.write("var/lib/kozel/deck.csv", "uid,card")
    root.write("var/lib/kozel/data/history", "forty matches")
    theirs, boot = contents(root / "var"), contents(root / "boot")
    first = (root / "opt/kozel/current").resolve()

    again = run_install(checkout, root, **NO_INTERNET)
    assert again.returncode == 0, again.stderr
    assert "reboot" not in again.stdout
    assert "Программа обновлена" in again.stdout
    assert (contents(root / "var"), contents(root / "boot")) == (theirs, boot)

    with (checkout / "systemd/kozel.service").open("a") as unit:
        unit.write("# a later version\n")
    failed = run_install(checkout, root, "--lang", "en", **NO_INTERNET)
    assert (failed.returncode, "the table is as it was" in failed.stderr) == (1, True)
    assert list((root / "opt/kozel/releases").iterdir()) == [first]
    assert b"version" in subprocess.check_output([root / "usr/local/bin/kozel", "--version"])

    assert run_install(checkout, root).returncode == 0
    assert "a later version" in (root / "etc/systemd/system/kozel.service").read_text()
    assert not first.exists()
    assert contents(root / "var") == theirs

    assert run_install(checkout, root, "--uninstall").returncode == 0
    assert (contents(root / "var"), contents(root / "boot")) == (theirs, boot_before)
    assert list(root.folder.rglob("*kozel*")) == [root / "var/lib/kozel"]
    assert "не установлена" in run_install(checkout, root, "--uninstall").stdout


def test_a_misspelt_option_changes_nothing(checkout, pi):
    root = pi()

    done = run_install(checkout, root, "--hotspt")

    assert (done.returncode, "--hotspt: unknown option" in done.stderr) == (2, True)
    assert not (root / "opt").exists()


def test_before_there_is_a_table_it_speaks_the_systems_language_or_the_one_asked_for(checkout, pi):
    root = pi()

    by_system = run_install(checkout, root, "--hotspt", LC_ALL="", LC_MESSAGES="", LANG="ru_RU.UTF-8")
    english, russian = (run_install(checkout, root, "--help", "--lang", each).stdout for each in ("en", "ru"))

    assert "такого параметра нет" in by_system.stderr
    assert "Устанавливает" in russian
    assert re.findall(r"--[a-z-]+", russian) == re.findall(r"--[a-z-]+", english)
