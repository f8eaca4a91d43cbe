"""A process under test. Each line that it prints is `time kind value`, on the machine's one monotonic clock."""

import bisect
import math
import os
import subprocess
import sys
import threading
import time
from collections import defaultdict


def say(kind, value="-", at_s=None):
    os.write(1, f"{at_s or time.monotonic()} {kind} {value}\n".encode())


class Child:
    def __init__(self, module, *args):
        command = [sys.executable, "-m", f"benchmarks.speed.{module}", *map(str, args)]
        self.process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)
        self.said = defaultdict(list)
        self._listener = threading.Thread(target=self._listen, daemon=True)
        self._listener.start()

    def __enter__(self):
        if self.wait("ready", timeout_s=30) == math.inf:
            self.__exit__()
            sys.exit(f"`{' '.join(self.process.args[1:])}` did not start. Is the project's bench extra installed?")
        return self

    def __exit__(self, *_):
        self.process.kill()
        self._listener.join()
        self.process.communicate()

    def order(self, word):
        print(word, file=self.process.stdin, flush=True)

    def first(self, kind, since_s=0.0, wanted=lambda value: True):
        """When it first said such a thing; infinity if it has not."""
        lines = self.said[kind]
        later = lines[bisect.bisect_left(lines, (since_s,)) :]
        return next((at_s for at_s, value in later if wanted(value)), math.inf)

    def wait(self, kind, since_s=0.0, wanted=lambda value: True, timeout_s=5.0):
        deadline_s = time.monotonic() + timeout_s
        while self.first(kind, since_s, wanted) == math.inf and time.monotonic() < deadline_s:
            if self.process.poll() is not None:
                break
            time.sleep(0.01)
        return self.first(kind, since_s, wanted)

    def _listen(self):
        for line in self.process.stdout:
            at_s, kind, value = line.split()
            self.said[kind].append((float(at_s), value))
