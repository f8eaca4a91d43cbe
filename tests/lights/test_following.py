"""A whole match, from the readings through the game to the lamps, in virtual time."""

import bisect
import itertools
import json

from kozel_drivers.panel import Rhythm
from kozel_engine import Rules
from kozel_table.deck import read_deck
from kozel_table.game import Game
from kozel_table.lights.director import Director
from kozel_table.messages.trace import read_trace
from tests.support.outside import shared


def film(game, inputs):
    """Returns a function that gives the picture at any time."""
    director, frames = Director(), []

    def take(step, t):
        frames.append((t, director.show(game.glance(), t, t)))
        frames.extend((t, director.seen(event.seat, t)) for event in step.events if event.type == "seen")

    def run_until(t):
        while (due_t := min(game.deadline() or t, director.deadline_s())) < t:
            take(game.advance(due_t), due_t)
            frames.append((due_t, director.advance(due_t)))

    for given in inputs:
        run_until(given.t)
        take(game.feed(given), given.t)
    run_until(game.t + 60)
    return lambda t: frames[bisect.bisect(frames, t, key=lambda frame: frame[0]) - 1][1]


def lit(lamps):
    return {number: lamp.rhythm for number, lamp in enumerate(lamps, start=1) if lamp.rhythm}


def test_four_people_can_follow_a_match_by_the_lights_alone():
    traces = shared("traces")
    truth = json.loads((traces / "tidy-00.truth.json").read_text())
    rules = Rules.from_preset(truth["rules"])
    game = Game(read_deck(traces / "deck.csv").tags, rules)
    picture_at = film(game, read_trace((traces / "tidy-00.trace").read_text(), "tidy-00").inputs)

    score, accused = {"A": 0, "B": 0}, set()
    for number, (deal, timing) in enumerate(zip(truth["match"]["deals"], truth["timing"], strict=True)):
        before = picture_at(timing["plays"][0][0])
        assert number == 0 or lit(before.seats) == {deal["leader"]: Rhythm.SLOW}
        for team, row in zip(
            "BA" if rules.board == "losers" else "AB", (before.board[:6], before.board[6:12]), strict=True
        ):
            assert list(lit(row).values()).count(Rhythm.STEADY) == score[team]
            score[team] += deal["pairs"][team]
        for _, (t, seat, _) in itertools.pairwise(timing["plays"]):
            seats = lit(picture_at(t).seats)
            offenders = {offender for offender, rhythm in seats.items() if rhythm == Rhythm.FAST}
            accused |= {(number, offender) for offender in offenders}
            assert seats.keys() - offenders == {seat} - offenders

    deals = truth["match"]["deals"]
    assert accused == {(n, offence["seat"]) for n, deal in enumerate(deals) for offence in deal["offences"]}
    assert list(lit(picture_at(game.t).board).values()).count(Rhythm.SLOW) == 6
