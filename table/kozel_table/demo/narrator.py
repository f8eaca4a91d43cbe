"""Tells a table's game in the terminal, from the same events that phones get."""

from collections.abc import Callable

from rich.console import Console
from rich.text import Text

from kozel_drivers.gpio.emulator import GpioLook
from kozel_engine import Score, card_label
from kozel_table.base.text import printable
from kozel_table.messages import events
from kozel_table.messages.events import Event
from kozel_table.messages.port import Listener, TablePort

_SUITS = {"C": "clubs", "S": "spades", "H": "hearts", "D": "diamonds"}
_STYLES = {"offence": "bold red", "alert": "red", "catch": "bold magenta", "deal": "bold", "match": "bold green"}
_HEADLINES = ("offence", "catch", "deal", "match")


class Narrator(Listener):
    """With a `label`, it is one table of many: it gives only the headlines, each under that label."""

    def __init__(self, console: Console, table: TablePort, label: str = "") -> None:
        self._console, self._table, self._label = console, table, label
        self._card: Callable[[str], str] = card_label if console.encoding.startswith("utf") else str

    def on_event(self, event: Event) -> None:
        if self._label and event.type not in _HEADLINES:
            return
        if sentence := self._sentence(event):
            self._say(sentence, _STYLES.get(event.type, ""))

    def aside(self, seat: int, action: str) -> None:
        """What a simulated player does, of which the table has not been told."""
        if not self._label:
            self._say(f"  ({self._name(seat)} {action})", "dim italic")

    def quote(self, words: str) -> None:
        """What the voice would say."""
        if not self._label:
            self._say(f'  Voice: "{words}"', "cyan")

    def _sentence(self, event: Event) -> str:
        match event:
            case events.Boasted(boaster, suit):
                return f"  {self._name(boaster) if boaster else 'Somebody'} boasts: {_SUITS[suit]} are trumps"
            case events.Played(seat, cards):
                return f"    {self._name(seat):<8} {' '.join(map(self._card, cards))}"
            case events.TrickTaken(trick=number, winner=seat, points=points):
                return f"  Trick {number} to {self._name(seat)}, {points} points"
            case events.OffenceProven(offence=offence, text=text):
                return f"  {offence.kind.replace('-', ' ').capitalize()}! {text.en}"
            case events.Alerted(seat):
                return f"  {self._name(seat)} is warned: that card is not allowed, and can go back to the hand"
            case events.QueenCaught(team):
                return f"  {self._team(team)} catch the queen of clubs!"
            case events.DealScored():
                return _deal_result(event)
            case events.MatchWon(winner=team, pairs=pairs):
                goats = "B" if team == "A" else "A"
                score = f"{pairs.of(team)}:{pairs.of(goats)}"
                return f"{self._team(team)} win the match, {score}. {self._team(goats)} are the goats."
            case events.Corrected():
                return "  The table corrects itself"
            case events.QuestionAsked(asked):
                texts = [each.text.en for each in self._table.state().questions if each.id == asked]
                return f"  The table asks: {texts[0]}" if texts else ""
            case events.ReaderChanged(seat, status):
                return f"  The reader of seat {seat} is {'back' if status == 'ok' else 'out'}"
        return ""

    def _name(self, seat: int) -> str:
        return self._table.state().match.players[seat - 1] or f"Seat {seat}"

    def _team(self, team: str) -> str:
        return " and ".join(self._name(seat) for seat in ((1, 3) if team == "A" else (2, 4)))

    def _say(self, sentence: str, style: str) -> None:
        line = f"{self._label}: {sentence.strip()}" if self._label else sentence
        self._console.print(Text(printable(line), style), soft_wrap=True)


def _score(score: Score) -> str:
    return f"{score.A}:{score.B}"


def _deal_result(event: events.DealScored) -> str:
    if event.end == "misdeal":
        return "A misdeal. The cards are dealt again." if event.sure else f"Deal {event.deal} has no result yet."
    doubt = "" if event.sure else " The table is not sure of it."
    figures = f"points {_score(event.points)}, pairs {_score(event.pairs)}"
    return f"Deal {event.deal}: {figures}. The sixes show {_score(event.total)}.{doubt}"


def draw_lights(look: GpioLook) -> Text:
    def lamps(lit: tuple[bool, ...]) -> str:
        return "".join("●" if on else "·" for on in lit)

    seats = " ".join(f"{seat}{lamps((on,))}" for seat, on in enumerate(look.seats, 1))
    suits = "".join(suit if on else "·" for suit, on in zip("♣♠♥♦", look.board[12:], strict=True))
    return Text(f"Lights  seats {seats}   A {lamps(look.board[:6])}   B {lamps(look.board[6:12])}   {suits}", "yellow")
