"""What the voice says of the game. All of it comes from public events and the public state."""

from kozel_engine import Offence, Score, Text
from kozel_table.base.names import Names
from kozel_table.messages.events import MatchWon, OffenceProven
from kozel_table.messages.state import DealView, MatchView, State
from kozel_table.voice import grammar
from kozel_table.voice.grammar import join

CORRECTIONS = {
    "undo": Text("Undone.", "Отменено."),
    "redo": Text("Put back.", "Возвращено."),
    "waive": Text("The offence is waived.", "Нарушение прощено."),
    "new-match": Text("A new match.", "Новая партия."),
}
"""By verb: so that whoever pressed a button knows that it counted."""
_NOTHING = Text("", "")


def alert(state: State) -> Text | None:
    if state.alert is None:
        return None
    who = grammar.player(state.match.players, state.alert)
    return Text(
        f"{who.en}, that card is not allowed. You can take it back.",
        f"{who.ru}, так ходить нельзя. Карту можно забрать.",
    )


def off_pad(seat: int, state: State) -> Text | None:
    """A dead reader is told as a fault, and is not the player's."""
    if state.readers[seat - 1] != "ok" or state.settings.score_only:
        return None
    who = grammar.player(state.match.players, seat)
    return Text(
        f"{who.en}, I cannot see your cards. Please lay them on your pad.",
        f"{who.ru}, я не вижу ваших карт. Кладите их, пожалуйста, на своё место.",
    )


def bot(seat: int, state: State) -> Text | None:
    """Its lamp asks for each new row. The voice does so only if play waits for it, or the tapping went wrong."""
    view = next((each for each in state.bots if each.seat == seat), None)
    who = grammar.player(state.match.players, seat)
    if view is None:
        return None
    if view.status == "wrong":
        return Text("Put that card back in the row.", "Верните эту карту в ряд.")
    if view.status == "play" and view.place:
        return join(Text(f"{who.en}:", f"{who.ru}:"), grammar.nth_card(view.place))
    if view.status == "tap" and view.again:
        return Text(
            f"{who.en} needs its cards tapped again, from the left.",
            f"{who.ru} просит приложить карты ещё раз, слева направо.",
        )
    if view.status == "tap" and view.due:
        return Text(f"{who.en} needs its cards tapped.", f"{who.ru} просит приложить его карты.")
    return None


def offence(event: OffenceProven, match: MatchView) -> Text | None:
    """None if it no longer stands."""
    place = (event.offence.seat, event.offence.trick)
    standing = (each for deal in match.deals[event.deal - 1 : event.deal] for each in deal.accusations)
    proven = next((each for each in standing if (each.seat, each.trick) == place), None)
    return join(Text("An offence.", "Нарушение."), proof(proven, match.players)) if proven else None


def proof(proven: Offence, players: Names) -> Text:
    who, when = grammar.player(players, proven.seat), grammar.in_trick(proven.trick)
    suit = grammar.SUITS.get(proven.suit, Text("trumps", "козырь"))
    if proven.kind == "revoke":
        play = grammar.cards(*proven.cards, case="accusative")
        deed = Text(f"played {play.en} on {suit.en}", f"кладёт на {suit.ru} {play.ru}")
        unnamed = Text(f"a {suit.en[:-1]}", "эта масть" if proven.suit in grammar.SUITS else "козырь")
    else:
        deed = Text("led trumps without the right", "без права заходит с козыря")
        unnamed = Text("a plain card", "простая карта")
    if proven.proof:
        card, later = grammar.cards(proven.proof.card, case="accusative"), grammar.in_trick(proven.proof.trick)
        then = Text(f"and {later.en} played {card.en}", f"а {later.ru} кладёт {card.ru}")
    else:
        held = grammar.cards(proven.held) if proven.held else unnamed
        then = Text(f"while holding {held.en}", f"хотя на руках есть {held.ru}")
    return Text(f"{when.en}, {who.en} {deed.en}, {then.en}.", f"{when.ru} {who.ru} {deed.ru}, {then.ru}.")


def deal(match: MatchView, match_id: str, number: int, *, again: bool) -> Text | None:
    """None if the deal has gone from the sheet, or if a question will tell of it."""
    finished = [each for each in match.deals if not each.is_open]
    if match.id != match_id or number > len(finished) or any(each.deal == number for each in match.questions):
        return None
    which = grammar.nth_deal(number)
    return join(which if again else None, _result(finished[number - 1], match.players))


def _result(view: DealView, players: Names) -> Text | None:
    judged = view.judged
    if judged.facts.unreadable:
        return Text("The table could not follow this deal.", "Стол не разобрал этот кон.")
    if judged.end == "misdeal":
        return Text("A misdeal.", "Пересдача.")
    if not any(judged.pairs):
        eggs = judged.points == Score(60, 60)
        return Text("Sixty all: eggs.", "По шестьдесят: яйца.") if eggs else Text("No pairs.", "Без пар.")
    return join(*(_gain(view, letter, players) for letter in "AB" if judged.pairs.of(letter)))


def _gain(view: DealView, letter: str, players: Names) -> Text:
    judged = view.judged
    who, won = grammar.team(players, letter), grammar.pairs(judged.pairs.of(letter), "accusative")
    how, bank = _NOTHING, judged.points.of(letter)
    if view.catchers == letter:
        how = Text("catch the queen and ", "ловят даму и ")
    elif judged.end == "played" and not view.accusations and bank > 60:
        points = grammar.points(bank)
        how = Text(f"take {points.en} and ", f"набирают {points.ru} и ")
    return Text(f"{who.en} {how.en}win {won.en}.", f"{who.ru} {how.ru}выигрывают {won.ru}.")


def score(match: MatchView) -> Text:
    """It says who leads, which is true whichever way the sixes are kept."""
    if match.winner:
        return _win(match.winner, match.pairs, match.players, sure=match.winner_sure)
    high, low = sorted(match.pairs, reverse=True)
    eggs = Text("The next deal counts double.", "Следующий кон считается вдвое.") if match.eggs else None
    if high == low:
        return join(Text(f"The score is {high} all.", f"Счёт {high} — {low}."), eggs)
    who = grammar.team(match.players, max("AB", key=match.pairs.of))
    return join(Text(f"{who.en} lead, {high} to {low}.", f"Счёт {high} — {low}, впереди {who.ru}."), eggs)


def win_left_behind(event: MatchWon, before: MatchView, state: State) -> Text | None:
    """A win is told with the score, unless the next match is on the table already."""
    if state.match.id == event.id:
        return None
    sure = not any(question.match == event.id for question in state.questions)
    return _win(event.winner, event.pairs, before.players, sure=sure)


def _win(winner: str, pairs: Score, players: Names, *, sure: bool) -> Text:
    loser = "B" if winner == "A" else "A"
    who, goats = grammar.team(players, winner), grammar.team(players, loser)
    high, low = pairs.of(winner), pairs.of(loser)
    if not sure:
        return Text(f"It seems that {who.en} win the match.", f"Похоже, партию выигрывают {who.ru}.")
    return Text(
        f"{who.en} win the match, {high} to {low}. {goats.en} are the goats.",
        f"{who.ru} выигрывают партию, {high} — {low}. {goats.ru} остаются козлами.",
    )
