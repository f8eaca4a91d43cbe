"""A visitor plays against the simulated players, and the real daemon referees him like anyone."""

import asyncio
import contextlib
from random import Random

import pytest

from kozel_drivers.gpio.emulator import EmulatedGpio
from kozel_engine import Match, Rules, read_records, write_record
from kozel_table.config import WebConfig
from kozel_table.demo.table import DemoTable, Plan
from kozel_table.demo.virtual import VirtualTable
from kozel_table.messages.port import submit
from kozel_table.simulation import LEVELS, Evening
from tests.support.rig import PIN, eventually


@contextlib.asynccontextmanager
async def demo_table(folder, *, seat=None, level="tidy", seed="1"):
    plan = Plan(
        "demo",
        ["Anna", "Boris", "Vera", "Gleb"],
        level,
        seed,
        200.0,
        WebConfig(host="127.0.0.1", port=0, pin=PIN),
        None,
    )
    table = DemoTable(folder, plan)
    if seat:
        assert table.virtual.act({"do": "sit", "seat": seat}).ok
    table.go.set()
    running = asyncio.create_task(table.run())
    try:
        await table.ready.wait()
        yield table
    finally:
        running.cancel()
        with contextlib.suppress(asyncio.CancelledError):
            await running


def finished(table):
    return [deal for deal in table.daemon.state().to_json()["deals"] if deal["end"] not in ("open", "misdeal")]


async def my_turn(table):
    await eventually(lambda: table.virtual.view()["due"] or finished(table), table.virtual.view)
    return None if finished(table) else table.virtual.view()


def lay(table, card):
    return table.virtual.act({"do": "lay", "card": card})


def plays_of(deal, seat):
    return [
        play
        for trick in deal["tricks"]
        for at, play in enumerate(trick["plays"])
        if (trick["leader"] + at - seat) % 4 == 0
    ]


async def test_a_visitor_boasts_plays_a_deal_and_is_caught_revoking(tmp_path):
    async with demo_table(tmp_path) as table:
        seat = (await eventually(lambda: table.evening.deal)).cards.facts.leader
        table.virtual.act({"do": "sit", "seat": seat})
        assert (await my_turn(table))["spare"] == ["6C", "6S", "6H", "6D"]
        assert lay(table, "6S").ok
        laid, revoked_in = [], None
        while view := await my_turn(table):
            illegal = [card for card in view["hand"] if card not in view["legal"]]
            revokes = illegal and view["trick"] and not revoked_in
            laid.append((illegal if revokes else view["legal"])[0])
            revoked_in = len(laid) if revokes else revoked_in
            assert lay(table, laid[-1]).ok

        deal = finished(table)[0]
    assert (deal["boaster"], deal["trump"], deal["end"]) == (seat, "S", "played")
    assert plays_of(deal, seat) == [[card] for card in laid]
    assert [(each["kind"], each["trick"]) for each in deal["offences"] if each["seat"] == seat] == [
        ("revoke", revoked_in)
    ]


async def test_a_card_taken_back_leaves_the_reader_and_a_player_takes_over_when_the_visitor_leaves(tmp_path):
    async with demo_table(tmp_path, seat=2) as table:
        reader, views = table.hardware.readers[2], []
        table.virtual.watch(lambda: views.append(table.virtual.view()))
        first, second, *_ = (await my_turn(table))["hand"]

        assert lay(table, first).ok
        assert lay(table, second).code == "no-room"
        await eventually(lambda: reader.tags)
        assert table.virtual.act({"do": "take", "card": first}).ok
        await eventually(lambda: not reader.tags)
        assert table.virtual.act({"do": "leave"}).ok

        await eventually(lambda: finished(table))
    assert [first] in [view["pad"] for view in views]
    assert any(any(view["lights"]["seats"]) for view in views)
    assert views[-1]["hand"] == []


@pytest.mark.parametrize(
    ("verb", "args"), [("misdeal", {}), ("new-match", {}), ("rules", {"preset": "six-of-clubs"})], ids=str
)
async def test_the_players_deal_again_when_a_phone_ends_their_deal(tmp_path, verb, args):
    async with demo_table(tmp_path, seat=3) as table:
        for _ in range(2):
            lay(table, (await my_turn(table))["legal"][0])
        await my_turn(table)
        abandoned = table.evening.deal

        assert (await submit(table.daemon, verb, args)).ok
        table.virtual.act({"do": "leave"})
        next_deal = await eventually(lambda: table.evening.deal is not abandoned and table.evening.deal)
        deal = (await eventually(lambda: finished(table)))[0]

    assert deal["tricks"] == next_deal.cards.truth(None).to_json()["tricks"]


async def test_nonsense_is_refused_in_both_languages(tmp_path):
    async with demo_table(tmp_path) as table:
        wrong = [
            {},
            {"do": []},
            {"do": "sit"},
            {"do": "sit", "seat": True},
            {"do": "sit", "seat": [1]},
            {"do": "lay", "card": "AH"},
        ]
        replies = [table.virtual.act(action) for action in wrong]
        table.virtual.act({"do": "sit", "seat": 1})
        await my_turn(table)
        others_card = table.evening.deal.cards.hands[2][0]
        replies += [lay(table, others_card), lay(table, {}), table.virtual.act({"do": "take", "card": None})]

    assert all(reply.error and reply.error_ru for reply in replies)
    codes = "unknown unknown seat seat seat not-seated not-held not-held not-lying"
    assert [reply.code for reply in replies] == codes.split()


@pytest.mark.parametrize("preset", ["classic", "multi-rank", "six-of-clubs"])
@pytest.mark.parametrize("level", ["wild", "scanned"])
async def test_whatever_a_restless_visitor_does_the_deals_stay_possible(level, preset):
    rng, evening = Random(preset), Evening(preset, LEVELS[level], Rules.from_preset(preset))
    virtual, scene, laid = VirtualTable(evening, EmulatedGpio()), evening.scene, 0

    for _ in range(15):
        for _ in evening.next_deal():
            list(scene.pads.advance(scene.now))
            view = virtual.view()
            cards = [*view["hand"], *view["spare"], *view["pad"], "AH"]
            do = rng.choices(["sit", "leave", "lay", "take", "think"], [2, 1, 8, 2, 60])[0]
            laid += virtual.act({"do": do, "seat": rng.randint(1, 4), "card": rng.choice(cards)}).ok and do == "lay"
        if not evening.deal.given_up:
            match = Match(evening.rules).add(evening.deal.cards.truth(None))
            assert read_records(write_record(match))[0].pairs == match.pairs

    assert laid > 20
