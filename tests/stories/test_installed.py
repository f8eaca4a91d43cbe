"""What a user installs is whole: it runs with no checkout, and with only the dependencies that it declares."""

import os
import re
import shutil
import subprocess
import sys

import pytest

from tests.stories.launch import demo
from tests.support.outside import ROOT, program

pytestmark = pytest.mark.timeout(900)


def run(*command, cwd):
    done = subprocess.run(list(map(str, command)), cwd=cwd, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr


def wheel_of(source):
    run(sys.executable, "-m", "build", "--no-isolation", "--outdir", source.parent / "dist", cwd=source)
    return next((source.parent / "dist").glob("*.whl"))


def git_url_of(source):
    git = (program("git"), "-c", "user.name=Test", "-c", "user.email=test@example.org", "-c", "commit.gpgsign=false")
    for step in (("init", "-q"), ("add", "."), ("commit", "-q", "-m", "All")):
        run(*git, *step, cwd=source)
    return f"git+{source.as_uri()}"


@pytest.mark.parametrize("packaged", [wheel_of, git_url_of])
def test_the_demo_runs_when_installed_outside_the_checkout(tmp_path, packaged):
    source, venv, home = tmp_path / "source", tmp_path / "venv", tmp_path / "home"
    shutil.copytree(ROOT, source, ignore=shutil.ignore_patterns(".*", "__pycache__", "tests", "dist"))
    shutil.copy(ROOT / ".gitignore", source)
    run(sys.executable, "-m", "venv", "--without-pip", venv, cwd=tmp_path)
    pip = (sys.executable, "-m", "pip", "--python", venv / "bin" / "python")
    run(*pip, "install", "--quiet", "--no-compile", packaged(source), cwd=tmp_path)
    shutil.rmtree(source)
    home.mkdir()
    env = {name: value for name, value in os.environ.items() if not name.startswith("PYTHON")}

    with demo("--seed", 1, "--speed", 100, cwd=home, program=[venv / "bin" / "kozel"], env=env) as running:
        running.prints(r"^Deal 1: ")
        state = running.until(lambda state: state["deals"])
        files = re.findall(r'(?:src|href)="(/[^"#]+\.\w+[^"]*)"', running.get("/"))

        assert state["readers"] == ["ok"] * 4
        assert files and all(running.get(path) for path in files)
        assert running.end() == 0
    assert "Traceback" not in running.output
