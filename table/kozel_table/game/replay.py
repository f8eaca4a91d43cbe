"""A trace's inputs through a game, in virtual time."""

from collections.abc import Iterable, Iterator

from kozel_table.game.game import Game
from kozel_table.game.step import Step
from kozel_table.messages.inputs import Input

RUN_ON_S = 60.0


def replay(game: Game, inputs: Iterable[Input]) -> Iterator[Step]:
    """Runs on past the last input, so that what silence would settle is settled."""
    for given in inputs:
        yield game.feed(given)
    yield game.advance(game.t + RUN_ON_S)
