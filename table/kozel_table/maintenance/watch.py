"""Learns from ordinary play how well each pad and each tag reads. No I/O and no clock.

Only cards that were played in public count, and only once their deal is over. So what it tells never depends on a
card in a hand, or on when one came near a pad.
"""

import statistics
from collections import Counter, deque
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from kozel_drivers.pad import DROPOUT_S
from kozel_table.maintenance.packs import Packs
from kozel_table.messages.inputs import SEATS

SHORTEST_LIE_S = 1.0
"""A tap is over too soon to show a dropout."""
TOGETHER_S = 0.3
PLAYS_JUDGED = 6
POOR_PLAYS_FOR_WORN = 4
POOR_PLAY = 0.7
FEWEST_PLAYS_FOR_A_PAD = 6
CROSS_TALK_SHARE = 0.3
CARDS_ELSEWHERE_FOR_DEAF = 6


@dataclass(slots=True)
class _Stay:
    """One tag on one pad, through its dropouts."""

    first_s: float
    left_s: float | None = None
    absent_s: float = 0.0
    also_at: set[int] = field(default_factory=set)

    def length_s(self, now_s: float) -> float:
        return (now_s if self.left_s is None else self.left_s) - self.first_s


class Watch:
    def __init__(self, worn: Iterable[str] = ()) -> None:
        self._pads: dict[int, tuple[str, ...]] = dict.fromkeys(SEATS, ())
        self._stays: dict[tuple[int, str], _Stay] = {}
        self._played: dict[str, tuple[int, dict[str, _Stay]]] = {}
        self._was_out: set[int] = set()
        self._elsewhere: dict[int, Counter[int]] = {seat: Counter() for seat in SEATS}
        self._poor = {uid: deque([True] * PLAYS_JUDGED, PLAYS_JUDGED) for uid in worn}
        self._rates: dict[int, deque[float]] = {seat: deque(maxlen=32) for seat in SEATS}
        self._echoes: dict[int, deque[set[int]]] = {seat: deque(maxlen=32) for seat in SEATS}

    def on_tags(self, now_s: float, seat: int, tags: tuple[str, ...] | None, deck: Mapping[str, str]) -> None:
        if tags is None:
            self._was_out.add(seat)
            self._elsewhere[seat].clear()
        before, after = self._pads[seat], tuple(uid for uid in tags or () if uid in deck)
        self._pads[seat] = after
        for uid in before:
            if uid not in after:
                self._stays[seat, uid].left_s = now_s
        for uid in after:
            if uid not in before:
                self._arrive(now_s, seat, uid)

    def on_play(self, seat: int, cards: Iterable[str], deck: Mapping[str, str]) -> None:
        for card in cards:
            stays = {uid: stay for (at, uid), stay in self._stays.items() if at == seat and deck.get(uid) == card}
            self._played[card] = (seat, stays)

    def on_deal_end(self, now_s: float, packs: Packs) -> None:
        in_use = Counter(packs.pack_of(uid) for _, stays in self._played.values() for uid in stays)
        pack = next((name for name, _ in in_use.most_common(1)), None)
        for seat in set(SEATS) - self._was_out:
            self._judge(now_s, seat, packs.cards(pack) if pack else {})
        self._played.clear()
        self._was_out.clear()
        self._stays = {(seat, uid): stay for (seat, uid), stay in self._stays.items() if uid in self._pads[seat]}
        self._poor = {uid: plays for uid, plays in self._poor.items() if uid in packs.deck.tags}

    def worn(self) -> set[str]:
        return {uid for uid, plays in self._poor.items() if sum(plays) >= POOR_PLAYS_FOR_WORN}

    def read_rate(self, seat: int) -> float | None:
        rates = self._rates[seat]
        return statistics.fmean(rates) if len(rates) >= FEWEST_PLAYS_FOR_A_PAD else None

    def cross_talk(self, seat: int) -> list[int]:
        """The other seats that often read this seat's plays."""
        echoes = self._echoes[seat]
        counts = Counter(other for others in echoes for other in others)
        often = max(FEWEST_PLAYS_FOR_A_PAD, CROSS_TALK_SHARE * len(echoes))
        return sorted(other for other, count in counts.items() if count >= often)

    def is_deaf(self, seat: int) -> bool:
        """Two other seats have each read a handful of cards since this one read any."""
        return sum(count >= CARDS_ELSEWHERE_FOR_DEAF for count in self._elsewhere[seat].values()) >= 2

    def forget_seats(self) -> None:
        """Cards shown for an enrolment or a test say nothing about the pads that were not used."""
        for counts in self._elsewhere.values():
            counts.clear()

    def _arrive(self, now_s: float, seat: int, uid: str) -> None:
        stay = self._stays.get((seat, uid))
        if stay and stay.left_s is not None and now_s - stay.left_s <= DROPOUT_S:
            stay.absent_s, stay.left_s = stay.absent_s + now_s - stay.left_s, None
            return
        stay = self._stays[seat, uid] = _Stay(now_s)
        self._elsewhere[seat].clear()
        for other in SEATS:
            self._elsewhere[other][seat] += other != seat
            twin = self._stays.get((other, uid))
            if other != seat and twin and twin.left_s is None and now_s - twin.first_s <= TOGETHER_S:
                stay.also_at.add(other)
                twin.also_at.add(seat)

    def _judge(self, now_s: float, seat: int, pack: Mapping[str, str]) -> None:
        plays = {card: stays for card, (at, stays) in self._played.items() if at == seat}
        stays = {uid: stay for found in plays.values() for uid, stay in found.items()}
        self._echoes[seat].extend(stay.also_at for stay in stays.values())
        lain = {uid: stay for uid, stay in stays.items() if stay.length_s(now_s) >= SHORTEST_LIE_S}
        rates = {uid: 1 - stay.absent_s / stay.length_s(now_s) for uid, stay in lain.items()}
        self._rates[seat].extend(rates.values())
        unread = {uid: 0.0 for uid, card in pack.items() if card in plays and not plays[card]}
        # On a pad that reads everything badly, the tag is not to blame.
        if len(stays) > 2 * len(unread) and (not rates or statistics.median_high(rates.values()) > POOR_PLAY):
            for uid, rate in {**rates, **unread}.items():
                self._poor.setdefault(uid, deque(maxlen=PLAYS_JUDGED)).append(rate < POOR_PLAY)
