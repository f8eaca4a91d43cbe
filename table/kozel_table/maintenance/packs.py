"""A deck seen as packs of cards and control cards. Each change gives a new deck."""

from collections.abc import Sequence
from dataclasses import dataclass

from kozel_engine import CARDS
from kozel_table.base.jsondata import Json
from kozel_table.deck import Deck
from kozel_table.messages.inputs import CARD_CONTROLS
from kozel_table.messages.state import State

FIRST_PACK = "1"
"""Also the pack of every card for which the deck file names none."""
MOST_PACKS = 20


def cards_in_play(state: State) -> list[str]:
    """A pack is complete with these: the cards of this match's rules, and of the next one's."""
    return [
        card for card in CARDS if card in state.match.rules.pack or card in (state.next_rules or state.match.rules).pack
    ]


def spare_cards(state: State) -> list[str]:
    """The sixes or sevens that do not play. They show a boast, so they are enrolled if the house has them."""
    in_play = cards_in_play(state)
    return [card for card in CARDS if card[0] in "67" and card not in in_play]


@dataclass(frozen=True, slots=True)
class Packs:
    deck: Deck

    @classmethod
    def of(cls, deck: Deck | None) -> "Packs":
        return cls(deck if deck is not None else Deck({}))

    def pack_of(self, uid: str) -> str | None:
        """None for a control card or an unknown tag."""
        return (self.deck.packs.get(uid) or FIRST_PACK) if self.deck.tags.get(uid) in CARDS else None

    def names(self) -> list[str]:
        return list(dict.fromkeys(name for uid in self.deck.tags if (name := self.pack_of(uid))))

    def cards(self, pack: str) -> dict[str, str]:
        """By UID."""
        return {uid: card for uid, card in self.deck.tags.items() if self.pack_of(uid) == pack}

    def tags_of(self, entry: str, pack: str | None) -> set[str]:
        """Of one card of a pack, or (with no pack) of a control card."""
        return {uid for uid, held in self.deck.tags.items() if held == entry and self.pack_of(uid) == pack}

    def missing(self, pack: str, wanted: Sequence[str]) -> list[str]:
        enrolled = set(self.cards(pack).values())
        return [card for card in wanted if card not in enrolled]

    def controls(self) -> list[str]:
        return [verb for verb in CARD_CONTROLS if verb in self.deck.tags.values()]

    def next_name(self) -> str:
        return next(str(number) for number in range(1, len(self.names()) + 2) if str(number) not in self.names())

    def with_tag(self, uid: str, entry: str, pack: str | None) -> Deck:
        """The tag takes the place of those that this card had in this pack, or that this control card had."""
        kept = Packs(self.without(pack, entry)).deck
        packs = {other: name for other, name in kept.packs.items() if other != uid}
        return Deck({**kept.tags, uid: entry}, {**packs, uid: pack} if pack else packs)

    def without(self, pack: str | None, entry: str | None = None) -> Deck:
        """Less a whole pack, one of its cards, or (with no pack) a control card."""
        tags = {
            uid: held
            for uid, held in self.deck.tags.items()
            if not (self.pack_of(uid) == pack and entry in (None, held))
        }
        return Deck(tags, {uid: name for uid, name in self.deck.packs.items() if uid in tags})

    def to_json(self, state: State) -> Json:
        """No UID is in it. `missing` are cards in play, and `wanted` all that enrolment asks for."""
        in_play, spare = cards_in_play(state), spare_cards(state)
        packs = [
            {"name": name, "missing": self.missing(name, in_play), "missing_spare": self.missing(name, spare)}
            for name in self.names()
        ]
        wanted = [card for card in CARDS if card in in_play or card in spare]
        return {"packs": packs, "wanted": wanted, "controls": self.controls(), "next_pack": self.next_name()}
