"""Playing a deal forward, for bots: what a hand may play, and the deal after it has."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import combinations

from kozel_engine._cards import Play, parse_card
from kozel_engine._deal import Deal
from kozel_engine._errors import IllegalPlay
from kozel_engine._evidence import cards_by_seat, moves_of
from kozel_engine._facts import TrickFacts
from kozel_engine._offences import denied_suits
from kozel_engine._ranking import LONGEST_LEAD, TRUMPS, Ranking, is_lead
from kozel_engine._referee import referee
from kozel_engine._rules import Rules


def legal_plays(deal: Deal, hand: Iterable[str]) -> tuple[tuple[str, ...], ...]:
    """Every play that the seat on turn can make from `hand` with no offence. Cards already played are ignored."""
    seat = deal.turn
    if seat is None:
        return ()
    gone = {card for trick in deal.tricks for cards in trick.plays for card in cards}
    held = [card for card in dict.fromkeys(map(parse_card, hand)) if card not in gone]
    lead = _lead_on_table(deal)
    return tuple(_answers(deal, lead, held) if lead else _leads(deal, seat, held))


def _lead_on_table(deal: Deal) -> Play:
    return deal.tricks[-1].plays[0] if deal.tricks and len(deal.tricks[-1].plays) < 4 else ()


def _leads(deal: Deal, seat: int, held: Sequence[str]) -> Iterator[tuple[str, ...]]:
    ranking = deal.ranking
    plain = {card for card in held if ranking.suit[card] != TRUMPS}
    has_right = deal.may_lead_trumps(seat)
    for size in range(1, 2 if deal.rules.lead == "single" else LONGEST_LEAD + 1):
        for cards in combinations(held, size):
            if is_lead(deal.rules, ranking, cards) and (has_right or plain.issuperset(cards) or plain.issubset(cards)):
                yield cards


def _answers(deal: Deal, lead: Play, held: Sequence[str]) -> Iterator[tuple[str, ...]]:
    ranking = deal.ranking
    for cards in combinations(held, len(lead)):
        denied = denied_suits(deal.rules, ranking, lead, cards)
        if not any(ranking.suit[card] in denied for card in held if card not in cards):
            yield cards


def play(deal: Deal, cards: str | Iterable[str]) -> Deal:
    """The deal after the seat on turn has played. An offence is allowed, as at a table, and the referee finds it."""
    chosen = tuple(map(parse_card, [cards] if isinstance(cards, str) else cards))
    seat, lead = deal.turn, _lead_on_table(deal)
    if seat is None:
        raise IllegalPlay("It is nobody's turn: the deal is over, or the last trick's taker is not known.")
    tricks = [TrickFacts(trick.leader, trick.plays) for trick in deal.tricks]
    if fault := next(_faults(deal, seat, chosen, tricks), None):
        table = " ".join("+".join(card or "?" for card in each) for each in tricks[-1].plays) if lead else "no cards"
        raise IllegalPlay(f"Seat {seat} cannot play {'+'.join(chosen) or 'nothing'} on {table}: {fault}")
    last = tricks.pop() if lead else TrickFacts(seat, ())
    return referee(deal.rules, replace(deal.facts, tricks=(*tricks, TrickFacts(last.leader, (*last.plays, chosen)))))


def _faults(deal: Deal, seat: int, cards: tuple[str, ...], tricks: Sequence[TrickFacts]) -> Iterator[str]:
    played = cards_by_seat(moves_of(tricks))
    hands, hand_size = dict(deal.hands), deal.rules.hand_size
    for card in cards:
        if card not in deal.rules.pack:
            yield outside_pack(deal.rules, card)
        if cards.count(card) > 1 or any(card in each for each in played.values()):
            yield f"{card} would be played twice."
        holder = next((each for each, hand in hands.items() if card in hand), None)
        if holder != seat and (holder or len(hands.get(seat, ())) == hand_size):
            yield f"{card} is not in its hand."
    if fault := shape_fault(deal.rules, deal.ranking, _lead_on_table(deal), cards, hand_size - len(played[seat])):
        yield fault


def outside_pack(rules: Rules, card: str) -> str:
    remedy = {"9": "set pack to 28 or more", "8": "set pack to 32 or more"}.get(card[0], f"set shamok to {card[0]}C")
    return f"{card} is not in the pack, as the {card[0]}s are spare. Correct the card, or {remedy}."


def shape_fault(rules: Rules, ranking: Ranking, lead: Play, cards: Play, cards_left: int) -> str | None:
    """Why no seat could put these cards down together, if none could. `lead` is empty for the lead itself."""
    if lead:
        return (
            None if len(cards) == len(lead) else f"each seat plays as many cards as the leader, which is {len(lead)}."
        )
    if is_lead(rules, ranking, cards):
        return None if len(cards) <= cards_left else f"each seat has only {cards_left} left to play."
    if rules.lead == "single":
        return "a lead is one card. For leads of several cards, set lead to suit or suit-or-rank."
    also = ", or of one rank" if rules.lead == "suit-or-rank" else ""
    return f"a lead is one to three cards of one suit (trumps count as one){also}."
