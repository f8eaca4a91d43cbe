"""One account of everything that the pads have shown."""

from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple

from kozel_table.reading.costs import Label
from kozel_table.reading.story import Story


class Phase(Enum):
    BETWEEN_DEALS = auto()
    IN_DEAL = auto()
    PLAYING_ON = auto()
    """The deal is over by the rules, and people play it out."""
    OTHER_GAME = auto()


class Ending(NamedTuple):
    story: Story
    t: float
    """The time of its last play."""
    given_up: bool = False
    """It stopped where the rules do not stop it: a misdeal, or "the rest are mine"."""
    inferred: int = 0
    """The cards found by elimination, as a mask."""

    def same(self, other: "Ending") -> bool:
        return self.story.key == other.story.key and self.given_up == other.given_up

    def same_but_for_trump(self, other: "Ending") -> bool:
        ours, theirs = ((e.story.facts().tricks, e.story.offences, e.story.takers(), e.given_up) for e in (self, other))
        return ours == theirs


@dataclass(slots=True, eq=False)
class Hypothesis:
    cost: float
    phase: Phase
    story: Story | None
    endings: tuple[Ending, ...]
    """The deals that it has finished, and that the table has not yet scored."""
    last_t: float
    """The time of its last play."""
    labels: bytes = b""
    """A `Label` for each appearance, by number."""
    gathered: bool = False
    """A lying card has been lifted from the present trick too soon."""

    def then(self, label: Label, cost: float) -> "Hypothesis":
        """The same account, with one more appearance."""
        labels = self.labels + _BYTES[label]
        return Hypothesis(self.cost + cost, self.phase, self.story, self.endings, self.last_t, labels, self.gathered)

    def relabel(self, number: int, label: Label) -> None:
        self.labels = self.labels[:number] + _BYTES[label] + self.labels[number + 1 :]

    def moved(self, phase: Phase, story: Story | None, cost: float, ending: Ending | None = None) -> "Hypothesis":
        endings = (*self.endings, ending) if ending else self.endings
        return Hypothesis(self.cost + cost, phase, story, endings, self.last_t, self.labels)

    def first_deal(self) -> Story | None:
        """The oldest deal that is not scored yet."""
        return self.endings[0].story if self.endings else self.story if self.phase is Phase.IN_DEAL else None

    def key(self) -> tuple[object, ...]:
        """Hypotheses with the same key have the same future, so only the cheapest need be kept."""
        endings = [(ending.story.key, ending.given_up) for ending in self.endings]
        return (self.phase, self.story and self.story.key, self.labels[-3:].translate(_IS_PLAY), *endings)


_BYTES = [bytes([label]) for label in Label]
_IS_PLAY = bytes(label == Label.PLAY for label in range(256))
