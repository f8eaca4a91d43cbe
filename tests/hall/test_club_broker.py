"""The manual's Mosquitto files, taken from the manual and given to Mosquitto."""

import re

import pytest

from tests.support.engine_table import EngineTable, published
from tests.support.mosquitto import Mosquitto
from tests.support.outside import ROOT

ACCOUNTS = {"hall": "hall-secret", "window": "change-me", "stove": "stove-secret"}


def from_manual(name):
    return re.search(rf"```conf\n# \S+/{name}\n(.*?)```", (ROOT / "docs/club.md").read_text(), re.DOTALL)[1]


def account(user):
    return {"user": user, "password": ACCOUNTS[user]}


@pytest.fixture
def club(tmp_path):
    # The port and the files' places are the test's own.
    settings = re.sub(r"(listener|password_file|acl_file|persistence) .*\n", "", from_manual("club.conf"))
    with Mosquitto(tmp_path, users=ACCOUNTS, acl=from_manual("club.acl"), anonymous=False, extra=settings) as running:
        yield running


@pytest.fixture
def own_broker(tmp_path, club):
    """With the ACL that the installer gives a table's own Mosquitto."""
    bridge = re.sub(r"address .*", f"address {club.host}:{club.port}", from_manual("bridge.conf"))
    acl = (ROOT / "systemd/mosquitto/kozel.acl").read_text()
    with Mosquitto(tmp_path, users={"table": "local"}, acl=acl, extra=bridge) as running:
        yield running


async def test_a_table_can_write_only_under_its_own_name(hall, club):
    table = EngineTable("window")
    table.store("m1")
    async with hall.running(club, **account("hall")), published(table, club.port, **account("window"), commands=True):
        await hall.shows_wins({"Anna": 1, "Vera": 1})
        reader, neighbour = club.listen(**account("hall")), club.listen(**account("stove"))
        for intruder in (reader, neighbour):
            intruder.publish("kozel/window/state", "nonsense", retain=True)
            intruder.publish("kozel/window/request/undo", "nonsense")
        neighbour.publish("kozel/stove/availability", "online")
        await reader.until("kozel/stove/availability")
        neighbour.catch_up()

        assert b"nonsense" not in [message.payload for message in reader.messages]
        assert neighbour.on("kozel/window/#") == []
        assert not table.faults.get("mqtt")


async def test_a_bridged_table_outlives_both_brokers_restarts(hall, club, own_broker):
    table = EngineTable("window")
    table.store("m1")
    async with hall.running(club, **account("hall")), published(table, own_broker.port, user="table", password="local"):
        await hall.shows_wins({"Anna": 1, "Vera": 1})
        await hall.tile("window", lambda tile: tile["online"] and not tile["garbled"])

        own_broker.stop()
        await hall.tile("window", lambda tile: not tile["online"])
        own_broker.start()
        await hall.tile("window", lambda tile: tile["online"])

        club.stop()
        await hall.tile("window", lambda tile: not tile["online"])
        table.store("while the club's broker was off")
        table.play_card()
        club.start()
        await hall.shows_wins({"Anna": 2, "Vera": 2})
        await hall.tile("window", lambda tile: tile["online"] and tile["board"]["seq"] == table.seq)
