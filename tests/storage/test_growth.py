from contextlib import closing

from kozel_table.messages.inputs import Reading
from kozel_table.storage import journal, matches, schema
from kozel_table.storage.journal import JournalEntry
from kozel_table.storage.store import Batch, Store
from tests.support.records import record_of, simulated


class Evening:
    def __init__(self, store):
        self.store, self.n = store, 0

    def play(self, match_id, readings=20, *, finished=True):
        first, self.n = self.n + 1, self.n + readings
        since_t = self.n + 1 if finished else first
        self.store.write(
            Batch(
                {"match_id": match_id, "since_t": since_t, "closed_t": since_t},
                [JournalEntry(n, match_id, Reading(n, 1, ())) for n in range(first, self.n + 1)],
                {match_id: {"first": first, "deck": {}, "scanned": False}},
                {match_id: record_of(simulated(0).match, match_id)} if finished else {},
            )
        )
        self.store.tidy()

    def kept(self):
        """The matches, those with a trace, and the number of readings."""
        with schema.snapshot(self.store.path) as db:
            ids = matches.ids(db)
            (readings,) = db.execute("SELECT count(*) FROM inputs").fetchone()
            return ids, [match_id for match_id in ids if journal.trace(db, match_id)], readings


def test_readings_are_kept_for_fifty_matches_and_results_for_ever(tmp_path):
    ids = [f"m{n}" for n in range(55)]
    with closing(Store(tmp_path)) as store:
        evening = Evening(store)
        for match_id in ids:
            evening.play(match_id)

        assert evening.kept() == (ids, ids[5:], 50 * 20)


def test_a_child_pressing_new_match_does_not_push_real_matches_out(tmp_path):
    with closing(Store(tmp_path)) as store:
        evening = Evening(store)
        evening.play("real")
        for n in range(60):
            evening.play(f"empty{n}", 1, finished=False)

        assert evening.kept() == (["real"], ["real"], 21)


def test_a_month_of_some_other_game_with_the_pack_does_not_fill_the_card(tmp_path, mocker):
    mocker.patch.object(journal, "LONGEST_MATCH_INPUTS", 100)
    with closing(Store(tmp_path)) as store:
        evening = Evening(store)
        evening.play("real")
        for _ in range(30):
            evening.play("endless", finished=False)

        assert evening.kept() == (["real"], ["real"], 40)
        assert len(store.load().entries) == 20
