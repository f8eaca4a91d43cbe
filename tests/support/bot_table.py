"""A `Game` in virtual time with the bot in it, and people who deal, tap its row, and do as its lamps say."""

import json
import random

from kozel_engine import DealFacts, choose_play, legal_plays, play, referee
from kozel_table.lights.scene import PAIR_LAMPS, TimedGlance
from kozel_table.lights.signals import paint
from kozel_table.messages.inputs import SEATS, BotChose
from tests.support.table import Table


def dealt(rules, seed):
    pack = list(rules.pack)
    random.Random(seed).shuffle(pack)
    return {seat: pack[seat - 1 :: 4] for seat in SEATS}


class BotTable(Table):
    """`truth` is the deal as it lies on the table, and `rows` are the bot's cards, with None for an empty place."""

    def __init__(self, *bots, **rules):
        super().__init__(**rules)
        self.inputs, self.rows = [], {}
        for seat in bots:
            self.do("bot", seat=seat, level="gentle")

    def feed(self, given):
        self.inputs.append(given)
        return super().feed(given)

    def wait(self, s=0.0, ms=0):
        """Thinking takes no time."""
        until_t = self.t + s + ms / 1000
        while True:
            if puzzle := self.game.puzzle():
                cards = choose_play(puzzle.deal, puzzle.hand, puzzle.seed, level=puzzle.level)
                self.feed(BotChose(self.t, puzzle.seat, cards))
            if self.t >= until_t:
                return
            self.t = min(until_t, self.game.deadline() or until_t)
            super().wait()

    def bot(self, seat=None):
        return next(bot for bot in self.state["bots"] if seat in (None, bot["seat"]))

    @property
    def picture(self):
        return paint(TimedGlance(self.lights, self.lights.pairs))

    def lamp(self, seat):
        return self.picture.seats[seat - 1].rhythm.name.lower()

    @property
    def counted(self):
        return sum(self.picture.board[lamp].rhythm.name == "STEADY" for lamp in PAIR_LAMPS)

    def deal_cards(self, seed, leader=1, *, tap=True):
        self.wait(20)
        self.hands = dealt(self.rules, seed)
        self.truth = referee(self.rules, DealFacts(leader))
        self.rows = {bot["seat"]: list(self.hands[bot["seat"]]) for bot in self.state["bots"]}
        self.events.clear()
        self.states.clear()
        for seat, row in self.rows.items() if tap else ():
            self.tap(seat, row)

    def tap(self, seat, cards, then_s=3.0):
        for card in filter(None, cards):
            self.seat(seat).taps(card, ms=500)
            self.wait(1.0)
        self.wait(then_s)

    def place_shown(self, seat):
        for _ in range(8):
            if self.lamp(seat) == "steady":
                return self.counted
            self.wait(0.5)
        raise AssertionError(f"no place is shown: {self.bot(seat)}")

    def turn_card(self, seat, place, *, read=True):
        card, self.rows[seat][place - 1] = self.rows[seat][place - 1], None
        assert card, f"place {place} is empty"
        if read:
            self.seat(seat).lays(card)
        return card

    def next_play(self):
        seat = self.truth.turn
        if seat in self.rows:
            cards = []
            while not cards or (self.lamp(seat) == "steady" and not self._is_whole(cards)):
                place = self.place_shown(seat)
                self.wait(1.0)
                cards.append(self.turn_card(seat, place))
                self.wait(0.3 if self.truth.tricks else 2.1)
            assert {*cards} in map(set, legal_plays(self.truth, self.hands[seat]))
        else:
            cards = random.Random(len(self.truth.tricks)).choice(legal_plays(self.truth, self.hands[seat]))
            for card in cards:
                self.seat(seat).lays(card)
                self.wait(0.3)
        self.played(*cards)

    def _is_whole(self, cards):
        plays = self.truth.tricks[-1].plays if self.truth.tricks else ()
        return len(plays) in (1, 2, 3) and len(cards) == len(plays[0])

    def played(self, *cards):
        self.truth = play(self.truth, cards)
        self.wait(1.7)
        if len(self.truth.tricks[-1].plays) == 4 or self.truth.end != "open":
            self.gather()

    def play_until(self, seat, trick):
        """Until it is the seat's turn in that trick."""
        while (self.truth.turn, 1 + sum(len(each.plays) == 4 for each in self.truth.tricks)) != (seat, trick):
            self.next_play()

    def play_out(self):
        while self.truth.end == "open":
            self.assert_rows_are_secret()
            self.next_play()
        self.wait(10)

    def assert_rows_are_secret(self, but=()):
        said = json.dumps([self.events, [_deal_under_way(state) for state in self.states]])
        assert not [card for row in self.rows.values() for card in row if f'"{card}"' in said and card not in but]

    def assert_scored_as_played(self):
        truth = self.truth.to_json()
        assert [self.deal[key] for key in ("tricks", "end", "sure")] == [truth["tricks"], truth["end"], True]
        assert all(offence.get("waived") for offence in self.deal["offences"])


def _deal_under_way(state):
    deals = [deal for deal in state["deals"] if deal["end"] == "open"]
    return state | {"rules": None, "deals": deals, "questions": None}
