"""Merges readings into appearances: one card on one pad, dropouts and all."""

import math
from bisect import bisect
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from operator import attrgetter

from kozel_table.messages.inputs import SEATS
from kozel_table.reading import model

PUT_DOWN_S = model.SPAN_EDGES_S[1]
"""A card that is read for this long did not just flash by."""
TWIN_S = 0.6
"""A card that two pads see within this time was put down once."""
_TAPPED = 2
"""The last span of a tap."""
_FIRM = 5
"""The first span for which a card that is taken back hardly ever lies."""
_MOST_VISITS, _PILE = 3, 3
_CROWD_S = 8.0
_HEAP, _HEAP_S = 9, 15.0
EPSILON_S = 1e-6
"""A timer must not miss its own moment through rounding."""
_start = attrgetter("start_t")


@dataclass(slots=True, eq=False)
class Appearance:
    seat: int
    card: str = field(repr=False)
    start_t: float
    lost_t: float | None = None
    """When the pad stopped seeing it; None while it does."""
    returns: int = 0
    """How many times in a row it has come back to this pad."""
    first_t: float = -math.inf
    """When it came, before those returns."""
    visits: int = 0
    """The same, with longer absences too."""
    known_t: float = -math.inf
    """When the first of those visits began."""
    just_lay: bool = False
    """It was put down on this pad before, and has only been away for a moment."""
    pile_gone: bool = False
    """It was last on this pad in a pile, which has since been taken off."""
    found: bool = False
    """It was there when its reader came back, so nobody knows when it came."""
    entered: bool = False
    """A person entered it on a phone, so it is a play, and of Kozel."""
    twinned: bool = False
    """Another pad caught the card at about the same time."""
    gathered: int = 0
    """If it lay: how many cards on other pads left together with it."""
    onto: frozenset[str] = field(default=frozenset(), repr=False)
    """The cards that its pad was reading when it came."""
    beside: "Appearance | None" = field(default=None, repr=False)
    """The last other card on its pad, until this one has been weighed."""
    before: tuple["Appearance", ...] = field(default=(), repr=False)
    """The card's last appearance on each pad, until this one has been weighed."""
    number: int = -1
    """Its place among those that the search has been given."""

    def length_s(self, now_t: float) -> float:
        return (now_t if self.lost_t is None else self.lost_t) - self.start_t + EPSILON_S

    def span(self, now_t: float) -> int:
        return bisect(model.SPAN_EDGES_S, self.length_s(now_t))

    def lay(self, now_t: float) -> bool:
        """For longer than a tap."""
        return self.span(now_t) > _TAPPED

    def is_firm(self, now_t: float) -> bool:
        """It lay for longer than a card that is taken back."""
        return self.span(now_t) >= _FIRM

    def flickers(self) -> bool:
        return self.returns > 1 or self.visits > _MOST_VISITS

    def is_restless(self) -> bool:
        return (self.just_lay and self.flickers()) or self.visits >= model.PILE_VISITS

    def pace_per_s(self) -> float:
        """How often it comes back, if it is a card of a pile."""
        return self.visits / (self.start_t - self.known_t + model.CLOCK_S) if self.visits >= model.PILE_VISITS else 0.0

    def away_s(self, now_t: float) -> float:
        return 0.0 if self.lost_t is None else now_t - self.lost_t

    def may_go_on(self, now_t: float) -> bool:
        return self.away_s(now_t) < (model.DROPOUT_S if self.length_s(now_t) >= PUT_DOWN_S else model.BLINK_S)


class Pads:
    """The latest appearance of each card on each pad, and which readers are out. Out means unknown, never empty."""

    def __init__(self, t: float, lying: Iterable[tuple[int, str]], out: Iterable[tuple[int, float]]) -> None:
        self.latest: dict[int, dict[str, Appearance]] = {seat: {} for seat in SEATS}
        """In the order in which they began."""
        self._on: dict[int, list[Appearance]] = {seat: [] for seat in SEATS}
        self.lifted: set[tuple[int, str]] = set()
        """The pad and face of cards that lay, longer than a tap, and have gone."""
        self._leaving: list[Appearance] = []
        self.out_since_t = dict(out)
        self.ever_out = set(self.out_since_t)
        self._cleared_t = dict.fromkeys(SEATS, -math.inf)
        """When each pad was last found to have lost a pile."""
        self._forgotten_t = dict.fromkeys(SEATS, -math.inf)
        """When the visits of each pad's cards were last forgotten."""
        self._heaped_t = dict.fromkeys(SEATS, -math.inf)
        """When each pad last showed more cards than a hand holds."""
        self._back_t = dict.fromkeys(SEATS, -math.inf)
        self._all_out_t = self._earliest_back_t()
        """Every reader has been out since any time before this."""
        for seat, card in lying:
            self.latest[seat][card] = known = Appearance(seat, card, t - model.LONGEST_WAIT_S, known_t=t)
            self._on[seat].append(known)

    def read(self, t: float, seat: int, cards: Collection[str]) -> Iterator[Appearance]:
        """Takes a reading, and yields the appearances that it starts, each before it becomes the latest."""
        if self.out_since_t.pop(seat, None) is not None:
            self._back_t[seat] = t
            self._all_out_t = self._earliest_back_t()
        latest = self.latest[seat]
        if cards and not self._on[seat] and len(latest) >= _PILE:
            last = [*latest.values()][-_PILE:]
            if all(model.PILE_GONE_S < seen.away_s(t) < last[-1].away_s(t) + model.PILE_GONE_S for seen in last):
                self._cleared_t[seat] = t
        for seen in self._on[seat]:
            if seen.card not in cards:
                seen.lost_t = t
                if seen.lay(t):
                    for other in self._leaving:
                        if other.seat != seat and other.lost_t and t - other.lost_t < model.TOGETHER_S:
                            seen.gathered, other.gathered = seen.gathered + 1, other.gathered + 1
                    self._leaving.append(seen)
        for card in cards:
            known = latest.get(card)
            # A card that had gone before a power cut has been away for longer than the game's clock shows.
            is_long_gone = known is not None and known.lost_t is not None and self.were_off(known.lost_t - EPSILON_S)
            if known and known.may_go_on(t) and not is_long_gone:
                known.lost_t, known.gathered = None, 0
                continue
            new = Appearance(seat, card, t, pile_gone=known is not None and known.start_t < self._cleared_t[seat])
            if known and not (new.pile_gone or is_long_gone) and known.away_s(t) < 4 * model.RESTLESS.median_s:
                new.returns = known.returns + 1
                new.just_lay = known.length_s(t) >= PUT_DOWN_S and known.away_s(t) < 2 * model.RESTLESS.median_s
            new.first_t = known.first_t if known and new.returns else t
            new.found = t - self._back_t[seat] < PUT_DOWN_S
            if known and known.away_s(t) < model.LONGEST_WAIT_S and known.start_t >= self._forgotten_t[seat]:
                new.visits = known.visits + 1
            new.known_t = known.known_t if known and new.visits else t
            new.onto = frozenset(seen.card for seen in self._on[seat] if seen.lost_t is None)
            new.beside = next((each for each in reversed(latest.values()) if each.card != card), None)
            new.before = () if is_long_gone else tuple(self.of_card(card))
            yield new
            new.before, new.beside = (), None
            self.lifted.discard((seat, card))
            latest.pop(card, None)
            latest[card] = new
            if self.has_heap(seat, t):
                self._heaped_t[seat] = t
        self._on[seat] = [latest[card] for card in cards]

    def forget_piles(self, t: float) -> None:
        """Once they have missed many turns between them, the cards of those that are away are new again."""
        missed = {}
        for seat, pad in self.latest.items():
            if piled := [seen for seen in pad.values() if seen.pace_per_s()]:
                missed[seat] = min(seen.away_s(t) for seen in piled) * sum(seen.pace_per_s() for seen in piled)
        if sum(missed.values()) > (model.PILE_MISSED if all(missed.values()) else model.PILE_MISSED_BESIDE_ONE):
            for seat in (seat for seat, turns in missed.items() if turns > 1):
                self._forgotten_t[seat] = t
                for seen in self.latest[seat].values():
                    seen.visits = seen.returns = 0

    def advance(self, t: float) -> None:
        if self._leaving:
            self.lifted.update(
                (seen.seat, seen.card)
                for seen in self._leaving
                if not seen.may_go_on(t + EPSILON_S) and seen.span(t) > _TAPPED + 1
            )
            self._leaving = [seen for seen in self._leaving if seen.lost_t and seen.may_go_on(t + EPSILON_S)]

    def lose_reader(self, t: float, seat: int) -> None:
        """What had been put down on its pad is taken to lie there still."""
        for seen in self._on[seat]:
            seen.lost_t = t if seen.length_s(t) < PUT_DOWN_S else None
        self._on[seat] = [seen for seen in self._on[seat] if seen.lost_t is None]
        self.out_since_t.setdefault(seat, t)
        self.ever_out.add(seat)
        self._all_out_t = self._earliest_back_t()

    def _earliest_back_t(self) -> float:
        return min(math.inf if seat in self.out_since_t else self._back_t[seat] for seat in SEATS)

    def was_out(self, seat: int, since_t: float) -> bool:
        return seat in self.out_since_t or self._back_t[seat] > since_t

    def were_off(self, since_t: float) -> bool:
        """As in a power cut, whose length the game's clock does not show."""
        return since_t < self._all_out_t

    def were_off_since_the_opening(self, first_trick_t: float) -> bool:
        """The deal's six or its first lead may have gone unseen."""
        return self.were_off(first_trick_t - model.OPENING_S)

    def users_of(self, pad: int, now_t: float, stand_in: Mapping[int, int]) -> list[int]:
        """The seats whose cards may be put on this pad."""
        if not (self.out_since_t or stand_in):
            return [pad]
        dead = (seat for seat, t in self.out_since_t.items() if now_t - t >= model.DEAD_AFTER_S)
        guests = [seat for seat, host in stand_in.items() if host == pad]
        return [pad, *guests, *(seat for seat in dead if (seat - pad) % 2 and seat not in stand_in)]

    def is_crowded(self, seat: int, now_t: float) -> bool:
        return self._is_showing(seat, _PILE, now_t - _CROWD_S, now_t)

    def has_pile(self, seat: int, now_t: float) -> bool:
        """Its cards hide each other by turns, which those of a hand that passes over it do not."""
        last = [*self.latest[seat].values()][-_PILE:]
        return self.is_crowded(seat, now_t) and any(seen.just_lay for seen in last)

    def has_heap(self, seat: int, now_t: float) -> bool:
        """It is showing more cards than a hand holds."""
        return self._is_showing(seat, _HEAP, now_t - _HEAP_S, now_t)

    def _is_showing(self, seat: int, cards: int, since_t: float, now_t: float) -> bool:
        last = [*self.latest[seat].values()][-cards:]
        return len(last) == cards and last[0].start_t > since_t and last[-1].away_s(now_t) < model.PILE_GONE_S

    def last_spare_t(self, pack: Collection[str]) -> float:
        """A deal's first lead comes after its boast."""
        spares = (seen for pad in self.latest.values() for card, seen in pad.items() if card not in pack)
        return max((seen.start_t for seen in spares), default=-math.inf)

    def homes(self, sightings: Iterable[Appearance], since_t: float) -> set[int]:
        """The seats in whose hands these sightings put a card. A pad that showed a heap says nothing of that."""
        return {each.seat for each in sightings if each.start_t > max(since_t, self._heaped_t[each.seat])}

    def held_by(self, seat: int, sightings: Iterable[Appearance], since_t: float, played_t: float) -> float:
        """How much likelier the seat is to have held a card until then, for where it was seen before it set out."""
        held = [e for e in sightings if played_t - e.start_t > (TWIN_S if e.seat == seat else model.CARRIED_S)]
        pads = self.homes(held, since_t)
        return len(SEATS) * (model.SEEN_AT_HOME if seat in pads else model.SEEN_ELSEWHERE) if pads else 1.0

    def of_card(self, card: str) -> list[Appearance]:
        return [pad[card] for pad in self.latest.values() if card in pad]

    def lying(self) -> Iterator[Appearance]:
        return (seen for pad in self._on.values() for seen in pad)

    def since(self, t: float, cards: Collection[str] | None = None) -> list[Appearance]:
        found = [seen for pad in self.latest.values() for seen in pad.values() if seen.start_t > t]
        return sorted(found if cards is None else [seen for seen in found if seen.card in cards], key=_start)
