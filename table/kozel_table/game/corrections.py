"""The commands with which people put the game right. Each checks everything before it changes anything."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any

from kozel_engine import Claim, DealFacts, Misdeal, TypedResult, parse_suit, referee, team_of
from kozel_table.game import arguments, editing
from kozel_table.game.arguments import Refusal
from kozel_table.game.evening import Evening
from kozel_table.game.sheet import Entry, leader_after
from kozel_table.reading.opening import NO_BOAST
from kozel_table.reading.story import BIT

Args = Mapping[str, Any]


def undo(evening: Evening, _: Args) -> None:
    memory, story = evening.memory, evening.deal.under_way()
    if memory.undos and evening.cards_played() <= memory.undos[-1].cards_after:
        last, memory.undos = memory.undos[-1], memory.undos[:-1]
        before = evening.snapshot(with_deal=last.draft is not None)
        evening.go_back(last)
    elif story:
        before = evening.snapshot(with_deal=True)
        evening.take_up(evening.deal.frozen(evening.t, editing.without_last_play(story.facts())))
    elif entries := evening.sheet.entries:
        before = evening.snapshot(with_deal=True)
        memory.sheet = evening.sheet.with_entry(len(entries), None)
        evening.await_deal(entries[-1].facts.leader)
    else:
        raise Refusal("nothing-to-undo", "There is nothing to undo.", "Отменять нечего.")
    memory.redo = replace(before, cards_after=evening.cards_played())


def redo(evening: Evening, _: Args) -> None:
    """Takes back an undo."""
    undone = evening.memory.redo
    if undone is None or evening.cards_played() > undone.cards_after:
        en = "There is no undo to take back, or cards have been played since."
        raise Refusal("nothing-to-redo", en, "Возвращать нечего, или после отмены уже были ходы.")
    before = evening.snapshot(with_deal=undone.draft is not None)
    evening.go_back(undone)
    evening.remember(before)


def misdeal(evening: Evening, args: Args) -> None:
    if args.get("deal") is None and not evening.deal.under_way():
        before = evening.snapshot(with_deal=True)
        evening.await_deal(evening.deal.draft.start.leader)
        evening.remember(before)
    else:
        _end(evening, args, Misdeal())


def claim(evening: Evening, args: Args) -> None:
    ending = Claim(team_of(arguments.number(args, "seat", 1, 4)))
    if args.get("deal") is None and not evening.deal.under_way():
        raise _no_deal()
    _end(evening, args, ending)


def result(evening: Evening, args: Args) -> None:
    points, pairs = arguments.table(args, "points"), arguments.table(args, "pairs")
    a, b = (arguments.optional_number(points, team, 0, 120) for team in "AB")
    if a is not None and b is not None and a + b != 120:
        raise arguments.wrong("points", "two banks that add up to 120", "два банка, дающие в сумме 120")
    won = [arguments.optional_number(pairs, team, 0, 99) or 0 for team in "AB"]
    points_a = a if b is None else 120 - b
    whitewash = arguments.flag(args, "whitewash", False)
    _end(evening, args, TypedResult(points_a, (won[0], won[1]) if pairs else None, args.get("catch"), whitewash))


def _end(evening: Evening, args: Args, ending: Misdeal | Claim | TypedResult) -> None:
    if number := _finished_deal(evening, args):
        _rewrite(evening, number, replace(evening.sheet.entries[number - 1].facts, ending=ending, sure=True))
        return
    before, draft, story = evening.snapshot(with_deal=True), evening.deal.draft, evening.deal.under_way()
    leader = draft.start.leader or 1
    facts = story.facts() if story else DealFacts(leader, leader if draft.boast else None, draft.boast)
    # The deal is scored on people's word, so an offence that the table had not yet proven does not count.
    unproven = frozenset(story.offences if story else ()) - draft.proven
    facts = replace(facts, ending=ending, waived=draft.waived | unproven)
    evening.score(Entry(facts))
    evening.await_deal(leader_after(facts))
    evening.remember(before)


def waive(evening: Evening, args: Args) -> None:
    """Without arguments: the offence that counts in the deal under way, or else in the last one."""
    seat, trick = arguments.optional_number(args, "seat", 1, 4), arguments.optional_number(args, "trick", 1, 8)

    def first(offences: list[tuple[int, int]], waived: frozenset[tuple[int, int]]) -> set[tuple[int, int]]:
        meant = [each for each in offences if seat in (None, each[0]) and trick in (None, each[1])]
        return set(sorted(set(meant) - waived, key=lambda each: each[1])[:1])

    number, draft = _finished_deal(evening, args), evening.deal.draft
    if not number and (chosen := first(list(draft.proven), draft.waived)):
        before = evening.snapshot(with_deal=True)
        evening.deal.draft = replace(draft, waived=draft.waived | chosen)
        evening.remember(before)
        return
    number = number or (0 if args.get("deal") else len(evening.sheet_on_show().entries))
    if number:
        entry = evening.sheet.entries[number - 1]
        offences = [(each.seat, each.trick) for each in referee(evening.sheet.rules, entry.facts).offences]
        if chosen := first(offences, entry.facts.waived):
            _rewrite(evening, number, replace(entry.facts, waived=entry.facts.waived | chosen))
            return
    raise Refusal("no-offence", "There is no such offence to waive.", "Такого нарушения нет, прощать нечего.")


def boast(evening: Evening, args: Args) -> None:
    if "suit" not in args or not isinstance(args["suit"], str | None):
        raise arguments.wrong("suit", "C, S, H or D, or null for no boast", "C, S, H, D или null")
    suit, number = parse_suit(args["suit"]) if args["suit"] else None, _finished_deal(evening, args)
    if suit and not (evening.sheet if number else evening.sheet_in_play()).rules.boasting:
        en = "The rules of this match have no boasting. Change the rules first."
        raise Refusal("no-boasting", en, "По правилам этой партии не хвалятся. Сначала измените правила.")
    if number:
        facts = evening.sheet.entries[number - 1].facts
        _rewrite(evening, number, replace(facts, trump=suit, boaster=facts.leader if suit else None, sure=True))
        return
    before, draft = evening.snapshot(with_deal=True), evening.deal.draft
    evening.restart_deal(replace(draft, start=replace(draft.start, boast=suit or NO_BOAST)), evening.deal.inputs)
    evening.remember(before)


def change_card(evening: Evening, args: Args) -> None:
    trick, seat = arguments.number(args, "trick", 1, 8), arguments.number(args, "seat", 1, 4)
    index = arguments.optional_number(args, "index", 0, 2) or 0
    number, story = _finished_deal(evening, args), evening.deal.under_way()
    if story and not number:
        card = arguments.card(args.get("card"), evening.deal.setting.rules)
        facts = editing.with_card(story.facts(), trick, seat, index, card)
        before, draft = evening.snapshot(with_deal=True), evening.deal.frozen(evening.t, facts)
        evening.take_up(replace(draft, public=draft.public | BIT[card]))
        evening.remember(before)
    elif number := number or len(evening.sheet.entries):
        card = arguments.card(args.get("card"), evening.sheet.rules)
        _rewrite(evening, number, editing.with_card(evening.sheet.entries[number - 1].facts, trick, seat, index, card))
    else:
        raise _no_deal()


def answer(evening: Evening, args: Args) -> None:
    for number, entry in enumerate(evening.sheet.entries, 1):
        if entry.question and entry.question["id"] == args.get("question"):
            choices = {choice["id"]: choice["facts"] for choice in entry.question["choices"]}
            chosen = str(args.get("choice"))
            if chosen not in choices:
                raise arguments.wrong("choice", f"one of {', '.join(choices)}", f"один из {', '.join(choices)}")
            facts = choices[chosen] and DealFacts.from_json(choices[chosen])
            _rewrite(evening, number, facts and replace(facts, waived=entry.facts.waived, shown=entry.facts.shown))
            return
    raise Refusal("no-such-question", "That question is not open any more.", "На этот вопрос уже ответили.")


def new_match(evening: Evening, _: Args) -> None:
    before = evening.snapshot(with_deal=True)
    evening.memory.sheet = evening.successor()
    evening.await_deal(None)
    evening.remember(before)


def show(evening: Evening, seat: int, cards: tuple[str, ...]) -> None:
    """The cards that a seat was left with in the last deal."""
    facts = evening.sheet.entries[-1].facts
    shown = (*(each for each in facts.shown if each[0] != seat), (seat, cards))
    _rewrite(evening, len(evening.sheet.entries), replace(facts, shown=shown))


def _finished_deal(evening: Evening, args: Args) -> int:
    """The number of the finished deal that the command names; 0 if it names none, or the one under way."""
    finished = len(evening.sheet_on_show().entries)
    number = arguments.optional_number(args, "deal", 1, finished + 1) or 0
    return number if number <= min(finished, len(evening.sheet.entries)) else 0


def _rewrite(evening: Evening, number: int, facts: DealFacts | None) -> None:
    old = evening.sheet.entries[number - 1]
    reopens = facts is not None and referee(evening.sheet.rules, facts).end == "open"
    before = evening.snapshot(with_deal=reopens)
    if not evening.rewrite(number, facts):
        en = "That would leave the deal unfinished, and another has begun. Type its result instead."
        raise Refusal("unfinished", en, "Тогда кон останется недоигранным, а уже идёт другой. Введите его результат.")
    if facts and not facts.sure and not reopens:
        evening.memory.sheet = evening.sheet.with_entry(number, replace(old, facts=facts))
    evening.remember(before)


def _no_deal() -> Refusal:
    return Refusal("no-deal", "No deal is being played. Name a finished one.", "Кон не идёт. Укажите сыгранный.")


CORRECTIONS: Mapping[str, Callable[[Evening, Args], None]] = {
    "undo": undo,
    "redo": redo,
    "misdeal": misdeal,
    "claim": claim,
    "result": result,
    "waive": waive,
    "boast": boast,
    "change-card": change_card,
    "answer": answer,
    "new-match": new_match,
}
