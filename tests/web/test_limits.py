"""The shared server and its stream, without a table."""

import asyncio
import contextlib
import json
import logging
import socket

import aiohttp
import pytest

from kozel_table.base.address import join_url
from kozel_table.base.errors import Failure
from kozel_table.web import listener, stream
from kozel_table.web.listener import listen, new_app
from kozel_table.web.stream import Stream


@contextlib.asynccontextmanager
async def server():
    app, events = new_app("482913"), Stream()
    events.attach(app, "/events")
    async with listen(app, "127.0.0.1", 0) as site, aiohttp.ClientSession(site.url) as http:
        yield site, events, http


async def next_message(response):
    fields = dict(
        line.split(": ", 1) for line in (await response.content.readuntil(b"\n\n")).decode().split("\n") if line
    )
    return fields.get("event"), json.loads(fields["data"])


async def next_news(response):
    while (message := await next_message(response))[0] == "ping":
        pass
    return message


async def test_a_new_page_gets_only_the_newest_state_and_then_heartbeats(monkeypatch):
    monkeypatch.setattr(stream, "HEARTBEAT_S", 0.01)
    async with server() as (_, events, http):
        events.keep("state", 1)
        events.send(None, "missed")
        events.keep("state", "two\nlines")
        async with http.get("/events") as page:
            assert [await next_message(page) for _ in range(3)] == [("state", "two\nlines"), ("ping", {}), ("ping", {})]


@contextlib.asynccontextmanager
async def stalled_page(port):
    loop = asyncio.get_running_loop()
    with socket.socket() as stalled:
        stalled.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
        stalled.setblocking(False)
        await loop.sock_connect(stalled, ("127.0.0.1", port))
        await loop.sock_sendall(stalled, b"GET /events HTTP/1.1\r\nHost: table\r\n\r\n")
        assert b"200" in await loop.sock_recv(stalled, 20)
        yield


async def test_a_stalled_page_delays_nobody(monkeypatch):
    monkeypatch.setattr(stream, "STALL_S", 3600)
    async with server() as (site, events, http), stalled_page(site.port), http.get("/events") as page:
        # Far more than the system buffers for one socket.
        for n in range(300):
            events.keep("state", [n, "x" * 50_000])
            assert (await next_news(page))[1][0] == n


async def test_a_page_past_the_limit_is_refused_until_a_stalled_one_is_dropped(monkeypatch):
    monkeypatch.setattr(stream, "MAX_STREAMS", 1)
    monkeypatch.setattr(stream, "STALL_S", 0.05)
    monkeypatch.setattr(stream, "HEARTBEAT_S", 0.02)
    async with server() as (site, events, http), stalled_page(site.port):
        refused = await http.get("/events")
        assert (refused.status, (await refused.json())["code"]) == (503, "too-many-pages")

        while (await http.get("/events")).status == 503:
            events.keep("state", "x" * 500_000)


async def test_a_connection_past_the_limit_is_refused_until_a_silent_one_is_closed(monkeypatch):
    monkeypatch.setattr(listener, "MAX_CONNECTIONS", 1)
    async with server() as (site, _, http), http.get("/events"):
        refused = await http.get("/static/goat.svg")
        assert refused.status == 503
        assert "connections are open already" in await refused.text()

    monkeypatch.setattr(listener, "IDLE_S", 0.05)
    async with server() as (site, _, http):
        reader, writer = await asyncio.open_connection("127.0.0.1", site.port)
        writer.write(b"GET / HT")
        assert await reader.read() == b""
        writer.close()
        assert (await http.get("/static/goat.svg")).status == 200


async def test_a_malformed_request_is_refused_and_its_pin_is_not_logged(caplog):
    caplog.set_level(logging.DEBUG)
    async with server() as (site, _, _):
        reader, writer = await asyncio.open_connection("127.0.0.1", site.port)
        writer.write(b"POST /api/pin HTTP/1.1\r\nHost: table\r\nAuthorization : Bearer 482913\r\n\r\n")
        assert b" 400 " in await reader.readline()
        writer.close()

    assert "482913" not in caplog.text


async def test_an_unchanged_file_is_not_sent_twice_and_no_source_is_served():
    async with server() as (_, _, http):
        first = await http.get("/static/dom.js")
        again = await http.get("/static/dom.js", headers={"If-None-Match": first.headers["ETag"]})

        assert (first.content_type, first.headers["Content-Encoding"], again.status) == ("text/javascript", "gzip", 304)
        assert (await http.get("/static/..%2Fguard.py")).status == 404


async def test_a_port_in_use_is_explained():
    async with server() as (site, _, _):
        with pytest.raises(Failure, match=f"127.0.0.1:{site.port}: Address already in use. Stop the other"):
            async with listen(new_app(None), "127.0.0.1", site.port):
                pass


def test_the_address_to_join_is_one_that_a_phone_can_open():
    assert join_url("kozel.local", 80) == "http://kozel.local/"
    assert join_url("::1", 8080) == "http://[::1]:8080/"
    assert "0.0.0.0" not in join_url("0.0.0.0", 8080)
