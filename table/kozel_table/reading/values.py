"""What a `DealReader` takes and gives."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from kozel_engine import DealFacts, Rules
from kozel_table.messages.state import Offences
from kozel_table.reading.habits import Habits

NO_BOAST = "none"


@dataclass(frozen=True, slots=True)
class Start:
    """All that the reading of a deal needs to know of the time before its first input."""

    t: float = 0.0
    leader: int | None = None
    """Whose turn it is to lead first."""
    ended_t: float | None = None
    """When the last deal ended."""
    lying: tuple[tuple[int, str], ...] = field(default=(), repr=False)
    """Seats and cards that are on the pads already, and so are no news."""
    out: tuple[tuple[int, float], ...] = ()
    """Seats whose readers are out, and since when."""
    deal: DealFacts | None = field(default=None, repr=False)
    """The deal under way as people have corrected it. Readings only add to it."""
    boast: str | None = None
    """A suit or `NO_BOAST`, where people have said which."""
    last_deal: DealFacts | None = field(default=None, repr=False)
    """People may play it out, lay it out again or count its tricks."""
    provisional: bool = False
    """The table may yet change what it made of the last deal."""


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
    scanned: frozenset[int]
    """The seats whose hands are tapped in before play."""
    stand_in: Mapping[int, int]
    score_only: bool
    first_deal: bool = False
    """The deal is its match's first."""
    muted: frozenset[int] = frozenset()
    """Pads whose cards, but for spare ones, are no plays."""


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
    """A deal that the readings show to be over."""

    facts: DealFacts
    """The likeliest result, by its likeliest story. With no tricks if the table could make no deal of the cards."""
    t: float
    pairs_in_doubt: bool = False
    rivals: tuple[DealFacts, ...] = ()
    """The other results that are worth offering, likeliest first."""
    doubted_offences: Offences = frozenset()
    """Not announced. Those that depend on where a card belongs stand as waived, until somebody confirms them."""
    unseen_offence: DealFacts | None = None
    """The deal with an offence that would rest on a card which no pad read."""
    doubted_catch: bool = False
    chance: float = 0.0
    """That these are the right pairs."""
    provisional: bool = False
    """Play may go on, or a count of the tricks may settle it."""
    doubts_the_last: bool = False
    """The deal before may have been only cards that were dealt or drawn."""
    missed_t: float | None = None
    """By this time another deal may have been played before it, which the table did not see."""


@dataclass(frozen=True, slots=True)
class Interruption:
    """The deal under way, if people end it now."""

    facts: DealFacts
    """A finished deal is published whole, so these hold no card that may still be in a hand."""
    suspected: Offences
    certain: Offences
    t: float
    """When it ended. People may say how a deal ended when the next has begun."""
