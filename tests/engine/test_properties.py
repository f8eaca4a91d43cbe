"""Random deals under random switches, held against a referee that can see every hand."""

import json
from collections import Counter
from dataclasses import replace
from random import Random

from hypothesis import given, settings
from hypothesis import strategies as st

from kozel_engine import (
    DealFacts,
    Match,
    Rules,
    legal_plays,
    play,
    referee,
    team_of,
    write_record,
)
from tests.engine.helpers import match_of, narrowed
from tests.engine.oracle import random_match
from tests.engine.random_deals import SEATS, blurred, mishandled, played


def for_many_seeds(test):
    return settings(max_examples=300)(given(seed=st.integers(0))(test))


def named(offences):
    return [(each.kind, each.seat, each.trick) for each in offences]


def test_whole_matches_come_out_as_the_oracle_says():
    met = Counter()
    for seed in range(400):
        text, expected = random_match(Random(seed), slip_rate=[0, 0.03, 0.3][seed % 3])
        assert narrowed(match_of(text).to_json(), expected) == expected, f"seed {seed}"
        for deal in expected["deals"]:
            met.update([deal["end"], *(each["kind"] for each in deal["offences"])])
            met.update(["eggs"] * (deal["points"] == {"A": 60, "B": 60}) + ["all"] * (120 in deal["points"].values()))
    assert min(met[case] for case in ("played", "catch", "offence", "revoke", "trump-lead", "eggs", "all")) >= 5


@for_many_seeds
def test_free_answers_leave_just_the_offences_that_are_no_answer_to_several_cards(seed):
    _, strict = played(seed, 0.3, lead="suit-or-rank", answer="follow", offence_ends_deal=False)
    free = referee(replace(strict.rules, answer="free"), strict.facts)

    assert free.offences == tuple(each for each in strict.offences if each.kind != "revoke" or len(each.cards) == 1)


@settings(max_examples=80)
@given(seed=st.integers(0))
def test_a_match_judges_its_deals_the_same_whatever_they_were_told_of_being_first(seed):
    rng = Random(seed)
    match = match_of(random_match(rng, slip_rate=0.1, first_deal_trump_lead="nobody", target_pairs=4)[0])
    misled = (referee(match.rules, replace(deal.facts, first_deal=rng.random() < 0.5)) for deal in match.deals)

    assert Match(match.rules).add(*misled) == match


@for_many_seeds
def test_legal_play_is_never_accused(seed):
    assert played(seed, 0)[1].offences == ()
    assert played(seed, 0, known=SEATS)[1].offences == ()


@for_many_seeds
def test_every_illegal_play_in_a_deal_played_out_is_found_at_its_first_proof(seed):
    table, deal = played(seed, 0.3, catch="play-on", offence_ends_deal=False)

    assert named(deal.offences) == named(table.slips)
    assert [each.proof._asdict() for each in deal.offences] == [slip.proof for slip in table.slips]


@for_many_seeds
def test_the_banks_of_a_deal_played_out_sum_to_120(seed):
    assert sum(played(seed, 0.2, catch="off", offence_ends_deal=False)[1].points) == 120


@for_many_seeds
def test_an_offence_never_pays_on_the_board(seed):
    _, deal = played(seed, 0.3, penalty="board", penalty_points=2 + seed % 3 * 2)
    if deal.offences:
        offenders = team_of(deal.offences[0].seat)
        assert deal.pairs.of(offenders) == 0
        assert sum(deal.pairs) >= deal.rules.penalty_points // 2


@for_many_seeds
def test_hands_shown_after_an_early_end_bring_out_every_offence(seed):
    table, deal = played(seed, 0.3, catch="ends-deal")
    shown = tuple((seat, tuple(cards)) for seat, cards in table.hands.items())
    after = referee(deal.rules, replace(deal.facts, shown=shown))

    assert named(after.offences) == named(table.slips)
    assert (after.tricks, after.end, after.partly_checked) == (deal.tricks, deal.end, False)


@for_many_seeds
def test_legal_plays_are_just_those_that_the_oracle_allows(seed):
    table, whole = played(seed, 0.1)
    deal = referee(whole.rules, replace(whole.facts, tricks=()))
    for hand, legal, chosen in table.choices:
        assert sorted(legal_plays(deal, hand)) == sorted(legal)
        deal = play(deal, chosen)

    assert replace(deal, pairs=whole.pairs) == whole


@for_many_seeds
def test_unseen_cards_accuse_nobody_who_is_innocent(seed):
    table, deal = played(seed, 0.1, known=SEATS[: seed % 5])
    seen = referee(deal.rules, blurred(deal.facts, Random(seed)))

    assert set(named(seen.offences)) <= set(named(table.slips))
    assert not any(trick.wrong_lead for trick in seen.tricks)


@for_many_seeds
def test_with_unseen_cards_the_banks_are_right_or_the_deal_is_unsure(seed):
    _, deal = played(seed, 0, known=SEATS[: seed % 5], catch=["play-on", "off"][seed % 2])
    seen = referee(deal.rules, blurred(deal.facts, Random(seed)))

    assert sum(seen.points) == 120
    if seen.sure:
        assert seen.catch == deal.catch
        assert seen.catch or seen.points == deal.points
        assert Match(deal.rules).add(seen).pairs == Match(deal.rules).add(deal).pairs


def test_reading_what_we_wrote_gives_the_same_match():
    for seed in range(1500):
        rules, facts = mishandled(seed)
        match = Match(rules, ["Анна", None, 'B, "Jr" #2', "-"], id="a1b2", started="2026-06-01T19:30:00+03:00")
        match = match.add(referee(rules, facts))
        again = match_of(write_record(match))

        assert again == match, f"seed {seed}"
        assert again.to_json() == match.to_json()
        assert write_record(again) == write_record(match)


@for_many_seeds
def test_facts_and_rules_survive_json(seed):
    rules, facts = mishandled(seed)

    assert DealFacts.from_json(json.loads(json.dumps(facts.to_json()))) == facts
    assert Rules.from_json(json.loads(json.dumps(rules.to_json()))) == rules


@for_many_seeds
def test_an_open_deal_names_no_card_that_is_still_in_a_hand(seed):
    table, whole = played(seed, 0.4, known=SEATS, catch="off", offence_ends_deal=False)
    facts = replace(whole.facts, tricks=whole.facts.tricks[:2], shown=((1, tuple(table.dealt[1])),))
    on_table = {card for trick in facts.tricks for cards in trick.plays for card in cards}
    public = Match(whole.rules).add(referee(whole.rules, facts)).to_json()["deals"]
    text = json.dumps(public, ensure_ascii=False).translate(str.maketrans("♣♠♥♦ТКДВ", "CSHDAKQJ"))

    assert public[0]["end"] == "open"
    assert [card for card in whole.rules.pack if card in text and card not in on_table] == []
