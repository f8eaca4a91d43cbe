"""The commands with which people put the game right. Each checks everything before it changes anything.

Each returns a sentence on what it does. `wording.effects` adds what follows for the score.
"""

from collections.abc import Iterable
from dataclasses import replace

from kozel_engine import Claim, DealFacts, Misdeal, Rules, Score, Text, TypedResult, referee, team_of
from kozel_table.base.names import seat_name
from kozel_table.game import editing, places, undoing, wording
from kozel_table.game.lines import answered
from kozel_table.game.memory import Snapshot
from kozel_table.game.places import Place
from kozel_table.game.scorer import Scorer
from kozel_table.game.sheet import leader_after
from kozel_table.messages import commands
from kozel_table.messages.arguments import not_in_the_pack
from kozel_table.messages.replies import Refusal, bad_argument
from kozel_table.messages.state import Entry, Offences
from kozel_table.reading import NO_BOAST, Start


def undo(scorer: Scorer, _: commands.Undo) -> Text:
    public = scorer.deal.draft.public
    what = undoing.undo(scorer)
    if what is None:
        raise Refusal("nothing-to-undo", "There is nothing to undo.", "Отменять нечего.")
    return wording.undone(what, public - scorer.deal.played())


def redo(scorer: Scorer, _: commands.Redo) -> Text:
    what = undoing.redo(scorer)
    if what is None:
        en = "There is no undo to take back, or cards have been played since."
        raise Refusal("nothing-to-redo", en, "Возвращать нечего, или после отмены уже были ходы.")
    return wording.redone(what)


def misdeal(scorer: Scorer, command: commands.CallMisdeal) -> Text | None:
    """Between deals it means a bad dealing of the next, so that a button never voids a deal that was scored."""
    place = places.named_by(scorer, command)
    if place.number or place.earlier or scorer.deal.under_way():
        _end(scorer, command, place, Misdeal())
        return None
    before = undoing.snapshot(scorer, command.verb, with_deal=True)
    scorer.await_deal(Start(scorer.t, scorer.deal.draft.start.leader))
    undoing.remember(scorer, before)
    said = Text("No card has been played, so the cards are just dealt again.", "Ходов не было, карты просто пересдают.")
    last = len(scorer.sheet.match.deals)
    return wording.join(said, Text(f"Deal {last} still counts.", f"Кон {last} остаётся в счёте.") if last else None)


def claim(scorer: Scorer, command: commands.ClaimRest) -> None:
    place = places.named_by(scorer, command)
    if not place.number and not place.earlier and not scorer.deal.under_way():
        raise _no_deal()
    _end(scorer, command, place, Claim(team_of(command.seat)))


def result(scorer: Scorer, command: commands.TypeResult) -> None:
    points, pairs, place = command.points, command.pairs, places.named_by(scorer, command)
    if points is None and pairs is None and command.catch is None:
        en = "A result is empty. Give the points, the pairs or the team that made a catch."
        raise Refusal("bad-argument", en, "Результат пуст. Укажите очки, пары или команду, поймавшую даму.")
    if command.whitewash and (points is None or 0 not in points):
        en = "A team that took every trick has all 120 points. Give those too."
        raise Refusal("bad-argument", en, "У команды, взявшей все взятки, все 120 очков. Укажите и их.")
    if pairs:
        _check_one_winner(scorer, place, pairs)
    typed = TypedResult(
        points.A if points else None, (pairs.A, pairs.B) if pairs else None, command.catch, command.whitewash
    )
    if place.earlier and not place.number and command.deal and not place.sheet.match.winner:
        missed = DealFacts(place.sheet.next_leader() or 1, ending=typed)
        _rewrite(scorer, command.verb, replace(place, number=command.deal), Entry(missed))
    else:
        _end(scorer, command, place, typed)


def _check_one_winner(scorer: Scorer, place: Place, pairs: Score) -> None:
    sheet = place.sheet if place.number or place.earlier else scorer.sheet_in_play()
    before = sheet.with_entries(sheet.entries[: place.number - 1]) if place.number else sheet
    if min(before.match.pairs.A + pairs.A, before.match.pairs.B + pairs.B) >= sheet.rules.target_pairs:
        en = "With these pairs both teams would win the match. Give only the pairs won in this one deal."
        ru = "С такими парами партию выиграли бы обе команды. Укажите только пары за один этот кон."
        raise Refusal("impossible-pairs", en, ru)


def _end(scorer: Scorer, command: commands.Command, place: Place, ending: Misdeal | Claim | TypedResult) -> None:
    if place.number:
        entry = _ended(replace(place.entry.facts, ending=ending), place.entry.doubted_offences)
        _rewrite(scorer, command.verb, place, entry)
        return
    if place.earlier:
        raise _no_deal()
    before, cut = undoing.snapshot(scorer, command.verb, with_deal=True), scorer.deal.interruption(scorer.t)
    found = {(each.seat, each.trick) for each in referee(scorer.deal.setting.rules, cut.facts).offences}
    facts = replace(cut.facts, ending=ending)
    scorer.score(_ended(facts, (cut.suspected | found) - cut.certain))
    # A deal that the pads never saw ended at some time before it was typed in, and the next may be dealt already.
    scorer.await_deal(Start(cut.t, leader_after(facts), cut.t if facts.tricks else None, last_deal=facts))
    undoing.remember(scorer, before)


def _ended(facts: DealFacts, unproven: Offences) -> Entry:
    """To say how a deal ended is not to agree to an offence that the table was unsure of."""
    return Entry(replace(facts, waived=facts.waived | unproven, sure=True), None, unproven)


def remove_deal(scorer: Scorer, command: commands.RemoveDeal) -> None:
    place = places.named_by(scorer, command)
    if not place.number:
        raise bad_argument("deal", "the number of a finished deal", "номер сыгранного кона")
    _rewrite(scorer, command.verb, place, None)


def waive(scorer: Scorer, command: commands.Waive) -> Text:
    """Without arguments: the offence that counts in the deal under way, or else in the last one."""

    def first(offences: Iterable[tuple[int, int]], waived: Offences) -> tuple[int, int] | None:
        meant = (each for each in offences if command.seat in (None, each[0]) and command.trick in (None, each[1]))
        return min(set(meant) - waived, key=lambda each: each[::-1], default=None)

    place, draft = places.named_by(scorer, command), scorer.deal.draft
    finished = place if place.number else places.last_finished(scorer, command)
    if not place.number and not place.earlier and (chosen := first(draft.proven, draft.waived)):
        before = undoing.snapshot(scorer, command.verb, with_deal=True)
        scorer.waive(frozenset([chosen]))
        undoing.remember(scorer, before)
    elif finished and (chosen := first(_offences(finished), finished.entry.facts.waived)):
        place, facts = finished, finished.entry.facts
        _rewrite(
            scorer, command.verb, place, replace(place.entry, facts=replace(facts, waived=facts.waived | {chosen}))
        )
    else:
        raise Refusal("no-offence", "There is no such offence to waive.", "Такого нарушения нет, прощать нечего.")
    who, trick = seat_name(place.sheet.players, chosen[0]), chosen[1]
    return Text(
        f"The offence of {who.en} in trick {trick} is waived.", f"Нарушение во взятке {trick} ({who.ru}) прощается."
    )


def _offences(place: Place) -> list[tuple[int, int]]:
    deals, index = place.sheet.match.deals, place.number - 1
    deal = deals[index] if index < len(deals) else referee(place.sheet.rules, place.entry.facts)
    return [(each.seat, each.trick) for each in deal.offences]


def boast(scorer: Scorer, command: commands.SetBoast) -> Text:
    """Between deals it is for the deal to come, since people boast before they play."""
    suit, place = command.suit, places.named_by(scorer, command)
    if place.earlier and not place.number:
        raise _no_deal()
    sheet = place.sheet if place.number else scorer.sheet_in_play()
    if suit and not sheet.rules.boasting:
        en = "The rules of this match have no boasting. Change the rules first."
        raise Refusal("no-boasting", en, "По правилам этой партии не хвалятся. Сначала измените правила.")
    number, to_come = place.number or len(sheet.entries) + 1, not place.number and not scorer.deal.under_way()
    if place.number:
        facts = place.entry.facts
        boasted = replace(facts, trump=suit, boaster=facts.leader if suit else None, sure=True)
        _rewrite(scorer, command.verb, place, Entry(boasted))
    else:
        before = undoing.snapshot(scorer, command.verb, with_deal=True)
        scorer.amend_start(boast=suit or NO_BOAST)
        undoing.remember(scorer, before)
    sign = wording.SUIT_SIGNS.get(suit or "")
    what = Text(f"the boast is {sign}", f"хвалятся {sign}") if sign else Text("nobody boasts", "никто не хвалится")
    note = Text(", which has not begun,", ", который ещё не начат,") if to_come else Text("", "")
    return Text(f"In deal {number}{note.en} {what.en}.", f"В коне {number}{note.ru} {what.ru}.")


def change_card(scorer: Scorer, command: commands.ChangeCard) -> Text:
    trick, seat, index, card = command.trick, command.seat, command.index or 0, command.card
    place, deal = places.named_by(scorer, command), scorer.deal
    if not place.number and not place.earlier and deal.under_way():
        facts = deal.firm_facts() or DealFacts(seat)
        _check_in_pack("card", [card], deal.setting.rules)
        draft = deal.frozen(editing.with_card(facts, trick, seat, index, card))
        before = undoing.snapshot(scorer, command.verb, with_deal=True)
        scorer.take_up(replace(draft, public=draft.public | {card}), deal.firm_until(scorer.t))
        undoing.remember(scorer, before)
    elif finished := place if place.number else places.last_finished(scorer, command):
        place = finished
        _check_in_pack("card", [card], place.sheet.rules)
        _rewrite(scorer, command.verb, place, Entry(editing.with_card(place.entry.facts, trick, seat, index, card)))
    else:
        raise _no_deal()
    who, label = seat_name(place.sheet.players, seat), wording.card_labels([card])
    return Text(f"In trick {trick}, {who.en} plays {label.en}.", f"Во взятке {trick} {who.ru} кладёт {label.ru}.")


def answer(scorer: Scorer, command: commands.Answer) -> None:
    place = places.asked_about(scorer, command)
    question = place.entry.question
    choices = {choice.id: choice.facts for choice in (question.choices if question else ())}
    if command.choice not in choices:
        raise bad_argument("choice", f"one of {', '.join(choices)}", f"один из {', '.join(choices)}")
    chosen = choices[command.choice]
    _rewrite(scorer, command.verb, place, answered(place.entry, chosen) if chosen else None)


def new_match(scorer: Scorer, command: commands.NewMatch) -> Text | None:
    dropped = Text("The deal under way is dropped.", "Начатый кон не считается.") if scorer.deal.under_way() else None
    kept = Text("The old one stays in the history.", "Прежняя остаётся в истории.") if scorer.sheet.entries else None
    before = undoing.snapshot(scorer, command.verb, with_deal=True)
    scorer.start_next_match()
    undoing.remember(scorer, before)
    return wording.join(Text("A new match begins.", "Начинается новая партия."), kept, dropped)


def play(scorer: Scorer, command: commands.EnterPlay) -> Text:
    seat, cards, deal = command.seat, command.cards, scorer.deal
    _check_in_pack("cards", cards, deal.setting.rules)
    if len(set(cards)) < len(cards) or deal.draft.public.intersection(cards):
        en = "That card has been played already. Choose another, or change the earlier card."
        raise Refusal("played-twice", en, "Эта карта уже сыграна. Выберите другую или исправьте прежний ход.")
    most = deal.room_for_play(seat)
    if not most:
        en = f"Seat {seat} has played to this trick. Change its card instead."
        raise Refusal("has-played", en, f"Игрок {seat} уже ходил в этой взятке. Замените его карту.")
    if len(cards) > most:
        raise bad_argument("cards", f"no more than {most} for this play", f"для этого хода не больше {most}")
    scorer.enter_play(command)
    who, labels = seat_name(scorer.sheet_in_play().players, seat), wording.card_labels(list(cards))
    return Text(f"Entered for {who.en}: {labels.en}.", f"Записывается ход: {who.ru}, {labels.ru}.")


def _check_in_pack(key: str, cards: Iterable[str], rules: Rules) -> None:
    if not set(cards) <= set(rules.pack):
        raise not_in_the_pack(key)


def show(scorer: Scorer, seat: int, cards: tuple[str, ...]) -> None:
    """The cards that a seat was left with in the last deal."""
    place = Place(scorer.sheet, len(scorer.sheet.entries))
    facts = place.entry.facts
    shown = (*(each for each in facts.shown if each[0] != seat), (seat, cards))
    _rewrite(scorer, commands.ShowHand.verb, place, replace(place.entry, facts=replace(facts, shown=shown)))


def _rewrite(scorer: Scorer, verb: str, place: Place, entry: Entry | None) -> None:
    is_last = not place.earlier and place.number == len(place.sheet.entries)
    is_finished = entry is None or referee(place.sheet.rules, entry.facts).end != "open"
    if is_finished and place.earlier:
        before = Snapshot(scorer.rewrite_earlier(place.sheet.id, place.number, entry), None, 0, verb, earlier=True)
    elif is_finished:
        before = undoing.snapshot(scorer, verb, with_deal=False)
        # The deals that begin the next match still stand on this one's sheet, after its win.
        scorer.rewrite(len(scorer.sheet.entries) - len(place.sheet.entries) + place.number, entry)
    elif entry and is_last and not scorer.deal.under_way():
        before = undoing.snapshot(scorer, verb, with_deal=True)
        scorer.reopen(entry.facts)
    else:
        en = "That would leave the deal unfinished, and another has begun. Type its result instead."
        raise Refusal("unfinished", en, "Тогда кон останется недоигранным, а уже идёт другой. Введите его результат.")
    undoing.remember(scorer, before)


def _no_deal() -> Refusal:
    return Refusal("no-deal", "No deal is being played. Name a finished one.", "Кон не идёт. Укажите сыгранный.")
