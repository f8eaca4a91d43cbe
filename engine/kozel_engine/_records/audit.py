"""Holds a written deal against what can happen at a table. Each fault is a (line, message)."""

from collections.abc import Iterator

from kozel_engine._cards import SEATS, look_alike_hint, seat_after
from kozel_engine._deal import Deal
from kozel_engine._playing import outside_pack, shape_fault
from kozel_engine._records import UNSEEN
from kozel_engine._records.draft import DealDraft, WrittenCards, WrittenTrick

Faults = Iterator[tuple[int, str]]

_WHY_IT_ENDED = {"played": "all {} cards were played", "catch": "Q♣ was caught", "offence": "an offence was proven"}


class Audit:
    """Looks only at the plays that count: those after a catch on the same line are left out."""

    def __init__(self, draft: DealDraft, deal: Deal) -> None:
        self.draft = draft
        self.deal = deal
        self.pack = frozenset(deal.rules.pack)
        self.dealt: dict[str, tuple[int, int, str]] = {}
        """For each card of a known hand: its seat, line and spelling."""
        self.met: dict[str, tuple[int, str]] = {}
        """For each card played or shown: its line and spelling."""
        self.left = dict.fromkeys(SEATS, deal.rules.hand_size)
        self.unknown_left = {seat: hand.cards.count(None) for seat, hand in draft.hands.items()}

    def faults(self) -> Faults:
        yield from self._opening()
        for seat, hand in self.draft.hands.items():
            yield from self._hand(seat, hand)
        in_play = [fault for index in range(len(self.deal.tricks)) for fault in self._trick(index)]
        yield from in_play
        # Takers and endings worked out from impossible cards would only add confusion.
        first_bad_line = min((line for line, _ in in_play), default=None)
        yield from (fault for fault in self._leaders() if first_bad_line is None or fault[0] <= first_bad_line)
        if not in_play:
            yield from self._after_the_end()
            yield from self._waivers()

    def _opening(self) -> Faults:
        draft, leader = self.draft, self.deal.leader
        if draft.boaster and not self.deal.rules.boasting:
            yield draft.once["boast"], "These rules have no boasting. Remove the line, or `set boasting true`."
        elif draft.boaster and draft.boaster != leader and not draft.tricks[0].stood:
            remedy = f"If it led out of turn and the lead stood, begin line {draft.tricks[0].line} with `{leader}!:`."
            yield draft.once["boast"], f"Only the first leader may boast, and that is seat {leader}. {remedy}"
        if draft.leader not in (None, leader):
            yield draft.once["leader"], f"Seat {leader} leads this deal. Correct this line, or remove it."

    def _hand(self, seat: int, hand: WrittenCards) -> Faults:
        for card, spelling in zip(hand.cards, hand.spellings, strict=True):
            if card is None:
                continue
            if card not in self.pack:
                yield hand.line, outside_pack(self.deal.rules, card)
            if card in self.dealt:
                _, line, earlier = self.dealt[card]
                hint = look_alike_hint(spelling, earlier)
                yield hand.line, f"{card} is dealt twice: here and on line {line}. Correct one of them.{hint}"
            self.dealt.setdefault(card, (seat, hand.line, spelling))

    def _trick(self, index: int) -> Faults:
        written, rules, ranking = self.draft.tricks[index], self.deal.rules, self.deal.ranking
        counted = len(self.deal.tricks[index].plays)
        plays = written.facts.plays[:counted]
        for position, (cards, word) in enumerate(zip(plays, written.spellings, strict=False)):
            seat = seat_after(written.facts.leader, position)
            if fault := shape_fault(rules, ranking, plays[0] if position else (), cards, self.left[seat]):
                spelled = "+".join(card or UNSEEN for card in cards[:4]) + "…" * (len(cards) > 4)
                yield written.line, f"Seat {seat} cannot {'play' if position else 'lead'} {spelled}: {fault}"
                if not position:
                    return
            self.left[seat] -= len(cards)
            for card, spelling in zip(cards, word.split("+"), strict=True):
                if card and (fault := self._meet(seat, card, written.line, spelling.strip("()"))):
                    yield written.line, fault
        if len(plays) < counted:
            remedy = f"Add the rest, with {UNSEEN} for a card that nobody saw."
            yield written.line, f"The trick has only {len(plays)} of its four plays, yet another follows. {remedy}"

    def _meet(self, seat: int, card: str, line: int, spelling: str) -> str | None:
        """Notes that a seat had this card, or says why it cannot have."""
        if card not in self.pack:
            return outside_pack(self.deal.rules, card)
        if card in self.met:
            first, earlier = self.met[card]
            where = "on this line" if first == line else f"here and on line {first}"
            return f"{card} is played twice, {where}. Correct one of them.{look_alike_hint(spelling, earlier)}"
        self.met[card] = line, spelling
        if card in self.dealt:
            holder, hand_line, _ = self.dealt[card]
            if holder != seat:
                whose = f"seat {holder}'s hand (line {hand_line}), not in seat {seat}'s"
                return f"{card} is in {whose}. Correct the card or the hand.{look_alike_hint(spelling)}"
        elif seat in self.unknown_left:
            self.unknown_left[seat] -= 1
            if self.unknown_left[seat] < 0:
                whose = f"seat {seat}'s hand (line {self.draft.hands[seat].line})"
                return f"{card} is not in {whose}. Correct the card or the hand.{look_alike_hint(spelling)}"
        return None

    def _leaders(self) -> Faults:
        for earlier, trick, written in zip(self.deal.tricks, self.deal.tricks[1:], self.draft.tricks[1:], strict=False):
            if trick.wrong_lead and not written.stood:
                yield written.line, _wrong_leader(earlier.winner, written)

    def _after_the_end(self) -> Faults:
        draft, deal = self.draft, self.deal
        why = _WHY_IT_ENDED.get(deal.end, "the rules ended it").format(len(self.pack))
        if late := draft.tricks[len(deal.tricks) :]:
            last = draft.tricks[len(deal.tricks) - 1].line
            yield (
                late[0].line,
                f"The deal ended on line {last}, where {why}. Remove this trick, or put `deal` above it.",
            )
        elif draft.ending and deal.end in _WHY_IT_ENDED:
            yield draft.once["ending"], f"The deal had already ended, as {why}. Remove this line."
        for seat, shown in draft.shown.items():
            yield from ((shown.line, fault) for fault in self._shown(seat, shown))

    def _shown(self, seat: int, shown: WrittenCards) -> Iterator[str]:
        if self.deal.end == "open":
            yield "Hands are shown once a deal has ended, and this one has not. For a known hand, write `hand`."
        elif len(shown.cards) > self.left[seat]:
            yield f"Seat {seat} had {self.left[seat]} cards left. Give only those that it did not play."
        else:
            for card, spelling in zip(shown.cards, shown.spellings, strict=True):
                if card and (fault := self._meet(seat, card, shown.line, spelling)):
                    yield fault.replace("is played twice", "appears twice")

    def _waivers(self) -> Faults:
        proven = [(offence.seat, offence.trick) for offence in self.deal.offences]
        for (seat, trick), line in self.draft.waived.items():
            if (seat, trick) not in proven and self.deal.end != "misdeal":
                others = " or ".join(f"`waive {seat} {trick}`" for seat, trick in proven)
                remedy = f"Did you mean {others}?" if others else "Remove the line."
                yield line, f"No offence by seat {seat} in trick {trick} is proven. {remedy}"


def _wrong_leader(taker: int | None, written: WrittenTrick) -> str:
    leader = written.facts.leader
    return (
        f"Seat {taker} took the trick before, so seat {taker} leads, not seat {leader}. "
        f"Correct the seat or the cards. If the wrong lead stood, write `{leader}!:`."
    )
