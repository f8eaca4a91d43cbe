"""What the lights are told."""

from dataclasses import dataclass

from kozel_table.messages.bots import BotView


@dataclass(frozen=True, slots=True)
class OffenceSign:
    seat: int
    trick: int
    suit: str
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
    bots: tuple[BotView, ...] = ()
