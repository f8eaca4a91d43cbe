"""A `Game` in virtual time, with hands to lay cards on its pads."""

import json
from unittest import mock

from kozel_engine import DealFacts, Rules, TrickFacts, seat_after
from kozel_table.game import Game
from kozel_table.messages.inputs import CARD_CONTROLS, SEATS, ReaderOut, Reading, Request
from kozel_table.messages.parser import parse_command
from kozel_table.messages.replies import Refusal
from kozel_table.reading import Habits
from kozel_table.simulation import PACKS
from kozel_table.storage import checkpoint

TAGS = PACKS[0] | {verb: f"04C0FFEE00000{number}" for number, verb in enumerate(CARD_CONTROLS)}
DECK = {tag: face for face, tag in TAGS.items()}

CLEAN = (
    "1: AH 10H 7H 8H",
    "1: AS 10S 7S 8S",
    "1: 7D AD 8D 9D",
    "2: AC 8C 9C 10C",
    "2: KH 9H JD JH",
    "1: KS 9S JS JC",
    "4: KD 10D QD QH",
    "3: QC QS 7C KC",
)
"""A deal with no offence and no catch. Team A takes 80 points, for one pair."""
REVOKED = ("1: AH 10H 7H 8S", "1: AS 10S 7S 8H", *CLEAN[2:])
"""Seat 4 throws a spade on hearts, then a heart on spades. Only the first is proven, by the second."""
UNSETTLED = ("1: 7D AD 8D 9D", "2: 10H AH 7H 8H", "3: AS 10S 7S 8S", "3: 8C 9C 10C AC", "2: KH 9H JD JH", *CLEAN[5:])
"""Its pairs are open until the last trick."""
CAUGHT = (*CLEAN[:3], "2: QC 7C")
"""Seat 3 catches the queen of seat 2, who had no right to lead her, though nothing has shown that."""


def passed_on(lines, seats=1):
    """The same deal, played by the seats further clockwise."""
    return [f"{seat_after(int(line[0]), seats)}{line[1:]}" for line in lines]


def facts_of(lines):
    """Of single cards, with _ for one that was not seen."""
    plays = [tuple((None if card == "_" else card,) for card in line.split()[1:]) for line in lines]
    tricks = tuple(TrickFacts(int(line[0]), cards) for line, cards in zip(lines, plays, strict=True))
    return DealFacts(tricks[0].leader, tricks=tricks)


def turns_of(lines):
    """The seat and the card of each play."""
    tricks = facts_of(lines).tricks
    return [(seat_after(each.leader, place), card) for each in tricks for place, (card,) in enumerate(each.plays)]


def hands_of(lines):
    tricks = facts_of(lines).tricks
    return {seat: [each.plays[(seat - each.leader) % 4][0] for each in tricks] for seat in SEATS}


def event_json(event):
    """Of an event that has not been published, and so has no `seq`."""
    return {key: value for key, value in event.to_json().items() if key != "seq"}


def known_family():
    """For ten minutes they have laid every card on its pad, and kept their hands off them."""
    habits = Habits(answer_s=1.5)
    for seat in habits.seats:
        seat.note_time(600)
        seat.note_deal(0, [], 24)
    return habits


def seated(strangers):
    """A daemon that starts within this knows its players already, unless they are strangers."""
    return mock.patch("kozel_table.game.game.Habits", Habits if strangers else known_family)


class Seat:
    def __init__(self, table, number):
        self.table, self.number, self.cards = table, number, []

    def shows(self, *cards):
        self.cards = list(cards)
        self.table.feed(Reading(self.table.t, self.number, tuple(TAGS.get(card, card) for card in cards)))

    def lays(self, card):
        self.shows(*self.cards, card)

    def lifts(self, card):
        self.shows(*(other for other in self.cards if other != card))

    def taps(self, card, ms=200):
        self.lays(card)
        self.table.wait(ms=ms)
        self.lifts(card)

    def reader_loses_it(self, ms):
        cards = self.cards
        self.shows()
        self.table.wait(ms=ms)
        self.shows(*cards)

    def reader_fails(self):
        self.table.feed(ReaderOut(self.table.t, self.number))


class Table:
    def __init__(self, preset="classic", scanned=False, strangers=False, **switches):
        self.rules, self.scanned = Rules.from_preset(preset, **switches), scanned
        self.game = Game(DECK, self.rules, scanned=scanned, seed="test", habits=None if strangers else known_family())
        self.t = 10.0
        self.events, self.states, self.saves = [], [], []
        self._seats = {number: Seat(self, number) for number in SEATS}

    def seat(self, number):
        return self._seats[number]

    def _note(self, step):
        self.events += map(event_json, step.events)
        self.states += [self.state] * step.changed
        self.saves += filter(None, [step.save])
        return step

    def feed(self, given):
        return self._note(self.game.feed(given))

    def wait(self, s=0.0, ms=0):
        self.t += s + ms / 1000
        self._note(self.game.advance(self.t))

    def gather(self):
        for seat in self._seats.values():
            seat.shows()
        self.wait(1.5)

    def play(self, *lines, pace_s=1.5):
        """Tricks as a record writes them, with _ for a card that no reader sees. Each whole one is gathered."""
        for line in lines:
            leader, *plays = line.replace(":", " ").split()
            for position, cards in enumerate(plays):
                for card in cards.split("+"):
                    if card != "_":
                        self.seat(seat_after(int(leader), position)).lays(card)
                    self.wait(0.4 if "+" in cards else 0)
                self.wait(pace_s)
            if len(plays) == 4:
                self.gather()

    def tap(self, turns, ms=450, pace_s=1.5):
        for seat, card in turns:
            self.seat(seat).taps(card, ms=ms)
            self.wait(pace_s)

    def scan(self, lines):
        """Each seat taps the cards that it will play in this deal."""
        self.tap([(seat, card) for seat, hand in hands_of(lines).items() for card in hand], ms=400, pace_s=0.2)
        self.wait(8)

    def play_deal(self, lines):
        self.play(*lines)
        self.gather()
        self.wait(30)

    def ask(self, verb, id=None, **args):
        try:
            command = parse_command(verb, args).command
        except Refusal as refusal:
            return refusal.reply
        return self.feed(Request(self.t, command, id)).reply

    def do(self, verb, **args):
        reply = self.ask(verb, **args)
        assert reply.ok, reply.error
        self.wait(1.5)

    def power_cut(self, off_s=1.0):
        """Only what was saved survives, as JSON. The readers then report whatever lies on the pads."""
        last = self.saves[-1]
        inputs = [each for save in self.saves for each in save.inputs if each.t >= last.memory.since_t]
        saved = checkpoint.load(json.loads(json.dumps(checkpoint.dump(last.memory))))
        self.game = Game.restore(saved, inputs, DECK, self.rules, scanned=self.scanned, seed="again")
        self.t += off_s
        for seat in self._seats.values():
            seat.reader_fails()
        self.wait(ms=50)
        for seat in self._seats.values():
            seat.shows(*seat.cards)

    @property
    def state(self):
        return self.game.state().to_json()

    @property
    def deal(self):
        return self.state["deals"][-1]

    @property
    def trick(self):
        return [card for cards in self.deal["tricks"][-1]["plays"] for card in cards]

    @property
    def lines(self):
        return tuple(
            f"{trick['leader']}: " + " ".join("+".join(card or "_" for card in cards) for cards in trick["plays"])
            for trick in self.deal["tricks"]
        )

    @property
    def score(self):
        return (self.state["pairs"]["A"], self.state["pairs"]["B"])

    @property
    def lights(self):
        return self.game.glance()

    def told(self, kind):
        return [event for event in self.events if event["type"] == kind]

    def times_played(self, card):
        return sum(card in event["cards"] for event in self.told("play"))

    def ever_named(self, card):
        return f'"{card}"' in json.dumps([self.events, [state | {"rules": None} for state in self.states]])
