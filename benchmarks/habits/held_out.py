"""Habits that the model was never adjusted on. Move one to the file of its kind once it has guided a change."""

from benchmarks.stays import Play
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


def turning_the_card(stays, rng):
    """One player straightens each card that he has put down, and so lifts it off the pad for over a second."""
    for play in stays.plays(seat=rng.randint(1, 4)):
        stays.hide((play.seat,), t := play.t + rng.uniform(0.4, 1.0), t + rng.uniform(1.0, 2.2))


def covering(stays, rng):
    """The last to play often reaches over, and lays his card on the one before it, on that seat's pad."""
    for play in stays.plays(0.15):
        if play.number % 4 == 3:
            for stay in stays.of(play)[:1]:
                stays.add(seat_after(play.seat, 3), play.card, stay.from_t + 0.4, rng.uniform(0.8, 2.5))
                stay.until_t = min(stay.until_t, stay.from_t + rng.uniform(0.08, 0.25))


def gloating(stays, rng):
    """Whoever has played an ace or a ten may fish it out of the gathered tricks later, and wave it over his pad."""
    for play in stays.plays(0.3):
        later = play.deal["plays"][play.number + 5 :]
        if play.card[0] in "A1" and later:
            t = rng.choice(later)[0] + rng.uniform(0.2, 1.5)
            for wave in range(rng.randint(1, 3)):
                stays.add(play.seat, play.card, t + 0.7 * wave, rng.uniform(0.15, 0.5))


def spilt_tea(stays, rng):
    """Once in three deals a pad is wiped in mid-deal. Its card is lifted, and the next of that seat goes beside it."""
    for lead in stays.first_leads():
        if rng.random() < 1 / 3:
            t, seat, _ = rng.choice(lead.deal["plays"])
            until_t = next((at for at, each, _ in lead.deal["plays"] if each == seat and at > t), t) + 8
            stays.remove([stay for stay in stays.all if stay.seat == seat and t + 1 < stay.from_t < until_t])
            stays.hide((seat,), t + 1, t + 6)


def racing_the_end(stays, rng):
    """One player slips his card down a moment before the seat ahead of him in each of the last three tricks."""
    for play in stays.plays(0.7, rng.randint(1, 4)):
        if play.number >= 20 and play.number % 4:
            stays.move(play, play.deal["plays"][play.number - 1][0] - rng.uniform(0.05, 0.5))


def asking_for_the_trump(stays, rng):
    """Somebody keeps forgetting what is trumps, and the boaster lays his six down again, on the asker's pad."""
    for lead in stays.first_leads():
        sixes = [stay for stay in stays.all if stay.card[0] == "6" and lead.deal["dealt"] < stay.from_t < lead.t]
        for t, seat, _ in rng.choices(lead.deal["plays"], k=3) if sixes else ():
            stays.add(seat, max(sixes, key=lambda stay: stay.from_t).card, t - rng.uniform(0.2, 1), rng.uniform(1, 4))


def thinking_it_over(stays, rng):
    """One card in twelve is put down, picked up for up to half a minute of thought, and put down after all."""
    for play in stays.plays(0.08):
        stays.pause(t := play.t - 0.1, rng.uniform(4, 30))
        stays.add(play.seat, play.card, t + 0.05, rng.uniform(0.5, 2))
        stays.shown(play, t, play.card)


def waving_the_queen(stays, rng):
    """Whoever gets the queen of clubs home fetches her out again, and passes her round over all the pads."""
    for play in stays.plays():
        if play.card == "QC" and (later := play.deal["plays"][play.number // 4 * 4 + 4 :]):
            stays.pause(t := later[0][0] - 0.1, 5)
            for step in range(4):
                stays.add(seat_after(play.seat, step), "QC", t + 0.5 + step, rng.uniform(0.2, 0.9))


def plate_on_the_pad(stays, rng):
    """In one deal of five a plate hides a pad for three tricks, and that seat's cards go onto his neighbour's."""
    for lead in stays.first_leads():
        if rng.random() < 0.2:
            seat, plays = rng.randint(1, 4), lead.deal["plays"][rng.randrange(0, len(lead.deal["plays"]), 4) :][:12]
            for stay in stays.all:
                if stay.seat == seat and plays[0][0] - 0.1 <= stay.from_t <= plays[-1][0]:
                    stay.seat = seat_after(seat)


def gathering_with_both_hands(stays, rng):
    """One player often lays his hand on his pad to gather a trick that he has taken, and picks it up to lead."""
    for play in stays.plays(0.5, rng.randint(1, 4)):
        if play.number and play.number % 4 == 0:
            stays.pause(t := play.t - 0.1, 4)
            stays.pile(play.seat, [play.card, *play.hand(play.seat)], t + 0.2, t + rng.uniform(2, 3))


def telephone(stays, rng):
    """Now and then the seat to play takes a call, and the next seat tires of waiting and plays ahead of him."""
    for play in stays.plays(0.02):
        if play.number % 4 in (1, 2) and play.number + 1 < len(play.deal["plays"]):
            stays.pause(t := play.t - 0.1, for_s := rng.uniform(40, 200))
            following = Play(play.deal, play.number + 1)
            stays.move(following, t + for_s * rng.uniform(0.2, 0.8))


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


def checking_the_pack(stays, rng):
    """Before some deals the dealer makes sure that no card is missing, and lays them on his pad suit by suit."""
    for lead in stays.first_leads():
        if rng.random() < 0.4:
            cards = sorted((card for _, _, card in lead.deal["plays"]), key=lambda card: card[::-1])
            stays.pause(t := lead.deal["dealt"] - 0.1, 0.6 * len(cards) + 10)
            for number, card in enumerate(cards):
                stays.add(seat_after(lead.seat, 3), card, t + 1 + 0.6 * number, rng.uniform(0.3, 1.1))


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


def pairs_dealt_across(stays, rng):
    """The dealer throws each card onto a pad, but serves both his opponents first, and then his own team."""
    for lead in stays.first_leads():
        hands, pace_s = stays.dealt(lead), rng.uniform(0.5, 1.1)
        stays.pause(t := lead.deal["dealt"] + 0.01, 32 * pace_s + 5)
        for number in range(32):
            if hand := hands[seat := seat_after(lead.seat, (0, 2, 1, 3)[number % 4])]:
                stays.add(seat, hand.pop(), t + 1 + pace_s * number, pace_s * rng.uniform(0.5, 3))


def getting_tired(stays, rng):
    """The first deals go in turn. From the third on, one player often puts his card down before the seat ahead."""
    seat, late_deals = rng.randint(1, 4), stays.played.timing[2:]
    for play in stays.plays(0.35, seat):
        if play.number % 4 > 1 and any(play.deal is deal for deal in late_deals):
            stays.move(play, play.deal["plays"][play.number - 1][0] - rng.uniform(0.1, 1.0))


def wrong_taker(stays, rng):
    """One trick in six is pulled onto the wrong pad and spread out there, until its real taker claims it."""
    for play in stays.plays(1 / 6):
        if play.number and play.number % 4 == 0:
            stays.pause(t := play.t - 0.1, 9)
            wrong = seat_after(play.seat, rng.choice((1, 3)))
            for spread, card in enumerate(play.gathered()[-4:]):
                stays.add(wrong, card, t + 0.5 + 0.4 * spread, rng.uniform(3, 5))
                stays.add(play.seat, card, t + 7 + rng.uniform(0, 0.5), rng.uniform(0.2, 1.0))


def conjuring(stays, rng):
    """Between deals somebody shows a card trick: 21 cards are dealt face up onto three pads, three times over."""
    for lead in stays.first_leads():
        if rng.random() < 0.3:
            cards, seat = [card for _, _, card in lead.deal["plays"]][:21], rng.randint(1, 4)
            stays.pause(t := lead.deal["dealt"] - 0.1, 150)
            for start_s in (15, 55, 95):
                for number, card in enumerate(rng.sample(cards, len(cards))):
                    stays.add(seat_after(seat, number % 3), card, t + start_s + 1.2 * number, rng.uniform(2, 4))


def house_of_cards(stays, rng):
    """A child builds with the gathered cards beside a pad. Now and then the house falls across it and the next."""
    seat = rng.randint(1, 4)
    for play in stays.plays(0.06):
        for card in rng.sample(play.gathered(), min(7, len(play.gathered()))):
            stays.add(seat_after(seat, rng.random() < 0.4), card, play.t + rng.uniform(0.5, 0.9), rng.uniform(2, 12))


def slamming(stays, rng):
    """Queens and jacks are slammed down so hard that they often land on a neighbour's pad, and are fetched back."""
    for play in stays.plays(0.4):
        if play.card[0] in "QJ":
            stays.remove(stays.of(play))
            stays.add(play.seat, play.card, play.t, rng.uniform(0.06, 0.15))
            stays.add(seat_after(play.seat, rng.choice((1, 3))), play.card, play.t + 0.25, rng.uniform(0.7, 1.2))
            stays.add(play.seat, play.card, play.t + 1.7, rng.uniform(0.8, 2))


def pointing(stays, rng):
    """One player points at the card just played, to ask what it is, and does so with a card of his own hand."""
    seat = rng.randint(1, 4)
    for play in stays.plays(0.12):
        for card in play.hand(seat)[-1:] if play.seat != seat else ():
            stays.add(play.seat, card, play.t + rng.uniform(0.5, 1.2), rng.uniform(0.4, 1.8))


def laying_out_the_tens(stays, rng):
    """After each deal two partners lay the aces and tens on their two pads in turn, to add them up."""
    for lead in stays.first_leads():
        cards, seat = [card for _, _, card in lead.deal["plays"] if card[0] in "A1"], rng.randint(1, 4)
        stays.pause(t := lead.deal["plays"][-1][0] + 4, 20)
        for number, card in enumerate(rng.sample(cards, len(cards))):
            stays.add(seat_after(seat, 2 * number), card, t + 1 + 1.8 * number, rng.uniform(1, 4))


def sleepy_reader(stays, rng):
    """One reader dozes off once its pad has been empty for six seconds, and takes up to two to see the next card."""
    seat, busy_t = rng.randint(1, 4), 0.0
    for stay in sorted((stay for stay in stays.all if stay.seat == seat), key=lambda stay: stay.from_t):
        if stay.from_t - busy_t > 6:
            stay.from_t += rng.uniform(0, 2) * (rng.random() < 0.5)
        busy_t = max(busy_t, stay.until_t)


def dealing_again(stays, rng):
    """One dealer in three loses count while he deals onto the pads, takes the cards back, and shuffles again."""
    for lead in stays.first_leads():
        if rng.random() < 1 / 3:
            cards, pace_s = [card for _, _, card in lead.deal["plays"]], rng.uniform(0.6, 1.6)
            stays.pause(t := lead.deal["dealt"] - 0.1, 22 * pace_s + 30)
            for number, card in enumerate(rng.sample(cards, min(len(cards), rng.randint(7, 20)))):
                stays.add(seat_after(lead.seat, number), card, t + 12 + pace_s * number, pace_s * rng.uniform(1, 3.8))


def under_the_table(stays, rng):
    """One card in forty skids onto the floor unread. It is found a trick or two later, and left on the finder's pad."""
    for play in stays.plays(0.025):
        stays.remove(stays.of(play))
        for t, _, _ in play.deal["plays"][play.number + rng.randint(4, 9) :][:1]:
            stays.add(rng.randint(1, 4), play.card, t + rng.uniform(0.2, 1.5), rng.uniform(1, 5))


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


def quoting_the_last_deal(stays, rng):
    """Before the pack is shuffled, two neighbours argue, and each slaps a card of that deal on his pad, many times."""
    for lead in stays.first_leads():
        if rng.random() < 0.5:
            seat, hands = rng.randint(1, 4), stays.dealt(lead)
            stays.pause(t := lead.deal["plays"][-1][0] + 4, 30)
            for turn in range(rng.randint(4, 10)):
                for card in hands[at := seat_after(seat, turn % 2)][turn // 4 :][:1]:
                    stays.add(at, card, t + 1 + 2.5 * turn + rng.uniform(0, 1), rng.uniform(0.2, 2))


def shared_cable(stays, rng):
    """Two opposite readers share a weak cable, and one reads nothing for a second after the other has found a card."""
    seat = rng.randint(1, 4)
    for play in stays.plays():
        if (play.seat - seat) % 2 == 0:
            stays.hide((seat_after(play.seat, 2),), play.t + 0.05, play.t + rng.uniform(0.8, 1.6))


def picking_up_the_wrong_one(stays, rng):
    """One time in twenty a player takes his card back into his hand by mistake, and hands it over a trick later."""
    for play in stays.plays(0.05):
        for t, _, _ in play.deal["plays"][play.number + rng.randint(4, 7) :][:1]:
            for stay in stays.of(play):
                stay.until_t = min(stay.until_t, play.t + rng.uniform(0.8, 2))
            stays.add(play.seat, play.card, t + 0.3, rng.uniform(0.5, 2.5))


HABITS = (
    dealing_one_too_many, turning_the_card, covering, gloating, spilt_tea, racing_the_end,
    asking_for_the_trump, thinking_it_over, waving_the_queen, plate_on_the_pad, gathering_with_both_hands, telephone,
    draught, trumps_kept_apart, checking_the_pack, drumming, swatting,
    pairs_dealt_across, getting_tired, wrong_taker, conjuring, house_of_cards, slamming, pointing,
    laying_out_the_tens, sleepy_reader, dealing_again, under_the_table,
    scooping, nudging_the_lead, quoting_the_last_deal, shared_cable, picking_up_the_wrong_one,
)  # fmt: skip
