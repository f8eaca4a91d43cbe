"""Changes to a deal's facts."""

from dataclasses import replace

from kozel_engine import DealFacts, Rules, TrickFacts, referee, seat_after
from kozel_table.messages.replies import Refusal


def as_read(facts: DealFacts) -> DealFacts:
    """Without how the table took it to end, and without the cards that it only worked out."""
    unread = facts.inferred | facts.guessed
    tricks = tuple(
        TrickFacts(
            trick.leader, tuple(tuple(None if card in unread else card for card in play) for play in trick.plays)
        )
        for trick in facts.tricks
    )
    return replace(facts, tricks=tricks, inferred=frozenset(), guessed=frozenset(), ending=None, sure=True)


def with_card(facts: DealFacts, trick: int, seat: int, index: int, card: str) -> DealFacts:
    """If the card stands elsewhere in the deal, the two change places."""
    plays = facts.tricks[trick - 1].plays if trick <= len(facts.tricks) else ()
    position = (seat - facts.tricks[trick - 1].leader) % 4 if plays else 0
    if position >= len(plays) or index >= len(plays[position]):
        en = f"Seat {seat} has no such card in trick {trick}. Check the trick and the seat."
        raise Refusal("no-such-play", en, f"У игрока {seat} нет такой карты во взятке {trick}. Проверьте номера.")
    old = plays[position][index]

    def changed(number: int, at: int, cards: tuple[str | None, ...]) -> tuple[str | None, ...]:
        swapped = [old if each == card else each for each in cards]
        if (number, at) == (trick, position):
            swapped[index] = card
        return tuple(swapped)

    tricks = tuple(
        TrickFacts(each.leader, tuple(changed(number, at, cards) for at, cards in enumerate(each.plays)))
        for number, each in enumerate(facts.tricks, 1)
    )
    return replace(
        facts, tricks=tricks, inferred=facts.inferred - {card, old}, guessed=facts.guessed - {card}, sure=True
    )


def remaining(rules: Rules, facts: DealFacts, seat: int) -> tuple[int, set[str]]:
    """How many cards the seat was left with, and which cards those can be."""
    tricks = referee(rules, facts).tricks
    plays = [(seat_after(trick.leader, at), cards) for trick in tricks for at, cards in enumerate(trick.plays)]
    gone = {card for _, cards in plays for card in cards}
    gone |= {card for holder, cards in facts.shown if holder != seat for card in cards}
    return rules.hand_size - sum(len(cards) for player, cards in plays if player == seat), set(rules.pack) - gone
