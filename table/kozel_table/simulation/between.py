"""What touches the pads when no card is being played."""

from collections.abc import Mapping, Sequence

from kozel_engine import CARDS, seat_after
from kozel_table.messages.inputs import SEATS
from kozel_table.simulation.scene import PACKS, Scene

Hands = Mapping[int, Sequence[str]]


def choose_pack(scene: Scene) -> None:
    """With two packs about, a deal is played with the other one, or with some cards of each."""
    scene.tags = dict(PACKS[0])
    if not scene.chance(scene.habits.second_pack):
        return
    share = scene.rng.choice((0.1, 0.5, 1.0))
    scene.tags.update({card: tag for card, tag in PACKS[1].items() if scene.chance(share)})
    idle = scene.shuffled(tag for pack in PACKS for tag in pack.values() if tag not in scene.tags.values())
    scene.pads.put(scene.now + scene.span(5, 50), scene.any_seat(), idle, scene.span(2, 20))


def shuffle(scene: Scene, dealer: int, pack: Sequence[str]) -> None:
    scene.pause(5, 14)
    if scene.chance(scene.habits.pack_rests):
        for_s = scene.span(2, 25)
        scene.put(dealer if scene.chance(0.7) else scene.any_seat(), scene.shuffled(pack), for_s)
        scene.now += for_s
        scene.pause(0.5, 6)


def deal_out(scene: Scene, dealer: int, hands: Hands) -> None:
    """Clockwise from the dealer's left. Onto the pads, its first round looks just like a trick."""
    if not scene.chance(scene.habits.deal_onto_pads):
        scene.pause(6, 12)
        return
    card_s, at_a_time = scene.span(0.22, 0.7), scene.rng.choice((1, 1, 1, 2, 4))
    piles = {seat: scene.put(seat, []) for seat in SEATS}
    things = {seat: [pile] for seat, pile in piles.items()}
    for first in range(0, len(hands[dealer]), at_a_time):
        for seat in (seat_after(dealer, step) for step in (1, 2, 3, 4)):
            scene.now += card_s * scene.span(0.7, 1.4)
            cards = hands[seat][first : first + at_a_time]
            if scene.chance(0.15):
                things[seat].append(scene.put(seat, cards))
            elif scene.chance(0.92):
                scene.pads.stack(scene.now, piles[seat], [scene.tags[card] for card in cards])
    for on_pad in things.values():
        picked_up_t = scene.now + scene.span(0.4, 3.5)
        for thing in on_pad:
            scene.pads.lift(picked_up_t, thing)
    scene.now += 3.5


def scan_hands(scene: Scene, hands: Hands) -> None:
    done_s = 0.0
    for seat, hand in hands.items():
        after_s = scene.span(0.0, 4.0)
        for card in scene.shuffled(hand):
            for_s = scene.span(0.15, 0.5)
            scene.put(seat, [card], for_s, after_s)
            after_s += for_s + scene.span(0.15, 0.7)
        done_s = max(done_s, after_s)
    scene.now += done_s


def throw_in(scene: Scene, hands: Hands) -> None:
    """Hands land on the pads, as a pile or fanned out, and mostly on their owners' own."""
    for seat, hand in hands.items():
        if hand and scene.chance(scene.habits.throw_in):
            pad = seat if scene.chance(0.85) else scene.neighbour(seat)
            after_s, for_s, fanned = scene.span(0.3, 3.0), scene.span(1.5, 5.0), scene.rng.choice((0, 0, 1, 2, 8))
            cards = scene.shuffled(hand)
            scene.put(pad, cards[fanned:], for_s, after_s)
            for card in cards[:fanned]:
                scene.put(pad, [card], for_s, after_s + scene.span(0.0, 0.15))
    scene.now += 8.0


def show_the_rest(scene: Scene, seat: int, hand: Sequence[str]) -> None:
    """The claimer spreads his cards on his pad."""
    gap_s = scene.rng.choice((0.04, 0.35))
    for index, card in enumerate(hand):
        scene.put(seat, [card], scene.span(4.0, 5.0), after_s=index * gap_s)
    scene.now += len(hand) * gap_s + 1.0


def count_points(scene: Scene, won: Sequence[str]) -> None:
    scene.pause(1.5, 4)
    if not scene.chance(scene.habits.count_over_pad):
        return
    seat, card_s, onto_pile = scene.any_seat(), scene.span(0.3, 0.9), scene.chance(0.5)
    pile = scene.put(seat, [])
    for card in won:
        scene.now += card_s * scene.span(0.7, 1.4)
        if onto_pile:
            scene.pads.stack(scene.now, pile, [scene.tags[card]])
        elif scene.chance(0.8):
            scene.put(seat, [card], scene.span(0.08, 0.6))
    scene.pause(1, 3)
    scene.pads.lift(scene.now, pile)


def put_down_a_stranger(scene: Scene) -> None:
    seat, for_s = scene.any_seat(), scene.span(2, 40)
    if scene.chance(0.6):
        scene.tell(seat, "puts a phone on the pad")
        scene.pads.put_phone(scene.now, seat, for_s)
    else:
        scene.tell(seat, "puts a bank card on the pad")
        scene.pads.put(scene.now, seat, ["5B" + scene.rng.randbytes(3).hex().upper()], for_s)


def play_another_game(scene: Scene) -> None:
    scene.tell(scene.any_seat(), "talks the others into a different game")
    pack = scene.shuffled(CARDS)
    if scene.chance(0.5):
        _play_durak(scene, pack)
    else:
        _play_whist(scene, {seat: pack[seat - 1 :: 4] for seat in SEATS})
    scene.pause(10, 30)


def _play_durak(scene: Scene, pack: list[str]) -> None:
    """Bouts between two neighbours, into which the others throw. A loser picks the cards up to play again."""
    attacker = scene.any_seat()
    for _ in range(scene.rng.randint(8, 16)):
        defender, bout = seat_after(attacker), []
        for turn in range(min(2 * scene.rng.randint(1, 4), len(pack))):
            seat = defender if turn % 2 else seat_after(attacker, scene.rng.choice((0, 0, 2, 3)) if turn else 0)
            scene.think(seat)
            card = pack.pop()
            bout.append((card, scene.put(seat, [card])))
        scene.pause(1, 3)
        for _, thing in bout:
            scene.pads.lift(scene.now, thing)
        beaten = scene.chance(0.55)
        pack = pack if beaten else scene.shuffled([*pack, *(card for card, _ in bout)])
        attacker = seat_after(attacker, 1 if beaten else 2)


def _play_whist(scene: Scene, hands: dict[int, list[str]]) -> None:
    """Nine tricks with no trumps, in which queens and jacks follow their printed suits."""
    leader, ranks = scene.any_seat(), "67891JQKA"
    while hands[leader]:
        trick: dict[int, str] = {}
        things = []
        for seat in (seat_after(leader, step) for step in range(4)):
            following = [card for card in hands[seat] if trick and card[-1] == trick[leader][-1]]
            trick[seat] = scene.rng.choice(following or hands[seat])
            hands[seat].remove(trick[seat])
            scene.think(seat)
            things.append(scene.put(seat, [trick[seat]]))
        scene.pause(0.8, 2.2)
        for thing in things:
            scene.pads.lift(scene.now, thing)
        leader = max((ranks.index(card[0]), seat) for seat, card in trick.items() if card[-1] == trick[leader][-1])[1]
