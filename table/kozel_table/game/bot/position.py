"""Where the deal stands, as the lights have it, and what that asks of one seat."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property

from kozel_engine import Deal, DealFacts, Rules, TrickFacts, play, referee, seat_after
from kozel_table.game import editing
from kozel_table.reading import DealReader

Asked = Mapping[int, tuple[str, ...]]
"""By trick, the cards that stand for those of a seat that no pad read."""


@dataclass(frozen=True, slots=True)
class Turn:
    deal: Deal
    """As it was before the seat's play, and with no scanned hands."""
    trick: int
    given: tuple[str, ...]
    """The cards of the play that are down already."""
    lacking: int
    """How many more it must have. A lead that has begun needs none, but may have more."""


@dataclass(frozen=True)
class Position:
    rules: Rules
    facts: DealFacts | None
    """None until it is known who leads."""

    @classmethod
    def of(cls, reader: DealReader) -> "Position":
        draft, start = reader.draft, reader.draft.start
        facts = reader.likely_facts() or reader.public_facts()
        if facts is None and start.leader:
            facts = DealFacts(start.leader, start.leader if draft.boast else None, draft.boast)
        return cls.at(reader, facts)

    @classmethod
    def at(cls, reader: DealReader, facts: DealFacts | None) -> "Position":
        """An offence that is only suspected must not stop the bot, so here none ends a deal."""
        setting = reader.setting
        bare = facts and DealFacts(
            facts.leader, facts.boaster, facts.trump, facts.tricks, facts.hands, first_deal=setting.first_deal
        )
        return cls(replace(setting.rules, offence_ends_deal=False), bare)

    @property
    def tricks(self) -> tuple[TrickFacts, ...]:
        return self.facts.tricks if self.facts else ()

    @cached_property
    def players(self) -> Mapping[str, int]:
        """Who played each card."""
        return {
            card: seat_after(trick.leader, at)
            for trick in self.tricks
            for at, cards in enumerate(trick.plays)
            for card in cards
            if card
        }

    def plays_of(self, seat: int) -> list[tuple[str | None, ...]]:
        """One for each trick, and empty where the seat has yet to play."""
        places = ((trick.plays, (seat - trick.leader) % 4) for trick in self.tricks)
        return [plays[at] if at < len(plays) else () for plays, at in places]

    def cards_left(self, seat: int) -> int:
        """A card that the trick on the table lacks is taken to be in the hand still."""
        *earlier, last = self.plays_of(seat) or [()]
        return self.rules.hand_size - sum(map(len, earlier)) - len([*filter(None, last)])

    def filled(self, seat: int, asked: Asked) -> "Position":
        """With those cards in the seat's gaps, in the tricks that are over."""
        facts, used = self.facts, set(self.players)
        for number, cards in enumerate(self.plays_of(seat)[:-1], 1):
            gaps = [index for index, card in enumerate(cards) if card is None]
            for index, card in zip(gaps, [card for card in asked.get(number, ()) if card not in used], strict=False):
                facts = facts and editing.with_card(facts, number, seat, index, card)
                used.add(card)
        return self if facts is self.facts else Position(self.rules, facts)

    def with_card(self, seat: int, card: str) -> "Position | None":
        """After that play, if it is the seat's turn and one card will do."""
        turn = self.turn_of(seat)
        if not (turn and self.facts and turn.lacking == 1) or turn.given or None in (self.plays_of(seat) or [()])[-1]:
            return None
        return Position(self.rules, replace(self.facts, tricks=play(turn.deal, card).facts.tricks))

    def turn_of(self, seat: int) -> Turn | None:
        """A seat that others have played past still has its turn, until the next trick begins."""
        if self.facts is None:
            return None
        tricks, own = self.tricks, (self.plays_of(seat) or [()])[-1]
        given: tuple[str, ...] = ()
        lacking = 1
        if tricks:
            last, at = tricks[-1], (seat - tricks[-1].leader) % 4
            if None in own or (own and len(last.plays) == 1):
                tricks = (*tricks[:-1], *[TrickFacts(last.leader, last.plays[:at])] * bool(at))
                given, lacking = tuple(filter(None, own)), own.count(None)
            elif None in last.plays[-1]:
                return None
            elif len(last.plays) < 4:
                lacking = len(last.plays[0])
        deal = referee(self.rules, replace(self.facts, tricks=tricks, hands=()))
        trick = 1 + sum(len(each.plays) == 4 for each in tricks)
        return Turn(deal, trick, given, lacking) if deal.turn == seat else None
