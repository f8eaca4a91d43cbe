"""Keeps the game on the deck that the deck file holds, and shows what is wrong with that."""

import logging
from collections.abc import Callable, Mapping, Sequence
from functools import partial

from kozel_table.base.errors import Failure
from kozel_table.config import Config
from kozel_table.daemon import faults
from kozel_table.daemon.deck_file import DeckFile, Found
from kozel_table.deck import Deck
from kozel_table.maintenance.packs import cards_in_play
from kozel_table.messages.port import Listener
from kozel_table.messages.state import State
from kozel_table.storage.worker import Worker

log = logging.getLogger(__name__)


class DeckWatcher(Listener):
    def __init__(
        self,
        config: Config,
        worker: Worker,
        on_change: Callable[[Mapping[str, str]], None],
        on_fault: Callable[[Mapping[str, str] | None], None],
    ) -> None:
        self.deck: Deck | None = None
        self._config, self._worker, self._on_change, self._on_fault = config, worker, on_change, on_fault
        self._in_play: Sequence[str] = config.rules.pack
        self._found: Found | None = None

    async def load(self) -> None:
        self._file = await self._worker.call(partial(DeckFile, self._config.deck))
        self._show(await self._worker.call(self._file.first))

    async def look(self) -> None:
        if found := await self._worker.call(self._file.changed):
            self._take(found)

    async def replace(self, deck: Deck) -> None:
        try:
            await self._worker.call(partial(self._file.replace, deck))
        except OSError as error:
            raise Failure(
                f"Cannot write the deck {self._config.deck}: {error.strerror}. Check its permissions and the disk."
            ) from error
        self._take(Found(deck))

    def on_state(self, state: State) -> None:
        """Rules chosen on a phone can ask for more cards than the config's, or for fewer."""
        before, self._in_play = self._in_play, tuple(cards_in_play(state))
        if self._found and self._in_play != before:
            self._show(self._found)

    def _take(self, found: Found) -> None:
        before = self.deck
        self._show(found)
        if found.deck and (before is None or found.deck.tags != before.tags):
            log.info("The deck now has %d tags", len(found.deck.tags))
            self._on_change(found.deck.tags)

    def _show(self, found: Found) -> None:
        self.deck, self._found = found.deck or self.deck, found
        missing = len(set(self._in_play) - set(found.deck.tags.values())) if found.deck else 0
        self._on_fault(found.fault or (faults.short_deck(missing) if missing else None))
