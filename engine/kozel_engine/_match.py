"""A match: deals, one after another, until a team has its pairs."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import Any
from unicodedata import normalize

from kozel_engine._cards import Score
from kozel_engine._deal import NO_NAMES, Deal
from kozel_engine._errors import IllegalPlay, KozelError
from kozel_engine._facts import DealFacts
from kozel_engine._referee import referee
from kozel_engine._rules import Rules
from kozel_engine._scoring import Board

# Four names of this length fit on a line of a record, even with every character escaped.
LONGEST_TEXT = 200


@dataclass(frozen=True, slots=True, init=False)
class Match:
    """Immutable: `add` returns a new match."""

    rules: Rules
    players: tuple[str | None, ...]
    """Four names, by seat. None where a name is not known."""
    id: str | None
    started: str | None
    """The date and time, as ISO 8601 text."""
    deals: tuple[Deal, ...]
    _board: Board = field(repr=False)

    def __init__(
        self,
        rules: Rules,
        players: Sequence[str | None] | None = None,
        *,
        id: str | None = None,
        started: str | None = None,
    ) -> None:
        names = NO_NAMES if players is None else tuple(normalize("NFC", name or "") or None for name in players)
        if len(names) != len(NO_NAMES):
            raise KozelError(f"A match has four players, not {len(names)}. Give None for a name that is not known.")
        if any(len(text or "") > LONGEST_TEXT for text in (*names, id, started)):
            raise KozelError(f"A name, id or date is over {LONGEST_TEXT} characters long. Shorten it.")
        self._fill(rules=rules, players=names, id=id or None, started=started or None, deals=(), _board=Board())

    def _fill(self, **values: object) -> None:
        for name, value in values.items():
            object.__setattr__(self, name, value)

    def referee(self, facts: DealFacts) -> Deal:
        """Judges the facts as this match's next deal, or as the later state of its open one. It adds nothing."""
        return referee(self.rules, self._board.place(self.rules, facts))

    def add(self, *deals: Deal) -> "Match":
        """The match with these deals scored. An open deal is replaced by the next one added, its later state.

        A deal that was wrongly taken for the match's first, or for a later one, is judged again.
        """
        kept, board = list(self.deals), self._board
        for deal in deals:
            if board.winner:
                raise IllegalPlay(f"Team {board.winner} has already won this match. Start a new one.")
            if deal.rules is not self.rules and deal.rules != self.rules:
                raise IllegalPlay("The deal was judged by other rules than the match's. Referee it with match.rules.")
            if kept and kept[-1].end == "open":
                kept.pop()
            if (facts := board.place(self.rules, deal.facts)) is not deal.facts:
                deal = referee(self.rules, facts)
            board, pairs = board.after(deal)
            kept.append(deal if pairs == deal.pairs else replace(deal, pairs=pairs))
        return self._with(kept, board)

    def _with(self, deals: Iterable[Deal], board: Board) -> "Match":
        """With these deals instead of its own. They have been scored already, and gave that board."""
        match = Match(self.rules, self.players, id=self.id, started=self.started)
        match._fill(deals=tuple(deals), _board=board)
        return match

    @property
    def pairs(self) -> Score:
        """The pairs that each team has won, up to the target."""
        return self._board.pairs

    @property
    def eggs(self) -> bool:
        """Whether eggs are pending, so that the next result is doubled."""
        return self._board.eggs

    @property
    def first_deal(self) -> bool:
        """Whether the next deal, or the open one, is the match's first. A misdeal does not use that up."""
        return self._board.is_first_deal

    @property
    def winner(self) -> str | None:
        return self._board.winner

    def to_json(self) -> dict[str, Any]:
        """The match object. It is safe to show at any time."""
        return {
            **({"id": self.id, "started": self.started} if self.id or self.started else {}),
            "pairs": self.pairs.to_json(),
            "eggs": self.eggs,
            "winner": self.winner,
            "players": list(self.players),
            "rules": self.rules.to_json(),
            "deals": [deal.to_json(self.players) for deal in self.deals],
        }
