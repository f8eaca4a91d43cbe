"""What people do with the pack and the sixes."""

from itertools import cycle

from kozel_engine import Rules, seat_after


def toying_with_a_six(stays, rng):
    """One player toys with a spare six while he waits, and now and then it crosses his pad."""
    seat, six = rng.randint(1, 4), "6" + rng.choice("CSHD")
    for play in stays.plays(0.15):
        stays.add(seat, six, play.t + rng.uniform(0, 2), rng.uniform(0.1, 2))


def next_pack_ready(stays, rng):
    """A second pack is shuffled and put ready on a pad during the last tricks."""
    for play in stays.plays(0.5):
        if play.number == 24:
            stays.pile(rng.randint(1, 4), rng.sample(Rules().pack, 3), play.t, play.t + rng.uniform(5, 20))


def dealing_in_twos(stays, rng):
    """Cards are dealt onto the pads two at a time, anticlockwise."""
    for play in stays.first_leads():
        hands, t = stays.dealt(play), play.deal["dealt"]
        step_s = (play.t - 2 - t) / 16
        for number in range(16):
            seat = -number % 4 + 1
            for card in hands[seat][number // 4 * 2 :][:2]:
                stays.add(seat, card, t + number * step_s + rng.uniform(0, 0.1), rng.uniform(0.2, 1.5))


def picking_up_each_card(stays, rng):
    """Each dealt card lies on its pad for a moment and is picked up, until just before the first lead."""
    for play in stays.first_leads():
        hands, t = stays.dealt(play), play.deal["dealt"]
        step_s = (play.t - 2 - t) / 32
        for number in range(32):
            seat = seat_after(play.seat, number)
            for card in hands[seat][number // 4 :][:1]:
                stays.add(seat, card, t + (number + rng.uniform(0, 0.4)) * step_s, rng.uniform(1, 3) * step_s)


def cutting_on_a_pad(stays, rng):
    """The dealer riffles the pack on his pad, and his neighbour cuts it on his own."""
    for play in stays.first_leads():
        t, dealer, pack = play.deal["dealt"] - 5, seat_after(play.seat, 3), rng.sample(Rules().pack, 14)
        for number, card in enumerate(pack[:12]):
            stays.add(dealer, card, t + number * 0.15, rng.uniform(0.05, 0.3))
        for number, card in enumerate(pack[12:]):
            stays.add(seat_after(dealer, 3), card, t + 2.5 + number, rng.uniform(0.8, 1.5))


def six_as_a_marker(stays, rng):
    """The boaster leaves his six on his pad for the whole deal, to remind everybody of the trump."""
    sixes = [each for each in stays.all if each.card[0] == "6"]
    for play in stays.first_leads():
        if shown := [each for each in sixes if play.deal["dealt"] < each.from_t < play.t]:
            max(shown, key=lambda each: each.from_t).until_t = play.deal["plays"][-1][0] + 2


def scoring_with_sixes(stays, rng):
    """After each deal somebody moves the scoring sixes, as of old, and they pass over his pad."""
    seat = rng.randint(1, 4)
    for play in stays.plays():
        if play.number == len(play.deal["plays"]) - 1:
            t = play.t + rng.uniform(4, 9)
            for suit in rng.sample("CSHD", 2):
                stays.add(seat, "6" + suit, t + rng.uniform(0, 0.5), rng.uniform(0.5, 2))


def bottom_card(stays, rng):
    """The dealer carries the pack round the table, and each pad sees its bottom card again and again."""
    for lead in stays.first_leads():
        card, t = rng.choice(Rules().pack), lead.deal["dealt"]
        step_s = (lead.t - 3 - t) / 32
        for number in range(32):
            if rng.random() < 0.7:
                stays.add(seat_after(lead.seat, number), card, t + number * step_s, rng.uniform(0.2, 0.8) * step_s)


def dealing_backwards(stays, rng):
    """The cards are dealt slowly onto the pads against the clock, and each is picked up before the next comes."""
    for lead in stays.first_leads():
        hands, pace_s = stays.dealt(lead), rng.uniform(0.6, 1.3)
        stays.pause(t := lead.deal["dealt"] + 0.01, 32 * pace_s + 5)
        for number in range(32):
            if hand := hands[seat := seat_after(lead.seat, 3 * number)]:
                stays.add(seat, hand.pop(), t + 1 + pace_s * number, pace_s * rng.uniform(1, 3))


def drawing_for_luck(stays, rng):
    """Before half the deals everybody in turn draws a card, and lays it on his pad to see whose is the highest."""
    for lead in stays.first_leads():
        cards = [card for _, _, card in lead.deal["plays"]]
        if rng.random() < 0.5 and len(cards) >= 4:
            stays.pause(t := lead.deal["dealt"] - 0.1, 30)
            first = rng.randint(1, 4)
            for place, card in enumerate(rng.sample(cards, 4)):
                stays.add(seat_after(first, place), card, at := t + 2 + 2 * place + rng.random(), t + 13 - at)


def what_if(stays, rng):
    """After some deals a player shows how it should have gone, and lays a few of its cards on anybody's pad."""
    for lead in stays.first_leads():
        if rng.random() < 0.4 and len(plays := lead.deal["plays"]) >= 12:
            cards = rng.sample([card for _, _, card in plays], rng.choice((4, 8)))
            stays.pause(t := plays[-1][0] + 4, 25)
            for number, card in enumerate(cards):
                stays.add(seat_after(lead.seat, number), card, t + 3 + 2.2 * number, rng.uniform(1.5, 6))


def patience(stays, rng):
    """While the others are away between deals, one player lays out a patience that reaches over two pads."""
    for lead in stays.first_leads():
        if rng.random() < 0.3:
            cards, seat = [card for _, _, card in lead.deal["plays"]], rng.randint(1, 4)
            stays.pause(t := lead.deal["dealt"] - 0.1, 200)
            for move in range(40):
                pad = seat_after(seat, rng.random() < 0.4)
                stays.add(pad, rng.choice(cards), t + 15 + 4 * move + rng.uniform(0, 3), rng.uniform(1, 9))


def washing(stays, rng):
    """The pack is shuffled by smearing it face down all over the table."""
    for lead in stays.first_leads():
        stays.pause(t := lead.deal["plays"][-1][0] + 4, 20)
        for _ in range(rng.randint(25, 60)):
            seat, card = rng.randint(1, 4), rng.choice(Rules().pack)
            stays.add(seat, card, t + rng.uniform(1, 19), rng.lognormvariate(-0.7, 0.9))


def checking_the_pack(stays, rng):
    """Before some deals the dealer makes sure that no card is missing, and lays them on his pad suit by suit."""
    for lead in stays.first_leads():
        if rng.random() < 0.4:
            cards = sorted((card for _, _, card in lead.deal["plays"]), key=lambda card: card[::-1])
            stays.pause(t := lead.deal["dealt"] - 0.1, 0.6 * len(cards) + 10)
            for number, card in enumerate(cards):
                stays.add(seat_after(lead.seat, 3), card, t + 1 + 0.6 * number, rng.uniform(0.3, 1.1))


def conjuring(stays, rng):
    """Between deals somebody shows a card trick: 21 cards are dealt face up onto three pads, three times over."""
    for lead in stays.first_leads():
        if rng.random() < 0.3:
            cards, seat = [card for _, _, card in lead.deal["plays"]][:21], rng.randint(1, 4)
            stays.pause(t := lead.deal["dealt"] - 0.1, 150)
            for start_s in (15, 55, 95):
                for number, card in enumerate(rng.sample(cards, len(cards))):
                    stays.add(seat_after(seat, number % 3), card, t + start_s + 1.2 * number, rng.uniform(2, 4))


def dealing_again(stays, rng):
    """One dealer in three loses count while he deals onto the pads, takes the cards back, and shuffles again."""
    for lead in stays.first_leads():
        if rng.random() < 1 / 3:
            cards, pace_s = [card for _, _, card in lead.deal["plays"]], rng.uniform(0.6, 1.6)
            stays.pause(t := lead.deal["dealt"] - 0.1, 22 * pace_s + 30)
            for number, card in enumerate(rng.sample(cards, min(len(cards), rng.randint(7, 20)))):
                stays.add(seat_after(lead.seat, number), card, t + 12 + pace_s * number, pace_s * rng.uniform(1, 3.8))


def slow_dealer(stays, rng):
    """Every other deal is dealt at the pace of play, and each card covers the one before it."""
    for lead, is_slow in zip(stays.first_leads(), cycle((False, True))):
        if is_slow:
            hands, pace_s = stays.dealt(lead), rng.uniform(1.2, 2)
            stays.pause(t := lead.deal["dealt"] + 0.01, 40 * pace_s + 8)
            for number in range(32):
                if hand := hands[seat := seat_after(lead.seat, number)]:
                    stays.add(seat, hand.pop(), t + 1 + pace_s * (number + rng.uniform(0, 0.5)), 5 * pace_s)


def talkative_dealer(stays, rng):
    """He deals onto the pads at no steady pace and stops to talk, and the readers often lose the piles."""
    for lead in stays.first_leads():
        hands, waits_s = stays.dealt(lead), [rng.choice((0.7, 1, 1.5, 2, 3, 7)) for _ in range(32)]
        stays.pause(t := lead.deal["dealt"] + 0.01, sum(waits_s) + 12)
        for number, wait_s in enumerate(waits_s):
            t += wait_s
            if hand := hands[seat := seat_after(lead.seat, number)]:
                stays.add(seat, hand.pop(), t, rng.uniform(0.5, 9))


HABITS = (
    toying_with_a_six, next_pack_ready, dealing_in_twos, picking_up_each_card, cutting_on_a_pad, six_as_a_marker,
    scoring_with_sixes, bottom_card, dealing_backwards, drawing_for_luck, what_if, patience, washing, checking_the_pack,
    conjuring, dealing_again, slow_dealer, talkative_dealer,
)  # fmt: skip
