"""What a `DealReader` takes and gives."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from kozel_engine import DealFacts, Rules
from kozel_table.messages.state import Offences
from kozel_table.reading.habits import Habits
from kozel_table.reading.opening import Start


@dataclass(frozen=True, slots=True)
class Draft:
    """What a deal keeps besides its readings."""

    start: Start = field(default_factory=Start)
    public: frozenset[str] = field(default=frozenset(), repr=False)
    """The cards whose faces have been published."""
    boast: str | None = None
    """The boast that has been published."""
    proven: Offences = frozenset()
    waived: Offences = frozenset()
    opened_t: float | None = None


@dataclass(frozen=True, slots=True)
class Setting:
    """What readings are decoded by."""

    deck: Mapping[str, str] = field(repr=False)
    rules: Rules
    habits: Habits
    scanned: bool
    stand_in: Mapping[int, int]
    score_only: bool


@dataclass(frozen=True, slots=True)
class Noticed:
    """What one reading brought."""

    may_be_a_play: bool
    new_card: bool
    """A card that this pad had not shown just before."""


@dataclass(frozen=True, slots=True)
class Prompts:
    """What the seats' lights ask for. They name no card, so they do not wait for a play to be public."""

    turn: int | None = None
    next_leader: int | None = None
    show_again: frozenset[int] = frozenset()
    out_of_turn: frozenset[int] = frozenset()


@dataclass(frozen=True, slots=True)
class OffendingCard:
    """Scanned hands: a card that breaks a rule, and may still be taken back."""

    seat: int
    t: float


@dataclass(frozen=True, slots=True)
class Outcome:
    """A deal that the readings show to be over. By the rules it may still be unfinished."""

    facts: DealFacts
    t: float = 0.0
    rivals: tuple[DealFacts, ...] = ()
    """Other stories that are nearly as likely, nearest first."""
    doubted: bool = False
    """Some story nearly as likely disagrees, if only that there was such a deal."""
    doubted_offences: Offences = frozenset()
    doubted_stop: bool = False
    regular: bool = True
    """It looks like Kozel, not like another game played with the pack."""
    cards_played: int = 0
    cut_short: DealFacts | None = None
    """For the next deal's `Start`."""
    habits: Habits = field(default_factory=Habits)
    """With what this deal has taught."""


@dataclass(frozen=True, slots=True)
class Interruption:
    """The deal under way, if people end it now."""

    facts: DealFacts
    """A finished deal is published whole, so these hold no card that may still be in a hand."""
    suspected: Offences
    certain: Offences
    t: float
    """When it ended. People may say how a deal ended when the next has begun."""
