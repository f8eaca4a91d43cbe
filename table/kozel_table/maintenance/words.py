"""What the terminal and the service page say in common, in both languages."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Literal, TypeAlias

from kozel_engine import Text, card_label
from kozel_table.base.errors import Failure
from kozel_table.base.jsondata import Json

CONTROL_NAMES = {
    "undo": Text("Undo", "Отменить"),
    "misdeal": Text("Misdeal", "Пересдача"),
    "waive": Text("Waive", "Простить"),
    "new-match": Text("New match", "Новая партия"),
    "answer-yes": Text("Yes", "Да"),
    "answer-no": Text("No", "Нет"),
    "bot": Text("Bot", "Бот"),
}
YES, NO = Text("Yes", "Да"), Text("No", "Нет")
GIVEN_UP = Text("Setup was not finished, and nothing was changed.", "Настройка не закончена, ничего не изменилось.")
_MOST_NAMES = 8
_NOTHING = Text("", "")

Level: TypeAlias = Literal["ok", "warn", "fail"]


class ServiceRefusal(Failure):
    """A request that cannot be met. Nothing was changed."""

    def __init__(self, en: str, ru: str) -> None:
        super().__init__(en)
        self.text = Text(en, ru)


@dataclass(frozen=True, slots=True)
class Finding:
    """One line of a report. Unless all is well, `text` holds the likely cause and `fix` the remedy."""

    level: Level
    subject: Text
    text: Text
    fix: Text = _NOTHING

    def to_json(self) -> Json:
        parts = {"subject": self.subject, "text": self.text, "fix": self.fix}
        return {"level": self.level, **{key: text.to_json() for key, text in parts.items()}}


def text_of(words: Mapping[str, str]) -> Text:
    return Text(words["en"], words["ru"])


def seat_name(seat: int) -> Text:
    return Text(f"Seat {seat}", f"Место {seat}")


def pack_name(pack: str | None) -> Text:
    return Text(f"Pack {pack}", f"Колода {pack}")


def name_of(entry: str) -> Text:
    """A deck's entry: a card, or a control card's verb."""
    if control := CONTROL_NAMES.get(entry):
        return Text(f"“{control.en}”", f"«{control.ru}»")
    return Text(card_label(entry, "en"), card_label(entry, "ru"))


def names_of(entries: Iterable[str]) -> Text:
    names = [name_of(entry) for entry in entries]
    listed, more = names[:_MOST_NAMES], len(names) - _MOST_NAMES
    if more > 0:
        listed.append(Text(f"and {more} more", f"и ещё {more}"))
    return Text(" ".join(name.en for name in listed), " ".join(name.ru for name in listed))
