"""Everything that the engine raises on purpose, and the wording that its errors share."""

from collections.abc import Iterable
from difflib import get_close_matches

_QUOTED_CHARS = 40


class KozelError(ValueError):
    """The base of the engine's errors. The message gives the cause and the remedy."""


class UnreadableCard(KozelError):
    """A text names no card or suit."""


class IllegalPlay(KozelError):
    """Something that cannot happen at a table. An offence can, so it is not one of these."""


class RulesError(KozelError):
    """`problems` holds a (key, message) for each wrong preset, switch or value."""

    def __init__(self, problems: Iterable[tuple[str, str]]) -> None:
        self.problems = tuple(problems)
        super().__init__("\n".join(f"{key}: {message}" for key, message in self.problems))


class RecordError(KozelError):
    """`problems` holds a (line number, message) for each fault in a record."""

    def __init__(self, problems: Iterable[tuple[int, str]]) -> None:
        self.problems = tuple(problems)
        super().__init__("\n".join(f"line {line}: {message}" for line, message in self.problems))


def quoted(value: object) -> str:
    """Somebody's text for a message: short, and with no control character left to act on a terminal."""
    text = str(value)
    return repr(text if len(text) <= _QUOTED_CHARS else text[:_QUOTED_CHARS] + "…")


def suggest(word: object, choices: Iterable[str]) -> str:
    """The nearest choice, if one is near, and then all of them."""
    by_lower = {choice.lower(): choice for choice in choices}
    nearest = get_close_matches(str(word)[:_QUOTED_CHARS].lower(), by_lower, n=1, cutoff=0.5)
    hint = f"Did you mean {by_lower[nearest[0]]}? " if nearest else ""
    return f"{hint}The choices are {', '.join(by_lower.values())}."
