"""Remembers the match as it was last announced, and finds the events that bring listeners up to date."""

from itertools import pairwise

from kozel_table.game import glance, news, view
from kozel_table.game.scorer import Scorer
from kozel_table.messages.events import Event, OffenceProven


class Announcer:
    def __init__(self, scorer: Scorer) -> None:
        self._scorer = scorer
        self._accused_at: glance.AccusedAt = {}
        self._made_from = self._sources()
        self.state = view.of_match(scorer)
        self.board = glance.of_match(self.state, self._accused_at)

    def _sources(self) -> tuple[object, ...]:
        """Building a view takes a referee, so it is done only when one of these has changed."""
        scorer = self._scorer
        return (
            id(scorer.sheet_on_show()),
            scorer.sheet,
            scorer.earlier,
            scorer.deal.draft,
            scorer.deal.public_facts(),
            scorer.unix_offset_s,
        )

    def update(self, why: str) -> list[Event] | None:
        """The events to send, or None if the view is as it was."""
        scorer, sources, old = self._scorer, self._sources(), self.state
        if sources == self._made_from:
            return None
        self._made_from, new = sources, view.of_match(scorer)
        if new == old:
            return None
        # A match can be won when the next is already on the table. Its end is announced first.
        passed = old.match.id == scorer.sheet.id != new.match.id
        states = [old, view.of_sheet(scorer.sheet), new] if passed else [old, new]
        events = [event for before, after in pairwise(states) for event in news.between(before, after, why)]
        if new.match.id != old.match.id:
            self._accused_at.clear()
        for event in events:
            if isinstance(event, OffenceProven):
                self._accused_at[event.deal, event.offence.seat, event.offence.trick] = scorer.t
        self.state, self.board = new, glance.of_match(new, self._accused_at)
        return view.fair_events(events, new.match) if scorer.settings.fair_view else events
