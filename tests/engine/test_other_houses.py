"""Other packs, free answers and a first deal in which nobody leads trumps."""

import pickle
from dataclasses import replace

import pytest

from kozel_engine import DealFacts, Match, Rules, RulesError, card_points, legal_plays, play, write_record
from tests.engine.helpers import charges, deal_of, match_of, problems_of

STRICT = "set first_deal_trump_lead nobody\n"
BOASTER_LEADS_A_TRUMP = "deal\nboast 1 D\n1: QS JD 7D 8D\n1: AH\nresult points 70 50\n"


@pytest.mark.parametrize(
    ("shamok", "size", "low_ranks"),
    [("7C", 24, "7"), ("7C", 28, "79"), ("7C", 32, "789"), ("7C", 36, "6789"), ("6C", 24, "6"), ("6C", 32, "689")],
)
def test_every_pack_holds_the_shamok_and_all_the_points(shamok, size, low_ranks):
    rules = Rules(shamok=shamok, pack=size)

    assert {card for card in rules.pack if not card_points(card)} == {r + s for r in low_ranks for s in "CSHD"}
    assert (len(rules.pack), rules.hand_size * 4, sum(map(card_points, rules.pack))) == (size, size, 120)


def test_a_pack_is_stored_as_its_size_and_survives_a_change_of_any_other_switch():
    rules = Rules.from_preset("clubs", pack="24")

    assert rules.to_json()["pack"] == 24
    assert Rules(**rules.to_json()) == pickle.loads(pickle.dumps(rules)) == rules
    assert replace(rules, shamok="6C").pack == Rules(pack=24, shamok="6C").pack
    assert replace(rules, pack=36).hand_size == 9
    assert "pack=24" in repr(rules)


@pytest.mark.parametrize("pack", [52, "many", ("AH",) * 24, ["AH"]])
def test_any_other_pack_is_refused_with_the_choices(pack):
    with pytest.raises(RulesError, match="The choices are 32, 24, 28, 36"):
        Rules(pack=pack)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("set pack 24\ndeal\n1: 9H", "set pack to 28"),
        ("set pack 28\ndeal\n1: 8H", "set pack to 32"),
        ("set pack 24\ndeal\nhand 1 AH KH QH JH 10H 7H AS KS", "A hand has six cards, and this has 8"),
        ("set pack 36\ndeal\nhand 1 AH KH QH JH 10H 7H AS KS", "A hand has nine cards, and this has 8"),
    ],
)
def test_a_record_is_held_to_its_own_pack(text, message):
    ((line, told),) = problems_of(text)

    assert line == 3
    assert message in told


def test_a_free_answer_to_two_cards_is_no_revoke_but_one_card_is_still_followed():
    tricks = "1: AH+KH 7S+8S 7H+8H 9S+KS\n1: AD 9H 7D 8D\n1: 10H 9D"

    assert charges(deal_of(f"set lead suit\nset answer free\n{tricks}")) == [("revoke", 2, 2, (3, "9D"))]
    assert charges(deal_of(f"set lead suit\n{tricks}"))[0] == ("revoke", 2, 1, (2, "9H"))


def test_in_the_first_deal_not_even_the_boaster_leads_trumps_and_in_the_second_he_may():
    match = match_of(STRICT + BOASTER_LEADS_A_TRUMP * 2)

    assert [charges(deal) for deal in match.deals] == [[("trump-lead", 1, 1, (2, "AH"))], []]
    assert match_of(write_record(match)) == match


def test_a_misdeal_does_not_use_up_the_first_deal():
    match = match_of(STRICT + "deal\nmisdeal\n" + BOASTER_LEADS_A_TRUMP)

    assert len(match.deals[1].offences) == 1


def test_a_deal_that_nobody_could_follow_uses_up_the_first_deal():
    match = match_of(STRICT + "deal\nmisdeal\nunsure\n" + BOASTER_LEADS_A_TRUMP)

    assert [deal.facts.unreadable for deal in match.deals] == [True, False]
    assert not match.deals[1].offences
    assert match_of("rules clubs\ndeal\nmisdeal\nunsure\ndeal\n1: AH QC 7C\n").pairs == (2, 0)


def test_a_first_deal_played_forward_stays_the_first_until_it_is_scored():
    match = Match(Rules(first_deal_trump_lead="nobody"))
    deal = match.referee(DealFacts(1, boaster=1, trump="D"))
    for card in ("AH", "7H", "8H", "9H"):
        deal = play(deal, card)

    assert legal_plays(deal, ["QS", "KS"]) == (("KS",),)
    assert legal_plays(deal, ["QS", "AD"]) == (("QS",), ("AD",))
    assert match.add(deal).first_deal
    assert not match_of(STRICT + BOASTER_LEADS_A_TRUMP).first_deal
