"""Everything that can happen to a table. `t` is table time in seconds: monotonic, and rising across restarts."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import TypeAlias

from kozel_table.messages.commands import Command

SEATS = (1, 2, 3, 4)
CONTROLS = ("undo", "misdeal", "waive", "new-match")
"""The verbs that a button or a control card can stand for."""
YES, NO = REPLIES = ("answer-yes", "answer-no")
"""No verbs: what they mean depends on what the voice has just asked."""
BUTTONS = (*CONTROLS, *REPLIES)
"""In the order of a panel's buttons."""
CARD_CONTROLS = (*BUTTONS, "bot")
"""A control card can also be about the seat on whose pad it lies."""


@dataclass(frozen=True, slots=True)
class Reading:
    """All the tags now on a seat's pad, as upper-case hex UIDs. Secret: they may be cards in a hand."""

    t: float
    seat: int
    tags: tuple[str, ...] = field(repr=False)


@dataclass(frozen=True, slots=True)
class ReaderOut:
    """A seat's pad is unknown, not empty, until its next reading."""

    t: float
    seat: int


@dataclass(frozen=True, slots=True)
class Request:
    """A command that a person or a program has sent. One that repeats an `id` does nothing more."""

    t: float
    command: Command
    id: str | None = None


@dataclass(frozen=True, slots=True)
class DeckChanged:
    """The whole deck from now on: UID to card or control verb."""

    t: float
    tags: Mapping[str, str] = field(repr=False)


@dataclass(frozen=True, slots=True)
class BotChose:
    """The outcome of the bot's thinking. Secret: the cards are still in its row."""

    t: float
    seat: int
    cards: tuple[str, ...] = field(repr=False)


Input: TypeAlias = Reading | ReaderOut | Request | DeckChanged | BotChose
