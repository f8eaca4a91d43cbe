"""What the game hands to the daemon after each input."""

from dataclasses import dataclass

from kozel_table.game.memory import Memory
from kozel_table.messages.events import Event
from kozel_table.messages.inputs import Input
from kozel_table.messages.replies import Reply
from kozel_table.messages.state import MatchRecord


@dataclass(frozen=True, slots=True)
class Save:
    """One transaction. `Game.restore` needs the newest memory and the inputs with `t >= memory.since_t`."""

    memory: Memory
    """Secret: it may hold cards that are still in a hand."""
    match_id: str
    """The match that these inputs belong to."""
    inputs: tuple[Input, ...]
    """New since the last save, oldest first."""
    matches: tuple[MatchRecord, ...] = ()
    """Insert or replace by id. One with no deals has been undone, and leaves the history."""
    earlier: tuple[MatchRecord, ...] = ()
    """The same for matches that the table has left behind. Their corrections are not among `inputs`."""


@dataclass(frozen=True, slots=True)
class Step:
    """Events have no `seq` yet. All but those that go `at_once` wait for `save`."""

    events: tuple[Event, ...] = ()
    save: Save | None = None
    reply: Reply | None = None
    changed: bool = False
    """Whether `Game.state()` differs from before."""
