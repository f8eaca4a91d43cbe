"""Playing a deal forward, as a bot does."""

import pytest

from kozel_engine import IllegalPlay, UnreadableCard, legal_plays, parse_card, play
from tests.engine.helpers import WHOLE_DEAL, deal_of


@pytest.mark.parametrize(
    ("written", "card"),
    [
        ("10h", "10H"),
        ("Th", "10H"),
        ("Тч", "AH"),
        ("дт", "QC"),
        ("10б", "10D"),
        ("q♣️", "QC"),
        ("В♤", "JS"),
        ("КС", "KC"),
    ],
)
def test_cards_are_read_in_any_spelling(written, card):
    assert parse_card(written) == card


@pytest.mark.parametrize("written", ["", "H", "1H", "11H", "QX", "HQ"])
def test_what_is_no_card_is_refused(written):
    with pytest.raises(UnreadableCard):
        parse_card(written)


def test_a_hand_must_follow_suit_and_keep_its_trumps_for_last():
    assert legal_plays(deal_of("1: KH"), ["AH", "QH", "7S"]) == (("AH",),)
    assert legal_plays(deal_of("1: KD"), ["AH", "QH"]) == (("AH",), ("QH",))
    assert legal_plays(deal_of(""), ["AH", "QH"]) == (("AH",),)
    assert legal_plays(deal_of(""), ["QH"]) == (("QH",),)
    assert legal_plays(deal_of(WHOLE_DEAL), ["QH"]) == ()


@pytest.mark.parametrize(
    ("record", "cards", "why"),
    [
        ("1: KH", "KH", "Seat 2 cannot play KH on KH: KH would be played twice"),
        ("1: KH", "6H", "not in the pack"),
        ("1: KH", ["AH", "9H"], "as many cards as the leader"),
        ("rules multi-suit", ["AH", "AS"], "one suit"),
        ("", [], "a lead is one card"),
        ("hand 1 AS 9H 7S 8S 9S KS 10S QD", "AH", "not in its hand"),
        (WHOLE_DEAL, "AH", "nobody's turn"),
    ],
)
def test_an_impossible_play_is_refused(record, cards, why):
    with pytest.raises(IllegalPlay, match=why):
        play(deal_of(record), cards)
