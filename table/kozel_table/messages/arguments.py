"""How each kind of argument is read from whatever JSON somebody sent. A reader returns its value or refuses."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import Literal, TypeAlias, TypeVar

from kozel_engine import PRESETS, SWITCHES, KozelError, RulesError, Score, parse_card, parse_suit
from kozel_table.base.names import LONGEST_NAME, Names, tidy_name
from kozel_table.messages.bots import BOT_LEVELS
from kozel_table.messages.replies import Refusal, bad_argument

T = TypeVar("T")
ArgumentReader: TypeAlias = Callable[[str, object], T]
"""Takes the key, for its refusal, and the value, which is None if it was left out."""

Revision: TypeAlias = int | Literal["any"] | None
SwitchValue: TypeAlias = str | int | bool

TEAMS = ("A", "B")
_PACK_POINTS = 120
_LAST_DATE_S = 2**33


def optional(read: ArgumentReader[T]) -> ArgumentReader[T | None]:
    return lambda key, value: None if value is None else read(key, value)


def number(least: int, most: int) -> ArgumentReader[int]:
    def read(key: str, value: object) -> int:
        if type(value) is not int or not least <= value <= most:
            raise bad_argument(key, f"a whole number from {least} to {most}", f"целое число от {least} до {most}")
        return value

    return read


seat, trick = number(1, 4), number(1, 9)


def flag(key: str, value: object) -> bool:
    if not isinstance(value, bool):
        raise bad_argument(key, "true or false", "true или false")
    return value


def text(key: str, value: object) -> str:
    if not isinstance(value, str | int) or isinstance(value, bool):
        raise bad_argument(key, "text in quotes", "текст в кавычках")
    return str(value)


def revision(key: str, value: object) -> Revision:
    if value is None or type(value) is int:
        return value
    if value == "any":
        return "any"
    raise bad_argument(key, 'the number in the state, or "any"', 'число из состояния стола или "any"')


def team(key: str, value: object) -> str:
    if value not in TEAMS:
        raise bad_argument(key, '"A" or "B"', '"A" или "B" латинскими буквами')
    return str(value)


def bot_level(key: str, value: object) -> str:
    if value not in (*BOT_LEVELS, "off"):
        raise bad_argument(key, '"strong", "gentle" or "off"', '"strong", "gentle" или "off"')
    return str(value)


def suit(key: str, value: object) -> str | None:
    if value is None or value == "":
        return None
    with suppress(KozelError):
        if isinstance(value, str):
            return parse_suit(value)
    raise bad_argument(key, "C, S, H or D, or null for no boast", "C, S, H, D или null, если никто не хвалился")


def card(key: str, value: object) -> str:
    with suppress(KozelError):
        if isinstance(value, str):
            return parse_card(value)
    raise not_in_the_pack(key)


def not_in_the_pack(key: str) -> Refusal:
    return bad_argument(key, "one of the cards in play, such as 10H", "одну из карт, которые есть в игре, например 10H")


def cards(key: str, value: object) -> tuple[str, ...]:
    if not isinstance(value, list | tuple) or not 1 <= len(value) <= 3:
        raise bad_argument(key, "a list of one to three cards", "список из одной, двух или трёх карт")
    return tuple(card(key, each) for each in value)


def points(key: str, value: object) -> Score | None:
    """Either team's bank is enough."""
    a, b = _by_team(key, value, _PACK_POINTS)
    if a is not None and b is not None and a + b != _PACK_POINTS:
        raise bad_argument(key, "two banks that add up to 120", "два банка, дающие в сумме 120")
    a = a if b is None else _PACK_POINTS - b
    return None if a is None else Score(a, _PACK_POINTS - a)


def pairs(key: str, value: object) -> Score | None:
    a, b = _by_team(key, value, 99)
    return Score(a or 0, b or 0) if value else None


def _by_team(key: str, value: object, most: int) -> list[int | None]:
    given = _object(key, value)
    if given and not given.keys() & TEAMS:
        raise bad_argument(key, 'a number under "A" or "B"', 'число под ключом "A" или "B" (латинскими буквами)')
    return [optional(number(0, most))(f"{key}.{each}", given.get(each)) for each in TEAMS]


def names(key: str, value: object) -> Names:
    if not isinstance(value, list | tuple) or len(value) != 4:
        raise bad_argument(key, "a list of four names, with null for an unknown one", "список из четырёх имён")
    blank = (each is None or (isinstance(each, str) and not each.strip()) for each in value)
    return tuple(None if is_blank else name(key, each) for each, is_blank in zip(value, blank, strict=True))


def name(key: str, value: object) -> str:
    if tidy := tidy_name(value):
        return tidy
    raise bad_argument(key, f"text of up to {LONGEST_NAME} characters", f"текст не длиннее {LONGEST_NAME} знаков")


def switches(key: str, value: object) -> Mapping[str, SwitchValue]:
    """Whether they make rules depends on those that stand, so the game checks that."""
    given = _object(key, value)
    plain = {name: each for name, each in given.items() if isinstance(each, str | int)}
    if len(plain) < len(given):
        raise bad_argument(key, "text, a whole number, true or false for each", "текст, целое число, true или false")
    return plain


def bad_rules(error: RulesError) -> Refusal:
    return Refusal("bad-argument", str(error), "\n".join(_rules_remedy_ru(key) for key, _ in error.problems))


def _rules_remedy_ru(key: str) -> str:
    if key == "preset":
        return f"preset: таких правил нет. Выберите из: {', '.join(PRESETS)}."
    if key not in SWITCHES:
        return f"{key}: такого правила нет. Выберите из: {', '.join(SWITCHES)}."
    if choices := SWITCHES[key].choices:
        spelt = (str(each).lower() if isinstance(each, bool) else str(each) for each in choices)
        return f"{key}: выберите из: {', '.join(spelt)}."
    even = ", а при штрафе парами — чётное" if key == "penalty_points" else ""
    return f"{key}: укажите целое число не меньше {SWITCHES[key].least}{even}."


def stand_in(key: str, value: object) -> Mapping[int, int]:
    given, seats = _object(key, value), {"1", "2", "3", "4"}
    if not all(dead in seats and str(pad) in seats - {dead} for dead, pad in given.items()):
        raise bad_argument(key, 'each dead seat with another, as {"3": 2}', 'места парами, например {"3": 2}')
    return {int(dead): int(str(pad)) for dead, pad in given.items()}


def unix_s(key: str, value: object) -> float:
    if isinstance(value, bool) or not isinstance(value, int | float) or not 0 <= value < _LAST_DATE_S:
        raise bad_argument(key, "the seconds since 1970", "число секунд с 1970 года")
    return value


def _object(key: str, value: object) -> dict[str, object]:
    value = value or {}
    if not isinstance(value, Mapping):
        raise bad_argument(key, "an object of names and values", "объект из имён и значений")
    return {str(name): each for name, each in value.items()}
