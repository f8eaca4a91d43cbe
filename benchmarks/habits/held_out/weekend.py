"""Ways of a long weekend, when people are tired, hungry or superstitious."""

from benchmarks.stays import Play
from kozel_engine import seat_after


def dealer_leads_by_mistake(stays, rng):
    """In one deal of three the dealer leads and is answered, and both cards go back before the right seat begins."""
    for lead in stays.first_leads():
        hands, dealer = stays.dealt(lead), seat_after(lead.seat, 3)
        if rng.random() < 1 / 3 and hands[dealer]:
            stays.pause(t := lead.t - 0.1, 14)
            for at, seat in ((t + 1, dealer), (t + rng.uniform(2.5, 4), lead.seat)):
                stays.add(seat, hands[seat][0], at, t + rng.uniform(6, 9) - at)
                stays.shown(lead, at, hands[seat][0])


def supper_after_a_trick(stays, rng):
    """Some deals stop early on for supper, and the won cards are moved from pad to pad to make room for the plates."""
    for play in stays.plays(0.2):
        if play.number in (4, 8):
            stays.pause(t := play.t - 0.1, for_s := rng.uniform(300, 1200))
            for _ in range(4):
                at = t + rng.uniform(10, for_s - 20)
                stays.pile(rng.randint(1, 4), play.gathered(), at, at + rng.uniform(2, 8))


def turning_the_trick_over(stays, rng):
    """The taker turns each card of the trick face down on its own pad, the last first, and then gathers them."""
    for play in stays.plays():
        if play.number % 4 == 3 and play.deal["plays"][play.number + 1 :]:
            stays.pause(t := play.t + 0.4, 6)
            for back in range(4):
                own, at = Play(play.deal, play.number - back), t + 0.2 + back
                for stay in stays.of(own):
                    stay.until_t = min(stay.until_t, at)
                stays.add(own.seat, own.card, at := at + rng.uniform(0.4, 1.2), t + 5.2 + rng.uniform(0, 0.4) - at)


def shamok_for_luck(stays, rng):
    """Whoever holds the seven of clubs often touches his pad with it when a queen is played, and keeps it."""
    for play in stays.plays(0.6):
        holder = next((seat for seat in (1, 2, 3, 4) if "7C" in play.hand(seat)), None)
        if play.card[0] == "Q" and holder:
            stays.pause(t := play.t + 0.2, 2)
            stays.add(holder, "7C", t + rng.uniform(0.3, 1.2), rng.uniform(0.1, 0.3))


def talking_over_the_last_trick(stays, rng):
    """The last trick lies on the pads through a long talk, until the next dealer picks its cards up one by one."""
    for deal in stays.played.timing:
        stays.pause(over_t := deal["plays"][-1][0] + 0.5, for_s := rng.uniform(30, 240))
        for t, seat, card in deal["plays"][-4:]:
            stays.add(seat, card, t, over_t + for_s - rng.uniform(0, 6) - t)


def tired_by_midnight(stays, rng):
    """From the third deal on, one card in ten misses its pad and another is slid across both neighbours' first."""
    for play in stays.plays(0.2):
        if play.deal["dealt"] < stays.played.timing[:3][-1]["dealt"]:
            continue
        if rng.random() < 0.5:
            stays.remove(stays.of(play))
        else:
            for way, before_s in ((1, 1.1), (3, 0.5)):
                stays.add(seat_after(play.seat, way), play.card, play.t - before_s, rng.uniform(0.1, 0.4))
            stays.shown(play, play.t - 1.1, play.card)


HABITS = (
    dealer_leads_by_mistake, supper_after_a_trick, turning_the_trick_over, shamok_for_luck,
    talking_over_the_last_trick, tired_by_midnight,
)  # fmt: skip
