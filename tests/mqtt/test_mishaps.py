"""Brokers that are down, slow, forgetful or strict."""

import asyncio
import socket
import ssl
import subprocess
import sys
import threading

import pytest

from kozel_table.config import MqttConfig
from kozel_table.mqtt import check, check_broker, link, publisher
from kozel_table.mqtt.causes import explain
from tests.support.engine_table import EngineTable, published
from tests.support.mosquitto import Mosquitto
from tests.support.outside import ROOT, program
from tests.support.rig import eventually, rig

STATE = "kozel/dacha/state"


async def fault(table, words):
    await eventually(lambda: words in (table.faults.get("mqtt") or {}).get("en", ""), lambda: table.faults)


async def caught_up(broker, table):
    heard = broker.listen()
    await heard.until(STATE, lambda message: message.json == table.state())
    await heard.until("kozel/dacha/availability", lambda message: message.text == "online")
    await eventually(lambda: not table.faults.get("mqtt"))
    return heard


async def test_boot_with_no_broker(broker, table):
    broker.stop()
    async with published(table, broker.port):
        await fault(table, "is not running")
        table.play_card()
        broker.start()
        await caught_up(broker, table)


async def test_boot_with_no_broker_is_ready_to_play_and_says_why(tmp_path, broker):
    broker.stop()
    async with rig(tmp_path, broker=broker) as table:
        await table.play("1: KH 10H", pace_s=5)
        await table.until(lambda state: state["turn"] == 3 and "mqtt" in [fault["key"] for fault in state["faults"]])
        broker.start()

        await broker.listen().until("kozel/+/state", lambda message: message.json == table.state)
        assert table.state["faults"] == []


async def test_boot_with_no_dns(broker, table, monkeypatch):
    def no_dns(*_):
        raise socket.gaierror(socket.EAI_AGAIN, "Temporary failure in name resolution")

    with monkeypatch.context() as network:
        network.setattr(socket, "getaddrinfo", no_dns)
        async with published(table, broker.port, host="localhost"):
            await fault(table, "cannot be found by that name")
            network.undo()
            await caught_up(broker, table)


async def test_a_broker_restarted_empty_gets_all_that_was_retained(broker, table):
    table.store("m1")
    async with published(table, broker.port):
        await caught_up(broker, table)
        broker.restart()
        heard = await caught_up(broker, table)

        assert (await heard.until("kozel/dacha/results")).json["matches"][0]["id"] == "m1"
        await heard.until("homeassistant/device/dacha/config")


async def test_a_stalled_broker_is_reported_and_gets_only_the_newest_state(broker, table, monkeypatch):
    monkeypatch.setattr(link, "ANSWER_S", 0.5)
    async with published(table, broker.port):
        heard = await caught_up(broker, table)
        broker.freeze()
        for _ in range(100):
            table.play_card()
            await asyncio.sleep(0)
        await fault(table, "does not answer")
        broker.thaw()
        await caught_up(broker, table)

    assert len(heard.on(STATE)) < 20


async def test_an_outage_is_logged_once_and_without_the_password(table, caplog, monkeypatch, mocker):
    monkeypatch.setattr(link, "RETRY_S", (0,))
    opened = mocker.spy(socket, "create_connection")
    with socket.socket() as closed:
        # A port that is only free could be taken by another test meanwhile, and then fail in another way.
        closed.bind(("127.0.0.1", 0))
        async with published(table, closed.getsockname()[1], user="dacha", password="hunter2"):
            await eventually(lambda: opened.call_count > 5)

    assert len(caplog.records) == 1
    assert "hunter2" not in caplog.text


def test_exit_does_not_wait_for_a_connection_that_hangs():
    script = """
import asyncio, socket, threading
from tests.support.engine_table import EngineTable, published

dialling = threading.Event()
socket.create_connection = lambda *_, **__: dialling.set() or threading.Event().wait()

async def main():
    async with published(EngineTable(), 1):
        while not dialling.is_set():
            await asyncio.sleep(0.01)

asyncio.run(main())
"""
    ended = subprocess.run([sys.executable, "-c", script], cwd=ROOT, capture_output=True, timeout=60)

    assert (ended.returncode, ended.stderr) == (0, b"")


async def test_stopping_does_not_wait_for_a_stalled_broker_which_then_says_offline(broker, table, monkeypatch):
    monkeypatch.setattr(link, "ANSWER_S", 3600)
    async with published(table, broker.port):
        heard = await caught_up(broker, table)
        broker.freeze()
        table.play_card()
    broker.thaw()

    await heard.until("kozel/dacha/availability", lambda message: message.text == "offline")


async def test_stopping_while_a_stalled_broker_has_not_yet_answered_leaves_nothing_open(broker, table, mocker):
    mocker.patch.object(link, "ANSWER_S", 0.5)
    dialled = mocker.spy(socket, "create_connection")
    broker.freeze()
    async with published(table, broker.port):
        await eventually(lambda: dialled.spy_return)

    await eventually(lambda: dialled.spy_return.fileno() == -1)


async def test_a_connection_that_completes_after_the_stop_is_not_left_open(broker, table, monkeypatch):
    sockets, answered, connect = [], threading.Event(), socket.create_connection

    def slowly(*arguments, **options):
        sockets.append(connect(*arguments, **options))
        answered.wait()
        return sockets[0]

    monkeypatch.setattr(socket, "create_connection", slowly)
    async with published(table, broker.port):
        await eventually(lambda: sockets)
    answered.set()

    await eventually(lambda: sockets[0].fileno() == -1)


async def test_two_tables_with_one_name_are_told_so(broker, table):
    twin = EngineTable("dacha")
    async with published(table, broker.port), published(twin, broker.port):
        await fault(table, "another table has this `name`")


async def test_an_account_works_and_a_wrong_password_is_named(tmp_path, table):
    with Mosquitto(tmp_path, users={"dacha": "right"}, anonymous=False) as broker:
        async with published(table, broker.port, user="dacha", password="wrong"):
            await fault(table, "Check `user` and `password`")
        async with published(table, broker.port, user="dacha", password="right"):
            await broker.listen(user="dacha", password="right").until(STATE)


async def test_an_acl_that_silently_drops_the_tables_messages_is_named(tmp_path, table, monkeypatch):
    monkeypatch.setattr(publisher, "ANSWER_S", 0.2)
    with Mosquitto(tmp_path, acl="topic read #\n") as broker:
        async with published(table, broker.port):
            await fault(table, "let the account read and write kozel/dacha/#")
        found = await check_broker(MqttConfig(port=broker.port), "dacha", wait_s=0.2)

    assert (found.status, found.text) == ("fault", table.faults["mqtt"])


@pytest.fixture
def certificate(tmp_path):
    key, certificate = tmp_path / "key.pem", tmp_path / "broker.pem"
    request = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=broker"
    names = ["-addext", "subjectAltName=IP:127.0.0.1", "-keyout", key, "-out", certificate]
    subprocess.run([program("openssl"), *request.split(), *names], check=True, capture_output=True)
    return certificate, f"certfile {certificate}\nkeyfile {key}"


async def test_tls_needs_a_trusted_certificate(tmp_path, table, certificate):
    ca_file, settings = certificate
    with Mosquitto(tmp_path, extra=settings) as broker:
        trusted = MqttConfig(port=broker.port, tls=True, ca_file=ca_file)
        async with published(table, broker.port, tls=True):
            await fault(table, "untrusted certificate")
        async with published(table, broker.port, tls=True, ca_file=tmp_path / "lost.pem"):
            await fault(table, "lost.pem is not a readable PEM certificate")
        topics = []
        async with (
            published(table, broker.port, tls=True, ca_file=ca_file),
            link.connected(trusted, lambda topic, *_: topics.append(topic)) as reader,
        ):
            await reader.subscribe(STATE)
            await eventually(lambda: STATE in topics)


async def test_a_home_made_ca_is_trusted_under_the_strict_default_of_python_3_13(tmp_path, monkeypatch):
    key = "-newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes"
    for step in (
        f"req -x509 {key} -extensions v3_ca -subj /CN=home -keyout ca.key -out ca.crt",
        f"req {key} -subj /CN=localhost -keyout server.key -out server.csr",
        "x509 -req -in server.csr -CA ca.crt -CAkey ca.key -CAcreateserial -out server.crt",
    ):
        subprocess.run([program("openssl"), *step.split()], cwd=tmp_path, check=True, capture_output=True)

    def strict_context(usual=ssl.create_default_context, **options):
        context = usual(**options)
        context.verify_flags |= ssl.VERIFY_X509_STRICT
        return context

    monkeypatch.setattr(ssl, "create_default_context", strict_context)
    with Mosquitto(tmp_path, extra=f"certfile {tmp_path}/server.crt\nkeyfile {tmp_path}/server.key") as broker:
        tls = {"port": broker.port, "tls": True, "ca_file": tmp_path / "ca.crt"}
        assert (await check_broker(MqttConfig(host="localhost", **tls), "dacha")).status != "fault"
        assert "untrusted" in (await check_broker(MqttConfig(host="127.0.0.1", **tls), "dacha")).text["en"]


async def test_tls_to_a_plain_broker_is_named(broker):
    found = await check_broker(MqttConfig(port=broker.port, tls=True), "dacha")

    assert "does not speak TLS" in found.text["en"]


async def test_a_stock_mosquitto_listens_on_loopback_only(broker):
    here = await check_broker(MqttConfig(port=broker.port), "dacha")
    elsewhere = explain(ConnectionRefusedError(), MqttConfig(host="club.example"))

    assert here.status == "warning"
    assert "listens on loopback only" in here.text["en"]
    assert "listener 1883" in here.text["ru"]
    assert "listener 1883" in elsewhere["en"]


async def test_the_check_passes_without_disturbing_a_running_table(broker, table, monkeypatch):
    monkeypatch.setattr(check, "_listening_addresses", lambda port: [check.ipaddress.ip_address("0.0.0.0")])
    async with published(table, broker.port):
        heard = await caught_up(broker, table)
        found = await check_broker(MqttConfig(port=broker.port), "dacha")
        heard.catch_up()

        assert found.status == "ok"
        assert [message.text for message in heard.on("kozel/dacha/availability")] == ["online"]
        assert "kozel/dacha/check" not in broker.retained()
