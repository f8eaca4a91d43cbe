"""Analyses deals when somebody asks, one at a time, and keeps the latest."""

import asyncio
import logging
from dataclasses import dataclass, replace

from kozel_engine import Analysis, Deal, Match
from kozel_table.thinking.process import ThinkingFailed
from kozel_table.thinking.thinker import Thinker

log = logging.getLogger(__name__)

_STAGES_S = (3.0, 90.0)
"""The first stage gives a slow machine its last tricks to show while the second runs."""
_WAIT_S = 4.0
_MOST_KEPT = 16


@dataclass(frozen=True, slots=True)
class Study:
    analysis: Analysis | None = None
    """What there is so far."""
    thinking: bool = True


class Coach:
    def __init__(self, thinker: Thinker) -> None:
        self._thinker = thinker
        self._studies: dict[tuple[int, Deal], Study] = {}
        self._work: asyncio.Task[None] | None = None

    async def study(self, match: Match, number: int) -> Study:
        """Waits a few seconds at most. While the answer is `thinking`, ask again. One that failed has no analysis."""
        key = number, match.deals[number - 1]
        if key not in self._studies and (self._work is None or self._work.done()):
            self._studies = dict(list(self._studies.items())[1 - _MOST_KEPT :]) | {key: Study()}
            self._work = asyncio.create_task(self._think(key, match, number))
        if self._work and self._studies.get(key, Study()).thinking:
            await asyncio.wait([self._work], timeout=_WAIT_S)
        study = self._studies.get(key, Study())
        if study.analysis:
            return replace(study, analysis=replace(study.analysis, players=match.players))
        if not study.thinking:
            del self._studies[key]
        return study

    async def close(self) -> None:
        if self._work and self._work.cancel():
            await asyncio.wait([self._work])

    async def _think(self, key: tuple[int, Deal], match: Match, number: int) -> None:
        analysis = None
        try:
            for seconds in _STAGES_S:
                analysis = await self._thinker.analyse(match, number, seconds)
                self._studies[key] = Study(analysis)
                if analysis is None or analysis.complete:
                    break
        except ThinkingFailed as failure:
            log.warning("The coach's thinking failed (%s)", failure)
        self._studies[key] = Study(analysis, thinking=False)
