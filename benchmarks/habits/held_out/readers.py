"""Readers and tags that are at fault."""

from kozel_engine import seat_after


def sleepy_reader(stays, rng):
    """One reader dozes off once its pad has been empty for six seconds, and takes up to two to see the next card."""
    seat, busy_t = rng.randint(1, 4), 0.0
    for stay in sorted((stay for stay in stays.all if stay.seat == seat), key=lambda stay: stay.from_t):
        if stay.from_t - busy_t > 6:
            stay.from_t += rng.uniform(0, 2) * (rng.random() < 0.5)
        busy_t = max(busy_t, stay.until_t)


def shared_cable(stays, rng):
    """Two opposite readers share a weak cable, and one reads nothing for a second after the other has found a card."""
    seat = rng.randint(1, 4)
    for play in stays.plays():
        if (play.seat - seat) % 2 == 0:
            stays.hide((seat_after(play.seat, 2),), play.t + 0.05, play.t + rng.uniform(0.8, 1.6))


def stalling_hub(stays, rng):
    """Now and then the USB hub holds all readings back for a few seconds, and hands them over at once."""
    for play in stays.plays(0.04):
        t, until_t = play.t - 0.1, play.t + rng.uniform(1.5, 5)
        for stay in stays.all:
            times = (stay.from_t, stay.until_t)
            stay.from_t, stay.until_t = (until_t - 0.02 * (until_t - at) if t < at < until_t else at for at in times)


def ghosts(stays, rng):
    """One reader repeats a tag from its memory now and then: any that it has seen in the last five minutes."""
    seat = rng.randint(1, 4)
    own = [stay for stay in stays.all if stay.seat == seat]
    for play in stays.plays(0.15):
        if old := [stay.card for stay in own if play.t - 300 < stay.until_t < play.t]:
            stays.add(seat, rng.choice(old), play.t + rng.uniform(0, 2), rng.uniform(0.1, 1.5))


def miswritten_tag(stays, rng):
    """The eight of one suit was enrolled as its nine."""
    suit = rng.choice("SHD")
    for stay in stays.all:
        if stay.card == "8" + suit:
            stay.card = "9" + suit
    for play in stays.plays():
        if play.card == "8" + suit:
            stays.shown(play, play.t, "9" + suit)


HABITS = (
    sleepy_reader, shared_cable, stalling_hub, ghosts, miswritten_tag,
)  # fmt: skip
