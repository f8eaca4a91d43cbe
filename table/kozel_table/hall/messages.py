"""What the hall takes from a table's messages. Any of them may be nonsense, so nothing else reads them."""

import json
from contextlib import suppress
from datetime import datetime
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BaseModel, ConfigDict, Field

from kozel_table.base.jsondata import Json
from kozel_table.base.names import visible_name

MAX_MESSAGE_BYTES = 256_000
MAX_RESULTS = 200
LONGEST_NAME = 60


class Nonsense(Exception):
    """A message that no table of ours would send."""


Name = Annotated[str, Field(max_length=LONGEST_NAME), AfterValidator(visible_name)]
Players = Annotated[list[Name | None], Field(min_length=4, max_length=4)]
Seat = Annotated[int, Field(ge=1, le=4)]
Count = Annotated[int, Field(ge=0, le=1_000_000)]
Card = Annotated[str, Field(pattern=r"^([6-9JQKA]|10)[CSHD]$")]
Play = Annotated[list[Card | None], Field(max_length=3)]
MatchId = Annotated[str, Field(pattern=r"^[ -~]{1,64}$")]
Team = Literal["A", "B"]


class _Shape(BaseModel):
    """Keys that it does not know are ignored, since a table may be newer than the hall."""

    model_config = ConfigDict(strict=True, frozen=True)


class Pairs(_Shape):
    A: Count
    B: Count


class _Trick(_Shape):
    leader: Seat
    plays: list[Play | None] = Field(max_length=4)
    winner: Seat | None = None


class _Offence(_Shape):
    waived: bool = False
    sure: bool = True


class _Deal(_Shape):
    trump: Literal["C", "S", "H", "D"] | None = None
    tricks: list[_Trick] = Field(default=[], max_length=9)
    offences: list[_Offence] = []
    catch: Team | None = None
    catch_sure: bool = True
    end: str = "open"


class _Rules(_Shape):
    board: str = "winners"


class _State(_Shape):
    id: MatchId | None = None
    seq: int = Field(default=0, ge=0, lt=2**53)
    players: Players | None = None
    pairs: Pairs
    eggs: bool = False
    winner: Team | None = None
    turn: Seat | None = None
    readers: list[str] = Field(default=[], max_length=4)
    rules: _Rules = _Rules()
    deals: list[Any]


class Result(_Shape):
    """A match of a table's history. With no winner it is unfinished or was undone, and does not count."""

    id: MatchId
    change: int = Field(ge=0, lt=2**53)
    started: str | None = Field(default=None, max_length=40)
    finished: str | None = Field(default=None, max_length=40)
    players: Players | None = None
    players_confirmed: bool = False
    pairs: Pairs = Pairs(A=0, B=0)
    winner: Team | None = None
    sure: bool = True
    winner_sure: bool = True

    @property
    def dates_s(self) -> list[float]:
        """Those of its start and its finish that the table knows."""
        dates_s = []
        for text in (self.started, self.finished):
            with suppress(ValueError, OverflowError):
                dates_s.append(datetime.fromisoformat(text or "").timestamp())
        return dates_s


class _Results(_Shape):
    version: Literal[1]
    matches: list[Any] = Field(max_length=MAX_RESULTS)


def read_board(payload: bytes) -> Json:
    """The little of a table's state that its tile shows."""
    try:
        state = _State.model_validate(_json(payload))
        deal = _Deal.model_validate(state.deals[-1]) if state.deals else _Deal()
    except ValueError:
        raise Nonsense from None
    under_way = bool(state.deals) and deal.end == "open"
    return {
        **state.model_dump(include={"id", "seq", "pairs", "eggs", "winner", "turn"}),
        "players": state.players or [None] * 4,
        "against": state.rules.board == "losers",
        "readers_out": [seat for seat, status in enumerate(state.readers, 1) if status == "fault"],
        "deal": len(state.deals),
        "under_way": under_way,
        "trump": deal.trump if under_way else None,
        "trick": deal.tricks[-1].model_dump() if deal.tricks else None,
        "catch": deal.catch if deal.catch_sure else None,
        "offence": any(offence.sure and not offence.waived for offence in deal.offences),
    }


def read_results(payload: bytes) -> tuple[list[Result], bool]:
    """The results that make sense, oldest first, and whether all of them did."""
    try:
        matches = _Results.model_validate(_json(payload)).matches
    except ValueError:
        return [], False
    results = []
    for match in reversed(matches):
        try:
            results.append(Result.model_validate(match))
        except ValueError:
            continue
    return results, len(results) == len(matches)


def _json(payload: bytes) -> Any:
    if len(payload) > MAX_MESSAGE_BYTES:
        raise ValueError("too large")
    try:
        return json.loads(payload)
    except RecursionError:
        raise ValueError("too deep") from None
