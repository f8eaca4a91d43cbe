"""Seeded random deals, clean and as a real table leaves them."""

from dataclasses import replace
from random import Random

from kozel_engine import Claim, Misdeal, TrickFacts, TypedResult
from tests.engine.helpers import match_of
from tests.engine.oracle import Table, header, random_switches

SEATS = (1, 2, 3, 4)


def played(seed, slip_rate, known=(), **fixed):
    rng = Random(seed)
    rules = random_switches(rng) | fixed
    table = Table(rules, rng, slip_rate, known)
    return table, match_of(header(rules) + table.record()).deals[0]


def blurred(facts, rng):
    """The same deal as a poor reader has it: cards unseen or only inferred, and hands known in part."""
    rate = rng.choice([0.03, 0.1, 0.5])
    cards = [card for trick in facts.tricks for cards in trick.plays for card in cards]
    lost = {card for card in cards if rng.random() < rate}
    tricks = tuple(
        TrickFacts(trick.leader, tuple(tuple(None if card in lost else card for card in each) for each in trick.plays))
        for trick in facts.tricks
    )
    hands = tuple((seat, hand[: rng.choice([3, 9, 9])]) for seat, hand in facts.hands)
    return replace(facts, tricks=tricks, hands=hands, inferred=frozenset(rng.sample(cards, rng.randint(0, 1))))


def mishandled(seed):
    """Facts with everything in them that happens to real deals."""
    rng = Random(seed)
    table, deal = played(seed, 0.2, known=SEATS[: seed % 5], catch="off", offence_ends_deal=False)
    rules = replace(deal.rules, catch=rng.choice(["ends-deal", "play-on"]), offence_ends_deal=rng.random() < 0.4)
    facts = blurred(deal.facts, rng) if rng.random() < 0.6 else deal.facts
    count = rng.choice([9, rng.randint(0, rules.hand_size)])
    tricks = [turned(trick) if rng.random() < 0.1 else trick for trick in facts.tricks[:count]]
    if tricks and rng.random() < 0.4:
        tricks[-1] = TrickFacts(tricks[-1].leader, tricks[-1].plays[: rng.randint(1, 3)])
    endings = [None, None, Misdeal(), Claim("B"), TypedResult(120, whitewash=True), TypedResult(60, (1, 0), "B")]
    return rules, replace(
        facts,
        tricks=tuple(tricks),
        shown=tuple((seat, tuple(rng.sample(table.dealt[seat], 3))) for seat in rng.sample(SEATS, 2)),
        waived=frozenset((slip.seat, slip.trick) for slip in table.slips if rng.random() < 0.5),
        ending=rng.choice(endings),
        sure=rng.random() < 0.8,
    )


def turned(trick):
    """The same cards from the same seats, but led by the next one."""
    if len(trick.plays[0]) > 1:
        return trick
    return TrickFacts(trick.leader % 4 + 1, (*trick.plays[1:], trick.plays[0]))
