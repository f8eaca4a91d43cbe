"""Another game that is played with the pack: cards go round in an order of its own, and each is played once."""

from math import log

from kozel_table.reading import model, tempo
from kozel_table.reading.account import Account, OtherGame
from kozel_table.reading.habits import Tally
from kozel_table.reading.pads import Appearance
from kozel_table.reading.premise import BIT


def with_play(account: Account, game: OtherGame, seen: Appearance, pack_size: int) -> Account:
    score = account.log + log(_play_per_s(account, game, seen, pack_size))
    game = _passed_to(game, seen.seat)._replace(played=game.played | BIT[seen.card])
    return account._replace(log=score, last_t=seen.start_t, other_game=game, face_up=account.face_up | game.played)


def with_spare_card(account: Account, spare: Appearance, pack_size: int) -> Account:
    """Other games may play the cards that Kozel leaves out."""
    if (game := account.other_game) is None or spare.before:
        return account
    score = account.log + log(1 + _play_per_s(account, game, spare, pack_size) / model.SPARE_IN_PLAY_PER_S)
    return account._replace(log=score, last_t=spare.start_t, other_game=_passed_to(game, spare.seat))


def _passed_to(game: OtherGame, seat: int) -> OtherGame:
    step = (seat - game.seat) % 4
    return OtherGame(game.played, seat, tuple(count + (at == step) for at, count in enumerate(game.steps)))


def _play_per_s(account: Account, game: OtherGame, seen: Appearance, pack_size: int) -> float:
    chance = model.OTHER_GAME_PLAY.density(tempo.since_last_play_s(account, seen.start_t))
    step = (seen.seat - game.seat) % 4
    so_far = Tally(game.steps[step], sum(game.steps))
    chance *= so_far.rate(model.OTHER_GAME_NEXT_SEAT[step], model.OTHER_GAME_KNOWN_AFTER)
    return chance / (pack_size - game.played.bit_count())
