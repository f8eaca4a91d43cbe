"""Cards, numbers and people, in words that a speech program reads right.

It reads a Russian figure as a masculine nominative, so every other form is written out. A name is never declined,
and its verb is in the present tense, which fits either gender.
"""

import re
from typing import Literal, TypeAlias

from kozel_engine import CARDS, Text, card_label
from kozel_table.base.names import BOT_NAMES, Names

Case: TypeAlias = Literal["nominative", "accusative"]

_RANKS = {
    "6": ("six", "шестёрка шестёрку"),
    "7": ("seven", "семёрка семёрку"),
    "8": ("eight", "восьмёрка восьмёрку"),
    "9": ("nine", "девятка девятку"),
    "10": ("ten", "десятка десятку"),
    "J": ("jack", "валет валета"),
    "Q": ("queen", "дама даму"),
    "K": ("king", "король короля"),
    "A": ("ace", "туз туза"),
}
SUITS = {
    "C": Text("clubs", "трефы"),
    "S": Text("spades", "пики"),
    "H": Text("hearts", "червы"),
    "D": Text("diamonds", "бубны"),
}
_OF_SUIT = {"C": "треф", "S": "пик", "H": "червей", "D": "бубен"}
_SIGNS = dict(zip("♣♠♥♦", SUITS.values(), strict=True))

_ORDINALS_EN = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth")
_ORDINALS_RU = ("первый", "второй", "третий", "четвёртый", "пятый", "шестой", "седьмой", "восьмой", "девятый")
_IN_THE_NTH = (
    "в первой", "во второй", "в третьей", "в четвёртой", "в пятой", "в шестой", "в седьмой", "в восьмой", "в девятой",
)  # fmt: skip
OF_THE_NTH = ("первого", "второго", "третьего", "четвёртого")


def join(*sentences: Text | None) -> Text:
    said = [each for each in sentences if each]
    return Text(" ".join(each.en for each in said), " ".join(each.ru for each in said))


def cards(*faces: str | None, case: Case = "nominative") -> Text:
    """None is a card that was not seen."""
    en, ru = [], []
    for face in faces:
        rank, forms = _RANKS[face[:-1]] if face else ("", "карта карту")
        form = forms.split()[case == "accusative"]
        en.append(f"the {rank} of {SUITS[face[-1]].en}" if face else "a card")
        ru.append(f"{form} {_OF_SUIT[face[-1]]}" if face else form)
    return Text(" and ".join(en), " и ".join(ru))


def pairs(count: int, case: Case = "nominative") -> Text:
    last = _last_digit(count)
    tens = f"{count - last} " if count > 10 else ""
    if last == 1:
        ru = tens + ("одна пара" if case == "nominative" else "одну пару")
    elif last == 2:
        ru = f"{tens}две пары"
    else:
        ru = f"{count} {'пары' if last in (3, 4) else 'пар'}"
    return Text("one pair" if count == 1 else f"{count} pairs", ru)


def points(count: int) -> Text:
    last = _last_digit(count)
    ru = f"{count - 1} одно очко" if last == 1 else f"{count} {'очка' if last in (2, 3, 4) else 'очков'}"
    return Text(f"{count} points", ru)


def _last_digit(count: int) -> int:
    """As Russian nouns agree with it."""
    return 0 if 11 <= count % 100 <= 14 else count % 10


def nth_deal(number: int) -> Text:
    return Text(f"Deal {number}.", f"Кон номер {number}.")


def in_trick(number: int) -> Text:
    return Text(f"in the {_ORDINALS_EN[number - 1]} trick", f"{_IN_THE_NTH[number - 1]} взятке")


def nth_card(place: int) -> Text:
    masculine = _ORDINALS_RU[place - 1]
    feminine = "третья" if place == 3 else f"{masculine[:-2]}ая"
    return Text(f"the {_ORDINALS_EN[place - 1]} card.", f"{feminine} карта.")


def player(players: Names, seat: int) -> Text:
    name = _name(players, seat)
    return Text(name or f"seat {seat}", BOT_NAMES.get(name, name) if name else f"{_ORDINALS_RU[seat - 1]} игрок")


def team(players: Names, letter: str) -> Text:
    """Always two people, so its verb is plural."""
    first, second = (1, 3) if letter == "A" else (2, 4)
    if not _name(players, first) and not _name(players, second):
        return Text(f"seats {first} and {second}", f"{_ORDINALS_RU[first - 1]} и {_ORDINALS_RU[second - 1]} игроки")
    one, other = player(players, first), player(players, second)
    return Text(f"{one.en} and {other.en}", f"{one.ru} и {other.ru}")


def _name(players: Names, seat: int) -> str | None:
    """One that is all signs or pictures cannot be said."""
    name = players[seat - 1]
    return name if name and any(letter.isalnum() for letter in name) else None


def read_out(written: Text) -> Text:
    """A sentence that was written for the pages, with its signs and figures in words."""
    en, ru = written.en.replace("+", " and "), written.ru.replace("+", " и ")
    for card in CARDS:
        en = en.replace(card_label(card), cards(card).en)
        label = card_label(card, "ru")
        ru = ru.replace(f"кладёт {label}", f"кладёт {cards(card, case='accusative').ru}").replace(label, cards(card).ru)
    for sign, suit in _SIGNS.items():
        en, ru = en.replace(sign, suit.en), ru.replace(sign, suit.ru)
    ru = re.sub(r"во взятке ([1-9])\b", lambda found: in_trick(int(found[1])).ru, ru)
    ru = re.sub(r"\b(\d+) пар[аы]?\b", lambda found: pairs(int(found[1])).ru, ru)
    return Text(en, ru)
