"""What people can ask of the table. A command's fields are its keys in JSON, and each names its reader."""

from collections.abc import Mapping
from dataclasses import MISSING, dataclass, field
from typing import Any, ClassVar

from kozel_engine import Score
from kozel_table.base.names import Names
from kozel_table.messages import arguments as read
from kozel_table.messages.arguments import ArgumentReader, Revision, SwitchValue, optional

NEXT_MATCH = "next"
"""For `match`: the one that the deals after a win have begun."""


def argument(reader: ArgumentReader[object], default: object = MISSING, *, keys: tuple[str, ...] = ()) -> Any:
    """A field that the parser fills. `keys` are those that its value may have, if that is an object."""
    return field(default=default, kw_only=True, metadata={"read": reader, "keys": keys})


@dataclass(frozen=True)
class Command:
    verb: ClassVar[str]
    preview: bool = argument(read.flag, False)
    """Only say what it would do."""


@dataclass(frozen=True)
class Correction(Command):
    """It changes the game, and `undo` takes it back."""

    revision: Revision = argument(read.revision, None)
    """The state's, when the person looked. It is refused if what it is about has changed since."""


@dataclass(frozen=True)
class DealCorrection(Correction):
    deal: int | None = argument(optional(read.number(1, 9999)), None)
    """Counting from 1. Without it, the deal under way."""
    match: str | None = argument(optional(read.text), None)
    """Without it, the match on show."""


@dataclass(frozen=True)
class Undo(Correction):
    verb = "undo"


@dataclass(frozen=True)
class Redo(Correction):
    verb = "redo"


@dataclass(frozen=True)
class CallMisdeal(DealCorrection):
    verb = "misdeal"


@dataclass(frozen=True)
class ClaimRest(DealCorrection):
    verb = "claim"
    seat: int = argument(read.seat)


@dataclass(frozen=True)
class TypeResult(DealCorrection):
    verb = "result"
    points: Score | None = argument(read.points, None, keys=read.TEAMS)
    pairs: Score | None = argument(read.pairs, None, keys=read.TEAMS)
    catch: str | None = argument(optional(read.team), None)
    whitewash: bool = argument(read.flag, False)


@dataclass(frozen=True)
class Waive(DealCorrection):
    verb = "waive"
    seat: int | None = argument(optional(read.seat), None)
    trick: int | None = argument(optional(read.trick), None)


@dataclass(frozen=True)
class SetBoast(DealCorrection):
    verb = "boast"
    suit: str | None = argument(read.suit)


@dataclass(frozen=True)
class ChangeCard(DealCorrection):
    verb = "change-card"
    trick: int = argument(read.trick)
    seat: int = argument(read.seat)
    card: str = argument(read.card)
    index: int | None = argument(optional(read.number(0, 2)), None)


@dataclass(frozen=True)
class Answer(Correction):
    verb = "answer"
    question: str = argument(read.text)
    choice: str = argument(read.text)
    match: str | None = argument(optional(read.text), None)


@dataclass(frozen=True)
class RemoveDeal(DealCorrection):
    verb = "remove-deal"


@dataclass(frozen=True)
class NewMatch(Correction):
    verb = "new-match"


@dataclass(frozen=True)
class SetPlayers(Command):
    verb = "players"
    names: Names = argument(read.names)
    match: str | None = argument(optional(read.text), None)


@dataclass(frozen=True)
class Rename(Command):
    verb = "rename"
    old: str = argument(read.name)
    new: str = argument(read.name)


@dataclass(frozen=True)
class SetRules(Command):
    verb = "rules"
    preset: str | None = argument(optional(read.text), None)
    switches: Mapping[str, SwitchValue] | None = argument(read.switches, None)


@dataclass(frozen=True)
class ChangeSettings(Command):
    """None leaves a setting as it is."""

    verb = "settings"
    fair_view: bool | None = argument(read.flag, None)
    score_only: bool | None = argument(read.flag, None)
    coach: bool | None = argument(read.flag, None)
    stand_in: Mapping[int, int] | None = argument(read.stand_in, None)


@dataclass(frozen=True)
class SetClock(Command):
    verb = "clock"
    unix_s: float = argument(read.unix_s)


@dataclass(frozen=True)
class EnterPlay(Correction):
    verb = "play"
    seat: int = argument(read.seat)
    cards: tuple[str, ...] = argument(read.cards)


@dataclass(frozen=True)
class ShowHand(Command):
    verb = "show-hand"
    seat: int | None = argument(optional(read.seat), None)


@dataclass(frozen=True)
class SeatBot(Command):
    verb = "bot"
    seat: int = argument(read.seat)
    level: str | None = argument(optional(read.bot_level), None)
    """Or "off", which gives the seat back. Without it, the level stays as it is."""
    lead: bool = argument(read.flag, False)
    """It leads the deal to come."""


COMMANDS: Mapping[str, type[Command]] = {
    kind.verb: kind
    for kind in (
        Undo,
        Redo,
        CallMisdeal,
        ClaimRest,
        TypeResult,
        Waive,
        SetBoast,
        ChangeCard,
        Answer,
        RemoveDeal,
        NewMatch,
        SetPlayers,
        Rename,
        SetRules,
        ChangeSettings,
        SetClock,
        EnterPlay,
        ShowHand,
        SeatBot,
    )
}
VERBS = tuple(COMMANDS)
