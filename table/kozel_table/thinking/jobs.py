"""What runs in a thinking process. It reads a pickled call from its parent, and writes back the result."""

import pickle
import sys
import time

from kozel_engine import Analysis, Match, analyse

LENGTH_BYTES = 4


def framed(value: object) -> bytes:
    data = pickle.dumps(value)
    return len(data).to_bytes(LENGTH_BYTES) + data


def analyse_within(match: Match, number: int, seconds: float) -> Analysis | None:
    deadline_s = time.monotonic() + seconds
    return analyse(match, number, stop=lambda: time.monotonic() > deadline_s)


def serve() -> None:
    """Until the parent goes. An error ends the process, which the parent takes as any other death."""
    while length := sys.stdin.buffer.read(LENGTH_BYTES):
        job = pickle.loads(sys.stdin.buffer.read(int.from_bytes(length)))
        sys.stdout.buffer.write(framed(job()))
        sys.stdout.buffer.flush()
