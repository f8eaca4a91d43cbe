"""Cards that come onto the pads in a deal, and are no plays."""

from benchmarks.stays import Play
from kozel_engine import Rules, seat_after


def gloating(stays, rng):
    """Whoever has played an ace or a ten may fish it out of the gathered tricks later, and wave it over his pad."""
    for play in stays.plays(0.3):
        later = play.deal["plays"][play.number + 5 :]
        if play.card[0] in "A1" and later:
            t = rng.choice(later)[0] + rng.uniform(0.2, 1.5)
            for wave in range(rng.randint(1, 3)):
                stays.add(play.seat, play.card, t + 0.7 * wave, rng.uniform(0.15, 0.5))


def asking_for_the_trump(stays, rng):
    """Somebody keeps forgetting what is trumps, and the boaster lays his six down again, on the asker's pad."""
    for lead in stays.first_leads():
        sixes = [stay for stay in stays.all if stay.card[0] == "6" and lead.deal["dealt"] < stay.from_t < lead.t]
        for t, seat, _ in rng.choices(lead.deal["plays"], k=3) if sixes else ():
            stays.add(seat, max(sixes, key=lambda stay: stay.from_t).card, t - rng.uniform(0.2, 1), rng.uniform(1, 4))


def waving_the_queen(stays, rng):
    """Whoever gets the queen of clubs home fetches her out again, and passes her round over all the pads."""
    for play in stays.plays():
        if play.card == "QC" and (later := play.deal["plays"][play.number // 4 * 4 + 4 :]):
            stays.pause(t := later[0][0] - 0.1, 5)
            for step in range(4):
                stays.add(seat_after(play.seat, step), "QC", t + 0.5 + step, rng.uniform(0.2, 0.9))


def gathering_with_both_hands(stays, rng):
    """One player often lays his hand on his pad to gather a trick that he has taken, and picks it up to lead."""
    for play in stays.plays(0.5, rng.randint(1, 4)):
        if play.number and play.number % 4 == 0:
            stays.pause(t := play.t - 0.1, 4)
            stays.pile(play.seat, [play.card, *play.hand(play.seat)], t + 0.2, t + rng.uniform(2, 3))


def draught(stays, rng):
    """The door opens, and a card that lies is blown over the next pad and put back."""
    for play in stays.plays(0.06):
        for stay in stays.of(play)[:1]:
            if stay.until_t - (t := stay.from_t + rng.uniform(0.5, 1.5)) > 2:
                stays.add(seat_after(play.seat), play.card, t + 0.2, rng.uniform(0.3, 1.2))
                stays.hide((play.seat,), t, t + 1.8)


def trumps_kept_apart(stays, rng):
    """One player keeps his queens and jacks in a little heap beside his pad, which reads one when he nudges it."""
    seat = rng.randint(1, 4)
    for play in stays.plays(0.12):
        if heap := [card for card in play.hand(seat) if card[0] in "QJ"]:
            stays.add(seat, rng.choice(heap), play.t + rng.uniform(0.2, 1.5), rng.uniform(0.2, 2.5))


def drumming(stays, rng):
    """One player dozes on his turn now and then, and the next drums on his own pad with the edge of a card."""
    for play in list(stays.plays(0.15, rng.randint(1, 4))):
        t = play.t
        stays.pause(t - 0.06, wait_s := rng.uniform(10, 50))
        for card in play.hand(seat_after(play.seat))[-1:]:
            for beat in range(rng.randint(3, 9)):
                stays.add(seat_after(play.seat), card, t + wait_s / 2 + 0.45 * beat, rng.uniform(0.08, 0.2))


def swatting(stays, rng):
    """Somebody chases a fly round the table with a gathered trick, against the order of play."""
    for play in stays.plays(0.04):
        cards, seat = play.gathered()[-4:], rng.randint(1, 4)
        for swat in range(rng.randint(2, 5) * bool(cards)):
            for card in rng.sample(cards, rng.randint(1, 2)):
                stays.add(seat_after(seat, 3 * swat), card, play.t + 0.3 + 0.8 * swat, rng.uniform(0.1, 0.5))


def wrong_taker(stays, rng):
    """One trick in six is pulled onto the wrong pad and spread out there, until its real taker claims it."""
    for play in stays.plays(1 / 6):
        if play.number and play.number % 4 == 0:
            stays.pause(t := play.t - 0.1, 9)
            wrong = seat_after(play.seat, rng.choice((1, 3)))
            for spread, card in enumerate(play.gathered()[-4:]):
                stays.add(wrong, card, t + 0.5 + 0.4 * spread, rng.uniform(3, 5))
                stays.add(play.seat, card, t + 7 + rng.uniform(0, 0.5), rng.uniform(0.2, 1.0))


def house_of_cards(stays, rng):
    """A child builds with the gathered cards beside a pad. Now and then the house falls across it and the next."""
    seat = rng.randint(1, 4)
    for play in stays.plays(0.06):
        for card in rng.sample(play.gathered(), min(7, len(play.gathered()))):
            stays.add(seat_after(seat, rng.random() < 0.4), card, play.t + rng.uniform(0.5, 0.9), rng.uniform(2, 12))


def scooping(stays, rng):
    """The taker often scoops a trick up with the card that he will lead, which so passes over each pad with it."""
    for play in stays.plays(0.3):
        if play.number and play.number % 4 == 0:
            stays.pause(t := play.t - 0.06, 3)
            stays.shown(play, t, play.card)
            for step in (3, 2, 1):
                for card in (play.card, rng.choice(play.gathered()[-4:])):
                    stays.add(seat_after(play.seat, step), card, t + 2 - 0.5 * step, rng.uniform(0.05, 0.3))


def nudging_the_lead(stays, rng):
    """A player with poor eyes often pulls the lead over onto his own pad before he answers, and leaves it there."""
    for play in stays.plays(0.5, rng.randint(1, 4)):
        if play.number % 4:
            lead = Play(play.deal, play.number // 4 * 4)
            stays.pause(t := play.t - 0.06, 3)
            for stay in stays.of(lead):
                stay.until_t = min(stay.until_t, t + 0.3)
            last = play.deal["plays"][lead.number : lead.number + 4][-1]
            stays.add(play.seat, lead.card, t + 0.6, last[0] - t + 0.4)


def picking_up_the_wrong_one(stays, rng):
    """One time in twenty a player takes his card back into his hand by mistake, and hands it over a trick later."""
    for play in stays.plays(0.05):
        for t, _, _ in play.deal["plays"][play.number + rng.randint(4, 7) :][:1]:
            for stay in stays.of(play):
                stay.until_t = min(stay.until_t, play.t + rng.uniform(0.8, 2))
            stays.add(play.seat, play.card, t + 0.3, rng.uniform(0.5, 2.5))


def bank_bottom(stays, rng):
    """Each team's won cards lie on one of its pads. Only the lowest is read, and it hides some of the plays there."""
    pads = {1: rng.choice((1, 3)), 0: rng.choice((2, 4))}
    for lead in stays.first_leads():
        plays, since = lead.deal["plays"], {}
        for number in range(4, len(plays), 4):
            t, taker, _ = plays[number]
            if (pad := pads[taker % 2]) not in since:
                since[pad] = t
                stays.add(pad, rng.choice(plays[number - 4 : number])[2], t - 0.1, plays[-1][0] + 3 - t)
        for number, (t, seat, _) in enumerate(plays):
            if t > since.get(seat, t) and rng.random() < 0.15:
                stays.remove(stays.of(Play(lead.deal, number)))


def coaster(stays, rng):
    """A card of the other pack is a coaster beside one pad, and is pushed on and off it all evening."""
    seat, card, t = rng.randint(1, 4), rng.choice(Rules().pack), 0.0
    while (t := t + rng.uniform(10, 90)) < stays.played.inputs[-1].t:
        stays.add(seat, card, t, for_s := rng.uniform(5, 60))
        t += for_s


def game_next_door(stays, rng):
    """Children play with the other pack at one corner, and any of its cards strays onto that pad twice a minute."""
    seat, t = rng.randint(1, 4), 0.0
    while (t := t + rng.expovariate(1 / 30)) < stays.played.inputs[-1].t:
        stays.add(seat, rng.choice(Rules().pack), t, rng.lognormvariate(0, 1))


HABITS = (
    gloating, asking_for_the_trump, waving_the_queen, gathering_with_both_hands, draught, trumps_kept_apart, drumming,
    swatting, wrong_taker, house_of_cards, scooping, nudging_the_lead, picking_up_the_wrong_one, bank_bottom, coaster,
    game_next_door,
)  # fmt: skip
