"""Turns a question with any choices into offers that yes or no can answer, the likeliest first."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import TypeAlias

from kozel_engine import Score, Text
from kozel_table.messages.commands import Answer, Command, TypeResult
from kozel_table.messages.state import ChoiceView, QuestionView
from kozel_table.voice import grammar, phrases
from kozel_table.voice.grammar import join, read_out

_MOST_PAIRS = 6
"""A whitewash after eggs."""

Then: TypeAlias = "Offer | Command | None"
"""None where nothing is left to offer."""


@dataclass(frozen=True, slots=True)
class Offer:
    text: Text
    yes: Then
    no: Then


def first_offer(question: QuestionView) -> Offer:
    if agreeing := [each for each in question.choices if each.text.en.partition(",")[0] == "Yes"]:
        denial = next((_answer(question, each) for each in question.choices if each not in agreeing), None)
        return _chain([(join(_asking(question), _detail(each)), _answer(question, each)) for each in agreeing], denial)
    # To strike the deal out comes last, since it loses the most.
    stories = [_statement(question, each) for each in question.choices if each.pairs]
    strikes = [_statement(question, each) for each in question.choices if not each.pairs]
    first = _chain([*stories, *_any_result(question), *strikes])
    return Offer(join(read_out(question.text), first.text), first.yes, first.no)


def _chain(steps: list[tuple[Text, Then]], otherwise: Then = None) -> Offer:
    (text, yes), *rest = steps
    return Offer(text, yes, _chain(rest, otherwise) if rest else otherwise)


def _answer(question: QuestionView, choice: ChoiceView) -> Answer:
    return Answer(question=question.id, choice=choice.id, match=question.match)


def _asking(question: QuestionView) -> Text:
    """A doubted offence is put as a question from its first word, so that it accuses nobody."""
    place = (question.seat, question.trick)
    for offence in question.shown.judged.offences:
        if (offence.seat, offence.trick) == place and place in question.shown.doubted_offences:
            unsure = Text("I may have misread. Was it so?", "Возможно, я ошибаюсь. Было ли так?")
            return join(unsure, phrases.proof(offence, question.players))
    return read_out(question.text)


def _detail(choice: ChoiceView) -> Text | None:
    """The suit in "Yes, ♥"."""
    en, ru = (words.partition(", ")[2] for words in read_out(choice.text))
    return Text(f"{en}?", f"{ru}?") if en else None


def _statement(question: QuestionView, choice: ChoiceView) -> tuple[Text, Then]:
    en, ru = read_out(choice.text)
    return Text(f"{en}. Is that right?", f"{ru}. Верно?"), _answer(question, choice)


def _any_result(question: QuestionView) -> Iterable[tuple[Text, Then]]:
    """For when none of the table's own readings is right."""
    for letter in "AB":
        who, counts = (
            grammar.team(question.players, letter),
            range(1, min(_MOST_PAIRS, question.rules.target_pairs) + 1),
        )
        how_many = _chain([_so_many_pairs(question, letter, count) for count in counts])
        yield Text(f"Did {who.en} win the deal?", f"Кон выиграли {who.ru}?"), how_many
    eggs = TypeResult(match=question.match, deal=question.deal, points=Score(60, 60))
    yield Text("Was it sixty all?", "По шестьдесят, яйца?"), eggs


def _so_many_pairs(question: QuestionView, letter: str, count: int) -> tuple[Text, Then]:
    en, ru = grammar.pairs(count)
    pairs = Score(count, 0) if letter == "A" else Score(0, count)
    return Text(f"{en}?", f"{ru}?"), TypeResult(match=question.match, deal=question.deal, pairs=pairs)
