"""How well the table has been reading, counted from the finished deals of stored or replayed matches."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from kozel_engine import CARDS, Rules, seat_after
from kozel_table.base.jsondata import Json
from kozel_table.messages.inputs import SEATS
from kozel_table.storage import matches
from kozel_table.storage.schema import FILE_NAME, explained, snapshot

MATCHES_COUNTED = 20


@dataclass(frozen=True, slots=True)
class PlayedCard:
    seat: int
    card: str | None
    """None where nobody knows which it was."""
    read: bool


@dataclass(frozen=True, slots=True)
class CountedDeal:
    played: tuple[PlayedCard, ...]
    unplaced: tuple[str, ...]
    """Cards that were certainly played, and that stand in `played` as None."""
    asked: bool
    corrected: bool

    def cards(self) -> Iterator[tuple[str, bool, set[int]]]:
        """Each card that is known to have been played, whether it was read, and the seats that it may have been at."""
        yield from ((each.card, each.read, {each.seat}) for each in self.played if each.card)
        yield from ((card, False, {each.seat for each in self.played if not each.card}) for card in self.unplaced)


@dataclass(frozen=True, slots=True)
class Report:
    matches: int
    deals: Sequence[CountedDeal]
    """Oldest first."""

    def at_seat(self, seat: int) -> list[PlayedCard]:
        return [each for deal in self.deals for each in deal.played if each.seat == seat]

    def to_json(self) -> Json:
        played = Counter(card for deal in self.deals for card, _, _ in deal.cards())
        unread = Counter(card for deal in self.deals for card, read, _ in deal.cards() if not read)
        cards = sorted((card for card in CARDS if played[card]), key=lambda card: -unread[card])
        return {
            "matches": self.matches,
            "deals": len(self.deals),
            "asked": sum(deal.asked for deal in self.deals),
            "corrected": sum(deal.corrected for deal in self.deals),
            "seats": [self._seat_json(seat) for seat in SEATS],
            "cards": [{"card": card, "played": played[card], "unread": unread[card]} for card in cards],
        }

    def _seat_json(self, seat: int) -> Json:
        played = self.at_seat(seat)
        unread = [each.card for each in played if not each.read]
        return {"seat": seat, "played": len(played), "unread": len(unread), "unread_cards": unread}


def report_of(match_objects: Iterable[Json]) -> Report:
    """Oldest first. A deal under way is left out, so nothing here depends on a card in a hand."""
    counted = [[_counted(deal, match) for deal in match["deals"] if deal["end"] != "open"] for match in match_objects]
    return Report(sum(map(bool, counted)), [deal for deals in counted for deal in deals])


def stored_report(data: Path) -> Report:
    """It blocks, and raises Failure if the history cannot be read."""
    with explained(data), snapshot(data / FILE_NAME) as db:
        records = [matches.get(db, row["id"]) for row in matches.page(db, None, MATCHES_COUNTED)["matches"]]
    return report_of(record.match for record in reversed(records) if record)


def _counted(deal: Json, match: Json) -> CountedDeal:
    helped = deal.get("helped", {})
    not_read = {None, *deal.get("inferred", ()), *helped.get("cards", ())}
    played = [
        PlayedCard(seat_after(trick["leader"], position), card, card not in not_read)
        for trick in deal["tricks"]
        for position, cards in enumerate(trick["plays"])
        for card in cards
    ]
    pack, known = Rules.from_json(match["rules"]).pack, {each.card for each in played}
    # Version 0.1 kept no note of its questions, but left a deal unsure only while one was open.
    asked = helped.get("asked", False) if "questions" in match else not deal["sure"]
    return CountedDeal(
        played=tuple(each for each in played if each.seat not in match.get("bots", ())),
        unplaced=tuple(card for card in pack if card not in known) if len(played) == len(pack) else (),
        asked=asked,
        corrected=helped.get("corrected", False) or deal["end"] == "typed",
    )
