"""Habits that the simulator lacks. Each changes the stays of a simulated match, and leaves its truth as it was."""

from dataclasses import replace

from benchmarks.held_out_habits import HELD_OUT
from benchmarks.stays import Play
from kozel_engine import Rules, seat_after


def grandpa(stays, rng):
    """One seat's cards miss its pad a third of the time."""
    for play in stays.plays(0.33, seat=rng.randint(1, 4)):
        stays.remove(stays.of(play))


def dead_tags(stays, rng):
    """Two stickers have died."""
    dead = rng.sample(Rules().pack, 2)
    stays.remove([stay for stay in stays.all if stay.card in dead])


def wrong_pad(stays, rng):
    """One card in thirty lands on a neighbour's pad."""
    for play in stays.plays(0.033):
        pad = seat_after(play.seat, rng.choice((1, 3)))
        for stay in stays.of(play):
            stay.seat = pad


def close_pads(stays, rng):
    """A neighbour's reader sees half of one seat's cards for as long as they lie."""
    seat = rng.randint(1, 4)
    for play in stays.plays(0.5, seat):
        for stay in stays.of(play):
            stays.add(seat_after(seat), play.card, stay.from_t + rng.uniform(-0.03, 0.3), stay.until_t - stay.from_t)


def last_trick_at_once(stays, rng):
    """Everybody throws down his last card together."""
    for play in stays.plays():
        if play.number > 28:
            stays.move(play, play.deal["plays"][28][0] + rng.uniform(-0.2, 0.6))


def banks_on_pads(stays, rng):
    """One player keeps all the gathered tricks on his pad."""
    seat = rng.randint(1, 4)
    for play in stays.plays():
        plays = play.deal["plays"]
        if play.number % 4 == 0 and play.number:
            stays.pile(seat, play.gathered()[-8:], play.t, plays[min(play.number + 4, len(plays) - 1)][0])


def sorting(stays, rng):
    """Hands are sorted low over the pads, until the first lead and a little after."""
    for play in stays.first_leads():
        for seat in (1, 2, 3, 4):
            for card in play.hand(seat):
                if rng.random() < 0.5:
                    stays.add(seat, card, play.t + rng.uniform(-8, 1), rng.uniform(0.1, 1.2))


def ready_early(stays, rng):
    """One player holds the card that he means to play over his pad before his turn."""
    for play in stays.plays(0.5, rng.randint(1, 4)):
        stays.add(play.seat, play.card, play.t - rng.uniform(1.5, 5), rng.uniform(0.3, 1.2))


def knocking(stays, rng):
    """Two players knock each card on the pad two or three times and toss it to the middle."""
    for seat in rng.sample((1, 2, 3, 4), 2):
        for play in stays.plays(seat=seat):
            stays.remove(stays.of(play))
            for knock in range(rng.choice((2, 3))):
                stays.add(seat, play.card, play.t + 0.02 + 0.3 * knock, rng.uniform(0.06, 0.16))


def slow_reader(stays, rng):
    """One reader reports everything a second and a half late."""
    seat = rng.randint(1, 4)
    for stay in stays.all:
        if stay.seat == seat:
            stay.from_t, stay.until_t = stay.from_t + 1.5, stay.until_t + 1.5


def child(stays, rng):
    """A child puts gathered cards on any pad."""
    for play in stays.plays(0.25):
        if play.gathered():
            stays.add(rng.randint(1, 4), rng.choice(play.gathered()), play.t + rng.uniform(0, 2), rng.uniform(0.5, 6))


def impatient(stays, rng):
    """One player often plays before the seat ahead of him."""
    for play in stays.plays(0.4, rng.randint(1, 4)):
        plays = play.deal["plays"]
        if play.number % 4 > 1:
            stays.move(play, rng.uniform(plays[play.number - 2][0], plays[play.number - 1][0]))


def cup_on_pad(stays, rng):
    """In one deal of three, a cup stands on somebody's pad for two tricks."""
    for play in stays.plays(0.33):
        if play.number == 0:
            seat, trick = rng.randint(1, 4), rng.randrange(7)
            for hidden in stays.plays(seat=seat):
                if hidden.deal is play.deal and hidden.number // 4 in (trick, trick + 1):
                    stays.remove(stays.of(hidden))


def squaring(stays, rng):
    """One player keeps squaring his hand by tapping its edge on his pad."""
    seat = rng.randint(1, 4)
    for play in stays.plays(0.3):
        hand, t = play.hand(seat), play.t + rng.uniform(0.3, 1)
        for knock in range(2):
            for card in rng.sample(hand, min(len(hand), 2)):
                stays.add(seat, card, t + 0.35 * knock, rng.uniform(0.05, 0.15))


def last_card_down(stays, rng):
    """Two players lay their last card face down on the pad, and turn it over when their turn comes."""
    for seat in rng.sample((1, 2, 3, 4), 2):
        for play in stays.plays(seat=seat):
            if play.number >= 28 and (t := play.deal["plays"][27][0] + rng.uniform(0.8, 1.5)) < play.t - 0.6:
                stays.add(seat, play.card, t, play.t - 0.5 - t)


def second_look(stays, rng):
    """One card in eight is picked up by its neighbour to be looked at, over his own pad, and put back."""
    for play in stays.plays(0.125):
        for stay in stays.of(play)[:1]:
            if (until_t := stay.until_t) > play.t + 3.5:
                stay.until_t = play.t + 1
                stays.add(seat_after(play.seat), play.card, play.t + 1.3, rng.uniform(0.3, 1.2))
                stays.add(play.seat, play.card, play.t + 3, until_t - play.t - 3)


def onto_the_lead(stays, rng):
    """Answers touch their own pad, and are then put beside the lead, on the leader's."""
    for play in stays.plays():
        if play.number % 4:
            trick = play.deal["plays"][play.number // 4 * 4 :][:4]
            stays.remove(stays.of(play))
            stays.add(play.seat, play.card, play.t + 0.02, rng.uniform(0.15, 0.4))
            stays.add(trick[0][1], play.card, play.t + 0.7, max(0.3, trick[-1][0] + 0.6 - play.t))


def dithering(stays, rng):
    """One player often puts down two cards, and takes one of them back."""
    for play in stays.plays(0.25, rng.randint(1, 4)):
        if hand := play.hand(play.seat):
            stays.add(play.seat, card := rng.choice(hand), t := play.t + rng.uniform(-0.3, 0.3), rng.uniform(0.6, 1.5))
            stays.shown(play, t, card)


def sliding(stays, rng):
    """One player flicks his cards across his own pad and his partner's."""
    for play in stays.plays(seat=rng.randint(1, 4)):
        stays.remove(stays.of(play))
        stays.add(play.seat, play.card, play.t + 0.02, rng.uniform(0.06, 0.2))
        if rng.random() < 0.5:
            stays.add(seat_after(play.seat, 2), play.card, play.t + 0.4, rng.uniform(0.2, 2))


def own_pile(stays, rng):
    """Nobody gathers a trick: each player keeps the cards that he has played in a pile on his pad."""
    for play in stays.plays():
        plays = play.deal["plays"]
        own = [card for _, seat, card in plays[: play.number + 1] if seat == play.seat]
        until_t = next((t for t, seat, _ in plays[play.number + 1 :] if seat == play.seat), plays[-1][0] + 2)
        stays.pile(play.seat, own[-3:], play.t + 1, until_t)


def hands_left_lying(stays, rng):
    """One player leaves his hand on his pad, with the bottom card read, until his first turn."""
    seat = rng.randint(1, 4)
    for play in stays.plays(seat=seat):
        if play.number < 4 and (hand := play.hand(seat)):
            t = play.deal["plays"][0][0] - rng.uniform(4, 8)
            stays.add(seat, rng.choice(hand), t, play.t - 0.7 - t)


def helped(stays, rng):
    """A neighbour picks half of a child's cards out for him, and passes them over his own pad."""
    for play in stays.plays(0.5, rng.randint(1, 4)):
        stays.add(seat_after(play.seat, 3), play.card, play.t - rng.uniform(0.6, 1.2), rng.uniform(0.1, 0.4))


def loose_wire(stays, rng):
    """One reader goes blind for a second or two in every six, and reports no fault."""
    seat, phase_s, blind_s = rng.randint(1, 4), rng.uniform(0, 6), rng.uniform(1, 2)
    for stay in [each for each in stays.all if each.seat == seat]:
        t = stay.from_t - (stay.from_t - phase_s) % 6
        while t < stay.until_t:
            from_t = max(stay.from_t, t + blind_s)
            stays.add(seat, stay.card, from_t, min(stay.until_t, t + 6) - from_t)
            t += 6
        stays.remove([stay])


def read_when_swept(stays, rng):
    """One card in twelve falls beside its pad, and crosses it only as the trick is gathered."""
    for play in stays.plays(0.083):
        trick = play.deal["plays"][play.number // 4 * 4 :][:4]
        stays.remove(stays.of(play))
        stays.add(play.seat, play.card, trick[-1][0] + rng.uniform(0.6, 1.2), rng.uniform(0.06, 0.25))


def cat(stays, rng):
    """In one trick of eight, three cards are swept off the table, and put back on their pads in any order."""
    for play in stays.plays(0.125):
        trick = play.deal["plays"][play.number // 4 * 4 :][:4]
        if play.number % 4 == 2 and len(trick) == 4 and (room_s := trick[3][0] - play.t) > 1.2:
            for _, seat, card in trick[:3]:
                for stay in stays.of(replace(play, seat=seat, card=card, t=trick[0][0])):
                    stay.until_t = min(stay.until_t, play.t + 0.4)
                stays.add(seat, card, t := play.t + rng.uniform(0.7, 1) * room_s, trick[3][0] + 0.8 - t)


def sticky_reader(stays, rng):
    """One reader goes on reporting each card for two to six seconds after it has gone."""
    seat = rng.randint(1, 4)
    for stay in stays.all:
        stay.until_t += rng.uniform(2, 6) * (stay.seat == seat)


def counting_midway(stays, rng):
    """In half the deals somebody goes through the gathered cards over his pad, while play goes on."""
    for play in stays.plays(0.5):
        if play.number == 20:
            seat, card_s = rng.randint(1, 4), rng.uniform(0.4, 0.9)
            for number, card in enumerate(rng.sample(play.gathered(), 12)):
                stays.add(seat, card, play.t + number * card_s, rng.uniform(0.1, card_s))


def toying_with_a_six(stays, rng):
    """One player toys with a spare six while he waits, and now and then it crosses his pad."""
    seat, six = rng.randint(1, 4), "6" + rng.choice("CSHD")
    for play in stays.plays(0.15):
        stays.add(seat, six, play.t + rng.uniform(0, 2), rng.uniform(0.1, 2))


def bouncing(stays, rng):
    """A third of all cards are flung, and skid off their pads within a tenth of a second."""
    for play in stays.plays(0.33):
        stays.remove(stays.of(play))
        stays.add(play.seat, play.card, play.t + 0.02, rng.uniform(0.03, 0.1))


def passing_the_trick(stays, rng):
    """Each trick is put down on one pad for a moment, and then passed across to the partner's."""
    for play in stays.plays():
        if play.number % 4 == 3:
            cards, seat = [card for _, _, card in play.deal["plays"][play.number - 3 :][:4]], rng.randint(1, 4)
            stays.pile(seat, cards, play.t + 1, play.t + 2.2)
            stays.pile(seat_after(seat, 2), cards, play.t + 3, play.t + 4.5)


def next_pack_ready(stays, rng):
    """A second pack is shuffled and put ready on a pad during the last tricks."""
    for play in stays.plays(0.5):
        if play.number == 24:
            stays.pile(rng.randint(1, 4), rng.sample(Rules().pack, 3), play.t, play.t + rng.uniform(5, 20))


def waiting_on_the_pad(stays, rng):
    """One player often lays his next card face down on his pad before his turn, and turns it over there."""
    for play in stays.plays(0.3, rng.randint(1, 4)):
        if play.number % 4 > 1:
            t = rng.uniform(play.deal["plays"][play.number // 4 * 4][0], play.t)
            stays.add(play.seat, play.card, t, play.t + 0.2 - t)
            stays.shown(play, t, play.card)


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


def counting_each_trick(stays, rng):
    """The taker counts each trick over his pad, card by card, and then leads."""
    for play in stays.plays():
        if play.number % 4 == 0 and play.number:
            t = play.deal["plays"][play.number - 1][0] + 0.7
            step_s = (play.t - t) / 4
            for number, card in enumerate(play.gathered()[-4:]):
                stays.add(play.seat, card, t + number * step_s, rng.uniform(0.3, 0.9) * step_s)


def leafing(stays, rng):
    """Two players leaf through their hands over their pads before most plays."""
    for seat in rng.sample((1, 2, 3, 4), 2):
        for play in stays.plays(0.6, seat):
            hand = [*play.hand(seat), play.card]
            for number, card in enumerate(rng.sample(hand, min(len(hand), 3))):
                stays.add(seat, card, play.t - 0.6 - 0.5 * number, rng.uniform(0.1, 0.45))


def small_table(stays, rng):
    """Any lying card is now and then caught by either neighbour's reader."""
    for stay in list(stays.all):
        for side in (1, 3):
            if rng.random() < 0.25:
                t = rng.uniform(stay.from_t, min(stay.until_t, stay.from_t + 4))
                stays.add(seat_after(stay.seat, side), stay.card, t, min(stay.until_t - t, rng.uniform(0.1, 1)))


def stuck_together(stays, rng):
    """One card in fifteen has another stuck behind it, which is soon peeled off."""
    for play in stays.plays(0.067):
        if hand := play.hand(play.seat):
            stays.add(play.seat, card := rng.choice(hand), play.t + rng.uniform(0, 0.05), rng.uniform(1, 3))
            stays.shown(play, play.t, card)


def late_reads(stays, rng):
    """One card in six falls at the edge of its pad, and is read up to three seconds late."""
    for play in stays.plays(0.167):
        for stay in stays.of(play)[:1]:
            stay.from_t += rng.uniform(0.3, 3)
            stay.until_t = max(stay.until_t, stay.from_t + 0.3)


def dropping(stays, rng):
    """Now and then a card falls out of a hand onto a neighbour's pad, and is given back."""
    for play in stays.plays(0.04):
        if hand := play.hand(play.seat):
            t, card = play.t + rng.uniform(0.2, 1), rng.choice(hand)
            stays.add(seat_after(play.seat, rng.choice((1, 3))), card, t, rng.uniform(1, 3))
            stays.shown(play, t, card)


def pushed_aside(stays, rng):
    """Two players slide each card off the pad after a second, and it crosses the pad again as it is gathered."""
    for seat in rng.sample((1, 2, 3, 4), 2):
        for play in stays.plays(seat=seat):
            last_t = play.deal["plays"][play.number // 4 * 4 :][:4][-1][0]
            stays.remove(stays.of(play))
            stays.add(seat, play.card, play.t + 0.02, rng.uniform(0.7, 1.5))
            stays.add(seat, play.card, last_t + rng.uniform(1.2, 2), rng.uniform(0.1, 0.3))


def slapping(stays, rng):
    """One player slaps his cards down so hard that those on the other pads jump, and go unread for a while."""
    for play in stays.plays(seat=rng.randint(1, 4)):
        for stay in [each for each in stays.all if each.seat != play.seat and each.from_t < play.t < each.until_t]:
            back_t = play.t + rng.uniform(0.5, 2.5)
            stays.add(stay.seat, stay.card, back_t, stay.until_t - back_t)
            stay.until_t = play.t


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


def showing_the_winner(stays, rng):
    """The taker often picks his own card off the trick and slams it down again before he gathers it."""
    for play in stays.plays(0.5):
        if play.number % 4 == 0 and play.number:
            trick = play.deal["plays"][play.number - 4 : play.number]
            card, room_s = next(card for _, seat, card in trick if seat == play.seat), play.t - trick[3][0]
            stays.add(play.seat, card, trick[3][0] + room_s * rng.uniform(0.5, 0.7), room_s * 0.25)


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
        stays.hide((1, 2, 3, 4), t, back_t)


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


def tea_break(stays, rng):
    """In every deal play stops once, mostly between two tricks, and two to four hands wait on their pads."""
    for deal in stays.played.timing:
        number = rng.randrange(len(deal["plays"]) - 1)
        number = number if rng.random() < 0.3 or number < 3 else (number + 1) // 4 * 4 - 1
        play, for_s = Play(*deal["plays"][number], number, deal), rng.choice((30, 60, 150, 400))
        stays.pause(t := max(play.t, deal["plays"][number + 1][0] - 0.3), for_s)
        for seat in rng.sample((1, 2, 3, 4), rng.choice((2, 3, 4, 4))):
            hand, from_t, until_t = play.hand(seat), t + rng.uniform(1, 7), t + for_s - rng.uniform(1.5, 9)
            if hand and rng.random() < 0.3:
                stays.add(seat, rng.choice(hand), from_t, until_t - from_t)
            else:
                stays.pile(seat, hand, from_t, until_t)


def slow_to_start(stays, rng):
    """In half the deals people forget the pads until the first trick is over, or its first two cards."""
    for lead in stays.first_leads():
        if rng.random() < 0.5:
            for play in stays.plays():
                if play.deal is lead.deal and play.number < (4 if int(lead.t) % 2 else 2):
                    stays.remove(stays.of(play))


TUNED_ON = (
    grandpa, dead_tags, wrong_pad, close_pads, last_trick_at_once, banks_on_pads, sorting, ready_early, knocking,
    slow_reader, child, impatient, cup_on_pad, squaring, last_card_down, second_look, onto_the_lead, dithering, sliding,
    own_pile, hands_left_lying, helped, loose_wire, read_when_swept, cat, sticky_reader, counting_midway,
    toying_with_a_six, bouncing, passing_the_trick, next_pack_ready, waiting_on_the_pad, dealing_in_twos,
    picking_up_each_card, counting_each_trick, leafing, small_table, stuck_together, late_reads, dropping, pushed_aside,
    slapping, cutting_on_a_pad, six_as_a_marker, scoring_with_sixes, showing_the_winner, fanning, trembling, brownouts,
    reaching_across, counting_the_hand, sorting_again, bottom_card, tea_break, slow_to_start,
)  # fmt: skip
OTHER_HABITS = {habit.__name__.replace("_", "-"): habit for habit in (*TUNED_ON, *HELD_OUT)}
