"""The bot's and the coach's thinking, kept out of the daemon's process so that it never delays a light."""

from kozel_table.thinking.coach import Coach
from kozel_table.thinking.process import ThinkingFailed
from kozel_table.thinking.thinker import Thinker

__all__ = ["Coach", "Thinker", "ThinkingFailed"]
