"""When the next play comes, at the pace that an account has found."""

from functools import lru_cache

from kozel_table.reading import model
from kozel_table.reading.account import Account
from kozel_table.reading.model import Wait


@lru_cache(maxsize=512)
def _usual_wait(answer_s: float, turns: int, tricks: int) -> Wait:
    gathering_s = min(model.GATHERING_S, model.GATHERING_ANSWERS * answer_s)
    sharpness = model.TEMPO_SHARPNESS if tricks < 2 else model.WHOLE_TRICK_SHARPNESS
    return Wait(answer_s * turns + gathering_s * tricks, sharpness)


def _after_a_break(waited_s: float) -> float:
    return model.BREAK_CHANCE * model.BREAK.density(waited_s)


@lru_cache(maxsize=256)
def coming(waited_s: float, answer_s: float, turns: int, tricks: int) -> tuple[float, float]:
    """The density of a play after this wait: as usual, and after a break."""
    return _usual_wait(answer_s, turns, tricks).density(waited_s), _after_a_break(waited_s)


def late(usual: Wait, waited_s: float) -> float:
    """The density of a card that another has overtaken. Its player may have been away."""
    return usual.density(waited_s) + _after_a_break(waited_s)


def if_led_early(waited_s: float, answer_s: float, turns: int) -> float:
    """How much likelier a lead is after this wait, once a card that it passed over has turned out to be late."""
    early, in_turn = (sum(coming(waited_s, answer_s, *each)) for each in ((1, 0), (turns, 1)))
    return model.LED_EARLY * early / in_turn + 1 - model.LED_EARLY


@lru_cache(maxsize=256)
def still_waiting(waited_s: float, answer_s: float, for_a_lead: bool) -> float:
    return _usual_wait(answer_s, 1, for_a_lead).longer(waited_s) + model.BREAK_CHANCE * model.BREAK.longer(waited_s)


@lru_cache(maxsize=256)
def hands_in_use(waited_s: float, answer_s: float) -> float:
    """The longer that play has stopped, the less does a card of a hand fit."""
    in_play = _usual_wait(answer_s, 1, 1).longer(waited_s) / still_waiting(waited_s, answer_s, True)
    return in_play + (1 - in_play) * model.HAND_IN_A_BREAK


def since_last_play_s(account: Account, now_t: float) -> float:
    waited_s = now_t - account.last_t
    return (waited_s if waited_s < model.LONGEST_WAIT_S else model.LONGEST_WAIT_S) + model.CLOCK_S
