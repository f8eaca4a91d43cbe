"""Keeps the public view of the match up to date, and tells what has changed in it."""

from itertools import pairwise

from kozel_table.game import glancing, telling, view
from kozel_table.game.evening import Evening
from kozel_table.inputs import Json


class Teller:
    def __init__(self, evening: Evening) -> None:
        self._evening = evening
        self._accused_at: glancing.AccusedAt = {}
        self._made_from = self._sources()
        self.match = view.match_view(evening)
        self.board = glancing.of_match(self.match, self._accused_at)

    def _sources(self) -> tuple[object, ...]:
        evening, deal = self._evening, self._evening.deal
        story = deal.story.key if deal.story and deal.draft.public else None
        return (id(evening.sheet_on_show()), evening.sheet, deal.draft, story, evening.unix_offset_s)

    def update(self, why: str) -> list[Json] | None:
        """The events to send, or None if the view is as it was."""
        evening, sources, old = self._evening, self._sources(), self.match
        if sources == self._made_from:
            return None
        self._made_from, new = sources, view.match_view(evening)
        if new == old:
            return None
        # A match can be won when the next is already on the table. Its end is told first.
        passed = old["id"] == evening.sheet.id != new["id"]
        views = [old, view.finished_view(evening.sheet), new] if passed else [old, new]
        events = [event for before, after in pairwise(views) for event in telling.news(before, after, why)]
        if new["id"] != old["id"]:
            self._accused_at.clear()
        self._accused_at |= {(e["deal"], e["seat"], e["trick"]): evening.t for e in events if e["type"] == "offence"}
        self.match, self.board = new, glancing.of_match(new, self._accused_at)
        evening.memory.revision += new["deals"] != old["deals"] or new["boast"] != old["boast"]
        return view.fair_events(events, new) if evening.memory.settings.fair_view else events
