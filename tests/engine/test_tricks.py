"""Trumps, takers, leads of several cards and the catch."""

import pytest

from kozel_engine import Ranking, Rules, card_points
from tests.engine.helpers import WHOLE_DEAL, deal_of


def trumps_from_the_top(rules, boast=None):
    ranking = Ranking.of(rules, boast)
    trumps = [card for card in rules.pack if ranking.suit[card] == "trumps"]
    return " ".join(sorted(trumps, key=ranking.strength.get, reverse=True))


def test_the_order_of_trumps():
    courts = "QC QS QH QD JC JS JH JD"

    assert trumps_from_the_top(Rules()) == f"7C {courts}"
    assert trumps_from_the_top(Rules(trump="C")) == f"7C {courts} AC 10C KC 9C 8C"
    assert trumps_from_the_top(Rules(trump="C"), boast="H") == f"7C {courts} AH 10H KH 9H 8H 7H"
    assert trumps_from_the_top(Rules(shamok="6C"), boast="D") == f"6C {courts} AD 10D KD 9D 8D 6D"


@pytest.mark.parametrize("shamok", ["7C", "6C"])
def test_a_pack_is_32_cards_and_120_points(shamok):
    pack = Rules(shamok=shamok).pack

    assert (len(set(pack)), sum(map(card_points, pack)), shamok in pack) == (32, 120, True)


@pytest.mark.parametrize(
    ("record", "winner", "points"),
    [
        ("1: KH 10H 7H AS", 2, 25),
        ("3: 7H AS AD AC", 3, 33),
        ("1: AH 10H JD KH", 3, 27),
        ("1: AH QH JC QS", 4, 19),
        ("boast 1 D\n1: AH 7D 8D KH", 3, 15),
        ("rules multi-suit\n2: 9D+KD AD+10D 8S+9S 8D+7D", 3, 25),
        ("rules multi-suit\n1: 9D+AD 10D+KD 8S+9S 8D+7D", 1, 25),
        ("rules multi-suit\n1: 9D+AD JD+KD 8S+9S 8D+7D", 2, 17),
        ("rules multi-suit\n1: 9D+AD JD+KD QS+9S JH+10D", 4, 32),
        ("rules multi-rank\n1: 9D+9H KH+KD AD+AS 7H+7D", 2, 30),
    ],
)
def test_who_takes_a_trick(record, winner, points):
    deal = deal_of(record)

    assert (deal.tricks[0].winner, deal.tricks[0].points, deal.turn) == (winner, points, winner)


def test_a_deal_played_out():
    deal = deal_of(WHOLE_DEAL)

    assert [trick.winner for trick in deal.tricks] == [1, 1, 1, 1, 3, 2, 2, 3]
    assert (deal.end, deal.points, deal.pairs, deal.turn) == ("played", (92, 28), (2, 0), None)
    assert (deal.offences, deal.catch, deal.sure, deal.partly_checked) == ((), None, True, False)


@pytest.mark.parametrize(("trick", "team"), [("1: AH QC 7C 8H", "A"), ("2: AH 8H 7C QC", "B"), ("1: AH 7C QC", "B")])
def test_the_shamok_catches_the_queen_in_either_order(trick, team):
    deal = deal_of(trick)

    assert (deal.catch, deal.end, deal.pairs.of(team), sum(deal.pairs)) == (team, "catch", 2, 2)


def test_a_catch_ends_the_deal_in_mid_trick_and_that_trick_is_in_no_bank():
    deal = deal_of("1: AS 7S 8S 9S\n1: AH QC 7C 8H")

    assert (deal.tricks[1].plays, deal.tricks[1].winner) == ((("AH",), ("QC",), ("7C",)), None)
    assert deal.points == (11, 0)


def test_the_whole_play_that_makes_a_catch_counts():
    deal = deal_of("rules multi-suit\n1: AH+KH QC+8S 7C+9S 7H+8H")

    assert deal.tricks[0].plays[-1] == ("7C", "9S")


@pytest.mark.parametrize("record", ["1: AH QC 8H 7C", "set catch off\n1: AH QC 7C 8H"])
def test_no_catch_by_a_partner_or_with_catching_off(record):
    assert (deal_of(record).catch, deal_of(record).end) == (None, "open")


def test_with_play_on_a_catch_is_scored_when_the_deal_is_played_out():
    caught = WHOLE_DEAL.replace("2: QC QS JS QH\n2: JC 7C 10C QD", "2: QC 7C JS QH\n3: QS 10C QD JC")
    so_far, whole = deal_of("set catch play-on\n" + caught.rsplit("3:", 1)[0]), deal_of("set catch play-on\n" + caught)

    assert (so_far.catch, so_far.end, so_far.pairs) == ("A", "open", (0, 0))
    assert (whole.catch, whole.end, whole.pairs) == ("A", "played", (2, 0))
