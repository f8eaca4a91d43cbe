"""A deck seen as packs of 36 cards and control cards. Each change gives a new deck."""

from dataclasses import dataclass

from kozel_engine import CARDS, Rules
from kozel_table.base.jsondata import Json
from kozel_table.deck import Deck
from kozel_table.messages.inputs import CONTROLS

FIRST_PACK = "1"
"""Also the pack of every card for which the deck file names none."""
MOST_PACKS = 20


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

    def missing(self, pack: str) -> list[str]:
        enrolled = set(self.cards(pack).values())
        return [card for card in CARDS if card not in enrolled]

    def playable(self, pack: str, rules: Rules) -> bool:
        return not set(self.missing(pack)) & set(rules.pack)

    def controls(self) -> list[str]:
        return [verb for verb in CONTROLS if verb in self.deck.tags.values()]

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

    def to_json(self) -> Json:
        """No UID is in it."""
        packs = [{"name": name, "missing": self.missing(name)} for name in self.names()]
        return {"packs": packs, "controls": self.controls(), "next_pack": self.next_name()}
