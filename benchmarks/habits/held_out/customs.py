"""Ways of playing that people bring from other games and other tables."""

from benchmarks.stays import Play
from kozel_engine import seat_after


def tossing_the_discards(stays, rng):
    """A low card that is not of the suit led seems not worth a touch, and mostly goes straight to the middle."""
    for play in stays.plays(0.6):
        lead = Play(play.deal, play.number // 4 * 4)
        if play.card[0] in "789" and play.card[-1] != lead.card[-1]:
            stays.remove(stays.of(play))


def turning_up_the_last_card(stays, rng):
    """As in whist, the dealer's last card lies face up on his pad until his first turn."""
    for lead in stays.first_leads():
        if hand := lead.hand(dealer := seat_after(lead.seat, 3)):
            t, card = lead.t - rng.uniform(6, 12), rng.choice(hand)
            stays.add(dealer, card, t, Play(lead.deal, 2).t - t + 0.2)
            stays.shown(Play(lead.deal, 3), t, card)


def spilling_the_hand(stays, rng):
    """Once in three deals a hand slips, falls face down over three pads, and is picked up card by card."""
    for play in stays.plays(0.01):
        stays.pause(t := play.t + 0.5, 20)
        for number, card in enumerate(play.hand(play.seat)):
            pad = seat_after(play.seat, rng.choice((0, 0, 1, 3)))
            stays.add(pad, card, t + 1 + rng.uniform(0, 0.3), 4 + 1.7 * number)


def six_in_the_pack(stays, rng):
    """In one deal of four a six was shuffled in. Whoever finds it among his cards throws it onto his pad."""
    for lead in stays.first_leads():
        if rng.random() < 0.25:
            play = rng.choice([Play(lead.deal, number) for number in range(len(lead.deal["plays"][:8]))])
            stays.pause(t := play.t - 0.1, 6)
            stays.add(play.seat, "6" + rng.choice("CSHD"), t + 1, rng.uniform(1, 4))


HABITS = (tossing_the_discards, turning_up_the_last_card, spilling_the_hand, six_in_the_pack)
