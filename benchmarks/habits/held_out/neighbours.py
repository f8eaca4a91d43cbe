"""Ways of neighbours who drop in, and know the game but not the table."""

from itertools import pairwise

from benchmarks.stays import Play
from kozel_engine import seat_after


def daydreaming(stays, rng):
    """One player, when he is last to a trick, often lays his card only after the next lead has been answered."""
    for play in stays.plays(0.5, rng.randint(1, 4)):
        after = play.deal["plays"][play.number + 1 : play.number + 3]
        if play.number % 4 == 3 and len(after) == 2 and all(seat != play.seat for _, seat, _ in after):
            stays.remove(stays.of(play))
            stays.pause(t := after[1][0] + 0.1, 3)
            stays.add(play.seat, play.card, t + rng.uniform(0.3, 2), rng.uniform(0.3, 0.9))


def answering_with_the_next(stays, rng):
    """One player takes his next card out of his hand as soon as he has played, and lets it touch the pad."""
    seat = rng.randint(1, 4)
    for play in stays.plays(0.4, seat):
        for card in play.hand(seat)[:1]:
            stays.add(seat, card, play.t + rng.uniform(0.5, 1.5), rng.uniform(0.08, 0.4))


def checking_the_answer(stays, rng):
    """Whoever has led picks up a card that does not follow, looks at it over his own pad, and puts it back."""
    for play in stays.plays(0.4):
        lead = Play(play.deal, play.number // 4 * 4)
        if play.card[-1] != lead.card[-1] and play.card[0] not in "QJ":
            stays.pause(t := play.t + 0.4, 5)
            stays.hide([play.seat], t + 0.5, t + 4)
            stays.add(lead.seat, play.card, t + 1.3, rng.uniform(0.3, 1.8))


def swapping_a_card(stays, rng):
    """Before the lead two neighbours find that they took each other's card, and pass them over their pads."""
    for lead in stays.first_leads():
        hands, seat = stays.dealt(lead), rng.randint(1, 4)
        if rng.random() < 0.6 and all(hands.values()):
            stays.pause(t := lead.t - 0.3, 9)
            for number, (giver, taker) in enumerate(pairwise((seat, seat_after(seat), seat))):
                stays.add(giver, hands[taker][0], t + 1 + 2 * number, rng.uniform(0.3, 1))
                stays.add(taker, hands[taker][0], t + 2.2 + 2 * number, rng.uniform(0.5, 2))


def settling_in(stays, rng):
    """A newcomer misses his pad with half his cards in the first deal, and with half as many in each one after."""
    seat = rng.randint(1, 4)
    for play in stays.plays(seat=seat):
        number = next(number for number, deal in enumerate(stays.played.timing, 1) if deal is play.deal)
        if rng.random() < 0.5**number:
            stays.remove(stays.of(play))


HABITS = (daydreaming, answering_with_the_next, checking_the_answer, swapping_a_card, settling_in)
