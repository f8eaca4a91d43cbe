"""The table without its devices and servers: the disk, the deck, the game and what is published."""

import asyncio
import logging
import random
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from kozel_table.config import Config
from kozel_table.daemon import faults
from kozel_table.daemon.clock import SAME_DATE_S, Clock, PhoneDates, is_date
from kozel_table.daemon.deck_file import DeckFile, Found
from kozel_table.daemon.logs import contained
from kozel_table.daemon.pads import Pads
from kozel_table.daemon.publisher import Numbering, Publisher
from kozel_table.daemon.session import Session
from kozel_table.daemon.table import Table
from kozel_table.daemon.transports import Transports
from kozel_table.deck import Deck
from kozel_table.errors import Failure
from kozel_table.game.results import Glance
from kozel_table.inputs import SEATS, Json
from kozel_table.lights import Lights
from kozel_table.storage.history import History
from kozel_table.storage.keeper import Keeper

log = logging.getLogger(__name__)


class _Events:
    """A listener that wants only the events."""

    def __init__(self, callback: Callable[[Json], None]) -> None:
        self._callback = callback

    def on_event(self, event: Json) -> None:
        self._callback(event)

    def on_state(self, state: Json) -> None:
        pass

    def on_history(self) -> None:
        pass


class Core:
    def __init__(self, config: Config, transports: Transports, clock: Clock, seed: str | int | None) -> None:
        chance = random.Random(seed)
        self._new_id: Callable[[], str] = lambda: f"{chance.getrandbits(64):016x}"
        self._config, self._transports, self._clock = config, transports, clock
        self.store = transports.open_store(config.data)
        self.writer, self.reader = transports.new_worker("writer"), transports.new_worker("history")
        self.keeper = Keeper(self.store, self.writer, self, scanned=config.hands == "scanned")
        self.history = History(self.store, self.reader, self.writer, self)
        self._numbering = Numbering(self.keeper, self._new_id)
        self.publisher = Publisher(config.name, self.keeper, self._numbering)
        self.publisher.subscribe(_Events(self._on_event))
        self.pads = Pads(self.publisher.set_fault)
        self.lights: Lights | None = None
        self.deck: Deck | None = None
        self._date_offset_s: float | None = None
        self._phone_dates = PhoneDates()

    async def load(self) -> None:
        self._deck_file = await self.reader.call(partial(DeckFile, self._config.deck))
        found = await self.reader.call(self._deck_file.first)
        self._intact = await self.keeper.load()
        self._show_deck(found)
        self.publisher.set_fault("config", self._config.notice)

    async def start(self) -> None:
        """The keeper must be running."""
        await self._numbering.start(intact=self._intact)
        tags = self.deck.tags if self.deck else self.keeper.deck
        on_fault = partial(self.publisher.set_fault, "game")
        self._session = Session(self._config, self.keeper, tags, self._new_id, on_fault)
        start_t = max(self._session.game.t, self.keeper.last_t) + 1
        self.table = Table(
            self._session, self.publisher, self._clock, start_t, show=self._show, on_settled=self.pads.rest_if_idle
        )
        for seat in SEATS:
            self.table.read(seat, None)
        self.keep_game_informed()
        self.publisher.show_now(self._session.ask(lambda game: game.state()))

    def keep_game_informed(self) -> None:
        """A game that was just built knows only what had been saved."""
        if self._session.is_new:
            self._session.is_new = False
            if self._session.deck != self.keeper.deck:
                self.table.change_deck(self._session.deck)
            self.pads.feed_as_they_lie(except_for=self._session.poison)
            if self._date_offset_s is not None:
                self._set_date(self._date_offset_s + asyncio.get_running_loop().time())
        if (unix_s := self._transports.known_date()) is not None:
            self._follow_date(unix_s)

    def offer_time(self, unix_s: float, phone: str) -> None:
        if is_date(unix_s) and self._transports.known_date() is None:
            now_s = asyncio.get_running_loop().time()
            self._follow_date(now_s + self._phone_dates.believed_after(phone, unix_s - now_s))

    async def look_at_deck(self) -> None:
        if found := await self.reader.call(self._deck_file.changed):
            self._take_deck(found)

    async def replace_deck(self, deck: Deck) -> None:
        try:
            await self.reader.call(partial(self._deck_file.replace, deck))
        except OSError as error:
            raise Failure(
                f"Cannot write the deck {self._config.deck}: {error.strerror}. Check its permissions and the disk."
            ) from error
        self._take_deck(Found(deck))

    def on_disk(self) -> None:
        self.publisher.release()

    def on_history(self) -> None:
        self.publisher.history_changed()

    def on_damage(self) -> None:
        self.keeper.repair()

    def on_loss(self, aside: Path | None) -> None:
        log.warning("%s", faults.loss(aside)["en"])
        self.publisher.set_fault("damage", faults.loss(aside))

    async def on_renamed(self, match_id: str, players: Sequence[str | None]) -> None:
        state = self.publisher.state
        if state["id"] == match_id and (state["players"], state["players_confirmed"]) != (list(players), True):
            self.table.order("players", {"names": list(players), "match": match_id})
            await self.table.published()

    def _follow_date(self, unix_s: float) -> None:
        offset_s = unix_s - asyncio.get_running_loop().time()
        if self._date_offset_s is None or abs(offset_s - self._date_offset_s) > SAME_DATE_S:
            self._set_date(unix_s)

    def _set_date(self, unix_s: float) -> None:
        self._date_offset_s = unix_s - asyncio.get_running_loop().time()
        self.table.order("clock", {"unix_s": unix_s})

    def _take_deck(self, found: Found) -> None:
        self._show_deck(found)
        if found.deck and found.deck.tags != self._session.deck:
            log.info("The deck now has %d tags", len(found.deck.tags))
            self.table.change_deck(found.deck.tags)

    def _show_deck(self, found: Found) -> None:
        self.deck = found.deck or self.deck
        missing = len(set(self._config.rules.pack) - set(found.deck.tags.values())) if found.deck else 0
        self.publisher.set_fault("deck", found.fault or (faults.short_deck(missing) if missing else None))

    def _show(self, glance: Glance, now_t: float) -> None:
        if self.lights:
            self.lights.show(glance, now_t)

    def _on_event(self, event: Json) -> None:
        if self.lights:
            with contained(log, "Showing an event"):
                self.lights.event(event)
        if event["type"] == "deal":
            log.info("Deal %s is over (%s), and the score is %s", event["deal"], event["end"], event["total"])
        elif event["type"] == "match":
            log.info("Team %s has won match %s", event["winner"], event["id"])
            # What these told of has been seen by now, and nobody is there to dismiss them.
            for key in ("damage", "config"):
                self.publisher.set_fault(key, None)
