"""One deal, from the shuffle to the count.

A script is a generator. It plans moves ahead on the pads, and yields whenever its next move depends on the
present: its driver must first let the pads catch up with `scene.now`. So it runs in virtual time and live alike.
"""

from collections.abc import Generator, Iterator

from kozel_engine import Rules, seat_after
from kozel_table.base.jsondata import Json
from kozel_table.simulation import between
from kozel_table.simulation.cardplay import Cardplay
from kozel_table.simulation.scene import Scene
from kozel_table.simulation.tabletop import Tabletop


class DealScript:
    def __init__(self, scene: Scene, rules: Rules, dealer: int, first_deal: bool) -> None:
        self.cards = Cardplay(rules, scene.rng, seat_after(dealer), scanned=scene.habits.scanned, first_deal=first_deal)
        self.tabletop = Tabletop(scene)
        self.in_hand = False
        """Whether the players hold their cards."""
        self.given_up = False
        self.dealt_t = 0.0
        self._scene, self._habits, self._dealer = scene, scene.habits, dealer
        self._late_six: str | None = None
        self._misdeal_at = scene.rng.randrange(11) if scene.chance(scene.habits.misdeal) else None

    def run(self) -> Iterator[None]:
        scene, cards = self._scene, self.cards
        yield from self._open()
        while not (cards.over or self.given_up):
            yield from self._trick()
        self.in_hand = False
        self.tabletop.gather_left_over()
        self.tabletop.clear()
        between.throw_in(scene, cards.hands)
        if not self.given_up:
            between.count_points(scene, [card for trick in self.tabletop.won[::2] for card in trick])

    def timing(self) -> Json:
        tricks = self.cards.truth(None).tricks
        plays = self.tabletop.plays[: sum(len(play) for trick in tricks for play in trick.plays)]
        unread = self.tabletop.unread if any(card == self.tabletop.unread for _, _, card in plays) else None
        return {"dealt": round(self.dealt_t, 3), "plays": plays, "shown": self.tabletop.taken_back, "missed": unread}

    def _open(self) -> Iterator[None]:
        scene, cards = self._scene, self.cards
        between.shuffle(scene, self._dealer, cards.rules.pack)
        between.choose_pack(scene)
        yield
        self.dealt_t = scene.now
        if scene.chance(self._habits.ace_leads):
            cards.hand_lead_to(next(seat for seat, hand in cards.hands.items() if "AD" in hand))
        # A table that knows the hands takes no boast on trust, so with no spare card to show one, nobody makes it.
        can_show = cards.spares or not self._habits.scanned
        boasts = cards.may_boast and can_show and scene.chance(self._habits.boast)
        early = boasts and scene.chance(self._habits.six_early)
        if early:
            self._boast()
        scene.tell(self._dealer, "deals")
        between.deal_out(scene, self._dealer, cards.hands)
        if self._habits.scanned:
            between.scan_hands(scene, cards.hands)
        yield
        self.in_hand = True
        scene.pause(2, 7)
        if boasts and not early:
            self._boast()

    def _boast(self) -> None:
        scene, cards, seat = self._scene, self.cards, self.cards.turn
        suit = cards.longest_suit(seat)
        cards.boast(suit)
        if scene.chance(self._habits.spoken) or not cards.spares:
            scene.tell(seat, "boasts aloud, and lays no card for it")
        elif scene.chance(self._habits.six_late):
            self._late_six = cards.spares[suit]
        else:
            if scene.chance(self._habits.second_thoughts):
                self._lay_six(seat, cards.spares[scene.rng.choice([other for other in "CSHD" if other != suit])])
            self._lay_six(seat, cards.spares[suit])

    def _lay_six(self, seat: int, six: str) -> None:
        scene = self._scene
        pad = seat_after(seat, scene.rng.randint(1, 3)) if scene.chance(self._habits.six_elsewhere) else seat
        for_s = scene.span(0.8, 4.0)
        scene.put(pad, [six], for_s)
        scene.now += for_s + scene.span(0.2, 1.0)

    def _trick(self) -> Iterator[None]:
        cards = self.cards
        yield
        if self._claims():
            return
        self._before_lead()
        while (yield from self._turn()) and cards.on_table:
            self.tabletop.gather_left_over()
            if self._late_six and (len(cards.on_table) == 3 or self._scene.chance(0.6)):
                self._lay_six(cards.facts.leader, self._late_six)
                self._late_six = None
        if self._late_six:
            self._lay_six(cards.facts.leader, self._late_six)
        self._late_six = None
        self.tabletop.end_trick(cards.turn, may_leave_lying=not (cards.over or self.given_up))

    def _claims(self) -> bool:
        cards, seat = self.cards, self.cards.turn
        unchecked = self.tabletop.unread or self._misdeal_at is not None
        if unchecked or not cards.rest_are_his() or not self._scene.chance(self._habits.claim):
            return False
        self.tabletop.gather_left_over()
        self._scene.think(seat)
        self._scene.tell(seat, 'says "the rest are mine"')
        between.show_the_rest(self._scene, seat, cards.hands[seat])
        cards.claim()
        return True

    def _before_lead(self) -> None:
        scene, habits, cards = self._scene, self._habits, self.cards
        if scene.chance(habits.stranger):
            between.put_down_a_stranger(scene)
        if not cards.facts.tricks:
            return
        if scene.chance(habits.look_back):
            self.tabletop.look_back()
        wrong = seat_after(cards.turn, scene.rng.randint(1, 3))
        if scene.chance(habits.wrong_lead):
            scene.tell(wrong, "leads out of turn")
            if scene.chance(0.5):
                cards.hand_lead_to(wrong)
            else:
                scene.think(wrong)
                self.tabletop.lay_and_take_back(wrong, [scene.rng.choice(cards.hands[wrong])])

    def _turn(self) -> Generator[None, None, bool]:
        """Returns whether the deal goes on."""
        scene, cards, seat = self._scene, self.cards, self.cards.turn
        if self._misdeal_at is not None and len(self.tabletop.plays) >= self._misdeal_at and cards.counts:
            scene.tell(seat, "finds a misdeal")
            self.given_up = True
        if not self.given_up:
            self._hesitate(seat)
            yield
        if not self.given_up:
            self._player_plays(seat)
        if cards.over and cards.may_play_on and not self.tabletop.unread and scene.chance(self._habits.play_on):
            scene.tell(seat, "plays on after the catch")
            cards.play_on()
        return not (cards.over or self.given_up)

    def _hesitate(self, seat: int) -> None:
        scene, habits = self._scene, self._habits
        if scene.chance(habits.leave / 4):
            scene.tell(seat, "leaves the table for a while")
            self.tabletop.gather_left_over()
            scene.now += habits.away_s
        careless = seat if scene.chance(0.5) else scene.any_seat()
        scene.think(seat)
        if scene.chance(habits.flash * scene.manners[careless].clumsiness):
            self.tabletop.flash(careless, self.cards.hands[careless])

    def _player_plays(self, seat: int) -> None:
        scene, cards = self._scene, self.cards
        position, following = len(cards.on_table), seat_after(seat)
        play = self._decide(seat)
        jumps = position in (1, 2) and not cards.over
        if jumps and scene.chance(self._habits.early):
            self._lay(following, self._decide(following))
            scene.now += scene.span(0.15, 1.5)
        self._lay(seat, play)

    def _decide(self, seat: int) -> tuple[str, ...]:
        scene, cards = self._scene, self.cards
        play = cards.sensible_play()
        slips = self._misdeal_at is None and cards.counts and scene.chance(self._habits.offence)
        illegal = cards.illegal_play() if slips else None
        if illegal and self._habits.scanned and scene.chance(0.5):
            scene.tell(seat, "is warned, and takes the card back")
            self.tabletop.lay_and_take_back(seat, illegal)
        elif illegal:
            scene.tell(seat, "breaks the rules, and says nothing")
            play = illegal
        elif scene.chance(self._habits.take_back) and (others := sorted(set(cards.hands[seat]) - set(play))):
            self.tabletop.lay_and_take_back(seat, [scene.rng.choice(others)])
        cards.play(play)
        return play

    def _lay(self, seat: int, play: tuple[str, ...]) -> None:
        # A catch made with a card that nobody read is beyond any table, and tests nothing.
        self.tabletop.lay(seat, play, may_go_unread=not {self.cards.rules.shamok, "QC"} & set(play))
