"""Chooses what is worth saying of the game, and keeps it until the speaker is free."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass
from functools import partial

from kozel_engine import Score, Text
from kozel_table.messages import events
from kozel_table.messages.state import MatchView, State
from kozel_table.voice import phrases

FRESH_S = 45.0
"""What has waited longer is no longer news."""
MOST_WAITING = 8

Words = Callable[[State], Text | None]


@dataclass(frozen=True, slots=True)
class _Line:
    words: Words
    until_s: float


class News:
    """A line is worded only when its turn comes, and a newer one on the same topic takes its place.

    So a slow speaker skips to the present, and never tells of an offence that has been waived meanwhile.
    """

    def __init__(self, state: State, now: Callable[[], float]) -> None:
        self._state, self._now = state, now
        self._waiting: dict[Hashable, _Line] = {}

    def add(self, topic: Hashable, words: Words) -> None:
        self._waiting.pop(topic, None)
        self._waiting[topic] = _Line(words, self._now() + FRESH_S)
        if len(self._waiting) > MOST_WAITING:
            del self._waiting[next(iter(self._waiting))]

    def take(self) -> Text | None:
        while self._waiting:
            line = self._waiting.pop(next(iter(self._waiting)))
            if self._now() <= line.until_s and (text := line.words(self._state)):
                return text
        return None

    def tell_score(self) -> None:
        self.add("score", lambda state: phrases.score(state.match))

    def on_event(self, event: events.Event) -> None:
        match event:
            case events.Corrected(why=verb) if verb in phrases.CORRECTIONS:
                self.add("corrected", lambda _: phrases.CORRECTIONS[verb])
            case events.OffenceProven(number, proven):
                self.add((number, proven.seat, proven.trick), lambda state: phrases.offence(event, state.match))
            case events.OffPad(seat):
                self.add(("off-pad", seat), partial(phrases.off_pad, seat))
            case events.BotAsked(seat):
                self.add(("bot", seat), partial(phrases.bot, seat))
            case events.MatchWon():
                self.add("won", partial(phrases.win_left_behind, event, self._state.match))

    def on_state(self, state: State) -> None:
        before, self._state = self._state, state
        if state.alert and state.alert != before.alert:
            self.add("alert", phrases.alert)
        if state.match is not before.match:
            self._follow(before.match, state.match)

    def _follow(self, old: MatchView, new: MatchView) -> None:
        if new.id != old.id and not old.winner:  # A new match was called, or an undo brought the last one back.
            if any(new.pairs):
                self.tell_score()
            return
        was, now = _results(old) if new.id == old.id else [], _results(new)
        # Only the first that differs: the rest follow from it, by eggs or by a deal struck out.
        first = next((at for at, result in enumerate(now) if [result] != was[at : at + 1]), None)
        if first is not None and len(now) >= len(was):
            self.add(
                ("deal", first), lambda state: phrases.deal(state.match, new.id, first + 1, again=first < len(was))
            )
        if was != now or (new.id == old.id and (old.winner, old.winner_sure) != (new.winner, new.winner_sure)):
            self.tell_score()


def _results(match: MatchView) -> list[tuple[Score, bool]]:
    return [(deal.judged.pairs, deal.judged.end == "misdeal") for deal in match.deals if not deal.is_open]
