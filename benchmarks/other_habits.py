"""Habits that the simulator lacks. Each changes the stays of a simulated match, and leaves its truth as it was."""

from kozel_engine import Rules, seat_after


def grandpa(stays, rng):
    """One seat's cards miss its pad a third of the time."""
    for play in stays.plays(0.33, seat=rng.randint(1, 4)):
        stays.remove(stays.of(play))


def dead_tags(stays, rng):
    """Two stickers have died."""
    dead = rng.sample(Rules().pack, 2)
    stays.remove([stay for stay in stays.all if stay.card in dead])


def wrong_pad(stays, rng):
    """One card in thirty lands on a neighbour's pad."""
    for play in stays.plays(0.033):
        pad = seat_after(play.seat, rng.choice((1, 3)))
        for stay in stays.of(play):
            stay.seat = pad


def close_pads(stays, rng):
    """A neighbour's reader sees half of one seat's cards for as long as they lie."""
    seat = rng.randint(1, 4)
    for play in stays.plays(0.5, seat):
        for stay in stays.of(play):
            stays.add(seat_after(seat), play.card, stay.from_t + rng.uniform(-0.03, 0.3), stay.until_t - stay.from_t)


def last_trick_at_once(stays, rng):
    """Everybody throws down his last card together."""
    for play in stays.plays():
        if play.number > 28:
            stays.move(play, play.deal["plays"][28][0] + rng.uniform(-0.2, 0.6))


def banks_on_pads(stays, rng):
    """One player keeps all the gathered tricks on his pad."""
    seat = rng.randint(1, 4)
    for play in stays.plays():
        plays = play.deal["plays"]
        if play.number % 4 == 0 and play.number:
            stays.pile(seat, play.gathered()[-8:], play.t, plays[min(play.number + 4, len(plays) - 1)][0])


def sorting(stays, rng):
    """Hands are sorted low over the pads, until the first lead and a little after."""
    for play in stays.plays():
        for seat in (1, 2, 3, 4) if play.number == 0 else ():
            for card in play.hand(seat):
                if rng.random() < 0.5:
                    stays.add(seat, card, play.t + rng.uniform(-8, 1), rng.uniform(0.1, 1.2))


def ready_early(stays, rng):
    """One player holds the card that he means to play over his pad before his turn."""
    for play in stays.plays(0.5, rng.randint(1, 4)):
        stays.add(play.seat, play.card, play.t - rng.uniform(1.5, 5), rng.uniform(0.3, 1.2))


def knocking(stays, rng):
    """Two players knock each card on the pad two or three times and toss it to the middle."""
    for seat in rng.sample((1, 2, 3, 4), 2):
        for play in stays.plays(seat=seat):
            stays.remove(stays.of(play))
            for knock in range(rng.choice((2, 3))):
                stays.add(seat, play.card, play.t + 0.02 + 0.3 * knock, rng.uniform(0.06, 0.16))


def slow_reader(stays, rng):
    """One reader reports everything a second and a half late."""
    seat = rng.randint(1, 4)
    for stay in stays.all:
        if stay.seat == seat:
            stay.from_t, stay.until_t = stay.from_t + 1.5, stay.until_t + 1.5


def child(stays, rng):
    """A child puts gathered cards on any pad."""
    for play in stays.plays(0.25):
        if play.gathered():
            stays.add(rng.randint(1, 4), rng.choice(play.gathered()), play.t + rng.uniform(0, 2), rng.uniform(0.5, 6))


def impatient(stays, rng):
    """One player often plays before the seat ahead of him."""
    for play in stays.plays(0.4, rng.randint(1, 4)):
        plays = play.deal["plays"]
        if play.number % 4 > 1:
            stays.move(play, rng.uniform(plays[play.number - 2][0], plays[play.number - 1][0]))


TUNED_ON = (
    grandpa, dead_tags, wrong_pad, close_pads, last_trick_at_once, banks_on_pads, sorting, ready_early, knocking,
    slow_reader, child, impatient,
)  # fmt: skip
OTHER_HABITS = {habit.__name__.replace("_", "-"): habit for habit in TUNED_ON}
