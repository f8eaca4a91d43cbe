"""One seed is one match, with power cuts and every kind of fault, and the promises checked all along."""

import asyncio
import json
import tempfile
from collections import Counter
from itertools import combinations
from pathlib import Path

import pytest

from kozel_table.base.errors import Failure
from kozel_table.messages.inputs import SEATS
from kozel_table.simulation import Evening, habits_of
from tests.support.virtual import disk
from tests.support.virtual.loop import now, run
from tests.support.virtual.table import plays_of, virtual_table

LEVELS = ("tidy", "lively", "multi", "scanned", "rough")
MEAN_CALM_S = 45


def crash_match(seed):
    """Counts of what happened. A broken promise raises, with the seed."""
    with tempfile.TemporaryDirectory() as folder:
        try:
            return run(_match(Path(folder), seed))
        except Exception as error:
            error.add_note(f"Seed {seed}. To repeat it: python -m benchmarks.crashes --first {seed} --matches 1")
            raise


async def _match(folder, seed):
    level = LEVELS[seed % len(LEVELS)]
    evening = Evening(seed, habits_of(level))
    played = evening.play_match()
    hands = "scanned" if level == "scanned" else "hidden"
    async with virtual_table(folder, seed, rules=evening.rules, hands=hands, strangers=True) as table:
        # One evening in three is harsh: cards are played in the dark, unsaved plays meet power cuts, files rot.
        trouble = _Trouble(table, harsh=seed % 3 == 0)
        play = asyncio.create_task(table.act_out(played.inputs, trouble.players_may_go_on))
        while not (await asyncio.wait([play], timeout=table.chance.expovariate(1 / MEAN_CALM_S)))[0]:
            await trouble.strike()
        play.result()
        await asyncio.sleep(10)
        _check_caught_up(table)
        _check_seq(table.heard)
        return trouble.counts + await _check_history(table, played.match.to_json(), harsh=trouble.harsh)


class _Trouble:
    def __init__(self, table, harsh):
        self.table, self.chance, self.harsh = table, table.chance, harsh
        self.counts = Counter()
        self.players_may_go_on = asyncio.Event()
        self.players_may_go_on.set()

    async def strike(self):
        kinds = [self.power_cut] * 5 + [self.bad_disk, self.stall, self.broker, self.lights, self.date, self.twin]
        kind = self.chance.choice(kinds + [self.reader] + [self.damage] * self.harsh)
        self.counts[kind.__name__] += 1
        await kind()

    async def power_cut(self):
        table = self.table
        await table.cut_power(self.chance.choice([None, *disk.MOMENTS]))
        states = [message for message in table.heard if "deals" in message]
        saved_at = max((at for at, state in enumerate(states) if state["saved"]), default=0)
        # The disk may hold a later story than the last one that was called saved.
        stories = states[saved_at:] + [message for message in table.unheard if "deals" in message]
        heard = len(table.heard)
        await self._boot()
        here = table.state
        # The game can only say that it takes a play back if it had restored it. What storage loses goes in silence.
        taken_back = any(message.get("type") == "corrected" for message in table.heard[heard:])
        self.counts["restart with a correction"] += taken_back
        kept = taken_back or any(_goes_on_from(here, story) for story in stories)
        assert kept, f"a saved play is lost:\n{stories[0]}\n{here}"
        assert "damage" not in table.faults or self.counts["damage"], "a plain power cut was taken for damage"
        assert "game" not in table.faults or self.counts["damage"], "the game could not be restored"

    async def damage(self):
        """What a card does that lies about having synced, or is wearing out."""
        table = self.table
        await table.cut_power()
        path = table.config.data / self.chance.choice(["table.db", "table.db-wal"])
        data = path.read_bytes() if path.exists() else b""
        at = self.chance.randint(0, len(data)) // 512 * 512
        hole = (data[:at] + bytes(4096) + data[at + 4096 :])[: len(data)]
        path.write_bytes(self.chance.choice([b"", data[:at], bytes(len(data)), hole]))
        before = next(message for message in reversed(table.heard) if "deals" in message)
        await self._boot()
        assert _goes_on_from(table.state, before) or not before["saved"] or table.faults, "a loss was not told of"

    async def bad_disk(self):
        self.table.disk.fault = self.chance.choice(disk.FAULTS)
        await self._while_it_lasts()
        self.table.disk.fault = None
        await asyncio.sleep(3)
        assert self.table.state["saved"], "the table did not catch up with the disk"

    async def stall(self):
        self.table.disk.stall(self.chance.choice([0.5, 3, 20]))
        await self._while_it_lasts()
        await asyncio.sleep(max(0, self.table.disk.stalled_until - now()) + 1)

    async def reader(self):
        seat = self.chance.choice(SEATS)
        if not self.harsh:
            self.players_may_go_on.clear()
        self.table.plug(seat, is_in=False)
        await asyncio.sleep(0.01)
        assert f"reader-{seat}" in self.table.faults
        await asyncio.sleep(self.chance.uniform(0.2, 5) if self.harsh else 0.05)
        self.table.plug(seat, is_in=True)
        self.players_may_go_on.set()

    async def broker(self):
        broker = self.table.broker
        if self.chance.random() < 0.5:
            broker.crash()
        else:
            broker.delay_s = 3
        await asyncio.sleep(self.chance.uniform(1, 30))
        broker.is_up, broker.delay_s = True, 0.001

    async def lights(self):
        self.table.lights.is_broken = True
        await self._while_it_lasts()
        self.table.lights.is_broken = False

    async def date(self):
        self.table.date_offset_s = self.chance.choice([None, self.chance.uniform(1.8e9, 2e9)])

    async def twin(self):
        twin = self.table.new_daemon(disk.Disk(self.table.config.data, self.chance))
        with pytest.raises(Failure, match="already running"):
            await twin.run()

    async def _while_it_lasts(self):
        await asyncio.sleep(self.chance.uniform(1, 15))
        if self.harsh and self.chance.random() < 0.3:
            await self.power_cut()

    async def _boot(self):
        if not self.harsh:
            self.players_may_go_on.clear()
        await asyncio.sleep(self.chance.uniform(0.5, 8 if self.harsh else 2))
        await self.table.switch_on()
        self.players_may_go_on.set()


def _goes_on_from(state, earlier):
    """Each card is still in its deal and at its seat, or the next match has begun."""
    before, now = (
        {(deal, seat, card) for deal, _, seat, cards in plays_of(match) for card in cards if card}
        for match in (earlier, state)
    )
    if state["id"] != earlier["id"]:
        return not before or bool(earlier["winner"] and state["deals"])
    return before <= now


def _check_seq(heard):
    """An event belongs to the epoch of the states around it."""
    highest, epoch = {}, None
    for message in heard:
        epoch = message.get("epoch", epoch)
        assert message["seq"] > highest.get(epoch, 0), f"seq went back at {message}"
        highest[epoch] = message["seq"]


def _check_caught_up(table):
    assert table.state["saved"]
    assert json.loads(table.broker.retained["kozel/table/state"]) == json.loads(json.dumps(table.state))
    assert table.broker.retained["kozel/table/availability"] == b"online"


async def _check_history(table, truth, harsh):
    history = table.daemon.history
    matches = [await history.match(row["id"]) for row in (await history.page())["matches"]]
    true_deals = list(truth["deals"])
    counts, guesses = Counter(deals=len(true_deals)), []
    for deal in (deal for match in matches for deal in match["deals"]):
        cards = [card for *_, play in plays_of({"deals": [deal]}) for card in play if card]
        assert len(cards) == len(set(cards)), f"a card is doubled in {deal}"
        if not deal["sure"]:
            counts["unsure"] += 1
            guesses += [deal] * any(deal["pairs"].values())
            continue
        twin = max(true_deals, key=lambda true: (_likeness(deal, true), _likeness(true, deal)), default={"tricks": []})
        assert _likeness(deal, twin) >= 0.5, f"a deal is doubled or made up, and marked sure: {deal}"
        true_deals.remove(twin)
        assert _offences(deal) <= _offences(twin), f"somebody is wrongly accused: {deal}\nThe truth: {twin}"
        # An offence that only a scanned hand proves cannot be known if the hand was tapped in the dark.
        is_unprovable = any(each["proof"] == "hand" for each in twin["offences"]) and len(deal.get("hands", ())) < 4
        # Eggs pass from one deal to the next, so a wrong guess before it may double this one.
        doubled = counts["unsure"] and all(deal[key] == twin[key] for key in ("points", "catch", "trump", "offences"))
        is_right = deal["pairs"] == twin["pairs"] or doubled or is_unprovable
        assert is_right, f"the pairs are wrong, and marked sure: {deal}\nThe truth: {twin}"
        counts[_outcome(deal, twin)] += 1
    counts["unscored"] = max(0, len(true_deals) - counts["unsure"])
    counts["never played"] = max(0, counts["unsure"] - len(true_deals))
    _check_were_played(guesses, true_deals)
    if not harsh:
        assert not counts["unscored"], f"deals are lost: {true_deals}"
        assert counts["unsure"] or [match["pairs"] for match in matches] == [truth["pairs"]], "the score is wrong"
    return counts


def _check_were_played(guesses, true_deals):
    """Each unsure deal that moves the score is a true one of its own, in which those seats held most of those cards."""
    left = [_cards_by_seat(deal) for deal in true_deals]
    for deal in sorted(guesses, key=lambda deal: -len(_cards_by_seat(deal))):
        told = _cards_by_seat(deal)
        twin = max(left, key=lambda true: len(told & true), default=None)
        assert twin and len(told & twin) >= len(told) / 2, f"a deal that was never played has moved the score: {deal}"
        left.remove(twin)


def _cards_by_seat(deal):
    return {(seat, card) for *_, seat, play in plays_of({"deals": [deal]}) for card in play if card}


def _likeness(told, true):
    """Whole tricks may have gone by in the dark, so tricks are compared whatever their numbers."""

    def pairs(deal):
        tricks = ([card for play in trick["plays"] for card in play if card] for trick in deal["tricks"])
        return {frozenset(two) for cards in tricks for two in combinations(cards, 2)}

    return len(pairs(told) & pairs(true)) / max(1, len(pairs(told)))


def _offences(deal):
    return Counter((each["kind"], each["seat"]) for each in deal["offences"])


def _outcome(told, true):
    if _offences(told) != _offences(true):
        return "offence unseen"
    return "right" if told["tricks"] == true["tricks"] else "right pairs"
