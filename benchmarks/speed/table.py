"""A whole table for the benchmark: four emulators here, and the daemon, Mosquitto and a phone as processes."""

import itertools
import json
import random
import tempfile
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path

from benchmarks.speed.child import Child
from kozel_drivers.pn532.emulator import Pn532Emulator
from kozel_engine import CARDS, DealFacts, Match, Rules, legal_plays, play, referee, write_record
from kozel_table.messages.state import MatchRecord
from kozel_table.storage.store import Batch, Store
from tests.support.mosquitto import Listener, Mosquitto

RULES = Rules.from_preset("classic")
UIDS = {card: f"04{random.Random(card).getrandbits(48):012X}" for card in CARDS}
PIN = "482913"
STORED_MATCHES = 1000
DIFFERENT_MATCHES = 10
"""They hold more deals than the coach remembers, so that it must always think."""
CONFIG = """\
name = "bench"
[readers]
ports = {ports}
[lights]
driver = "gpio"
buzzer = 18
[buttons]
undo = 19
misdeal = 20
waive = 21
new_match = 26
answer_yes = 6
answer_no = 7
[mqtt]
host = "127.0.0.1"
port = {broker}
[web]
host = "127.0.0.1"
port = 0
pin = "{pin}"
"""


@dataclass(frozen=True)
class Table:
    pads: dict[int, Pn532Emulator]
    daemon: Child
    phone: Child
    subscriber: Listener

    def heard(self, kind, seat, since_s):
        """When the subscriber first got such an event."""
        later = (message for message in self.subscriber.messages if message.at_s >= since_s)
        events = ((message.at_s, message.json) for message in later)
        return next(
            (at_s for at_s, event in events if (event["type"], event.get("seat")) == (kind, seat)), float("inf")
        )


def legal_deal(chance, leader):
    """A deal of random legal plays that no catch cut short, and its (seat, card) in order."""
    while True:
        pack = chance.sample(sorted(RULES.pack), 32)
        hands = {seat: pack[seat - 1 :: 4] for seat in (1, 2, 3, 4)}
        deal, plays = referee(RULES, DealFacts(leader)), []
        while seat := deal.turn:
            (card,) = chance.choice(legal_plays(deal, hands[seat]))
            hands[seat].remove(card)
            plays.append((seat, card))
            deal = play(deal, (card,))
        if len(plays) == 32:
            return deal, plays


def whole_match(chance):
    match = Match(RULES, ("Anna", "Boris", "Vera", "Gleb"))
    while not match.winner:
        match = match.add(legal_deal(chance, len(match.deals) % 4 + 1)[0])
    return match.to_json() | {"players_confirmed": True}, write_record(match)


def store_history(folder):
    chance = random.Random(8)
    played = itertools.cycle([whole_match(chance) for _ in range(DIFFERENT_MATCHES)])
    ids = [f"{number:016x}" for number in range(STORED_MATCHES)]
    records = [
        MatchRecord(each, judged | {"id": each}, text) for each, (judged, text) in zip(ids, played, strict=False)
    ]
    store = Store(folder)
    store.write(Batch(matches={record.id: record for record in records}))
    store.close()


@contextmanager
def whole_table():
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="kozel-speed-")))
        broker = stack.enter_context(Mosquitto(folder))
        pads = {seat: stack.enter_context(Pn532Emulator()) for seat in (1, 2, 3, 4)}
        ports = json.dumps([pad.path for pad in pads.values()])
        (folder / "table.toml").write_text(CONFIG.format(ports=ports, broker=broker.port, pin=PIN))
        (folder / "deck.csv").write_text("uid,card\n" + "".join(f"{uid},{card}\n" for card, uid in UIDS.items()))
        store_history(folder / "data")
        daemon = stack.enter_context(Child("daemon", folder / "table.toml"))
        phone = stack.enter_context(Child("phone", daemon.said["ready"][0][1], PIN))
        broker.listen("kozel/bench/availability").wait("#", lambda message: message.text == "online")
        yield Table(pads, daemon, phone, broker.listen("kozel/bench/event"))
