"""Three people and the bot at the real daemon, with emulated readers and pins. The people see only the lamps."""

import asyncio
import io
import json
import logging
import random
import re
import zipfile
from math import inf

import aiohttp
from click.testing import CliRunner

from kozel_engine import CARDS, DealFacts, Match, Rules, card_label, legal_plays, play, referee, seat_after
from kozel_table.cli.replay import command as replay
from kozel_table.lights.director import ANSWER_S
from kozel_table.lights.scene import PAIR_LAMPS
from kozel_table.maintenance.bug_report import bug_report
from kozel_table.messages.port import submit
from tests.support.bot_table import dealt
from tests.support.mosquitto import Mosquitto
from tests.support.rig import PIN, TAGS, eventually, rig

BOT, RULES = 4, Rules()
NAMES = ["Anna", "Boris", "Vera", None]


async def board(table):
    """The board's pins are written a moment after the seats', by a thread that a busy machine may keep waiting."""

    def is_written():
        return table.gpio.look.board == tuple(bool(lamp.rhythm) for lamp in table.daemon.lights._shown.board)

    await eventually(is_written)
    return table.gpio.look.lit_outputs


class People:
    def __init__(self, table, seed, leader):
        self.table, self.dice, self.hands = table, random.Random(seed), dealt(RULES, seed)
        self.deal, self.row = referee(RULES, DealFacts(leader)), list(self.hands[BOT])

    async def tap_the_row(self):
        await self.table.lights(lambda look: BOT in look.lit_seats)
        for card in self.row:
            await self.table.lay(BOT, card, then_s=0.5)
            await self.table.lift(BOT, card)
            await self.table.wait(1)
        await asyncio.sleep(ANSWER_S)
        await self.table.wait(3)

    async def play_a_card(self):
        table, seat = self.table, self.deal.turn
        if seat == BOT:
            await table.wait(2)
            await table.lights(lambda look: BOT in look.lit_seats)
            place = len(await board(table) & {*PAIR_LAMPS})
            card, self.row[place - 1] = self.row[place - 1], None
            assert (card,) in legal_plays(self.deal, self.hands[BOT])
        else:
            await table.lights(lambda look: seat in look.lit_seats or not self.deal.tricks)
            (card,) = self.dice.choice(legal_plays(self.deal, self.hands[seat]))
        await table.lay(seat, card, then_s=2.5)
        await table.lights(lambda look: seat != BOT or BOT not in look.lit_seats or self._takes_trick(card))
        self.deal = play(self.deal, card)
        if len(self.deal.tricks[-1].plays) == 4 or self.deal.end != "open":
            await table.gather()

    def _takes_trick(self, card):
        return play(self.deal, card).turn == BOT

    @property
    def hidden(self):
        return {*filter(None, self.row)}


def cards_named(value):
    """Anywhere in some JSON, as a code, a label or a UID, but for the rules and the deals that are over."""
    if isinstance(value, dict):
        is_over = "tricks" in value and value["end"] != "open"
        return set() if is_over else cards_named([each for key, each in value.items() if "rules" not in key])
    if isinstance(value, list):
        return set().union(*map(cards_named, value))
    words = set(re.findall(r"[\w♣♠♥♦]+", str(value)))
    return {card for card in CARDS if words & {card, card_label(card), card_label(card, "ru"), TAGS[card]}}


def parsed(text):
    return json.loads(text) if text.startswith("{") else text


async def listen(response, told):
    async for line in response.content:
        told.append(parsed(line.decode().removeprefix("data:").strip()))


async def exports(table, http):
    """All that can be taken away. None of it may change while a deal is open."""
    match_id, found = table.state["id"], {}
    for path in (f"/api/matches/{match_id}/record", "/api/ledger.csv", "/api/matches"):
        found[path] = await (await http.get(path)).text()
    findings = (await (await http.post("/api/service/report", json={})).json())["findings"]
    found["report"] = [each for each in findings if cards_named(each)]
    found["trace"] = await table.daemon.history.trace(match_id)
    bundle = zipfile.ZipFile(io.BytesIO(await asyncio.to_thread(bug_report, table.daemon.config)))
    return found | {name: bundle.read(name) for name in bundle.namelist() if name.endswith(".trace")}


async def assert_refusals_tell_nothing(table, people):
    unplayed = set(RULES.pack) - cards_named(people.deal.to_json() | {"end": "open"})
    for seat in (people.deal.turn, BOT):
        replies = set()
        for card in unplayed:
            reply = await submit(table.daemon, "play", {"seat": seat, "cards": [card], "preview": True})
            replies.add((reply.ok, reply.code, reply.warnings))
            assert cards_named(reply.to_json()) <= {card}
        assert len(replies) == 1
    for verb in ("undo", "misdeal", "claim", "bot"):
        reply = await submit(table.daemon, verb, {"seat": BOT, "level": "off", "preview": True})
        assert reply.ok
        assert not cards_named(reply.to_json()) & people.hidden


async def test_a_whole_match_by_the_lamps_shows_none_of_its_cards_early(tmp_path, caplog):
    caplog.set_level(logging.DEBUG, "kozel_table")
    with Mosquitto(tmp_path) as broker:
        heard, match = broker.listen(), Match(RULES)
        async with (
            rig(tmp_path, broker=broker) as table,
            aiohttp.ClientSession(f"http://127.0.0.1:{table.port}", headers={"Authorization": f"Bearer {PIN}"}) as http,
        ):
            await table.command("players", names=NAMES)
            assert (await http.post("/api/command", json={"verb": "bot", "seat": BOT})).ok
            streamed = []
            streaming = asyncio.create_task(listen(await http.get("/api/events"), streamed))

            async def named_since(seq):
                """Messages about the last deal may still be on their way, and are told by their numbers."""
                await asyncio.to_thread(heard.catch_up)
                told = [parsed(each.text) for each in heard.messages]
                told += [*streamed, *table.events, table.state, caplog.text]
                for each in (heard.messages, streamed, table.events, caplog):
                    each.clear()
                return cards_named([each for each in told if not isinstance(each, dict) or each.get("seq", inf) > seq])

            while not match.winner:
                people = People(table, seed=len(match.deals), leader=seat_after(1, len(match.deals)))
                before = await exports(table, http)
                seq = max(table.state["seq"], *(event["seq"] for event in table.events))
                await people.tap_the_row()
                seen = set()
                while people.deal.end == "open":
                    seen |= await named_since(seq)
                    assert not seen & people.hidden
                    if (len(people.deal.tricks), people.deal.turn) == (2, BOT) and len(people.deal.tricks[1].plays) < 4:
                        await assert_refusals_tell_nothing(table, people)
                        assert await exports(table, http) == before
                        backup = zipfile.ZipFile(io.BytesIO(await (await http.get("/api/backup")).read()))
                        assert not any(b'"turned"' in backup.read(name) for name in backup.namelist())
                    await people.play_a_card()
                assert seen & {*people.hands[BOT]} or len(people.deal.tricks) == 1, "the search would find a card"
                await table.wait(30)
                match = match.add(people.deal)
                assert table.state["deals"][-1]["tricks"] == people.deal.to_json()["tricks"]

            streaming.cancel()
            assert (table.state["winner"], table.state["pairs"]) == (match.winner, match.pairs.to_json())
            ledger = await (await http.get("/api/ledger")).json()
            marks = {row["names"][0]: row["bot"] for row in ledger["people"]}
            assert marks == {"Anna": False, "Boris": False, "Vera": False, "Bot": True}
            assert await replayed(table, tmp_path) == table.state["deals"]


async def replayed(table, folder):
    (folder / "match.trace").write_text(await table.daemon.history.trace(table.state["id"]))
    result = CliRunner().invoke(replay, [str(folder / "match.trace"), "--json"])
    return json.loads(result.output.splitlines()[-1])["deals"]


async def test_the_row_outlives_a_restart_and_stays_out_of_a_trace_while_an_undo_could_bring_it_back(tmp_path):
    async with rig(tmp_path) as table:
        await table.command("bot", seat=BOT, level="gentle")
        await table.command("result", pairs={"A": 1})
        await table.command("new-match")
        people = People(table, seed=1, leader=1)
        await people.tap_the_row()
        for _ in range(4):
            await people.play_a_card()
        await table.command("claim", seat=1)
        readings = (await table.daemon.history.trace(table.state["id"])).splitlines()[1:]
        assert not cards_named([*map(json.loads, readings)]) & people.hidden
        await table.command("undo")
    async with rig(tmp_path) as people.table:
        while people.deal.end == "open":
            await people.play_a_card()
        await people.table.wait(30)
        assert people.table.state["deals"][-1]["tricks"] == people.deal.to_json()["tricks"]
        assert await replayed(people.table, tmp_path) == people.table.state["deals"]
