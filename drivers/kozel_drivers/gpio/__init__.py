"""Lamps, buttons and a buzzer on the pins of a Raspberry Pi."""
