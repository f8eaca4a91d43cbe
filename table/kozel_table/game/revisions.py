"""When each deal last changed, so that a correction is refused only if its own deal has moved on."""

from kozel_table.game.places import Place
from kozel_table.game.scorer import Scorer
from kozel_table.game.sheet import Sheet
from kozel_table.messages.state import Entry


class Revisions:
    """It is not stored, so after a restart everything counts as changed."""

    def __init__(self, scorer: Scorer) -> None:
        self._scorer = scorer
        self._first = self._under_way_at = scorer.revision
        self._changed_at: dict[tuple[str, int], int] = {}
        self._entries = self._entries_now()
        self._under_way = self._under_way_now()

    def know(self, sheet: Sheet) -> None:
        """It has come from the history as it was."""
        self._entries.setdefault(sheet.id, sheet.counted)

    def note(self, *, changed: bool, deal_corrected: bool = False) -> None:
        """Counts a revision if any deal differs, or if the caller has seen something else change."""
        entries, under_way = self._entries_now(), self._under_way_now()
        deals = [
            (match_id, index + 1)
            for match_id, now in entries.items()
            if now is not (was := self._entries.get(match_id, ()))
            for index in range(max(len(was), len(now)))
            if was[index : index + 1] != now[index : index + 1]
        ]
        moved_on = deal_corrected or under_way != self._under_way
        self._entries, self._under_way = entries, under_way
        if changed or deals or moved_on:
            self._scorer.count_revision()
        if moved_on:
            self._under_way_at = self._scorer.revision
        if deals:
            kept = {key: at for key, at in self._changed_at.items() if key[0] in entries}
            self._changed_at = kept | dict.fromkeys(deals, self._scorer.revision)

    def is_stale(self, place: Place | None, revision: int) -> bool:
        """None stands for the deal under way."""
        if place and (place.number or place.earlier):
            key = (place.sheet.id, place.number or len(place.sheet.entries) + 1)
            changed_at = self._changed_at.get(key, self._first)
        else:
            changed_at = self._under_way_at
        return not changed_at <= revision <= self._scorer.revision

    def _entries_now(self) -> dict[str, tuple[Entry, ...]]:
        return {match_id: sheet.counted for match_id, sheet in self._scorer.sheets().items()}

    def _under_way_now(self) -> tuple[str, int]:
        sheet = self._scorer.sheet_in_play()
        return sheet.id, len(sheet.entries)
