"""Habits that the model was never adjusted on. Move one out of here once it has guided a change."""

from benchmarks.habits.held_out import customs, dealing, family, plays, readers, stray_cards

HABITS = (*plays.HABITS, *stray_cards.HABITS, *readers.HABITS, *dealing.HABITS, *customs.HABITS, *family.HABITS)
