"""What maintenance needs of the running daemon. All calls are made on its loop."""

from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager
from typing import Protocol

from kozel_drivers.reader import ReaderStats
from kozel_table.config import Config
from kozel_table.deck import Deck
from kozel_table.lights import Lights
from kozel_table.messages.port import BrokerCheck, TablePort


class Served(TablePort, Protocol):
    @property
    def web_port(self) -> int:
        """The one that it listens on, also where the config leaves the choice free."""

    @property
    def config(self) -> Config: ...

    @property
    def deck(self) -> Deck | None: ...

    @property
    def lights(self) -> Lights: ...

    def watch_tags(self, watcher: Callable[[int, tuple[str, ...] | None], None]) -> Callable[[], None]: ...

    def watch_buttons(self, watcher: Callable[[str], None]) -> Callable[[], None]: ...

    def paused(self) -> AbstractContextManager[None]: ...

    def awake(self) -> AbstractContextManager[None]: ...

    def reader_stats(self) -> Sequence[ReaderStats | None]: ...

    async def replace_deck(self, deck: Deck) -> None: ...

    async def check_broker(self) -> BrokerCheck | None: ...
