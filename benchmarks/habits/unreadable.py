"""Tables whose pads tell too little to score by. The aim is a question, and no deal lost in silence."""

from math import ceil

from benchmarks.stays import Play
from kozel_engine import seat_after


def crossed_cables(stays, rng):
    """The readers of seats 2 and 4 are plugged in the wrong way round, so play seems to go against the clock."""
    for stay in stays.all:
        stay.seat = stay.seat if stay.seat % 2 else seat_after(stay.seat, 2)


def one_pad_for_all(stays, rng):
    """One pad lies in the middle of the table, and everybody touches his card there."""
    pad = rng.randint(1, 4)
    for play in stays.plays():
        stays.remove(stays.of(play))
        stays.add(pad, play.card, play.t + 0.05, rng.uniform(0.2, 0.6))


def two_to_a_pad(stays, rng):
    """The table is narrow, and each two neighbours share one pad."""
    first = rng.randint(1, 4)
    for stay in stays.all:
        stay.seat = seat_after(stay.seat) if (stay.seat - first) % 2 else stay.seat


def only_the_taker_taps(stays, rng):
    """Cards go to the middle, and whoever gathers them runs them over his pad in any order."""
    for play in stays.plays():
        stays.remove(stays.of(play))
    for play in stays.plays():
        plays = play.deal["plays"]
        if play.number % 4 == 3 or play.number == len(plays) - 1:
            taker = plays[min(play.number + 1, len(plays) - 1)][1]
            cards = [card for _, _, card in plays[play.number // 4 * 4 : play.number + 1]]
            stays.pause(t := play.t + 0.05, 3)
            for number, card in enumerate(rng.sample(cards, len(cards))):
                stays.add(taker, card, t + 0.8 + 0.5 * number, rng.uniform(0.15, 0.45))


def half_hearted(stays, rng):
    """Everybody forgets his pad for two cards in five."""
    for play in stays.plays(0.4):
        stays.remove(stays.of(play))


def slow_scans(stays, rng):
    """Each reader looks only once a second, and each at another moment."""
    phases = {seat: rng.random() for seat in (1, 2, 3, 4)}
    for stay in stays.all:
        phase = phases[stay.seat]
        stay.from_t, stay.until_t = (ceil(t - phase) + phase for t in (stay.from_t, stay.until_t))


def flicking(stays, rng):
    """Everybody flicks his card over his pad so fast that it is read only once or twice."""
    for play in stays.plays():
        stays.remove(stays.of(play))
        stays.add(play.seat, play.card, play.t + 0.02, rng.uniform(0.03, 0.09))


def onto_the_leaders_pad(stays, rng):
    """The leader lays his card on his pad, and the others lay theirs on top of it."""
    for play in stays.plays():
        stays.remove(stays.of(play))
        plays, first = play.deal["plays"], play.number // 4 * 4
        until_t = plays[play.number + 1][0] if play.number % 4 < 3 and plays[play.number + 1 :] else play.t + 0.6
        stays.add(plays[first][1], play.card, play.t + 0.02, until_t - play.t)


def losing_interest(stays, rng):
    """In half the deals people stop using the pads somewhere after the third trick."""
    for lead in stays.first_leads():
        if rng.random() < 0.5:
            for number in range(rng.randint(12, 28), len(lead.deal["plays"])):
                stays.remove(stays.of(Play(lead.deal, number)))


HABITS = (
    crossed_cables, one_pad_for_all, two_to_a_pad, only_the_taker_taps, half_hearted, slow_scans, flicking,
    onto_the_leaders_pad, losing_interest,
)  # fmt: skip
