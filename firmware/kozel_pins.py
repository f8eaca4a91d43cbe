"""The Pico's wiring, in GP numbers. The build guide's diagram is checked against it."""

BOARD_STRIP = 2
SEAT_STRIP = 3
BUZZER = 15
# Undo, misdeal, waive, new match, yes, no. Each closes to ground.
BUTTONS = (10, 11, 12, 13, 8, 9)
