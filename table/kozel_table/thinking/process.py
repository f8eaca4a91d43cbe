"""A process at the lowest priority, which is there only while there is work for it."""

import asyncio
import os
import pickle
import sys
from collections.abc import Callable
from contextlib import suppress
from typing import Protocol, TypeVar

from kozel_table.thinking.jobs import LENGTH_BYTES, framed

T = TypeVar("T")

_IDLE_S = 300.0
_LOWEST_PRIORITY = 19
_PROGRAM = "from kozel_table.thinking.jobs import serve; serve()"


class ThinkingFailed(Exception):
    """The process could not start, died, or missed its deadline. The next job gets a new one."""


class Process(Protocol):
    async def run(self, job: Callable[[], T], deadline_s: float) -> T:
        """Jobs take turns. One must be picklable, and has `deadline_s` from when its turn comes."""

    async def close(self) -> None: ...


class ChildProcess:
    def __init__(self, idle_s: float = _IDLE_S) -> None:
        self._idle_s = idle_s
        self._child: asyncio.subprocess.Process | None = None
        self._turn = asyncio.Lock()
        self._dismissal: asyncio.Task[None] | None = None

    async def run(self, job: Callable[[], T], deadline_s: float) -> T:
        async with self._turn:
            self._keep()
            try:
                async with asyncio.timeout(deadline_s):
                    result = await self._ask(job)
            except BaseException as error:
                # After a cancellation too: the late answer must not be taken for the next job's.
                await self._end()
                if isinstance(error, OSError | EOFError):
                    raise ThinkingFailed(type(error).__name__) from None
                raise
            self._dismissal = asyncio.create_task(self._dismiss())
            return result

    async def close(self) -> None:
        self._keep()
        await self._end()

    async def _ask(self, job: Callable[[], T]) -> T:
        if self._child is None or self._child.returncode is not None:
            # Its errors are dropped, as they may quote a hidden card. A group of its own keeps Ctrl+C from it.
            pipe, nowhere = asyncio.subprocess.PIPE, asyncio.subprocess.DEVNULL
            self._child = await asyncio.create_subprocess_exec(
                sys.executable, "-P", "-c", _PROGRAM, stdin=pipe, stdout=pipe, stderr=nowhere, process_group=0
            )
            os.setpriority(os.PRIO_PROCESS, self._child.pid, _LOWEST_PRIORITY)
        questions, answers = self._child.stdin, self._child.stdout
        assert questions and answers
        questions.write(framed(job))
        length = int.from_bytes(await answers.readexactly(LENGTH_BYTES))
        result: T = pickle.loads(await answers.readexactly(length))
        return result

    def _keep(self) -> None:
        if self._dismissal:
            self._dismissal.cancel()

    async def _dismiss(self) -> None:
        await asyncio.sleep(self._idle_s)
        await self._end()

    async def _end(self) -> None:
        child, self._child = self._child, None
        if child:
            with suppress(ProcessLookupError):
                child.kill()
            await child.wait()
