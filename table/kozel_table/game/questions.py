"""Turns an outcome into an entry for the sheet, with the one question that would settle its pairs."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import combinations

from kozel_engine import (
    Claim,
    Deal,
    DealFacts,
    Match,
    Misdeal,
    Rules,
    Text,
    ThrownIn,
    card_label,
    referee,
    seat_after,
    team_of,
)
from kozel_table.game.wording import SUIT_SIGNS
from kozel_table.messages.state import Choice, Entry, Question
from kozel_table.reading import Outcome

_Choice = tuple[str, str, DealFacts | None]
"""Its words in English and Russian, and the deal as it would then be."""
_NO_DEAL: _Choice = ("There was no such deal", "Такого кона не было", None)


def entry_for(rules: Rules, outcome: Outcome) -> Entry:
    facts, question = outcome.facts, None
    if (deal := referee(rules, facts)).end == "open":
        # People stopped for an offence that does not stand.
        deal = referee(rules, facts := replace(facts, ending=ThrownIn()))
    if not facts.tricks:
        en = "Cards were played, but the table could not follow them. What was the result?"
        question = _question(en, "Карты клали, но стол не разобрал кон. Какой результат?", [_NO_DEAL])
    elif deal.end == "thrown-in":
        choices = _results(rules, (facts, *outcome.rivals))
        facts = choices[0][2] or facts
        question = _question("How did this deal end?", "Чем закончился этот кон?", choices)
    elif outcome.doubted_offences:
        question = _whether_offended(deal, outcome)
    elif outcome.pairs_in_doubt:
        question = _which_result(deal, outcome)
    elif outcome.unseen_offence:
        question = _whether_played(deal, outcome.unseen_offence)
    facts = replace(facts, sure=facts.sure and question is None)
    asked = question and replace(question, id=_question_id(outcome.t))
    return Entry(facts, asked, outcome.doubted_offences, outcome.doubted_catch)


def put_in_doubt(entry: Entry, t: float) -> Entry:
    """For a catch that may have been only dealt. Its pairs stand until somebody answers."""
    en = "The same player led the next deal too. Was the queen really caught in this one?"
    ru = "Следующий кон начал тот же игрок. В этом кону действительно поймали даму?"
    question = replace(_question(en, ru, [("Yes", "Да", entry.facts), _NO_DEAL]), id=_question_id(t))
    return Entry(replace(entry.facts, sure=False), question, doubted_catch=True)


def missed_deal(t: float) -> Entry:
    en = "A player's turn to lead was passed over. If there was a deal that the table missed, what was the result?"
    ru = "Чей-то черёд ходить первым пропущен. Если стол не заметил кон, какой у него результат?"
    return Entry(DealFacts(1, ending=Misdeal(), sure=False), replace(_question(en, ru, [_NO_DEAL]), id=_question_id(t)))


def _question_id(t: float) -> str:
    return f"q{round(t * 1000)}"


def _question(
    en: str, ru: str, choices: Iterable[_Choice], trick: int | None = None, seat: int | None = None
) -> Question:
    distinct: dict[str, _Choice] = {}
    for choice in choices:
        distinct.setdefault(choice[0], choice)
    listed = tuple(
        Choice(str(number), Text(en, ru), facts and replace(facts, sure=True))
        for number, (en, ru, facts) in enumerate(distinct.values(), 1)
    )
    return Question(Text(en, ru), listed, trick, seat)


def _results(rules: Rules, stories: Iterable[DealFacts]) -> list[_Choice]:
    deals = (referee(rules, facts) for facts in stories)
    return [
        choice
        for deal in deals
        for choice in (_ways_to_end(deal) if deal.end == "thrown-in" else [_result(rules, deal.facts)])
    ]


def _ways_to_end(deal: Deal) -> list[_Choice]:
    """Hands were thrown in too soon to settle it. If nobody has won yet, it was a claim late on and a misdeal early."""
    facts, leader = deal.facts, deal.tricks[-1].winner
    choices: list[_Choice] = []
    if any(_pairs(deal.rules, replace(facts, waived=frozenset(_places(deal))))):
        choices.append(("The banks count as they stand", "Считаем по взятым очкам", facts))
    elif leader and 8 * sum(len(trick.plays[0]) for trick in deal.tricks) >= len(deal.rules.pack):
        choices.append(_claim(facts, team_of(leader)))
    choices += [("It was a misdeal", "Пересдача", replace(facts, ending=Misdeal())), *(_claim(facts, t) for t in "AB")]
    return choices


def _claim(facts: DealFacts, team: str) -> _Choice:
    return f"{{{team}}} took the rest", f"{{{team}}} забирают остальное", replace(facts, ending=Claim(team))


def _places(deal: Deal) -> list[tuple[int, int]]:
    return [(each.seat, each.trick) for each in deal.offences]


def _pairs(rules: Rules, facts: DealFacts) -> tuple[int, int]:
    return Match(rules).add(referee(rules, facts)).pairs


def _whether_offended(deal: Deal, outcome: Outcome) -> Question:
    offence = next(each for each in deal.offences if (each.seat, each.trick) in outcome.doubted_offences)
    told = offence.explain(f"{{{offence.seat}}}")
    guilty = replace(deal.facts, waived=deal.facts.waived - {(offence.seat, offence.trick)})
    waived = replace(deal.facts, waived=deal.facts.waived | outcome.doubted_offences)
    innocent = next((each for each in outcome.rivals if not referee(deal.rules, each).offences), waived)
    choices: list[_Choice] = [("Yes", "Да", guilty), ("No", "Нет", innocent)]
    return _question(f"Was it so? {told.en}", f"Было ли так? {told.ru}", choices, offence.trick, offence.seat)


def _which_result(deal: Deal, outcome: Outcome) -> Question:
    stories = (deal.facts, *outcome.rivals)
    if len({facts.trump for facts in stories}) == len(stories) > 1:
        seat = deal.leader
        return _question(f"Did {{{seat}}} boast?", f"{{{seat}}} хвалится в этом кону?", map(_boast, stories), seat=seat)
    choices = [*_results(deal.rules, stories), *([] if outcome.rivals else [_NO_DEAL])]
    return _question("Some cards were not read. Who won the deal?", "Часть карт не прочитана. Чей это кон?", choices)


def _boast(facts: DealFacts) -> _Choice:
    sign = SUIT_SIGNS.get(facts.trump or "")
    return (f"Yes, {sign}", f"Да, {sign}", facts) if sign else ("No", "Нет", facts)


def _result(rules: Rules, facts: DealFacts) -> _Choice:
    """Pending eggs are left out, as they double every choice alike."""
    deal, (a, b) = referee(rules, facts), _pairs(rules, facts)
    if a == b:
        return "Nobody", "Ничей", facts
    team, pairs = ("A", a) if a > b else ("B", b)
    if deal.catch == team:
        return f"{{{team}}} caught the queen", f"{{{team}}} ловят даму", facts
    en, ru = "pair" if pairs == 1 else "pairs", "пара" if pairs == 1 else "пары" if pairs < 5 else "пар"
    if rules.board == "losers":
        losers = "B" if a > b else "A"
        return f"{{{losers}}} lose {pairs} {en}", f"{{{losers}}} проигрывают: {pairs} {ru}", facts
    return f"{{{team}}}: {pairs} {en}", f"{{{team}}}: {pairs} {ru}", facts


def _unread(deal: Deal, facts: DealFacts) -> Iterator[tuple[int, int, str]]:
    for number, trick in enumerate(facts.tricks, 1):
        for place, cards in enumerate(trick.plays):
            unread = (card for card in cards if card and card in deal.facts.inferred | deal.facts.guessed)
            yield from ((number, seat_after(trick.leader, place), card) for card in unread)


def _whether_played(deal: Deal, agreed: DealFacts) -> Question | None:
    """No offence rests on a card that nobody saw, unless a person agrees that it was played."""
    unread, faults = list(_unread(deal, agreed)), _places(referee(deal.rules, agreed))
    with_proofs = [(a, b) for a, b in combinations(unread, 2) if a[1] == b[1] and (a[1], a[0]) in faults]
    for plays in (*zip(unread), *with_proofs):
        cards, (trick, seat, _) = {card for _, _, card in plays}, plays[0]
        seen = replace(deal.facts, inferred=deal.facts.inferred - cards, guessed=deal.facts.guessed - cards)
        if len(referee(deal.rules, seen).offences) > len(deal.offences):
            en = " and ".join(f"{card_label(card)} in trick {at}" for at, _, card in plays)
            ru = " и ".join(f"{card_label(card, 'ru')} во взятке {at}" for at, _, card in plays)
            choices = [("Yes", "Да", seen), ("Not sure", "Не помним", deal.facts)]
            return _question(f"Did {{{seat}}} play {en}?", f"{{{seat}}} кладёт {ru}?", choices, trick, seat)
    return None
