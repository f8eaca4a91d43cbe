"""A Pi has no compiler to spare, so every dependency must come ready built."""

import subprocess
import sys
import tarfile

import pytest

from tests.support.outside import ROOT, program

CONSTRAINTS = ROOT / "scripts" / "constraints.txt"
# Bookworm's C library is the older of the two.
PI = "aarch64-manylinux_2_36"


def resolve(python, *options):
    command = [program("uv"), "pip", "compile", ROOT / "pyproject.toml", "--extra", "libnfc", "--extra", "test"]
    command += ["--constraint", CONSTRAINTS, "--python", sys.executable, "--python-version", python]
    command += ["--python-platform", PI, "--only-binary", ":all:", "--no-annotate", "--no-header", "--quiet"]
    return subprocess.run([*command, *options], capture_output=True, text=True)


@pytest.mark.parametrize("python", ["3.11", "3.13"])
def test_every_dependency_is_pinned_and_has_a_wheel_for_the_pi(python):
    done = resolve(python, "--no-binary", "pynfc")

    assert done.returncode == 0, done.stderr
    pinned = {line.partition(" ;")[0] for line in CONSTRAINTS.read_text().splitlines()}
    assert "pynfc==0.1.1" in done.stdout.split()
    assert set(done.stdout.split()) <= pinned


def test_that_check_would_catch_a_dependency_with_no_wheel():
    done = resolve("3.11")

    assert done.returncode != 0
    assert "pynfc" in done.stderr


def test_pynfc_which_has_no_wheel_is_plain_python(tmp_path):
    command = [sys.executable, "-m", "pip", "download", "--no-deps", "--no-binary", "pynfc", "-c", CONSTRAINTS, "pynfc"]
    subprocess.run([*command, "--dest", tmp_path], check=True, capture_output=True)

    with tarfile.open(next(tmp_path.iterdir())) as source:
        names = source.getnames()
    assert any(name.endswith("pynfc/nfc.py") for name in names)
    assert not [name for name in names if name.endswith((".c", ".cpp", ".pyx", ".rs", ".so"))]
