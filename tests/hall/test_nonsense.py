"""A table that sends nonsense harms only its own tile."""

import contextlib
import copy
import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kozel_table.hall import follow, store, tables
from kozel_table.hall.messages import Nonsense, read_board, read_results
from tests.support.engine_table import EngineTable, published


def mid_match():
    table = EngineTable("window")
    for _ in range(6):
        table.play_card()
    table.store("m1", started="2031-05-17T20:00:00+03:00")
    return table


STATE = mid_match().state()
RESULTS = {"version": 1, "matches": list(mid_match().history.values())}
NONSENSE = [
    b"\xff\xfe",
    b"null",
    b"[" * 100_000,
    b"9" * 100_000,
    json.dumps(STATE | {"padding": "x" * 300_000}),
    json.dumps(STATE | {"pairs": {"A": float("nan"), "B": 0}}),
    json.dumps(STATE | {"players": ["\ud800", "b", "c", "d"]}),
    json.dumps(STATE | {"deals": [{"tricks": [{"leader": 1, "plays": [["<b>"]]}]}]}),
]


async def test_nonsense_marks_one_tile_until_that_table_makes_sense(hall, broker):
    good, mad = mid_match(), broker.listen("none")
    async with hall.running(broker), published(good, broker.port):
        await hall.tile("window")
        for payload in NONSENSE:
            mad.publish("kozel/mad/state", STATE)
            await hall.tile("mad", lambda tile: tile["board"] and "state" not in tile["garbled"])
            for kind in tables.KINDS:
                mad.publish(f"kozel/mad/{kind}", payload)
            await hall.tile("mad", lambda tile: len(tile["garbled"]) == 4 and tile["board"] is None)
        mad.publish("kozel/<b> x/state", STATE)
        good.play_card()

        assert (await hall.tile("window", lambda tile: tile["board"]["seq"] == good.seq))["garbled"] == []
        assert [tile["name"] for tile in (await hall.get("/api/tables"))["tables"]] == ["mad", "window"]
        await hall.shows_wins({"Anna": 1, "Vera": 1})


async def test_a_table_cannot_rewrite_anothers_result(hall, broker):
    good, mad = mid_match(), EngineTable("mad", ["Zoya", None, None, None])
    mad.store("m1", "B", (0, 6), change=99)
    mad.store("its own")
    mad.history["broken"] = {"id": "broken", "winner": "C"}
    async with hall.running(broker), published(good, broker.port):
        await hall.shows_wins({"Anna": 1, "Vera": 1})
        async with published(mad, broker.port):
            await hall.shows_wins({"Anna": 1, "Vera": 1, "Zoya": 1})

            assert (await hall.tile("mad"))["garbled"] == ["results"]


async def test_a_flood_is_read_only_as_often_as_the_page_could_show_it(hall, broker, mocker):
    good, mad, read = mid_match(), broker.listen("none"), mocker.spy(tables, "read_board")
    async with hall.running(broker), published(good, broker.port):
        await hall.tile("window")
        for seq in range(500):
            mad.publish("kozel/mad/state", STATE | {"seq": seq})
        good.play_card()

        await hall.tile("window", lambda tile: tile["board"] and tile["board"]["seq"] == good.seq)
        await hall.tile("mad", lambda tile: tile["board"] and tile["board"]["seq"] == 499)
    assert read.call_count < 400


async def test_tables_and_results_have_limits(hall, broker, monkeypatch):
    monkeypatch.setattr(tables, "MAX_TABLES", 2)
    monkeypatch.setattr(store, "MAX_RESULTS_A_DAY", 3)
    monkeypatch.setattr(follow, "ASK_AGAIN_S", 0.1)
    table, client = mid_match(), broker.listen("none")
    for number in range(10):
        table.store(f"invented {number}")
    async with hall.running(broker), published(table, broker.port):
        await hall.shows_wins({"Anna": 3, "Vera": 3})
        for name in ("gone", "late"):
            client.publish(f"kozel/{name}/availability", "offline", retain=True)
        await hall.tile("gone")
        assert len((await hall.get("/api/tables"))["tables"]) == 2

        assert await hall.post("/api/hide", table="gone") == 200
        await hall.tile("late")
        assert [tile["name"] for tile in (await hall.get("/api/tables"))["tables"]] == ["late", "window"]


def test_keys_and_values_of_a_newer_table_are_no_nonsense():
    deals = [STATE["deals"][-1] | {"end": "something-new", "new": 1}]
    newer = STATE | {"new": [1], "readers": ["ok", "resting", "fault", "ok"], "deals": deals}

    assert read_board(json.dumps(newer).encode())["readers_out"] == [3]


@pytest.mark.parametrize(("doubt", "shown"), [({}, True), ({"sure": False}, False), ({"waived": True}, False)])
def test_an_offence_is_shown_only_if_it_is_sure_and_stands(doubt, shown):
    state = STATE | {"deals": [{"offences": [{"kind": "revoke", **doubt}]}]}

    assert read_board(json.dumps(state).encode())["offence"] is shown


def test_a_name_cannot_turn_round_the_text_beside_it():
    state = STATE | {"players": ["\u202eAnna\n", " Boris  B ", None, "\x1b"]}

    assert read_board(json.dumps(state).encode())["players"] == ["Anna", "Boris B", None, ""]


def places(value, path=()):
    children = value.items() if isinstance(value, dict) else enumerate(value) if isinstance(value, list) else ()
    return [path] * bool(path) + [place for key, child in children for place in places(child, (*path, key))]


JUNK = st.sampled_from(
    [None, True, -1, 2**70, 1e999, "", "\0", "\ud800", "0001-01-01", "9999-12-31T23:59-23:00", [], {}]
)


@pytest.mark.parametrize("message", [STATE, RESULTS], ids=["state", "results"])
@settings(max_examples=300)
@given(data=st.data())
def test_junk_anywhere_in_a_message_is_refused_or_harmless(message, data):
    *parents, last = data.draw(st.sampled_from(places(message)))
    mangled = inner = copy.deepcopy(message)
    for key in parents:
        inner = inner[key]
    inner[last] = data.draw(JUNK)
    payload = json.dumps(mangled).encode()

    with contextlib.suppress(Nonsense):
        json.dumps(read_board(payload), allow_nan=False, ensure_ascii=False).encode()
    with contextlib.closing(store.open_database(":memory:")[0]) as db:
        store.take(db, store.TableResults("mad", read_results(payload)[0], True, {}), 1.9e9)
        assert len(store.evening_report(db, "2030-03-17")["matches"]) <= 1
