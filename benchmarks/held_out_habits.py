"""Habits that the model was never adjusted on. Move one to `other_habits.py` once its results have guided a change."""

from benchmarks.stays import Play
from kozel_engine import seat_after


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


def one_card_put_aside(stays, rng):
    """One player lays a card that he means to keep face down on his pad, and leaves it there for two tricks."""
    for play in stays.plays(0.15, rng.randint(1, 4)):
        if len(hand := play.hand(play.seat)) > 3:
            stays.add(play.seat, hand[-1], play.t + 1, play.deal["plays"][play.number + 7][0] - play.t)


def trick_as_a_fan(stays, rng):
    """Whoever took the last trick looks through it over his pad, while the others answer his lead."""
    for play in stays.plays(0.5):
        if play.number % 4 == 0 and play.number:
            for number, card in enumerate(play.gathered()[-4:] * 2):
                stays.add(play.seat, card, play.t + 0.6 + 0.7 * number, rng.uniform(0.3, 0.9))


def sleeve(stays, rng):
    """One player leans on his pad with his watch, and for the next few seconds it reads nothing."""
    for play in stays.plays(0.1):
        stays.hide([1 + int(play.deal["dealt"]) % 4], play.t, play.t + rng.uniform(3, 6))


def showing_a_partner(stays, rng):
    """A beginner now and then passes two of his cards to his partner for advice, over both their pads and back."""
    seat = rng.randint(1, 4)
    for play in stays.plays(0.1, seat):
        for card in play.hand(seat)[:2]:
            for step, pad in enumerate((seat, seat_after(seat, 2), seat)):
                stays.add(pad, card, play.t + 0.8 + step * rng.uniform(0.8, 1.2), rng.uniform(0.1, 0.5))


def pouring_tea(stays, rng):
    """One player often lays his hand on his pad right after he has played, and picks it up for his next turn."""
    seat = rng.randint(1, 4)
    for play in stays.plays(0.3, seat):
        if later := [t for t, each, _ in play.deal["plays"][play.number + 1 :] if each == seat]:
            stays.pile(seat, play.hand(seat), play.t + rng.uniform(1, 2), later[0] - 1.5)


def proving_the_void(stays, rng):
    """Somebody who is doubted flashes his whole hand over his partner's pad."""
    for play in stays.plays(0.03):
        for card in play.hand(play.seat):
            stays.add(seat_after(play.seat, 2), card, play.t + rng.uniform(0.8, 2), rng.uniform(0.05, 0.4))


def tray(stays, rng):
    """In half the deals a tray covers two pads for a trick."""
    for lead in stays.first_leads():
        plays, seat = lead.deal["plays"], rng.randint(1, 4)
        if rng.random() < 0.5 and len(plays) > 12:
            at = rng.randrange(1, len(plays) // 4 - 1) * 4
            stays.hide((seat, seat_after(seat)), plays[at][0] - 0.2, plays[at + 4][0] - 0.2)


def lead_shown_first(stays, rng):
    """Leaders often hold their card over the partner's pad, for him to see it, before they lay it on their own."""
    for play in stays.plays(0.4):
        if play.number % 4 == 0:
            stays.add(seat_after(play.seat, 2), play.card, t := play.t - rng.uniform(0.9, 1.6), rng.uniform(0.3, 0.8))
            stays.shown(play, t, play.card)


def long_thinking(stays, rng):
    """One player now and then thinks for up to a minute, and meanwhile touches his pad with one card after another."""
    seat = rng.randint(1, 4)
    for deal in stays.played.timing:
        for number in range(1, len(deal["plays"])):
            play = Play(*deal["plays"][number], number, deal)
            if play.seat == seat and rng.random() < 0.15:
                stays.pause(t := max(deal["plays"][number - 1][0], play.t - 0.3), for_s := rng.uniform(15, 60))
                for card in [play.card, *play.hand(seat)][:3]:
                    stays.add(seat, card, t + rng.uniform(2, for_s - 2), rng.uniform(0.08, 0.28))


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


def pointing_with_a_card(stays, rng):
    """One player hurries whoever is to play by rapping on that seat's pad with a card of his own hand."""
    seat = rng.randint(1, 4)
    for play in stays.plays(0.1):
        if play.seat != seat and (hand := play.hand(seat)):
            for number in range(rng.randint(1, 3)):
                stays.add(play.seat, hand[-1], play.t - 0.7 - 0.35 * number, rng.uniform(0.08, 0.2))


def trick_taken_back(stays, rng):
    """After a quarrel over who took a trick, its cards are put back on their pads and gathered again."""
    for play in stays.plays(0.1):
        if play.number % 4 == 0 and play.number:
            stays.pause(t := play.deal["plays"][play.number][0] - 0.2, 9)
            for place, (_, seat, card) in enumerate(play.deal["plays"][play.number - 4 : play.number]):
                stays.add(seat, card, t + 2 + 0.8 * place, 5 - 0.8 * place)


def tired_reader(stays, rng):
    """One pad reads a card for its first half second or so, and then only for an instant every few seconds."""
    for play in stays.plays(1.0, rng.randint(1, 4)):
        for stay in stays.of(play)[:1]:
            until_t, stay.until_t = stay.until_t, min(stay.until_t, stay.from_t + rng.uniform(0.2, 0.7))
            t = stay.until_t
            while (t := t + rng.uniform(1, 4)) < until_t:
                stays.add(play.seat, play.card, t, 0.1)


HELD_OUT = (
    flinging, leading_from_the_hand, one_card_put_aside, trick_as_a_fan, sleeve, showing_a_partner, pouring_tea,
    proving_the_void, tray, lead_shown_first, long_thinking, two_fingers, tossing_to_the_taker, pointing_with_a_card,
    trick_taken_back, tired_reader,
)  # fmt: skip
