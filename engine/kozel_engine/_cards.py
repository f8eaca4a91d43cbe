"""Cards, seats and teams. A card is its canonical text, such as "10H"."""

from typing import NamedTuple

from kozel_engine._errors import UnreadableCard, quoted

RANKS = ("6", "7", "8", "9", "10", "J", "Q", "K", "A")
SUITS = ("C", "S", "H", "D")
CARDS = tuple(rank + suit for suit in SUITS for rank in RANKS)
SEATS = (1, 2, 3, 4)
TEAMS = ("A", "B")
PACK_POINTS = 120
POINTS = {card: {"A": 11, "10": 10, "K": 4, "Q": 3, "J": 2}.get(card[:-1], 0) for card in CARDS}

Play = tuple[str | None, ...]
"""One seat's cards in a trick, in the order put down. None is a card that was not seen."""

_RUSSIAN_RANKS = {"J": "В", "Q": "Д", "K": "К", "A": "Т"}
_SYMBOLS = dict(zip(SUITS, "♣♠♥♦", strict=True))
# Cyrillic А, С and Н, and Latin B, are here because they look like the other alphabet's letters and mean nothing else.
_RANK_SPELLINGS = {rank: rank for rank in RANKS} | {v: k for k, v in _RUSSIAN_RANKS.items()}
_RANK_SPELLINGS |= {"T": "10", "А": "A", "B": "J"}
_SUIT_SPELLINGS = {
    spelling: suit
    for suit, spellings in zip(SUITS, ("C♣♧ТС", "S♠♤П", "H♥♡❤ЧН", "D♦♢Б"), strict=True)
    for spelling in spellings
}
_SPELLINGS = {r + s: rank + suit for r, rank in _RANK_SPELLINGS.items() for s, suit in _SUIT_SPELLINGS.items()}
_SUIT_WORDS = {
    word: suit
    for suit, words in zip(
        SUITS, ("CLUBS ТРЕФЫ КРЕСТИ", "SPADES ПИКИ", "HEARTS ЧЕРВЫ ЧЕРВИ", "DIAMONDS БУБНЫ БУБИ"), strict=True
    )
    for word in words.split()
}


class Score(NamedTuple):
    """A number for each team: points or pairs."""

    A: int = 0
    B: int = 0

    def of(self, team: str) -> int:
        return self.A if team == "A" else self.B

    def plus(self, team: str, amount: int) -> "Score":
        return Score(self.A + amount, self.B) if team == "A" else Score(self.A, self.B + amount)

    def to_json(self) -> dict[str, int]:
        return {"A": self.A, "B": self.B}


def _bare(text: str) -> str:
    """Without the invisible selectors that make a suit symbol an emoji."""
    return text.strip().replace("\ufe0f", "").replace("\ufe0e", "").upper()


def parse_card(text: str) -> str:
    """The canonical card for any spelling: "10h", "T♥" and "10ч" are all "10H"."""
    card = _SPELLINGS.get(text) or _SPELLINGS.get(_bare(text))
    if card is None:
        raise UnreadableCard(
            f"{quoted(text)} is not a card. Write the rank (6 7 8 9 10 J Q K A), then the suit (C S H D), as in 10H."
        )
    return card


def parse_suit(text: str) -> str:
    """The suit's letter for its letter, symbol or name, in English or Russian."""
    suit = _SUIT_SPELLINGS.get(_bare(text)) or _SUIT_WORDS.get(_bare(text))
    if suit is None:
        raise UnreadableCard(f"{quoted(text)} is not a suit. Write C, S, H or D.")
    return suit


def look_alike_hint(*spellings: str) -> str:
    """A sentence for the error about a doubled card, if one of its spellings may be the wrong T. Else empty."""
    if any(_bare(spelling)[:1] in ("T", "Т") for spelling in spellings):
        return " Latin T (the ten) and Cyrillic Т (the ace) look alike: write 10 or A instead."
    return ""


def card_points(card: str) -> int:
    return POINTS[card]


def card_label(card: str | None, language: str = "en") -> str:
    """The card as it is printed: "Q♣", or "Д♣" for "ru". An unseen card is "?"."""
    if card is None:
        return "?"
    rank = card[:-1]
    return (_RUSSIAN_RANKS.get(rank, rank) if language == "ru" else rank) + _SYMBOLS[card[-1]]


def team_of(seat: int) -> str:
    return "A" if seat % 2 else "B"


def other_team(team: str) -> str:
    return "B" if team == "A" else "A"


def seat_after(seat: int, steps: int = 1) -> int:
    """The seat that many places clockwise."""
    return (seat + steps - 1) % 4 + 1
