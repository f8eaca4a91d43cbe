"""All of an evening that outlives a power cut, but for its readings. `storage.checkpoint` stores it."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from kozel_engine import Rules
from kozel_table.game.bot.values import Bot
from kozel_table.game.sheet import Sheet
from kozel_table.messages.state import Settings
from kozel_table.reading import Draft, Habits


@dataclass(frozen=True, slots=True)
class Snapshot:
    """How things stood before a correction."""

    sheet: Sheet
    draft: Draft | None
    """None where the correction left the deal under way alone."""
    cards_after: int
    """How many cards had been played once it was made. Any more are undone first."""
    what: str = ""
    """The correction's verb; or "card" or "deal", where an undo took one of those."""
    earlier: bool = False
    """The sheet is an earlier match's, and the match on the table was left alone."""


@dataclass(frozen=True, slots=True)
class Memory:
    sheet: Sheet
    deck: Mapping[str, str] = field(repr=False)
    configured_rules: Rules
    draft: Draft = field(default_factory=Draft)
    t: float = 0.0
    """When this was so."""
    since_t: float = 0.0
    """No earlier input belongs to the deal under way."""
    habits: Habits = field(default_factory=Habits)
    settings: Settings = field(default_factory=Settings)
    undos: tuple[Snapshot, ...] = ()
    redos: tuple[Snapshot, ...] = ()
    revision: int = 0
    requests: tuple[tuple[str, str], ...] = ()
    """The id and the verb of those that were carried out."""
    recent: tuple[str, ...] = ()
    """The ids of the last matches, newest first. Their questions are still on show."""
    bots: Mapping[int, Bot] = field(default_factory=dict)
    """By seat."""

    @property
    def secret_t(self) -> float | None:
        """Readings from this time on may show the bot's hand, even if their deal has been scored."""
        return min((bot.secret_t for bot in self.bots.values()), default=None)
