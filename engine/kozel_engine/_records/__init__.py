"""The `.kozel` format: matches as text that a person can type."""

VERSION = 1
UNSEEN = "??"
NO_NAME = "-"
