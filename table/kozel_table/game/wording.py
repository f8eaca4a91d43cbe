"""Says what a command does, in both languages. The present tense serves a preview and a reply alike."""

from collections.abc import Iterator

from kozel_engine import Deal, Score, Text, card_label
from kozel_table.base.names import Names, team_name
from kozel_table.game.sheet import Sheet

SUIT_SIGNS = {"C": "♣", "S": "♠", "H": "♥", "D": "♦"}

_CORRECTIONS = {
    "misdeal": Text("the misdeal", "пересдача"),
    "claim": Text("the claim", "«остальные мои»"),
    "result": Text("the typed result", "введённый результат"),
    "waive": Text("the waiver", "прощение нарушения"),
    "boast": Text("the boast", "хвальба"),
    "change-card": Text("the change of a card", "замена карты"),
    "answer": Text("the answer", "ответ на вопрос"),
    "new-match": Text("the new match", "новая партия"),
    "remove-deal": Text("the removal of a deal", "удаление кона"),
    "show-hand": Text("the shown hand", "показ карт"),
    "card": Text("the last play", "последний ход"),
    "deal": Text("the last deal", "последний кон"),
}
_ANY_CORRECTION = Text("the last correction", "последнее исправление")


def join(*sentences: Text | None) -> Text | None:
    said = [each for each in sentences if each]
    return Text(" ".join(each.en for each in said), " ".join(each.ru for each in said)) if said else None


def undone(what: str, cards: frozenset[str]) -> Text:
    """`cards` are the public ones that leave the table."""
    thing = _CORRECTIONS.get(what, _ANY_CORRECTION)
    en, ru = (f", {each}" if cards and what == "card" else "" for each in card_labels(sorted(cards)))
    return Text(f"Taken back: {thing.en}{en}.", f"Отменяется: {thing.ru}{ru}.")


def redone(what: str) -> Text:
    thing = _CORRECTIONS.get(what, _ANY_CORRECTION)
    return Text(f"Put back: {thing.en}.", f"Возвращается: {thing.ru}.")


def card_labels(cards: list[str]) -> Text:
    return Text("+".join(map(card_label, cards)), "+".join(card_label(card, "ru") for card in cards))


def effects(old: Sheet, new: Sheet, *, earlier: bool) -> Text | None:
    """What has changed on one match's sheet."""
    if old.entries == new.entries:
        return None
    return join(*_deal_changes(old, new), *_match_changes(old, new, earlier))


def _deal_changes(old: Sheet, new: Sheet) -> Iterator[Text]:
    pairs = zip(old.entries, new.entries, strict=False)
    index = next((at for at, (a, b) in enumerate(pairs) if a != b), min(len(old.entries), len(new.entries)))
    was, now = (sheet.match.deals[index] if index < len(sheet.match.deals) else None for sheet in (old, new))
    number = index + 1
    if len(new.entries) < len(old.entries):
        en, ru = (f" ({each})" for each in _result(was, old.players)) if was else ("", "")
        yield Text(f"Deal {number}{en} leaves the score sheet.", f"Кон {number}{ru} убирается из записи.")
    elif now and was and len(new.entries) == len(old.entries):
        result, former = _result(now, new.players), _result(was, new.players)
        if result == former:
            yield Text(f"Deal {number} stays as it is: {result.en}.", f"Итог кона {number} прежний: {result.ru}.")
        else:
            yield Text(
                f"Deal {number}: {result.en}, instead of {former.en}.",
                f"Кон {number}: {result.ru} (было: {former.ru}).",
            )
    elif now:
        result = _result(now, new.players)
        yield Text(f"Deal {number}: {result.en}.", f"Кон {number}: {result.ru}.")


def _match_changes(old: Sheet, new: Sheet, earlier: bool) -> Iterator[Text]:
    match, a, b = new.match, team_name(new.players, "A"), team_name(new.players, "B")
    if match.pairs != old.match.pairs:
        against = new.rules.board == "losers"
        heading = Text("Pairs against", "Проигранных пар") if against else Text("Pairs in the match", "Пар в партии")
        for_a, for_b = match.pairs[::-1] if against else match.pairs
        yield Text(
            f"{heading.en}: {a.en} — {for_a}, {b.en} — {for_b}.", f"{heading.ru}: {a.ru} — {for_a}, {b.ru} — {for_b}."
        )
    if match.winner and match.winner != old.match.winner:
        winners = team_name(new.players, match.winner)
        yield Text(f"The match goes to {winners.en}.", f"Партию выигрывают {winners.ru}.")
    elif old.match.winner and not match.winner and earlier:
        yield Text("That match is left with no winner.", "Та партия остаётся без победителя.")
    elif old.match.winner and not match.winner:
        yield Text("The match is not won yet, and goes on.", "Партия ещё не выиграна и продолжается.")
    if new.later and len(new.later) != len(old.later):
        fate = Text("no longer count", "не считаются") if earlier else Text("begin the next match", "начинают новую")
        yield Text(
            f"The match ends at deal {len(match.deals)}, and the deals after it ({len(new.later)}) {fate.en}.",
            f"Партия кончается на коне {len(match.deals)}, а коны после него ({len(new.later)}) {fate.ru}.",
        )


def _result(deal: Deal, players: Names) -> Text:
    if deal.facts.unreadable:
        return Text("no result", "без результата")
    if deal.end == "misdeal":
        return Text("a misdeal, which does not count", "пересдача, не считается")
    if not any(deal.pairs):
        return Text("eggs, no pairs", "яйца, без пар") if deal.points == Score(60, 60) else Text("no pairs", "без пар")
    # It counts as the sixes do, so that the team named is the one whose number rises.
    against = deal.rules.board == "losers"
    en, ru = (" against", " в проигрыш") if against else ("", "")
    rows = [(team_name(players, team), n) for team, n in zip("BA" if against else "AB", deal.pairs, strict=True) if n]
    return Text(", ".join(f"{who.en} +{n}{en}" for who, n in rows), ", ".join(f"{who.ru} +{n}{ru}" for who, n in rows))
