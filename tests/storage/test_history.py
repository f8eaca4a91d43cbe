import dataclasses

import pytest

from kozel_engine import read_records
from kozel_table.base.errors import BadInput
from kozel_table.messages.state import MatchRecord
from kozel_table.storage.history import History
from kozel_table.storage.store import Batch, Store
from kozel_table.storage.tally import Standing
from kozel_table.storage.worker import ThreadWorker
from tests.support.records import NAMES, record_of, simulated

EVENING = """
deal
boast 1 D
1: KH 10H 7H AS
2: AH 8H 9H 8S
2: QC 7C
"""
"""Seat 1 boasts, seat 4 revokes, and seat 3 catches the queen."""


class Shelf:
    def __init__(self, folder):
        self.store, self.worker, self.changes = Store(folder), ThreadWorker("test"), 0
        self.history = History(self.store, self.worker, self.worker, self)

    async def put(self, *records):
        await self.worker.call(lambda: self.store.write(Batch(matches={record.id: record for record in records})))

    async def add(self, match_id, players=NAMES, **naming):
        await self.put(record_of(simulated(0).match, match_id, players, **naming))

    async def people(self):
        return {row.names[0]: row.matches for row in (await self.history.ledger()).people}

    def on_history(self):
        self.changes += 1


@pytest.fixture
async def shelf(tmp_path):
    shelf = Shelf(tmp_path)
    yield shelf
    await shelf.worker.call(shelf.store.close)
    shelf.worker.finish()


async def test_a_table_that_never_ran_has_an_empty_history(shelf, tmp_path):
    assert await shelf.history.page() == {"matches": [], "next": None, "total": 0}
    assert await shelf.history.match("m1") is None
    assert list(tmp_path.iterdir()) == []


async def test_pages_run_from_the_newest_match_to_the_oldest(shelf):
    for n in range(5):
        await shelf.add(f"m{n}")

    pages, before = [], None
    for _ in range(3):
        page = await shelf.history.page(before, 2)
        pages.append([row["id"] for row in page["matches"]])
        before = page["next"]

    assert pages == [["m4", "m3"], ["m2", "m1"], ["m0"]]
    assert (before, page["total"]) == (None, 5)


async def test_a_match_is_kept_as_it_was_judged_and_never_judged_again(shelf):
    record = record_of(simulated(0).match, "m")
    as_then = record.match | {"pairs": {"A": 99, "B": 0}}
    await shelf.put(dataclasses.replace(record, match=as_then))

    await shelf.history.rename("Anna", "Anya")

    assert (await shelf.history.match("m"))["pairs"] == {"A": 99, "B": 0}


async def test_an_undone_match_leaves_the_history_and_the_hall_is_told(shelf):
    await shelf.add("m")
    (before,) = await shelf.history.latest(5)

    await shelf.put(MatchRecord("m", record_of(simulated(0).match, "m").match | {"deals": []}, ""))

    assert (await shelf.history.page())["total"] == 0
    assert await shelf.people() == {}
    assert await shelf.history.latest(5) == [{"id": "m", "change": before["change"] + 1}]


async def test_the_ledger_gives_each_deed_to_its_doer_and_each_match_once_to_a_partnership(shelf):
    (won,) = read_records("set target_pairs 2" + EVENING)
    (unfinished,) = read_records("set target_pairs 9" + EVENING.replace("QC 7C", "7C QC"))
    await shelf.put(record_of(won, "won"), record_of(unfinished, "unfinished"))

    ledger = await shelf.history.ledger()

    people = {row.names[0]: dataclasses.astuple(row)[1:-1] for row in ledger.people}
    assert people == {
        # matches, wins, goats, catches, boasts, failed boasts, revokes
        "Anna": (1, 1, 0, 0, 2, 0, 0),
        "Boris": (1, 0, 1, 1, 0, 0, 0),
        "Vera": (1, 1, 0, 1, 0, 0, 0),
        "Gleb": (1, 0, 1, 0, 0, 0, 2),
    }
    assert ledger.partnerships == (
        Standing(("Anna", "Vera"), 1, 1, 0, 1, 2, 0, 0),
        Standing(("Boris", "Gleb"), 1, 0, 1, 1, 0, 0, 2),
    )


async def test_a_boast_fails_when_the_other_team_scores(shelf):
    (match,) = read_records("deal\nboast 1 D\n1: QC 7C")
    await shelf.put(record_of(match, "m"))

    assert {row.names: row.failed_boasts for row in (await shelf.history.ledger()).people if row.boasts} == {
        ("Anna",): 1
    }


async def test_names_carried_over_count_only_once_confirmed(shelf):
    await shelf.add("m", confirmed=False)
    assert (await shelf.people(), (await shelf.history.ledger()).unconfirmed) == ({}, 1)

    assert await shelf.history.set_players("m", ["Anna", "Boris", "  Дед  Миша ", None])

    assert await shelf.people() == {"Anna": 1, "Boris": 1, "Дед Миша": 1}
    assert shelf.changes == 1


@pytest.mark.parametrize("before", [NAMES, (None,) * 4])
async def test_a_corrected_name_reaches_the_record_and_stays_text(shelf, before):
    names = ("O'Hara; DROP TABLE matches", "Smith, Jr. #2", r"\1 \g<0>", "deal")
    await shelf.add("m", before)

    await shelf.history.set_players("m", names)

    (match,) = read_records(await shelf.history.record("m"))
    assert match.players == names
    assert match.deals == simulated(0).match.deals


async def test_a_corrected_name_outlives_the_next_deal_being_stored(shelf):
    await shelf.add("m", confirmed=False)
    await shelf.history.rename("Gleb", "Pasha")

    await shelf.add("m", confirmed=False)

    assert (await shelf.history.match("m"))["players"] == ["Anna", "Boris", "Vera", "Pasha"]


async def test_two_spellings_of_a_person_are_merged(shelf):
    for n in range(30):
        await shelf.add(f"m{n}", ("Anya", *NAMES[1:]))
    await shelf.add("last")

    assert await shelf.history.rename("Anya", "Anna") == 30

    assert await shelf.people() == dict.fromkeys(NAMES, 31)
    assert sorted(await shelf.history.names()) == sorted(NAMES)


async def test_two_people_who_played_together_are_not_merged(shelf):
    await shelf.add("m")

    with pytest.raises(BadInput, match="sat at the table together"):
        await shelf.history.rename("Anna", "Boris")

    assert await shelf.people() == dict.fromkeys(NAMES, 1)


@pytest.mark.parametrize(
    "names",
    ["abcd", ["A", "B", "C"], ["A", "a", "B", "C"], ["A", "B", "C", 4], ["A", "B", "C", "x" * 41], [*"ABC", "\ud800"]],
)
async def test_names_that_cannot_be_used_change_nothing(shelf, names):
    await shelf.add("m")

    with pytest.raises(BadInput):
        await shelf.history.set_players("m", names)

    assert (await shelf.history.match("m"))["players"] == list(NAMES)


SPELLINGS = [("Пётр", "Boris", "Vera", "Gleb"), ("vera", "Boris", "Петр", "Gleb"), ("ПЁТР", "Boris", "VERA", "Gleb")]


async def test_case_and_the_dots_on_a_letter_make_no_other_person(shelf):
    for n, players in enumerate(SPELLINGS):
        await shelf.add(f"m{n}", players)

    assert await shelf.people() == dict.fromkeys(SPELLINGS[0], 3)
    assert {row.names: row.matches for row in (await shelf.history.ledger()).partnerships} == {
        ("Vera", "Пётр"): 3,
        ("Boris", "Gleb"): 3,
    }
    assert sorted(await shelf.history.names()) == sorted(SPELLINGS[0])


async def test_renaming_takes_every_spelling_and_can_choose_one(shelf):
    for n, players in enumerate(SPELLINGS):
        await shelf.add(f"m{n}", players)

    assert [await shelf.history.rename("петр", "Petya"), await shelf.history.rename("Vera", "vera")] == [3, 2]

    assert await shelf.people() == dict.fromkeys(("Petya", "Boris", "vera", "Gleb"), 3)
    with pytest.raises(BadInput, match="sat at the table together"):
        await shelf.history.rename("VERA", "boris")


async def test_a_stored_match_with_one_person_at_two_seats_waits_for_its_names(shelf):
    await shelf.add("good")
    await shelf.add("twice", ("Anna", "vera", "Vera", "Gleb"))
    assert (await shelf.people(), (await shelf.history.ledger()).unconfirmed) == (dict.fromkeys(NAMES, 1), 1)

    await shelf.history.set_players("twice", NAMES)

    assert (await shelf.people(), (await shelf.history.ledger()).unconfirmed) == (dict.fromkeys(NAMES, 2), 0)
