"""Checks the arguments of a command, which are whatever JSON somebody sent."""

import unicodedata
from collections.abc import Mapping
from typing import Any

from kozel_engine import KozelError, Rules, parse_card

LONGEST_NAME = 40


class Refusal(Exception):
    """A command that cannot be carried out. Raise it before changing anything."""

    def __init__(self, code: str, en: str, ru: str) -> None:
        super().__init__(en)
        self.code, self.en, self.ru = code, en, ru


def wrong(key: str, en: str, ru: str) -> Refusal:
    return Refusal("bad-argument", f"{key}: give {en}.", f"{key}: укажите {ru}.")


def number(args: Mapping[str, Any], key: str, least: int, most: int) -> int:
    value = args.get(key)
    if type(value) is not int or not least <= value <= most:
        raise wrong(key, f"a whole number from {least} to {most}", f"целое число от {least} до {most}")
    return value


def optional_number(args: Mapping[str, Any], key: str, least: int, most: int) -> int | None:
    return None if args.get(key) is None else number(args, key, least, most)


def flag(args: Mapping[str, Any], key: str, default: bool) -> bool:
    value = args.get(key, default)
    if not isinstance(value, bool):
        raise wrong(key, "true or false", "true или false")
    return value


def table(args: Mapping[str, Any], key: str) -> Mapping[str, Any]:
    value = args.get(key) or {}
    if not isinstance(value, Mapping):
        raise wrong(key, "an object of names and values", "объект из имён и значений")
    return value


def card(given: object, rules: Rules) -> str:
    try:
        if isinstance(given, str) and (found := parse_card(given)) in rules.pack:
            return found
    except KozelError:
        pass
    raise wrong("card", "one of the 32 cards in play, such as 10H", "одну из 32 карт игры, например 10H")


def names(given: object) -> tuple[str | None, ...]:
    if not isinstance(given, list | tuple) or len(given) != 4:
        raise wrong("names", "a list of four names, with null for an unknown one", "список из четырёх имён")
    found = tuple(map(_name, given))
    if len({*filter(None, found)}) < len([*filter(None, found)]):
        en = "Two seats have the same name. Tell them apart, with an initial for example."
        raise Refusal("same-name", en, "У двух игроков одно имя. Добавьте, например, первую букву фамилии.")
    return found


def tidy_name(given: object) -> str | None:
    """The name with single spaces, or None if it cannot be one."""
    name = " ".join(unicodedata.normalize("NFC", given).split()) if isinstance(given, str) else ""
    fit = 0 < len(name) <= LONGEST_NAME and not any(unicodedata.category(letter) in ("Cc", "Cs") for letter in name)
    return name if fit else None


def _name(given: object) -> str | None:
    if given is None or (isinstance(given, str) and not given.strip()):
        return None
    if name := tidy_name(given):
        return name
    raise wrong("names", f"text of up to {LONGEST_NAME} characters", f"текст не длиннее {LONGEST_NAME} знаков")
