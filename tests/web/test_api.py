"""The HTTP API of the real daemon."""

import io
import json
import random
import zipfile

import pytest

from kozel_engine import read_records
from kozel_table.messages.commands import VERBS
from tests.web.games import AUTHORIZED, NAMES, REVOKE, play_catch, score

pytestmark = pytest.mark.asyncio(loop_scope="module")


async def send(http, body, path="/api/command", **headers):
    response = await http.post(path, json=body, headers=AUTHORIZED | headers)
    return response.status, await response.json()


async def get(http, path):
    return await (await http.get(path)).json()


async def test_anybody_may_look_and_hears_each_play(table, http):
    async with http.get("/api/events") as stream:
        await table.play(*REVOKE[:2])
        plays = []
        while len(plays) < 4:
            message = await stream.content.readuntil(b"\n\n")
            if message.startswith(b"data: ") and (event := json.loads(message[6:]))["type"] == "play":
                plays += event["cards"]

    assert plays == ["KH", "10H", "7H", "AS"]
    assert await get(http, "/api/state") == table.state


@pytest.mark.parametrize(
    "route", ["POST /api/command", "POST /api/names/rename", "GET /api/backup", "POST /api/matches/x/players"]
)
async def test_changes_and_backups_need_the_pin_and_guessing_is_slowed(http, route):
    async def status(**headers):
        return (await http.request(*route.split(), json={"verb": "misdeal"}, headers=headers)).status

    assert await status() == 401
    assert [await status(Authorization="Bearer 000000") for _ in range(6)] == [401] * 5 + [429]


async def test_a_command_that_repeats_an_id_does_nothing_more(table, http):
    result = {"verb": "result", "id": "once", "points": {"A": 70, "B": 50}}

    (_, first), (status, again) = [await send(http, result | {"source": "test"}) for _ in range(2)]

    assert (first["id"], first["ignored"], first["text"]["en"][:7]) == ("once", ["source"], "Deal 1:")
    assert (status, again["id"], again["repeated"]) == (200, "once", True)
    assert table.state["pairs"] == {"A": 1, "B": 0}


@pytest.mark.parametrize("origin", ["http://elsewhere.test", "null", "http://127.0.0.1:1"])
async def test_a_command_from_another_site_is_refused_even_with_the_pin(table, http, origin):
    status, refusal = await send(http, {"verb": "result", "pairs": {"A": 1}}, Origin=origin)

    assert (status, refusal["code"], table.state["deals"]) == (403, "other-site", [])


async def test_a_bad_body_is_refused_with_its_cause(http):
    causes = {
        b"": (400, "not valid JSON"),
        b"\xff\xfe\xfd": (400, "not valid JSON"),
        b'{"verb": "clock", "unix_s": NaN}': (400, "not valid JSON"),
        b'{"verb": "\\ud800"}': (400, "not valid JSON"),
        b"[" * 10_000: (400, "not valid JSON"),
        b'{"a":' * 40 + b"1" + b"}" * 40: (400, "32 levels"),
        b'["undo"]': (400, "one JSON object"),
        b"{}": (400, "Name the command"),
        b'{"verb": "undo", "id": []}': (400, "`id` must be text"),
        b'{"verb": "shuffle"}': (400, "no such command"),
        b" " * 20_000: (413, "16 KiB"),
    }
    for body, (status, cause) in causes.items():
        response = await http.post("/api/command", data=body, headers=AUTHORIZED)
        refusal = await response.json()
        assert response.status == status and cause in refusal["error"] and refusal["error_ru"], body[:40]


def nonsense(rng, depth=0):
    kind = rng.random()
    if kind < 0.75 or depth > 1:
        return rng.choice(
            [None, True, 0, 1, 1, 2, 3, 4, 8, 60, -1, 10**30, 1.5, "", "A", "H", "QC", "7C", "1", "\0", "я" * 50]
        )
    if kind < 0.87:
        return [nonsense(rng, depth + 1) for _ in range(rng.choice([0, 1, 2, 4]))]
    return {key: nonsense(rng, depth + 1) for key in rng.sample(["A", "B", "1", "3", "eggs", "target_pairs"], 2)}


async def test_fuzzed_commands_are_carried_out_or_refused_and_the_table_stays_well(table, http, caplog):
    words = "revision deal seat trick suit cards card index points pairs catch whitewash question choice names preset"
    keys = f"{words} switches fair_view score_only stand_in unix_s match old new".split()
    await table.play(*REVOKE)
    rng, statuses = random.Random(5), set()
    paths = ["/api/command"] * 9 + ["/api/names/rename", f"/api/matches/{table.state['id']}/players", "/page/clock"]
    for _ in range(1200):
        body = {"verb": rng.choice(VERBS)} | {key: nonsense(rng) for key in rng.sample(keys, rng.randrange(12))}
        status, answer = await send(http, body, rng.choice(paths))
        assert answer["ok"] == (status == 200), body
        statuses.add(status)

    assert {200, 400} <= statuses <= {200, 400, 404}
    assert table.state["faults"] == []
    assert [record.message for record in caplog.records if record.levelname == "ERROR"] == []


async def test_the_history_pages_back_through_every_match(table, http):
    for pairs in (1, 2, 3):
        await score(table, A=pairs)
        await table.command("new-match")

    first = await get(http, "/api/matches?limit=2")
    second = await get(http, f"/api/matches?before={first['next']}")

    assert [match["pairs"]["A"] for match in first["matches"] + second["matches"]] == [3, 2, 1]
    assert second["next"] is None
    for path, status in {"?before=-1": 400, "?limit=²": 400, "/none": 404, "/none/record": 404}.items():
        assert (await http.get(f"/api/matches{path}")).status == status


@pytest.mark.parametrize("then", [(), ("undo",)])
async def test_a_merged_name_stays_merged_though_a_new_match_came_first(table, http, then):
    await table.command("players", names=["Anya", *NAMES[1:]])
    await score(table, A=1)
    await table.command("new-match")

    assert (await send(http, {"old": "anya", "new": "Anna"}, "/api/names/rename"))[0] == 200
    for verb in then:
        await table.command(verb)
    await score(table, A=1)

    assert table.state["players"] == NAMES
    assert sorted((await get(http, "/api/names"))["names"]) == sorted(NAMES)


async def test_one_person_gets_two_seats_neither_by_naming_nor_by_a_merge(table, http):
    await table.command("players", names=["Anya", *NAMES[1:]])
    await score(table, A=1)
    await table.command("new-match")
    await table.command("players", names=["Anya", "Anna", *NAMES[2:]])

    named = await send(http, {"verb": "players", "names": ["Пётр", "петр", None, None]})
    merged = await send(http, {"old": "Anya", "new": "Anna"}, "/api/names/rename")

    assert [(status, "same name" in reply["error"]) for status, reply in (named, merged)] == [(400, True)] * 2
    assert "Anya" in (await get(http, "/api/names"))["names"]


async def test_the_ledgers_headings_are_russian_only_for_those_who_ask(http):
    plain, russian = [await (await http.get(f"/api/ledger.csv{query}")).text() for query in ("", "?lang=ru")]

    assert ('"name","partner"' in plain, '"имя","напарник"' in russian) == (True, True)


async def test_downloads_hold_the_finished_deals_and_nothing_of_the_open_one(table, http):
    await table.command("players", names=NAMES)
    await play_catch(table)
    await table.play("2: KD 10D 9D 8D")

    (match,) = read_records(await (await http.get(f"/api/matches/{table.state['id']}/record")).text())
    backup = zipfile.ZipFile(io.BytesIO(await (await http.get("/api/backup", headers=AUTHORIZED)).read()))

    assert (list(match.players), [deal.end for deal in match.deals]) == (NAMES, ["catch"])
    assert backup.namelist() and backup.testzip() is None


async def test_nothing_of_the_virtual_table_exists_outside_the_demo(http):
    for route in ("GET /demo/events", "GET /demo/virtual.js", "GET /demo/virtual.css", "POST /demo/act"):
        assert (await http.request(*route.split())).status == 404


async def test_a_wrong_method_is_refused_like_anything_else(http):
    response = await http.get("/api/command")

    assert (response.status, response.headers["Allow"]) == (405, "POST")
    assert (await response.json())["error"] == "Use POST here."
