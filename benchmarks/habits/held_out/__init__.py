"""Habits that the model was never adjusted on. Move one out of here once it has guided a change."""

from benchmarks.habits.held_out import customs, dealing, family, neighbours, plays, readers, stray_cards

HABITS = tuple(
    habit for each in (plays, stray_cards, readers, dealing, customs, family, neighbours) for habit in each.HABITS
)
