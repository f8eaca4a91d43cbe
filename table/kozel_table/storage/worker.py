"""A thread for work that may wait on the disk."""

import asyncio
import queue
import threading
from collections.abc import Callable
from concurrent.futures import Future
from typing import Any, Protocol, TypeVar

T = TypeVar("T")


class Worker(Protocol):
    """Runs jobs one at a time, in order, away from the loop."""

    async def call(self, job: Callable[[], T]) -> T: ...

    def finish(self) -> None:
        """Ends after the jobs already given, without waiting for them."""


class ThreadWorker:
    """Python joins an executor's threads at exit, so one stuck on a dead SD card would hold up SIGTERM."""

    def __init__(self, name: str) -> None:
        self._jobs: queue.SimpleQueue[tuple[Callable[[], Any], Future[Any]] | None] = queue.SimpleQueue()
        threading.Thread(target=self._work, name=name, daemon=True).start()

    async def call(self, job: Callable[[], T]) -> T:
        future: Future[T] = Future()
        self._jobs.put((job, future))
        return await asyncio.wrap_future(future)

    def finish(self) -> None:
        self._jobs.put(None)

    def _work(self) -> None:
        while item := self._jobs.get():
            job, future = item
            if future.set_running_or_notify_cancel():
                try:
                    future.set_result(job())
                except Exception as error:
                    future.set_exception(error)
            del item, job, future  # or the last result would stay in memory until the next job
