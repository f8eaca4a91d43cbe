"""Which offences are sure enough to announce while the deal goes on."""

from math import log

from kozel_table.messages.state import Offences
from kozel_table.reading import model
from kozel_table.reading.rivals import Endings, with_rivals
from kozel_table.reading.search import Search
from kozel_table.reading.story import Story

_WORTH_A_LOOK = 2.0
"""As a logarithm: how much a play's odds must change, as it stays on its pad, for the rivals to be weighed again."""


class Accuser:
    def __init__(self, search: Search) -> None:
        self._search = search
        self._weighed: tuple[object, Offences] = (None, frozenset())
        """What the rivals were last weighed on, and the offences that none of them cast doubt on."""

    def proven(self, story: Story, already: Offences) -> Offences:
        """With a gap in the story, any card may belong to another trick than it seems to. The deal's end will show."""
        new = story.offences - already
        if not new or story.passed_over() or story.wrong_leads():
            return already & story.offences
        likely = frozenset(each for each in new if self._chance(each) >= model.TO_ACCUSE)
        return (already & story.offences) | (likely and likely & self._beyond_rivals())

    def if_ended(self, story: Story, public: int) -> Offences:
        """Those that stand if people end the deal now: then there was a deal, and its public cards were played."""
        kept = self._search.chance(lambda account: (rival := account.first_deal()) and not public & ~rival.played)
        return frozenset(each for each in story.offences if self._chance(each) >= model.TO_SCORE * kept)

    def _chance(self, offence: tuple[int, int]) -> float:
        return self._search.chance(lambda account: (story := account.first_deal()) and offence in story.offences)

    def _beyond_rivals(self) -> Offences:
        search = self._search
        deal = search.ranked()[0][1].first_part()
        if not (story := deal.story):
            return frozenset()
        if (key := (story.key, [round(log(seen.if_held) / _WORTH_A_LOOK) for seen in deal.plays])) != self._weighed[0]:
            near = with_rivals([(1.0, deal)], search.people, search.start.leader, search.t)
            # If a rival outweighs the story, the search has gone astray, and may have missed more than that.
            self._weighed = key, _agreed(story.offences, near) if near[0][1] is deal else frozenset()
        return self._weighed[1]


def _agreed(offences: Offences, endings: Endings) -> Offences:
    enough = model.TO_ACCUSE * sum(chance for chance, _ in endings)
    return frozenset(
        offence
        for offence in offences
        if sum(chance for chance, each in endings if each.story and offence in each.story.offences) >= enough
    )
