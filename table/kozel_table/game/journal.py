"""Holds inputs back until something worth keeping happens, so that an idle table writes nothing."""

from collections.abc import Iterable
from dataclasses import replace

from kozel_table.game.scorer import Scorer
from kozel_table.game.step import Save
from kozel_table.messages.inputs import Input
from kozel_table.messages.state import MatchRecord

_MOST_UNSAVED = 2000


class Journal:
    def __init__(self, scorer: Scorer) -> None:
        self._scorer = scorer
        self._unsaved: list[Input] = []
        self._sheet = scorer.sheet
        self._records: dict[str, MatchRecord] = {}
        self._match_id: str | None = None

    def add(self, given: Input) -> None:
        self._unsaved.append(given)
        del self._unsaved[:-_MOST_UNSAVED]

    def forget(self, inputs: Iterable[Input]) -> None:
        gone = set(map(id, inputs))
        self._unsaved = [each for each in self._unsaved if id(each) not in gone]

    def mark(self) -> None:
        """Something worth keeping has happened."""
        old, new = self._sheet, self._scorer.sheet
        ended = new is not old and bool(new.entries) and new.entries != old.entries
        self._match_id = self._match_id or (new.id if ended else self._scorer.sheet_in_play().id)
        if new is old:
            return
        if old.id == new.next_id and old.entries:
            self._records[old.id] = replace(old, entries=()).record()
        if new.entries or (old.id == new.id and old.entries):
            self._records[new.id] = new.record()
        self._sheet = new

    def take_save(self) -> Save | None:
        if self._match_id is None:
            return None
        save = Save(self._scorer.memory(), self._match_id, tuple(self._unsaved), (*self._records.values(),))
        self._unsaved, self._records, self._match_id = [], {}, None
        return save
