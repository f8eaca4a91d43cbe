"""Turns an outcome into an entry for the sheet, with the one question that would settle any doubt."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from kozel_engine import (
    Claim,
    Deal,
    DealFacts,
    Misdeal,
    Rules,
    Text,
    TypedResult,
    card_label,
    referee,
    seat_after,
    team_of,
)
from kozel_table.messages.state import Choice, Entry, Question
from kozel_table.reading import Outcome

_SUIT_SIGNS = {"C": "♣", "S": "♠", "H": "♥", "D": "♦"}
_TRICKS_FOR_A_CLAIM = 4
_Choice = tuple[str, str, DealFacts | None]
"""Its words in English and Russian, and the deal as it would then be."""


def entry_for(rules: Rules, outcome: Outcome) -> Entry:
    facts, question_id = outcome.facts, f"q{round(outcome.t * 1000)}"
    deal = referee(rules, facts)
    if deal.end == "open":
        facts, question = _how_it_ended(deal, outcome.regular)
        return Entry(replace(facts, sure=False), replace(question, id=question_id), outcome.doubted_offences, True)
    rivals = [rival for rival in outcome.rivals if referee(rules, rival).end != "open"]
    unread = sum(card is None for trick in deal.tricks for cards in trick.plays for card in cards)
    # One unread card leaves the rest in their places. With more, they may belong to other tricks than they seem to.
    doubted = outcome.doubted or (deal.sure and unread > 1)
    asked = _which_story(facts, rivals) or (_whether_played(deal) if doubted else None)
    asked = asked or (_about_inferred(deal) if deal.sure else _about_unread(deal))
    doubted_catch = outcome.doubted and outcome.doubted_stop
    facts = replace(facts, sure=not doubted)
    return Entry(facts, asked and replace(asked, id=question_id), outcome.doubted_offences, doubted_catch)


def _question(
    en: str, ru: str, choices: Sequence[_Choice], trick: int | None = None, seat: int | None = None
) -> Question:
    listed = tuple(
        Choice(str(number), Text(en, ru), facts and replace(facts, sure=True))
        for number, (en, ru, facts) in enumerate(choices, 1)
    )
    return Question(Text(en, ru), listed, trick, seat)


def _how_it_ended(deal: Deal, regular: bool) -> tuple[DealFacts, Question]:
    """Play stopped short. Late in a deal that is mostly a claim by the seat to lead, and early a misdeal."""
    facts = deal.facts
    done = [trick for trick in deal.tricks if trick.winner]
    misdeal = replace(facts, ending=Misdeal())
    choices: list[_Choice] = [("It was a misdeal", "Пересдача", misdeal)]
    for team, seats in (("A", "1 {} 3"), ("B", "2 {} 4")):
        en, ru = f"Seats {seats.format('and')}", f"Игроки {seats.format('и')}"
        choices.append((f"{en} took the rest", f"{ru} забрали остальное", replace(facts, ending=Claim(team))))
    last = {card for cards in deal.tricks[-1].plays for card in cards}
    if deal.rules.catch != "off" and len(last & {"QC", deal.rules.shamok}) == 1:
        for team, seats in (("A", "1 {} 3"), ("B", "2 {} 4")):
            en, ru = f"Seats {seats.format('and')} caught the queen", f"Игроки {seats.format('и')} поймали даму"
            choices.append((en, ru, replace(facts, ending=TypedResult(catch=team))))
    cards_gone = sum(len(trick.plays[0]) for trick in done)
    claimed = regular and cards_gone >= _TRICKS_FOR_A_CLAIM and done[-1].winner
    best = replace(facts, ending=Claim(team_of(claimed))) if claimed else misdeal
    return best, _question("How did this deal end?", "Чем закончился этот кон?", choices)


def _plays(facts: DealFacts) -> dict[tuple[int, int], tuple[str | None, ...]]:
    return {
        (number, seat_after(trick.leader, position)): cards
        for number, trick in enumerate(facts.tricks, 1)
        for position, cards in enumerate(trick.plays)
    }


def _which_story(facts: DealFacts, rivals: Sequence[DealFacts]) -> Question | None:
    """Asks about the first point on which the nearest rival differs."""
    if not rivals:
        return None
    stories, rival = (facts, *rivals), rivals[0]
    if facts.trump != rival.trump:
        return _which_boast(stories)
    ours, theirs = _plays(facts), _plays(rival)
    for trick, seat in ours:
        if set(ours[trick, seat]) != set(theirs.get((trick, seat), ())):
            return _which_card(stories, trick, seat)
    for number, (one, other) in enumerate(zip(facts.tricks, rival.tricks, strict=False), 1):
        if one.leader != other.leader:
            led = ((one.leader, facts), (other.leader, rival))
            choices = [(f"Seat {seat}", f"Игрок {seat}", story) for seat, story in led]
            return _question(f"Who led trick {number}?", f"Кто заходил во взятке {number}?", choices, number)
    return None


def _firsts(choices: Iterator[_Choice]) -> list[_Choice]:
    distinct: dict[str, _Choice] = {}
    for choice in choices:
        distinct.setdefault(choice[0], choice)
    return list(distinct.values())


def _which_boast(stories: Sequence[DealFacts]) -> Question:
    def words(facts: DealFacts) -> _Choice:
        sign = _SUIT_SIGNS.get(facts.trump or "")
        return (f"Yes, {sign}", f"Да, {sign}", facts) if sign else ("No", "Нет", facts)

    seat = stories[0].leader
    return _question(f"Did seat {seat} boast?", f"Игрок {seat} хвалился?", _firsts(map(words, stories)), seat=seat)


def _which_card(stories: Sequence[DealFacts], trick: int, seat: int) -> Question:
    def words(facts: DealFacts) -> _Choice:
        cards = _plays(facts).get((trick, seat), ())
        if not any(cards):
            return "another card", "другая карта", facts
        en, ru = ("+".join(card_label(card, language) for card in cards) for language in ("en", "ru"))
        return en, ru, facts

    choices = _firsts(map(words, stories))
    en, ru = " or ".join(each[0] for each in choices), " или ".join(each[1] for each in choices)
    en, ru = f"Did seat {seat} play {en} in trick {trick}?", f"Что положил игрок {seat} во взятке {trick}: {ru}?"
    question = _question(en, ru, choices, trick, seat)

    def with_card(choice: Choice) -> Choice:
        cards = _plays(choice.facts).get((trick, seat), ()) if choice.facts else ()
        return replace(choice, card=cards[0] if len(cards) == 1 else None)

    return replace(question, choices=tuple(map(with_card, question.choices)))


def _whether_played(deal: Deal) -> Question:
    choices: list[_Choice] = [("Yes", "Да", deal.facts), ("No, strike it out", "Нет, вычеркнуть", None)]
    return _question("Was this deal played as shown?", "Этот кон сыгран так, как показано?", choices)


def _about_unread(deal: Deal) -> Question:
    # A typed result is the banks as counted. The referee takes any penalty from them afterwards.
    a, b = referee(replace(deal.rules, penalty="warning"), deal.facts).points
    takers = {trick.winner and team_of(trick.winner) for trick in deal.tricks}
    agreed = replace(deal.facts, ending=TypedResult(points_a=a, whitewash=len(takers) == 1 and 0 in (a, b)))
    en = f"Some cards were not read. Was the score {a} to {b}? If not, type the result."
    ru = f"Часть карт не прочитана. Счёт был {a} на {b}? Если нет, введите результат."
    return _question(en, ru, [("Yes", "Да", agreed)])


def _about_inferred(deal: Deal) -> Question | None:
    """No offence rests on a card that nobody saw, unless a person agrees that it was played."""
    agreed = replace(deal.facts, inferred=frozenset())
    if not deal.inferred or len(referee(deal.rules, agreed).offences) == len(deal.offences):
        return None
    (trick, seat), card = next((at, c) for at, cards in _plays(agreed).items() for c in cards if c in deal.inferred)
    en = f"Did seat {seat} play {card_label(card)} in trick {trick}?"
    ru = f"Игрок {seat} положил {card_label(card, 'ru')} во взятке {trick}?"
    return _question(en, ru, [("Yes", "Да", agreed), ("Not sure", "Не помним", deal.facts)], trick, seat)
