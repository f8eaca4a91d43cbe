"""Which deal of which match a correction is about."""

from dataclasses import dataclass, replace

from kozel_table.game.scorer import Scorer
from kozel_table.game.sheet import Sheet
from kozel_table.messages.commands import NEXT_MATCH, Answer, DealCorrection
from kozel_table.messages.replies import Refusal
from kozel_table.messages.state import Entry


@dataclass(frozen=True, slots=True)
class Place:
    sheet: Sheet
    number: int
    """From 1. It is 0 for the deal under way, or for the one that an earlier match lacks."""
    earlier: bool = False
    """The table has gone on to another match."""

    @property
    def entry(self) -> Entry:
        return self.sheet.entries[self.number - 1]


def named_by(scorer: Scorer, command: DealCorrection) -> Place:
    place = _match(scorer, command.match)
    # A deal after an earlier match's win belongs to no other match, so it can still be reached here.
    count = len(place.sheet.entries if place.earlier and place.sheet is not scorer.sheet else place.sheet.match.deals)
    if command.deal is None or command.deal == count + 1:
        return place
    if command.deal > count:
        en = f"This match has no deal {command.deal}: {count} finished. For an earlier match, give its id as `match`."
        ru = f"В этой партии нет кона {command.deal}: сыграно {count}. Для прошлой партии укажите её id в `match`."
        raise Refusal("bad-argument", en, ru)
    return replace(place, number=command.deal)


def last_finished(scorer: Scorer, command: DealCorrection) -> Place | None:
    """For a command that names no deal and finds nothing to do in the one under way."""
    place = _match(scorer, command.match)
    if not place.sheet.entries and command.match is None:
        place = _match(scorer, scorer.sheet.id)
    count = len(place.sheet.match.deals)
    return replace(place, number=count) if count and command.deal is None else None


def asked_about(scorer: Scorer, command: Answer) -> Place:
    for match_id in [_match(scorer, command.match).sheet.id] if command.match else scorer.sheets():
        place = _match(scorer, match_id)
        for number, entry in enumerate(place.sheet.counted, 1):
            if entry.question and entry.question.id == command.question:
                return replace(place, number=number)
    raise Refusal("no-such-question", "That question is not open any more.", "На этот вопрос уже ответили.")


def _match(scorer: Scorer, match_id: str | None) -> Place:
    on_show, in_play = scorer.sheet_on_show(), scorer.sheet_in_play()
    if match_id in (None, on_show.id):
        return Place(on_show, 0)
    if match_id in (NEXT_MATCH, in_play.id):
        return Place(in_play, 0)
    if sheet := scorer.sheet if match_id == scorer.sheet.id else scorer.earlier.get(match_id):
        return Place(sheet, 0, earlier=True)
    en = "The table knows no match with that id. Take the id from the history."
    raise Refusal("no-such-match", en, "Партии с таким id стол не знает. Возьмите id из истории.")
