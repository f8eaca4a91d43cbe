"""Which inputs are read again when a deal is taken up anew, so that the work does not grow with its length."""

from collections.abc import Collection, Sequence
from itertools import accumulate

from kozel_table.messages.inputs import Input, ReaderOut, Reading, Request

MOST_INPUTS = 700
"""With more than these, the public cards are saved as given and the rest is thinned, so that a restart stays quick."""
UNHURRIED_INPUTS = 16
"""Of those that are read again, only the last get the search's full width."""
_FIRST_CARDS, _LAST_CARDS, _LAST_CARDS_IF_SCANNED = 8, 22, 54
"""Each card that comes onto a pad is a step of the search. The last ones hold a next deal's opening."""
_INPUTS_A_CARD = 2.5


def for_restart(inputs: Sequence[Input]) -> Sequence[Input]:
    """Only an earlier release saved so many that some must go."""
    return _thinned(inputs, MOST_INPUTS, round(_LAST_CARDS_IF_SCANNED * _INPUTS_A_CARD))


def to_read_again(inputs: Sequence[Input], stale: Collection[str], scanned: bool) -> list[Input]:
    """The first and the last few, without the readings in which only the `stale` tags come and go."""
    shown: dict[int, set[str] | None] = {}
    news, new_cards = [], []
    for each in inputs:
        came = 0
        if isinstance(each, Reading | ReaderOut):
            tags = {tag for tag in each.tags if tag not in stale} if isinstance(each, Reading) else None
            if each.seat in shown and shown[each.seat] == tags:
                continue
            came, shown[each.seat] = len((tags or set()).difference(shown.get(each.seat) or ())), tags
        news.append(each)
        new_cards.append(came)
    last_cards = _LAST_CARDS_IF_SCANNED if scanned else _LAST_CARDS
    return _thinned(news, _how_many(new_cards, _FIRST_CARDS), _how_many(new_cards[::-1], last_cards))


def _how_many(new_cards: Sequence[int], most: int) -> int:
    return sum(total <= most for total in accumulate(new_cards[: round(most * _INPUTS_A_CARD)]))


def _thinned(inputs: Sequence[Input], first: int, last: int) -> list[Input]:
    """The first and the last few, and of those between only what people entered and each seat's last word."""
    tail = max(first, len(inputs) - last)
    middle = inputs[first:tail]
    last_words = {each.seat: each for each in middle if isinstance(each, Reading | ReaderOut)}.values()
    kept = (each for each in middle if isinstance(each, Request) or each in last_words)
    return [*inputs[:first], *kept, *inputs[tail:]]
