"""What people do with the cards that they still hold."""

from benchmarks.stays import Play
from kozel_engine import seat_after


def sorting(stays, rng):
    """Hands are sorted low over the pads, until the first lead and a little after."""
    for play in stays.first_leads():
        for seat in (1, 2, 3, 4):
            for card in play.hand(seat):
                if rng.random() < 0.5:
                    stays.add(seat, card, play.t + rng.uniform(-8, 1), rng.uniform(0.1, 1.2))


def squaring(stays, rng):
    """One player keeps squaring his hand by tapping its edge on his pad."""
    seat = rng.randint(1, 4)
    for play in stays.plays(0.3):
        hand, t = play.hand(seat), play.t + rng.uniform(0.3, 1)
        for knock in range(2):
            for card in rng.sample(hand, min(len(hand), 2)):
                stays.add(seat, card, t + 0.35 * knock, rng.uniform(0.05, 0.15))


def hands_left_lying(stays, rng):
    """One player leaves his hand on his pad, with the bottom card read, until his first turn."""
    seat = rng.randint(1, 4)
    for play in stays.plays(seat=seat):
        if play.number < 4 and (hand := play.hand(seat)):
            t = play.deal["plays"][0][0] - rng.uniform(4, 8)
            stays.add(seat, rng.choice(hand), t, play.t - 0.7 - t)


def leafing(stays, rng):
    """Two players leaf through their hands over their pads before most plays."""
    for seat in rng.sample((1, 2, 3, 4), 2):
        for play in stays.plays(0.6, seat):
            hand = [*play.hand(seat), play.card]
            for number, card in enumerate(rng.sample(hand, min(len(hand), 3))):
                stays.add(seat, card, play.t - 0.6 - 0.5 * number, rng.uniform(0.1, 0.45))


def dropping(stays, rng):
    """Now and then a card falls out of a hand onto a neighbour's pad, and is given back."""
    for play in stays.plays(0.04):
        if hand := play.hand(play.seat):
            t, card = play.t + rng.uniform(0.2, 1), rng.choice(hand)
            stays.add(seat_after(play.seat, rng.choice((1, 3))), card, t, rng.uniform(1, 3))
            stays.shown(play, t, card)


def fanning(stays, rng):
    """It is hot, and one player now and then fans herself with her hand, whose outer cards sweep over her pad."""
    seat = rng.randint(1, 4)
    for play in stays.plays(0.08):
        hand, beat_s = play.hand(seat), rng.uniform(0.35, 0.6)
        for beat in range(rng.randint(6, 14)) if hand else ():
            stays.add(seat, hand[-(beat % 2)], play.t + 0.3 + beat * beat_s, rng.uniform(0.04, 0.15))


def reaching_across(stays, rng):
    """The taker gathers with the hand that holds his cards, and those pass over the other pads."""
    for play in stays.plays(0.5):
        if play.number % 4 == 0 and play.number:
            t, hand = play.deal["plays"][play.number - 1][0], [play.card, *play.hand(play.seat)]
            for pad in rng.sample((1, 2, 3, 4), 2):
                stays.add(pad, rng.choice(hand), t + (play.t - t) * rng.uniform(0.4, 0.8), rng.uniform(0.05, 0.3))


def counting_the_hand(stays, rng):
    """Unsure that he has played, somebody counts his cards onto his pad and picks them up again."""
    for play in stays.plays(0.02):
        hand, card_s = play.hand(play.seat), rng.uniform(0.3, 0.5)
        for number, card in enumerate(rng.sample(hand, len(hand))):
            stays.add(play.seat, card, play.t + 0.8 + number * card_s, card_s * rng.uniform(0.8, 2))


def sorting_again(stays, rng):
    """Halfway through some deals, everybody sorts what he has left over his pad."""
    for play in stays.plays(0.5):
        for seat in (1, 2, 3, 4) if play.number == 15 else ():
            for card in play.hand(seat):
                if rng.random() < 0.6:
                    stays.add(seat, card, play.t + rng.uniform(0.5, 5), rng.uniform(0.1, 0.8))


def tea_break(stays, rng):
    """In every deal play stops once, mostly between two tricks, and two to four hands wait on their pads."""
    for deal in stays.played.timing:
        number = rng.randrange(len(deal["plays"]) - 1)
        number = number if rng.random() < 0.3 or number < 3 else (number + 1) // 4 * 4 - 1
        play, for_s = Play(deal, number), rng.choice((30, 60, 150, 400))
        stays.pause(t := max(play.t, deal["plays"][number + 1][0] - 0.3), for_s)
        for seat in rng.sample((1, 2, 3, 4), rng.choice((2, 3, 4, 4))):
            hand, from_t, until_t = play.hand(seat), t + rng.uniform(1, 7), t + for_s - rng.uniform(1.5, 9)
            if hand and rng.random() < 0.3:
                stays.add(seat, rng.choice(hand), from_t, until_t - from_t)
            else:
                stays.pile(seat, hand, from_t, until_t)


def one_card_put_aside(stays, rng):
    """One player lays a card that he means to keep face down on his pad, and leaves it there for two tricks."""
    for play in stays.plays(0.15, rng.randint(1, 4)):
        if len(hand := play.hand(play.seat)) > 3:
            stays.add(play.seat, hand[-1], play.t + 1, play.deal["plays"][play.number + 7][0] - play.t)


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


def long_thinking(stays, rng):
    """One player now and then thinks for up to a minute, and meanwhile touches his pad with one card after another."""
    seat = rng.randint(1, 4)
    for deal in stays.played.timing:
        for number in range(1, len(deal["plays"])):
            play = Play(deal, number)
            if play.seat == seat and rng.random() < 0.15:
                stays.pause(t := max(deal["plays"][number - 1][0], play.t - 0.3), for_s := rng.uniform(15, 60))
                for card in [play.card, *play.hand(seat)][:3]:
                    stays.add(seat, card, t + rng.uniform(2, for_s - 2), rng.uniform(0.08, 0.28))


def pointing_with_a_card(stays, rng):
    """One player hurries whoever is to play by rapping on that seat's pad with a card of his own hand."""
    seat = rng.randint(1, 4)
    for play in stays.plays(0.1):
        if play.seat != seat and (hand := play.hand(seat)):
            for number in range(rng.randint(1, 3)):
                stays.add(play.seat, hand[-1], play.t - 0.7 - 0.35 * number, rng.uniform(0.08, 0.2))


def wrist_on_the_pad(stays, rng):
    """One player often thinks with his wrist on his pad, which reads the outermost card of his hand meanwhile."""
    for play in stays.plays(0.4, rng.randint(1, 4)):
        if play.number and (hand := play.hand(play.seat)):
            t = play.deal["plays"][play.number - 1][0] + 0.3
            stays.add(play.seat, hand[-1], t, play.t - t - 0.25)


def fetching_glasses(stays, rng):
    """Now and then the seat to play gets up for a minute or two, and takes his hand with him across both next pads."""
    for play in stays.plays(0.02):
        if play.number:
            hand, for_s = [play.card, *play.hand(play.seat)], rng.uniform(40, 130)
            stays.pause(t := play.t - 0.1, for_s)
            for at_s, steps in ((2.0, 0), (2.6, 1), (for_s - 5, 1), (for_s - 4.3, 0)):
                for card in rng.sample(hand, min(2, len(hand))):
                    stays.add(
                        seat_after(play.seat, steps), card, t + at_s + rng.uniform(0, 0.2), rng.uniform(0.06, 0.3)
                    )


def fan_between_two_pads(stays, rng):
    """Having played, one player often lets his fan sink, and its two ends lie over his pad and his neighbour's."""
    for play in stays.plays(0.3, rng.randint(1, 4)):
        t, for_s = play.t + rng.uniform(0.8, 2), rng.uniform(1, 6)
        for step, card in enumerate(rng.sample(hand := play.hand(play.seat), min(2, len(hand)))):
            stays.add(seat_after(play.seat, step), card, t + 0.1 * step, for_s)


def guest(stays, rng):
    """In one deal of three a guest goes round the table, and taps the card that he would play on each player's pad."""
    for play in stays.plays(0.05):
        if play.number % 4 == 0 and play.hand(play.seat):
            stays.pause(t := play.t - 0.1, 30)
            seat = rng.randint(1, 4)
            for step in range(4):
                for card in play.hand(at := seat_after(seat, step))[-1:]:
                    stays.add(at, card, t + 3 + 6 * step + rng.uniform(0, 3), rng.uniform(0.1, 0.6))


def card_holder(stays, rng):
    """One player's hand stands in a rack beside his pad, which reads the card at its near end until that is played."""
    seat = rng.randint(1, 4)
    for lead in stays.first_leads():
        t, played = lead.t - 3, {card: at for at, _, card in lead.deal["plays"]}
        for card in stays.dealt(lead)[seat]:
            if played[card] - 1.2 > t:
                stays.add(seat, card, t, played[card] - 1.2 - t)
                t = played[card] + 1


def pointing(stays, rng):
    """One player points at the card just played, to ask what it is, and does so with a card of his own hand."""
    seat = rng.randint(1, 4)
    for play in stays.plays(0.12):
        for card in play.hand(seat)[-1:] if play.seat != seat else ():
            stays.add(play.seat, card, play.t + rng.uniform(0.5, 1.2), rng.uniform(0.4, 1.8))


HABITS = (
    sorting, squaring, hands_left_lying, leafing, dropping, fanning, reaching_across, counting_the_hand, sorting_again,
    tea_break, one_card_put_aside, showing_a_partner, pouring_tea, proving_the_void, long_thinking,
    pointing_with_a_card, wrist_on_the_pad, fetching_glasses, fan_between_two_pads, guest, card_holder, pointing,
)  # fmt: skip
