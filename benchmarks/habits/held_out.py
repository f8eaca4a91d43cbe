"""Habits that the model was never adjusted on. Move one to the file of its kind once it has guided a change."""

from benchmarks.stays import Play
from kozel_engine import seat_after


def gathering_early(stays, rng):
    """In a quarter of the tricks the first three cards are swept up before the fourth has come."""
    for play in stays.plays(0.25):
        if play.number % 4 == 3:
            for number in range(play.number - 3, play.number):
                for stay in stays.of(Play(*play.deal["plays"][number], number, play.deal))[:1]:
                    stay.until_t = min(stay.until_t, max(stay.from_t + 0.3, play.t - 0.4))


def tablecloth(stays, rng):
    """Now and then the cloth is tugged, and each lying card slides onto the next pad until it is gathered."""
    for play in stays.plays(0.04):
        t = play.t + rng.uniform(0.6, 1.2)
        for stay in [each for each in stays.all if each.from_t < t < each.until_t - 0.3]:
            stays.add(seat_after(stay.seat), stay.card, t + 0.2, stay.until_t - t - 0.2)
            stay.until_t = t


def damp_cards(stays, rng):
    """Five cards have got wet, and answer only after a second or so on a pad. A tap of one is never read."""
    damp = rng.sample(sorted({stay.card for stay in stays.all if stay.card[0] != "6"}), 5)
    for stay in stays.all:
        if stay.card in damp:
            stay.from_t += rng.uniform(0.6, 1.4)


def wrist_on_the_pad(stays, rng):
    """One player often thinks with his wrist on his pad, which reads the outermost card of his hand meanwhile."""
    for play in stays.plays(0.4, rng.randint(1, 4)):
        if play.number and (hand := play.hand(play.seat)):
            t = play.deal["plays"][play.number - 1][0] + 0.3
            stays.add(play.seat, hand[-1], t, play.t - t - 0.25)


def counting_trumps(stays, rng):
    """Before some leads, play waits while somebody lays the queens and jacks that are gone on his pad."""
    for play in stays.plays(0.15):
        if play.number % 4 == 0 and (trumps := [card for card in play.gathered() if card[0] in "QJ"]):
            seat, for_s = rng.randint(1, 4), 3 + len(trumps)
            stays.pause(t := play.deal["plays"][play.number][0] - 0.2, for_s)
            for number, card in enumerate(trumps):
                stays.add(seat, card, t + 1 + number, rng.uniform(0.6, 2))


def playing_for_a_partner(stays, rng):
    """In a third of the deals somebody steps out for a trick, and his partner plays his card, on the pad opposite."""
    for lead in stays.first_leads():
        if rng.random() < 1 / 3:
            number = rng.randrange(len(lead.deal["plays"]))
            for stay in stays.of(Play(*lead.deal["plays"][number], number, lead.deal)):
                stay.seat = seat_after(stay.seat, 2)


def wrong_card_first(stays, rng):
    """One player with poor eyes often puts down a card, peers at it, and then plays another."""
    for play in stays.plays(0.2, rng.randint(1, 4)):
        if play.number and (hand := play.hand(play.seat)):
            card, for_s = rng.choice(hand), rng.uniform(1, 4)
            stays.pause(t := play.deal["plays"][play.number][0] - 0.1, for_s + 1)
            stays.add(play.seat, card, t, for_s)
            stays.shown(play, t, card)


def last_trick_to_hand(stays, rng):
    """Each taker keeps the top card of the trick on his own pad, until his next card goes down beside it or later."""
    for play in stays.plays(0.6):
        if play.number % 4 == 0 and play.number:
            stays.add(play.seat, play.gathered()[-1], play.t - 0.6, rng.uniform(2, 12))


HABITS = (
    gathering_early, tablecloth, damp_cards, wrist_on_the_pad, counting_trumps, playing_for_a_partner,
    wrong_card_first, last_trick_to_hand,
)  # fmt: skip
