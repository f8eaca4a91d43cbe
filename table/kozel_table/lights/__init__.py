"""Turns what the game may say into lamps and sounds."""

from kozel_table.lights.running import Lights, open_lights

__all__ = ["Lights", "open_lights"]
