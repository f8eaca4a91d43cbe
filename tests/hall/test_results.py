"""Results reach the standings once, whatever is restarted or away."""

import contextlib
import csv
import io
import sqlite3
from datetime import datetime, timedelta
from pathlib import Path

import pytest

from kozel_engine import Match
from kozel_table.base.errors import Failure
from kozel_table.hall import book, store
from tests.support.engine_table import PLAYERS, EngineTable, published


def wins(count, *names):
    return dict.fromkeys(names or ("Anna", "Vera"), count)


def times(report):
    return {each["id"]: datetime.fromisoformat(each["finished"]).replace(tzinfo=None) for each in report["matches"]}


@pytest.fixture
def table():
    return EngineTable("window")


async def test_standings_by_player_and_by_partnership_over_two_tables(hall, broker, table):
    stove = EngineTable("stove", ["Gleb", "Zoya", "anna", "Lev"])
    table.store("m1", "A", (6, 2))
    table.store("m2", "B", (5, 6))
    stove.store("m3", "A", (6, 0))
    async with hall.running(broker), published(table, broker.port):
        await hall.shows_wins(wins(1, "Anna", "Boris", "Vera", "Gleb"))
        async with published(stove, broker.port):
            report = await hall.shows_wins(wins(2, "Anna", "Gleb") | wins(1, "Boris", "Vera"))

    assert [(line["place"], *line["names"]) for line in report["people"]] == [
        (1, "Anna"), (2, "Gleb"), (3, "Vera"), (4, "Boris"), (5, "Lev"), (5, "Zoya"),
    ]  # fmt: skip
    assert report["people"][0] == {
        "place": 1, "names": ["Anna"], "matches": 3, "wins": 2, "goats": 1, "pairs_for": 17, "pairs_against": 8,
        "bot": False,
    }  # fmt: skip
    assert [line["names"] for line in report["partnerships"]] == [
        ["Anna", "Gleb"], ["Anna", "Vera"], ["Boris", "Gleb"], ["Lev", "Zoya"],
    ]  # fmt: skip


async def test_a_restart_of_the_hall_or_the_broker_counts_nothing_twice(hall, broker, table):
    table.store("m1")
    async with published(table, broker.port):
        async with hall.running(broker):
            await hall.shows_wins(wins(1))
        table.store("while the hall was off")
        async with hall.running(broker):
            await hall.shows_wins(wins(2))
            broker.restart()
            table.store("m3", "B", (0, 6))
            await hall.shows_wins(wins(2) | wins(1, "Boris", "Gleb"))
    broker.restart()

    async with hall.running(broker):
        assert len((await hall.get("/api/standings"))["matches"]) == 3
        assert not (await hall.tile("window"))["online"], "a table is remembered though the broker has forgotten it"


async def test_a_table_that_was_offline_for_a_match(hall, broker, table):
    async with hall.running(broker):
        async with published(table, broker.port):
            await hall.tile("window", lambda tile: tile["online"])
        await hall.tile("window", lambda tile: not tile["online"])
        table.store("m1")
        async with published(table, broker.port):
            await hall.shows_wins(wins(1))


async def test_a_corrected_or_undone_result_is_replaced(hall, broker, table):
    async with hall.running(broker), published(table, broker.port):
        table.store("m1", "A")
        await hall.shows_wins(wins(1))
        table.store("m1", None, (5, 5))
        await hall.shows_wins({})
        table.store("m1", "B", (5, 6))
        await hall.shows_wins(wins(1, "Boris", "Gleb"))
        table.history["m1"] = {"id": "m1", "change": 10}
        table.store("m2", "A")

        assert [match["id"] for match in (await hall.shows_wins(wins(1)))["matches"]] == ["m2"]


async def test_a_brokers_old_copy_does_not_take_a_correction_back(hall, broker, table):
    table.store("m1", "A")
    old = await table.latest(1)
    table.store("m1", "B", (5, 6))
    async with hall.running(broker), published(table, broker.port):
        await hall.shows_wins(wins(1, "Boris", "Gleb"))
    table.store("m0", "B", (5, 6))
    broker.listen().publish("kozel/window/results", {"version": 1, "matches": [table.history["m0"], *old]}, retain=True)

    async with hall.running(broker):
        await hall.shows_wins(wins(2, "Boris", "Gleb"))


async def test_a_renamed_table_does_not_count_its_matches_again(hall, broker, table):
    table.store("m1")
    async with hall.running(broker):
        async with published(table, broker.port):
            await hall.shows_wins(wins(1))
        table.name = "veranda"
        table.store("m2", "B", (0, 6))
        async with published(table, broker.port):
            await hall.shows_wins(wins(1, "Anna", "Boris", "Vera", "Gleb"))


async def test_names_count_once_they_are_confirmed(hall, broker, table):
    async with hall.running(broker), published(table, broker.port):
        table.store("m1", players_confirmed=False)
        assert (await hall.until("/api/standings", lambda report: report["matches"]))["people"] == []
        table.store("m1", players=["Zoya", None, "Lev", None])

        assert len((await hall.shows_wins(wins(1, "Zoya", "Lev")))["people"]) == 2


async def test_last_weeks_matches_stay_in_their_evening_and_midnight_does_not_end_this_one(hall, broker, table):
    table.store("last week", started=(hall.now - timedelta(days=7)).astimezone().isoformat())
    table.store("no date", "B", (0, 6), started="1970-01-01T00:05:00+00:00")
    async with hall.running(broker), published(table, broker.port):
        await hall.shows_wins(wins(1), "2031-05-10")
        hall.now = datetime(2031, 5, 18, 2, 0)
        table.store("after midnight", "B", (0, 6))
        await hall.shows_wins(wins(2, "Boris", "Gleb"))
        hall.now = datetime(2031, 5, 18, 19, 0)

        assert (await hall.shows_wins({}))["evenings"] == ["2031-05-17", "2031-05-10"]


async def test_a_match_begun_last_week_and_finished_tonight_is_tonights(hall, broker, table):
    async with hall.running(broker), published(table, broker.port):
        await hall.tile("window", lambda tile: tile["online"])
        table.play_card()
        await hall.tile("window", lambda tile: tile["board"] and tile["board"]["under_way"])
        table.store(table.match.id, started="2031-05-10T20:00:00+00:00")

        await hall.shows_wins(wins(1))


async def test_a_match_begun_last_week_and_finished_tonight_by_typed_results_is_tonights(hall, broker):
    client = broker.listen("none")
    state = {"id": "m1", "pairs": {"A": 5, "B": 0}, "deals": [{"end": "result"}]}
    result = {"id": "m1", "change": 2, "started": "2031-05-10T20:00:00+00:00", "winner": "A", "players_confirmed": True}
    client.publish("kozel/window/state", state, retain=True)
    client.publish("kozel/window/availability", "online", retain=True)
    async with hall.running(broker):
        await hall.tile("window", lambda tile: tile["board"] and tile["online"])
        hall.now = datetime(2031, 5, 17, 22, 35)
        client.publish("kozel/window/state", state | {"winner": "A"})
        client.publish("kozel/window/results", {"version": 1, "matches": [result | {"players": PLAYERS}]})

        assert times(await hall.shows_wins(wins(1))) == {"m1": hall.now}


async def test_a_match_finished_while_its_table_was_away_has_the_tables_time(hall, broker, table):
    days = {day: datetime(2031, 5, day, 20, day) for day in (3, 10, 17, 24)}
    dated = {day: when.astimezone().isoformat() for day, when in days.items()}
    hall.now = days[3]
    async with hall.running(broker):
        async with published(table, broker.port):
            await hall.tile("window", lambda tile: tile["board"] and tile["online"])
        await hall.tile("window", lambda tile: not tile["online"])
        hall.now = datetime(2031, 5, 17, 21, 0)
        table.store("clock ahead", started=dated[24], finished=dated[24])
        table.store("tonight", started=dated[10], finished=dated[17])
        table.store(first := table.match.id, started=dated[3], finished=dated[10])
        table.match = Match(table.rules, id="next")

        async with published(table, broker.port):
            tonight = times(await hall.shows_wins(wins(2)))
            assert times(await hall.shows_wins(wins(1), "2031-05-10")) == {first: days[10]}

    assert list(tonight.items()) == [("clock ahead", hall.now), ("tonight", days[17])]


async def test_a_win_belongs_to_the_first_evening_that_ended_with_it_standing(hall, broker, table):
    async with hall.running(broker), published(table, broker.port):
        table.store("stood")
        table.store("taken back")
        await hall.shows_wins(wins(2))
        table.store("taken back", None, (5, 2))
        await hall.shows_wins(wins(1))
        hall.now += timedelta(days=7)
        table.store("stood", None, (5, 2))
        await hall.shows_wins({}, "2031-05-17")
        table.store("stood")
        table.store("taken back")

        assert list(times(await hall.shows_wins(wins(1)))) == ["taken back"]
        assert list(times(await hall.shows_wins(wins(1), "2031-05-17"))) == ["stood"]


async def test_a_win_that_rests_on_a_guess_counts_once_it_is_answered(hall, broker, table):
    async with hall.running(broker), published(table, broker.port):
        table.store("m1", sure=False, winner_sure=False)
        assert (await hall.until("/api/standings", lambda report: report["matches"]))["people"] == []
        table.store("m1", sure=False)

        await hall.shows_wins(wins(1))


async def test_two_merged_names_at_one_table_count_for_nobody_until_they_are_separated(hall, broker, table):
    table.store("m1")
    table.store("m2", players=["Anya", "Boris", "Vera", "Gleb"])
    together = ["Anna", "Anya", "Vera", "Gleb"]
    async with hall.running(broker), published(table, broker.port):
        await hall.shows_wins({"Anna": 1, "Anya": 1, "Vera": 2})
        assert await hall.post("/api/merge", name="Anya", into="Anna") == 200
        table.store("m3", players=together)

        report = await hall.until("/api/standings", lambda report: len(report["matches"]) == 3)
        assert [(line["wins"], line["goats"]) for line in report["people"] if line["names"] == ["Anna"]] == [(2, 0)]
        assert (report["matches"][0]["seated_twice"], report["matches"][0]["players"]) == ("Anna", together)

        assert await hall.post("/api/split", name="Anya") == 200
        await hall.shows_wins({"Anna": 2, "Anya": 1, "Vera": 3})


async def test_a_name_that_is_separated_takes_along_those_that_were_merged_into_it(hall, broker, table):
    for name in ("Shura", "Sasha", "Alexander"):
        table.store(name, players=[name, None, None, None])
    async with hall.running(broker), published(table, broker.port):
        await hall.shows_wins(wins(1, "Shura", "Sasha", "Alexander"))
        assert await hall.post("/api/merge", name="Shura", into="Sasha") == 200
        assert await hall.post("/api/merge", name="Sasha", into="Alexander") == 200
        await hall.shows_wins({"Alexander": 3})

        assert await hall.post("/api/split", name="Sasha") == 200
        assert (await hall.get("/api/roster"))["people"] == [
            {"name": "Alexander", "also": []},
            {"name": "Sasha", "also": ["Shura"]},
        ]

        assert await hall.post("/api/merge", name="Sasha", into="Alexander") == 200
        assert await hall.post("/api/merge", name="Alexander", into="SHURA") == 200
        await hall.shows_wins({"SHURA": 3})


async def test_merging_needs_the_pin_survives_a_restart_and_can_be_taken_back(hall, broker, table):
    table.store("m1")
    table.store("m2", players=["Anya", "Boris", "Vera", "Gleb"])
    apart = {"Anna": 1, "Anya": 1, "Vera": 2}
    async with hall.running(broker), published(table, broker.port):
        await hall.shows_wins(apart)
        assert await hall.post("/api/merge", pin="000000", name="Anya", into="Anna") == 401
        assert await hall.post("/api/merge", name="Anya", into="Anna") == 200
        assert await hall.post("/api/merge", name="Anna", into="Anna Petrovna") == 200
        assert await hall.post("/api/merge", name="Anya", into="Boris") == 400, "they sat at one table"
        assert await hall.post("/api/merge", name="Nobody", into="Anna") == 404
        assert await hall.post("/api/merge", name="Anna", into=["x"]) == 400

    async with hall.running(broker):
        assert len((await hall.shows_wins(wins(2, "Anna Petrovna", "Vera")))["partnerships"]) == 2
        assert (await hall.get("/api/roster"))["people"][0] == {"name": "Anna Petrovna", "also": ["Anna", "Anya"]}
        assert await hall.post("/api/split", name="Anya") == 200
        assert await hall.post("/api/merge", name="Anna Petrovna", into="Anna") == 200
        await hall.shows_wins(apart)


async def test_a_match_that_is_struck_out_stays_out_when_it_is_heard_again(hall, broker, table):
    table.store("practice")
    async with hall.running(broker), published(table, broker.port):
        await hall.shows_wins(wins(1))
        assert await hall.post("/api/strike", id="practice", struck=True) == 200
        table.store("practice", pairs=(6, 3))
        table.store("m2", "B", (0, 6))

        await hall.shows_wins(wins(1, "Boris", "Gleb"))


async def test_in_the_csv_a_name_stays_text(hall, broker, table):
    table.store("m1", players=["=1+1", "Боря", "Vera", "Gleb"])
    async with hall.running(broker), published(table, broker.port):
        await hall.shows_wins(wins(1, "=1+1", "Vera"))
        async with hall.http.get("/standings.csv") as response:
            rows = list(csv.reader(io.StringIO((await response.read()).decode("utf-8-sig"))))
        async with hall.http.get("/standings.csv?lang=ru") as in_russian:
            assert '"место","имя","напарник","партий"' in await in_russian.text()
        assert (await hall.get("/api/standings?evening=x"))["code"] == "bad-request"

    assert response.headers["Content-Disposition"] == 'attachment; filename="kozel-2031-05-17.csv"'
    assert rows[0] == ["place", "name", "partner", "matches", "wins", "goats", "pairs_for", "pairs_against"]
    assert rows[1] == ["1", "'=1+1", "", "1", "1", "0", "6", "2"]
    assert rows[-1] == ["2", "Gleb", "Боря", "1", "0", "1", "2", "6"]


async def test_a_full_disk_is_shown_and_the_result_is_stored_later(hall, broker, table, monkeypatch):
    def full(*_):
        raise sqlite3.OperationalError("database or disk is full")

    monkeypatch.setattr(book, "RETRY_S", 0.05)
    table.store("m1")
    async with hall.running(broker), hall.http.get("/api/events") as events:
        with monkeypatch.context() as disk:
            disk.setattr(store, "take", full)
            async with published(table, broker.port):
                await events.content.readuntil(b"disk is full")

        await hall.shows_wins(wins(1))


async def test_a_damaged_file_is_set_aside_and_the_tables_fill_a_new_one(hall, broker, table):
    hall.data.mkdir()
    (hall.data / book.FILE_NAME).write_bytes(b"\0" * 5000)
    table.store("m1")
    async with hall.running(broker), published(table, broker.port):
        await hall.shows_wins(wins(1))

    assert (hall.data / f"{book.FILE_NAME}.damaged-1").read_bytes() == b"\0" * 5000


async def test_a_file_of_version_1_opens_and_a_newer_one_is_left_untouched(hall, broker):
    hall.data.mkdir()
    path = hall.data / book.FILE_NAME
    with contextlib.closing(sqlite3.connect(path)) as db:
        db.executescript(Path(__file__).with_name("version-1.sql").read_text())
        async with hall.running(broker):
            await hall.shows_wins(wins(2))
        db.execute(f"PRAGMA user_version = {store.VERSION + 1}")
    before = path.read_bytes()

    with pytest.raises(Failure, match="newer"):
        async with hall.running(broker):
            pass
    assert path.read_bytes() == before


async def test_a_second_hall_on_the_same_data_is_refused(hall, broker):
    async with hall.running(broker):
        with pytest.raises(Failure, match="in use by another hall"):
            async with hall.running(broker):
                pass
