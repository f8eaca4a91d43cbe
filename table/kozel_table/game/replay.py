"""A trace's inputs through a game, in virtual time."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from kozel_engine import Rules
from kozel_table.game import news, view
from kozel_table.game.game import Game
from kozel_table.game.sheet import Sheet
from kozel_table.game.step import Step
from kozel_table.messages.events import Event
from kozel_table.messages.inputs import Input
from kozel_table.messages.state import Entry, MatchRecord, MatchView
from kozel_table.messages.trace import Amendments, Trace
from kozel_table.reading import Habits

RUN_ON_S = 60.0


def replay(game: Game, inputs: Iterable[Input]) -> Iterator[Step]:
    """Runs on past the last input, so that what silence would settle is settled."""
    for given in inputs:
        yield game.feed(given)
    yield game.advance(game.t + RUN_ON_S)


class Replay:
    """A whole trace, played through at once."""

    def __init__(self, trace: Trace, habits: Habits | None, seed: str = "") -> None:
        game = Game(trace.deck or {}, trace.rules or Rules(), scanned=trace.scanned, seed=seed, habits=habits)
        self.events: list[Event] = []
        newest: dict[str, MatchRecord] = {}
        for step in replay(game, trace.inputs):
            self.events += step.events
            newest |= {each.id: each for each in ((*step.save.earlier, *step.save.matches) if step.save else ())}
        self.records = [record for record in newest.values() if record.deal_count]
        self.last: MatchView = game.state().match
        """The match on show at the end, with any deal under way."""
        self._end_t = round(game.t, 3)

    def amendments_for(self, record: MatchRecord) -> Amendments | None:
        """What would make this replay give that match and no other. None if it does already."""
        wanted, replayed = _as_published(record), self._deals()
        deals: list[int | Entry] = []
        for entry in wanted.entries:
            unused = (n for n, each in enumerate(replayed, 1) if each == entry and n not in deals)
            deals.append(next(unused, entry))
        outlines = [(sheet.rules, sheet.players, sheet.entries) for sheet in map(_as_published, self.records)]
        if outlines == [(wanted.rules, wanted.players, wanted.entries)] and not self.last.open_deal:
            return None
        return Amendments(wanted.rules, wanted.players, tuple(deals))

    def amend(self, amendments: Amendments) -> None:
        """Raises KozelError for a deal that the rules cannot judge."""
        replayed = dict(enumerate(self._deals(), 1))
        found = (replayed.get(deal) if isinstance(deal, int) else deal for deal in amendments.deals)
        old = Sheet.of(self.records[0]) if self.records else Sheet(self.last.id, "", amendments.rules)
        new = replace(old, rules=amendments.rules, players=amendments.players, entries=tuple(filter(None, found)))
        new = replace(new, entries=_as_published(new.record()).entries)  # Reading its record back checks it.
        told = news.between(view.of_sheet(old), view.of_sheet(new), "history")
        self.events += (replace(event, t=self._end_t) for event in told)
        self.records, self.last = [new.record()], new.view

    def _deals(self) -> list[Entry]:
        return [entry for record in self.records for entry in _as_published(record).entries]


def _as_published(record: MatchRecord) -> Sheet:
    """By its written record alone, which holds nothing secret."""
    return Sheet.of(replace(record, entries=()))
