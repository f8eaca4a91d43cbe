"""Turns what the pads report into the story of a deal."""
