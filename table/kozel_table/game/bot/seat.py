"""One seat that the bot holds: takes in its row, asks for its cards, and makes the best of people's slips.

A pad cannot tell a card that is turned face up from one that is tapped face down, and a play is published. So a card
counts at once only if it is the one that has just been asked for. Any other must lie there, or be played on.
"""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, replace

from kozel_engine import legal_plays, seat_after
from kozel_table.game.bot.follower import Follower
from kozel_table.game.bot.hand import FEWEST_FOR_A_RUN
from kozel_table.game.bot.pad import LYING_S, SETTLED_S, STALLED_S, Pad, Touch
from kozel_table.game.bot.values import Bot, Puzzle, Row
from kozel_table.game.scorer import Scorer
from kozel_table.messages.bots import BotStatus, BotView
from kozel_table.reading import cards_of

STEADY_S = 0.7
"""The deal must stand still so long before the bot acts on it, as a card may only have flashed by a pad."""
UNSURE_S = 2.5
"""The same after a lead that may have more cards, or that may be no lead."""
FRESH_S = 25.0
"""Later than this after a card was asked for, the pack may have been dealt again."""
_PUT_DOWN_S = 1.0
_GATHERING_S = 5.0
_EPSILON_S = 1e-6


@dataclass(frozen=True, slots=True)
class _Call:
    """A play that it has chosen."""

    cards: tuple[str, ...] = field(repr=False)
    t: float
    """When the next of them was asked for."""


@dataclass(frozen=True, slots=True)
class _Stray:
    """The last card on its pad that was neither played already nor taken as a play."""

    touch: Touch
    t: float
    """When it became a card that people might play on."""
    before: Collection[str] = field(repr=False)
    """The cards that had been played by then."""
    trick: int | None
    """Where it came in the seat's turn."""
    passed: bool
    """People had gone on without the seat by then."""


class BotSeat:
    def __init__(self, scorer: Scorer, seat: int, pads: Mapping[int, Pad]) -> None:
        self._scorer, self.seat, self._pads, self._pad = scorer, seat, pads, pads[seat]
        self._follower = Follower(scorer, seat, pads)
        self._hand = self._follower.hand()
        self._moved_t = self._played_t = scorer.t
        """When the deal last changed, and when it last grew."""
        self._call: _Call | None = None
        self._stray: _Stray | None = None
        self._stray_t: float | None = None
        """When the first such card came since its last play."""
        self._again = False

    @property
    def _bot(self) -> Bot:
        return self._scorer.bots[self.seat]

    def _keep(self, bot: Bot) -> None:
        if bot != self._bot:
            self._scorer.keep_bot(self.seat, bot)

    def _has_waited(self, since_t: float, wait_s: float) -> bool:
        return self._scorer.t + _EPSILON_S >= since_t + wait_s

    # What happens to it.

    def read(self, touches: Collection[Touch]) -> bool:
        """Takes the cards that have come to its pad, and returns whether any may be its own."""
        may_be = any(not self._hand.is_gone(touch.card) for touch in touches)
        for touch in touches:
            self._touched(touch)
        return may_be

    def read_elsewhere(self, touches: Collection[Touch]) -> None:
        """Whoever turns its card may put it on his own pad."""
        if (card := self._wanted()) and any(touch.card == card for touch in touches) and self._is_fresh():
            self._play(card, self._scorer.t)

    def lose_reader(self) -> None:
        self._stray = None

    def choose(self, cards: tuple[str, ...]) -> None:
        turn, row = self._hand.turn, self._hand.row
        if turn:
            if row:
                self._keep(replace(self._bot, row=replace(row, asked={**row.asked, turn.trick: cards})))
            self._follow()
            self._call = _Call(cards, self._scorer.t)

    def look(self) -> None:
        """Does all that the deal and the time now call for."""
        self._follow()
        self._watch_run()
        self._watch_stray()

    def deadline(self) -> float | None:
        times = [self._moved_t + STEADY_S, self._moved_t + UNSURE_S]
        if (quiet_t := self._pad.quiet_t()) is not None:
            times += [quiet_t + SETTLED_S, quiet_t + STALLED_S]
        if (answer_t := self._follower.deadline()) is not None:
            times.append(answer_t)
        if self._stray:
            times += [self._stray.touch.start_t + wait_s for wait_s in (_PUT_DOWN_S, LYING_S)]
        return min((t for t in times if t > self._scorer.t + _EPSILON_S), default=None)

    # What it wants.

    def puzzle(self) -> Puzzle | None:
        """The same deal and row give the same puzzle, so an undo or a power cut does not change its mind."""
        hand, turn = self._hand, self._hand.turn
        if not (turn and turn.lacking and hand.row and hand.is_known) or self._call or self._is_tapping():
            return None
        tricks, cards = turn.deal.tricks, (*turn.given, *hand.cards)
        may_grow = hand.position.rules.lead != "single" and bool(tricks) and len(tricks[-1].plays) == 1
        unsure = may_grow or (bool(tricks) and not self._scorer.deal.under_way())
        if not self._has_waited(self._moved_t, UNSURE_S if unsure else STEADY_S) or not legal_plays(turn.deal, cards):
            return None
        held = tuple(card for card in hand.row.cards if card and card in cards)
        return Puzzle(self.seat, turn.deal, held, round(hand.row.t * 1000) + turn.trick, self._bot.level)

    def view(self) -> BotView:
        hand, card = self._hand, self._wanted()
        due = bool(card or (hand.turn and hand.turn.lacking))
        view = BotView(self.seat, self._bot.level, "ready", hand.places, due=due)
        if not hand.is_known or self._is_tapping():
            run = [touch.card for touch in self._pad.run]
            afresh = len(run) > hand.size or any(each in hand.position.players for each in run[1:])
            places = tuple(range(1, hand.position.rules.hand_size + 1)) if afresh else hand.places
            tapped = len(run) if len(run) <= len(places) and (not hand.is_known or self._is_tapping()) else 0
            again = self._again or len(run) > len(places) or (hand.row is not None and not hand.is_known)
            place = next(iter(places[tapped:]), None)
            due = due and bool(hand.position.tricks)
            return replace(view, status="tap", places=places, place=place, tapped=tapped, again=again, due=due)
        wrong = any((e.played or e.card != card) and not hand.is_gone(e.card) for e in self._pad.lying())
        status: BotStatus = "wrong" if wrong else "play" if card else "thinking" if due else "ready"
        return replace(view, status=status, place=hand.place_of(card) if card else None)

    def has_new_tap(self) -> bool:
        """A card that is left on the pad and comes and goes does not count."""
        run = self._pad.run
        return len(run) > 1 and run[-1].start_t == self._scorer.t

    def _wanted(self) -> str | None:
        turn, call = self._hand.turn, self._call
        if not turn or not call or not (turn.lacking or {*turn.given} <= {*call.cards}):
            return None
        return next((card for card in call.cards if card not in turn.given), None)

    def _is_fresh(self) -> bool:
        """Before a deal's first card, the row may be tapped again at any moment."""
        call, begun = self._call, bool(self._hand.position.tricks)
        return call is not None and begun and not self._stray and not self._has_waited(call.t, FRESH_S)

    def _is_tapping(self) -> bool:
        """A trick that is swept across the pad is no tapping."""
        run = self._pad.run
        return len(run) > 4 or (len(run) >= FEWEST_FOR_A_RUN and not all(self._hand.is_gone(e.card) for e in run))

    # The deal.

    def _follow(self) -> None:
        old, new, now_t = self._hand, self._follower.hand(), self._scorer.t
        if new != old:
            self._hand = new
            if new.position != old.position:
                self._moved_t = now_t
            if len(new.position.players) > len(old.position.players):
                self._played_t = now_t
            same_turn = old.turn and new.turn and old.turn.deal == new.turn.deal
            if not (same_turn and (new.is_known or not new.row) and (old.row and old.row.t) == (new.row and new.row.t)):
                self._call = None
            for touch in self._pad.lying():
                if old.is_gone(touch.card) and not new.is_gone(touch.card) and new.row:
                    self._note_stray(touch)
        deals = self._scorer.sheet.match.deals
        if not new.row and deals and deals[-1].end in ("played", "catch", "offence"):
            self._keep(replace(self._bot, secret_t=max(self._bot.secret_t, self._scorer.since_t + _EPSILON_S)))

    def _play(self, card: str, t: float) -> None:
        """The bot never offends, so whatever offence its seat commits is somebody's slip, and is waived."""
        scorer, hand, bot = self._scorer, self._hand, self._bot
        if t == scorer.t:
            self._follower.vouch()
        t = max(t, scorer.deal.draft.start.t + _EPSILON_S)
        turned = (*(each for each in bot.turned if each[0] > scorer.since_t), (t, card))
        row = hand.with_stranger(card, self._wanted()) or bot.row
        self._keep(replace(bot, row=row, turned=turned))
        tricks = range(max(1, len(hand.position.tricks) - 1), hand.position.rules.hand_size + 1)
        scorer.waive(frozenset((self.seat, trick) for trick in tricks))
        scorer.enter_card(self.seat, card, t)
        for touch in self._pad.lying():
            touch.played |= touch.card == card
        self._pad.run, self._stray, self._stray_t = [], None, None
        self._call = self._call and replace(self._call, t=scorer.t)
        self._follow()

    # Cards on its pad.

    def _touched(self, touch: Touch) -> None:
        hand, wanted = self._hand, self._wanted()
        if hand.is_gone(touch.card):
            return
        is_repeat = self._stray is not None and self._stray.touch.card == touch.card and not self._is_tapping()
        if touch.card == wanted and (self._is_fresh() or (is_repeat and hand.position.tricks)):
            self._play(touch.card, touch.start_t)
            return
        if wanted and is_repeat and hand.row and self._stray and self._stray.trick and touch.card != wanted:
            # Asked twice for that place, people have turned the same card, so it does lie there.
            self._keep(replace(self._bot, row=replace(hand.row, doubted=True)))
            self._pad.run, touch.played = [], True
            self._follow()
        self._stray_t = self._stray_t or touch.start_t
        self._note_stray(touch)

    def _note_stray(self, touch: Touch) -> None:
        hand = self._hand
        trick = hand.turn.trick if hand.turn and hand.turn.lacking else None
        self._stray = _Stray(touch, self._scorer.t, hand.position.players, trick, self._is_passed())

    def _is_passed(self) -> bool:
        return self.seat in self._scorer.deal.prompts().show_again

    def _watch_stray(self) -> None:
        stray, hand, now_t = self._stray, self._hand, self._scorer.t
        if stray is None:
            return
        touch = stray.touch
        lain_s, lying = touch.length_s(now_t) + _EPSILON_S, touch.end_t is None
        newcomers = {seat for card, seat in hand.position.players.items() if card not in stray.before}
        is_void = hand.is_gone(touch.card) or self.seat in newcomers or (touch.played and not lying)
        taken_back = not hand.position.players.keys() >= {*stray.before}
        if is_void or (taken_back and not lying):
            self._stray = None
        elif taken_back:
            self._note_stray(touch)
        elif lying and touch.card == self._wanted() and lain_s >= LYING_S and not touch.played:
            self._play(touch.card, now_t)
        elif lying and not stray.trick and hand.turn and hand.turn.lacking and not self._is_played_past():
            self._note_stray(touch)
        elif not self._has_waited(self._moved_t, STEADY_S):
            return
        elif self._may_stand(stray, lain_s) and self._is_played_on(stray, newcomers):
            self._play(touch.card, stray.t)
        elif newcomers and not lying:
            self._stray = None

    def _is_played_past(self) -> bool:
        return None in (self._hand.position.plays_of(self.seat) or [()])[-1]

    def _may_stand(self, stray: _Stray, lain_s: float) -> bool:
        """Whether it is surely face up."""
        hand, card = self._hand, stray.touch.card
        if self._is_tapping():
            return False
        if hand.row:
            was_asked = stray.trick is not None and card in hand.row.asked.get(stray.trick, ())
            return was_asked or (lain_s >= _PUT_DOWN_S and (stray.trick is not None or card in hand.cards))
        return lain_s >= LYING_S and bool(stray.trick and stray.before)

    def _is_played_on(self, stray: _Stray, newcomers: Collection[int]) -> bool:
        """The next seat has answered it, or the trick has been gathered with it."""
        if stray.trick:
            was_there = stray.touch.end_t is None or not self._has_waited(stray.touch.end_t, SETTLED_S)
            return bool(newcomers) or (was_there and self._is_passed() and not stray.passed)
        has_played = any((self._hand.position.plays_of(self.seat) or [()])[-1])
        return stray.touch.end_t is None and seat_after(self.seat) in newcomers and not has_played

    # The tapping.

    def _is_tap(self, touch: Touch) -> bool:
        """Not if the card was put on another pad, or is of the last deal's last trick and is being gathered."""
        scorer, start = self._scorer, self._scorer.deal.draft.start
        if touch.end_t is not None and any(pad.is_source_of(touch, scorer.t) for pad in self._pads.values()):
            return False
        if start.last_deal and start.ended_t is not None and touch.start_t <= start.ended_t + _GATHERING_S:
            return touch.card not in cards_of(start.last_deal.tricks[-1:])
        return True

    def _watch_run(self) -> None:
        scorer, pad, hand = self._scorer, self._pad, self._hand
        pad.run = list(filter(self._is_tap, pad.run))
        quiet_t, run = pad.quiet_t(), tuple(touch.card for touch in pad.run)
        if quiet_t is None or not self._has_waited(quiet_t, SETTLED_S):
            return
        if len(run) == hand.position.rules.hand_size:
            if hand.position.tricks and hand.is_of_another_deal(run):
                scorer.abandon_deal(min(self._played_t, pad.run[0].start_t - _EPSILON_S))
            elif self._was_overheard(run):
                # The deal's reader does not know that these were taps, and could take one for a first lead.
                scorer.take_up(scorer.deal.frozen(None), scorer.t)
            secret_t = max(self._bot.secret_t, self._stray_t or 0.0) if not hand.row else self._bot.secret_t
            self._lay(replace(self._bot, row=Row(scorer.t, run), secret_t=min(secret_t, pad.run[0].start_t)))
        elif row := hand.tapped_again(run, scorer.t):
            self._lay(replace(self._bot, row=row))
        elif self._has_waited(quiet_t, STALLED_S):
            self._again, pad.run = not hand.is_known and (self._again or len(run) >= FEWEST_FOR_A_RUN), []

    def _was_overheard(self, run: Collection[str]) -> bool:
        """Whether people's pads have caught cards of the row, in a deal of which no other card has been played."""
        scorer, since_t = self._scorer, self._pad.run[0].start_t - LYING_S
        touches = (pad.latest(card) for seat, pad in self._pads.items() if seat not in scorer.bots for card in run)
        is_caught = any(touch and touch.start_t > since_t for touch in touches)
        return is_caught and not scorer.deal.draft.public and {*self._hand.position.players} <= {*run}

    def _lay(self, bot: Bot) -> None:
        self._keep(bot)
        self._pad.run, self._stray, self._again = [], None, False
        self._follow()
