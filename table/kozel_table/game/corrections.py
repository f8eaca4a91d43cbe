"""The commands with which people put the game right. Each checks everything before it changes anything."""

from collections.abc import Iterable
from dataclasses import replace

from kozel_engine import Claim, DealFacts, Misdeal, Rules, TypedResult, referee, team_of
from kozel_table.game import editing
from kozel_table.game.scorer import Scorer
from kozel_table.game.sheet import Entry, leader_after
from kozel_table.messages import arguments
from kozel_table.messages.arguments import not_in_the_pack, optional
from kozel_table.messages.commands import (
    Answer,
    CallMisdeal,
    ChangeCard,
    ClaimRest,
    DealCorrection,
    EnterPlay,
    NewMatch,
    Redo,
    SetBoast,
    TypeResult,
    Undo,
    Waive,
)
from kozel_table.messages.replies import Refusal, bad_argument
from kozel_table.messages.state import Offences
from kozel_table.reading import NO_BOAST, Start


def undo(scorer: Scorer, _: Undo) -> None:
    if not scorer.undo():
        raise Refusal("nothing-to-undo", "There is nothing to undo.", "Отменять нечего.")


def redo(scorer: Scorer, _: Redo) -> None:
    if not scorer.redo():
        en = "There is no undo to take back, or cards have been played since."
        raise Refusal("nothing-to-redo", en, "Возвращать нечего, или после отмены уже были ходы.")


def misdeal(scorer: Scorer, command: CallMisdeal) -> None:
    if not _finished_deal(scorer, command) and not scorer.deal.under_way():
        before = scorer.snapshot(with_deal=True)
        scorer.await_deal(Start(scorer.t, scorer.deal.draft.start.leader))
        scorer.remember(before)
    else:
        _end(scorer, command, Misdeal())


def claim(scorer: Scorer, command: ClaimRest) -> None:
    ending = Claim(team_of(command.seat))
    if not _finished_deal(scorer, command) and not scorer.deal.under_way():
        raise _no_deal()
    _end(scorer, command, ending)


def result(scorer: Scorer, command: TypeResult) -> None:
    points, pairs = command.points, command.pairs
    if points is None and pairs is None and command.catch is None:
        en = "A result is empty. Give the points, the pairs or the team that made a catch."
        raise Refusal("bad-argument", en, "Результат пуст. Укажите очки, пары или команду, поймавшую даму.")
    if command.whitewash and (points is None or 0 not in points):
        en = "A team that took every trick has all 120 points. Give those too."
        raise Refusal("bad-argument", en, "У команды, взявшей все взятки, все 120 очков. Укажите и их.")
    typed = TypedResult(
        points.A if points else None, (pairs.A, pairs.B) if pairs else None, command.catch, command.whitewash
    )
    _end(scorer, command, typed)


def _end(scorer: Scorer, command: DealCorrection, ending: Misdeal | Claim | TypedResult) -> None:
    if number := _finished_deal(scorer, command):
        old = scorer.sheet.entries[number - 1]
        _rewrite(scorer, number, _ended(replace(old.facts, ending=ending), old.doubted_offences))
        return
    before, cut = scorer.snapshot(with_deal=True), scorer.deal.interruption(scorer.t)
    found = {(each.seat, each.trick) for each in referee(scorer.deal.setting.rules, cut.facts).offences}
    facts = replace(cut.facts, ending=ending)
    scorer.score(_ended(facts, (cut.suspected | found) - cut.certain))
    scorer.await_deal(Start(cut.t, leader_after(facts)))
    scorer.remember(before)


def _ended(facts: DealFacts, unproven: Offences) -> Entry:
    """To say how a deal ended is not to agree to an offence that the table was unsure of."""
    return Entry(replace(facts, waived=facts.waived | unproven, sure=True), None, unproven)


def waive(scorer: Scorer, command: Waive) -> None:
    """Without arguments: the offence that counts in the deal under way, or else in the last one."""
    seat, trick = command.seat, command.trick

    def first(offences: list[tuple[int, int]], waived: frozenset[tuple[int, int]]) -> set[tuple[int, int]]:
        meant = [each for each in offences if seat in (None, each[0]) and trick in (None, each[1])]
        return set(sorted(set(meant) - waived, key=lambda each: each[1])[:1])

    number, draft = _finished_deal(scorer, command), scorer.deal.draft
    if not number and (chosen := first(list(draft.proven), draft.waived)):
        before = scorer.snapshot(with_deal=True)
        scorer.waive(frozenset(chosen))
        scorer.remember(before)
        return
    number = number or (0 if command.deal else max(_deals_on_show(scorer), default=0))
    if number:
        entry = scorer.sheet.entries[number - 1]
        offences = [(each.seat, each.trick) for each in referee(scorer.sheet.rules, entry.facts).offences]
        if chosen := first(offences, entry.facts.waived):
            _rewrite(scorer, number, replace(entry, facts=replace(entry.facts, waived=entry.facts.waived | chosen)))
            return
    raise Refusal("no-offence", "There is no such offence to waive.", "Такого нарушения нет, прощать нечего.")


def boast(scorer: Scorer, command: SetBoast) -> None:
    suit, number = command.suit, _finished_deal(scorer, command)
    if suit and not (scorer.sheet if number else scorer.sheet_in_play()).rules.boasting:
        en = "The rules of this match have no boasting. Change the rules first."
        raise Refusal("no-boasting", en, "По правилам этой партии не хвалятся. Сначала измените правила.")
    if number:
        facts = scorer.sheet.entries[number - 1].facts
        _rewrite(scorer, number, Entry(replace(facts, trump=suit, boaster=facts.leader if suit else None, sure=True)))
        return
    before = scorer.snapshot(with_deal=True)
    scorer.amend_start(boast=suit or NO_BOAST)
    scorer.remember(before)


def change_card(scorer: Scorer, command: ChangeCard) -> None:
    trick, seat, index, card = command.trick, command.seat, command.index or 0, command.card
    number, deal = _finished_deal(scorer, command), scorer.deal
    if not number and deal.under_way() and (facts := deal.firm_facts()):
        _check_in_pack("card", [card], deal.setting.rules)
        draft = deal.frozen(editing.with_card(facts, trick, seat, index, card))
        before = scorer.snapshot(with_deal=True)
        scorer.take_up(replace(draft, public=draft.public | {card}), deal.firm_until(scorer.t))
        scorer.remember(before)
    elif number := number or (0 if command.deal else max(_deals_on_show(scorer), default=0)):
        _check_in_pack("card", [card], scorer.sheet.rules)
        facts = scorer.sheet.entries[number - 1].facts
        _rewrite(scorer, number, Entry(editing.with_card(facts, trick, seat, index, card)))
    else:
        raise _no_deal()


def answer(scorer: Scorer, command: Answer) -> None:
    for number, entry in enumerate(scorer.sheet.entries, 1):
        if entry.question and entry.question.id == command.question:
            choices = {choice.id: choice.facts for choice in entry.question.choices}
            if command.choice not in choices:
                raise bad_argument("choice", f"one of {', '.join(choices)}", f"один из {', '.join(choices)}")
            chosen = choices[command.choice]
            _rewrite(scorer, number, _answered(entry, chosen) if chosen else None)
            return
    raise Refusal("no-such-question", "That question is not open any more.", "На этот вопрос уже ответили.")


def _answered(entry: Entry, chosen: DealFacts) -> Entry:
    facts = replace(chosen, waived=entry.facts.waived, shown=entry.facts.shown)
    return _ended(facts, entry.doubted_offences) if facts.ending else Entry(facts)


def new_match(scorer: Scorer, _: NewMatch) -> None:
    before = scorer.snapshot(with_deal=True)
    scorer.start_next_match()
    scorer.remember(before)


def play(scorer: Scorer, command: EnterPlay) -> None:
    seat, cards, deal = command.seat, command.cards, scorer.deal
    _check_in_pack("cards", cards, deal.setting.rules)
    if len(set(cards)) < len(cards) or deal.played().intersection(cards):
        en = "That card has been played already. Choose another, or change the earlier card."
        raise Refusal("played-twice", en, "Эта карта уже сыграна. Выберите другую или исправьте прежний ход.")
    most = deal.room_for_play(seat)
    if not most:
        en = f"Seat {seat} has played to this trick. Change its card instead."
        raise Refusal("has-played", en, f"Игрок {seat} уже ходил в этой взятке. Замените его карту.")
    if len(cards) > most:
        raise bad_argument("cards", f"no more than {most} for this play", f"для этого хода не больше {most}")
    scorer.enter_play(command)


def _check_in_pack(key: str, cards: Iterable[str], rules: Rules) -> None:
    if not set(cards) <= set(rules.pack):
        raise not_in_the_pack(key)


def show(scorer: Scorer, seat: int, cards: tuple[str, ...]) -> None:
    """The cards that a seat was left with in the last deal."""
    entry = scorer.sheet.entries[-1]
    shown = (*(each for each in entry.facts.shown if each[0] != seat), (seat, cards))
    _rewrite(scorer, len(scorer.sheet.entries), replace(entry, facts=replace(entry.facts, shown=shown)))


def _deals_on_show(scorer: Scorer) -> range:
    """Where the finished deals that people see stand on the sheet. Those after a win show as the next match's."""
    counted, sheet = len(scorer.sheet.match.deals), scorer.sheet
    return range(1, counted + 1) if scorer.sheet_on_show() is sheet else range(counted + 1, len(sheet.entries) + 1)


def _finished_deal(scorer: Scorer, command: DealCorrection) -> int:
    """The sheet's number for the finished deal that the command names; 0 if it names none, or the one under way."""
    numbers = (0, *_deals_on_show(scorer), 0)
    return numbers[optional(arguments.number(1, len(numbers) - 1))("deal", command.deal) or 0]


def _rewrite(scorer: Scorer, number: int, entry: Entry | None) -> None:
    if entry is None or referee(scorer.sheet.rules, entry.facts).end != "open":
        before = scorer.snapshot(with_deal=False)
        scorer.rewrite(number, entry)
    elif number == len(scorer.sheet.entries) and not scorer.deal.under_way():
        before = scorer.snapshot(with_deal=True)
        scorer.reopen(entry.facts)
    else:
        en = "That would leave the deal unfinished, and another has begun. Type its result instead."
        raise Refusal("unfinished", en, "Тогда кон останется недоигранным, а уже идёт другой. Введите его результат.")
    scorer.remember(before)


def _no_deal() -> Refusal:
    return Refusal("no-deal", "No deal is being played. Name a finished one.", "Кон не идёт. Укажите сыгранный.")
