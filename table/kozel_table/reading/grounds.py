"""Offences that rest on something odd. A habit that the model lacks is then likelier than its chances say."""

from typing import NamedTuple

from kozel_table.messages.state import Offences
from kozel_table.reading.habits import Habits
from kozel_table.reading.story import Story
from kozel_table.reading.values import Start


class Grounds(NamedTuple):
    start: Start
    habits: Habits
    """As they were known before this deal."""

    def lacking(self, story: Story) -> Offences:
        """Those that rest on an odd lead. They cost nothing until somebody confirms them."""
        last = self.start.last_deal
        if not story.offences or story.premise.hands:
            return frozenset()
        if last and not (last.sure or last.tricks or story.has_a_six() or story.is_last_trick()):
            # It may be the rest of the cards that could not be followed, with another first leader and a boast.
            return story.offences
        leaders, wrong = story.leaders(), {number for _, number in story.wrong_leads()}
        is_undue = self.start.leader not in (None, leaders[0]) and self.habits.mostly_passes_on()
        return frozenset(
            (seat, number)
            for seat, number in story.offences
            if wrong & {number, number + 1} or (is_undue and (number == 1 or seat == leaders[number - 1]))
        )

    def untried(self, story: Story) -> Offences:
        """Those that need a boast with no six, made in a way that these people have not shown before."""
        if not (story.offences and story.premise.boast and story.teaches) or self.habits.boasts(story.teaches).times:
            return frozenset()
        return story.offences - story.with_boast(None).offences

    def founded(self, story: Story) -> Offences:
        return story.offences - self.lacking(story) - self.untried(story)
