"""Deals that stop short with nobody claiming, and cards that the table could only guess."""

import pytest

from kozel_engine import DealFacts, read_records, write_record
from tests.engine.helpers import deal_of, match_of

SIXTY_FIVE = "1: AH 10H KH 7H\n1: AS 10S KS 7S\n1: AD KD 7D 8D\n"
"""Team A has 65, and 55 are still out."""
QUEEN_GONE = "set trump_lead anyone\n" + SIXTY_FIVE + "1: JD QC JH QD\n2: AC 10C KC 8C\n"
"""Team B has 35 too, so team A can reach 85 at most."""


@pytest.mark.parametrize(
    ("record", "end", "pairs"),
    [
        (QUEEN_GONE, "settled", (1, 0)),
        (SIXTY_FIVE, "thrown-in", (1, 0)),
        (SIXTY_FIVE + "1: AC 10C KC 8C\n", "thrown-in", (2, 0)),
        ("1: AH 10H KH 7H\n", "thrown-in", (0, 0)),
        (SIXTY_FIVE + "1: 8C AC 10C KC\n2: 10D 9D JD 9C\n4: 8H JC JS QD\n", "thrown-in", (1, 0)),
        ("set catch off\n" + SIXTY_FIVE + "1: 8C AC 10C KC\n2: 10D 9D JD 9C\n", "settled", (1, 0)),
    ],
    ids=["settled", "could-be-two", "could-be-three", "nobody-has-won", "catch-possible", "no-catching"],
)
def test_a_team_gets_what_it_is_sure_of(record, end, pairs):
    match = match_of("deal\n" + record + "thrown-in")

    assert (match.deals[0].end, match.pairs) == (end, pairs)
    assert read_records(write_record(match))[0] == match


def test_a_guessed_card_counts_for_the_banks_and_is_never_shown():
    match = match_of("deal\n1: KH ((AH)) 7H (8H)\n2: AS 10S KS 7S")
    deal = match.deals[0]

    assert (deal.points, deal.tricks[0].winner, deal.inferred) == ((0, 40), 2, {"8H"})
    assert "AH" not in str(match.to_json())
    assert "((AH))" in write_record(match)
    assert DealFacts.from_json(deal.facts.to_json()) == deal.facts


def test_no_offence_rests_on_a_guessed_card():
    assert deal_of("1: AH 10H 7H 8S\n1: AS 10S 7S 8H").offences
    assert not deal_of("1: AH 10H 7H 8S\n1: AS 10S 7S ((8H))").offences
