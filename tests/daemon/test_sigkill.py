"""The real process on ptys and a real Mosquitto, killed again and again in real time."""

import itertools
import json
import random
import signal
import time

import pytest

from kozel_engine import Rules, seat_after
from kozel_table.messages.inputs import SEATS
from kozel_table.simulation import Evening, habits_of
from tests.daemon.home import home
from tests.support.mosquitto import Mosquitto
from tests.support.virtual.table import plays_of

KILLS = 50
RULES = Rules.from_preset("classic", boasting=False, target_pairs=2)


def shape(match):
    return [(deal.end, len(deal.tricks)) for deal in match.deals]


def short_match():
    """A deal played out and one ended by a catch: more moves than kills, and few more."""
    matches = (Evening(seed, habits_of("tidy"), RULES).play_match().match for seed in itertools.count())
    return next(match for match in matches if shape(match) == [("played", 8), ("catch", 3)])


def moves(house, match):
    """Makes one move at the table for each step, and yields the card if one was laid."""
    for deal in match.deals:
        for trick in deal.tricks:
            for place, (card,) in enumerate(trick.plays):
                house.show(seat_after(trick.leader, place), card)
                yield card
            for seat in SEATS:
                house.show(seat)
            yield None


def let_it_lie(house):
    """Nobody plays on in the dark, and a card lies for longer than a flash from a hand. Longer does no harm."""
    for reader in house.readers.values():
        assert reader.wait_until_read(60)
    if any(reader.tags for reader in house.readers.values()):
        time.sleep(0.35)


def known_plays(state):
    return {play for play in plays_of(state) if None not in play[3]}


@pytest.mark.timeout(900)
def test_fifty_sigkills_during_a_match_leave_the_right_score(tmp_path):
    match, chance = short_match(), random.Random(1)
    with Mosquitto(tmp_path, users={"table": "sesame-1917"}) as broker, home(tmp_path, broker) as house:
        with (tmp_path / "table.toml").open("a") as config:
            config.write("[rules]\nboasting = false\ntarget_pairs = 2\n")
        heard, script = broker.listen("kozel/table/#"), moves(house, match)
        count = sum(len(trick.plays) + 1 for deal in match.deals for trick in deal.tricks)
        kills = sorted(chance.sample(range(1, count), KILLS))

        for made, until in zip([0, *kills], [*kills, count], strict=True):
            saved = [message.json for message in heard.on("kozel/table/state") if message.json["saved"]]
            with house.running() as daemon:
                assert not saved or known_plays(daemon.until(lambda state: True)) >= known_plays(saved[-1])
                for move in range(made + 1, until + 1):
                    let_it_lie(house)
                    if next(script) and move == until:
                        time.sleep(chance.uniform(0, 0.45))  # from before the card is read to after it is published
                if until == count:
                    state = heard.wait("kozel/table/state", lambda message: message.json["winner"]).json
                    stored = json.loads(daemon.get("/api/matches"))["matches"]
                daemon.end(signal.SIGKILL)

    truth = match.to_json()
    assert (state["pairs"], state["winner"], plays_of(state)) == (truth["pairs"], truth["winner"], plays_of(truth))
    assert [(row["pairs"], row["deals"]) for row in stored] == [(truth["pairs"], 2)]
    for topic in ("state", "event"):
        seqs = [message.json["seq"] for message in heard.on(f"kozel/table/{topic}")]
        assert seqs == sorted(seqs)
    assert len({message.json["epoch"] for message in heard.on("kozel/table/state")}) == 1
