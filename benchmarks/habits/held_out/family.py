"""Ways of a family that has played together for years, and takes its time."""

from benchmarks.stays import Play
from kozel_engine import Rules, seat_after


def dealing_in_packets(stays, rng):
    """Three cards, two and three go onto each pad, and wait there until all are dealt."""
    for lead in stays.first_leads():
        hands, pace_s = stays.dealt(lead), rng.uniform(1, 2)
        stays.pause(t := lead.deal["dealt"] + 0.01, 12 * pace_s + 6)
        for number in range(12):
            seat, from_t = seat_after(lead.seat, number), t + 1 + number * pace_s
            until_t = from_t + 4 * pace_s if number < 8 else t + 12 * pace_s + rng.uniform(2, 4)
            stays.pile(seat, hands[seat][: (3, 5, 8)[number // 4]], from_t, until_t)


def riffling(stays, rng):
    """The dealer riffles the pack three times, with one half over his pad and the other over his neighbour's."""
    for lead in stays.first_leads():
        stays.pause(t := lead.deal["dealt"] + 0.01, 16)
        for start_t in (t + 1, t + 6, t + 11):
            for number, card in enumerate(rng.sample(Rules().pack, 14)):
                stays.add(seat_after(lead.seat, 3 - number % 2), card, start_t + 0.12 * number, rng.uniform(0.05, 0.3))


def growing_careless(stays, rng):
    """From the fourth deal on, each card stays on its pad until its player has put the next on top."""
    for play in stays.plays():
        later = [t for t, seat, _ in play.deal["plays"][play.number + 1 :] if seat == play.seat]
        if later and any(play.deal is each for each in stays.played.timing[3:]):
            stays.add(play.seat, play.card, play.t + 0.03, later[0] - play.t + rng.uniform(0.3, 2))


def keeping_the_winner(stays, rng):
    """The card that took a trick goes back onto its pad as a trophy, and lies there through the next."""
    for lead in stays.plays(0.7):
        if lead.number % 4 == 0 and lead.number and lead.deal["plays"][lead.number + 3 :]:
            card = next(card for _, seat, card in lead.deal["plays"][lead.number - 4 :] if seat == lead.seat)
            stays.add(lead.seat, card, lead.t - 0.2, Play(lead.deal, lead.number + 3).t - lead.t + 1)


def weak_eyes(stays, rng):
    """One player often takes up the card before his turn, lays it on his own pad to see it, and puts it back."""
    seat = rng.randint(1, 4)
    for play in stays.plays(0.4, seat):
        if play.number % 4:
            before = Play(play.deal, play.number - 1)
            stays.pause(t := play.t - 0.05, 6)
            stays.hide([before.seat], t + 0.5, t + 5)
            stays.add(seat, before.card, t + 1.2, rng.uniform(1, 3))


HABITS = (dealing_in_packets, riffling, growing_careless, keeping_the_winner, weak_eyes)
