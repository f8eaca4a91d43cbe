"""Tags that keep coming and are not in the deck, and why that may be. No I/O and no clock.

The game ignores such tags, so without this a deck with miswritten UIDs would be a table that does nothing in silence.
"""

from collections import Counter, deque
from collections.abc import Collection, Iterable

from kozel_engine import Text
from kozel_table.deck import is_random_uid

TAGS_REMEMBERED = 32
STRANGERS_FOR_A_FAULT = 6
"""More than the bus passes and key fobs that are put down on a table."""
_CASCADE_TAG = "88"
_DIGITS_IN_A_SPREADSHEET = 14
"""It keeps 15 of a number's digits, and may round the last."""

_ENROL_AGAIN = Text(
    "Remove that pack and enrol it, on the service page or with `kozel enrol`.",
    "Удалите эту колоду и запишите её заново: на странице обслуживания или командой `kozel enrol`.",
)
_REVERSED = Text(
    "The cards are ignored: the deck file has their UIDs with the bytes reversed, as some phone apps show them.",
    "Стол не узнаёт карты: в файле колоды байты их номеров идут задом наперёд, как в некоторых приложениях.",
)
_DECIMAL = Text(
    "The cards are ignored: the deck file has their UIDs as decimal numbers, and it takes them in hex.",
    "Стол не узнаёт карты: в файле колоды их номера записаны десятичными числами, а нужны шестнадцатеричные.",
)
_CUT = Text(
    "The cards are ignored: the deck file has only the start of each UID, after 88, as some readers show it.",
    "Стол не узнаёт карты: в файле колоды у их номеров только начало, после 88. Так их обрезают некоторые программы.",
)
_NOT_ENROLLED = Text(
    "Cards that are not in the deck keep coming, and are ignored. If this is another pack, enrol it on the service"
    " page or with `kozel enrol`.",
    "На стол кладут карты, которых нет в колоде, и он их не учитывает. Если это другая колода, запишите её на странице"
    " обслуживания или командой `kozel enrol`.",
)


class Strangers:
    def __init__(self) -> None:
        self._recent: deque[str] = deque(maxlen=TAGS_REMEMBERED)

    def saw(self, tags: Iterable[str]) -> bool:
        """Says whether any was news. A tag that flickers on a pad counts once."""
        new = [uid for uid in tags if uid not in self._recent and not is_random_uid(uid)]
        self._recent.extend(new)
        return bool(new)

    def fault(self, deck: Collection[str], old_stickers: Collection[str] = ()) -> Text | None:
        strangers = [uid for uid in self._recent if uid not in deck and uid not in old_stickers]
        causes = Counter(filter(None, (_miswriting(uid, deck) for uid in strangers)))
        if causes:
            return _with_remedy(causes.most_common(1)[0][0])
        if deck and len(strangers) >= STRANGERS_FOR_A_FAULT:
            return _NOT_ENROLLED
        return _never_read(deck)


def _miswriting(uid: str, deck: Collection[str]) -> Text | None:
    """How the deck has this tag, if it has it in another form."""
    try:
        raw = bytes.fromhex(uid)
    except ValueError:  # A trace may hold anything.
        return None
    if raw[::-1].hex().upper() in deck:
        return _REVERSED
    cut = bytes.fromhex(_CASCADE_TAG) + raw[:3]
    if len(raw) > 4 and (cut.hex().upper() in deck or cut[::-1].hex().upper() in deck):
        return _CUT
    numbers = {str(int.from_bytes(each))[:_DIGITS_IN_A_SPREADSHEET] for each in (raw, raw[::-1])}
    return _DECIMAL if any(each.lstrip("0")[:_DIGITS_IN_A_SPREADSHEET] in numbers for each in deck) else None


def _never_read(deck: Collection[str]) -> Text | None:
    """What shows before any card is laid: no tag that a PN532 reads has such a UID."""
    cut = sum(len(uid) == 8 and uid.startswith(_CASCADE_TAG) for uid in deck)
    decimal = sum(len(uid) == 16 and uid.isdecimal() for uid in deck)
    if max(cut, decimal) < STRANGERS_FOR_A_FAULT:
        return None
    return _with_remedy(_CUT if cut > decimal else _DECIMAL)


def _with_remedy(cause: Text) -> Text:
    return Text(f"{cause.en} {_ENROL_AGAIN.en}", f"{cause.ru} {_ENROL_AGAIN.ru}")
