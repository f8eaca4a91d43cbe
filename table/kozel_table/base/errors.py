"""Errors that reach a person as a message, never as a traceback."""

from collections.abc import Iterable


class Failure(Exception):
    """Something could not be done. The message gives the cause and the remedy. Exit status 1."""


class BadInput(Failure):
    """A file or an argument is wrong. Each problem gives its place, cause and remedy. Exit status 2."""

    def __init__(self, headline: str, problems: Iterable[str] = ()) -> None:
        self.headline = headline
        self.problems = tuple(problems)
        super().__init__("\n  ".join([headline, *self.problems]))
