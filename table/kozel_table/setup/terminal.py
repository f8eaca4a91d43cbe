"""Questions and answers in a terminal, in one language. It never blocks the loop, so the readers keep reporting."""

import asyncio
import contextlib
import os
import termios
import threading
from collections.abc import Iterable, Iterator, Mapping
from typing import IO, TypeVar

from rich.console import Console
from rich.table import Table

from kozel_engine import Text
from kozel_table.base.errors import Failure
from kozel_table.base.jsondata import Json
from kozel_table.base.text import printable

T = TypeVar("T")

_MARKS = {"ok": ("✓", "green"), "warn": ("!", "yellow"), "fail": ("✗", "bold red")}
# Also what those keys give in the other keyboard layout.
_YES, _NO = ("y", "yes", "д", "да", "lf"), ("n", "no", "н", "нет", "ytn")


class Terminal:
    def __init__(self, language: str = "en", keyboard: int = 0, screen: IO[str] | None = None) -> None:
        self.language = language
        self.interactive = os.isatty(keyboard)
        self._keyboard = keyboard
        self._console = Console(file=screen, markup=False, highlight=False, emoji=False)
        self._lines: asyncio.Queue[str | None] = asyncio.Queue()
        self._listener: threading.Thread | None = None

    def words(self, text: Text | Mapping[str, str] | str) -> str:
        if isinstance(text, Text):
            text = text.to_json()
        return printable(text if isinstance(text, str) else text[self.language])

    def say(self, text: Text | Mapping[str, str] | str = "", style: str = "") -> None:
        self._console.print(self.words(text), style=style)

    def verbatim(self, text: str) -> None:
        """Never wrapped: a path to copy, or a QR code."""
        self._console.file.write(f"{text}\n")
        self._console.file.flush()

    def heading(self, text: Text) -> None:
        self.say()
        self.say(text, "bold underline")

    def show_findings(self, findings: Iterable[Json]) -> None:
        table = Table.grid(padding=(0, 1))
        for finding in findings:
            mark, style = _MARKS[finding["level"]]
            text, fix = self.words(finding["text"]), self.words(finding["fix"])
            cells = (mark, self.words(finding["subject"]), f"{text}\n→ {fix}" if fix else text)
            table.add_row(*cells, style="" if finding["level"] == "ok" else style)
        if table.rows:
            self._console.print(table)

    async def line(self) -> str | None:
        """None once the input has ended."""
        if self._listener is None:
            self._listener = threading.Thread(target=self._listen, args=(asyncio.get_running_loop(),), daemon=True)
            self._listener.start()
        line = await self._lines.get()
        if line is None:
            self._lines.put_nowait(None)
        return line

    async def ask(self, question: Text, default: str = "", *, secret: bool = False) -> str:
        hint = f" [{printable(default)}]" if default and not secret else ""
        with self._hidden() if secret and self.interactive else contextlib.nullcontext():
            self._console.print(f"{self.words(question)}{hint} › ", style="bold", end="")
            line = await self.line()
        if secret or not self.interactive:
            self.say()
        if line is None:
            ended = Text("This needs answers. Run it in a terminal.", "Нужны ответы. Запустите команду в терминале.")
            raise Failure(self.words(ended))
        return line or default

    async def confirm(self, question: Text, *, default: bool) -> bool:
        asked = Text(f"{question.en} (yes/no)", f"{question.ru} (да/нет)")
        usual = self.words(Text("yes", "да") if default else Text("no", "нет"))
        while (answer := (await self.ask(asked, usual)).lower()) not in (*_YES, *_NO):
            self.say(Text("Type yes or no.", "Введите «да» или «нет»."), "yellow")
        return answer in _YES

    async def choose(self, question: Text, options: Mapping[T, Text], default: T | None = None) -> T:
        keys = list(options)
        for number, key in enumerate(keys, 1):
            self.say(f"{number:>3}  {self.words(options[key])}")
        numbers = [str(number) for number in range(1, len(keys) + 1)]
        usual = next((number for number, key in zip(numbers, keys, strict=True) if key == default), "")
        while (answer := await self.ask(question, usual)) not in numbers:
            self.say(Text(f"Type a number from 1 to {len(keys)}.", f"Введите число от 1 до {len(keys)}."), "yellow")
        return keys[int(answer) - 1]

    def _listen(self, loop: asyncio.AbstractEventLoop) -> None:
        # Unbuffered, because Python cannot exit while a thread holds the lock of sys.stdin.
        with contextlib.suppress(RuntimeError):  # The loop has closed.
            with contextlib.suppress(OSError), open(self._keyboard, "rb", buffering=0, closefd=False) as keyboard:
                while line := keyboard.readline(4096):
                    loop.call_soon_threadsafe(self._lines.put_nowait, line.decode(errors="ignore").strip())
            loop.call_soon_threadsafe(self._lines.put_nowait, None)

    @contextlib.contextmanager
    def _hidden(self) -> Iterator[None]:
        before = termios.tcgetattr(self._keyboard)
        termios.tcsetattr(self._keyboard, termios.TCSANOW, [*before[:3], before[3] & ~termios.ECHO, *before[4:]])
        try:
            yield
        finally:
            termios.tcsetattr(self._keyboard, termios.TCSANOW, before)


def choice_typed(line: str, ids: list[str]) -> str | None:
    """By its number, or by yes or no where those are offered."""
    by_word = {**dict.fromkeys(_YES, "yes"), **dict.fromkeys(_NO, "no")}
    chosen = {**by_word, **{str(number): key for number, key in enumerate(ids, 1)}}.get(line.lower())
    return chosen if chosen in ids else None
