"""Cards that go round in an order of their own, each once: in another game, or as they are slowly dealt."""

from math import log

from kozel_table.messages.inputs import SEATS
from kozel_table.reading import model, tempo
from kozel_table.reading.account import Account, OtherGame
from kozel_table.reading.habits import Tally
from kozel_table.reading.model import Wait
from kozel_table.reading.pads import Appearance
from kozel_table.reading.premise import BIT


def dealt_first(seat: int, leader: int | None) -> float:
    """The chance that a dealer begins with this seat."""
    if leader is None:
        return 1 / len(SEATS)
    return model.LEADER_DEALT_FIRST if seat == leader else (1 - model.LEADER_DEALT_FIRST) / 3


def is_well_into_dealing(account: Account) -> bool:
    """Too far for luck."""
    game = account.other_game
    return bool(game and game.dealt_s and game.played.bit_count() > model.CARDS_BY_LUCK)


def _waits(game: OtherGame, turns: int) -> list[tuple[float, Wait]]:
    """For its next card, each with its chance. A dealer mostly keeps his pace."""
    if not game.dealt_s:
        return [(1.0, model.OTHER_GAME_PLAY)]
    pace = Wait(game.dealt_s * turns, model.DEALING_SHARPNESS if any(game.steps) else model.SLOWLY_DEALT.sharpness)
    return [(1 - model.DEALER_DISTRACTED, pace), (model.DEALER_DISTRACTED, model.OTHER_GAME_PLAY)]


def still_waiting(game: OtherGame, waited_s: float) -> float:
    return sum(chance * wait.longer(waited_s) for chance, wait in _waits(game, 1))


def with_play(account: Account, game: OtherGame, seen: Appearance, pack_size: int) -> Account:
    score = account.log + log(_play_per_s(account, game, seen, pack_size))
    game = _passed_to(account, game, seen)._replace(played=game.played | BIT[seen.card])
    face_up = account.face_up if game.dealt_s else account.face_up | game.played
    return account._replace(log=score, last_t=seen.start_t, other_game=game, face_up=face_up)


def with_spare_card(account: Account, spare: Appearance, pack_size: int) -> Account:
    """Other games may play the cards that Kozel leaves out, but nobody boasts with one while he is being dealt to."""
    if (game := account.other_game) is None or spare.before:
        return account
    if game.dealt_s:
        return account._replace(log=account.log + log(model.SIX_IN_A_PILE))
    score = account.log + log(1 + _play_per_s(account, game, spare, pack_size) / model.SPARE_IN_PLAY_PER_S)
    return account._replace(log=score, last_t=spare.start_t, other_game=_passed_to(account, game, spare))


def _passed_to(account: Account, game: OtherGame, seen: Appearance) -> OtherGame:
    step, dealt_s = (seen.seat - game.seat) % 4, game.dealt_s
    if dealt_s and _along(game, step) == 1:
        dealt_s *= (tempo.since_last_play_s(account, seen.start_t) / dealt_s) ** (1 / (sum(game.steps) + 2))
    steps = tuple(count + (at == step) for at, count in enumerate(game.steps))
    return OtherGame(game.played, seen.seat, steps, dealt_s)


def _along(game: OtherGame, step: int) -> int:
    """Counted the way round that the cards have mostly gone."""
    return -step % 4 if game.steps[-1] > game.steps[1] else step


def _play_per_s(account: Account, game: OtherGame, seen: Appearance, pack_size: int) -> float:
    step = (seen.seat - game.seat) % 4
    if game.dealt_s:
        step = _along(game, step)
        chance = model.SLOWLY_DEALT_NEXT_SEAT[step]
        if seen.beside and BIT[seen.beside.card] & game.played:
            chance *= _left_as_dealt(seen.beside, seen.start_t)
    else:
        so_far = Tally(game.steps[step], sum(game.steps))
        chance = so_far.rate(model.OTHER_GAME_NEXT_SEAT[step], model.OTHER_GAME_KNOWN_AFTER)
    waited_s = tempo.since_last_play_s(account, seen.start_t)
    chance *= sum(share * wait.density(waited_s) for share, wait in _waits(game, 2 if step == 2 else 1))
    return chance / (pack_size - game.played.bit_count())


def _left_as_dealt(last: Appearance, now_t: float) -> float:
    """How much likelier the pad's last card is to have stayed or gone as it did, if it was dealt and not played."""
    if last.lost_t is None or now_t == last.lost_t:
        return 1.0
    if not last.lay(now_t) or last.gathered > 1:
        return model.DEALT_PICKED_UP
    if last.gathered:
        return model.PILE_GATHERED / model.PLAY_GATHERED
    return (1 - model.PILE_GATHERED) / (1 - model.PLAY_GATHERED)
