"""Revokes and trump leads: when they are proven, and how they are told."""

import pytest

from tests.engine.helpers import charges, deal_of

REVOKE = "1: KH 10H 7H AS\n2: AH 8H 9H"
TRUMP_LEAD = "1: JC JS JH JD\n1: AH"
HAND = "hand 4 AS 9H 7S 8S 9S KS 10S QD\n"


def test_a_discard_is_no_offence_until_a_later_card_proves_it():
    assert charges(deal_of("1: KH 10H 7H AS\n2: AH 8H")) == []
    assert charges(deal_of(REVOKE)) == [("revoke", 4, 1, (2, "9H"))]


def test_a_trump_is_not_of_its_printed_suit():
    assert charges(deal_of("1: KH 10H 7H AS\n2: AD 8D QH")) == []
    assert charges(deal_of("1: KH 10H 7H QH\n4: 9H")) == [("revoke", 4, 1, (2, "9H"))]


def test_one_card_proves_several_offences_and_only_the_earliest_is_penalised():
    deal = deal_of("1: AH 7H 8H AS\n1: 10H KH 7S 8S\n1: AD 7D 8D 9H")

    assert charges(deal) == [("revoke", 4, 1, (3, "9H")), ("revoke", 4, 2, (3, "9H"))]
    assert deal.penalised.trick == 1


def test_offences_are_listed_by_the_offending_play_not_by_the_proof():
    deal = deal_of("1: AH 7H 8H 7S\n1: AD 8S 8D 9D\n1: AC 7D 8C 9H")

    assert charges(deal) == [("revoke", 4, 1, (3, "9H")), ("revoke", 2, 2, (3, "7D"))]


@pytest.mark.parametrize(
    ("right", "boast", "accused"),
    [
        ("boaster", "", [1, 2, 3]),
        ("boaster", "boast 1 C", [2, 3]),
        ("boaster-team", "", [1, 2, 3]),
        ("boaster-team", "boast 1 C", [2]),
        ("leader-team", "", [2]),
        ("anyone", "", []),
    ],
)
def test_who_may_lead_trumps(right, boast, accused):
    deal = deal_of(f"set trump_lead {right}\n{boast}\n1: JD JC JH 7D\n2: JS QD 8D 9D\n3: QS 7H 8H 9H\n3: AS")

    assert [each.seat for each in deal.offences if each.kind == "trump-lead"] == accused


def test_a_lead_of_several_cards_is_followed_as_far_as_it_can_be():
    short = "rules multi-suit\n1: AH+10H KH+7S 8S+9S 7D+8D\n"

    assert charges(deal_of(short + "1: AD KD")) == []
    assert charges(deal_of(short + "1: AD 9H")) == [("revoke", 2, 1, (2, "9H"))]


def test_one_play_makes_one_offence_though_it_denies_two_suits():
    deal = deal_of("rules multi-rank\n1: AH+AD 7S+8S 7H+7D 8H+8D\n1: AC+10C 9D+9H")

    assert charges(deal) == [("revoke", 2, 1, (2, "9D"))]


def test_a_lead_by_rank_with_the_shamok_in_it_is_a_trump_lead():
    deal = deal_of("rules multi-rank\n1: 7C+7H JD+8H JH+9H JS+KH\n1: AS")

    assert charges(deal) == [("trump-lead", 1, 1, (2, "AS"))]


def test_a_known_hand_is_the_proof_at_once():
    assert charges(deal_of(HAND + "1: KH 10H 7H AS")) == [("revoke", 4, 1, "hand")]


def test_an_offence_can_end_the_deal_at_its_proof_or_with_a_known_hand_at_once():
    proven = deal_of(f"set offence_ends_deal true\n{REVOKE} 8S")
    known = deal_of(f"set offence_ends_deal true\n{HAND}2: KH 10H AS 7H")

    assert (proven.end, len(proven.tricks[1].plays), proven.pairs) == ("offence", 3, (2, 0))
    assert (known.end, len(known.tricks[0].plays), known.pairs) == ("offence", 3, (2, 0))


def test_a_waived_offence_is_listed_but_does_not_end_the_deal():
    deal = deal_of(f"set offence_ends_deal true\n{REVOKE} 8S\nwaive 4 1")

    assert (deal.end, deal.turn, deal.offences[0].waived, deal.penalised) == ("open", 2, True, None)


@pytest.mark.parametrize(
    ("record", "english", "russian"),
    [
        (
            REVOKE,
            "Seat 4 played A♠ on hearts in trick 1, then 9♥ in trick 2",
            "Игрок 4 кладёт Т♠ на червы во взятке 1, а во взятке 2 — 9♥",
        ),
        (
            TRUMP_LEAD,
            "Seat 1 led trumps (J♣) without the right in trick 1, then played the plain A♥ in trick 2",
            "Игрок 1 без права заходит с козыря (В♣) во взятке 1, а во взятке 2 кладёт простую карту Т♥",
        ),
        (
            "rules multi-rank\n1: AH+10H KH+7S 8S+9S 7D+8D\n1: AD 9H",
            "Seat 2 played K♥+7♠ on two hearts in trick 1, then 9♥ in trick 2",
            "Игрок 2 кладёт К♥+7♠ на две червы во взятке 1, а во взятке 2 — 9♥",
        ),
        (
            HAND + "1: KH 10H 7H AS",
            "Seat 4 played A♠ on hearts in trick 1 while still holding a heart",
            "Игрок 4 кладёт Т♠ на червы во взятке 1, хотя на руках ещё есть эта масть",
        ),
        (
            HAND + "1: KH 10H 7H AS\nclaim B",
            "Seat 4 played A♠ on hearts in trick 1 while still holding 9♥",
            "Игрок 4 кладёт Т♠ на червы во взятке 1, хотя на руках ещё есть 9♥",
        ),
    ],
)
def test_an_offence_explains_itself(record, english, russian):
    assert deal_of(record).offences[0].to_json()["text"] == {"en": english, "ru": russian}


def test_the_explanation_names_the_player():
    told = deal_of(REVOKE).to_json(["Anna", None, None, "Глеб"])["offences"][0]

    assert told["text"]["en"].startswith("Глеб played A♠")
    assert (told["suit"], told["cards"], told["waived"]) == ("H", ["AS"], False)
