"""All that the daemon touches outside itself, so that a simulation can put its own in their place."""

import asyncio
from collections.abc import Callable
from contextlib import AbstractAsyncContextManager
from dataclasses import dataclass
from pathlib import Path

from kozel_drivers.reader import Reader, Report, open_reader
from kozel_table import web
from kozel_table.config import VoiceConfig
from kozel_table.daemon.dates import known_date
from kozel_table.lights import Lights, open_lights
from kozel_table.storage.store import Store
from kozel_table.storage.worker import ThreadWorker, Worker
from kozel_table.thinking.process import ChildProcess, Process
from kozel_table.voice import Program, Speaker


@dataclass(frozen=True, slots=True)
class Transports:
    open_reader: Callable[[str, str, Report], Reader] = open_reader
    open_lights: Callable[..., Lights] = open_lights
    open_speaker: Callable[[VoiceConfig, str], Speaker] = Program
    serve: Callable[..., AbstractAsyncContextManager[web.Site]] = web.serve
    open_store: Callable[[Path], Store] = Store
    new_worker: Callable[[str], Worker] = ThreadWorker
    new_process: Callable[[], Process] = ChildProcess
    known_date: Callable[[], float | None] = known_date


def from_any_thread(callback: Callable[..., None]) -> Callable[..., None]:
    """Wraps a callback of the running loop for a driver's thread, which may outlive the loop."""
    loop = asyncio.get_running_loop()

    def call(*args: object) -> None:
        if not loop.is_closed():
            loop.call_soon_threadsafe(callback, *args)

    return call
