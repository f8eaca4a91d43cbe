"""Games that people really played. Each trick's leader is the recorded taker of the one before."""

from dataclasses import replace

import pytest

from kozel_engine import TrickFacts, read_records, referee, write_record
from tests.support.outside import shared


@pytest.fixture(scope="module")
def text():
    return shared("human-games/games.kozel").read_text()


@pytest.fixture(scope="module")
def matches(text):
    return read_records(text)


def suit(card):
    """Clubs are trumps in all of these games."""
    return "trumps" if card[0] in "QJ" or card[-1] == "C" else card[-1]


def test_every_recorded_taker_is_found_and_nobody_is_accused(text, matches):
    leaders = [int(line[0]) for line in text.splitlines() if line[1:2] == ":"]
    recorded = [leader for index, leader in enumerate(leaders) if index % 8]
    deals = [deal for match in matches for deal in match.deals]

    assert (len(deals), len(recorded)) == (2546, 17822)
    assert [trick.winner for deal in deals for trick in deal.tricks[:7]] == recorded
    assert {(deal.end, deal.offences, sum(deal.points), deal.sure) for deal in deals} == {("played", (), 120, True)}


def test_they_round_trip(matches):
    some = matches[::10]

    assert read_records("".join(map(write_record, some))) == some


def revokes_to_plant(tricks):
    """Each way in which a seat that followed suit could have swapped that card for a later one of another suit."""
    for early, trick in enumerate(tricks):
        for position in (1, 2, 3):
            seat, led = (trick.leader + position - 1) % 4 + 1, suit(trick.plays[0][0])
            own = [each.plays[(seat - each.leader) % 4][0] for each in tricks]
            for late in range(early + 1, 8):
                if suit(own[early]) == led != suit(own[late]) and tricks[late].leader != seat:
                    yield seat, led, early, late, own


def with_cards(tricks, seat, own):
    return tuple(
        TrickFacts(
            trick.leader,
            tuple((card,) if at == (seat - trick.leader) % 4 else play for at, play in enumerate(trick.plays)),
        )
        for trick, card in zip(tricks, own, strict=True)
    )


def test_a_revoke_planted_in_each_game_is_found_at_its_first_proof(matches):
    for number, match in enumerate(matches):
        facts = match.deals[0].facts
        ways = list(revokes_to_plant(facts.tricks))
        seat, led, early, late, own = ways[number * 7 % len(ways)]
        own[early], own[late] = own[late], own[early]
        proof = next((index + 1, own[index]) for index in range(early + 1, 8) if suit(own[index]) == led)

        deal = referee(match.rules, replace(facts, tricks=with_cards(facts.tricks, seat, own)))

        first = deal.offences[0]
        assert (first.kind, first.seat, first.trick, first.proof) == ("revoke", seat, early + 1, proof), number
        assert {offence.seat for offence in deal.offences} == {seat}
