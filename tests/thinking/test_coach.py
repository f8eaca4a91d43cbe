"""The coach shares one thinker among all who ask."""

import asyncio

import pytest

from kozel_engine import Analysis
from kozel_table.thinking import Coach, ThinkingFailed
from tests.engine.helpers import match_of

MATCH = match_of("players Anna, Boris, Vera, Gleb\ndeal\nresult points 70 50\ndeal\nresult points 80 40")
PART, WHOLE = Analysis((), (), complete=False), Analysis((), (), complete=True)


class ToldThinker:
    def __init__(self):
        self.asked, self.answers = [], asyncio.Queue()

    async def analyse(self, match, number, seconds):
        self.asked.append(number)
        answer = await self.answers.get()
        if isinstance(answer, Exception):
            raise answer
        return answer


@pytest.fixture
async def coached(mocker):
    mocker.patch("kozel_table.thinking.coach._WAIT_S", 0.01)
    thinker = ToldThinker()
    coach = Coach(thinker)
    yield coach, thinker
    await coach.close()


async def test_the_last_tricks_come_first_and_other_deals_wait_their_turn(coached):
    coach, thinker = coached
    thinker.answers.put_nowait(PART)

    first, again, other = [await coach.study(MATCH, number) for number in (1, 1, 2)]
    thinker.answers.put_nowait(WHOLE)
    whole, kept = [await coach.study(MATCH, 1) for _ in range(2)]

    assert (again.thinking, again.analysis.complete) == (True, False)
    assert (first.thinking, other.thinking, other.analysis) == (True, True, None)
    assert (whole.thinking, whole.analysis.complete, whole.analysis.players) == (False, True, MATCH.players)
    assert (kept, thinker.asked) == (whole, [1, 1])


async def test_after_a_failure_it_can_be_asked_again(coached):
    coach, thinker = coached
    for answer in (ThinkingFailed(), WHOLE):
        thinker.answers.put_nowait(answer)

    failed, second_try = [await coach.study(MATCH, 1) for _ in range(2)]

    assert (failed.thinking, failed.analysis) == (False, None)
    assert second_try.analysis.complete
