"""Sorts a deal's facts into what can be relied on. Facts come from noisy readers, and may contradict each other."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from kozel_engine._cards import SEATS, Play, seat_after
from kozel_engine._facts import Holdings, TrickFacts

Held = dict[int, tuple[str, ...]]


class Move(NamedTuple):
    """One seat's play, and its place in the deal."""

    trick: int
    """From 1."""
    position: int
    """0 is the lead."""
    seat: int
    cards: Play


def moves_of(tricks: Sequence[TrickFacts]) -> list[Move]:
    return [
        Move(number, position, seat_after(trick.leader, position), cards)
        for number, trick in enumerate(tricks, 1)
        for position, cards in enumerate(trick.plays)
    ]


def squared(tricks: Sequence[TrickFacts], hand_size: int) -> tuple[TrickFacts, ...]:
    """The tricks that the hands allow, with an unseen card wherever one must have been played."""
    begun = [trick for trick in tricks if any(trick.plays)]
    kept, spent = [], 0
    for number, trick in enumerate(begun, 1):
        if spent < hand_size:
            kept.append(_squared(trick, is_last=number == len(begun)))
            spent += len(kept[-1].plays[0])
    return tuple(kept)


def _squared(trick: TrickFacts, is_last: bool) -> TrickFacts:
    sizes = set(map(len, trick.plays))
    count = min(len(trick.plays), 4) if is_last else 4
    if len(sizes) == 1 and len(trick.plays) == count:
        return trick
    plays = (*trick.plays, (), (), ())[:count]
    return TrickFacts(trick.leader, tuple((*play, *[None] * (max(sizes) - len(play))) for play in plays))


def cut_after(tricks: Sequence[TrickFacts], trick: int, position: int) -> tuple[TrickFacts, ...]:
    last = tricks[trick - 1]
    return (*tricks[: trick - 1], TrickFacts(last.leader, last.plays[: position + 1]))


def is_played_out(tricks: Sequence[TrickFacts], hand_size: int) -> bool:
    return sum(len(trick.plays[0]) for trick in tricks if len(trick.plays) == 4) >= hand_size


def cards_by_seat(moves: Sequence[Move]) -> dict[int, list[str | None]]:
    played: dict[int, list[str | None]] = {seat: [] for seat in SEATS}
    for move in moves:
        played[move.seat] += move.cards
    return played


def sound_hands(hands: Holdings, moves: Sequence[Move], hand_size: int) -> Held:
    """The known hands, less any that the play or another hand contradicts: a misread hand must accuse nobody."""
    if not hands:
        return {}
    played = cards_by_seat(moves)
    held = _by_seat(hands)
    claimed = {seat: {*held.get(seat, ()), *filter(None, played[seat])} for seat in SEATS}
    owners = Counter(card for cards in claimed.values() for card in cards)
    return {
        seat: cards
        for seat, cards in held.items()
        if len(claimed[seat]) <= hand_size and all(owners[card] == 1 for card in cards)
    }


def sound_shown(shown: Holdings, moves: Sequence[Move], hands: Mapping[int, Sequence[str]], hand_size: int) -> Held:
    """The shown cards that their seats can really have been left with."""
    if not shown:
        return {}
    played = cards_by_seat(moves)
    held = _by_seat(shown)
    times_met = Counter(card for cards in (*played.values(), *held.values()) for card in cards)
    dealt_to = {card: seat for seat, cards in hands.items() for card in cards}
    sound = {}
    for seat, cards in held.items():
        left = tuple(card for card in cards if times_met[card] == 1 and dealt_to.get(card, seat) == seat)
        whole_hand = {*hands.get(seat, ()), *filter(None, played[seat]), *left}
        if left and len(left) + len(played[seat]) <= hand_size and len(whole_hand) <= hand_size:
            sound[seat] = left
    return sound


def _by_seat(holdings: Holdings) -> Held:
    held: Held = {}
    for seat, cards in sorted(holdings, key=lambda holding: holding[0]):
        if cards:
            held[seat] = tuple(dict.fromkeys((*held.get(seat, ()), *cards)))
    return held


def unplaced(pack: Sequence[str], moves: Sequence[Move]) -> list[str]:
    """The cards of the pack that nobody was seen to play."""
    seen = {card for move in moves for card in move.cards}
    return [card for card in pack if card not in seen]


def eliminate(
    pack: Sequence[str], tricks: Sequence[TrickFacts], hands: Mapping[int, Sequence[str]]
) -> Iterator[tuple[int, str]]:
    """In a deal played out: each seat with one unseen card that only one card can be, and that card."""
    moves = moves_of(tricks)
    missing = unplaced(pack, moves)
    gaps = {seat: cards.count(None) for seat, cards in cards_by_seat(moves).items() if None in cards}
    if sum(gaps.values()) != len(missing):
        return
    for seat, hand in hands.items():
        own = [card for card in missing if card in hand]
        if len(own) == gaps.get(seat):
            missing = [card for card in missing if card not in own]
            if gaps.pop(seat) == 1:
                yield seat, own[0]
    if len(missing) == 1:
        yield next(iter(gaps)), missing[0]


def filled(tricks: Sequence[TrickFacts], found: Mapping[int, str]) -> tuple[TrickFacts, ...]:
    """The tricks with each seat's one unseen card put in its place."""

    def fill(seat: int, play: Play) -> Play:
        return tuple(card or found.get(seat) for card in play)

    return tuple(
        TrickFacts(trick.leader, tuple(fill(seat_after(trick.leader, at), play) for at, play in enumerate(trick.plays)))
        for trick in tricks
    )
