"""The `.kozel` format: matches as text that a person can type."""

VERSION = 2
"""Each version only adds words, so one reader takes them all. 2 added the switches from `pack` on."""
UNSEEN = "??"
NO_NAME = "-"
