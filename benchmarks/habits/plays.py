"""Ways of putting a card down."""

from itertools import pairwise

from benchmarks.stays import Play
from kozel_engine import seat_after


def grandpa(stays, rng):
    """One seat's cards miss its pad a third of the time."""
    for play in stays.plays(0.33, seat=rng.randint(1, 4)):
        stays.remove(stays.of(play))


def wrong_pad(stays, rng):
    """One card in thirty lands on a neighbour's pad."""
    for play in stays.plays(0.033):
        pad = seat_after(play.seat, rng.choice((1, 3)))
        for stay in stays.of(play):
            stay.seat = pad


def last_trick_at_once(stays, rng):
    """Everybody throws down his last card together."""
    for play in stays.plays():
        if play.number > 28:
            stays.move(play, play.deal["plays"][28][0] + rng.uniform(-0.2, 0.6))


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


def impatient(stays, rng):
    """One player often plays before the seat ahead of him."""
    for play in stays.plays(0.4, rng.randint(1, 4)):
        plays = play.deal["plays"]
        if play.number % 4 > 1:
            stays.move(play, rng.uniform(plays[play.number - 2][0], plays[play.number - 1][0]))


def last_card_down(stays, rng):
    """Two players lay their last card face down on the pad, and turn it over when their turn comes."""
    for seat in rng.sample((1, 2, 3, 4), 2):
        for play in stays.plays(seat=seat):
            if play.number >= 28 and (t := play.deal["plays"][27][0] + rng.uniform(0.8, 1.5)) < play.t - 0.6:
                stays.add(seat, play.card, t, play.t - 0.5 - t)


def onto_the_lead(stays, rng):
    """Answers touch their own pad, and are then put beside the lead, on the leader's."""
    for play in stays.plays():
        if play.number % 4:
            trick = play.deal["plays"][play.number // 4 * 4 :][:4]
            stays.remove(stays.of(play))
            stays.add(play.seat, play.card, play.t + 0.02, rng.uniform(0.15, 0.4))
            stays.add(trick[0][1], play.card, play.t + 0.7, max(0.3, trick[-1][0] + 0.6 - play.t))


def dithering(stays, rng):
    """One player often puts down two cards, and takes one of them back."""
    for play in stays.plays(0.25, rng.randint(1, 4)):
        if hand := play.hand(play.seat):
            stays.add(play.seat, card := rng.choice(hand), t := play.t + rng.uniform(-0.3, 0.3), rng.uniform(0.6, 1.5))
            stays.shown(play, t, card)


def sliding(stays, rng):
    """One player flicks his cards across his own pad and his partner's."""
    for play in stays.plays(seat=rng.randint(1, 4)):
        stays.remove(stays.of(play))
        stays.add(play.seat, play.card, play.t + 0.02, rng.uniform(0.06, 0.2))
        if rng.random() < 0.5:
            stays.add(seat_after(play.seat, 2), play.card, play.t + 0.4, rng.uniform(0.2, 2))


def helped(stays, rng):
    """A neighbour picks half of a child's cards out for him, and passes them over his own pad."""
    for play in stays.plays(0.5, rng.randint(1, 4)):
        stays.add(seat_after(play.seat, 3), play.card, play.t - rng.uniform(0.6, 1.2), rng.uniform(0.1, 0.4))


def read_when_swept(stays, rng):
    """One card in twelve falls beside its pad, and crosses it only as the trick is gathered."""
    for play in stays.plays(0.083):
        trick = play.deal["plays"][play.number // 4 * 4 :][:4]
        stays.remove(stays.of(play))
        stays.add(play.seat, play.card, trick[-1][0] + rng.uniform(0.6, 1.2), rng.uniform(0.06, 0.25))


def bouncing(stays, rng):
    """A third of all cards are flung, and skid off their pads within a tenth of a second."""
    for play in stays.plays(0.33):
        stays.remove(stays.of(play))
        stays.add(play.seat, play.card, play.t + 0.02, rng.uniform(0.03, 0.1))


def waiting_on_the_pad(stays, rng):
    """One player often lays his next card face down on his pad before his turn, and turns it over there."""
    for play in stays.plays(0.3, rng.randint(1, 4)):
        if play.number % 4 > 1:
            t = rng.uniform(play.deal["plays"][play.number // 4 * 4][0], play.t)
            stays.add(play.seat, play.card, t, play.t + 0.2 - t)
            stays.shown(play, t, play.card)


def stuck_together(stays, rng):
    """One card in fifteen has another stuck behind it, which is soon peeled off."""
    for play in stays.plays(0.067):
        if hand := play.hand(play.seat):
            stays.add(play.seat, card := rng.choice(hand), play.t + rng.uniform(0, 0.05), rng.uniform(1, 3))
            stays.shown(play, play.t, card)


def late_reads(stays, rng):
    """One card in six falls at the edge of its pad, and is read up to three seconds late."""
    for play in stays.plays(0.167):
        for stay in stays.of(play)[:1]:
            stay.from_t += rng.uniform(0.3, 3)
            stay.until_t = max(stay.until_t, stay.from_t + 0.3)


def pushed_aside(stays, rng):
    """Two players slide each card off the pad after a second, and it crosses the pad again as it is gathered."""
    for seat in rng.sample((1, 2, 3, 4), 2):
        for play in stays.plays(seat=seat):
            last_t = play.deal["plays"][play.number // 4 * 4 :][:4][-1][0]
            stays.remove(stays.of(play))
            stays.add(seat, play.card, play.t + 0.02, rng.uniform(0.7, 1.5))
            stays.add(seat, play.card, last_t + rng.uniform(1.2, 2), rng.uniform(0.1, 0.3))


def trembling(stays, rng):
    """One player's hand shakes, so each of his cards is read several times before it settles."""
    for play in stays.plays(seat=rng.randint(1, 4)):
        for stay in stays.of(play)[:1]:
            for _ in range(rng.randint(2, 5)):
                stays.add(play.seat, play.card, stay.from_t, rng.uniform(0.04, 0.12))
                stay.from_t += rng.uniform(0.2, 0.3)
            stay.until_t = max(stay.until_t, stay.from_t + 0.2)


def slow_to_start(stays, rng):
    """In half the deals people forget the pads until the first trick is over, or its first two cards."""
    for lead in stays.first_leads():
        if rng.random() < 0.5:
            for play in stays.plays():
                if play.deal is lead.deal and play.number < (4 if int(lead.t) % 2 else 2):
                    stays.remove(stays.of(play))


def flinging(stays, rng):
    """A quarter of the cards touch their own pad, and come to rest on the pad opposite until they are gathered."""
    for play in stays.plays(0.25):
        for stay in stays.of(play)[:1]:
            stays.add(seat_after(play.seat, 2), play.card, stay.from_t + 0.5, stay.until_t - stay.from_t - 0.5)
            stay.until_t = min(stay.until_t, stay.from_t + rng.uniform(0.15, 0.35))


def leading_from_the_hand(stays, rng):
    """One player is careless only when he leads, and then throws half of his cards straight to the middle."""
    for play in stays.plays(0.5, rng.randint(1, 4)):
        if play.number % 4 == 0:
            stays.remove(stays.of(play))


def lead_shown_first(stays, rng):
    """Leaders often hold their card over the partner's pad, for him to see it, before they lay it on their own."""
    for play in stays.plays(0.4):
        if play.number % 4 == 0:
            stays.add(seat_after(play.seat, 2), play.card, t := play.t - rng.uniform(0.9, 1.6), rng.uniform(0.3, 0.8))
            stays.shown(play, t, play.card)


def two_fingers(stays, rng):
    """One player draws the next card of his hand out with the one that he plays, and pulls it back a moment later."""
    for play in stays.plays(0.25, rng.randint(1, 4)):
        if hand := play.hand(play.seat):
            stays.add(play.seat, rng.choice(hand), play.t + rng.uniform(-0.1, 0.1), rng.uniform(0.2, 0.9))


def tossing_to_the_taker(stays, rng):
    """The last to play often touches his pad and throws the card straight onto the pad of whoever takes the trick."""
    for play in stays.plays(0.4):
        if play.number % 4 == 3 and (later := play.deal["plays"][play.number + 1 :]):
            for stay in stays.of(play)[:1]:
                stay.until_t = min(stay.until_t, stay.from_t + rng.uniform(0.12, 0.3))
                stays.add(later[0][1], play.card, stay.until_t + 0.4, rng.uniform(0.5, 1.5))


def playing_for_a_partner(stays, rng):
    """In a third of the deals somebody steps out for a trick, and his partner plays his card, on the pad opposite."""
    for lead in stays.first_leads():
        if rng.random() < 1 / 3:
            number = rng.randrange(len(lead.deal["plays"]))
            for stay in stays.of(Play(lead.deal, number)):
                stay.seat = seat_after(stay.seat, 2)


def wrong_card_first(stays, rng):
    """One player with poor eyes often puts down a card, peers at it, and then plays another."""
    for play in stays.plays(0.2, rng.randint(1, 4)):
        if play.number and (hand := play.hand(play.seat)):
            card, for_s = rng.choice(hand), rng.uniform(1, 4)
            stays.pause(t := play.t - 0.1, for_s + 1)
            stays.add(play.seat, card, t, for_s)
            stays.shown(play, t, card)


def second_thoughts(stays, rng):
    """Whoever could make a catch and does not has first put that card down, and talked about it for a while."""
    for play in stays.plays():
        trick = play.deal["plays"][play.number // 4 * 4 : play.number]
        theirs = {card for _, seat, card in trick if (seat - play.seat) % 2}
        for lying, card in (("QC", "7C"), ("7C", "QC")):
            if lying in theirs and card in play.hand(play.seat):
                stays.pause(t := play.t - 0.1, (for_s := rng.uniform(2, 15)) + 1)
                stays.add(play.seat, card, t, for_s)
                stays.shown(play, t, card)


def stopping_anywhere(stays, rng):
    """Once in each deal play stops for one to forty minutes, often just after the queen of clubs or the shamok."""
    for lead in stays.first_leads():
        plays = lead.deal["plays"]
        after = [t for (_, _, card), (t, _, _) in pairwise(plays) if card in ("QC", "7C")]
        stays.pause(
            rng.choice([*after, rng.choice(plays)[0], rng.choice(plays)[0]]) - 0.06, rng.choice((60, 400, 2400))
        )


def trick_to_the_middle(stays, rng):
    """In a quarter of the deals, all four cards of one trick miss the pads."""
    for lead in stays.first_leads():
        if rng.random() < 0.25:
            first = rng.randrange(0, len(lead.deal["plays"]), 4)
            for number in range(len(lead.deal["plays"]))[first : first + 4]:
                stays.remove(stays.of(Play(lead.deal, number)))


def flourish(stays, rng):
    """One player sweeps each queen and jack over the three other pads, clockwise, before he lays it on his own."""
    for play in stays.plays(seat=rng.randint(1, 4)):
        if play.card[0] in "QJ":
            stays.pause(t := play.t - 0.06, 2)
            stays.shown(play, t, play.card)
            for step in (1, 2, 3):
                stays.add(seat_after(play.seat, step), play.card, t + 0.5 * step, rng.uniform(0.1, 0.45))


def one_tapper(stays, rng):
    """Grandmother cannot reach her pad, so her neighbour touches each card of hers on his own."""
    seat, way = rng.randint(1, 4), rng.choice((1, 3))
    for play in stays.plays(seat=seat):
        stays.remove(stays.of(play))
        stays.add(seat_after(seat, way), play.card, play.t + 0.1, rng.uniform(0.2, 0.6))


def plate_on_the_pad(stays, rng):
    """In one deal of five a plate hides a pad for three tricks, and that seat's cards go onto his neighbour's."""
    for lead in stays.first_leads():
        if rng.random() < 0.2:
            seat, plays = rng.randint(1, 4), lead.deal["plays"][rng.randrange(0, len(lead.deal["plays"]), 4) :][:12]
            for stay in stays.all:
                if stay.seat == seat and plays[0][0] - 0.1 <= stay.from_t <= plays[-1][0]:
                    stay.seat = seat_after(seat)


def starting_again(stays, rng):
    """One deal in four is stopped in its second or third trick by a quarrel, and played again from the first card."""
    for lead in stays.first_leads():
        if rng.random() < 0.25 and len(lead.deal["plays"]) > 12:
            t, count = lead.t - 0.1, rng.randint(6, 11)
            stays.pause(t, 2 * count + 20)
            for number in range(count):
                play = Play(lead.deal, number)
                stays.add(play.seat, play.card, at := t + 0.2 + 2 * number, 2 * (3 - number % 4) + 1.2)
                stays.shown(play, at, play.card)


def leading_ahead(stays, rng):
    """Whoever is sure of a trick often leads to the next before the last seat has played."""
    for play in stays.plays(0.3):
        if play.number % 4 == 0 and play.number:
            third, fourth = Play(play.deal, play.number - 2), Play(play.deal, play.number - 1)
            if fourth.seat != play.seat:
                stays.move(play, rng.uniform(third.t + 0.2, fourth.t))


def calling_the_lead(stays, rng):
    """One player names his lead and holds it up, and lays it on his pad only once the others have answered."""
    for play in stays.plays(0.7, rng.randint(1, 4)):
        if play.number % 4 == 0 and play.deal["plays"][play.number + 3 :]:
            stays.move(play, Play(play.deal, play.number + 3).t + rng.uniform(0.2, 0.5))


HABITS = (
    grandpa, wrong_pad, last_trick_at_once, ready_early, knocking, impatient, last_card_down, onto_the_lead, dithering,
    sliding, helped, read_when_swept, bouncing, waiting_on_the_pad, stuck_together, late_reads, pushed_aside, trembling,
    slow_to_start, flinging, leading_from_the_hand, lead_shown_first, two_fingers, tossing_to_the_taker,
    playing_for_a_partner, wrong_card_first, second_thoughts, stopping_anywhere, trick_to_the_middle, flourish,
    one_tapper, plate_on_the_pad, starting_again, leading_ahead, calling_the_lead,
)  # fmt: skip
