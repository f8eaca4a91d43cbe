"""Habits that the simulator lacks. Each changes the stays of a simulated match, and leaves its truth as it was.

They count four cards to a trick, and so do not go with leads of several cards.
"""

from benchmarks.habits import dealing, hands, held_out, plays, readers, tricks, unreadable

TUNED_ON = (*plays.HABITS, *hands.HABITS, *tricks.HABITS, *readers.HABITS, *dealing.HABITS)
HELD_OUT = held_out.HABITS
UNREADABLE = unreadable.HABITS
OTHER_HABITS = {habit.__name__.replace("_", "-"): habit for habit in (*TUNED_ON, *HELD_OUT, *UNREADABLE)}
