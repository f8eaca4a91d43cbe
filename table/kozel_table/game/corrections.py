"""The commands with which people put the game right. Each checks everything before it changes anything."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any

from kozel_engine import Claim, DealFacts, Misdeal, TypedResult, parse_suit, referee, team_of
from kozel_table.game import arguments, editing
from kozel_table.game.arguments import Refusal
from kozel_table.game.evening import Evening
from kozel_table.game.sheet import Entry, leader_after
from kozel_table.reading.hypothesis import Phase
from kozel_table.reading.opening import NO_BOAST, Start
from kozel_table.reading.story import BIT, Offences

Args = Mapping[str, Any]


def undo(evening: Evening, _: Args) -> None:
    memory, deal, story = evening.memory, evening.deal, evening.deal.story
    if memory.undos and evening.cards_played() <= memory.undos[-1].cards_after:
        last, memory.undos = memory.undos[-1], memory.undos[:-1]
        before = evening.snapshot(with_deal=last.draft is not None)
        evening.go_back(last)
    elif story and story.played:
        # However doubtful a first lead is, the lights have answered it, so it goes before any result does.
        before = evening.snapshot(with_deal=True)
        facts = editing.without(deal.firm_facts() or story.facts(), editing.last_play(story.facts()))
        evening.take_up(deal.frozen(facts), evening.t)
    elif entries := evening.sheet.entries:
        before = evening.snapshot(with_deal=True)
        memory.sheet = evening.sheet.with_entry(len(entries), None)
        evening.await_deal(Start(evening.t, entries[-1].facts.leader))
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
    if not _finished_deal(evening, args) and not evening.deal.under_way():
        before = evening.snapshot(with_deal=True)
        evening.await_deal(Start(evening.t, evening.deal.draft.start.leader))
        evening.remember(before)
    else:
        _end(evening, args, Misdeal())


def claim(evening: Evening, args: Args) -> None:
    ending = Claim(team_of(arguments.number(args, "seat", 1, 4)))
    if not _finished_deal(evening, args) and not evening.deal.under_way():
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
        old = evening.sheet.entries[number - 1]
        _rewrite(evening, number, _ended(replace(old.facts, ending=ending), old.doubted_offences))
        return
    before, deal, draft = evening.snapshot(with_deal=True), evening.deal, evening.deal.draft
    story, best = deal.under_way(), deal.best
    leader = story.premise.leader if story else draft.start.leader or 1
    boast = story.premise.boast if story and draft.public else draft.boast
    # A finished deal is published whole, so it takes no card that may still be in a hand.
    facts = deal.public_facts() or DealFacts(leader)
    facts = replace(facts, boaster=leader if boast else None, trump=boast, ending=ending)
    found = {(each.seat, each.trick) for each in referee(deal.setting.rules, replace(facts, ending=None)).offences}
    evening.score(_ended(facts, frozenset(found).union(story.offences if story else ()) - deal.certain_offences()))
    # People may say how a deal ended when the next has begun.
    moved_on = best.endings and best.phase is Phase.IN_DEAL
    evening.await_deal(Start(best.endings[0].t if moved_on else evening.t, leader_after(facts)))
    evening.remember(before)


def _ended(facts: DealFacts, unproven: Offences) -> Entry:
    """To say how a deal ended is not to agree to an offence that the table was unsure of."""
    return Entry(replace(facts, waived=facts.waived | unproven, sure=True), None, unproven)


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
    number = number or (0 if args.get("deal") else max(_deals_on_show(evening), default=0))
    if number:
        entry = evening.sheet.entries[number - 1]
        offences = [(each.seat, each.trick) for each in referee(evening.sheet.rules, entry.facts).offences]
        if chosen := first(offences, entry.facts.waived):
            _rewrite(evening, number, replace(entry, facts=replace(entry.facts, waived=entry.facts.waived | chosen)))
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
        _rewrite(evening, number, Entry(replace(facts, trump=suit, boaster=facts.leader if suit else None, sure=True)))
        return
    before = evening.snapshot(with_deal=True)
    evening.amend_start(boast=suit or NO_BOAST)
    evening.remember(before)


def change_card(evening: Evening, args: Args) -> None:
    trick, seat = arguments.number(args, "trick", 1, 8), arguments.number(args, "seat", 1, 4)
    index = arguments.optional_number(args, "index", 0, 2) or 0
    number, deal = _finished_deal(evening, args), evening.deal
    if not number and deal.under_way() and (facts := deal.firm_facts()):
        card = arguments.card(args.get("card"), deal.setting.rules)
        draft = deal.frozen(editing.with_card(facts, trick, seat, index, card))
        before = evening.snapshot(with_deal=True)
        evening.take_up(replace(draft, public=draft.public | BIT[card]), deal.firm_until(evening.t))
        evening.remember(before)
    elif number := number or (0 if args.get("deal") else max(_deals_on_show(evening), default=0)):
        card, facts = arguments.card(args.get("card"), evening.sheet.rules), evening.sheet.entries[number - 1].facts
        _rewrite(evening, number, Entry(editing.with_card(facts, trick, seat, index, card)))
    else:
        raise _no_deal()


def answer(evening: Evening, args: Args) -> None:
    for number, entry in enumerate(evening.sheet.entries, 1):
        if entry.question and entry.question["id"] == args.get("question"):
            choices = {choice["id"]: choice["facts"] for choice in entry.question["choices"]}
            chosen = str(args.get("choice"))
            if chosen not in choices:
                raise arguments.wrong("choice", f"one of {', '.join(choices)}", f"один из {', '.join(choices)}")
            _rewrite(evening, number, _answered(entry, choices[chosen]) if choices[chosen] else None)
            return
    raise Refusal("no-such-question", "That question is not open any more.", "На этот вопрос уже ответили.")


def _answered(entry: Entry, chosen: Args) -> Entry:
    facts = replace(DealFacts.from_json(chosen), waived=entry.facts.waived, shown=entry.facts.shown)
    return _ended(facts, entry.doubted_offences) if facts.ending else Entry(facts)


def new_match(evening: Evening, _: Args) -> None:
    before = evening.snapshot(with_deal=True)
    evening.memory.sheet = evening.successor()
    evening.await_deal(Start(evening.t))
    evening.remember(before)


def show(evening: Evening, seat: int, cards: tuple[str, ...]) -> None:
    """The cards that a seat was left with in the last deal."""
    entry = evening.sheet.entries[-1]
    shown = (*(each for each in entry.facts.shown if each[0] != seat), (seat, cards))
    _rewrite(evening, len(evening.sheet.entries), replace(entry, facts=replace(entry.facts, shown=shown)))


def _deals_on_show(evening: Evening) -> range:
    """Where the finished deals that people see stand on the sheet. Those after a win show as the next match's."""
    counted, sheet = len(evening.sheet.match.deals), evening.sheet
    return range(1, counted + 1) if evening.sheet_on_show() is sheet else range(counted + 1, len(sheet.entries) + 1)


def _finished_deal(evening: Evening, args: Args) -> int:
    """The sheet's number for the finished deal that the command names; 0 if it names none, or the one under way."""
    numbers = (0, *_deals_on_show(evening), 0)
    return numbers[arguments.optional_number(args, "deal", 1, len(numbers) - 1) or 0]


def _rewrite(evening: Evening, number: int, entry: Entry | None) -> None:
    if entry is None or referee(evening.sheet.rules, entry.facts).end != "open":
        before = evening.snapshot(with_deal=False)
        evening.rewrite(number, entry)
    elif number == len(evening.sheet.entries) and not evening.deal.under_way():
        before = evening.snapshot(with_deal=True)
        evening.reopen(entry.facts)
    else:
        en = "That would leave the deal unfinished, and another has begun. Type its result instead."
        raise Refusal("unfinished", en, "Тогда кон останется недоигранным, а уже идёт другой. Введите его результат.")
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
