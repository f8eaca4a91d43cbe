"""How people put their cards down."""

from benchmarks.stays import Play
from kozel_engine import seat_after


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


def thinking_it_over(stays, rng):
    """One card in twelve is put down, picked up for up to half a minute of thought, and put down after all."""
    for play in stays.plays(0.08):
        stays.pause(t := play.t - 0.1, rng.uniform(4, 30))
        stays.add(play.seat, play.card, t + 0.05, rng.uniform(0.5, 2))
        stays.shown(play, t, play.card)


def telephone(stays, rng):
    """Now and then the seat to play takes a call, and the next seat tires of waiting and plays ahead of him."""
    for play in stays.plays(0.02):
        if play.number % 4 in (1, 2) and play.number + 1 < len(play.deal["plays"]):
            stays.pause(t := play.t - 0.1, for_s := rng.uniform(40, 200))
            following = Play(play.deal, play.number + 1)
            stays.move(following, t + for_s * rng.uniform(0.2, 0.8))


def getting_tired(stays, rng):
    """The first deals go in turn. From the third on, one player often puts his card down before the seat ahead."""
    seat, late_deals = rng.randint(1, 4), stays.played.timing[2:]
    for play in stays.plays(0.35, seat):
        if play.number % 4 > 1 and any(play.deal is deal for deal in late_deals):
            stays.move(play, play.deal["plays"][play.number - 1][0] - rng.uniform(0.1, 1.0))


def slamming(stays, rng):
    """Queens and jacks are slammed down so hard that they often land on a neighbour's pad, and are fetched back."""
    for play in stays.plays(0.4):
        if play.card[0] in "QJ":
            stays.remove(stays.of(play))
            stays.add(play.seat, play.card, play.t, rng.uniform(0.06, 0.15))
            stays.add(seat_after(play.seat, rng.choice((1, 3))), play.card, play.t + 0.25, rng.uniform(0.7, 1.2))
            stays.add(play.seat, play.card, play.t + 1.7, rng.uniform(0.8, 2))


def under_the_table(stays, rng):
    """One card in forty skids onto the floor unread. It is found a trick or two later, and left on the finder's pad."""
    for play in stays.plays(0.025):
        stays.remove(stays.of(play))
        for t, _, _ in play.deal["plays"][play.number + rng.randint(4, 9) :][:1]:
            stays.add(rng.randint(1, 4), play.card, t + rng.uniform(0.2, 1.5), rng.uniform(1, 5))


def two_at_a_time(stays, rng):
    """Whoever will take both of the last tricks lays down his two cards together, and so do the others in turn."""
    for lead in stays.first_leads():
        plays = lead.deal["plays"]
        if len(plays) == 32 and plays[24][1] == plays[28][1]:
            for number in range(28, 32):
                stays.remove(stays.of(play := Play(lead.deal, number)))
                stays.add(play.seat, play.card, t := plays[number - 4][0] + 0.1, max(0.5, plays[27][0] + 1.5 - t))
                stays.shown(play, t, play.card)


def tapping_afterwards(stays, rng):
    """In one trick of six all throw to the middle, remember the table, and touch their cards on their pads at once."""
    for play in stays.plays(1 / 6):
        if play.number % 4 == 3:
            stays.pause(t := play.t + 0.05, 4)
            for number in range(play.number - 3, play.number + 1):
                stays.remove(stays.of(each := Play(play.deal, number)))
                stays.add(each.seat, each.card, t + rng.uniform(1, 3), rng.uniform(0.2, 0.6))


def tapping_twice(stays, rng):
    """Everybody only touches his card on the pad, and half the time touches it there again later, to be sure."""
    for play in stays.plays():
        stays.remove(stays.of(play))
        stays.add(play.seat, play.card, play.t, rng.uniform(0.1, 0.3))
        if rng.random() < 0.5:
            stays.add(play.seat, play.card, play.t + rng.uniform(1, 5), rng.uniform(0.1, 0.3))


def showing_the_rest(stays, rng):
    """One player who can win no more lays his last three cards face up on his pad, and pushes one out each turn."""
    for lead in stays.first_leads():
        plays, seat = lead.deal["plays"], rng.randint(1, 4)
        if len(plays) == 32 and rng.random() < 0.5:
            t = plays[19][0] + 0.1
            for play in (Play(lead.deal, number) for number in range(20, 32) if plays[number][1] == seat):
                stays.remove(stays.of(play))
                stays.add(seat, play.card, at := t + rng.uniform(0, 0.5), max(0.3, play.t - at))
                stays.shown(play, t, play.card)


def changing_pace(stays, rng):
    """In each deal people think for ten to twenty seconds over every card of two tricks, and else play as usual."""
    for lead in stays.first_leads():
        first = 4 * rng.randrange(7)
        for number in range(max(1, first), min(first + 8, len(lead.deal["plays"]))):
            stays.pause(Play(lead.deal, number).t - 0.1, rng.uniform(10, 20))


def catching_up(stays, rng):
    """In half the deals one player forgets his pad for three tricks, and then touches those cards there in a row."""
    for lead in stays.first_leads():
        if rng.random() < 0.5 and len(plays := lead.deal["plays"]) == 32:
            seat, first = rng.randint(1, 4), 4 * rng.randrange(5)
            missed = [Play(lead.deal, number) for number in range(first, first + 12) if plays[number][1] == seat]
            stays.pause(t := plays[first + 12][0] - 0.1, 5)
            for number, play in enumerate(missed):
                stays.remove(stays.of(play))
                stays.add(seat, play.card, t + 1 + number, rng.uniform(0.2, 0.6))


def all_answer_at_once(stays, rng):
    """In one trick of four nobody waits for his turn, and the three answers land within half a second in any order."""
    for play in stays.plays(0.25):
        if play.number % 4 == 1 and play.deal["plays"][play.number + 2 :]:
            for number in range(play.number, play.number + 3):
                stays.move(Play(play.deal, number), play.t + rng.uniform(0, 0.5))


HABITS = (
    turning_the_card, covering, spilt_tea, racing_the_end, thinking_it_over, telephone, getting_tired, slamming,
    under_the_table, two_at_a_time, tapping_afterwards, tapping_twice, showing_the_rest, changing_pace, catching_up,
    all_answer_at_once,
)  # fmt: skip
