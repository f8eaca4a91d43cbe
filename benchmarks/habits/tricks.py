"""What becomes of cards that have been played."""

from benchmarks.stays import Play
from kozel_engine import seat_after


def banks_on_pads(stays, rng):
    """One player keeps all the gathered tricks on his pad."""
    seat = rng.randint(1, 4)
    for play in stays.plays():
        plays = play.deal["plays"]
        if play.number % 4 == 0 and play.number:
            stays.pile(seat, play.gathered()[-8:], play.t, plays[min(play.number + 4, len(plays) - 1)][0])


def child(stays, rng):
    """A child puts gathered cards on any pad."""
    for play in stays.plays(0.25):
        if play.gathered():
            stays.add(rng.randint(1, 4), rng.choice(play.gathered()), play.t + rng.uniform(0, 2), rng.uniform(0.5, 6))


def second_look(stays, rng):
    """One card in eight is picked up by its neighbour to be looked at, over his own pad, and put back."""
    for play in stays.plays(0.125):
        for stay in stays.of(play)[:1]:
            if (until_t := stay.until_t) > play.t + 3.5:
                stay.until_t = play.t + 1
                stays.add(seat_after(play.seat), play.card, play.t + 1.3, rng.uniform(0.3, 1.2))
                stays.add(play.seat, play.card, play.t + 3, until_t - play.t - 3)


def own_pile(stays, rng):
    """Nobody gathers a trick: each player keeps the cards that he has played in a pile on his pad."""
    for play in stays.plays():
        plays = play.deal["plays"]
        own = [card for _, seat, card in plays[: play.number + 1] if seat == play.seat]
        until_t = next((t for t, seat, _ in plays[play.number + 1 :] if seat == play.seat), plays[-1][0] + 2)
        stays.pile(play.seat, own[-3:], play.t + 1, until_t)


def cat(stays, rng):
    """In one trick of eight, three cards are swept off the table, and put back on their pads in any order."""
    for play in stays.plays(0.125):
        trick = play.deal["plays"][play.number // 4 * 4 :][:4]
        if play.number % 4 == 2 and len(trick) == 4 and (room_s := trick[3][0] - play.t) > 1.2:
            for number, (_, seat, card) in enumerate(trick[:3], play.number - 2):
                for stay in stays.of(Play(play.deal, number)):
                    stay.until_t = min(stay.until_t, play.t + 0.4)
                stays.add(seat, card, t := play.t + rng.uniform(0.7, 1) * room_s, trick[3][0] + 0.8 - t)


def counting_midway(stays, rng):
    """In half the deals somebody goes through the gathered cards over his pad, while play goes on."""
    for play in stays.plays(0.5):
        if play.number == 20:
            seat, card_s = rng.randint(1, 4), rng.uniform(0.4, 0.9)
            for number, card in enumerate(rng.sample(play.gathered(), 12)):
                stays.add(seat, card, play.t + number * card_s, rng.uniform(0.1, card_s))


def passing_the_trick(stays, rng):
    """Each trick is put down on one pad for a moment, and then passed across to the partner's."""
    for play in stays.plays():
        if play.number % 4 == 3:
            cards, seat = [card for _, _, card in play.deal["plays"][play.number - 3 :][:4]], rng.randint(1, 4)
            stays.pile(seat, cards, play.t + 1, play.t + 2.2)
            stays.pile(seat_after(seat, 2), cards, play.t + 3, play.t + 4.5)


def counting_each_trick(stays, rng):
    """The taker counts each trick over his pad, card by card, and then leads."""
    for play in stays.plays():
        if play.number % 4 == 0 and play.number:
            t = play.deal["plays"][play.number - 1][0] + 0.7
            step_s = (play.t - t) / 4
            for number, card in enumerate(play.gathered()[-4:]):
                stays.add(play.seat, card, t + number * step_s, rng.uniform(0.3, 0.9) * step_s)


def showing_the_winner(stays, rng):
    """The taker often picks his own card off the trick and slams it down again before he gathers it."""
    for play in stays.plays(0.5):
        if play.number % 4 == 0 and play.number:
            trick = play.deal["plays"][play.number - 4 : play.number]
            card, room_s = next(card for _, seat, card in trick if seat == play.seat), play.t - trick[3][0]
            stays.add(play.seat, card, trick[3][0] + room_s * rng.uniform(0.5, 0.7), room_s * 0.25)


def trick_as_a_fan(stays, rng):
    """Whoever took the last trick looks through it over his pad, while the others answer his lead."""
    for play in stays.plays(0.5):
        if play.number % 4 == 0 and play.number:
            for number, card in enumerate(play.gathered()[-4:] * 2):
                stays.add(play.seat, card, play.t + 0.6 + 0.7 * number, rng.uniform(0.3, 0.9))


def trick_taken_back(stays, rng):
    """After a quarrel over who took a trick, its cards are put back on their pads and gathered again."""
    for play in stays.plays(0.1):
        if play.number % 4 == 0 and play.number:
            stays.pause(t := play.t - 0.2, 9)
            for place, (_, seat, card) in enumerate(play.deal["plays"][play.number - 4 : play.number]):
                stays.add(seat, card, t + 2 + 0.8 * place, 5 - 0.8 * place)


def gathering_early(stays, rng):
    """In a quarter of the tricks the first three cards are swept up before the fourth has come."""
    for play in stays.plays(0.25):
        if play.number % 4 == 3:
            for number in range(play.number - 3, play.number):
                for stay in stays.of(Play(play.deal, number))[:1]:
                    stay.until_t = min(stay.until_t, max(stay.from_t + 0.3, play.t - 0.4))


def tablecloth(stays, rng):
    """Now and then the cloth is tugged, and each lying card slides onto the next pad until it is gathered."""
    for play in stays.plays(0.04):
        t = play.t + rng.uniform(0.6, 1.2)
        for stay in [each for each in stays.all if each.from_t < t < each.until_t - 0.3]:
            stays.add(seat_after(stay.seat), stay.card, t + 0.2, stay.until_t - t - 0.2)
            stay.until_t = t


def counting_trumps(stays, rng):
    """Before some leads, play waits while somebody lays the queens and jacks that are gone on his pad."""
    for play in stays.plays(0.15):
        if play.number % 4 == 0 and (trumps := [card for card in play.gathered() if card[0] in "QJ"]):
            seat, for_s = rng.randint(1, 4), 3 + len(trumps)
            stays.pause(t := play.t - 0.2, for_s)
            for number, card in enumerate(trumps):
                stays.add(seat, card, t + 1 + number, rng.uniform(0.6, 2))


def last_trick_to_hand(stays, rng):
    """Each taker keeps the top card of the trick on his own pad, until his next card goes down beside it or later."""
    for play in stays.plays(0.6):
        if play.number % 4 == 0 and play.number:
            stays.add(play.seat, play.gathered()[-1], play.t - 0.6, rng.uniform(2, 12))


def handing_in_the_cards(stays, rng):
    """Nobody sweeps a trick up: each player in turn pushes his card to the taker, over the taker's pad."""
    for play in stays.plays():
        plays = play.deal["plays"]
        if play.number % 4 == 3 and play.number + 1 < len(plays):
            stays.pause(t := play.t + 0.3, 5)
            for place in range(4):
                own, taker = Play(play.deal, play.number - 3 + place), plays[play.number + 1][1]
                for stay in stays.of(own):
                    stay.until_t = min(stay.until_t, t + 0.5 + place)
                if own.seat != taker:
                    stays.add(taker, own.card, t + 0.9 + place, rng.uniform(0.1, 0.5))


HABITS = (
    banks_on_pads, child, second_look, own_pile, cat, counting_midway, passing_the_trick, counting_each_trick,
    showing_the_winner, trick_as_a_fan, trick_taken_back, gathering_early, tablecloth, counting_trumps,
    last_trick_to_hand, handing_in_the_cards,
)  # fmt: skip
