"""Holds inputs back until something worth keeping happens, so that an idle table writes nothing."""

from collections.abc import Iterable

from kozel_table.game.scorer import Scorer
from kozel_table.game.sheet import Sheet
from kozel_table.game.step import Save
from kozel_table.messages.inputs import Input
from kozel_table.messages.state import MatchRecord

_MOST_UNSAVED = 2000


class Journal:
    def __init__(self, scorer: Scorer) -> None:
        self._scorer = scorer
        self._unsaved: list[Input] = []
        self._sheet, self._sheets, self._earlier = scorer.sheet, scorer.sheets(), scorer.earlier
        self._records: dict[str, MatchRecord] = {}
        self._match_id: str | None = None

    def add(self, given: Input) -> None:
        self._unsaved.append(given)
        del self._unsaved[:-_MOST_UNSAVED]

    def forget(self, inputs: Iterable[Input]) -> None:
        if gone := set(map(id, inputs)):
            self._unsaved = [each for each in self._unsaved if id(each) not in gone]

    def know(self, sheet: Sheet) -> None:
        """It has come from the history, and need not be written back."""
        self._sheets[sheet.id] = sheet

    def mark(self) -> None:
        """Something worth keeping has happened."""
        scorer, old, new = self._scorer, self._sheet, self._scorer.sheet
        ended = new is not old and bool(new.entries) and new.entries != old.entries
        self._match_id = self._match_id or (new.id if ended else scorer.sheet_in_play().id)
        sheets = scorer.sheets()
        for match_id, was in self._sheets.items():
            if match_id not in sheets and match_id not in self._earlier and was.entries:
                self._records[match_id] = was.with_entries(()).record()
        for match_id, sheet in sheets.items():
            known = self._sheets.get(match_id)
            if sheet is not known and (sheet.entries or (known and known.entries)):
                self._records[match_id] = sheet.record()
        self._sheet, self._sheets, self._earlier = new, sheets, scorer.earlier

    def take_save(self) -> Save | None:
        if self._match_id is None:
            return None
        present = tuple(record for record in self._records.values() if record.id not in self._earlier)
        earlier = tuple(record for record in self._records.values() if record.id in self._earlier)
        save = Save(self._scorer.memory(), self._match_id, tuple(self._unsaved), present, earlier)
        self._unsaved, self._records, self._match_id = [], {}, None
        return save
