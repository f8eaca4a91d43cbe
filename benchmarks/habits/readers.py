"""Readers and tags that do not do their job, and things that get in their way."""

from kozel_engine import Rules, seat_after


def dead_tags(stays, rng):
    """Two stickers have died."""
    dead = rng.sample(Rules().pack, 2)
    stays.remove([stay for stay in stays.all if stay.card in dead])


def close_pads(stays, rng):
    """A neighbour's reader sees half of one seat's cards for as long as they lie."""
    seat = rng.randint(1, 4)
    for play in stays.plays(0.5, seat):
        for stay in stays.of(play):
            stays.add(seat_after(seat), play.card, stay.from_t + rng.uniform(-0.03, 0.3), stay.until_t - stay.from_t)


def slow_reader(stays, rng):
    """One reader reports everything a second and a half late."""
    seat = rng.randint(1, 4)
    for stay in stays.all:
        if stay.seat == seat:
            stay.from_t, stay.until_t = stay.from_t + 1.5, stay.until_t + 1.5


def cup_on_pad(stays, rng):
    """In one deal of three, a cup stands on somebody's pad for two tricks."""
    for play in stays.plays(0.33):
        if play.number == 0:
            seat, trick = rng.randint(1, 4), rng.randrange(7)
            for hidden in stays.plays(seat=seat):
                if hidden.deal is play.deal and hidden.number // 4 in (trick, trick + 1):
                    stays.remove(stays.of(hidden))


def loose_wire(stays, rng):
    """One reader goes blind for a second or two in every six, and reports no fault."""
    seat, phase_s, blind_s = rng.randint(1, 4), rng.uniform(0, 6), rng.uniform(1, 2)
    for stay in [each for each in stays.all if each.seat == seat]:
        t = stay.from_t - (stay.from_t - phase_s) % 6
        while t < stay.until_t:
            from_t = max(stay.from_t, t + blind_s)
            stays.add(seat, stay.card, from_t, min(stay.until_t, t + 6) - from_t)
            t += 6
        stays.remove([stay])


def sticky_reader(stays, rng):
    """One reader goes on reporting each card for two to six seconds after it has gone."""
    seat = rng.randint(1, 4)
    for stay in stays.all:
        stay.until_t += rng.uniform(2, 6) * (stay.seat == seat)


def small_table(stays, rng):
    """Any lying card is now and then caught by either neighbour's reader."""
    for stay in list(stays.all):
        for side in (1, 3):
            if rng.random() < 0.25:
                t = rng.uniform(stay.from_t, min(stay.until_t, stay.from_t + 4))
                stays.add(seat_after(stay.seat, side), stay.card, t, min(stay.until_t - t, rng.uniform(0.1, 1)))


def slapping(stays, rng):
    """One player slaps his cards down so hard that those on the other pads jump, and go unread for a while."""
    for play in stays.plays(seat=rng.randint(1, 4)):
        for stay in [each for each in stays.all if each.seat != play.seat and each.from_t < play.t < each.until_t]:
            back_t = play.t + rng.uniform(0.5, 2.5)
            stays.add(stay.seat, stay.card, back_t, stay.until_t - back_t)
            stay.until_t = play.t


def brownouts(stays, rng):
    """When the fridge starts, all four readers see nothing for a second or two, and report no fault."""
    for play in stays.plays(0.06):
        back_t = (t := play.t + rng.uniform(0.2, 1.5)) + rng.uniform(1, 2)
        stays.hide((1, 2, 3, 4), t, back_t)


def sleeve(stays, rng):
    """One player leans on his pad with his watch, and for the next few seconds it reads nothing."""
    for play in stays.plays(0.1):
        stays.hide([1 + int(play.deal["dealt"]) % 4], play.t, play.t + rng.uniform(3, 6))


def tray(stays, rng):
    """In half the deals a tray covers two pads for a trick."""
    for lead in stays.first_leads():
        plays, seat = lead.deal["plays"], rng.randint(1, 4)
        if rng.random() < 0.5 and len(plays) > 12:
            at = rng.randrange(1, len(plays) // 4 - 1) * 4
            stays.hide((seat, seat_after(seat)), plays[at][0] - 0.2, plays[at + 4][0] - 0.2)


def tired_reader(stays, rng):
    """One pad reads a card for its first half second or so, and then only for an instant every few seconds."""
    for play in stays.plays(1.0, rng.randint(1, 4)):
        for stay in stays.of(play)[:1]:
            until_t, stay.until_t = stay.until_t, min(stay.until_t, stay.from_t + rng.uniform(0.2, 0.7))
            t = stay.until_t
            while (t := t + rng.uniform(1, 4)) < until_t:
                stays.add(play.seat, play.card, t, 0.1)


def damp_cards(stays, rng):
    """Five cards have got wet, and answer only after a second or so on a pad. A tap of one is never read."""
    damp = rng.sample(sorted({stay.card for stay in stays.all if stay.card[0] != "6"}), 5)
    for stay in stays.all:
        if stay.card in damp:
            stay.from_t += rng.uniform(0.6, 1.4)


HABITS = (
    dead_tags, close_pads, slow_reader, cup_on_pad, loose_wire, sticky_reader, small_table, slapping, brownouts, sleeve,
    tray, tired_reader, damp_cards,
)  # fmt: skip
