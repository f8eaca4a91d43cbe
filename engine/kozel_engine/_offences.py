"""Finds offences, and says each in a sentence.

Nobody sees what a seat holds, but some plays say something about it. Short of the suit led, a play says "I have no
more of it". A trump lead without the right says "I have no plain card". Either way the seat *denies* some suits, and
a card of those suits that it plays later, or is known to hold, is the proof.
"""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from kozel_engine._cards import SUITS, Play, card_label
from kozel_engine._evidence import Move
from kozel_engine._ranking import TRUMPS, Ranking
from kozel_engine._rules import Rules
from kozel_engine._switches import Text

_SUIT_NAMES = {
    "C": Text("clubs", "трефы"),
    "S": Text("spades", "пики"),
    "H": Text("hearts", "червы"),
    "D": Text("diamonds", "бубны"),
    TRUMPS: Text("trumps", "козырь"),
}


class Proof(NamedTuple):
    """The later card that gave an offence away."""

    trick: int
    card: str


@dataclass(frozen=True, slots=True)
class Offence:
    kind: str
    """Either "revoke" or "trump-lead"."""
    seat: int
    trick: int
    cards: Play
    """The offending play."""
    suit: str
    """The suit not followed; "trumps" also for a trump lead."""
    led: int
    """How many cards of that suit were led."""
    proof: Proof | None
    """None where the seat's hand is the proof."""
    held: str | None = None
    """The card of that hand which proves it. None until the deal is over, as it is secret."""
    waived: bool = False

    def explain(self, name: str | None = None) -> Text:
        """One sentence that settles the argument, with the player's name if it is given."""
        return Text(self._english(name or f"Seat {self.seat}"), self._russian(name or f"Игрок {self.seat}"))

    def _english(self, who: str) -> str:
        play, suit = "+".join(map(card_label, self.cards)), _SUIT_NAMES[self.suit].en
        if self.kind == "revoke":
            count = {1: "", 2: "two "}.get(self.led, "three ")
            deed, then, unnamed = f"played {play} on {count}{suit} in trick {self.trick}", "then", f"a {suit[:-1]}"
        else:
            deed = f"led trumps ({play}) without the right in trick {self.trick}"
            then, unnamed = "then played the plain", "a plain card"
        if self.proof:
            return f"{who} {deed}, {then} {card_label(self.proof.card)} in trick {self.proof.trick}"
        return f"{who} {deed} while still holding {card_label(self.held) if self.held else unnamed}"

    def _russian(self, who: str) -> str:
        # The present tense fits a name of either gender.
        play, suit = "+".join(card_label(card, "ru") for card in self.cards), _SUIT_NAMES[self.suit].ru
        if self.kind == "revoke":
            several = (
                {2: "два козыря", 3: "три козыря"} if self.suit == TRUMPS else {2: f"две {suit}", 3: f"три {suit}"}
            )
            deed, then = f"кладёт {play} на {several.get(self.led, suit)} во взятке {self.trick}", "—"
            unnamed = "козырь" if self.suit == TRUMPS else "эта масть"
        else:
            deed = f"без права заходит с козыря ({play}) во взятке {self.trick}"
            then, unnamed = "кладёт простую карту", "простая карта"
        if self.proof:
            return f"{who} {deed}, а во взятке {self.proof.trick} {then} {card_label(self.proof.card, 'ru')}"
        return f"{who} {deed}, хотя на руках ещё есть {card_label(self.held, 'ru') if self.held else unnamed}"

    def to_json(self, name: str | None = None) -> dict[str, Any]:
        return {
            "kind": self.kind,
            "seat": self.seat,
            "trick": self.trick,
            "proof": self.proof._asdict() if self.proof else "hand",
            "suit": self.suit,
            "cards": list(self.cards),
            "waived": self.waived,
            "text": self.explain(name).to_json(),
            **({"held": self.held} if self.held else {}),
        }


def denied_suits(rules: Rules, ranking: Ranking, lead: Play, answer: Play) -> list[str]:
    """The suits of which an answer has fewer cards than it owes, even if its unseen cards are of them."""
    if len(lead) > 1 and rules.answer == "free":
        return []
    suit = ranking.suit
    led = [suit[card] for card in lead if card]
    given = [suit[card] for card in answer if card]
    if led == given:
        return []
    unseen = len(answer) - len(given)
    return [each for each in dict.fromkeys(led) if given.count(each) + unseen < led.count(each)]


@dataclass(frozen=True, slots=True)
class Inquiry:
    """The evidence of one deal. In `moves`, a card found by elimination counts as unseen."""

    rules: Rules
    ranking: Ranking
    moves: Sequence[Move]
    may_lead_trumps: Callable[[int], bool]
    hands: Mapping[int, Sequence[str]]
    shown: Mapping[int, Sequence[str]]
    waived: Collection[tuple[int, int]]

    def offences(self) -> list[tuple[Offence, Move]]:
        """Each proven offence in the order of the offending plays, with the move at which it was proven."""
        found = []
        lead: Play = ()
        for index, move in enumerate(self.moves):
            if move.position == 0:
                lead = move.cards
                denied = self._denied_by_lead(move)
            else:
                denied = denied_suits(self.rules, self.ranking, lead, move.cards)
            if denied and (proven := self._prove(index, denied)):
                found.append((self._offence(move, lead, *proven), proven[1]))
        return found

    def _denied_by_lead(self, move: Move) -> Sequence[str]:
        has_trump = any(card and self.ranking.suit[card] == TRUMPS for card in move.cards)
        return SUITS if has_trump and not self.may_lead_trumps(move.seat) else ()

    def _prove(self, index: int, denied: Sequence[str]) -> tuple[str, Move] | None:
        """The proving card, and the move that gave it away: the offending one itself if a hand is the proof."""
        move, suit = self.moves[index], self.ranking.suit
        if held := self._surely_held(index, denied):
            return held, move
        for later in self.moves[index + 1 :]:
            if later.seat == move.seat:
                for card in later.cards:
                    if card and suit[card] in denied:
                        return card, later
        return next(((card, move) for card in self.shown.get(move.seat, ()) if suit[card] in denied), None)

    def _surely_held(self, index: int, denied: Sequence[str]) -> str | None:
        seat = self.moves[index].seat
        if seat not in self.hands:
            return None
        gone = [card for move in self.moves[: index + 1] if move.seat == seat for card in move.cards]
        left = [card for card in self.hands[seat] if card not in gone and self.ranking.suit[card] in denied]
        # Each unseen card that the seat has played may have been one of these.
        if len(left) <= gone.count(None):
            return None
        met_later = {card for move in self.moves[index + 1 :] for card in move.cards}
        return next((card for card in left if card in met_later), left[0])

    def _offence(self, move: Move, lead: Play, card: str, proven_by: Move) -> Offence:
        suit = self.ranking.suit[card] if move.position else TRUMPS
        by_hand = proven_by is move
        return Offence(
            kind="revoke" if move.position else "trump-lead",
            seat=move.seat,
            trick=move.trick,
            cards=move.cards,
            suit=suit,
            led=sum(1 for each in lead if each and self.ranking.suit[each] == suit),
            proof=None if by_hand else Proof(proven_by.trick, card),
            held=card if by_hand else None,
            waived=(move.seat, move.trick) in self.waived,
        )
