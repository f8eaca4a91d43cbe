import errno

import pytest
import serial

from kozel_drivers.ports import close_port, list_ports, open_port
from kozel_drivers.reader import Cause, ReaderFault


def plug(dev, sockets):
    folder = dev / "serial/by-path"
    folder.mkdir(parents=True)
    for socket, name in sockets.items():
        (dev / name).touch()
        for bus in ("usb", "usbv2"):
            (folder / f"platform-{bus}-0:1.{socket}:1.0-port0").symlink_to(f"../../{name}")


def test_identical_adapters_are_named_by_socket_however_the_numbers_swap(tmp_path):
    plug(tmp_path, {1: "ttyUSB2", 2: "ttyUSB0", 3: "ttyUSB3", 4: "ttyUSB1"})
    (tmp_path / "ttyAMA2").touch()
    (tmp_path / "tty1").touch()

    assert {port.path.rpartition("/")[2]: port.device.rpartition("/")[2] for port in list_ports(tmp_path)} == {
        "ttyAMA2": "ttyAMA2",
        "platform-usb-0:1.1:1.0-port0": "ttyUSB2",
        "platform-usb-0:1.2:1.0-port0": "ttyUSB0",
        "platform-usb-0:1.3:1.0-port0": "ttyUSB3",
        "platform-usb-0:1.4:1.0-port0": "ttyUSB1",
    }


def test_a_pi_4s_mini_uart_is_listed_and_a_pcs_serial_port_is_not(tmp_path):
    (tmp_path / "ttyS0").touch()
    assert list_ports(tmp_path) == []

    (tmp_path / "serial0").symlink_to("ttyS0")
    assert [(port.path, port.description) for port in list_ports(tmp_path)] == [
        (str(tmp_path / "ttyS0"), "the Pi's own UART")
    ]


def test_listing_sends_some_other_serial_device_nothing(chip, tmp_path, mocker):
    opening = mocker.spy(serial.Serial, "open")
    (tmp_path / "ttyUSB0").symlink_to(chip.path)

    assert len(list_ports(tmp_path)) == 1
    assert (opening.call_count, chip.bytes_received) == (0, 0)


def test_an_adapter_is_asked_for_low_latency(chip, mocker):
    asked = mocker.spy(serial.Serial, "set_low_latency_mode")
    close_port(open_port(chip.path))
    assert asked.call_args.args[1] is True


def test_a_port_that_the_user_may_not_open_names_the_group(mocker):
    mocker.patch("serial.Serial", side_effect=serial.SerialException(errno.EACCES, "denied"))
    with pytest.raises(ReaderFault, match="dialout") as caught:
        open_port("ttyUSB0")
    assert caught.value.cause == Cause.DENIED
