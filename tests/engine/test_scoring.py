"""From banks and catches to pairs on the sixes. Typed results stand in for whole deals."""

import pytest

from kozel_engine import DealFacts, IllegalPlay, Match, Rules, TypedResult, referee
from tests.engine.helpers import deal_of, match_of

B_REVOKES = "1: KH 10H 7H AS\n2: AH 8H 9H\n"
EGGS = "deal\nresult points 60 60\n"


@pytest.mark.parametrize(
    ("record", "pairs"),
    [
        ("result points 61 59", (1, 0)),
        ("result points 31 89", (0, 1)),
        ("result points 90 30", (2, 0)),
        ("set two_pairs_from 91\nresult points 90 30", (1, 0)),
        ("result points 120 0", (2, 0)),
        ("result points 0 120 whitewash", (0, 3)),
        ("set whitewash points\nresult points 120 0", (3, 0)),
        ("set catch_pairs 4\nresult catch B", (0, 4)),
        ("set failed_boast_pairs 2\nboast 1 H\nresult points 50 70", (0, 3)),
        ("set failed_boast_pairs 2\nboast 1 H\nresult points 70 50", (1, 0)),
        (B_REVOKES + "result points 70 50", (3, 0)),
        (B_REVOKES + "result points 20 100", (2, 0)),
        (B_REVOKES + "result points 20 100\nwaive 4 1", (0, 2)),
        (B_REVOKES + "result pairs 0 1", (0, 1)),
        ("set penalty warning\n" + B_REVOKES + "result points 20 100", (0, 2)),
        ("set penalty bank\n" + B_REVOKES + "result points 57 63", (1, 0)),
    ],
)
def test_a_deals_pairs(record, pairs):
    assert deal_of(record).pairs == pairs


def test_a_bank_penalty_is_paid_when_the_deal_ends_and_takes_no_more_than_is_there():
    rules = "set penalty bank\nset penalty_points 40\n"

    assert deal_of(rules + B_REVOKES).points == (0, 25)
    assert deal_of(rules + "set offence_ends_deal true\n" + B_REVOKES).points == (25, 0)


def test_eggs_double_the_next_result_once_and_do_not_stack():
    match = match_of(EGGS + EGGS + "deal\nmisdeal\n" + "deal\nresult points 70 50\n" * 2)

    assert [deal.pairs.A for deal in match.deals] == [0, 0, 0, 2, 1]
    assert match_of(EGGS).eggs and not match.eggs
    assert not match_of("set eggs nothing\n" + EGGS).eggs


def test_eggs_double_the_result_but_not_the_penalty():
    assert match_of(f"{EGGS}deal\n{B_REVOKES}result points 70 50").pairs == (4, 0)


def test_a_penalty_in_a_drawn_deal_moves_the_board_so_no_eggs_are_left():
    match = match_of(f"{EGGS}deal\n{B_REVOKES}result points 60 60")

    assert (match.pairs, match.eggs) == ((2, 0), False)


def test_a_first_deal_catch_can_win_the_match_and_a_misdeal_is_not_the_first_deal():
    catch = "deal\n1: AH QC 7C\n"

    assert match_of("rules clubs\ndeal\nmisdeal\n" + catch).winner == "A"
    assert match_of("rules clubs\n" + EGGS + catch).pairs == (4, 0)


def test_the_total_stops_at_the_target_but_the_deals_own_pairs_do_not():
    match = match_of("deal\nresult pairs 5 0\ndeal\nresult points 100 20")

    assert (match.pairs, match.winner, match.deals[1].pairs) == ((6, 0), "A", (2, 0))
    with pytest.raises(IllegalPlay, match="already won"):
        match.add(match.deals[0])


def test_adding_a_deal_leaves_the_old_match_alone_and_replaces_an_open_deal():
    rules = Rules()
    begun = Match(rules).add(referee(rules, DealFacts(2)))
    scored = begun.add(referee(rules, DealFacts(2, ending=TypedResult(pairs=(0, 1)))))

    assert [deal.end for deal in begun.deals] == ["open"]
    assert [deal.end for deal in scored.deals] == ["typed"]
    assert len({begun, scored, scored}) == 2


def test_a_deal_judged_by_other_rules_is_refused():
    with pytest.raises(IllegalPlay, match="other rules"):
        Match(Rules()).add(referee(Rules(trump="C"), DealFacts(1)))
