import asyncio
import contextlib
import time
from datetime import datetime

import aiohttp
import pytest

from kozel_table.config import MqttConfig
from kozel_table.hall import serve_hall
from tests.support.mosquitto import PATIENCE_S, Mosquitto


class Hall:
    """The real hall, seen through HTTP, on a clock that stands at nine in the evening."""

    pin = "246810"

    def __init__(self, data):
        self.data = data
        self.now = datetime(2031, 5, 17, 21, 0)

    @contextlib.asynccontextmanager
    async def running(self, broker, **account):
        config = MqttConfig(port=broker.port, **account)
        serving = serve_hall(
            config, self.data, host="127.0.0.1", port=0, pin=self.pin, clock=lambda: self.now.timestamp()
        )
        async with serving as site, aiohttp.ClientSession(site.url) as self.http:
            self.port = site.port
            yield self

    async def get(self, path):
        async with self.http.get(path) as response:
            return await response.json()

    async def post(self, path, pin=pin, **body):
        async with self.http.post(path, json=body, headers={"Authorization": f"Bearer {pin}"}) as response:
            return response.status

    async def until(self, path, wanted):
        deadline = time.monotonic() + PATIENCE_S
        while not wanted(answer := await self.get(path)):
            assert time.monotonic() < deadline, answer
            await asyncio.sleep(0.02)
        return answer

    async def tile(self, name, wanted=lambda tile: True):
        def find(answer):
            return next((tile for tile in answer["tables"] if tile["name"] == name and wanted(tile)), None)

        return find(await self.until("/api/tables", find))

    async def shows_wins(self, wins, evening=""):
        """Waits until these are all the people with a win, and returns the standings."""

        def as_wanted(report):
            return {line["names"][0]: line["wins"] for line in report["people"] if line["wins"]} == wins

        return await self.until(f"/api/standings?evening={evening}", as_wanted)


@pytest.fixture
def hall(tmp_path):
    return Hall(tmp_path / "hall")


@pytest.fixture
def broker(tmp_path):
    with Mosquitto(tmp_path) as running:
        yield running
