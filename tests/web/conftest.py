import aiohttp
import pytest

from tests.support.browser import browser
from tests.support.rig import PIN, rig


@pytest.fixture
async def table(tmp_path):
    async with rig(tmp_path) as running:
        yield running


@pytest.fixture
async def http(table):
    async with aiohttp.ClientSession(f"http://127.0.0.1:{table.port}") as session:
        yield session


@pytest.fixture
async def phones():
    async with browser() as opened:
        yield opened


@pytest.fixture
async def page(table, phones):
    """The live page, on a phone that knows the PIN."""
    opened = await phones.open(table.port, pin=PIN)
    await opened.locator(".table").wait_for()
    return opened
