"""Ways of a cold house, with thick sleeves, a stove to feed and long arguments."""

from benchmarks.stays import Play
from kozel_engine import seat_after


def passing_it_along(stays, rng):
    """One player sits far from his pad. His neighbour takes each card, rests it on his own pad, and passes it on."""
    seat = rng.randint(1, 4)
    for play in stays.plays(0.7, seat):
        stays.pause(t := play.t - 0.1, 2.5)
        stays.add(seat_after(seat), play.card, t + 0.1, rng.uniform(0.4, 1.6))
        stays.shown(play, t, play.card)


def feeding_the_stove(stays, rng):
    """Now and then the one to play leaves for some minutes, and the others push their cards on and off the pads."""
    for play in stays.plays(0.04):
        if play.number % 4:
            stays.pause(t := play.t - 0.1, for_s := rng.uniform(60, 240))
            for back in range(1, play.number % 4 + 1):
                lying = Play(play.deal, play.number - back)
                stays.hide([lying.seat], t + 5, t + for_s - 5)
                for _ in range(rng.randint(1, 5)):
                    stays.add(lying.seat, lying.card, t + rng.uniform(6, for_s - 20), rng.uniform(1, 12))


def replaying_the_end(stays, rng):
    """After one deal in three, its last two tricks are played again the other way round, to see what that gives."""
    for deal in stays.played.timing:
        if len(plays := deal["plays"]) == 32 and rng.random() < 1 / 3:
            stays.pause(t := plays[-1][0] + 2, 45)
            for number, (_, seat, card) in enumerate([*plays[28:], *plays[24:28]]):
                stays.add(seat, card, t + 12 + 2.5 * number + rng.random(), 2.5 * (4 - number % 4))


def mittens(stays, rng):
    """One card in eight comes out with the next of its hand under it, which is pulled back after a second or two."""
    for play in stays.plays(1 / 8):
        if hand := play.hand(play.seat):
            stays.pause(play.t + 0.1, 2)
            stays.add(play.seat, card := rng.choice(hand), play.t + rng.uniform(-0.05, 0.05), rng.uniform(0.8, 2))
            stays.shown(play, play.t - 0.05, card)


def consoling_the_queen(stays, rng):
    """After a catch everybody in turn lays down up to three of the cards that he would have played."""
    for deal in stays.played.timing:
        t, seat, _ = deal["plays"][-1]
        played = {card for _, _, card in deal["plays"]}
        left = [card for card in stays.played.match.rules.pack if card not in played]
        cards = rng.sample(left, min(len(left), rng.randint(4, 12)))
        stays.pause(t := t + 1, 6 + 2 * len(cards) if cards else 0)
        seat = rng.randint(1, 4)
        for number, card in enumerate(cards):
            stays.add(seat_after(seat, number), card, t + 4 + 2 * number + rng.random(), rng.uniform(1, 6))


def warming_the_pack(stays, rng):
    """Between deals the pack is cut into four heaps, which lie on the pads while the tea is poured."""
    for deal in stays.played.timing[1:]:
        pack = rng.sample(stays.played.match.rules.pack, len(stays.played.match.rules.pack))
        stays.pause(t := deal["dealt"] - 0.1, for_s := rng.uniform(20, 70))
        for seat in (1, 2, 3, 4):
            stays.pile(seat, pack[seat - 1 :: 4][:3], t + 1.5 * seat, t + for_s - rng.uniform(2, 6))


HABITS = (passing_it_along, feeding_the_stove, replaying_the_end, mittens, consoling_the_queen, warming_the_pack)
