"""Short ways for the engine's tests to say things."""

import pytest

from kozel_engine import DealFacts, RecordError, TrickFacts, read_records

# Played out under the classic rules with no offence and no catch. Team A takes 92 points.
WHOLE_DEAL = """\
1: AH 7H 8H 9H
1: AS 7S 8S 9S
1: AD 7D 8D 9D
1: 10H KH 10S KS
1: 10D KD JD 8C
3: AC 9C KC JH
2: QC QS JS QH
2: JC 7C 10C QD
"""


def match_of(text):
    (match,) = read_records(text)
    return match


def deal_of(text):
    """The one deal of a record that need not say `deal`."""
    header = [line for line in text.splitlines() if line.strip().startswith(("set ", "rules ", "players "))]
    body = [line for line in text.splitlines() if line not in header]
    (deal,) = match_of("\n".join([*header, "deal", *body])).deals
    return deal


def problems_of(text):
    with pytest.raises(RecordError) as raised:
        read_records(text)
    return raised.value.problems


def facts_of(text, **more):
    """Facts from trick lines, with none of the record reader's checks."""
    tricks = []
    for line in text.strip().splitlines():
        leader, plays = line.split(":")
        cards = tuple(tuple(None if card == "??" else card for card in play.split("+")) for play in plays.split())
        tricks.append(TrickFacts(int(leader), cards))
    return DealFacts(tricks[0].leader, tricks=tuple(tricks), **more)


def charges(deal):
    return [(each.kind, each.seat, each.trick, tuple(each.proof) if each.proof else "hand") for each in deal.offences]


def narrowed(actual, expected):
    """`actual` with only the keys that `expected` has, at every depth."""
    if isinstance(actual, dict) and isinstance(expected, dict):
        return {key: narrowed(actual.get(key), value) for key, value in expected.items()}
    if isinstance(actual, list) and isinstance(expected, list) and len(actual) == len(expected):
        return [*map(narrowed, actual, expected)]
    return actual
