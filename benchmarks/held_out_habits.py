"""Habits made up after the model's last change. Move one to `other_habits.py` once its results have guided another."""

from kozel_engine import Rules, seat_after


def fanning(stays, rng):
    """It is hot, and one player now and then fans herself with her hand, whose outer cards sweep over her pad."""
    seat = rng.randint(1, 4)
    for play in stays.plays(0.08):
        hand, beat_s = play.hand(seat), rng.uniform(0.35, 0.6)
        for beat in range(rng.randint(6, 14)) if hand else ():
            stays.add(seat, hand[-(beat % 2)], play.t + 0.3 + beat * beat_s, rng.uniform(0.04, 0.15))


def trembling(stays, rng):
    """One player's hand shakes, so each of his cards is read several times before it settles."""
    for play in stays.plays(seat=rng.randint(1, 4)):
        for stay in stays.of(play)[:1]:
            for _ in range(rng.randint(2, 5)):
                stays.add(play.seat, play.card, stay.from_t, rng.uniform(0.04, 0.12))
                stay.from_t += rng.uniform(0.2, 0.3)
            stay.until_t = max(stay.until_t, stay.from_t + 0.2)


def brownouts(stays, rng):
    """When the fridge starts, all four readers see nothing for a second or two, and report no fault."""
    for play in stays.plays(0.06):
        back_t = (t := play.t + rng.uniform(0.2, 1.5)) + rng.uniform(1, 2)
        for stay in [each for each in stays.all if each.from_t < back_t and each.until_t > t]:
            stays.add(stay.seat, stay.card, back_t, stay.until_t - back_t)
            stay.until_t = t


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


def bottom_card(stays, rng):
    """The dealer carries the pack round the table, and each pad sees its bottom card again and again."""
    for lead in stays.first_leads():
        card, t = rng.choice(Rules().pack), lead.deal["dealt"]
        step_s = (lead.t - 3 - t) / 32
        for number in range(32):
            if rng.random() < 0.7:
                stays.add(seat_after(lead.seat, number), card, t + number * step_s, rng.uniform(0.2, 0.8) * step_s)


HELD_OUT = (fanning, trembling, brownouts, reaching_across, counting_the_hand, sorting_again, bottom_card)
