"""A seeded simulator of people at a table, for the demo and the tests.

played = Evening(seed=1, habits=habits_of("rough", "very-fast")).play_match()
played.inputs  # what the readers reported, of the tags in DECK
played.match   # what really happened
"""

from kozel_table.simulation.evening import Evening, SimulatedMatch
from kozel_table.simulation.habits import EXTRAS, LEVELS, PlayerHabits, habits_of
from kozel_table.simulation.scene import DECK, PACKS

__all__ = ["DECK", "EXTRAS", "LEVELS", "PACKS", "Evening", "PlayerHabits", "SimulatedMatch", "habits_of"]
