"""The evening as a pure function of timestamped inputs."""

from kozel_table.game.game import Game

__all__ = ["Game"]
