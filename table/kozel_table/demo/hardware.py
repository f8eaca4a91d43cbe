"""Four emulated readers and the emulated pins, with the real daemon running on them."""

import asyncio
import contextlib
from collections.abc import AsyncIterator, Iterable, Mapping
from pathlib import Path
from typing import Any, Self

from kozel_drivers.gpio.emulator import EmulatedGpio
from kozel_drivers.pn532.emulator import Pn532Emulator
from kozel_table.base.errors import Failure
from kozel_table.config import Config, LightsConfig, ReadersConfig
from kozel_table.daemon import Daemon
from kozel_table.deck import Deck, format_deck
from kozel_table.messages.inputs import SEATS

PATIENCE_S = 30


class Hardware:
    """A context manager. `speed` shortens the readers' wire and air time."""

    def __init__(self, folder: Path, deck: Mapping[str, str], speed: float = 1.0) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        self.folder = folder
        self.readers = {seat: Pn532Emulator(folder / f"seat{seat}", speed=speed) for seat in SEATS}
        self.gpio = EmulatedGpio()
        self._reported: dict[int, frozenset[str] | None] = {}
        self._report = asyncio.Event()
        self._stack = contextlib.ExitStack()
        (folder / "deck.csv").write_text(format_deck(Deck(deck)), encoding="utf-8")

    def __enter__(self) -> Self:
        with contextlib.ExitStack() as stack:
            for reader in self.readers.values():
                stack.enter_context(reader)
            self._stack = stack.pop_all()
        return self

    def __exit__(self, *_: object) -> None:
        self._stack.close()

    def config(self, **more: Any) -> Config:
        """A config for this hardware, with any further keys and sections."""
        own: dict[str, Any] = {
            "deck": self.folder / "deck.csv",
            "data": self.folder / "data",
            "readers": ReadersConfig(ports=tuple(reader.path for reader in self.readers.values())),
            "lights": LightsConfig(driver="gpio"),
        }
        return Config(**own | more)

    @contextlib.asynccontextmanager
    async def running(self, daemon: Daemon) -> AsyncIterator[None]:
        """Enters once the daemon listens and has heard from all four readers."""
        self._reported.clear()
        daemon.watch_tags(self._on_tags)
        run, ready = asyncio.create_task(daemon.run()), asyncio.create_task(daemon.ready.wait())
        try:
            await asyncio.wait((run, ready), return_when=asyncio.FIRST_COMPLETED)
            if run.done():
                run.result()
            for seat, reader in self.readers.items():
                await self._until_reported(seat, frozenset(reader.tags))
            yield
        finally:
            ready.cancel()
            daemon.stop()
            await run

    async def show(self, seat: int, tags: Iterable[str] | None) -> None:
        """Makes these the tags on a pad, or with None pulls its plug. Returns once the game has been told."""
        reader = self.readers[seat]
        wanted = None if tags is None else frozenset(tags)
        if wanted is None:
            reader.unplug()
        else:
            reader.set_tags(sorted(wanted))
            reader.replug()
        await self._until_reported(seat, wanted)

    async def _until_reported(self, seat: int, wanted: frozenset[str] | None) -> None:
        try:
            async with asyncio.timeout(PATIENCE_S):
                while seat not in self._reported or self._reported[seat] != wanted:
                    self._report.clear()
                    await self._report.wait()
        except TimeoutError:
            raise Failure(
                f"The emulated reader of seat {seat} was not read for {PATIENCE_S} s. Give the machine less to do."
            ) from None

    def _on_tags(self, seat: int, tags: Iterable[str] | None) -> None:
        self._reported[seat] = None if tags is None else frozenset(tags)
        self._report.set()
