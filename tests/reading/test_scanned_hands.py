import pytest

from tests.support.table import CLEAN, REVOKED, Table, hands_of

HANDS = hands_of(CLEAN)


def scan(table, hands):
    table.tap([(seat, card) for seat, cards in hands.items() for card in cards], ms=250, pace_s=0.4)


@pytest.fixture
def table():
    table = Table(scanned=True)
    scan(table, HANDS)
    table.wait(8)
    return table


def test_hands_stay_secret_until_the_deal_is_over(table):
    assert table.state["scanned"] == [8, 8, 8, 8]
    table.play(*CLEAN[:7])
    assert not any(map(table.ever_named, CLEAN[7].split()[1:]))

    table.play_deal(CLEAN[7:])
    assert sorted(table.deal["hands"]["4"]) == sorted(HANDS[4])


def test_a_revoke_is_flagged_as_it_lands_and_costs_nothing_if_taken_back(table):
    table.play("1: AH 10H 7H")
    table.seat(4).lays("8S")
    table.wait(ms=350)
    assert ([event["seat"] for event in table.told("alert")], table.lights.alert) == ([4], 4)

    table.wait(1)
    table.seat(4).lifts("8S")
    table.wait(1)
    assert table.lights.alert is None
    table.play("1: _ _ _ 8H", pace_s=0.4)
    table.play_deal(CLEAN[1:])
    assert (table.lines, table.told("offence"), table.score) == (CLEAN, [], (1, 0))


def test_a_revoke_that_is_played_on_is_proven_by_the_hand_without_naming_a_held_card(table):
    table.play(REVOKED[0], "1: 7D AD")

    assert [(event["seat"], event["proof"]) for event in table.told("offence")] == [(4, "hand")]
    assert not table.ever_named("8H")


def test_the_last_cards_are_not_named_while_an_unseen_first_trick_would_explain_an_offence():
    """Seat 2 discards on clubs, though it holds the king until the last trick."""
    lines = (*CLEAN[:3], "2: KH 9H JD JH", "1: KS 9S JS JC", "4: 9C 10C KD 8C", "1: QD AC QH 10D", "3: QC QS 7C KC")
    table = Table(scanned=True, boasting=False)
    table.scan(lines)
    table.play(*lines[:7])
    table.wait(5)

    assert (table.lines, [table.ever_named(card) for card in ("QC", "QS", "7C", "KC")]) == (lines[:7], [False] * 4)


def test_a_card_that_strays_onto_another_pad_after_the_scan_stays_in_its_hand(table):
    table.seat(2).taps("8H", ms=120)
    table.wait(3)
    table.play(REVOKED[0], "1: 7D AD")

    assert [(event["seat"], event["proof"]) for event in table.told("offence")] == [(4, "hand")]


def test_a_card_that_strays_onto_a_pad_while_that_seat_scans_stays_in_its_own_hand():
    table = Table(scanned=True)
    scan(table, {1: HANDS[1], 2: [*HANDS[2][:4], HANDS[1][0], *HANDS[2][4:]], 3: HANDS[3], 4: HANDS[4]})
    table.wait(8)
    table.play(REVOKED[0], "1: 7D AD")

    assert [(event["seat"], event["proof"]) for event in table.told("offence")] == [(4, "hand")]


def test_a_card_that_was_counted_over_a_pad_long_before_does_not_fill_a_hand_that_is_one_short():
    table = Table(scanned=True)
    scan(table, {4: HANDS[2][:1]})
    table.wait(30)
    scan(table, {1: HANDS[1], 2: [*HANDS[2], HANDS[4][0]], 3: HANDS[3], 4: HANDS[4][1:]})

    assert table.state["scanned"] == [8, 8, 8, 7]


@pytest.mark.parametrize(
    "scanned",
    [
        {4: HANDS[4], 2: [*HANDS[2], HANDS[4][0]], 1: [*HANDS[1], HANDS[2][0]], 3: HANDS[3]},
        HANDS | {seat: HANDS[seat][1:] for seat in (2, 4)},
        HANDS | {seat: [HANDS[seat][0], *HANDS[seat][2:]] for seat in (2, 4)},
    ],
    ids=["two strays in a chain", "two cards of the first trick unscanned", "two of the second"],
)
def test_plays_that_would_complete_a_faulty_scan_are_not_taken_for_part_of_it(scanned):
    table = Table(scanned=True)
    scan(table, scanned)
    table.wait(8)
    table.play_deal(CLEAN)

    assert (table.told("offence"), table.lines, table.deal["sure"]) == ([], CLEAN, True)
