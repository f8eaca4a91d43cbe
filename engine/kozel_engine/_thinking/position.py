"""A moment of a deal with every card placed, and all that stays the same through the deal."""

from functools import lru_cache
from typing import NamedTuple

from kozel_engine._cards import SEATS
from kozel_engine._deal import Deal
from kozel_engine._ranking import Ranking
from kozel_engine._rules import Rules
from kozel_engine._thinking.bits import Bits, bits_of
from kozel_engine._thinking.choices import Choices, choices_of
from kozel_engine._thinking.stakes import Stakes


class Terms(NamedTuple):
    """A deal's rules, as a search needs them."""

    bits: Bits
    choices: Choices
    stakes: Stakes
    rights: tuple[bool, ...]
    """Whether each seat may lead trumps while it holds plain cards."""
    catch_cards: int
    """Q♣ and the shamok, or nothing where a catch does not count."""

    @classmethod
    def of(cls, deal: Deal, first_deal: bool) -> "Terms":
        return _terms(deal.rules, deal.ranking, deal.boaster, tuple(map(deal.may_lead_trumps, SEATS)), first_deal)


@lru_cache(maxsize=64)
def _terms(rules: Rules, ranking: Ranking, boaster: int | None, rights: tuple[bool, ...], first_deal: bool) -> Terms:
    bits = bits_of(ranking)
    choices = choices_of(bits, rules.lead, rules.answer)
    stakes = Stakes.of(rules, boaster, first_deal)
    return Terms(bits, choices, stakes, rights, 0 if rules.catch == "off" else bits.catch_cards)


class Position(NamedTuple):
    """Who holds which of the `live` cards is told apart from this, so that it can differ from guess to guess."""

    live: int
    """The cards not yet played."""
    leader: int
    table: tuple[int, ...] = ()
    """The plays of the unfinished trick."""
    best: int = 0
    """Which of them holds it."""
    taken: int = 0
    """Team A's bank."""
    catchers: int | None = None

    @property
    def seat(self) -> int:
        return (self.leader + len(self.table)) & 3

    def after(self, play: int, terms: Terms) -> "Position":
        live, leader, table, best, taken, catchers = self
        if table and terms.bits.takes_over[play, table[best]]:
            best = len(table)
        table += (play,)
        if play & terms.catch_cards:
            for team in (0, 1):
                if sum(table[team::2]) & terms.bits.shamok and sum(table[1 - team :: 2]) & terms.bits.queen:
                    catchers = (leader + team) & 1
        if len(table) < 4:
            return Position(live & ~play, leader, table, best, taken, catchers)
        taker = (leader + best) & 3
        return Position(live & ~play, taker, (), 0, taken if taker & 1 else taken | sum(table), catchers)
