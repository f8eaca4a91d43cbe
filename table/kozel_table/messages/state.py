"""What everybody may see. The fields of `State` are its keys in JSON."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal, Self, TypeAlias

from kozel_engine import Deal, DealFacts, Offence, Rules, Score, Text
from kozel_table.base.jsondata import FixedJson, Json, fields_to_json
from kozel_table.base.names import Names
from kozel_table.messages.bots import BotView

Offences: TypeAlias = frozenset[tuple[int, int]]
"""Each as (seat, trick)."""


@dataclass(frozen=True, slots=True)
class Settings:
    fair_view: bool = False
    score_only: bool = False
    stand_in: Mapping[int, int] = field(default_factory=dict)
    """For a seat whose reader is dead, the seat on whose pad its cards are shown."""
    coach: bool = True


@dataclass(frozen=True, slots=True)
class Choice:
    id: str
    text: Text
    facts: DealFacts | None
    """The deal as it would then be, which is never published. None strikes it out."""
    card: str | None = None


@dataclass(frozen=True, slots=True)
class Question:
    text: Text
    """Here and in the choices, {1} to {4} stand for the seats' names, and {A} and {B} for the teams'."""
    choices: tuple[Choice, ...]
    trick: int | None = None
    seat: int | None = None
    id: str = ""


@dataclass(frozen=True, slots=True)
class Entry:
    """A finished deal, and what the table does not know about it."""

    facts: DealFacts
    question: Question | None = None
    doubted_offences: Offences = frozenset()
    doubted_catch: bool = False


@dataclass(frozen=True, slots=True)
class DealView:
    """The referee's judgement of a deal's public cards, and the table's doubts about it."""

    judged: Deal
    claimed_by: str | None = None
    doubted_offences: Offences = frozenset()
    doubted_catch: bool = False
    forgotten_tricks: int | None = None
    """Under the fair view, how many tricks lie face down. The banks are then withheld too."""
    _json: dict[Names, Json] = field(default_factory=dict, init=False, repr=False, compare=False)

    @property
    def is_open(self) -> bool:
        return self.judged.end == "open"

    @property
    def catchers(self) -> str | None:
        """Where the table is sure of them."""
        return None if self.doubted_catch else self.judged.catch

    @property
    def accusations(self) -> list[Offence]:
        """The offences that are proven and not waived."""
        offences = self.judged.offences
        return [each for each in offences if not each.waived and (each.seat, each.trick) not in self.doubted_offences]

    def json_with(self, players: Names) -> Json:
        """Made once, since every state holds every finished deal. So do not change it."""
        if players not in self._json:
            self._json.clear()
            self._json[players] = FixedJson(self._make_json(players))
        return self._json[players]

    def _make_json(self, players: Names) -> Json:
        deal = self.judged.to_json(players)
        if self.doubted_catch:
            deal["catch_sure"] = False
        for offence in deal["offences"]:
            if (offence["seat"], offence["trick"]) in self.doubted_offences:
                offence["sure"] = False
        if self.forgotten_tricks is not None:
            for trick in deal["tricks"][: self.forgotten_tricks]:
                trick |= {"plays": [[None] * len(cards) for cards in trick["plays"]], "points": None}
            deal |= {"points": {"A": None, "B": None}, "inferred": []}
        return deal


@dataclass(frozen=True, slots=True)
class ChoiceView:
    id: str
    text: Text
    card: str | None = None
    points: Score | None = None
    pairs: Score | None = None

    def to_json(self) -> Json:
        return {key: value for key, value in fields_to_json(self).items() if value is not None}


@dataclass(frozen=True)
class QuestionView:
    """It carries all that it asks about, since its match may no longer be on show."""

    id: str
    match: str
    deal: int
    trick: int | None
    seat: int | None
    text: Text
    choices: tuple[ChoiceView, ...]
    players: Names
    rules: Rules
    shown: DealView

    def to_json(self) -> Json:
        return self._json

    @cached_property
    def _json(self) -> Json:
        return FixedJson(fields_to_json(self, "shown"), shown=self.shown.json_with(self.players))


@dataclass(frozen=True, slots=True)
class MatchView:
    """The match object."""

    id: str
    started: str | None
    pairs: Score
    eggs: bool
    winner: str | None
    winner_sure: bool
    """False while another answer to a question would change the winner."""
    players: Names
    players_confirmed: bool
    rules: Rules
    deals: tuple[DealView, ...]
    later_deals: tuple[DealView, ...]
    """Those after the win, where a correction has brought it forward."""
    questions: tuple[QuestionView, ...]

    @property
    def open_deal(self) -> DealView | None:
        return self.deals[-1] if self.deals and self.deals[-1].is_open else None

    def to_json(self) -> Json:
        deals = {key: [deal.json_with(self.players) for deal in getattr(self, key)] for key in ("deals", "later_deals")}
        return fields_to_json(self, *deals) | deals


@dataclass(frozen=True, slots=True)
class Boast:
    seat: int | None
    suit: str


@dataclass(frozen=True, slots=True)
class Opening:
    """A first trick that lies on the table, but whose cards are not public yet."""

    leader: int
    cards: int


@dataclass(frozen=True, slots=True)
class Fault:
    key: str
    text: Text


@dataclass(frozen=True)
class State:
    match: MatchView
    """In JSON its keys stand among the rest."""

    # From the score sheet and the deal under way: `game.view.of_match`.
    turn: int | None = None
    boast: Boast | None = None
    trump: str | None = None
    """Of the deal under way, or of the one to come."""
    questions: tuple[QuestionView, ...] = ()
    """The match's own, and then those of the last few."""
    next_match: str | None = None
    """The id of the match that its `later_deals` begin."""
    next_leader: int | None = None
    dealer: int | None = None
    next_rules: Rules | None = None
    next_players: Names | None = None

    # From the pads and the settings: `Game._build_state`.
    readers: tuple[Literal["ok", "fault"], ...] = ("ok",) * 4
    hands: Literal["hidden", "scanned"] = "hidden"
    scanned: tuple[int, ...] = (0,) * 4
    off_pad: tuple[int, ...] = ()
    """The seats whose cards mostly never reach their pads."""
    alert: int | None = None
    showing: int | None = None
    settings: Settings = field(default_factory=Settings)
    opening: Opening | None = None
    bots: tuple[BotView, ...] = ()
    revision: int = 0
    can_redo: int = 0

    # From the daemon: `Publisher._send_state`.
    name: str = ""
    seq: int = 0
    epoch: str = ""
    saved: bool = True
    faults: tuple[Fault, ...] = ()

    def to_json(self) -> Json:
        """Made once for all outputs, so do not change it."""
        return self._json

    @cached_property
    def _json(self) -> Json:
        return FixedJson(self.match.to_json() | fields_to_json(self, "match"))


@dataclass(frozen=True, slots=True)
class MatchRecord:
    """A match's finished deals as the history stores them. It holds nothing of the deal under way."""

    id: str
    match: Json
    """The match object as it was judged at the time. It stays JSON, since it is never judged again."""
    record: str
    """The same as `.kozel` text."""
    entries: tuple[Entry, ...] = ()
    """Only where they say more than the record: open questions, or deals after the win."""

    @classmethod
    def of(cls, match: MatchView, record: str, entries: tuple[Entry, ...] = ()) -> Self:
        return cls(match.id, match.to_json(), record, entries)

    @property
    def deal_count(self) -> int:
        return len(self.match["deals"])

    @property
    def players(self) -> Names:
        return tuple(self.match["players"])

    @property
    def players_confirmed(self) -> bool:
        return bool(self.match["players_confirmed"])

    @property
    def started(self) -> str | None:
        started: str | None = self.match["started"]
        return started

    def doubts(self, number: int) -> tuple[Offences, bool]:
        """The offences of that deal which the table doubted, and whether it doubted the catch."""
        deal = self.match["deals"][number - 1]
        offences = frozenset((each["seat"], each["trick"]) for each in deal["offences"] if not each.get("sure", True))
        return offences, not deal.get("catch_sure", True)
