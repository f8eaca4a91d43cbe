"""What happens to deals at a real table."""

import json

import pytest

from kozel_engine import Claim, DealFacts, KozelError, Rules, TypedResult, referee, write_record
from tests.engine.helpers import WHOLE_DEAL, charges, deal_of, facts_of, match_of

HAND = ("AS", "9H", "7S", "8S", "9S", "KS", "10S", "QD")


def test_nothing_in_a_misdeal_counts_and_the_same_seat_leads_again():
    match = match_of("deal\n3: KH 10H 7H AS\n4: AH 8H 9H 8S\n4: QC 7C\nmisdeal\ndeal")
    thrown_in, next_deal = match.deals

    assert (thrown_in.end, thrown_in.offences, thrown_in.catch, match.pairs) == ("misdeal", (), None, (0, 0))
    assert next_deal.leader == 3


def test_the_rest_are_mine_is_scored_and_marked_as_partly_checked():
    deal = deal_of("1: KH 10H 7H 8H\n2: 7S AS 8S 9S\n3: AD 7D\nclaim 3")

    assert (deal.end, deal.points, deal.pairs) == ("claim", (106, 14), (2, 0))
    assert (deal.to_json()["partly_checked"], deal.to_json()["claim"], deal.sure) == (True, "A", True)


def test_a_claim_after_taking_every_trick_is_a_whitewash():
    assert deal_of("1: AH 10H 7H 8H\nclaim A").pairs == (3, 0)
    assert deal_of("2: 9H 7H 8H 7S\nclaim A").pairs == (2, 0)


def test_a_typed_result_holds_against_the_tricks():
    deal = deal_of("1: AH QC 7C\nresult points 50 70")

    assert (deal.end, deal.catch, deal.points, deal.pairs) == ("typed", None, (50, 70), (0, 1))


@pytest.mark.parametrize(
    "given",
    [
        {},
        {"points_a": 121},
        {"points_a": True},
        {"pairs": (1, -1)},
        {"catch": "C"},
        {"points_a": 90, "whitewash": True},
    ],
)
def test_a_senseless_result_is_refused(given):
    with pytest.raises(KozelError):
        TypedResult(**given)


def test_a_wrong_lead_stands_unpenalised():
    deal = deal_of("1: KH 10H 7H 8H\n3!: AS 7S 8S 9S")

    assert [(trick.winner, trick.wrong_lead) for trick in deal.tricks] == [(2, False), (3, True)]
    assert deal.offences == ()


def test_the_next_leader_took_a_trick_with_an_unseen_card_in_it():
    hidden = deal_of("1: KH ?? 7H 8H")

    assert (hidden.tricks[0].winner, hidden.turn, hidden.points) == (None, None, (0, 0))
    assert deal_of("1: KH ?? 7H 8H\n2: AS").tricks[0].winner == 2
    assert deal_of("1: KH ?? 7H 8H\n1: AS").tricks[0].winner == 1


def test_an_unseen_card_hides_nothing_under_the_shamok():
    assert deal_of("1: KH ?? 7C 8H").turn == 3


def test_one_unseen_card_in_a_deal_played_out_is_found_by_elimination():
    deal = deal_of(WHOLE_DEAL.replace("AS", "??"))

    assert deal.tricks == deal_of(WHOLE_DEAL).tricks
    assert (deal.inferred, deal.sure, deal.points) == ({"AS"}, True, (92, 28))


def test_two_unseen_cards_make_a_deal_unsure_only_if_the_banks_depend_on_them():
    same_bank = deal_of(WHOLE_DEAL.replace("AS", "??").replace("7H", "??"))
    either_bank = deal_of(WHOLE_DEAL.replace("AC", "??").replace("7H", "??"))

    assert (same_bank.sure, same_bank.points) == (True, (92, 28))
    assert (either_bank.sure, sum(either_bank.points)) == (False, 120)


@pytest.mark.parametrize(
    "record", ["1: KH 10H 7H (AS)\n2: AH 8H 9H", "1: KH 10H 7H AS\n2: AH 8H (9H)", "1: ?? 10H 7H AS\n2: AH 8H 9H"]
)
def test_no_offence_rests_on_a_card_that_was_not_seen(record):
    assert deal_of(record).offences == ()


def test_a_known_hand_proves_nothing_if_an_unseen_card_may_have_been_its_last_heart():
    assert deal_of(f"hand 4 {' '.join(HAND)}\n1: AD 7D 8D ??\n1: KH 10H 7H AS").offences == ()


def test_a_hand_shown_after_a_catch_proves_the_revoke_that_made_it():
    catch = "1: AH QC 7C\n"
    deal = deal_of(catch + "shown 3 9H")

    assert deal_of(catch).pairs == (2, 0)
    assert (charges(deal), deal.pairs, deal.end) == ([("revoke", 3, 1, "hand")], (0, 2), "catch")


def test_a_misread_hand_accuses_nobody():
    facts = facts_of("1: KH 10H 9H AS", hands=((4, HAND),))

    assert referee(Rules(), facts).offences == ()


def test_a_shown_card_that_was_already_played_accuses_nobody():
    facts = facts_of("1: AH QC 7C", shown=((3, ("AH",)),))

    assert referee(Rules(), facts).offences == ()


def test_hands_are_secret_until_the_deal_is_over_and_stay_so_after_a_misdeal():
    begun = f"hand 4 {' '.join(HAND)}\n1: KH 10H 7H AS\n"

    for record in (begun, begun + "misdeal"):
        assert "9H" not in json.dumps(deal_of(record).to_json())
    assert "9H" not in write_record(match_of(f"deal\n{begun}misdeal"))
    assert deal_of(begun + "claim B").to_json()["hands"] == {"4": list(HAND)}


def test_a_trick_left_short_is_taken_to_hold_unseen_cards():
    deal = referee(Rules(), facts_of("1: KH 10H\n4: AS"))

    assert (deal.tricks[0].plays[2:], deal.tricks[0].winner) == (((None,), (None,)), 4)


def test_stored_facts_of_version_1_open_for_ever():
    stored = """{"version": 1, "leader": 1, "boaster": 1, "trump": "D", "tricks": [{"leader": 1, "plays": [["KH"],
        [null]]}], "hands": [[3, ["7H"]]], "shown": [], "inferred": ["KH"], "waived": [[4, 1]],
        "ending": {"kind": "claim", "team": "A"}, "sure": false}"""
    expected = facts_of(
        "1: KH ??", boaster=1, trump="D", hands=((3, ("7H",)),), inferred=frozenset({"KH"}),
        waived=frozenset({(4, 1)}), ending=Claim("A"), sure=False,
    )  # fmt: skip

    assert DealFacts.from_json(json.loads(stored)) == expected
    with pytest.raises(KozelError, match="newer"):
        DealFacts.from_json(json.loads(stored) | {"version": 3})
