"""What the table announces. An event's fields are its keys in JSON."""

from dataclasses import dataclass, field
from typing import ClassVar, Literal

from kozel_engine import Offence, Score, Text
from kozel_table.base.jsondata import Json, fields_to_json


@dataclass(frozen=True)
class Event:
    type: ClassVar[str]
    at_once: ClassVar[bool] = False
    """Set for those that name no card, and so do not wait for the disk."""

    seq: int = field(default=0, kw_only=True)
    """Given when it is published."""
    t: float = field(default=0.0, kw_only=True)

    def to_json(self) -> Json:
        return {"seq": self.seq, "t": self.t, "type": self.type} | fields_to_json(self)


@dataclass(frozen=True)
class CardSeen(Event):
    type, at_once = "seen", True
    seat: int


@dataclass(frozen=True)
class Alerted(Event):
    type, at_once = "alert", True
    seat: int


@dataclass(frozen=True)
class OffPad(Event):
    type = "off-pad"
    seat: int


@dataclass(frozen=True)
class ReaderChanged(Event):
    type, at_once = "reader", True
    seat: int
    status: Literal["ok", "fault"]


@dataclass(frozen=True)
class Replied(Event):
    """By a button or a control card."""

    type, at_once = "reply", True
    yes: bool


@dataclass(frozen=True)
class BotAsked(Event):
    """The bot wants something of people: its row tapped, a place turned, or a wrong card put back."""

    type = "bot"
    seat: int
    status: str
    place: int | None


@dataclass(frozen=True)
class Boasted(Event):
    type = "boast"
    seat: int | None
    suit: str


@dataclass(frozen=True)
class Played(Event):
    type = "play"
    seat: int
    cards: tuple[str, ...]
    deal: int
    trick: int


@dataclass(frozen=True)
class TrickTaken(Event):
    type = "trick"
    deal: int
    trick: int
    winner: int
    points: int


@dataclass(frozen=True)
class OffenceProven(Event):
    type = "offence"
    deal: int
    offence: Offence
    text: Text

    def to_json(self) -> Json:
        offence = self.offence.to_json()
        told = {key: offence[key] for key in ("kind", "seat", "trick", "proof")}
        return {"seq": self.seq, "t": self.t, "type": self.type, "deal": self.deal, **told, "text": self.text.to_json()}


@dataclass(frozen=True)
class QueenCaught(Event):
    type = "catch"
    team: str
    deal: int


@dataclass(frozen=True)
class DealScored(Event):
    type = "deal"
    deal: int
    end: str
    pairs: Score
    points: Score
    sure: bool
    total: Score


@dataclass(frozen=True)
class MatchWon(Event):
    type = "match"
    id: str
    winner: str
    pairs: Score


@dataclass(frozen=True)
class Corrected(Event):
    type = "corrected"
    deal: int | None
    why: str
    """A command's verb, "reading" or "deck"."""


@dataclass(frozen=True)
class QuestionAsked(Event):
    type = "question"
    id: str
    deal: int
