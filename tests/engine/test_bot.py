"""The bot plays legally, from what its seat can see."""

from dataclasses import replace
from random import Random

import pytest

from kozel_engine import DealFacts, IllegalPlay, KozelError, Rules, choose_play, legal_plays, play, referee
from kozel_engine._evidence import moves_of
from kozel_engine._thinking.outlook import Outlook
from kozel_engine._thinking.position import Terms
from kozel_engine._thinking.search import Effort
from tests.engine.helpers import WHOLE_DEAL, facts_of
from tests.engine.random_deals import blurred
from tests.engine.test_solver import SEATS, random_ending


def after(tricks, rules=None):
    return referee(rules or Rules(), facts_of(tricks))


@pytest.mark.parametrize("seed", range(24))
def test_its_play_does_not_change_when_the_hidden_hands_do(seed):
    deal, hands = random_ending(seed, cards_left=12 + seed, with_long_leads=12 + seed)
    seat, dice, level = deal.turn, Random(seed), "gentle" if seed % 3 else "strong"
    gone = {card for trick in deal.tricks for cards in trick.plays for card in cards}
    hidden = [card for other in SEATS if other != seat for card in hands[other] if card not in gone]
    swap = dict(zip(hidden, dice.sample(hidden, len(hidden)), strict=True))
    redealt = tuple((each, tuple(swap.get(card, card) for card in hand)) for each, hand in hands.items())
    others = [referee(deal.rules, replace(deal.facts, hands=known)) for known in (redealt, ())]

    chosen = choose_play(deal, hands[seat], seed, level=level)

    assert chosen in legal_plays(deal, hands[seat])
    for other in others:
        assert set(choose_play(other, dice.sample(hands[seat], len(hands[seat])), seed, level=level)) == set(chosen)


@pytest.mark.parametrize("seed", range(12))
def test_four_bots_play_a_deal_with_no_offence_under_any_switches(seed):
    deal, hands = random_ending(seed, cards_left=40, with_long_leads=40)
    while deal.turn:
        deal = play(deal, choose_play(deal, hands[deal.turn], seed, level="gentle"))

    assert deal.end in ("played", "catch")
    assert not deal.offences


@pytest.mark.parametrize("seed", range(40))
def test_it_plays_on_where_cards_were_not_seen_or_its_hand_is_not_all_known(seed):
    clear, hands = random_ending(seed, cards_left=22, with_long_leads=22)
    deal = referee(clear.rules, replace(blurred(clear.facts, Random(seed)), hands=()))
    hand = hands[deal.turn or 1][seed % 2 :]

    if legal := legal_plays(deal, hand):
        assert choose_play(deal, hand, level="gentle") in legal
    else:
        with pytest.raises(IllegalPlay):
            choose_play(deal, hand)


@pytest.mark.parametrize("seed", range(3))
def test_it_gives_a_bare_ten_to_its_partner_and_not_to_the_others(seed):
    hand = ["10D", "KS", "7S", "8S", "9S", "8C", "9C", "KC"]

    assert choose_play(after("1: 8H AH 9H"), hand, seed) == ("10D",)
    assert choose_play(after("1: AH 8H 9H"), hand, seed) != ("10D",)


@pytest.mark.parametrize("level", ["strong", "gentle"])
def test_it_catches_the_queen_and_keeps_its_own_from_the_shamok(level):
    rules, plain = Rules(trump_lead="anyone"), ["7S", "8S", "9S", "8C", "9C", "8D"]

    assert choose_play(after("1: QC", rules), ["7C", "JD", *plain], level=level) == ("7C",)
    assert choose_play(after("1: 7C", rules), ["QC", "QS", *plain], level=level) == ("QS",)


def test_its_guesses_fit_what_each_seat_has_shown_and_are_otherwise_even():
    deal = after("1: AH 7S 8H 9H\n1: AS 8S 9S KS")
    terms = Terms.of(deal, first_deal=False)
    bits, dice = terms.bits, Random(0)
    outlook = Outlook(terms, deal, moves_of(deal.tricks), 1, bits.of(["7D", "8D", "9D", "KD", "10D", "AD"]))

    guesses = [outlook.guess(dice, Effort()).hands for _ in range(300)]

    assert all([hand.bit_count() for hand in hands] == [6] * 4 for hands in guesses)
    assert not any(hands[1] & bits.named_suit["H"] for hands in guesses)
    # Seat 2 holds none of the three hearts, so it has six of the other fifteen hidden cards.
    assert sum(bool(hands[1] & bits.shamok) for hands in guesses) == pytest.approx(300 * 6 / 15, abs=25)


def test_it_says_why_it_cannot_play():
    with pytest.raises(IllegalPlay, match="nobody's turn"):
        choose_play(after(WHOLE_DEAL), ["AH"])
    with pytest.raises(IllegalPlay, match="Seat 2 has too few cards"):
        choose_play(after("1: AH"), ["AH"])
    with pytest.raises(KozelError, match="Did you mean gentle"):
        choose_play(referee(Rules(), DealFacts(1)), ["AH"], level="gentel")
