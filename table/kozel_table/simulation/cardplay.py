"""The cards of one simulated deal: who holds what, what he chooses to play, and the truth at the end."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import combinations
from random import Random

from kozel_engine import (
    CARDS,
    Claim,
    Deal,
    DealFacts,
    Rules,
    TrickFacts,
    card_points,
    is_lead,
    legal_plays,
    referee,
    seat_after,
    team_of,
)
from kozel_table.messages.inputs import SEATS

Play = tuple[str, ...]


class Cardplay:
    def __init__(self, rules: Rules, rng: Random, leader: int, *, scanned: bool, first_deal: bool = False) -> None:
        self.rules = rules
        self._rng = rng
        pack = rng.sample(rules.pack, len(rules.pack))
        self.hands = {seat: pack[seat - 1 :: 4] for seat in SEATS}
        known = tuple((seat, tuple(hand)) for seat, hand in self.hands.items()) if scanned else ()
        self.facts = DealFacts(leader, hands=known, first_deal=first_deal)
        self.on_table: list[Play] = []
        """The plays of the unfinished trick."""
        self.counts = True
        """False once the players play on after the deal's end."""
        self._leader = leader
        self._honest = True
        self._deal = referee(rules, self.facts)

    @property
    def over(self) -> bool:
        return self._deal.end != "open"

    @property
    def turn(self) -> int:
        """After a trick, its taker."""
        return seat_after(self._leader, len(self.on_table))

    @property
    def may_boast(self) -> bool:
        return self.rules.boasting and not self.facts.tricks

    @property
    def may_play_on(self) -> bool:
        # Cards played after the end could prove an earlier offence, and then there would be two truths.
        return self._deal.end == "catch" and self._honest

    @property
    def spares(self) -> dict[str, str]:
        """By suit, the card that shows a boast. A pack of 36 has none."""
        lowest_last = reversed(CARDS)
        return {card[-1]: card for card in lowest_last if card not in self.rules.pack}

    def sorted_hand(self, seat: int) -> list[str]:
        """Trumps first, and each suit from the top."""
        ranking = self._deal.ranking
        return sorted(self.hands[seat], key=lambda card: (ranking.suit[card], ranking.strength[card]), reverse=True)

    def longest_suit(self, seat: int) -> str:
        suits = [self._deal.ranking.suit[card] for card in self.hands[seat]]
        return max("CSHD", key=suits.count)

    def hand_lead_to(self, seat: int) -> None:
        self._leader = seat
        if not self.facts.tricks:
            self._judge(replace(self.facts, leader=seat))

    def boast(self, suit: str | None) -> None:
        self._judge(replace(self.facts, boaster=self.turn if suit else None, trump=suit))

    def claim(self) -> None:
        self._judge(replace(self.facts, ending=Claim(team_of(self.turn))))

    def play_on(self) -> None:
        self.counts = False
        self._judge(self.facts)

    def play(self, cards: Play) -> None:
        self._honest &= set(cards) in map(set, self.legal())
        self.hands[self.turn] = [card for card in self.hands[self.turn] if card not in cards]
        earlier = self.facts.tricks[:-1] if self.on_table else self.facts.tricks
        self.on_table.append(cards)
        self._judge(replace(self.facts, tricks=(*earlier, TrickFacts(self._leader, tuple(self.on_table)))))
        if len(self.on_table) == len(SEATS):
            self._leader = seat_after(self._leader, self._deal.ranking.best(self.on_table))
            self.on_table = []

    def fits(self, cards: Sequence[str]) -> bool:
        """Whether the seat on turn could put these down, legally or not."""
        if self.on_table:
            return len(cards) == len(self.on_table[0])
        return is_lead(self.rules, self._deal.ranking, cards)

    def legal(self) -> Sequence[Play]:
        hand = self.hands[self.turn]
        if self.turn == self._deal.turn:
            return legal_plays(self._deal, hand)
        plain = [card for card in hand if self._deal.ranking.suit[card] != "trumps"]
        return [(card,) for card in plain or hand]

    def illegal_play(self) -> Play | None:
        legal, count = self.legal(), len(self.on_table[0]) if self.on_table else 1
        illegal = [cards for cards in combinations(self.hands[self.turn], count) if cards not in legal]
        return self._rng.choice(illegal) if illegal else None

    def sensible_play(self) -> Play:
        """A family player's choice: mostly reasonable, now and then anything legal."""
        legal = self.legal()
        if not self.on_table:
            count = self._rng.choice([len(cards) for cards in legal if self._rng.random() < 1 / len(cards)])
            legal = [cards for cards in legal if len(cards) == count]
        cards = self._rng.choice(legal) if self._rng.random() < 0.4 else max(legal, key=self._worth)
        return tuple(self._rng.sample(cards, len(cards)))

    def rest_are_his(self) -> bool:
        """Whether the leader would take every remaining trick, with no catch and no offence left to find."""
        hand = self.hands[self.turn]
        others = [card for seat in SEATS if seat != self.turn for card in self.hands[seat]]
        unbeatable = not any(self._deal.ranking.beats(other, card) for card in hand for other in others)
        return unbeatable and len(hand) > 1 and self.counts and self._honest and "QC" not in others

    def truth(self, unread: str | None) -> Deal:
        """The deal as far as a table can know it: the engine finds an unread card only by elimination.

        If the deal ended for an offence that only the unread card shows, it is given as the players saw it.
        """
        tricks = tuple(
            TrickFacts(trick.leader, tuple(tuple(None if c == unread else c for c in play) for play in trick.plays))
            for trick in self.facts.tricks
        )
        known = referee(self.rules, replace(self.facts, tricks=tricks))
        return referee(self.rules, self.facts) if known.end == "open" else known

    def _worth(self, cards: Play) -> float:
        ranking = self._deal.ranking
        points, strength = sum(map(card_points, cards)), sum(ranking.strength[card] for card in cards)
        if not self.on_table:
            return strength if ranking.suit[cards[0]] != "trumps" else strength / 4
        best = ranking.best([*self.on_table, cards])
        ours = (len(self.on_table) - best) % 2 == 0
        return (30 + points if ours else -points) - strength / 2

    def _judge(self, facts: DealFacts) -> None:
        self.facts = facts
        self._deal = referee(self.rules if self.counts else replace(self.rules, catch="off"), facts)
