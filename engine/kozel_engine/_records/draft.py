"""Gathers the statements of one deal into its facts, remembering where each was written."""

from dataclasses import dataclass, field
from typing import NamedTuple

from kozel_engine._cards import PACK_POINTS, Play, parse_suit
from kozel_engine._errors import KozelError, quoted
from kozel_engine._facts import Claim, DealFacts, Ending, Holdings, Misdeal, ThrownIn, TrickFacts, TypedResult
from kozel_engine._records import UNSEEN, lines
from kozel_engine._records.lines import Problems, Statement, expect, read_number, read_seat, read_team

KEYWORDS = ("leader", "boast", "hand", "shown", "waive", "claim", "result", "misdeal", "thrown-in", "unsure")
_IN_WORDS = {6: "six", 7: "seven", 8: "eight", 9: "nine"}
_RESULT_FORMS = "Write `result points 75 45`, `result pairs 2 0` or `result catch A`; team A's number comes first."


class WrittenTrick(NamedTuple):
    line: int
    facts: TrickFacts
    spellings: list[str]
    """One for each play."""
    stood: bool


class WrittenCards(NamedTuple):
    line: int
    cards: Play
    spellings: list[str]


@dataclass
class DealDraft:
    line: int
    problems: Problems
    hand_size: int | None
    """None where the rules could not be read."""
    once: dict[str, int] = field(default_factory=dict)
    """The line of each statement that a deal may have only one of."""
    leader: int | None = None
    boaster: int | None = None
    trump: str | None = None
    tricks: list[WrittenTrick] = field(default_factory=list)
    hands: dict[int, WrittenCards] = field(default_factory=dict)
    shown: dict[int, WrittenCards] = field(default_factory=dict)
    inferred: set[str] = field(default_factory=set)
    guessed: set[str] = field(default_factory=set)
    waived: dict[tuple[int, int], int] = field(default_factory=dict)
    ending: Ending | None = None
    sure: bool = True

    def take(self, statement: Statement) -> None:
        with self.problems.at(statement.line):
            match statement.keyword:
                case lines.TRICK:
                    self._trick(statement)
                case "leader" | "boast":
                    self._opening(statement)
                case "hand" | "shown":
                    self._cards(statement)
                case "waive":
                    seat, trick = expect(statement, 2, "waive SEAT TRICK")
                    self.waived[read_seat(seat), read_number(trick)] = statement.line
                case "unsure":
                    expect(statement, 0, "unsure")
                    self.sure = False
                case _:
                    self._only_once("ending", statement)
                    self.ending = _read_ending(statement)

    def facts(self, usual_leader: int) -> DealFacts:
        return DealFacts(
            leader=self.tricks[0].facts.leader if self.tricks else self.leader or usual_leader,
            boaster=self.boaster,
            trump=self.trump,
            tricks=tuple(trick.facts for trick in self.tricks),
            hands=_holdings(self.hands),
            shown=_holdings(self.shown),
            inferred=frozenset(self.inferred),
            waived=frozenset(self.waived),
            ending=self.ending,
            sure=self.sure,
            guessed=frozenset(self.guessed),
        )

    def _only_once(self, what: str, statement: Statement) -> None:
        first = self.once.setdefault(what, statement.line)
        if first != statement.line:
            raise KozelError(f"This deal has its {what} on line {first}. Keep one, or start a new `deal`.")

    def _before_play(self, statement: Statement) -> None:
        if self.tricks:
            first = self.tricks[0].line
            raise KozelError(f"`{statement.keyword}` comes before the deal's first trick. Move it above line {first}.")

    def _opening(self, statement: Statement) -> None:
        self._before_play(statement)
        self._only_once(statement.keyword, statement)
        if statement.keyword == "leader":
            self.leader = read_seat(*expect(statement, 1, "leader 3"))
        else:
            seat, suit = expect(statement, 2, "boast 1 D")
            self.boaster, self.trump = read_seat(seat), parse_suit(suit)

    def _cards(self, statement: Statement) -> None:
        first, *words = statement.words or [""]
        seat, is_hand = read_seat(first), statement.keyword == "hand"
        if is_hand:
            self._before_play(statement)
        self._only_once(f"`{statement.keyword} {seat}`", statement)
        if self.hand_size and (len(words) > self.hand_size or (is_hand and len(words) < self.hand_size)):
            raise KozelError(
                f"A hand has {_IN_WORDS[self.hand_size]} cards, and this has {len(words)}. "
                f"Write {UNSEEN} for an unknown one, or `set pack` for another pack."
            )
        cards = tuple(card for play in self._plays(statement, words) for card in play)
        if len(cards) > len(words):
            raise KozelError("`+` joins the cards of a play. In a hand, put spaces between them.")
        (self.hands if is_hand else self.shown)[seat] = WrittenCards(statement.line, cards, words)

    def _trick(self, statement: Statement) -> None:
        head, *words = statement.words
        leader = read_seat(head.removesuffix("!"))
        if self.ending:
            raise KozelError(f"The deal ended on line {self.once['ending']}. Put `deal` before the next one's tricks.")
        if not 1 <= len(words) <= 4:
            raise KozelError(f"A trick has up to four plays, and this has {len(words)}. Join a play's cards with +.")
        plays = self._plays(statement, words)
        if "(" in statement.text:
            for spelling in (card for word in words for card in word.split("+") if lines.is_inferred(card)):
                if card := lines.read_card(spelling):
                    (self.guessed if lines.is_inferred(spelling[1:-1]) else self.inferred).add(card)
        self.tricks.append(WrittenTrick(statement.line, TrickFacts(leader, plays), words, head.endswith("!")))

    def _plays(self, statement: Statement, words: list[str]) -> tuple[Play, ...]:
        plays = []
        for word in words:
            try:
                plays.append(lines.read_play(word))
            except KozelError as error:
                self.problems.add(statement.line, str(error))
                plays.append((None,) * (word.count("+") + 1))
        return tuple(plays)


def _holdings(written: dict[int, WrittenCards]) -> Holdings:
    return tuple((seat, tuple(filter(None, each.cards))) for seat, each in written.items())


def _read_ending(statement: Statement) -> Ending:
    if statement.keyword in ("misdeal", "thrown-in"):
        expect(statement, 0, statement.keyword)
        return Misdeal() if statement.keyword == "misdeal" else ThrownIn()
    if statement.keyword == "claim":
        return Claim(read_team(*expect(statement, 1, "claim A")))
    return _read_result([word.lower() for word in statement.words])


def _read_result(words: list[str]) -> TypedResult:
    points_a, pairs, catch, whitewash = None, None, None, False
    while words:
        match words:
            case ["points", a, b, *rest] if points_a is None:
                points_a = read_number(a)
                if points_a + read_number(b) != PACK_POINTS:
                    raise KozelError(f"{a} and {b} do not make {PACK_POINTS} points. Count the banks again.")
            case ["pairs", a, b, *rest] if pairs is None:
                pairs = read_number(a), read_number(b)
            case ["catch", team, *rest] if catch is None:
                catch = read_team(team)
            case ["whitewash", *rest]:
                whitewash = True
            case _:
                raise KozelError(f"{quoted(' '.join(words))} is not a result. {_RESULT_FORMS}")
        words = rest
    return TypedResult(points_a, pairs, catch, whitewash)
