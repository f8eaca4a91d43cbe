"""The thinking process is real here, and is made to fail in each way that it can."""

import asyncio
import os
import signal
import sys
import time
from functools import partial
from pathlib import Path

import pytest

from kozel_engine import DealFacts, Rules, analyse, choose_play, legal_plays, referee
from kozel_table.thinking import Thinker, ThinkingFailed
from kozel_table.thinking.process import ChildProcess
from tests.engine.helpers import match_of
from tests.engine.test_coach import CATCH
from tests.support.rig import eventually

PATIENCE_S = 200
DEAL = referee(Rules(), DealFacts(1))
HAND = ("AH", "10H", "7S", "KS", "9D", "8C", "QS", "JD")


@pytest.fixture
async def process():
    started = ChildProcess()
    yield started
    await started.close()


def is_running(pid):
    return Path(f"/proc/{pid}").exists()


async def test_it_thinks_as_the_engine_does(mocker):
    mocker.patch("kozel_table.thinking.thinker.PLAY_DEADLINE_S", PATIENCE_S)
    thinker, match = Thinker(), match_of(CATCH)

    chosen, analysis = await asyncio.gather(thinker.choose_play(DEAL, HAND, 7), thinker.analyse(match, 1, PATIENCE_S))
    hurried = await thinker.analyse(match, 1, seconds=-1)
    await thinker.close()

    assert chosen == choose_play(DEAL, HAND, 7)
    assert analysis == analyse(match, 1)
    assert not hurried.complete


async def test_one_process_at_the_lowest_priority_serves_job_after_job_until_it_is_closed(process):
    pid, again = await asyncio.gather(process.run(os.getpid, PATIENCE_S), process.run(os.getpid, PATIENCE_S))

    assert pid == again != os.getpid()
    assert os.getpriority(os.PRIO_PROCESS, pid) == 19
    await process.close()
    assert not is_running(pid)


async def test_an_idle_process_is_sent_away():
    pid = await ChildProcess(idle_s=0).run(os.getpid, PATIENCE_S)

    await eventually(lambda: not is_running(pid))


@pytest.mark.parametrize(
    ("job", "deadline_s"),
    [(partial(os._exit, 1), PATIENCE_S), (partial(int, "QC"), PATIENCE_S), (partial(time.sleep, 1000), 0.05)],
    ids=["dies", "raises", "hangs"],
)
async def test_a_process_that_fails_is_replaced(process, job, deadline_s, capfd):
    pid = await process.run(os.getpid, PATIENCE_S)

    with pytest.raises(ThinkingFailed):
        await process.run(job, deadline_s)

    assert not is_running(pid)
    assert await process.run(os.getpid, PATIENCE_S) != pid
    assert "QC" not in capfd.readouterr().err


async def test_a_process_killed_while_idle_costs_no_job(process):
    pid = await process.run(os.getpid, PATIENCE_S)
    os.kill(pid, signal.SIGKILL)
    await process._child.wait()

    assert await process.run(os.getpid, PATIENCE_S) != pid


async def test_the_answer_to_a_cancelled_job_is_not_taken_for_the_next(process):
    await process.run(os.getpid, PATIENCE_S)
    cancelled = asyncio.create_task(process.run(partial(str, "old"), PATIENCE_S))
    await asyncio.sleep(0)
    cancelled.cancel()

    assert await process.run(partial(str, "new"), PATIENCE_S) == "new"


async def test_the_bot_plays_on_when_no_process_can_start(monkeypatch, caplog):
    monkeypatch.setattr(sys, "executable", "/no/such/python")

    assert await Thinker().choose_play(DEAL, HAND, 0) in legal_plays(DEAL, HAND)
    assert "thinking failed" in caplog.text
