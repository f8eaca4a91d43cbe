"""A table with no pads, lights or disk: the engine and a seeded pack behind the port that MQTT publishes.

Hundreds of them fit in one process.
"""

import asyncio
import contextlib
import random

from kozel_engine import DealFacts, Match, Rules, legal_plays, play, referee
from kozel_table import mqtt
from kozel_table.config import MqttConfig
from kozel_table.messages.parser import arguments_of
from kozel_table.messages.replies import Reply

PLAYERS = ("Anna", "Boris", "Vera", "Gleb")


class _AsJson(dict):
    """Stands for a state or an event, of which MQTT wants only the JSON."""

    def to_json(self):
        return self


class EngineTable:
    def __init__(self, name="dacha", players=PLAYERS, rules=None):
        self.name, self.players, self.rules = name, players, rules or Rules()
        self.faults, self.commands, self.history = {}, [], {}
        self.seq = 0
        self._random = random.Random(name)
        self._listeners = []
        self._matches = self._changes = 0
        self._new_match()

    def state(self):
        extra = {"seq": self.seq, "turn": self._deal and self._deal.turn, "readers": ["ok"] * 4, "saved": True}
        return _AsJson(self.match.to_json() | extra | {"players": list(self.players)})

    def subscribe(self, listener):
        self._listeners.append(listener)
        return lambda: self._listeners.remove(listener)

    async def command(self, command, request_id=None):
        self.commands.append((command.verb, arguments_of(command), request_id))
        return Reply(True)

    def set_fault(self, key, text):
        self.faults[key] = text

    async def latest(self, limit):
        return list(reversed(self.history.values()))[:limit]

    def play_card(self):
        if self.match.winner:
            self._new_match()
        if not self._deal or self._deal.end != "open":
            self._new_deal()
        seat = self._deal.turn
        cards = self._random.choice(legal_plays(self._deal, self._hands[seat - 1]))
        self._deal = play(self._deal, cards)
        self.match = self.match.add(self._deal)
        self.send_event(type="play", seat=seat, cards=list(cards))
        for listener in self._listeners:
            listener.on_state(None)
        if self._deal.end != "open":
            self.store(self.match.id, self.match.winner, self.match.pairs)

    def send_event(self, **event):
        self.seq += 1
        for listener in self._listeners:
            listener.on_event(_AsJson({"seq": self.seq, "t": 0.0, **event}))

    def store(self, match_id, winner="A", pairs=(6, 2), **more):
        """Puts a result into the history, or replaces one."""
        self._changes += 1
        summary = {"winner": winner, "pairs": dict(zip("AB", pairs, strict=True)), "started": None, "sure": True}
        naming = {"players": list(self.players), "players_confirmed": True}
        self.history[match_id] = {"id": match_id, "change": self._changes, **summary, **naming, **more}
        for listener in self._listeners:
            listener.on_history()

    def _new_match(self):
        self._matches += 1
        self.match, self._deal = Match(self.rules, self.players, id=f"{self.name.encode().hex()}-{self._matches}"), None

    def _new_deal(self):
        pack = self._random.sample(self.rules.pack, 32)
        self._hands = [pack[start::4] for start in range(4)]
        leader = len(self.match.deals) % 4 + 1
        boast = (leader, self._random.choice("CSHD")) if self.rules.boasting and self._random.random() < 0.5 else ()
        self._deal = referee(self.rules, DealFacts(leader, *boast))


@contextlib.asynccontextmanager
async def published(table, port, **settings):
    """Publishes the table with the real code, to a broker on this loopback port."""
    config = MqttConfig(**{"host": "127.0.0.1", "port": port, **settings})
    task = asyncio.create_task(mqtt.run(table, config, table.name, table))
    try:
        yield table
    finally:
        task.cancel()
        with contextlib.suppress(asyncio.CancelledError):
            await task
