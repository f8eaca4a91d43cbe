import aiohttp
import pytest_asyncio

from tests.support.browser import browser
from tests.support.rig import PIN, rig


@pytest_asyncio.fixture(loop_scope="module")
async def table(tmp_path):
    async with rig(tmp_path) as running:
        yield running


@pytest_asyncio.fixture(loop_scope="module")
async def http(table):
    async with aiohttp.ClientSession(f"http://127.0.0.1:{table.port}") as session:
        yield session


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def chromium():
    """Starting it takes longer than most tests, so a module shares one, and with it one loop."""
    async with browser() as opened:
        yield opened


@pytest_asyncio.fixture(loop_scope="module")
async def phones(chromium):
    yield chromium
    await chromium.put_phones_away()


@pytest_asyncio.fixture(loop_scope="module")
async def page(table, phones):
    """The live page, on a phone that knows the PIN."""
    opened = await phones.open(table.port, pin=PIN)
    await opened.locator(".table").wait_for()
    return opened
