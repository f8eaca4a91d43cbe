"""Turns what the pads report into the story of a deal. Other packages import these names and nothing deeper."""

from kozel_table.reading.deal_reader import DealReader
from kozel_table.reading.habits import Habits
from kozel_table.reading.model import DROPOUT_S
from kozel_table.reading.publishing import cards_of
from kozel_table.reading.values import (
    NO_BOAST,
    Draft,
    Interruption,
    Noticed,
    OffendingCard,
    Outcome,
    Prompts,
    Setting,
    Start,
)

__all__ = [
    "DROPOUT_S",
    "NO_BOAST",
    "DealReader",
    "Draft",
    "Habits",
    "Interruption",
    "Noticed",
    "OffendingCard",
    "Outcome",
    "Prompts",
    "Setting",
    "Start",
    "cards_of",
]
