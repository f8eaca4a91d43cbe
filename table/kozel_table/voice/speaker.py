"""Runs the speech program, once for each thing to say. The words go to its input, and never into its arguments."""

import asyncio
import os
import signal
from contextlib import suppress
from typing import Protocol

from kozel_engine import Text
from kozel_table.base.text import printable
from kozel_table.config import VoiceConfig

_START_S, _LETTER_S = 10.0, 0.25
"""Twice what the slowest speech takes. A program that needs longer is stuck."""
_END_S = 0.2
_NICENESS = 5
"""Below the readers, whose priority it would inherit."""
_KEPT_BYTES = 400
_FOR_THE_RIGHT_STRESS = ("ересдача", "ере-сдача")


class SpeechFailed(Exception):
    def __init__(self, en: str, ru: str) -> None:
        super().__init__(en)
        self.text = Text(f"The voice is silent: {en}", f"Голос молчит: {ru}")
        """The cause and the remedy."""


class Speaker(Protocol):
    async def say(self, words: str) -> None:
        """Returns once they have been heard. Raises SpeechFailed."""


class Program:
    def __init__(self, config: VoiceConfig, language: str) -> None:
        espeak = ["espeak-ng", "--stdin", "-b", "1", "-v", language, "-s", str(config.speed), "-a", str(config.volume)]
        self._command = config.command or espeak + (["-d", config.device] if config.device else [])
        self._is_espeak = config.command is None
        self._name = printable(os.path.basename(self._command[0]))

    async def say(self, words: str) -> None:
        if self._is_espeak:
            words = words.replace(*_FOR_THE_RIGHT_STRESS)
        child = await self._start()
        assert child.stdin
        try:
            child.stdin.write(f"{words}\n".encode())
            child.stdin.close()
            async with asyncio.timeout(_START_S + _LETTER_S * len(words)):
                complaint = await _last_complaint(child)
        except TimeoutError:
            raise SpeechFailed(
                f"{self._name} does not finish. Check the speaker, and [voice] in the config.",
                f"программа {self._name} зависает. Проверьте колонку и раздел [voice] в настройках.",
            ) from None
        finally:
            await _end(child)
        # With no sound card, espeak-ng says "error: ..." and exits with 0.
        if child.returncode or complaint.startswith("error:"):
            detail = printable(complaint) or str(child.returncode)
            raise SpeechFailed(
                f"{self._name} could not play sound ({detail}). Check that the speaker is plugged in.",
                f"{self._name} не может вывести звук ({detail}). Проверьте, подключена ли колонка.",
            )

    async def _start(self) -> asyncio.subprocess.Process:
        pipe, nowhere = asyncio.subprocess.PIPE, asyncio.subprocess.DEVNULL
        try:
            child = await asyncio.create_subprocess_exec(
                *self._command, stdin=pipe, stdout=nowhere, stderr=pipe, process_group=0
            )
        except OSError as error:
            raise SpeechFailed(
                f"{self._name} cannot be started ({error.strerror}). Install it, or mend [voice] in the config.",
                f"программа {self._name} не запускается ({error.strerror})."
                " Установите её или исправьте раздел [voice] в настройках.",
            ) from None
        with suppress(OSError):  # It has ended already, or runs lower still.
            os.setpriority(os.PRIO_PROCESS, child.pid, _NICENESS)
        return child


async def _end(child: asyncio.subprocess.Process) -> None:
    """The whole group, since a command may be a pipeline. One that a sound driver holds is not waited for."""
    with suppress(ProcessLookupError):
        os.killpg(child.pid, signal.SIGKILL)
    with suppress(TimeoutError):
        async with asyncio.timeout(_END_S):
            await _last_complaint(child)


async def _last_complaint(child: asyncio.subprocess.Process) -> str:
    """Returns once it has ended."""
    assert child.stderr
    tail = b""
    while chunk := await child.stderr.read(4096):
        tail = (tail + chunk)[-_KEPT_BYTES:]
    await child.wait()
    return tail.decode(errors="replace").strip().rpartition("\n")[2]
