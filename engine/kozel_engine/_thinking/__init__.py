"""Searching a deal: the exact solver, and the bot and the coach that are built on it.

Here a set of cards is an int with a bit for each card, seats count from 0, and so a seat's team is `seat & 1`, with 0
for team A. `bits`, `position` and `stakes` translate from the rest of the engine.
"""
