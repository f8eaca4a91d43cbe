import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from kozel_drivers.libnfc.device import connstring, load_library
from kozel_drivers.reader import Cause, ReaderFault
from tests.readers.bench import ACE, Watched


@pytest.fixture
def workers(libnfc, mocker):
    return mocker.spy(subprocess, "Popen").spy_return_list


@pytest.mark.parametrize(("mishap", "cause"), [(signal.SIGKILL, Cause.CRASHED), (signal.SIGSTOP, Cause.SILENT)])
def test_a_crash_or_hang_in_c_costs_only_the_worker(workers, chip, mishap, cause):
    chip.set_tags([ACE])
    with Watched("libnfc", chip.path) as seat:
        seat.sees(ACE)
        workers[-1].send_signal(mishap)
        seat.is_out(cause)
        seat.sees(ACE)

    assert len(workers) >= 2
    for worker in workers:
        worker.wait(20)


def test_the_worker_ends_when_the_daemon_is_gone(libnfc, chip):
    command = [sys.executable, "-m", "kozel_drivers.libnfc.worker", chip.path]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as worker:
        worker.stdout.readline()
        worker.stdin.close()
        assert worker.wait(20) == 0


def test_a_connstring_with_a_by_path_name_reads_tags(libnfc, chip):
    chip.set_tags([ACE])
    with Watched("libnfc", f"pn532_uart:{chip.path}:115200") as seat:
        seat.sees(ACE)


def test_only_serial_connstrings_are_rewritten(chip):
    device = os.path.realpath(chip.path)

    assert connstring(chip.path) == (f"pn532_uart:{device}", device)
    assert connstring(f"arygon:{chip.path}:9600") == (f"arygon:{device}:9600", device)
    for other in ["acr122_usb", "acr122_usb:001:004", "pn532_spi:/dev/spidev0.0:500000"]:
        assert connstring(other) == (other, None)


def test_a_32_bit_system_is_refused_with_a_remedy(monkeypatch):
    monkeypatch.setattr(sys, "maxsize", 2**31 - 1)
    with pytest.raises(ReaderFault, match="Install the 64-bit"):
        load_library()


@pytest.mark.parametrize(("error", "remedy"), [("ImportError", "libnfc extra"), ("OSError", "apt install libnfc6")])
def test_a_missing_library_is_a_fault_with_a_remedy(chip, tmp_path, monkeypatch, error, remedy):
    Path(tmp_path, "pynfc.py").write_text(f"raise {error}")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    with Watched("libnfc", chip.path) as seat:
        seat.is_out(Cause.UNSUPPORTED)

    assert remedy in seat.outages[-1].detail
