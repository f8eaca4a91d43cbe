"""The `kozel` command as a process of its own, the way a person or systemd starts it."""

import contextlib
import json
import re
import signal
import subprocess
import sys
import time
import urllib.error
import urllib.request

KOZEL = (sys.executable, "-m", "kozel_table")
PATIENCE_S = 90

_direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))


def kozel(*args, cwd):
    return subprocess.run([*KOZEL, *map(str, args)], cwd=cwd, capture_output=True, text=True, timeout=PATIENCE_S)


class Launched:
    def __init__(self, process, log, port):
        self.process, self.port = process, port
        self._log = log

    @property
    def output(self):
        return self._log.read_text(errors="replace")

    def wait(self, condition):
        deadline = time.monotonic() + PATIENCE_S
        while not (found := condition()):
            assert self.process.poll() is None, f"it ended with status {self.process.returncode}:\n{self.output}"
            assert time.monotonic() < deadline, f"still waiting after {PATIENCE_S} s:\n{self.output}"
            time.sleep(0.02)
        return found

    def prints(self, pattern):
        return self.wait(lambda: re.search(pattern, self.output, re.MULTILINE))

    def open(self, path):
        return _direct.open(f"http://127.0.0.1:{self.port}{path}", timeout=PATIENCE_S)

    def get(self, path):
        with self.open(path) as response:
            return response.read().decode()

    def until(self, wanted):
        """Waits for the page's server, and for a state that is wanted."""

        def look():
            with contextlib.suppress(urllib.error.URLError):
                state = json.loads(self.get("/api/state"))
                return wanted(state) and state

        return self.wait(look)

    def end(self, number=signal.SIGTERM):
        self.process.send_signal(number)
        return self.process.wait(PATIENCE_S)


@contextlib.contextmanager
def launch(*args, cwd, program=KOZEL, port=None, env=None):
    log = cwd / "output.txt"
    with log.open("wb") as output:
        process = subprocess.Popen([*program, *map(str, args)], cwd=cwd, env=env, stdout=output, stderr=output)
    try:
        yield Launched(process, log, port)
    finally:
        process.terminate()
        try:
            process.wait(10)
        except subprocess.TimeoutExpired:
            process.kill()
            process.wait()


@contextlib.contextmanager
def demo(*args, cwd, **how):
    """`kozel demo` on free ports. The result also has `pin` and `mqtt_port`."""
    with launch("demo", "--port", 0, "--mqtt-port", 0, *args, cwd=cwd, **how) as running:
        running.port = int(running.prints(r"http://127\.0\.0\.1:(\d+)/")[1])
        running.pin = running.prints(r"^PIN: (\d+)\n")[1]
        running.mqtt_port = int(running.prints(r"^MQTT: 127\.0\.0\.1:(\d+),")[1])
        yield running
