"""A visitor plays against three bots, and the real daemon referees him like anyone."""

import asyncio
import contextlib
from random import Random
from unittest.mock import patch

import pytest

from kozel_drivers.gpio.emulator import EmulatedGpio
from kozel_engine import Match, Rules, analyse, choose_play, read_records, write_record
from kozel_table.config import WebConfig
from kozel_table.demo.practice import PracticeDeal
from kozel_table.demo.table import DemoTable, Plan
from kozel_table.demo.virtual import VirtualTable
from kozel_table.messages.port import submit
from kozel_table.simulation import LEVELS, Evening
from kozel_table.simulation.cardplay import Cardplay
from kozel_table.thinking import Thinker
from tests.support.rig import PIN, eventually
from tests.support.thinking import SameProcess

NAMES = ["Anna", "Boris", "Vera", "Gleb"]


@contextlib.asynccontextmanager
async def demo_table(folder, *, seat=None, level="tidy", seed="1", second_thoughts_s=0.3, go=True):
    web = WebConfig(host="127.0.0.1", port=0, pin=PIN)
    table = DemoTable(folder, Plan("demo", NAMES, level, seed, 200.0, web, None))
    table.daemon.thinker = Thinker(SameProcess)
    if seat:
        sit(table, seat)
    if go:
        table.go.set()
    running = asyncio.create_task(table.run())
    try:
        with patch("kozel_table.demo.practice._SECOND_THOUGHTS_S", second_thoughts_s):
            await table.ready.wait()
            yield table
    finally:
        running.cancel()
        with contextlib.suppress(asyncio.CancelledError):
            await running


def sit(table, seat):
    assert table.virtual.act({"do": "sit", "seat": seat, "level": "gentle"}).ok


def state(table):
    return table.daemon.state().to_json()


def finished(table):
    return [deal for deal in state(table)["deals"] if deal["end"] not in ("open", "misdeal")]


async def my_turn(table):
    """None once the deal is over."""
    view = table.virtual.view
    await eventually(lambda: view()["due"] or view()["stage"] == "over", view)
    return view() if view()["due"] else None


def lay(table, card):
    return table.virtual.act({"do": "lay", "card": card})


def plays_of(deal, seat):
    return [
        play
        for trick in deal["tricks"]
        for at, play in enumerate(trick["plays"])
        if (trick["leader"] + at - seat) % 4 == 0
    ]


async def test_a_visitor_gets_a_fresh_deal_boasts_and_is_caught_revoking(tmp_path):
    async with demo_table(tmp_path, seed="2") as table:
        await eventually(lambda: state(table)["deals"])
        sit(table, 3)
        view = await my_turn(table)
        assert (len(view["hand"]), view["may_boast"], state(table)["deals"]) == (8, True, [])
        assert state(table)["players"] == ["Anna", "Boris", "Guest", "Gleb"]
        assert view["spare"] == ["6C", "6S", "6H", "6D"]
        assert lay(table, "6S").ok
        await eventually(lambda: table.virtual.view()["boast"] and not table.hardware.readers[3].tags)
        laid, revoked_in = [], None
        while view := await my_turn(table):
            illegal = [card for card in view["hand"] if card not in view["legal"]]
            revokes = illegal and view["trick"] and not revoked_in
            laid.append((illegal if revokes else view["legal"])[-1])
            revoked_in = len(laid) if revokes else revoked_in
            assert lay(table, laid[-1]).ok

        (deal,) = finished(table)
        assert table.virtual.act({"do": "deal"}).ok
        await eventually(lambda: len(table.virtual.view()["hand"]) == 8)
    assert (deal["boaster"], deal["trump"]) == (3, "S")
    assert plays_of(deal, 3) == [[card] for card in laid]
    assert [(each["kind"], each["seat"], each["trick"]) for each in deal["offences"]] == [("revoke", 3, revoked_in)]


async def test_after_a_catch_the_hands_are_shown_so_that_the_coach_can_speak(tmp_path):
    async with demo_table(tmp_path, seat=1, seed="12") as table:
        while view := await my_turn(table):
            lay(table, "QC" if "QC" in view["hand"] and view["trick"] else view["legal"][-1])
        (match,) = read_records(await table.daemon.history.record(state(table)["id"]))

    assert match.deals[0].end == "catch"
    assert analyse(match, 1, stop=lambda: True) is not None


async def test_a_hint_is_the_strong_bots_play_for_his_hand(tmp_path):
    async with demo_table(tmp_path, seat=1) as table:
        view = await my_turn(table)
        assert table.virtual.act({"do": "hint"}).ok

        hint = await eventually(lambda: table.virtual.view()["hint"])

        assert tuple(hint) == choose_play(table.virtual.deal.cards.truth(None), view["hand"], 0)


async def test_a_card_taken_back_leaves_the_reader_and_the_players_return_when_the_visitor_leaves(tmp_path):
    async with demo_table(tmp_path, seat=2, second_thoughts_s=600) as table:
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
        assert state(table)["players"] == NAMES
    assert [first] in [view["pad"] for view in views]
    assert any(any(view["lights"]["seats"]) for view in views)
    assert views[-1]["hand"] == []


@pytest.mark.parametrize(
    ("verb", "args", "deals_again"),
    [
        ("misdeal", {}, True),
        ("misdeal", {"deal": 2}, True),
        ("misdeal", {"deal": 1}, False),
        ("misdeal", {"preview": True}, False),
        ("new-match", {}, True),
        ("rules", {"preset": "six-of-clubs"}, True),
    ],
    ids=str,
)
async def test_the_cards_are_dealt_again_when_a_phone_ends_the_deal_under_way(tmp_path, verb, args, deals_again):
    async with demo_table(tmp_path, seat=3) as table:
        await my_turn(table)
        if verb == "misdeal":
            assert (await submit(table.daemon, "result", {"pairs": {"A": 1, "B": 0}})).ok
        for _ in range(2):
            lay(table, (await my_turn(table))["legal"][-1])
        await my_turn(table)
        deal = table.virtual.deal

        assert (await submit(table.daemon, verb, args)).ok

        assert deal.given_up == deals_again
        await eventually(lambda: (table.virtual.deal is not deal) == deals_again and table.virtual.view()["due"])


async def test_nonsense_is_refused_in_both_languages(tmp_path):
    async with demo_table(tmp_path) as table:
        wrong = [
            {},
            {"do": []},
            {"do": "sit"},
            {"do": "sit", "seat": True},
            {"do": "sit", "seat": [1]},
            {"do": "sit", "seat": 1, "level": {}},
            {"do": "lay", "card": "AH"},
        ]
        replies = [table.virtual.act(action) for action in wrong]
        sit(table, 1)
        replies.append(table.virtual.act({"do": "hint"}))
        held = (await my_turn(table))["hand"][0]
        replies += [lay(table, table.virtual.deal.cards.hands[2][0]), lay(table, {})]
        wrong = [{"do": "take"}, {"do": "boast", "suit": ""}, {"do": "deal"}, {"do": "lay", "card": held, "phone": "b"}]
        replies += map(table.virtual.act, wrong)

    assert all(reply.error and reply.error_ru for reply in replies)
    codes = "unknown unknown seat seat seat level not-seated not-now not-held not-held not-lying no-boast not-over"
    assert [reply.code for reply in replies] == [*codes.split(), "not-seated"]


class RestlessRoom:
    """Virtual time and no daemon. Whenever time passes, the visitor may do anything."""

    def __init__(self, scene, seed):
        self.virtual, self.scene, self.rng = VirtualTable(scene, EmulatedGpio()), scene, Random(seed)

    async def catch_up(self, pace):
        list(self.scene.pads.advance(self.scene.now))
        view, rng = self.virtual.view(), self.rng
        do = rng.choices(["lay", "take", "boast", "hint", "deal", "think"], [8, 2, 1, 1, 1, 60])[0]
        self.virtual.act({"do": do, "suit": rng.choice("CSHD"), "card": rng.choice([*view["dealt"], "AH"])})

    async def tell_table(self, command):
        pass

    async def choose_play(self, deal, hand, seed, level):
        return choose_play(deal, hand, seed, level="gentle")


@pytest.mark.parametrize("switches", [{}, {"lead": "suit-or-rank"}, {"pack": 36, "shamok": "6C"}], ids=str)
@pytest.mark.parametrize("level", ["wild", "scanned"])
async def test_whatever_a_restless_visitor_does_the_deals_stay_possible(level, switches):
    rules, scene = Rules(**switches), Evening(level, LEVELS[level]).scene
    room = RestlessRoom(scene, level)
    room.virtual.act({"do": "sit", "seat": 2})

    for leader in (1, 2, 3, 2):
        cards = Cardplay(rules, room.rng, leader, scanned=scene.habits.scanned)
        deal = room.virtual.deal = PracticeDeal(room, scene, room.virtual.visitor, cards)
        await deal.run()

        match = Match(rules).add(deal.cards.truth(None))
        assert match.deals[0].end != "open"
        assert {offence.seat for offence in match.deals[0].offences} <= {2}
        assert read_records(write_record(match))[0].pairs == match.pairs
