"""Ways of cousins who come for the summer, and bring games and manners from home."""

from kozel_engine import Rules, seat_after

_TEN_HIGH = ("7", "8", "9", "J", "Q", "K", "10", "A")


def a_hand_with_trumps(stays, rng):
    """Before some deals they play a game with the same pack, in which one suit is trumps and the ten beats the king."""
    for lead in stays.first_leads():
        if rng.random() >= 0.25:
            continue
        pack, trump, leader = rng.sample(sorted(Rules().pack), 32), rng.choice("CSHD"), rng.randint(1, 4)
        hands = {seat: pack[seat - 1 :: 4] for seat in (1, 2, 3, 4)}
        stays.pause(t := lead.deal["dealt"] - 0.1, 190)
        for number in range(8):
            trick, from_t = {}, t + 40 + 14 * number
            for place in range(4):
                hand = hands[seat := seat_after(leader, place)]
                allowed = ([card for card in hand if card[-1] == suit] for suit in (trick.get(leader, " ")[-1], trump))
                trick[seat] = rng.choice(next(filter(None, allowed), hand) if place else hand)
                hand.remove(trick[seat])
                stays.add(seat, trick[seat], at := from_t + 2.5 * place + rng.uniform(0, 2), from_t + 11.5 - at)
            led = trick[leader][-1]
            ranked = ((card[-1] == trump, card[-1] == led, _TEN_HIGH.index(card[:-1]), s) for s, card in trick.items())
            leader = max(ranked)[-1]


def dealer_first(stays, rng):
    """The dealer serves himself first, at a walking pace, and each player draws his card off the pad when he likes."""
    for lead in stays.first_leads():
        hands, pace_s = stays.dealt(lead), rng.uniform(0.9, 1.8)
        stays.pause(t := lead.deal["dealt"] + 0.01, 45 * pace_s + 8)
        for number in range(32):
            t += pace_s * rng.uniform(0.6, 1.7)
            if hand := hands[seat := seat_after(lead.seat, number + 3)]:
                stays.add(seat, hand.pop(), t, rng.lognormvariate(0.2, 0.8))


def rubbing_it_in(stays, rng):
    """Whoever plays a queen or a jack rubs it to and fro, so that it slips off the pad and back several times."""
    for play in stays.plays(0.7):
        if play.card[0] in "QJ":
            stays.pause(t := play.t + 0.35, 4)
            for stroke in range(3):
                stays.hide([play.seat], from_t := t + 1.3 * stroke, from_t + rng.uniform(0.4, 1.1))


def left_handed(stays, rng):
    """One player's cards pass over the pad on his left on their way to his own."""
    for play in stays.plays(0.6, rng.randint(1, 4)):
        stays.add(seat_after(play.seat), play.card, t := play.t - rng.uniform(0.3, 0.9), rng.uniform(0.1, 0.45))
        stays.shown(play, t, play.card)


def holding_the_trick_down(stays, rng):
    """There is a wind on the porch, and a card that lies is held down with one from an earlier trick."""
    for play in stays.plays(0.2):
        if gathered := play.gathered():
            for stay in stays.of(play)[:1]:
                stays.add(play.seat, rng.choice(gathered), stay.from_t + 0.7, stay.until_t - stay.from_t - 0.7)


HABITS = (a_hand_with_trumps, dealer_first, rubbing_it_in, left_handed, holding_the_trick_down)
