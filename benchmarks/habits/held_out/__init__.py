"""Habits that the model was never adjusted on. Move one out of here once it has guided a change."""

from benchmarks.habits.held_out import (
    cousins,
    customs,
    dealing,
    family,
    neighbours,
    plays,
    readers,
    stray_cards,
    weekend,
    winter,
)

_FILES = (plays, stray_cards, readers, dealing, customs, family, neighbours, cousins, weekend, winter)
HABITS = tuple(habit for each in _FILES for habit in each.HABITS)
