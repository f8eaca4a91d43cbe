"""Many open pages on the whole daemon: how long until the last of them has a change, and what the live page weighs.

A page here is a socket that reads the event stream, so a phone's drawing and its Wi-Fi are not in the figures.
The target is held against the time from sending a command, which includes saving it. The time from the first
page to the last leaves the disk out.
"""

import argparse
import asyncio
import contextlib
import random
import socket
import statistics
import time

import aiohttp

from benchmarks.machine import noting_stolen_time
from benchmarks.speed.table import PIN, legal_deal, whole_table
from tests.support.browser import browser

REQUEST = b"GET /api/events HTTP/1.1\r\nHost: table\r\n\r\n"
TARGET_MS, TARGET_KB = 50, 150
DEALS = 6
PAUSE_S = 0.05


class Audience:
    def __init__(self, size):
        self.size = size
        self.expect(b"event: state")

    def expect(self, marker):
        self.marker, self.waiting = marker, set(range(self.size))
        self.all_have_it = asyncio.get_running_loop().create_future()

    def hear(self, page, data):
        if page in self.waiting and self.marker in data:
            if len(self.waiting) == self.size:
                self.first_at_s = time.monotonic()
            self.waiting.remove(page)
            if not self.waiting:
                self.all_have_it.set_result(time.monotonic())


class Page(asyncio.Protocol):
    def __init__(self, audience, number):
        self.audience, self.number, self.unfinished = audience, number, b""

    def connection_made(self, transport):
        transport.write(REQUEST)

    def data_received(self, data):
        whole, _, self.unfinished = (self.unfinished + data).rpartition(b"\n\n")
        self.audience.hear(self.number, whole)


async def command(http, verb, **args):
    response = await http.post("/api/command", json={"verb": verb, **args})
    assert response.ok, await response.text()


async def play_deals(http):
    """The state grows with the match, so it is measured late in one."""
    await command(http, "rules", switches={"target_pairs": 99})
    chance = random.Random(5)
    for number in range(DEALS):
        for seat, card in legal_deal(chance, number % 4 + 1)[1]:
            await command(http, "play", seat=seat, cards=[card])
        await asyncio.sleep(1)


def spread(values_ms):
    p99 = statistics.quantiles(values_ms, n=100, method="inclusive")[98]
    return p99, f"median {statistics.median(values_ms):5.1f} ms, p99 {p99:5.1f} ms"


async def measure(http, audience, label, changes):
    delays_ms, fan_outs_ms = [], []
    for number in range(changes):
        name = f"{label} {number}."[-40:]
        audience.expect(name.encode())
        start_s = time.monotonic()
        await command(http, "players", names=[name, "Boris", "Vera", "Gleb"])
        last_at_s = await asyncio.wait_for(audience.all_have_it, 30)
        delays_ms.append(1000 * (last_at_s - start_s))
        fan_outs_ms.append(1000 * (last_at_s - audience.first_at_s))
        await asyncio.sleep(PAUSE_S)
    p99, figures = spread(delays_ms)
    print(label)
    print(
        f"  command to last page      {figures}   target p99 {TARGET_MS} ms: {'met' if p99 <= TARGET_MS else 'MISSED'}"
    )
    print(f"  first page to last page   {spread(fan_outs_ms)[1]}")


async def weigh(port):
    async with browser() as phones:
        page = await phones.open(port)
        await page.locator(".table").wait_for()
        sent, unpacked = await page.evaluate(
            """["transferSize", "decodedBodySize"].map(
                key => performance.getEntries().reduce((sum, entry) => sum + (entry[key] ?? 0), 0) / 1000)"""
        )
    verdict = "met" if sent < TARGET_KB else "MISSED"
    print(f"The live page: {sent:.0f} KB sent, {unpacked:.0f} KB unpacked   target {TARGET_KB} KB: {verdict}")


async def run(port, pages, changes):
    loop = asyncio.get_running_loop()
    async with contextlib.AsyncExitStack() as stack:
        session = aiohttp.ClientSession(f"http://127.0.0.1:{port}", headers={"Authorization": f"Bearer {PIN}"})
        http = await stack.enter_async_context(session)
        await play_deals(http)
        print(f"The state is {len(await (await http.get('/api/state')).read()) / 1000:.1f} KB.")
        audience = Audience(pages)
        for number in range(pages):
            transport, _ = await loop.create_connection(lambda n=number: Page(audience, n), "127.0.0.1", port)
            stack.callback(transport.close)
        await asyncio.wait_for(audience.all_have_it, 30)
        await measure(http, audience, f"{pages} pages", changes)

        stalled = stack.enter_context(socket.socket())
        stalled.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
        stalled.connect(("127.0.0.1", port))
        stalled.sendall(REQUEST)
        await measure(http, audience, f"{pages} pages and a stalled one", changes)
    await weigh(port)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--pages", type=int, default=200)
    parser.add_argument("--changes", type=int, default=300)
    options = parser.parse_args()
    with whole_table() as table:
        asyncio.run(run(int(table.daemon.said["ready"][0][1]), options.pages, options.changes))


if __name__ == "__main__":
    with noting_stolen_time():
        main()
