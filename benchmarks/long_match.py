"""Whether a card or a correction costs more as a match grows. It counts CPU time, so a busy machine will do.

Each figure holds all that the loop does for one input: the game, the save, and the state as JSON text.
"""

import gc
import json
import statistics
import tempfile
import time
from dataclasses import replace
from pathlib import Path

from kozel_engine import Rules, Text
from kozel_table.base.jsondata import encode
from kozel_table.game import Game
from kozel_table.game.memory import Memory
from kozel_table.game.replay import replay
from kozel_table.game.sheet import Sheet
from kozel_table.messages.inputs import Request
from kozel_table.messages.parser import parse_command
from kozel_table.messages.state import Choice, Entry, Question
from kozel_table.simulation import DECK, Evening, habits_of
from kozel_table.storage.saver import Saver
from kozel_table.storage.store import Store

LENGTHS = (10, 50, 200)
RULES = Rules.from_json({"target_pairs": 9999})
ASKED_EVERY = 10
CORRECTIONS = 8
LONGEST_MS = 100


def finished_deals(count):
    """Every tenth has a question that nobody has answered."""
    facts = [deal.facts for deal in Evening(1, habits_of("tidy"), RULES).play_match(max_deals=count + 1).match.deals]
    for number in range(count):
        choices = tuple(Choice(str(n), Text("So", "Так"), facts[number + n]) for n in (0, 1))
        question = Question(Text("Which?", "Как?"), choices, id=f"q{number}")
        yield Entry(facts[number]) if number % ASKED_EVERY else Entry(replace(facts[number], sure=False), question)


def work_ms(game, saver, given):
    began = time.thread_time()
    step = game.feed(given)
    if step.save:
        saver.keep(step.save)
    if step.changed:
        encode(game.state().to_json())
    game.glance()
    assert step.reply is None or step.reply.ok, step.reply
    return (time.thread_time() - began) * 1000


def measure(length, folder):
    sheet = Sheet("long", "next", RULES, tuple(finished_deals(length)))
    rules, winning = Rules.from_json({"target_pairs": max(sheet.match.pairs) + 40}), {"pairs": {"A": 99}}
    game = Game.restore(Memory(replace(sheet, rules=rules), DECK, rules), (), DECK, rules, scanned=False, seed="")
    saver = Saver(Store(folder), None, None, scanned=False)
    encode(game.state().to_json())  # As the daemon does when it starts.
    work_ms(game, saver, Request(1, parse_command("settings", {}).command))
    results = ({"deal": number + 2, "pairs": {"A": 1}} for number in range(CORRECTIONS))
    corrections = [work_ms(game, saver, Request(2, parse_command("result", each).command)) for each in results]
    inputs = Evening(2, habits_of("lively"), RULES).play_match(max_deals=2).inputs
    readings = [work_ms(game, saver, replace(given, t=given.t + 10)) for given in inputs]
    list(replay(game, ()))
    assert len(game.state().match.deals) == length + 2
    stored, began = json.dumps(saver.meta["checkpoint"]), time.thread_time()
    encode(Game.restore(saver.memory(), (), DECK, rules, scanned=False, seed="").state().to_json())
    restart_ms = (time.thread_time() - began) * 1000
    corrections.append(work_ms(game, saver, Request(game.t, parse_command("result", winning).command)))
    assert game.state().match.winner
    longest = max(*readings, *corrections)
    print(
        f"{length:4} deals: a reading {statistics.median(readings):.2f} ms,"
        f" p99 {statistics.quantiles(readings, n=100)[98]:.1f} ms, longest {max(readings):.1f} ms;"
        f" a correction {max(corrections):.1f} ms; a restart {restart_ms:.0f} ms;"
        f" {len(stored) / 1000:.0f} kB saved with a card"
        f" (target {LONGEST_MS} ms: {'met' if longest < LONGEST_MS else 'MISSED'})"
    )


if __name__ == "__main__":
    gc.freeze()  # As `kozel run` does.
    with tempfile.TemporaryDirectory() as scratch:
        for deals in LENGTHS:
            measure(deals, Path(scratch))
