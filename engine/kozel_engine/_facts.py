"""What happened in a deal, with no judgement in it. Store these; `referee` works out the rest."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from kozel_engine._cards import PACK_POINTS, POINTS, SEATS, SUITS, TEAMS, Play
from kozel_engine._errors import KozelError, quoted
from kozel_engine._switches import LARGEST_NUMBER

Holdings = tuple[tuple[int, tuple[str, ...]], ...]
"""Pairs of a seat and cards that it is known to have held."""

_VERSION = 2


@dataclass(frozen=True, slots=True)
class TrickFacts:
    """The plays go clockwise from the leader. Only a deal's last trick may have fewer than four."""

    leader: int
    plays: tuple[Play, ...]


@dataclass(frozen=True, slots=True)
class Misdeal:
    """The deal was thrown in. Nothing in it counts."""


@dataclass(frozen=True, slots=True)
class Claim:
    """This team said "the rest are mine", and the others agreed."""

    team: str

    def __post_init__(self) -> None:
        if self.team not in TEAMS:
            raise KozelError(f"{quoted(self.team)} is not a team. Give A or B.")


@dataclass(frozen=True, slots=True)
class ThrownIn:
    """The hands were thrown in with cards still to play. A team gets what its bank makes it sure of."""


@dataclass(frozen=True, slots=True)
class TypedResult:
    """What the players say the result was. It holds against whatever the tricks say.

    Points and a catch are scored by the rules. `pairs` go on the board just as they are.
    """

    points_a: int | None = None
    pairs: tuple[int, int] | None = None
    catch: str | None = None
    whitewash: bool = False
    """The team with all the points also took every trick."""

    def __post_init__(self) -> None:
        if self.points_a is None and self.pairs is None and self.catch is None:
            raise KozelError("A result is empty. Give the points, the pairs or the team that made a catch.")
        if self.points_a is not None and not _is_within(self.points_a, PACK_POINTS):
            raise KozelError(f"A team's points are a whole number from 0 to {PACK_POINTS}. Count them again.")
        if self.pairs is not None and [_is_within(count, LARGEST_NUMBER) for count in self.pairs] != [True, True]:
            raise KozelError(f"Pairs are a whole number for each team, from 0 to {LARGEST_NUMBER:,}.")
        if self.catch not in (None, *TEAMS):
            raise KozelError(f"{quoted(self.catch)} is not a team. Give A or B.")
        if self.whitewash and self.points_a not in (0, PACK_POINTS):
            raise KozelError(f"A team that took every trick has all {PACK_POINTS} points. Give those too.")


Ending = Misdeal | Claim | ThrownIn | TypedResult


@dataclass(frozen=True, slots=True)
class DealFacts:
    """One deal, finished or not. It may hold hidden cards, so it is not for showing."""

    leader: int
    """The seat that leads first. Once there is a trick, that trick's leader overrides it."""
    boaster: int | None = None
    trump: str | None = None
    """The boaster's suit."""
    tricks: tuple[TrickFacts, ...] = ()
    hands: Holdings = ()
    """Cards known from before play."""
    shown: Holdings = ()
    """Unplayed cards shown after an early end. Some of a hand is enough."""
    inferred: frozenset[str] = frozenset()
    """Played cards that were found by elimination. No offence rests on them."""
    waived: frozenset[tuple[int, int]] = frozenset()
    """The (seat, trick) of each offence that the players let go."""
    ending: Ending | None = None
    sure: bool = True
    first_deal: bool = False
    """It is a match's first deal. Only `first_deal_trump_lead` looks at this, and under it a `Match` puts it right."""
    guessed: frozenset[str] = frozenset()
    """Unread cards that stand where they most likely were. They count for takers and banks, and show as unseen."""

    @property
    def unreadable(self) -> bool:
        """Cards were played, but nobody could follow them. Like a misdeal it scores nothing, yet it was a deal."""
        return isinstance(self.ending, Misdeal) and not (self.sure or self.tricks)

    def to_json(self) -> dict[str, Any]:
        return {
            "version": _VERSION,
            "leader": self.leader,
            "boaster": self.boaster,
            "trump": self.trump,
            "tricks": [{"leader": trick.leader, "plays": [*map(list, trick.plays)]} for trick in self.tricks],
            "hands": [[seat, list(cards)] for seat, cards in self.hands],
            "shown": [[seat, list(cards)] for seat, cards in self.shown],
            "inferred": sorted(self.inferred),
            "waived": sorted(map(list, self.waived)),
            "ending": _ending_to_json(self.ending),
            "sure": self.sure,
            **({"guessed": sorted(self.guessed)} if self.guessed else {}),
            **({"first_deal": True} if self.first_deal else {}),
        }

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> "DealFacts":
        """The reverse of `to_json`. Damaged or newer data raises `KozelError`."""
        try:
            if data["version"] not in (1, _VERSION):
                raise KozelError(f"its version is {quoted(data['version'])}, and this program reads up to {_VERSION}")
            return cls(
                leader=_one_of(data["leader"], SEATS),
                boaster=_one_of(data["boaster"], (None, *SEATS)),
                trump=_one_of(data["trump"], (None, *SUITS)),
                tricks=tuple(map(_trick_from_json, data["tricks"])),
                hands=_holdings_from_json(data["hands"]),
                shown=_holdings_from_json(data["shown"]),
                inferred=frozenset(_one_of(card, POINTS) for card in data["inferred"]),
                waived=frozenset((_one_of(seat, SEATS), int(trick)) for seat, trick in data["waived"]),
                ending=_ending_from_json(data["ending"]),
                sure=bool(data["sure"]),
                guessed=frozenset(_one_of(card, POINTS) for card in data.get("guessed", ())),
                first_deal=bool(data.get("first_deal")),
            )
        except (LookupError, TypeError, ValueError, OverflowError) as error:
            raise KozelError(f"A stored deal is damaged or from a newer version: {error}") from error


def _is_within(number: object, most: int) -> bool:
    return type(number) is int and 0 <= number <= most


def _one_of(value: Any, allowed: Iterable[object]) -> Any:
    if value not in allowed or isinstance(value, float | bool):
        raise KozelError(f"{quoted(value)} is out of place")
    return value


def _trick_from_json(data: Mapping[str, Any]) -> TrickFacts:
    plays = tuple(tuple(None if card is None else _one_of(card, POINTS) for card in play) for play in data["plays"])
    return TrickFacts(_one_of(data["leader"], SEATS), plays)


def _holdings_from_json(data: Iterable[Any]) -> Holdings:
    return tuple((_one_of(seat, SEATS), tuple(_one_of(card, POINTS) for card in cards)) for seat, cards in data)


def _ending_to_json(ending: Ending | None) -> dict[str, Any] | None:
    match ending:
        case Misdeal():
            return {"kind": "misdeal"}
        case ThrownIn():
            return {"kind": "thrown-in"}
        case Claim(team):
            return {"kind": "claim", "team": team}
        case TypedResult(points_a, pairs, catch, whitewash):
            typed = {"points_a": points_a, "pairs": pairs and list(pairs), "catch": catch, "whitewash": whitewash}
            return {"kind": "typed", **typed}
    return None


def _ending_from_json(data: Mapping[str, Any] | None) -> Ending | None:
    if data is None:
        return None
    match _one_of(data["kind"], ("misdeal", "thrown-in", "claim", "typed")):
        case "thrown-in":
            return ThrownIn()
        case "misdeal":
            return Misdeal()
        case "claim":
            return Claim(data["team"])
    pairs = None if data["pairs"] is None else tuple(data["pairs"])
    return TypedResult(data["points_a"], pairs, data["catch"], bool(data["whitewash"]))
