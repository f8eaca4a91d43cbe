"""The simulator is the yardstick for the reading of the table, so its truth must be true and its physics possible."""

from dataclasses import replace
from functools import cache
from random import Random

import pytest

from kozel_engine import SWITCHES, Rules, read_records, write_record
from kozel_table.messages.inputs import ReaderOut, Reading
from kozel_table.simulation import DECK, EXTRAS, LEVELS, PACKS, Evening, PlayerHabits, habits_of


@cache
def matches(*table):
    return [Evening(seed, habits_of(*table)).play_match() for seed in range(8)]


def deals(*table):
    """Each deal with its log, and the stays of cards on pads from its dealing to its last play."""
    for played in matches(*table):
        all_stays = stays(played.inputs)
        for deal, log in zip(played.match.deals, played.timing, strict=True):
            last_t = max(t for t, _, _ in log["plays"])
            yield deal, log, [stay for stay in all_stays if log["dealt"] <= stay[0] <= last_t + 9]


def stays(inputs):
    """(from, until, seat, card) for each unbroken run of reads of a card of the deck."""
    since, found = {}, []
    for change in inputs:
        tags = set(change.tags) if isinstance(change, Reading) else set()
        for seat, tag in [key for key in since if key[0] == change.seat and key[1] not in tags]:
            found.append((since.pop((seat, tag)), change.t, seat, DECK.get(tag)))
        for tag in tags:
            since.setdefault((change.seat, tag), change.t)
    return sorted(stay for stay in found if stay[3])


def test_a_seed_gives_the_same_evening_and_another_seed_another():
    first, again, other = (Evening(seed, LEVELS["wild"]).play_match() for seed in (1, 1, 2))

    assert (first.inputs, first.match) == (again.inputs, again.match)
    assert first.inputs != other.inputs


def test_at_a_tidy_table_nothing_but_the_plays_and_the_boasts_touches_a_pad():
    for deal, log, seen in deals("tidy"):
        sixes = [(seat, card) for _, _, seat, card in seen if card[0] == "6"]
        cards = [stay for stay in seen if stay[3][0] != "6"]

        assert [stay[2:] for stay in cards] == [play[1:] for play in log["plays"]]
        assert sixes[-1:] == ([(deal.boaster, "6" + deal.trump)] if deal.boaster else [])
        for first in range(0, len(cards), 4):
            trick = cards[first : first + 4]
            assert min(until for _, until, _, _ in trick) > max(since for since, _, _, _ in trick) + 0.3


@pytest.mark.parametrize("table", [(level,) for level in LEVELS] + [("rough", extra) for extra in EXTRAS], ids="+".join)
def test_the_log_holds_the_deals_plays_and_each_is_read_at_its_seat_unless_it_was_missed(table):
    for deal, log, seen in deals(*table):
        in_tricks = [card or log["missed"] for trick in deal.tricks for play in trick.plays for card in play]
        assert sorted(in_tricks) == sorted(card for _, _, card in log["plays"])
        for t, seat, card in log["plays"]:
            read = any(stay[2:] == (seat, card) and stay[1] > t and stay[0] < t + 9 for stay in seen)
            assert read or card == log["missed"]


def test_a_missed_card_is_never_read_once_it_is_played_and_is_known_only_by_elimination():
    missed = [(deal, log, seen) for deal, log, seen in deals("wild") if log["missed"]]

    assert missed
    for deal, log, seen in missed:
        played_t = next(t for t, _, card in log["plays"] if card == log["missed"])
        assert not [stay for stay in seen if stay[3] == log["missed"] and stay[0] > played_t]
        assert deal.inferred == ({log["missed"]} if deal.end == "played" else set())


def test_match_follows_match_on_one_clock_with_the_pads_left_empty():
    evening = Evening(3, LEVELS["wild"])
    played = [evening.play_match() for _ in range(3)]
    inputs = [change for match in played for change in match.inputs]

    assert all(match.match.winner for match in played)
    assert [change.t for change in inputs] == sorted(change.t for change in inputs)
    assert {change.seat: change.tags for change in inputs if isinstance(change, Reading)} == dict.fromkeys(
        range(1, 5), ()
    )


def test_the_lead_passes_clockwise_from_deal_to_deal_even_over_a_misdeal():
    for played in matches("lively", "misdeal"):
        leaders = [deal.leader for deal in played.match.deals]
        assert leaders[1:] == [leader % 4 + 1 for leader in leaders[:-1]]


@pytest.mark.parametrize("seed", range(25))
def test_under_any_rules_careful_players_commit_no_offence_and_the_match_can_be_written_down(seed):
    rng = Random(seed)
    rules = Rules(**{key: rng.choice(list(switch.choices)) for key, switch in SWITCHES.items() if switch.choices})

    match = Evening(seed, replace(LEVELS["wild"], offence=0.0), rules).play_match().match

    assert not [offence for deal in match.deals for offence in deal.offences]
    assert read_records(write_record(match))[0].pairs == match.pairs


@pytest.mark.parametrize("size", [24, 28, 36])
def test_each_pack_is_dealt_whole_and_a_boast_needs_no_spare_card(size):
    rules = Rules(pack=size, catch="off", target_pairs=12)

    played = Evening(size, replace(LEVELS["lively"], boast=0.7), rules).play_match()

    for deal in played.match.deals:
        assert sorted(card for trick in deal.tricks for (card,) in trick.plays) == sorted(rules.pack)
    assert any(deal.boaster for deal in played.match.deals)


def test_careless_players_commit_both_offences():
    kinds = {offence.kind for deal, _, _ in deals("tidy") for offence in deal.offences}

    assert kinds == {"revoke", "trump-lead"}


def test_scanning_players_tap_their_eight_cards_before_the_first_lead():
    for deal, log, seen in deals("scanned"):
        lead_t = min(t for t, _, _ in log["plays"] + log["shown"])
        tapped = {(seat, card) for since, _, seat, card in seen if since < lead_t and card[0] != "6"}
        assert tapped == {(seat, card) for seat, hand in deal.hands for card in hand}


def test_a_spoken_boast_lays_no_six():
    sixes = [any(stay[3][0] == "6" for stay in seen) for deal, _, seen in deals("spoken") if deal.boaster]

    assert set(sixes) == {True, False}


def test_leads_of_two_and_three_cards_are_made():
    assert {len(trick.plays[0]) for deal, _, _ in deals("multi") for trick in deal.tricks} == {1, 2, 3}


def test_only_a_rough_table_has_outages_and_takes_cards_back():
    for level, expected in (("lively", False), ("rough", True)):
        assert any(isinstance(change, ReaderOut) for played in matches(level) for change in played.inputs) is expected
        assert any(log["shown"] for _, log, _ in deals(level)) is expected


def test_a_pack_resting_on_a_pad_shows_now_one_card_now_two_and_now_none():
    played = Evening(1, PlayerHabits(pack_rests=1.0)).play_match(max_deals=1)

    assert {len(change.tags) for change in played.inputs if change.t < played.timing[0]["dealt"]} == {0, 1, 2}


def six_offsets(extra):
    """For each boast: whether its six lay on the boaster's pad, and how long before the first lead."""
    boasts = [(deal, log, stay) for deal, log, seen in deals("tidy", extra) for stay in seen if stay[3][0] == "6"]
    return [(stay[2] == deal.boaster, log["plays"][0][0] - stay[0]) for deal, log, stay in boasts]


def median_gap_s(*table):
    gaps = sorted(
        b[0] - a[0] for _, log, _ in deals(*table) for a, b in zip(log["plays"], log["plays"][1:], strict=False)
    )
    return gaps[len(gaps) // 2]


def cards_beyond_the_deals(*table):
    read = sum(card[0] != "6" for played in matches(*table) for *_, card in stays(played.inputs))
    return read - sum(len(log["plays"]) for _, log, _ in deals(*table))


@pytest.mark.parametrize("extra", ["misdeal", "look-back", "play-on", "other-game", "fidget", "masking"])
def test_a_habit_puts_cards_on_the_pads_that_are_not_plays(extra):
    assert cards_beyond_the_deals("tidy") == 0
    assert cards_beyond_the_deals("tidy", extra) > 0


def test_the_other_habits_show_in_the_truth_or_on_the_pads():
    assert any(deal.end == "claim" for deal, _, _ in deals("tidy", "claim"))
    assert any(trick.wrong_lead for deal, _, _ in deals("tidy", "wrong-lead") for trick in deal.tricks)
    assert any(before_s < 0 for _, before_s in six_offsets("six-late"))
    assert any(before_s > 15 for _, before_s in six_offsets("six-early"))
    assert any(not own_pad for own_pad, _ in six_offsets("six-elsewhere"))
    assert median_gap_s("lively", "very-fast") < 0.5 and median_gap_s("lively", "very-slow") > 6
    tags = {tag for played in matches("tidy", "second-pack") for change in played.inputs for tag in change.tags}
    assert all(tags & set(pack.values()) for pack in PACKS)
    for deal, log, _ in deals("tidy", "ace-leads"):
        assert {seat for _, seat, card in log["plays"] if card == "AD"} <= {deal.leader}
