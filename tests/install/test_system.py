import os
import pwd
import re
import stat
import subprocess
import sys

import pytest

from kozel_table.maintenance.installed import read_installed
from kozel_table.setup.system.install import FILES, install, uninstall

PI_4 = ["uart3", "uart4", "uart5"]
PI_5 = ["uart0-pi5", "uart2-pi5", "uart3-pi5", "uart4-pi5"]
HOTSPOT = "etc/NetworkManager/system-connections/kozel-hotspot.nmconnection"


def told(notes):
    assert all(re.search("[а-я]{3}", note.ru) for note in notes)
    return " ".join(note.en for note in notes)


def boot_config(root):
    return (root / "boot/firmware/config.txt").read_bytes()


@pytest.mark.parametrize(
    ("model", "overlays"),
    [
        ("Raspberry Pi 4 Model B Rev 1.5", PI_4),
        ("Raspberry Pi 400 Rev 1.0", PI_4),
        ("Raspberry Pi Compute Module 4 Rev 1.0", PI_4),
        ("Raspberry Pi 5 Model B Rev 1.0", PI_5),
        ("Raspberry Pi 500 Rev 1.0", PI_5),
        ("Raspberry Pi 3 Model B Plus Rev 1.4", []),
        ("Raspberry Pi Zero 2 W Rev 1.0", []),
    ],
)
def test_each_pi_gets_its_own_overlays_or_is_told_to_use_usb(pi, model, overlays):
    root = pi(model)

    said = told(install(root))

    assert re.findall(r"^dtoverlay=(.*)", boot_config(root).decode(), re.MULTILINE) == overlays
    assert ("sudo reboot" in said, "USB adapters" in said) == (bool(overlays), not overlays)


def cmdline(root):
    return (root / "boot/firmware/cmdline.txt").read_text()


def test_a_pi_4s_console_makes_way_for_seat_1_and_comes_back_at_an_uninstall(pi):
    root = pi()
    before = cmdline(root)

    install(root)
    assert "reboot" not in told(install(root))
    assert b"\nenable_uart=1\n" in boot_config(root)
    assert cmdline(root) == "console=tty1 root=PARTUUID=0a1b2c3d-02 rootwait\n"

    uninstall(root)
    assert cmdline(root) == before


@pytest.mark.parametrize(("model", "boot"), [("4", "enable_uart=1\n"), ("5", "enable_uart=1\n"), ("5", "")])
def test_a_console_that_its_owner_switched_on_is_pointed_out_and_one_off_the_header_is_let_be(pi, model, boot):
    root = pi(f"Raspberry Pi {model} Model B Rev 1.0", boot)

    said = told(install(root))

    assert ("serial console is on" in said) == bool(boot)
    assert cmdline(root).startswith("console=serial0")


def test_an_upgrade_keeps_the_uart_on_gpio_0_and_1(pi):
    lines = "".join(f"dtoverlay=uart{number}\n" for number in (2, 3, 4, 5))
    begin = "# Kozel Table: one UART for each seat. The installer replaces this block."
    root = pi(boot=f"a=1\n\n{begin}\n[all]\n[pi4]\n{lines}[all]\n# Kozel Table: end\n")

    install(root)

    assert re.findall(r"^dtoverlay=(.*)", boot_config(root).decode(), re.MULTILINE) == [*PI_4, "uart2"]


def test_an_old_config_on_a_new_card_keeps_its_reader_on_gpio_0_and_its_button_on_gpio_14(pi):
    root = pi()
    ports = [f"/dev/ttyAMA{number}" for number in (2, 3, 4, 5)]
    root.write(f"{FILES}/table.toml", f"[readers]\nports = {ports}\n[lights]\ndriver = 'gpio'\n[buttons]\nundo = 14\n")

    install(root)

    assert b"dtoverlay=uart2\n" in boot_config(root)
    assert b"enable_uart" not in boot_config(root)
    assert cmdline(root).startswith("console=serial0")


def test_a_card_moved_to_a_pi_5_swaps_its_overlays(pi):
    root = pi()
    install(root)
    (root / "proc/device-tree/model").write_text("Raspberry Pi 5 Model B Rev 1.0\0")

    install(root)

    assert re.findall(r"^dtoverlay=(.*)", boot_config(root).decode(), re.MULTILINE) == PI_5


@pytest.mark.parametrize("boot", [b"", b"a=1\n", b"a=1", b"a=1\r\n# \xcf\xe8\r\n"])
def test_uninstalling_gives_the_boot_config_back_byte_for_byte(pi, boot):
    root = pi(boot=boot)
    install(root)

    uninstall(root)

    assert boot_config(root) == boot


def test_lines_added_after_ours_outlive_an_uninstall(pi):
    root = pi(boot="a=1")
    install(root)
    root.write("boot/firmware/config.txt", boot_config(root) + b"b=2\n")

    uninstall(root)

    assert boot_config(root) == b"a=1\nb=2\n"


def test_spi_on_the_pins_of_a_uart_is_pointed_out(pi):
    assert "SPI is on" in told(install(pi(boot="dtparam=spi=on\n")))


def test_spi_that_is_commented_out_is_not(pi):
    assert "SPI" not in told(install(pi(boot="#dtparam=spi=on\n")))


def test_the_table_has_a_user_of_its_own_with_the_ports_and_pins(pi):
    root = pi()

    install(root)

    assert re.search(r"^kozel:.*nologin$", (root / "etc/passwd").read_text(), re.MULTILINE)
    assert set(re.findall(r"^(\w+):.*:kozel$", (root / "etc/group").read_text(), re.MULTILINE)) >= {"dialout", "gpio"}
    assert (root / "etc/systemd/system/multi-user.target.wants/kozel.service").is_symlink()


def test_the_hotspot_is_off_until_asked_for_and_then_keeps_its_password(pi):
    root = pi()
    install(root)
    assert not (root / HOTSPOT).exists()

    install(root, hotspot=True)
    first = (root / HOTSPOT).read_text()
    install(root)

    assert (root / HOTSPOT).read_text() == first
    assert f"psk={read_installed(root / FILES).hotspot_password}\n" in first
    assert stat.S_IMODE((root / HOTSPOT).stat().st_mode) == 0o600
    install(root, hotspot=False)
    assert not (root / HOTSPOT).exists()


def test_the_timer_that_leaves_the_hotspot_comes_and_goes_with_it(pi):
    root = pi()

    install(root, hotspot=True)
    script = re.search(r"ExecStart=/(.*)", (root / "etc/systemd/system/kozel-hotspot.service").read_text())[1]
    assert os.access(root / script, os.X_OK)
    assert (root / "etc/systemd/system/timers.target.wants/kozel-hotspot.timer").is_symlink()

    install(root, hotspot=False)
    assert list(root.folder.rglob("*hotspot*")) == []


def test_a_network_that_would_never_appear_is_not_promised(pi):
    root = pi()
    root.write("sys/class/net/eth0/address", "")
    assert "has no Wi-Fi" in told(install(root, hotspot=True))

    root.write("sys/class/net/wlan0/wireless/empty", "")
    for name, text in {"0/type": "bluetooth", "0/soft": "0", "1/type": "wlan", "1/soft": "1"}.items():
        root.write(f"sys/class/rfkill/rfkill{name}", f"{text}\n")
    said = told(install(root))
    assert ("--country" in said, "Kozel-" in said) == (True, False)

    root.write("sys/class/rfkill/rfkill1/soft", "0\n")
    assert "Kozel-" in told(install(root))


def test_the_country_is_set_before_the_radio_is_looked_at(pi, monkeypatch):
    root = pi()
    root.write("sys/class/rfkill/rfkill0/type", "wlan\n")
    root.write("sys/class/rfkill/rfkill0/soft", "1\n")

    def run_if_live(root, *command, required=True):
        if command == ("raspi-config", "nonint", "do_wifi_country", "RU"):
            root.write("sys/class/rfkill/rfkill0/soft", "0\n")

    monkeypatch.setattr(type(root), "run_if_live", run_if_live)

    assert "Kozel-" in told(install(root, hotspot=True, country="RU"))


def test_a_mosquitto_that_its_owner_set_up_is_left_alone(pi):
    root = pi()
    root.write("etc/mosquitto/conf.d/mine.conf", "listener 1883\npassword_file /etc/mosquitto/mine\n")

    said = told(install(root))

    assert "mine.conf" in said
    assert [path.name for path in (root / "etc/mosquitto/conf.d").iterdir()] == ["mine.conf"]
    assert read_installed(root / FILES).broker_password is None


@pytest.fixture
def kozel(pi, tmp_path):
    """The installed command, over a program and a systemctl that only note how they were called."""
    root = pi()
    install(root)
    calls = tmp_path / "calls"
    note = f'#!/bin/sh\necho "$(basename "$0") $* $KOZEL_CONFIG" >> {calls}\n'
    root.write("opt/kozel/current/bin/kozel", note + "exit 3\n", 0o755)
    root.write("recording/systemctl", note, 0o755)

    def run(*words):
        environment = {"PATH": f"{root / 'recording'}:{os.environ['PATH']}"}
        status = subprocess.run([root / "usr/local/bin/kozel", *words], env=environment).returncode
        return status, calls.read_text().replace(str(root.folder), "").strip().split(" \n")

    return run


def test_the_service_lets_go_of_the_ports_for_setup_and_comes_back_even_if_it_fails(kozel):
    assert kozel("setup") == (
        3,
        ["systemctl stop kozel.service", "kozel setup /var/lib/kozel/table.toml\nsystemctl start kozel.service"],
    )


def test_the_service_plays_on_during_doctor(kozel):
    assert kozel("doctor") == (3, ["kozel doctor /var/lib/kozel/table.toml"])


def test_a_bare_run_points_to_the_service_and_one_with_a_config_of_its_own_goes_ahead(kozel, capfd):
    assert kozel("run", "--config", "mine.toml") == (3, ["kozel run --config mine.toml"])
    assert kozel("run") == (1, ["kozel run --config mine.toml"])
    assert "systemctl start kozel" in capfd.readouterr().err


def test_asking_for_help_stops_nothing(kozel):
    assert kozel("setup", "--help") == (3, ["kozel setup --help"])


def test_a_person_reads_the_tables_config_and_keeps_what_they_save(pi, tmp_path):
    root = pi()
    install(root)
    root.write("var/lib/kozel/table.toml", "[readers]\nports = ['a', 'b', 'c', 'd']\n", 0o600)
    script = f'#!/bin/sh\nexec {sys.executable} -B -m kozel_table "$@" > printed\n'
    root.write("opt/kozel/current/bin/kozel", script, 0o755)
    # As sudo leaves it. Whoever is not root has no need of sudo for a root of their own.
    person = os.getuid() or pwd.getpwnam("nobody").pw_uid
    sudo = {} if os.getuid() else {"SUDO_UID": str(person), "SUDO_GID": str(person)}

    subprocess.run(
        [root / "usr/local/bin/kozel", "pin"], env={"PATH": os.environ["PATH"], **sudo}, cwd=tmp_path, check=True
    )

    assert re.search(r"\d{6}", (tmp_path / "printed").read_text())
    assert (tmp_path / "printed").stat().st_uid == person
    assert {path.stat().st_uid for path in (root / FILES).rglob("*")} == {(root / FILES).stat().st_uid}
