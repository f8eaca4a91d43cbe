"""Writes the present format's database and backup into `fixtures/`. Those of a released version are never remade."""

import asyncio
import json
import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path

from kozel_table.messages.port import submit
from kozel_table.simulation import Evening, habits_of
from kozel_table.storage.backup import write_backup
from kozel_table.storage.schema import MIGRATIONS
from tests.support.records import CAUGHT_DEAL
from tests.support.virtual.loop import run
from tests.support.virtual.table import plays_of, virtual_table

FIXTURES = Path(__file__).with_name("fixtures")


async def play(folder):
    """One match won; in the next a caught deal, a typed result, a waived revoke, and a trick half played."""
    played = Evening(1, habits_of("tidy")).play_match()
    async with virtual_table(folder) as table:
        table.daemon.offer_time(1_800_000_000)
        await submit(table.daemon, "players", {"names": ["Анна", "Boris", "Vera", "Gleb"]})
        await table.act_out(played.inputs)
        won = table.state
        await table.play(*CAUGHT_DEAL)
        await table.gather()
        await asyncio.sleep(30)
        assert (await submit(table.daemon, "result", {"pairs": {"A": 0, "B": 1}})).ok
        await table.play("3: KH 10H 7H AS", "4: AH 8H 9H 8S", "4: KD")
        assert (await submit(table.daemon, "waive", {})).ok
        await table.play("1: AD")
        return {
            "won": {"id": won["id"], "pairs": won["pairs"], "plays": plays_of(won)},
            "under_way": {key: table.state[key] for key in ("id", "pairs", "players", "started", "turn")},
            "cards": table.cards,
        }


def main():
    target = FIXTURES / f"v{len(MIGRATIONS)}"
    target.mkdir(parents=True)
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        (target / "expected.json").write_text(json.dumps(run(play(folder))) + "\n")
        write_backup(target / "backup.zip", folder / "data", deck=folder / "deck.csv", config=None)
        with closing(sqlite3.connect(folder / "data/table.db")) as db:
            db.execute("VACUUM INTO ?", (str(target / "table.db"),))


if __name__ == "__main__":
    main()
