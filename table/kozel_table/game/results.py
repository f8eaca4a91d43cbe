"""What the game hands to the daemon after each input."""

from dataclasses import dataclass
from typing import Literal

from kozel_table.inputs import Input, Json


@dataclass(frozen=True, slots=True)
class Reply:
    """The answer to a command. A refusal changes nothing; `error` gives its cause and remedy."""

    ok: bool
    code: str = ""
    error: str = ""
    error_ru: str = ""


@dataclass(frozen=True, slots=True)
class MatchRecord:
    """A match's finished deals, for history. It holds nothing of the deal under way."""

    id: str
    match: Json
    """The match object as it was judged at the time."""
    record: str
    """The same as `.kozel` text."""


@dataclass(frozen=True, slots=True)
class Save:
    """One transaction. `Game.restore` needs the newest checkpoint and the inputs with `t >= since_t`."""

    checkpoint: Json
    """Opaque and secret. It carries its own version."""
    since_t: float
    match_id: str
    """The match that these inputs belong to."""
    inputs: tuple[Input, ...]
    """New since the last save, oldest first."""
    matches: tuple[MatchRecord, ...] = ()
    """Insert or replace by id. One with no deals has been undone, and leaves the history."""


@dataclass(frozen=True, slots=True)
class Step:
    """Events have `t` and `type`, but no `seq` yet. All but `seen`, `alert` and `reader` wait for `save`."""

    events: tuple[Json, ...] = ()
    save: Save | None = None
    reply: Reply | None = None
    changed: bool = False
    """Whether `Game.state()` differs from before."""


@dataclass(frozen=True, slots=True)
class OffenceSign:
    seat: int
    trick: int
    suit: Literal["C", "S", "H", "D", "trumps"]
    """The suit that was not followed; "trumps" also for a trump lead without the right."""
    at_t: float


@dataclass(frozen=True, slots=True)
class Glance:
    """All that the lights may say. It names no card, so it never waits for the disk."""

    turn: int | None = None
    """Moves on at a card's first read."""
    next_leader: int | None = None
    """Between deals."""
    show_again: frozenset[int] = frozenset()
    """Seats asked for their card of the present trick, or for their remaining hand."""
    out_of_turn: frozenset[int] = frozenset()
    alert: int | None = None
    """Scanned hands: the seat whose newest card breaks a rule, while lifting it is still free."""
    offence: OffenceSign | None = None
    """The newest unwaived offence of the present deal, or of the one just ended."""
    readers_out: frozenset[int] = frozenset()
    catch: str | None = None
    """The catchers, from the catch until the next deal."""
    eggs: bool = False
    unsure: bool = False
    winner: str | None = None
    pairs: tuple[int, int] = (0, 0)
    """What the boards of teams A and B show: already swapped where the board counts against a team."""
    trump: str | None = None
    match_id: str = ""
