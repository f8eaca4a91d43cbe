"""What people do with the pack and the sixes."""

from kozel_engine import Rules, seat_after


def toying_with_a_six(stays, rng):
    """One player toys with a spare six while he waits, and now and then it crosses his pad."""
    seat, six = rng.randint(1, 4), "6" + rng.choice("CSHD")
    for play in stays.plays(0.15):
        stays.add(seat, six, play.t + rng.uniform(0, 2), rng.uniform(0.1, 2))


def next_pack_ready(stays, rng):
    """A second pack is shuffled and put ready on a pad during the last tricks."""
    for play in stays.plays(0.5):
        if play.number == 24:
            stays.pile(rng.randint(1, 4), rng.sample(Rules().pack, 3), play.t, play.t + rng.uniform(5, 20))


def dealing_in_twos(stays, rng):
    """Cards are dealt onto the pads two at a time, anticlockwise."""
    for play in stays.first_leads():
        hands, t = stays.dealt(play), play.deal["dealt"]
        step_s = (play.t - 2 - t) / 16
        for number in range(16):
            seat = -number % 4 + 1
            for card in hands[seat][number // 4 * 2 :][:2]:
                stays.add(seat, card, t + number * step_s + rng.uniform(0, 0.1), rng.uniform(0.2, 1.5))


def picking_up_each_card(stays, rng):
    """Each dealt card lies on its pad for a moment and is picked up, until just before the first lead."""
    for play in stays.first_leads():
        hands, t = stays.dealt(play), play.deal["dealt"]
        step_s = (play.t - 2 - t) / 32
        for number in range(32):
            seat = seat_after(play.seat, number)
            for card in hands[seat][number // 4 :][:1]:
                stays.add(seat, card, t + (number + rng.uniform(0, 0.4)) * step_s, rng.uniform(1, 3) * step_s)


def cutting_on_a_pad(stays, rng):
    """The dealer riffles the pack on his pad, and his neighbour cuts it on his own."""
    for play in stays.first_leads():
        t, dealer, pack = play.deal["dealt"] - 5, seat_after(play.seat, 3), rng.sample(Rules().pack, 14)
        for number, card in enumerate(pack[:12]):
            stays.add(dealer, card, t + number * 0.15, rng.uniform(0.05, 0.3))
        for number, card in enumerate(pack[12:]):
            stays.add(seat_after(dealer, 3), card, t + 2.5 + number, rng.uniform(0.8, 1.5))


def six_as_a_marker(stays, rng):
    """The boaster leaves his six on his pad for the whole deal, to remind everybody of the trump."""
    sixes = [each for each in stays.all if each.card[0] == "6"]
    for play in stays.first_leads():
        if shown := [each for each in sixes if play.deal["dealt"] < each.from_t < play.t]:
            max(shown, key=lambda each: each.from_t).until_t = play.deal["plays"][-1][0] + 2


def scoring_with_sixes(stays, rng):
    """After each deal somebody moves the scoring sixes, as of old, and they pass over his pad."""
    seat = rng.randint(1, 4)
    for play in stays.plays():
        if play.number == len(play.deal["plays"]) - 1:
            t = play.t + rng.uniform(4, 9)
            for suit in rng.sample("CSHD", 2):
                stays.add(seat, "6" + suit, t + rng.uniform(0, 0.5), rng.uniform(0.5, 2))


def bottom_card(stays, rng):
    """The dealer carries the pack round the table, and each pad sees its bottom card again and again."""
    for lead in stays.first_leads():
        card, t = rng.choice(Rules().pack), lead.deal["dealt"]
        step_s = (lead.t - 3 - t) / 32
        for number in range(32):
            if rng.random() < 0.7:
                stays.add(seat_after(lead.seat, number), card, t + number * step_s, rng.uniform(0.2, 0.8) * step_s)


HABITS = (
    toying_with_a_six, next_pack_ready, dealing_in_twos, picking_up_each_card, cutting_on_a_pad, six_as_a_marker,
    scoring_with_sixes, bottom_card,
)  # fmt: skip
