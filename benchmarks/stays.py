"""A simulated match as the stays of cards on pads, which are easy to add to, move and take away."""

from collections import defaultdict
from dataclasses import dataclass, replace

from kozel_table.messages.inputs import ReaderOut, Reading
from kozel_table.simulation import DECK, PACKS


@dataclass
class Stay:
    seat: int
    card: str
    from_t: float
    until_t: float


@dataclass(frozen=True)
class Play:
    deal: dict
    """The timing of its deal."""
    number: int
    """In its deal, from 0."""

    @property
    def t(self):
        """After all the pauses that have been put in so far."""
        return self.deal["plays"][self.number][0]

    @property
    def seat(self):
        return self.deal["plays"][self.number][1]

    @property
    def card(self):
        return self.deal["plays"][self.number][2]

    def hand(self, seat):
        """What that seat will play after this."""
        return [card for _, each, card in self.deal["plays"][self.number + 1 :] if each == seat]

    def gathered(self):
        return [card for _, _, card in self.deal["plays"][: self.number // 4 * 4]]


class Stays:
    def __init__(self, played, rng):
        self.played, self.rng, self.all, lying = played, rng, [], {}
        for given in played.inputs:
            now = {(given.seat, DECK[tag]) for tag in getattr(given, "tags", ()) if tag in DECK}
            for key in [key for key in lying if key[0] == given.seat and key not in now]:
                lying.pop(key).until_t = given.t
            for key in sorted(now - lying.keys()):
                self.all.append(lying.setdefault(key, Stay(*key, given.t, played.inputs[-1].t)))

    def plays(self, chance=1.0, seat=None):
        for deal in self.played.timing:
            for number, (_, each, _) in enumerate(deal["plays"]):
                if seat in (None, each) and self.rng.random() < chance:
                    yield Play(deal, number)

    def first_leads(self):
        return (play for play in self.plays() if play.number == 0)

    def of(self, play):
        """The stays of that card on its own pad, until two tricks later."""
        plays = play.deal["plays"]
        until_t = plays[play.number + 8][0] if play.number + 8 < len(plays) else plays[-1][0] + 3
        return [
            stay
            for stay in self.all
            if (stay.seat, stay.card) == (play.seat, play.card) and play.t - 0.1 <= stay.from_t < until_t
        ]

    def dealt(self, lead):
        """Each seat's cards, as far as it will play them, in the order in which they were dealt."""
        hands = {seat: [card for _, each, card in lead.deal["plays"] if each == seat] for seat in (1, 2, 3, 4)}
        return {seat: self.rng.sample(cards, len(cards)) for seat, cards in hands.items()}

    def add(self, seat, card, t, for_s):
        self.all.append(Stay(seat, card, t, t + for_s))

    def pile(self, seat, cards, t, until_t):
        """A reader sees none, one or two cards of a pile, and keeps changing its mind."""
        while t < until_t and cards:
            for_s = self.rng.uniform(0.1, 1.2)
            for card in self.rng.sample(cards, min(len(cards), self.rng.choice((0, 1, 1, 2)))):
                self.add(seat, card, t, for_s)
            t += for_s

    def pause(self, t, for_s):
        """Everything after that time happens later."""

        def later(when):
            return when + for_s * (when > t)

        for stay in self.all:
            stay.from_t, stay.until_t = later(stay.from_t), later(stay.until_t)
        for deal in self.played.timing:
            deal["dealt"] = later(deal["dealt"])
            for key in ("plays", "shown"):
                deal[key] = [(later(when), seat, card) for when, seat, card in deal[key]]
        inputs = tuple(replace(given, t=later(given.t)) for given in self.played.inputs)
        self.played = replace(self.played, inputs=inputs)

    def hide(self, seats, t, until_t):
        """Those pads read nothing meanwhile."""
        for stay in [each for each in self.all if each.seat in seats and each.from_t < until_t and each.until_t > t]:
            self.add(stay.seat, stay.card, until_t, stay.until_t - until_t)
            stay.until_t = t

    def remove(self, stays):
        for stay in stays:
            stay.until_t = stay.from_t

    def move(self, play, t):
        """The card is put down at that time instead, and gathered when it was."""
        for stay in self.of(play)[:1]:
            tapped = stay.until_t - stay.from_t < 0.6
            stay.from_t, stay.until_t = t, t + stay.until_t - stay.from_t if tapped else max(stay.until_t, t + 0.6)
        self.shown(play, min(t, play.t), play.card)

    def shown(self, play, t, card):
        """From then on everybody has seen the card."""
        play.deal["shown"].append((t, play.seat, card))

    def match(self):
        changes, counts, told = [], defaultdict(lambda: defaultdict(int)), {}
        for stay in self.all:
            if stay.until_t > stay.from_t:
                changes += [(stay.from_t, stay.seat, stay.card, 1), (stay.until_t, stay.seat, stay.card, -1)]
        for t, seat, card, change in sorted(changes):
            counts[seat][card] += change
            told[round(t, 3), seat] = tuple(PACKS[0][each] for each, count in counts[seat].items() if count > 0)
        outages = [given for given in self.played.inputs if isinstance(given, ReaderOut)]
        inputs = [*(Reading(t, seat, tags) for (t, seat), tags in told.items()), *outages]
        return replace(self.played, inputs=tuple(sorted(inputs, key=lambda given: given.t)))
