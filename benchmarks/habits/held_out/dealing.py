"""What people do between deals."""

from itertools import pairwise

from kozel_engine import seat_after


def dealing_one_too_many(stays, rng):
    """Before half the deals one player counts his hand onto his pad, and passes a card back over a neighbour's."""
    for lead in stays.first_leads():
        if rng.random() < 0.5:
            seat, hands = rng.randint(1, 4), stays.dealt(lead)
            stays.pause(t := lead.t - 0.5, 14)
            for number, card in enumerate([*hands[seat], *hands[seat_after(seat)][:1]]):
                stays.add(seat, card, t + 0.5 + 0.7 * number, rng.uniform(0.4, 1.0))
            for card in hands[seat_after(seat)][:1]:
                stays.add(seat_after(seat), card, t + 9, rng.uniform(0.3, 1.5))


def pairs_dealt_across(stays, rng):
    """The dealer throws each card onto a pad, but serves both his opponents first, and then his own team."""
    for lead in stays.first_leads():
        hands, pace_s = stays.dealt(lead), rng.uniform(0.5, 1.1)
        stays.pause(t := lead.deal["dealt"] + 0.01, 32 * pace_s + 5)
        for number in range(32):
            if hand := hands[seat := seat_after(lead.seat, (0, 2, 1, 3)[number % 4])]:
                stays.add(seat, hand.pop(), t + 1 + pace_s * number, pace_s * rng.uniform(0.5, 3))


def laying_out_the_tens(stays, rng):
    """After each deal two partners lay the aces and tens on their two pads in turn, to add them up."""
    for lead in stays.first_leads():
        cards, seat = [card for _, _, card in lead.deal["plays"] if card[0] in "A1"], rng.randint(1, 4)
        stays.pause(t := lead.deal["plays"][-1][0] + 4, 20)
        for number, card in enumerate(rng.sample(cards, len(cards))):
            stays.add(seat_after(seat, 2 * number), card, t + 1 + 1.8 * number, rng.uniform(1, 4))


def quoting_the_last_deal(stays, rng):
    """Before the pack is shuffled, two neighbours argue, and each slaps a card of that deal on his pad, many times."""
    for lead in stays.first_leads():
        if rng.random() < 0.5:
            seat, hands = rng.randint(1, 4), stays.dealt(lead)
            stays.pause(t := lead.deal["plays"][-1][0] + 4, 30)
            for turn in range(rng.randint(4, 10)):
                for card in hands[at := seat_after(seat, turn % 2)][turn // 4 :][:1]:
                    stays.add(at, card, t + 1 + 2.5 * turn + rng.uniform(0, 1), rng.uniform(0.2, 2))


def dealing_ahead(stays, rng):
    """With a second pack, an onlooker deals the next hands onto the pads while the last tricks are played."""
    for lead, after in pairwise(stays.first_leads()):
        if rng.random() < 0.4 and len(lead.deal["plays"]) == 32:
            t, hands = lead.deal["plays"][26][0], stays.dealt(after)
            for number in range(32):
                for card in hands[seat := number % 4 + 1][number // 4 :][:1]:
                    stays.add(seat, card, t + 0.5 * number, rng.uniform(0.1, 0.5))


def no_pause(stays, rng):
    """The next hands are ready dealt, and the next lead comes a few seconds after the last card."""
    for lead, after in pairwise(stays.first_leads()):
        t = lead.deal["plays"][-1][0] + 2
        sixes = (stay.from_t for stay in stays.all if stay.card[0] == "6" and stay.from_t > after.deal["dealt"])
        until_t = min([after.t, *sixes]) - rng.uniform(1, 4)
        if until_t > t:
            stays.remove([stay for stay in stays.all if t < stay.from_t < until_t])
            for stay in stays.all:
                if stay.from_t <= t < stay.until_t:
                    stay.until_t = t
            after.deal["dealt"] = until_t
            stays.pause(until_t - 0.01, t - until_t + 0.02)


HABITS = (
    dealing_one_too_many, pairs_dealt_across, laying_out_the_tens, quoting_the_last_deal, dealing_ahead, no_pause,
)  # fmt: skip
